import { messageOf } from '../desktop/errors.ts';
import type { Flow } from '../flow/model.ts';
import { newRunId } from '../library/history.ts';
import type { FinishedRun, RunContext } from '../library/play-traced.ts';
import { openCommits } from '../trace/model.ts';
import type { Batch, RowResult } from './batch.ts';
import { answersDiffer, MAX_ANSWER_AGE_MS, wasCutOffWaiting } from './late-answers.ts';
import type { RowPlayer } from './row-player.ts';
import { heldBack } from './setup.ts';
import { StartingScreen } from './starting-screen.ts';
import type { Trouble } from './starting-screen.ts';
import type { TraceKeeper } from './trace-keeper.ts';

const MOST_FAILURES_IN_A_ROW = 5;
const ROWS_TIMED = 20;

export interface BatchProgress {
  readonly state: 'running' | 'locked';
  /** The row in hand. */
  readonly row: number;
  /** Of the rows that this sitting is to run. */
  readonly done: number;
  readonly total: number;
  readonly msLeft?: number;
}

export interface SittingOptions {
  readonly signal?: AbortSignal;
  /** Whether a locked screen pauses the batch. Otherwise it ends it. */
  readonly waitWhileLocked?: boolean;
  readonly maxFailures?: number;
  /** Plays each row only up to its first commit. */
  readonly rehearse?: boolean;
  readonly onProgress?: (progress: BatchProgress) => void;
  readonly onRow?: (result: RowResult) => void;
}

/** One stretch of work on a batch: from a start or a resume until the rows run out or something halts it. */
export class Sitting {
  readonly warnings = new Set<string>();
  readonly rehearsals = new Map<number, RowResult>();
  private readonly screen: StartingScreen;
  private readonly durations: number[] = [];
  private readonly flow: Flow;
  private readonly unanswered: number[] = [];
  private failing: number[] = [];
  /** What last used the screen. */
  private after: 'nothing' | 'passed' | 'failed' | 'lock' = 'nothing';

  constructor(
    context: RunContext,
    private readonly batch: Batch,
    private readonly player: RowPlayer,
    private readonly keeper: TraceKeeper,
    private readonly options: SittingOptions,
  ) {
    const playSection = async (section: 'setup' | 'reset', row: number) =>
      this.kept(await player.section(section, row, options.rehearse));
    this.flow = context.loaded.flow;
    this.screen = new StartingScreen(context, playSection, (row) => ({
      ...player.optionsFor(row),
      rehearse: options.rehearse,
    }));
  }

  /** Gives what halted it, if anything did. */
  async play(rows: readonly number[]): Promise<Trouble | undefined> {
    const { signal, onProgress, waitWhileLocked } = this.options;
    for (const [done, row] of rows.entries()) {
      for (;;) {
        if (signal?.aborted) return { status: 'stopped', reason: 'The batch was stopped.' };
        const progress = { row, done, total: rows.length, msLeft: this.timeFor(rows.length - done) };
        onProgress?.({ state: 'running', ...progress });
        const trouble = await this.turn(row).catch((error: unknown): Trouble => ({
          status: 'error',
          reason: messageOf(error),
        }));
        if (!trouble) break;
        if (trouble.cause !== 'locked' || !waitWhileLocked) return trouble;
        onProgress?.({ state: 'locked', ...progress });
        await this.screen.untilUnlocked(row, signal);
      }
    }
    return undefined;
  }

  /** Looks up the records of rows that an earlier sitting left uncertain. One that is not found stays so. */
  async lookUp(rows: readonly number[]): Promise<Trouble | undefined> {
    for (const row of rows) {
      const trouble = await this.prepare(row);
      if (trouble) return trouble;
      const { result, trace } = await this.kept(await this.player.lookUp(row), this.batch.resultAt(row));
      this.after = 'failed';
      if (result.status === 'stopped') return result;
      if (result.status === 'passed') this.options.onRow?.(this.batch.resultAt(row));
      else this.warnings.add(`Row ${row} was looked up and not found, so it stays uncertain. See ${trace.file}`);
    }
    return undefined;
  }

