import { linked } from '../library/flows/called-flows.ts';
import { continuing } from '../library/runs/continued.ts';
import { withDesktop } from '../library/runs/desktop-lock.ts';
import { batchValues } from '../library/runs/earlier-run.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { readSettings } from '../library/settings.ts';
import { ValueKeeper } from '../library/runs/value-keeper.ts';
import { valuesBeside, withSupplied } from '../library/runs/values.ts';
import type { Engine } from '../sight/engine.ts';
import type { Trace } from '../trace/trace.ts';
import { Batch, readData } from './batch.ts';
import { haltedRowOf, readHaltedRow, sourceOf } from './halted-row.ts';
import { refuseHandedOver } from './handed-over.ts';
import { LocalQueue } from './local-queue.ts';
import { chooseResultsFile, writeResults } from './results/results-file.ts';
import { RowPlayer } from './row-player.ts';
import type { RowOptions } from './row-player.ts';
import { runBatch } from './run-batch.ts';
import type { BatchResult } from './run-batch.ts';
import type { RowResult } from './row-outcome.ts';

export interface ContinueRowRequest extends RowOptions {
  readonly home: string;
  readonly from?: string;
  /** The keys of sent commits that a person wants sent again. */
  readonly again?: readonly string[];
}

/** `status`, `reason` and `trace` are the row's own, unless the batch could not get as far as playing it. */
export type ContinuedRow = Pick<BatchResult, 'status' | 'reason' | 'trace' | 'warnings'>;

async function goOn(engine: Engine, batch: Batch, trace: Trace, request: ContinueRowRequest): Promise<ContinuedRow> {
  const { home, from, again = [], ...options } = request;
  const { loaded } = batch;
  const { flow } = loaded;
  batch.plan('resume');
  const before = batch.results();
  const { row, commits, ...halted } = await haltedRowOf(batch, trace, from);
  if (!batch.resultAt(row).posted) refuseHandedOver(batch, [row]);
  const { values, earlier } = continuing(flow, halted.earlier, request);
  const [settings, beside] = await Promise.all([readSettings(home), valuesBeside(loaded.file)]);
  const { values: fallbacks, environment } = withSupplied(flow, {}, beside, options.environment ?? process.env);
  const resultsFile = await chooseResultsFile(batch);

  const columns = batch.columnNames;
  const kept = new ValueKeeper(batchValues(batch.ledger.folder), flow, { ...options, values, earlier }, {}, columns);
  const onSecret = (secret: string) => kept.dropSecret(secret);
  const context = { engine, home, settings, loaded };
  const queue = new LocalQueue(batch, []);
  const player = new RowPlayer(context, queue, { ...options, values, environment, onSecret }, fallbacks);
  const sent = earlier.sent.filter((key) => !again.includes(key));
  const { warnings } = await player.row(queue.claimOf(row), { from, commits, earlier: { ...earlier, sent } });

  const rows = batch.results();
  await kept.close(rows.every(({ status }) => status === 'passed'));
  await batch.finishIfDone();
  const { warning } = await writeResults(batch, rows, before, resultsFile);
  return { ...endOf(batch.resultAt(row)), warnings: [...warnings, ...(warning ? [warning] : [])] };
}

/** A row that was stopped before it sent anything is pending again. */
const endOf = ({ status, reason, trace }: RowResult) =>
  ({ status: status === 'pending' ? 'stopped' : status, reason, trace }) as const;

/** Goes on with the row that this run played, as an attempt in its batch's journal. The other rows are left alone. */
export async function continueRow(
  engine: Engine,
  written: LoadedFlow,
  trace: Trace,
  request: ContinueRowRequest,
): Promise<ContinuedRow> {
  const { home, from, again, ...options } = request;
  const loaded = await linked(written, home);
  const source = await sourceOf(trace);
  const { row, earlier, startsOver } = await readHaltedRow(home, loaded, trace, from);
  if (startsOver) {
    const { values } = continuing(loaded.flow, earlier, options);
    const ended = await runBatch(engine, loaded, { ...source, ...options, home, values, mode: 'resume', only: [row] });
    const played = ended.reason === undefined ? ended.rows[row - 1] : undefined;
    return played ? { ...endOf(played), warnings: ended.warnings } : ended;
  }
  const sheet = await readData(loaded, source);
  return withDesktop(() => Batch.hold(home, loaded, sheet, source, (batch) => goOn(engine, batch, trace, request)));
}
