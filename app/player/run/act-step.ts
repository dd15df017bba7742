import { inputOf, traitsOf } from '../../flow/traits/table.ts';
import type { ActStep, Check, Handler } from '../../flow/model.ts';
import { isOffScreen } from '../../flow/references.ts';
import { isWait } from '../../flow/sentence-model.ts';
import { perform } from '../actions/perform.ts';
import { awaitDialog, awaitResponse } from '../actions/response.ts';
import type { Acted } from '../actions/response.ts';
import { changedNothing } from '../checks/waits.ts';
import { awaitCheck, holdsNow } from '../checks/watcher.ts';
import { Commit } from '../commit/commit.ts';
import type { Handling } from '../commit/handling.ts';
import { Rehearsed } from '../commit/rehearsed.ts';
import type { Opening } from '../window/dialogs.ts';
import { skippedFieldsOf } from '../entered/skipped.ts';
import { Halt, asHalt } from '../halt.ts';
import { RetryPhase, performAside } from './recovery.ts';
import type { Recovery, Served } from './recovery.ts';
import type { Call } from './run.ts';

export interface ActContext {
  /** The step's path and its pass in each loop around it. */
  readonly key: string;
  readonly recovery: Recovery;
  /** Present when the step is a commit. */
  readonly handling?: Handling;
  /** What confirms that commit. */
  readonly checks: readonly Check[];
}

export type Outcome = 'passed' | 'skipped';

const isRecorded = (step: ActStep) => step.picture !== undefined || step.responds !== undefined;

function openingOf(step: ActStep): Opening {
  if (step.opens !== undefined) return { title: step.opens };
  const onlySetsAValue = ['fill', 'set-checked'].includes(step.action.kind);
  return isRecorded(step) || onlySetsAValue ? 'none' : 'any';
}

/** One step's lifecycle: action, check, then handlers, retries and the fallback. A commit that was sent is only awaited. */
class Lifecycle {
  private readonly commit?: Commit;
  private acted?: Acted;

  constructor(
    private readonly call: Call,
    private readonly step: ActStep,
    private readonly context: ActContext,
  ) {
    const { key, handling, checks } = context;
    if (handling) this.commit = new Commit(call, { key, path: step.path, intent: step.intent }, handling, checks);
  }

  async play(): Promise<Outcome> {
    let outcome: Outcome;
    try {
      outcome = await this.attempts();
    } catch (error) {
      if (error instanceof Rehearsed || error instanceof RetryPhase) throw error;
      throw (await this.commit?.settle(asHalt(error))) ?? error;
    }
    await this.commit?.settle();
    return outcome;
  }

  private get served(): Served {
    const { step, context, commit } = this;
    return { key: context.key, path: step.path, sent: commit?.wasSent ? step.action : undefined };
  }

  private async attempts(): Promise<Outcome> {
    const { call, step } = this;
    const { recovery } = this.context;
    const retry = step.retry ?? call.run.flow.defaults.retry;
    let retries = retry?.count ?? 0;
    // A popup drawn inside the page leaves the target in view, so a sentence asks its handlers before it acts.
    if (traitsOf(step.action).aim === 'window') await this.clearTheWay();
    for (;;) {
      const halt = await this.halting(() => this.attempt());
      if (!halt) return 'passed';
      const handler = await recovery.triggered(call).catch(() => undefined);
      call.session.stop.check();
      if (handler && !recovery.isSpent) {
        if (await this.handle(handler, halt)) return 'skipped';
      } else if (!handler && retries-- > 0 && !this.commit?.wasSent) {
        call.degrade(`${halt.message} Trying again`);
        await call.progress.pause(retry?.delayMs ?? 0);
      } else {
        await this.fallBack(handler ? halt.adding(`"${handler.name}" came up more often than the flow allows.`) : halt);
        return 'passed';
      }
    }
  }

