import { CalendarX, CircleStop } from 'lucide-react';
import { choose } from '../batch/source.ts';
import { ask, usePush } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Button } from '../ui/controls/button.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { Badge, StatusBadge } from '../ui/feedback/status.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { dayAndTime } from '../ui/words.ts';
import type { ShownSchedule } from './schedule-dialog.tsx';

type Entry = Answer<'schedules.history'>[number];

export function EntryBadge({ status }: Pick<Entry, 'status'>) {
  if (status !== 'missed' && status !== 'interrupted') return <StatusBadge status={status} />;
  return (
    <Badge tone="warn" icon={status === 'missed' ? CalendarX : CircleStop}>
      {status === 'missed' ? 'Missed' : 'Interrupted'}
    </Badge>
  );
}

export function History({ schedule: { id, flowId, source, values } }: { readonly schedule: ShownSchedule }) {
  const { value: entries, error, reload } = useLoaded(id, () => ask('schedules.history', id));
  usePush('schedules.changed', reload);

  function openRows(flow: string, data: string) {
    choose(flow, { source: { ...source, data }, fixed: values });
    go({ screen: 'batch', flowId: flow });
  }

  if (error) return <Notice tone="bad">{error}</Notice>;
  if (entries?.length === 0) return <p className="muted">It has not run yet.</p>;
  return (
    entries && (
      <ul className="card lines schedule-history" aria-label="History">
        {entries.map(({ key, at, status, file, words, reason, runId, data }) => (
          <li key={key}>
            <span>
              <EntryBadge status={status} />
            </span>
            <div>
              <b>{[dayAndTime(at), file].filter(Boolean).join(' · ')}</b>
              <p className="muted small">{[words, reason].filter(Boolean).join(' ')}</p>
            </div>
            <div className="row">
              {flowId && data && <Button onClick={() => openRows(flowId, data)}>Rows</Button>}
              {runId && <Button onClick={() => go({ screen: 'run', runId })}>Open the run</Button>}
            </div>
          </li>
        ))}
      </ul>
    )
  );
}
