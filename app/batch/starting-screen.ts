import { setTimeout as delay } from 'node:timers/promises';
import type { Flow } from '../flow/model.ts';
import { walkSteps } from '../flow/walk.ts';
import { standingOptions } from '../library/runs/play-traced.ts';
import type { FinishedRun, RunContext } from '../library/runs/play-traced.ts';
import { atStart } from '../player/run/at-start.ts';
import type { Readiness } from '../player/run/at-start.ts';
import type { RunResult } from '../player/events.ts';
import type { CommitEntry } from '../player/options.ts';
import type { PlayOptions } from '../player/play.ts';
import type { Claim } from './work-queue.ts';

const LOCK_POLL_MS = 1000;

export type StartFailure = Pick<RunResult, 'status' | 'reason' | 'cause'> & { readonly trace?: string };

/** Text typed at the focus is added to what is there, and a step that may be skipped leaves the last row's value. */
function couldInherit(flow: Flow): boolean {
  const sets = ['fill', 'select', 'set-checked'];
  return [...walkSteps(flow.steps)].some((step) => {
    if (step.disabled) return false;
    if (step.kind === 'act')
      return (
        step.action.kind === 'type' ||
        (sets.includes(step.action.kind) && (step.precondition !== undefined || step.onFailure === 'continue'))
      );
    return (
      step.kind === 'when' &&
      [...walkSteps(step.steps)].some((inner) => inner.kind === 'act' && sets.includes(inner.action.kind))
    );
  });
}

/** Sees to it that each row starts on the flow's first screen, with nothing of the row before it. */
export class StartingScreen {
  /** Fields that hold text when the form is fresh, such as today's date. */
  private prefilled: readonly string[] = [];
  private readonly flow: Flow;
  private readonly couldInherit: boolean;

  constructor(
    private readonly context: RunContext,
    private readonly playSection: (section: 'setup' | 'reset', row: Claim) => Promise<FinishedRun>,
    private readonly optionsFor: (row: Claim) => Partial<PlayOptions>,
  ) {
    this.flow = context.loaded.flow;
    this.couldInherit = couldInherit(this.flow);
  }

  /**
   * `interrupted` means that the last row of an earlier session did not end well. `held` are the commits that `setup`
   * sent then. Once it has finished with those, it is played again only if the program has left the starting screen.
   */
  async beforeFirst(
    row: Claim,
    interrupted: boolean,
    held: readonly CommitEntry[],
    setupPassed: boolean,
  ): Promise<StartFailure | undefined> {
    const [sent] = held;
    if (sent && setupPassed && (await this.check(row)).cause === undefined) return this.recover(row, interrupted);
    const trouble = (await this.play('setup', row)) ?? (await this.recover(row, interrupted));
    if (trouble?.status === 'uncertain')
      return {
        ...trouble,
        reason: `${trouble.reason} It is not sent again when the batch goes on, so do it by hand if it is missing.`,
      };
    if (!trouble || !sent || trouble.status === 'passed' || trouble.status === 'stopped') return trouble;
    const hint = `Setup did not send this again: ${sent.intent}. If that step stores nothing, mark it as no commit.`;
    return { ...trouble, reason: `${trouble.reason} ${hint}` };
  }

  /** Text in the fields is no obstacle here if the flow replaces it all. */
  async recover(row: Claim, interrupted: boolean): Promise<StartFailure | undefined> {
    let seen = await this.check(row);
    const hasReset = this.flow.reset.length > 0;
    if (hasReset && (interrupted || !seen.ready) && seen.cause !== 'locked') {
      const failure = await this.play('reset', row);
      if (failure) return failure;
      seen = await this.check(row);
    }
    // A target that is only slow to come is left to the row, which waits longer and leaves a trace.
    if (seen.cause !== undefined && seen.cause !== 'missing') return this.notReady(seen, 'The batch cannot go on.');
    if (interrupted && !hasReset && this.couldInherit && !seen.ready)
      return this.notReady(seen, 'The form still holds an earlier row.');
    this.prefilled = seen.filled;
    return undefined;
  }

  async beforeNext(row: Claim, lastPassed: boolean): Promise<StartFailure | undefined> {
    if (lastPassed && !this.couldInherit) return undefined;
    const trouble = await this.play('reset', row);
    if (trouble) return trouble;
    const seen = await this.check(row);
    const hasReset = this.flow.reset.length > 0;
    const allowed = hasReset || lastPassed ? this.prefilled : [];
    if (seen.cause === undefined && seen.filled.every((field) => allowed.includes(field))) return undefined;
    return this.notReady(
      seen,
      hasReset
        ? 'The reset steps did not bring back the starting screen.'
        : 'The program is not on its starting screen, and the flow has no reset steps.',
    );
  }

  /** Lets the answer to a commit that was cut short arrive, so that this row does not take it for its own. */
  async awaitAnswer(row: Claim): Promise<void> {
    await this.check(row, { answerOutstanding: true });
  }

  async untilUnlocked(row: Claim, signal: AbortSignal | undefined): Promise<void> {
    do await delay(LOCK_POLL_MS, undefined, { signal }).catch(() => undefined);
    while (!signal?.aborted && (await this.check(row)).cause === 'locked');
  }

  private check(row: Claim, more: Partial<PlayOptions> = {}): Promise<Readiness> {
    const journal = { write: () => Promise.reject(new Error('Looking at the screen commits nothing.')) };
    return atStart(this.flow, this.context.engine, {
      ...standingOptions(this.context),
      ...this.optionsFor(row),
      ...more,
      journal,
    });
  }

  private async play(section: 'setup' | 'reset', row: Claim): Promise<StartFailure | undefined> {
    if (this.flow[section].length === 0) return undefined;
    const { result, trace } = await this.playSection(section, row);
    if (result.rehearsedUpTo !== undefined) {
      const reason = `Rehearsed up to a commit of the ${section} steps: ${result.rehearsedUpTo}. Nothing was sent.`;
      return { status: 'passed', reason, trace: trace.file };
    }
    if (result.status === 'passed') return undefined;
    return {
      status: result.status,
      cause: result.cause,
      reason: `The ${section} steps did not finish. ${result.reason}`,
      trace: trace.file,
    };
  }

  private notReady({ cause, reason }: Readiness, lead: string): StartFailure {
    if (cause === 'stop') return { status: 'stopped', cause, reason };
    return {
      status: 'blocked',
      cause,
      reason:
        cause === 'locked' ? reason : `${lead} ${reason} Bring back the starting screen, then go on with the batch.`,
    };
  }
}
