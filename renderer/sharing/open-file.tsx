import { Import, Send } from 'lucide-react';
import { Fragment, useEffect, useState } from 'react';
import { plainWords } from '../../app/flow/display.ts';
import type { OutlineStep } from '../../app/library/flows/flow-outline.ts';
import type { FlowSummary } from '../../app/library/flows/flow-summary.ts';
import { ask, usePush } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { CheckField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { Badge } from '../ui/feedback/status.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import './open-file.css';

interface ImportProps {
  readonly text: string;
  readonly summary: FlowSummary;
  readonly hooks: readonly string[];
}

function OutlineLine({ number, depth, window, text, remarks, commits }: OutlineStep) {
  return (
    <li className="row wrap outline-line" style={{ paddingLeft: 14 + depth * 20 }}>
      {window && <span className="muted small outline-window">{plainWords(window)}</span>}
      <span className="muted figure">{number && `${number}.`}</span>
      <div className="grow">
        <Sentence text={text} />
        {remarks.map((remark, index) => (
          <p key={index} className="muted small">
            <Sentence text={remark} />
          </p>
        ))}
      </div>
      {commits && (
        <Badge tone="warn" icon={Send}>
          Commit
        </Badge>
      )}
    </li>
  );
}

function ImportDialog({ text, summary, hooks }: ImportProps) {
  const { name, description, windows, sections, params, secrets, variables, warnings } = summary;
  const [trusted, setTrusted] = useState(warnings.length === 0);
  const asked = params.map((param) => (param.default ? `${param.name} (by default "${param.default}")` : param.name));
  const facts = [
    windows.length > 0 && `It works in ${windows.join(' and ')}.`,
    params.length > 0 && `It asks for ${asked.join(', ')}.`,
    'Importing runs nothing.',
  ];
  const reads = [
    secrets.length > 0 && `Your secrets: ${secrets.join(', ')}`,
    variables.length > 0 && `Your environment variables, which may hold passwords: ${variables.join(', ')}`,
  ].filter(Boolean);

  async function accept() {
    go({ screen: 'flow', flowId: (await ask('files.import', { name, text })).id });
  }

  return (
    <Dialog
      title={`Import "${name}"`}
      description={facts.filter(Boolean).join(' ')}
      submit={{ label: 'Import', icon: Import, disabled: !trusted, run: accept }}
    >
      {description && <p>{description}</p>}
      {warnings.length > 0 && (
        <>
          <Notice tone="warn" title="This flow does more than type and click on what it sees">
            {warnings.map((warning) => warning.text).join('\n')}
          </Notice>
          <CheckField label="I trust whoever made this flow" value={trusted} onChange={setTrusted} />
        </>
      )}
      {reads.length > 0 && (
        <Notice tone="warn" title="This flow reads values that are kept on this computer">
          {reads.join('\n')}
        </Notice>
      )}
      {hooks.length > 0 && (
        <Notice tone="info" title="These commands come with the file, and are not imported">
          {hooks.join('\n')}
        </Notice>
      )}
      {sections.map(({ title, steps }, index) => (
        <Fragment key={index}>
          <h3>{title}</h3>
          <ol className="card lines" aria-label={title}>
            {steps.map((step, at) => (
              <OutlineLine key={at} {...step} />
            ))}
          </ol>
        </Fragment>
      ))}
    </Dialog>
  );
}

/** Shows a run, or asks whether to import a flow. */
export async function openFile(file: string): Promise<void> {
  const found = await ask('files.inspect', file);
  if (found.kind === 'run') go({ screen: 'run', runId: found.runId });
  else if (found.kind === 'own') go({ screen: 'flow', flowId: found.flowId });
  else openDialog(<ImportDialog text={found.text} summary={found.summary} hooks={found.hooks} />);
}

export async function chooseFileToOpen(): Promise<void> {
  const file = await ask('files.choose');
  if (file !== undefined) await openFile(file);
}

function openArrivals() {
  attempt(async () => {
    for (const file of await ask('files.take')) await openFile(file);
  });
}

/** Opens the files that Reprise was started with, now or later. */
export function useFilesFromOutside(): void {
  useEffect(openArrivals, []);
  usePush('files.arrived', openArrivals);
}
