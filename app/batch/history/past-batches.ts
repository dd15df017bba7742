import { readdir, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { counted } from '../../flow/words.ts';
import { dateOfRun, History } from '../../library/runs/history.ts';
import type { FlowEntry } from '../../library/flows/listing.ts';
import type { RunStatus } from '../../player/events.ts';
import { ifMissing } from '../../trace/files.ts';
import { groupBy } from '../../values/groups.ts';
import type { BatchSource } from '../batch.ts';
import type { Digests } from '../ledger/digests.ts';
import { journalIn, Ledger } from '../ledger/ledger.ts';
import type { Attempt } from '../ledger/ledger.ts';
import { ledgerFoldersOf } from '../ledger/same-flow.ts';
import { rowOutcomeOf } from '../row-outcome.ts';
import type { RowResult } from '../row-outcome.ts';

export interface PastRow extends RowResult {
  readonly startedAt: string;
  readonly digests: Digests;
}

export interface PastBatch {
  readonly id: string;
  /** The spreadsheet's name. */
  readonly file: string;
  /** How to open it again. Absent once a later batch has been run from the same file. */
  readonly source?: BatchSource;
  /** Of its latest row. */
  readonly startedAt: string;
  readonly status: RunStatus;
  /** Such as "18 rows passed, 2 blocked". */
  readonly summary: string;
  /** Those that were begun, in the file's order. */
  readonly rows: readonly PastRow[];
}

const WORST_FIRST = ['uncertain', 'failed', 'blocked', 'error'] as const;

const cache = new Map<string, { readonly stamp: string; readonly batches: PastBatch[] }>();

function batchOf(ledger: Ledger, attempts: readonly Attempt[], traces: ReadonlySet<string>): PastBatch {
  const rows = attempts.map((attempt): PastRow => {
    const trace = ledger.traceFile(attempt.trace);
    return {
      ...rowOutcomeOf(attempt),
      row: attempt.row,
      startedAt: dateOfRun(attempt.trace).toISOString(),
      digests: attempt.values,
      trace: traces.has(basename(trace)) ? trace : undefined,
    };
  });
  const { batch, layout, trace: id } = attempts[0]!;
  const isCurrent = batch === ledger.batch;
  // A journal of version 1, which has no headers, does not say whether its batch finished.
  const hasMore = isCurrent && layout.headers !== undefined && !ledger.isFinished;
  const count = (status: RunStatus) => rows.filter((row) => row.status === status).length;
  const troubles = WORST_FIRST.filter(count);
  const parts = [
    `${counted(count('passed'), 'row')} passed`,
    ...troubles.map((status) => `${count(status)} ${status === 'error' ? 'with an error' : status}`),
    ...(hasMore ? ['not finished'] : []),
  ];
  return {
    id,
    file: basename(layout.data),
    source: isCurrent ? { ...ledger.lastSitting?.reading, data: layout.data, sheet: batch?.sheet } : undefined,
    startedAt: rows.reduce((latest, { startedAt }) => (startedAt > latest ? startedAt : latest), ''),
    status: troubles[0] ?? (hasMore ? 'stopped' : 'passed'),
    summary: parts.join(', '),
    rows: rows.sort((a, b) => a.row - b.row),
  };
}

async function batchesIn(folder: string): Promise<PastBatch[]> {
  const { size, mtimeMs } = await stat(journalIn(folder));
  const stamp = `${size} ${mtimeMs}`;
  const known = cache.get(folder);
  if (known?.stamp === stamp) return known.batches;
  const ledger = await Ledger.read(folder);
  const traces = new Set(await readdir(dirname(ledger.traceFile(''))).catch(ifMissing([])));
  const batches = [...groupBy(ledger.everyAttempt, ({ batch }) => batch).values()].map((attempts) =>
    batchOf(ledger, attempts, traces),
  );
  cache.set(folder, { stamp, batches });
  return batches;
}

/** A flow's batches, newest first. A journal that cannot be read is left out: Needs attention lists it. */
export async function pastBatches(history: History): Promise<PastBatch[]> {
  const batches: PastBatch[] = [];
  for (const folder of await ledgerFoldersOf(history)) batches.push(...(await batchesIn(folder).catch(() => [])));
  return batches.sort((a, b) => b.startedAt.localeCompare(a.startedAt));
}

/** The flow's newest batch, if no single run came after it. */
export async function batchSince(home: string, { file, lastRun }: Pick<FlowEntry, 'file' | 'lastRun'>) {
  const [latest] = await pastBatches(History.of(home, file));
  if (!latest || latest.startedAt < (lastRun?.startedAt ?? '')) return undefined;
  const { rows, ...batch } = latest;
  return batch;
}
