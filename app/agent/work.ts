import { Batch, readData } from '../batch/batch.ts';
import type { BatchSource } from '../batch/batch.ts';
import { checkColumns } from '../batch/columns.ts';
import { runBatch } from '../batch/run-batch.ts';
import type { BatchResult } from '../batch/run-batch.ts';
import { NOT_THE_ROWS_FAULT } from '../batch/row-outcome.ts';
import type { RowResult } from '../batch/row-outcome.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { runFlow } from '../library/runs/run-flow.ts';
import { valuesBeside, whySkipped } from '../library/runs/values.ts';
import type { RunStatus } from '../player/events.ts';
import type { Engine } from '../sight/engine.ts';
import { isoDay } from '../values/date.ts';
import type { UnattendedOptions } from './desk.ts';
import type { RowCounts } from './log.ts';
import type { Schedule } from './schedule.ts';

export interface Outcome {
  readonly status: RunStatus;
  readonly reason?: string;
  readonly trace?: string;
  readonly rows?: RowCounts;
  /** Whether it shows that the flow works or that it does not. Bad data and a locked screen show neither. */
  readonly works?: boolean;
  /** Rows are left that the desktop or the program held up, through no fault of the file. */
  readonly isHeldUp?: boolean;
}

export interface WorkContext {
  readonly engine: Engine;
  readonly home: string;
  readonly schedule: Schedule;
  readonly loaded: LoadedFlow;
  onUncertain(row: number): void;
}

/** One run or batch, ready to start. */
export interface Work {
  readonly needsScreen: boolean;
  run(options?: UnattendedOptions): Promise<Outcome>;
}

const requestOf = ({ home, schedule: { values, pixelsOnly, workingFolder } }: WorkContext) => ({
  home,
  values,
  pixelsOnly,
  folder: workingFolder,
});

export const singleRun = (context: WorkContext): Work => ({
  needsScreen: true,
  async run(options) {
    const { onProgress, ...own } = options ?? {};
    const { result, trace } = await runFlow(context.engine, context.loaded, { ...requestOf(context), ...own });
    const { status, reason, cause } = result;
    const works = status === 'stopped' || cause === 'locked' ? undefined : status === 'passed';
    return { status, reason, trace: trace.file, works };
  },
});

function countsOf(batch: Batch, rows: readonly RowResult[]): RowCounts {
  const counts = { passed: 0, earlier: 0, uncertain: 0, halted: 0, pending: 0 };
  for (const { row, status } of rows) {
    if (status === 'passed') counts[batch.isFromElsewhere(row) ? 'earlier' : 'passed']++;
    else counts[status === 'uncertain' || status === 'pending' ? status : 'halted']++;
  }
  return counts;
}

/** Of the rows that are `reported`. `played` are those that this session ran. */
function outcomeOf(
  batch: Batch,
  result: BatchResult,
  reported: readonly RowResult[],
  played: readonly RowResult[],
): Outcome {
  const rows = countsOf(batch, reported);
  const troubled =
    reported.find(({ status, posted }) => status !== 'pending' && !posted) ??
    reported.find(({ status }) => status !== 'passed');
  const causes = played.map(({ row }) => batch.attemptAt(row)?.end?.cause ?? '');
  const hasRowsLeft = reported.some((row) => batch.isDue(row));
  const isStopped = result.status === 'stopped';
  const isFlowsFault = !isStopped && (played.length === 0 ? hasRowsLeft : causes.some((cause) => cause !== 'rejected'));
  const ownStatus = rows.uncertain > 0 ? 'uncertain' : rows.halted > 0 ? 'failed' : 'passed';
  const reason = result.reason ?? (troubled?.reason && `Row ${troubled.row}: ${troubled.reason}`);
  return {
    status: hasRowsLeft || isStopped ? result.status : ownStatus,
    reason: [reason, ...result.warnings].join(' ').trim() || undefined,
    trace: result.trace ?? troubled?.trace ?? played.at(-1)?.trace,
    rows,
    works: played.some(({ status }) => status === 'passed') || (isFlowsFault ? false : undefined),
    isHeldUp: hasRowsLeft && (played.length === 0 || NOT_THE_ROWS_FAULT.includes(result.cause ?? causes.at(-1) ?? '')),
  };
}

/**
 * Reads the file, and throws if it cannot be run. A file that arrived is one batch however often it is resumed. A file
 * that is read at planned times is a new day's work each time, and only its new rows are reported.
 */
export async function batchRun(context: WorkContext, data: string): Promise<Work> {
  const { engine, home, schedule, loaded } = context;
  const { flow } = loaded;
  const isArrival = schedule.trigger.kind === 'folder';
  const source: BatchSource = { ...schedule.source, data };
  const sheet = await readData(loaded, source);
  const planned = await Batch.open(home, loaded, sheet, source);
  const supplied = { ...(await valuesBeside(loaded.file)), ...schedule.values };
  checkColumns(flow, sheet, planned.mapping, Object.keys(supplied), planned.choices);
  planned.plan('auto');
  const due = new Set(planned.results().flatMap((result) => (planned.isDue(result) ? result.row : [])));
  const uncertain = planned.results().filter(({ status }) => status === 'uncertain');
  const needsScreen = due.size > 0 || (uncertain.length > 0 && Boolean(flow.verify?.length));

  async function run(options?: UnattendedOptions): Promise<Outcome> {
    const skipped = whySkipped(flow, supplied);
    if (skipped) return { status: 'error', reason: skipped, works: false, isHeldUp: true };
    if (!needsScreen && !isArrival) return { status: 'passed', rows: countsOf(planned, []) };
    const cutOff = isArrival && uncertain.find(({ row }) => !planned.isFromElsewhere(row));
    if (cutOff) context.onUncertain(cutOff.row);

    let batch = planned;
    const played: RowResult[] = [];
    const result = await runBatch(engine, loaded, {
      ...source,
      ...requestOf(context),
      ...options,
      today: isArrival && planned.hasBegun ? undefined : isoDay(),
      mode: 'auto',
      waitWhileLocked: true,
      onPlanned: (running) => (batch = running),
      onRow(row) {
        played.push(row);
        if (row.status === 'uncertain') context.onUncertain(row.row);
      },
    });
    const reported = result.rows.filter(({ row }) => isArrival || due.has(row));
    return outcomeOf(batch, result, reported, played);
  }

  return { needsScreen, run };
}
