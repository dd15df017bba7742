import { readdir } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { RepriseError } from '../desktop/errors.ts';
import { commitsNow, earlierRun } from '../library/runs/earlier-run.ts';
import type { EarlierRun } from '../library/runs/earlier-run.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { lastOutputs } from '../library/runs/values.ts';
import type { Values } from '../library/runs/values.ts';
import type { CommitEntry } from '../player/options.ts';
import { truePath } from '../trace/files.ts';
import { openCommits } from '../trace/model.ts';
import type { Trace } from '../trace/trace.ts';
import { Batch, readData } from './batch.ts';
import type { BatchSource } from './batch.ts';
import { Ledger } from './ledger/ledger.ts';
import type { Attempt } from './ledger/ledger.ts';
import { rowOutcomeOf } from './row-outcome.ts';

/** A row of a batch whose run halted, and what it takes to go on with it. */
export interface HaltedRow {
  /** Its number in the file as that is now. */
  readonly row: number;
  /** The values that its columns give, secrets among them. */
  readonly cells: Values;
  /** The names in `cells` whose values must not be shown. */
  readonly secretCells: readonly string[];
  /** Its `values` and `lost` are about the parameters that have no column. */
  readonly earlier: EarlierRun;
  readonly commits: readonly CommitEntry[];
  /** Why it is uncertain, if it is. */
  readonly doubt?: string;
  /** The batch has used the window since, so the form no longer holds what this row entered. */
  readonly isLeftBehind: boolean;
  /** It was left behind before it sent anything, so it is played again from its first step. */
  readonly startsOver: boolean;
}

const refusal = (reason: string) => new RepriseError('NOT_ALLOWED', reason);
const notOfABatch = () => refusal('The batch that played this run is not in your library, so it cannot be continued.');

/** The spreadsheet of the batch that played this run, as that batch read it. */
export async function sourceOf(trace: Trace): Promise<BatchSource> {
  const { batch, lastSitting } = await Ledger.read(dirname(dirname(trace.file)));
  if (!batch) throw notOfABatch();
  return { data: batch.data, sheet: batch.sheet, ...lastSitting?.reading };
}

/** A person's word on an uncertain row settles its open commits. */
function decidedCommits({ commits, posted }: Attempt): CommitEntry[] {
  const settled = posted === undefined ? [] : openCommits(commits);
  return [...commits, ...settled.map((commit): CommitEntry => ({ ...commit, state: posted ? 'confirmed' : 'unsent' }))];
}

/** `batch` must have been planned as a resume. */
export async function haltedRowOf(batch: Batch, trace: Trace, from: string | undefined): Promise<HaltedRow> {
  const { ledger, loaded, mapping } = batch;
  const { id, batchRow } = trace.model.header;
  if (truePath(ledger.traceFile(id)) !== truePath(trace.file)) throw notOfABatch();
  const attempt = [...ledger.attempts.values()].find((candidate) => candidate.trace === id);
  if (!attempt) throw refusal(`This is not the latest run of row ${batchRow}. Go on from the rows of its batch.`);
  const row = batch.sheet.rows.findIndex((_, index) => batch.attemptAt(index + 1) === attempt) + 1;
  if (row === 0)
    throw refusal(`Row ${batchRow} has changed, or has been posted, since this run. Go on from the rows of its batch.`);
  if (attempt.end?.status === 'passed') throw refusal(`Row ${row} has passed, so there is nothing to continue.`);

  const hasNoColumn = (name: string) => !batch.columnNames.includes(name);
  const cells = Object.fromEntries(Object.entries(batch.valuesAt(row)).filter(([name]) => !hasNoColumn(name)));
  const traced = await earlierRun(batch.home, trace, loaded.flow, from, attempt.end && lastOutputs(attempt.end));
  const commits = commitsNow(trace, loaded.flow, decidedCommits(attempt));
  const isLeftBehind = (await readdir(dirname(trace.file))).some((name) => name > basename(trace.file));
  const { status, reason, posted } = rowOutcomeOf(attempt);
  return {
    row,
    cells,
    secretCells: Object.keys(cells).filter((name) => batch.secretColumns.includes(mapping[name] ?? '')),
    earlier: {
      ...traced,
      firstRun: undefined,
      sent: commits.map(({ key }) => key),
      values: Object.fromEntries(Object.entries(traced.values).filter(([name]) => hasNoColumn(name))),
      lost: traced.lost.filter(hasNoColumn),
    },
    commits,
    doubt: status === 'uncertain' ? reason : undefined,
    isLeftBehind,
    startsOver: isLeftBehind && !posted,
  };
}

/** Only reads. `runBatch` works it out again once it holds the batch. */
export async function readHaltedRow(home: string, loaded: LoadedFlow, trace: Trace, from?: string): Promise<HaltedRow> {
  const source = await sourceOf(trace);
  const batch = await Batch.open(home, loaded, await readData(loaded, source), source);
  batch.plan('resume');
  return haltedRowOf(batch, trace, from);
}

/** The values of the row that this run played, for a trial outside the batch. None if it played no row. */
export async function cellsOf(home: string, loaded: LoadedFlow, trace: Trace): Promise<Values> {
  if (trace.model.header.batchRow === undefined) return {};
  // What cannot be had from the spreadsheet is asked for.
  return (await readHaltedRow(home, loaded, trace).catch(() => undefined))?.cells ?? {};
}
