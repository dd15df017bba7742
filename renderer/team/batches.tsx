import { Ban, CircleCheck, Download, Ellipsis, Pause, Play, TriangleAlert } from 'lucide-react';
import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { Badge, StatusBadge } from '../ui/feedback/status.tsx';
import { tell } from '../ui/feedback/toasts.tsx';
import { ago } from '../ui/words.ts';
import type { TeamView } from './view.ts';

type Batch = NonNullable<TeamView['batches']>[number];

function StateBadge({ batch: { state, counts } }: { readonly batch: Batch }) {
  if (state === 'running') return <StatusBadge status="running" />;
  if (state === 'paused') return <Badge icon={Pause}>Paused</Badge>;
  if (state === 'cancelled') return <Badge icon={Ban}>Cancelled</Badge>;
  const isClean = Object.keys(counts).every((status) => status === 'passed' || status === 'earlier');
  return (
    <Badge tone={isClean ? 'good' : 'warn'} icon={isClean ? CircleCheck : TriangleAlert}>
      Finished
    </Badge>
  );
}

function confirmCancel({ batch, file }: Batch) {
  openDialog(
    <Dialog
      title={`Cancel the batch of ${file}?`}
      description="Rows that a desktop has in hand are finished, and the others are not posted. You can give the file to the team again later: only what is missing is posted then."
      submit={{ label: 'Post no more rows', icon: Ban, run: () => ask('team.control', { batch, action: 'cancel' }) }}
    />,
  );
}

function BatchLine({ shown }: { readonly shown: Batch }) {
  const { batch, flow, file, author, submittedAt, state, reason, counts, progress } = shown;
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const left = (counts.pending ?? 0) + (counts.running ?? 0);
  const isOpen = state === 'running' || state === 'paused';
  const action = state === 'paused' ? 'resume' : 'pause';
  async function saveResults() {
    const saved = await ask('team.saveResults', batch);
    if (saved !== undefined) tell(`Saved "${saved}".`);
  }
  return (
    <li className="stack tight">
      <div className="row">
        <div className="grow">
          <h3 className="clip">{file}</h3>
          <p className="muted small clip">
            {flow} · {author} · {ago(submittedAt)} · {batch}
          </p>
        </div>
        <StateBadge batch={shown} />
        {isOpen && (
          <Button icon={state === 'paused' ? Play : Pause} onClick={() => ask('team.control', { batch, action })}>
            {state === 'paused' ? 'Resume' : 'Pause'}
          </Button>
        )}
        <Menu
          trigger={<IconButton icon={Ellipsis} label={`More for ${file}`} />}
          groups={[
            [{ label: 'Save the results as…', icon: Download, run: saveResults }],
            [{ label: 'Cancel the batch…', icon: Ban, disabled: !isOpen, run: () => confirmCancel(shown) }],
          ]}
        />
      </div>
      {isOpen && <progress aria-label={`Rows done of ${file}`} value={total - left} max={total} />}
      <div className="row">
        <p className="grow">{progress}</p>
        {counts.uncertain && <Button onClick={() => go({ screen: 'attention' })}>Decide the uncertain rows</Button>}
      </div>
      {reason && <Notice tone="bad">{reason}</Notice>}
    </li>
  );
}

export function Batches({ batches }: { readonly batches: readonly Batch[] }) {
  return (
    <section className="stack tight">
      <h2>Batches</h2>
      {batches.length === 0 ? (
        <p className="muted">None yet. Choose New batch, then a flow and a spreadsheet.</p>
      ) : (
        <ul className="card lines" aria-label="Batches">
          {batches.map((batch) => (
            <BatchLine key={batch.batch} shown={batch} />
          ))}
        </ul>
      )}
    </section>
  );
}
