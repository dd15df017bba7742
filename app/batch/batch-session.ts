import { messageOf } from '../desktop/errors.ts';
import type { Flow } from '../flow/model.ts';
import { newRunId } from '../library/runs/history.ts';
import type { FinishedRun, RunContext } from '../library/runs/play-traced.ts';
import { openCommits } from '../trace/model.ts';
import { answersDiffer, MAX_ANSWER_AGE_MS, wasCutOffWaiting } from './late-answers.ts';
import type { RowPlayer } from './row-player.ts';
import { heldBack } from './setup.ts';
import { StartingScreen } from './starting-screen.ts';
import type { StartFailure } from './starting-screen.ts';
import type { TraceKeeper } from './trace-keeper.ts';
import type { RowResult, RowStatus } from './row-outcome.ts';
import type { Claim, WorkQueue } from './work-queue.ts';

const MAX_FAILURES_IN_A_ROW = 5;
const ROWS_TIMED = 20;

export interface BatchProgress {
  readonly state: 'running' | 'locked';
  /** The row in hand. */
  readonly row: number;
  /** Of the rows that this session is to run. */
  readonly done: number;
  /** A hub's desktop does not know how many will fall to it. */
  readonly total?: number;
  readonly msLeft?: number;
}

export interface BatchSessionOptions {
  readonly signal?: AbortSignal;
  /** Whether a locked screen pauses the batch. Otherwise it ends it. */
  readonly waitWhileLocked?: boolean;
  readonly maxFailures?: number;
  /** Plays each row only up to its first commit. */
  readonly rehearse?: boolean;
  readonly onProgress?: (progress: BatchProgress) => void;
  readonly onRow?: (result: RowResult) => void;
}

/** A row that an earlier session left uncertain. */
export interface Doubt {
  readonly claim: Claim;
  /** Settles it as stored. */
  found(): Promise<RowResult>;
}

/** One stretch of work on a batch: from a start or a resume until the rows run out or something halts it. */
export class BatchSession {
  readonly warnings = new Set<string>();
  readonly rehearsals = new Map<number, RowResult>();
  private readonly screen: StartingScreen;
  private readonly durations: number[] = [];
  private readonly flow: Flow;
  private readonly unanswered: Claim[] = [];
  private failing: RowResult[] = [];
  /** What last used the screen. */
  private after: 'nothing' | 'passed' | 'failed' | 'interrupted' = 'nothing';

  constructor(
    context: RunContext,
    private readonly queue: WorkQueue,
    private readonly player: RowPlayer,
    private readonly keeper: TraceKeeper,
    private readonly options: BatchSessionOptions,
  ) {
    const playSection = async (section: 'setup' | 'reset', claim: Claim) =>
      this.kept(await player.section(section, claim, options.rehearse));
    this.flow = context.loaded.flow;
    this.screen = new StartingScreen(context, playSection, (claim) => ({
      ...player.optionsFor(claim),
      rehearse: options.rehearse,
    }));
  }

  /** Gives what halted it, if anything did. */
  async play(): Promise<StartFailure | undefined> {
    for (let claim; (claim = await this.queue.claim());) {
      try {
        const trouble = await this.playClaim(claim);
        if (trouble) return trouble;
      } finally {
        await claim.release?.();
      }
    }
    return undefined;
  }

  /** Looks up their records. A row that is not found stays uncertain. */
  async lookUp(doubts: readonly Doubt[]): Promise<StartFailure | undefined> {
    for (const doubt of doubts) {
      const { claim } = doubt;
      const trouble = await this.prepare(claim);
      if (trouble) return trouble;
      const { result, trace } = await this.kept(await this.player.lookUp(claim), 'uncertain');
      this.after = 'failed';
      if (result.status === 'stopped') return result;
      const found = result.status === 'passed' && (await doubt.found());
      if (found) this.options.onRow?.(found);
      else this.warnings.add(`Row ${claim.row} was looked up and not found, so it stays uncertain. See ${trace.file}`);
    }
    return undefined;
  }

  private async playClaim(claim: Claim): Promise<StartFailure | undefined> {
    const { signal, onProgress, waitWhileLocked } = this.options;
    const [{ row, done }, { total }] = [claim, this.queue];
    for (;;) {
      if (signal?.aborted) return { status: 'stopped', reason: 'The batch was stopped.' };
      const progress = { row, done, total, msLeft: total && this.timeFor(total - done) };
      onProgress?.({ state: 'running', ...progress });
      const trouble = await this.turn(claim).catch((error: unknown): StartFailure => ({
        status: 'error',
        reason: messageOf(error),
      }));
      if (trouble?.cause !== 'locked' || !waitWhileLocked) return trouble;
      onProgress?.({ state: 'locked', ...progress });
      await this.screen.untilUnlocked(claim, signal);
    }
  }

