import type { Check, Condition } from '../../flow/model.ts';
import { isWait } from '../../flow/sentence-model.ts';
import { printCondition } from '../../flow/sentences/print.ts';
import { whatCameUp } from '../appeared.ts';
import type { Call } from '../call.ts';
import { blocked, failed } from '../halt.ts';
import type { Look } from '../stage.ts';
import { Judge } from './judge.ts';
import type { Verdict } from './judge.ts';

/** A closer look is slow, so it waits until the window has come to rest. */
const CLOSER_AFTER_STILL_MS = 400;
/** An absence must last this long, since a caret can garble a word and a page can be blank between two views. */
const HALF_BLINK_MS = 550;

/** Whether the condition holds when something is not seen. */
function isAbsence(condition: Condition): boolean {
  if (condition.kind === 'page-shows' || condition.kind === 'appears') return condition.times === 0;
  return (
    condition.kind === 'page-lacks' || (condition.kind === 'state' && condition.state === 'visible' && !condition.holds)
  );
}

/** Follows one condition from look to look. */
export class Watcher {
  verdict?: Verdict;
  /** The look that the verdict is about. A workflow's condition has none. */
  look?: Look;
  private wasThorough = false;
  private holdsSince?: number;

  constructor(
    private readonly call: Call,
    readonly condition: Condition,
  ) {}

  get awaited(): string {
    const { condition } = this;
    return condition.kind === 'workflow'
      ? this.call.run.workflow.describe(condition.condition)
      : printCondition(condition);
  }

  /** Whether the latest verdict can be acted on. */
  get isMet(): boolean {
    if (this.holdsSince === undefined) return false;
    if (!isAbsence(this.condition)) return true;
    return this.wasThorough && Date.now() - this.holdsSince >= HALF_BLINK_MS;
  }

  async judge(look: Look | undefined, thorough?: boolean): Promise<Verdict> {
    const { call, condition } = this;
    if (condition.kind === 'workflow') {
      const holds = await call.run.workflow.holds(condition.condition, call);
      const seen = `This did not come true: ${this.awaited}. ${call.run.workflow.seen() ?? ''}`.trim();
      this.verdict = { holds, seen, evidence: [] };
    } else {
      const seen = look ?? (await call.stage.look(call.progress));
      const closely = thorough ?? (call.stage.stillMs >= CLOSER_AFTER_STILL_MS || call.progress.remainingMs === 0);
      if (!this.verdict || seen !== this.look || isWait(condition) || (closely && !this.wasThorough)) {
        this.verdict = await new Judge(call, seen, closely).verdict(condition);
        this.look = seen;
        this.wasThorough = closely;
      }
    }
    this.holdsSince = this.verdict.holds ? (this.holdsSince ?? Date.now()) : undefined;
    return this.verdict;
  }

  /** Judges the window as it is now. Only text that must merely appear is trusted in a frame that is still moving. */
  async judgeNow(): Promise<Verdict> {
    const { call, condition } = this;
    if (condition.kind === 'workflow') return this.judge(undefined);
    const appears = isWait(condition) || (condition.kind === 'page-shows' && condition.times === undefined);
    return this.judge(await (appears ? call.stage.look(call.progress) : call.stage.settledLook(call.progress)));
  }

  /** Puts the verdict's frame and evidence in the trace. */
  async report(): Promise<void> {
    const { verdict, look, call, condition } = this;
    if (!verdict || !look) return;
    if (verdict.holds)
      call.stage.dialogs.acknowledge(
        look,
        verdict.evidence.map(({ box }) => box),
      );
    const moment = call.hasShown ? 'after' : 'before';
    if (verdict.located) return call.decide(this.awaited, verdict.located, look, moment);
    const candidates = verdict.evidence.map(({ text, box }) => ({ text, box, source: 'text' as const, score: 1 }));
    const [first] = verdict.evidence;
    if (first) {
      const point = { x: first.box.x, y: first.box.y };
      return call.decide(
        this.awaited,
        { status: 'found', point, box: first.box, source: 'text', degraded: false, candidates, notes: [] },
        look,
        moment,
      );
    }
    if (isAbsence(condition)) return call.show(moment, look);
    return call.decide(this.awaited, { status: 'missing', reason: verdict.seen, candidates, notes: [] }, look, moment);
  }
}

/** Polls a check until it holds, and fails the step when its time is up. */
export async function awaitCheck(call: Call, { condition, timeoutMs }: Check): Promise<void> {
  const watcher = new Watcher(call, condition);
  call.progress.renew(timeoutMs);
  const met = await call.progress.until(
    watcher.awaited,
    async () => (await watcher.judgeNow()).holds && (watcher.isMet || call.progress.remainingMs === 0),
  );
  await watcher.report();
  if (met) return;
  const earlier = call.run.stage?.beforeLastAction;
  const cameUp = watcher.look && whatCameUp(earlier, watcher.look);
  throw failed('check', watcher.verdict?.seen ?? '', 'Compare the picture with what the step expects.').adding(cameUp);
}

/** Decides a `when`, a `repeat`, a precondition or a trigger. It never waits for the condition, and never guesses. */
export async function holdsNow(call: Call, condition: Condition, thorough = true): Promise<boolean> {
  const watcher = new Watcher(call, condition);
  const look = condition.kind === 'workflow' ? undefined : await call.stage.settledLook(call.progress);
  const { holds, undecided, seen } = await watcher.judge(look, thorough);
  if (!thorough) return holds;
  await watcher.report();
  if (undecided) throw blocked('unclear', seen);
  call.progress.log(`${holds ? 'True' : 'Not true'}: ${watcher.awaited}`);
  return holds;
}