  private async turn(row: number): Promise<Trouble | undefined> {
    const start = performance.now();
    const trouble = await this.prepare(row);
    if (trouble) return trouble;
    if (this.options.rehearse) return this.rehearse(row);

    const finished = await this.player.row(row);
    const { status, cause, reason } = finished.result;
    this.after = status === 'passed' ? 'passed' : cause === 'locked' ? 'lock' : 'failed';
    const result = this.batch.resultAt(row);
    await this.kept(finished, result);
    this.options.onRow?.(result);
    if (status === 'stopped' || (cause === 'locked' && result.status === 'pending')) return { status, cause, reason };
    this.durations.push(performance.now() - start);
    if (cause === 'unanswered') this.unanswered.push(row);
    this.failing = status === 'passed' ? [] : [...this.failing, row];
    return undefined;
  }

  private async prepare(row: number): Promise<Trouble | undefined> {
    if (this.failing.length >= (this.options.maxFailures ?? MOST_FAILURES_IN_A_ROW)) {
      const last = this.batch.resultAt(this.failing.at(-1) ?? row);
      return {
        status: 'failed',
        reason: `The batch stopped after ${this.failing.length} failures in a row. The last: ${last.reason}`,
        trace: last.trace,
      };
    }
    const confusable = await this.answerOutstanding(row);
    if (confusable) return confusable;
    if (this.after === 'lock') return this.screen.recover(row, true);
    if (this.after !== 'nothing') return this.screen.beforeNext(row, this.after === 'passed');
    return this.prepareFirst(row);
  }

  private async prepareFirst(row: number): Promise<Trouble | undefined> {
    const { latest, setup, ledger } = this.batch;
    const held = heldBack(this.flow, setup);
    const [open] = setup.end ? [] : openCommits(held);
    if (open) {
      if (!this.options.rehearse) await ledger.write({ type: 'setup', passed: false, outputs: {} });
      return {
        status: 'uncertain',
        reason: `The batch ended after its setup sent a commit, and before that was confirmed (${open.intent}). It is not sent again. Look in the program, do it by hand if it is missing, then resume.`,
      };
    }
    const interrupted = latest !== undefined && latest.end?.status !== 'passed';
    return this.screen.beforeFirst(row, interrupted, held, setup.end?.passed ?? false);
  }

  /** A late answer to one row must never confirm another. */
  private async answerOutstanding(row: number): Promise<Trouble | undefined> {
    const { latest } = this.batch;
    if (this.options.rehearse) return undefined;
    if (latest && wasCutOffWaiting(latest) && latest.trace > newRunId(new Date(Date.now() - MAX_ANSWER_AGE_MS)))
      await this.screen.awaitAnswer(row);
    const valuesAt = (at: number) => this.player.optionsFor(at).values ?? {};
    const earlier = this.unanswered.find((other) => !answersDiffer(this.flow, valuesAt(other), valuesAt(row)));
    if (earlier === undefined) return undefined;
    return {
      status: 'uncertain',
      cause: 'unanswered',
      reason: `The program has not answered row ${earlier}, and a late answer could be taken for the next row's. Look in the program, then resume.`,
    };
  }

  private async rehearse(row: number): Promise<Trouble | undefined> {
    const { result, trace } = await this.kept(await this.player.rehearse(row));
    const passed = result.status === 'passed';
    const reason = passed ? 'Rehearsed up to its first commit. Nothing was sent.' : result.reason;
    const rehearsal: RowResult = {
      row,
      status: passed ? 'pending' : result.status,
      reason,
      outputs: result.outputs,
      posted: false,
      trace: trace.file,
    };
    this.rehearsals.set(row, rehearsal);
    this.options.onRow?.(rehearsal);
    this.after = 'failed';
    return passed ? undefined : { ...result, trace: trace.file };
  }

  private async kept(finished: FinishedRun, row?: RowResult): Promise<FinishedRun> {
    for (const warning of finished.warnings) this.warnings.add(warning);
    await this.keeper.add(finished.trace.file, row?.status ?? 'pending');
    return finished;
  }

  private timeFor(rows: number): number | undefined {
    this.durations.splice(0, this.durations.length - ROWS_TIMED);
    return this.durations.length > 0
      ? (rows * this.durations.reduce((a, b) => a + b)) / this.durations.length
      : undefined;
  }
}