  private async clearTheWay(): Promise<void> {
    const { call } = this;
    const { recovery } = this.context;
    while (!recovery.isSpent) {
      const handler = await recovery.triggered(call);
      if (handler?.resume !== 'retry_step') return;
      await recovery.fire(call, handler, this.served);
    }
  }

  /** True when the step is to be skipped. */
  private async handle(handler: Handler, halt: Halt): Promise<boolean> {
    await this.context.recovery.fire(this.call, handler, this.served);
    if (handler.resume === 'retry_step') return false;
    if (handler.resume === 'fail') throw halt.adding(`"${handler.name}" came up, and the flow says to stop then.`);
    if (this.commit?.wasSent) throw halt;
    if (handler.resume === 'retry_phase') throw new RetryPhase();
    return true;
  }

  /** Gives a halt that recovery may deal with, and throws any other. */
  private async halting(work: () => Promise<void>): Promise<Halt | undefined> {
    try {
      await work();
      return undefined;
    } catch (error) {
      if (error instanceof Halt && error.status !== 'stopped' && error.status !== 'error') return error;
      throw error;
    }
  }

  private async attempt(): Promise<void> {
    const { call, step, commit } = this;
    if (!commit?.wasSent) {
      call.progress.renew(step.timeoutMs ?? call.run.timeoutMs);
      const { win } = call.run;
      const waits = step.expect !== undefined && isWait(step.expect.condition);
      const before = waits ? await win?.snapshot(call.progress) : win?.lastSnapshot;
      const act = () => perform(call, step.action, step, openingOf(step));
      const halt = await this.halting(
        async () => void (this.acted = await (commit ? commit.send(step.action, act) : act())),
      );
      if (!halt && !commit && inputOf(step.action).enters)
        call.session.record = { snapshot: call.run.win?.lastSnapshot };
      if (win && !halt && (waits || call.gate.sent)) win.beforeLastAction = before;
      if (halt && (step.onFailure !== 'continue' || !step.expect || commit)) throw halt;
    }
    await this.verify();
    // A commit that its check has confirmed stays confirmed.
    if (step.opens !== undefined && !commit?.hasCheck) await awaitDialog(call, step.opens);
  }

  private async verify(): Promise<void> {
    const { call, step, commit, acted } = this;
    if (acted) call.win.beforeLastAction = acted.before;
    if (commit?.hasCheck) return commit.confirm(step);
    const mustRespond = step.action.kind !== 'hover' && (step.responds ?? step.picture !== undefined);
    if (acted) await awaitResponse(call, acted, mustRespond && !step.expect);
    // Where a check or another step follows, that tells whether Search or Next did its work.
    if (commit?.handling !== 'journalled' || !(step.expect ?? call.next)) await commit?.confirm(step);
    if (step.expect && !(await changedNothing(call, step))) await awaitCheck(call, step.expect);
  }

  private async fallBack(halt: Halt): Promise<void> {
    const { call, step, commit } = this;
    const { fallback } = step;
    if (!fallback || commit?.wasSent) throw halt;
    call.degrade(`${halt.message} Trying the fallback`);
    call.progress.renew();
    const again = await this.halting(async () => {
      // The fallback of a commit is that commit by other means.
      if (commit) this.acted = await commit.send(fallback, () => perform(call, fallback));
      else await performAside(call, fallback, { ...this.served, standsIn: inputOf(step.action).presses }, 'fallback');
      await this.verify();
    });
    if (again) throw commit?.wasSent ? again : halt.adding(`The step's fallback failed too: ${again.message}`);
  }
}

export async function playAct(call: Call, step: ActStep, context: ActContext): Promise<Outcome> {
  if (context.handling && call.session.hasSent(context.key)) {
    skippedFieldsOf(call.session).clear();
    call.progress.log('This commit was already sent, and is not sent again');
    return 'skipped';
  }
  if (!isOffScreen(step)) await skippedFieldsOf(call.session).verify(call, step);
  if (step.precondition && !(await holdsNow(call, step.precondition))) return 'skipped';
  return new Lifecycle(call, step, context).play();
}
