import { FileSpreadsheet, History, SearchX } from 'lucide-react';
import { useState } from 'react';
import type { RunQuery } from '../../app/batch/history/search.ts';
import { splitFirstSentence } from '../../app/flow/display.ts';
import { ask, usePush } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Button } from '../ui/controls/button.tsx';
import { Busy, Empty, Notice } from '../ui/feedback/notice.tsx';
import { StatusBadge } from '../ui/feedback/status.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { ago, dateAndTime, duration } from '../ui/words.ts';
import './runs.css';

export type Query = Omit<RunQuery, 'limit'> & { readonly flowId?: string };
export type ListedRun = Answer<'runs.search'>['runs'][number];

const PAGE = 50;

function titleOf({ kind, name, row, batch, startedAt }: ListedRun, { flowId, batch: within }: Query): string {
  const what =
    kind === 'run'
      ? undefined
      : kind === 'batch'
        ? batch?.file
        : within
          ? `Row ${row}`
          : `Row ${row} of ${batch?.file}`;
  return (flowId || within ? what : [name, what].filter(Boolean).join(' · ')) ?? dateAndTime(startedAt);
}

function RunLine({ run, query }: { readonly run: ListedRun; readonly query: Query }) {
  const { kind, runId, status, startedAt, durationMs, reason, values, batch } = run;
  const about =
    kind === 'batch'
      ? [batch?.summary]
      : [reason && splitFirstSentence(reason)[0], values.join(', '), !runId && 'Its pictures are no longer kept'];
  const open = () => go(runId ? { screen: 'run', runId } : { screen: 'runs', batch: batch?.id });
  return (
    <li>
      <button type="button" onClick={open}>
        <span>
          <StatusBadge status={status} />
        </span>
        <span className="grow">
          <b className="clip">
            {kind === 'batch' && <FileSpreadsheet role="img" aria-label="Batch" />} {titleOf(run, query)}
          </b>
          <span className="muted small clip">{about.filter(Boolean).join(' · ')}</span>
        </span>
        <span className="muted small figure" title={dateAndTime(startedAt)}>
          {[ago(startedAt), durationMs !== undefined && duration(durationMs)].filter(Boolean).join(' · ')}
        </span>
      </button>
    </li>
  );
}

export function useRuns(query: Query) {
  const [limit, setLimit] = useState(PAGE);
  const { value, error, reload } = useLoaded(JSON.stringify([query, limit]), () =>
    ask('runs.search', { ...query, limit }),
  );
  usePush('activity', (activity) => !activity && reload());
  // The last list stays up while the next is sought.
  const [found, setFound] = useState(value);
  if (value && value !== found) setFound(value);
  return { query, found, error, isSeeking: !value, showMore: () => setLimit(2 * limit) };
}

export function RunList({ query, found, error, isSeeking, showMore }: ReturnType<typeof useRuns>) {
  if (error) return <Notice tone="bad">{error}</Notice>;
  if (!found || (isSeeking && found.runs.length === 0)) return <Busy>Looking through the runs…</Busy>;
  if (found.runs.length === 0) {
    return query.text || query.status || query.since ? (
      <Empty icon={SearchX} title="No run matches">
        Try fewer words, or any status and date. Runs that are older than Settings keeps are gone, and a row of an old
        batch is found only by a whole value.
      </Empty>
    ) : (
      <Empty icon={History} title="No runs yet">
        Open a flow and press Run. Each run is kept here with its pictures.
      </Empty>
    );
  }
  return (
    <>
      <ul className="card run-list" aria-label="Runs" aria-busy={isSeeking}>
        {found.runs.map((run, index) => (
          <RunLine key={index} run={run} query={query} />
        ))}
      </ul>
      {found.hasMore && (
        <div className="row">
          <Button onClick={showMore}>Show more</Button>
        </div>
      )}
    </>
  );
}