  private async turn(claim: Claim): Promise<StartFailure | undefined> {
    const start = performance.now();
    const trouble = await this.prepare(claim);
    if (trouble) return trouble;
    if (this.options.rehearse) return this.rehearse(claim);

    const { row: result, ...finished } = await this.player.row(claim);
    const { status, cause, reason } = finished.result;
    this.after = status === 'passed' ? 'passed' : cause === 'locked' || cause === 'claim' ? 'interrupted' : 'failed';
    await this.kept(finished, result.status);
    this.options.onRow?.(result);
    if (cause === 'claim') return undefined;
    if (status === 'stopped' || (cause === 'locked' && result.status === 'pending')) return { status, cause, reason };
    this.durations.push(performance.now() - start);
    if (cause === 'unanswered') this.unanswered.push(claim);
    this.failing = status === 'passed' ? [] : [...this.failing, result];
    return undefined;
  }

  private async prepare(claim: Claim): Promise<StartFailure | undefined> {
    const last = this.failing.at(-1);
    if (last && this.failing.length >= (this.options.maxFailures ?? MAX_FAILURES_IN_A_ROW)) {
      return {
        status: 'failed',
        reason: `The batch stopped after ${this.failing.length} failures in a row. The last: ${last.reason}`,
        trace: last.trace,
      };
    }
    const confusable = await this.answerOutstanding(claim);
    if (confusable) return confusable;
    if (this.after === 'interrupted') return this.screen.recover(claim, true);
    if (this.after !== 'nothing') return this.screen.beforeNext(claim, this.after === 'passed');
    return this.prepareFirst(claim);
  }

  private async prepareFirst(claim: Claim): Promise<StartFailure | undefined> {
    const { latest, setup } = this.queue;
    const held = heldBack(this.flow, setup);
    const [open] = setup.end ? [] : openCommits(held);
    if (open) {
      if (!this.options.rehearse) await this.queue.endSetup({ type: 'setup', passed: false, outputs: {} });
      return {
        status: 'uncertain',
        reason: `The batch ended after its setup sent a commit, and before that was confirmed (${open.intent}). It is not sent again. Look in the program, do it by hand if it is missing, then go on with the batch.`,
      };
    }
    const interrupted = latest !== undefined && latest.end?.status !== 'passed';
    return this.screen.beforeFirst(claim, interrupted, held, setup.end?.passed ?? false);
  }

  /** A late answer to one row must never confirm another. */
  private async answerOutstanding(claim: Claim): Promise<StartFailure | undefined> {
    const { latest } = this.queue;
    if (this.options.rehearse) return undefined;
    if (latest && wasCutOffWaiting(latest) && latest.trace > newRunId(new Date(Date.now() - MAX_ANSWER_AGE_MS)))
      await this.screen.awaitAnswer(claim);
    const valuesOf = (of: Claim) => this.player.optionsFor(of).values ?? {};
    const earlier = this.unanswered.find((other) => !answersDiffer(this.flow, valuesOf(other), valuesOf(claim)));
    if (earlier === undefined) return undefined;
    return {
      status: 'uncertain',
      cause: 'unanswered',
      reason: `The program has not answered row ${earlier.row}, and a late answer could be taken for the next row's. Look in the program, then go on with the batch.`,
    };
  }

  private async rehearse(claim: Claim): Promise<StartFailure | undefined> {
    const { result, trace } = await this.kept(await this.player.rehearse(claim));
    const passed = result.status === 'passed';
    const reason = passed ? 'Rehearsed up to its first commit. Nothing was sent.' : result.reason;
    const rehearsal: RowResult = {
      row: claim.row,
      status: passed ? 'pending' : result.status,
      reason,
      outputs: result.outputs,
      posted: false,
      trace: trace.file,
    };
    this.rehearsals.set(claim.row, rehearsal);
    this.options.onRow?.(rehearsal);
    this.after = 'failed';
    return passed ? undefined : { ...result, trace: trace.file };
  }

  private async kept(finished: FinishedRun, status: RowStatus = 'pending'): Promise<FinishedRun> {
    for (const warning of finished.warnings) this.warnings.add(warning);
    await this.keeper.add(finished.trace.file, status);
    return finished;
  }

  private timeFor(rows: number): number | undefined {
    this.durations.splice(0, this.durations.length - ROWS_TIMED);
    return this.durations.length > 0
      ? (rows * this.durations.reduce((a, b) => a + b)) / this.durations.length
      : undefined;
  }
}
