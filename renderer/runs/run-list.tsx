import { History } from 'lucide-react';
import { ask, usePush } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Busy, Empty, Notice } from '../ui/notice.tsx';
import { StatusBadge } from '../ui/status.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { ago, dateAndTime, duration } from '../ui/words.ts';
import './run-list.css';

/** The runs of one flow, or of all. */
export function RunList({ flowId }: { readonly flowId?: string }) {
  const { value: runs, error, reload } = useLoaded(`runs ${flowId}`, () => ask('runs.list', flowId));
  usePush('activity', (activity) => !activity && reload());

  if (error) return <Notice tone="bad">{error}</Notice>;
  if (!runs) return <Busy>Listing the runs…</Busy>;
  if (runs.length === 0) {
    return (
      <Empty icon={History} title="No runs yet">
        {flowId ? 'Press Run.' : 'Open a flow and press Run.'} Each run is kept here with its pictures.
      </Empty>
    );
  }
  return (
    <div className="scroll padded">
      <ul className="card run-list" aria-label="Runs">
        {runs.map(({ runId, name, status, startedAt, durationMs, reason }) => (
          <li key={runId}>
            <button type="button" onClick={() => go({ screen: 'run', runId })}>
              <span>
                <StatusBadge status={status} />
              </span>
              <span className="grow">
                <b className="clip">{flowId ? dateAndTime(startedAt) : name}</b>
                {reason && <span className="muted small clip">{reason}</span>}
              </span>
              <span className="muted small figure">
                {[!flowId && ago(startedAt), durationMs !== undefined && duration(durationMs)]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
