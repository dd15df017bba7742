import { linked } from '../library/flows/called-flows.ts';
import { withDesktop } from '../library/runs/desktop-lock.ts';
import { batchValues } from '../library/runs/earlier-run.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { defaultHome } from '../library/home.ts';
import { readSettings } from '../library/settings.ts';
import { ValueKeeper } from '../library/runs/value-keeper.ts';
import {
  refuseMissingSecrets,
  refuseUnknownNames,
  valuesBeside,
  whySkipped,
  withSupplied,
} from '../library/runs/values.ts';
import type { Cause, RunStatus } from '../player/events.ts';
import type { Engine } from '../sight/engine.ts';
import { Batch, readData } from './batch.ts';
import type { BatchSource } from './batch.ts';
import { checkColumns } from './columns.ts';
import { refuseForgotten } from './ledger/forgotten.ts';
import { refuseHandedOver } from './handed-over.ts';
import { LocalQueue } from './local-queue.ts';
import type { BatchMode } from './plan.ts';
import { chooseResultsFile, writeResults } from './results/results-file.ts';
import { RowPlayer } from './row-player.ts';
import type { RowOptions } from './row-player.ts';
import { remarksOn } from '../library/sheet/remarks.ts';
import { BatchSession } from './batch-session.ts';
import type { BatchSessionOptions } from './batch-session.ts';
import type { StartFailure } from './starting-screen.ts';
import { TraceKeeper } from './trace-keeper.ts';
import { PENDING } from './row-outcome.ts';
import type { RowResult } from './row-outcome.ts';

export interface BatchRequest extends BatchSource, RowOptions, BatchSessionOptions {
  readonly home?: string;
  readonly mode: BatchMode;
  readonly results?: string;
  /** Runs these rows only. With `again`, they alone are posted again. */
  readonly only?: readonly number[];
  /** Also runs the rows that halted without posting anything, though they are unchanged. */
  readonly retryFailed?: boolean;
  /** A person's word on uncertain rows. */
  readonly decisions?: readonly { readonly row: number; readonly posted: boolean }[];
  /** Remarks on how the file was read, before anything is typed. */
  readonly onNote?: (note: string) => void;
  readonly onPlanned?: (batch: Batch) => void;
}

export interface BatchResult {
  readonly status: RunStatus;
  /** The flow's `skip_unless_env` is not met, so nothing was asked of it. */
  readonly isSkipped?: boolean;
  /** Why it ended before its last row. */
  readonly reason?: string;
  readonly cause?: Cause;
  /** The trace that shows why. */
  readonly trace?: string;
  readonly rows: readonly RowResult[];
  readonly results?: string;
  readonly warnings: readonly string[];
}

function statusOf(rows: readonly RowResult[], trouble: StartFailure | undefined): RunStatus {
  if (trouble?.status === 'stopped') return 'stopped';
  if (rows.some(({ status }) => status === 'uncertain')) return 'uncertain';
  if (rows.some(({ status }) => status === 'failed')) return 'failed';
  return (
    trouble?.status ?? (rows.every(({ status }) => status === 'passed' || status === 'pending') ? 'passed' : 'failed')
  );
}

function rowsToRun(batch: Batch, { mode, only, retryFailed, rehearse }: BatchRequest): number[] {
  only?.forEach((row) => batch.valuesAt(row));
  const due = batch
    .results()
    .filter((result) => mode === 'again' || batch.isDue(result) || (!result.posted && (retryFailed || only)));
  const rows = due.map(({ row }) => row).filter((row) => !only || only.includes(row));
  return rehearse && !only ? rows.slice(0, 1) : rows;
}

/** Runs a flow once for each row that is due. It throws only before anything is typed. */
export async function runBatch(engine: Engine, written: LoadedFlow, request: BatchRequest): Promise<BatchResult> {
  const { home = defaultHome(), values = {}, signal, listener, attendant, pixelsOnly, windowId, onStart } = request;
  const { mode, only, rehearse, folder } = request;
  const loaded = await linked(written, home);
  const { flow } = loaded;
  refuseUnknownNames(flow, Object.keys(values));
  const [settings, beside, sheet] = await Promise.all([
    readSettings(home),
    valuesBeside(loaded.file),
    readData(loaded, request),
  ]);
  const { values: fallbacks, environment } = withSupplied(flow, {}, beside, request.environment ?? process.env);
  const reason = whySkipped(flow, { ...request.environment, ...beside, ...values });
  if (reason) {
    const rows = sheet.rows.map((_, index) => ({ row: index + 1, ...PENDING }));
    return { status: 'passed', isSkipped: true, reason, rows, warnings: [] };
  }

  async function run(batch: Batch): Promise<BatchResult> {
    const given = Object.keys({ ...fallbacks, ...values });
    const defaults = checkColumns(flow, sheet, batch.mapping, given, batch.choices);
    await refuseMissingSecrets(flow, [...given, ...Object.keys(batch.mapping)], environment, engine.desktop.secrets);
    const repeatsSome = mode === 'again' && only !== undefined;
    batch.plan(repeatsSome || (rehearse && mode === 'new') ? 'auto' : mode, repeatsSome);
    const resultsFile = await chooseResultsFile(batch, request.results);
    const before = batch.results();
    for (const { row, posted } of request.decisions ?? []) await batch.decide(row, posted);
    const due = rowsToRun(batch, request);
    if (due.length > 0) refuseForgotten(batch, request, given);
    if (mode !== 'again' && !rehearse) refuseHandedOver(batch, due);
    for (const note of [...remarksOn(sheet), ...defaults]) request.onNote?.(note);
    if (!rehearse && due.length > 0) await batch.adoptPlan(given, Object.keys(values));
    request.onPlanned?.(batch);
    const kept =
      rehearse || due.length === 0
        ? undefined
        : new ValueKeeper(batchValues(batch.ledger.folder), flow, request, fallbacks, batch.columnNames);
    const onSecret = (secret: string) => kept?.dropSecret(secret);

    const context = { engine, home, settings, loaded };
    const queue = new LocalQueue(batch, due);
    const player = new RowPlayer(
      context,
      queue,
      { values, environment, signal, listener, attendant, pixelsOnly, windowId, onStart, onSecret, folder },
      fallbacks,
    );
    const batchSession = new BatchSession(context, queue, player, await TraceKeeper.of(batch.ledger), request);
    const asked = before.map(({ row }) => row).filter((row) => !only || only.includes(row));
    const doubts = rehearse || mode === 'again' ? [] : queue.doubtsAmong(asked);
    const trouble = (await batchSession.lookUp(doubts)) ?? (await batchSession.play());

    const rows = batch.results().map(({ row }) => batchSession.rehearsals.get(row) ?? batch.resultAt(row));
    await kept?.close(rows.every(({ status }) => status === 'passed'));
    if (!rehearse) await batch.finishIfDone();
    const written = rehearse ? {} : await writeResults(batch, rows, before, resultsFile);
    return {
      status: statusOf(only || rehearse ? rows.filter(({ row }) => (only ?? due).includes(row)) : rows, trouble),
      reason: trouble?.reason,
      cause: trouble?.cause,
      trace: trouble?.trace,
      rows,
      results: written.file,
      warnings: [...batchSession.warnings, ...(written.warning ? [written.warning] : [])],
    };
  }

  return withDesktop(() => Batch.hold(home, loaded, sheet, request, run));
}
