import { Ellipsis, FileWarning, Play, Workflow } from 'lucide-react';
import { useState } from 'react';
import { plainWords } from '../../app/flow/display.ts';
import { counted } from '../../app/flow/words.ts';
import { startRun } from '../run/start-run.tsx';
import type { Answer } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { IconButton } from '../ui/controls/button.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { Badge, StatusBadge } from '../ui/feedback/status.tsx';
import { ago } from '../ui/words.ts';
import { flowActions } from './flow-actions.tsx';

export function FlowTile({ flow }: { readonly flow: Answer<'library.list'>[number] }) {
  const { id, name, window, steps, problem, lastRun, lastBatch, modifiedAt } = flow;
  const cover = `covers/${encodeURIComponent(id)}?${modifiedAt}-${lastRun?.id}`;
  const [missing, setMissing] = useState<string>();
  const last = lastBatch ?? lastRun;
  const run = { label: 'Run', icon: Play, disabled: problem !== undefined, run: () => startRun({ flowId: id }) };

  return (
    <li className="card tile">
      <button type="button" className="tile-open" onClick={() => go({ screen: 'flow', flowId: id })}>
        <span className="tile-picture">
          {problem ? (
            <FileWarning />
          ) : missing === cover ? (
            <Workflow />
          ) : (
            <img src={cover} alt="" loading="lazy" onError={() => setMissing(cover)} />
          )}
        </span>
        <span className="tile-words">
          <strong className="clip">{name}</strong>
          <span className="muted small clip" title={problem}>
            {problem ?? [counted(steps, 'step'), window && plainWords(window)].filter(Boolean).join(' in ')}
          </span>
          {lastBatch && (
            <span className="muted small clip">
              {lastBatch.file}: {lastBatch.summary}
            </span>
          )}
          <span className="row small muted" style={{ marginTop: 6 }}>
            {problem ? (
              <Badge tone="bad" icon={FileWarning}>
                Has a mistake
              </Badge>
            ) : last ? (
              <>
                <StatusBadge status={last.status} /> {ago(last.startedAt)}
              </>
            ) : (
              <Badge>Not run yet</Badge>
            )}
          </span>
        </span>
      </button>
      <Menu
        trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}
        groups={[[run], ...flowActions(id, name)]}
      />
    </li>
  );
}
