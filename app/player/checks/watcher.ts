import type { Check, Condition } from '../../flow/model.ts';
import { isWait } from '../../flow/sentence-model.ts';
import { conditionWords, isAboutPixels } from '../../flow/traits/conditions.ts';
import { whatCameUp } from '../window/appeared.ts';
import { blocked, failed } from '../halt.ts';
import { countWanted, isCounting, wasOutsideLists, wholeVerdict } from '../lists/whole-verdict.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { withoutEchoes } from './echo.ts';
import { Judge } from './judge.ts';
import type { Verdict } from './verdict.ts';
import { verdictWithoutPixels } from './without-pixels.ts';

/** A closer look is slow, so it waits until the window has come to rest. */
const CLOSER_AFTER_STILL_MS = 400;
/** An absence must last this long, since a caret can garble a word and a page can be blank between two views. */
const HALF_BLINK_MS = 550;
/** While a check waits for something out of view, the lists are scrolled through again this often. */
const SWEEP_AGAIN_MS = 1500;

/** Whether the condition holds when something is not seen. */
function isAbsence(condition: Condition): boolean {
  if (condition.kind === 'page-shows' || condition.kind === 'appears') return condition.times === 0;
  return (
    condition.kind === 'page-lacks' || (condition.kind === 'state' && condition.state === 'visible' && !condition.holds)
  );
}

/** Follows one condition from snapshot to snapshot. */
export class Watcher {
  verdict?: Verdict;
  /** The snapshot that the verdict is about. A workflow's condition has none. */
  snapshot?: Snapshot;
  private wasThorough = false;
  private holdsSince?: number;
  /** The verdict on the snapshot alone. */
  private inView?: Verdict;
  /** The latest verdict on the whole of the lists, with the count in view that it began from. */
  private whole?: { readonly verdict: Verdict; readonly inView: number; readonly at: number };
  /** The last snapshot that showed what is to be absent. */
  private shownIn?: Snapshot;

  constructor(
    private readonly call: Call,
    readonly condition: Condition,
  ) {}

  get awaited(): string {
    return conditionWords(this.condition);
  }

  /** Whether the latest verdict can be acted on. */
  get isMet(): boolean {
    return this.verdict?.holds === true && this.isMetInView;
  }

  private get isMetInView(): boolean {
    if (this.holdsSince === undefined) return false;
    if (!isAbsence(this.condition)) return true;
    return this.wasThorough && Date.now() - this.holdsSince >= HALF_BLINK_MS;
  }

  async judge(snapshot: Snapshot | undefined, thorough?: boolean): Promise<Verdict> {
    const { call, condition } = this;
    if (!isAboutPixels(condition)) {
      this.verdict = await verdictWithoutPixels(call, condition);
    } else {
      const seen = snapshot ?? (await call.win.snapshot(call.progress));
      const closely = thorough ?? (call.win.stillMs >= CLOSER_AFTER_STILL_MS || call.progress.remainingMs === 0);
      if (!this.inView || seen !== this.snapshot || isWait(condition) || (closely && !this.wasThorough)) {
        const verdict = await new Judge(call, seen, closely).verdict(condition);
        this.inView = call.run.isVerifying ? withoutEchoes(verdict, seen, condition) : verdict;
        if (this.inView.evidence.length > 0) this.shownIn = seen;
        this.snapshot = seen;
        this.wasThorough = closely;
      }
      this.verdict = this.inView;
    }
    this.holdsSince = this.verdict.holds ? (this.holdsSince ?? Date.now()) : undefined;
    return this.verdict;
  }

  /** Judges the window as it is now. Only text that must merely appear is trusted in a frame that is still moving. */
  async judgeNow(): Promise<Verdict> {
    const { call, condition } = this;
    if (!isAboutPixels(condition)) return this.judge(undefined);
    const appears = isWait(condition) || (condition.kind === 'page-shows' && condition.times === undefined);
    const snapshot = await (appears ? call.win.snapshot(call.progress) : call.win.settledSnapshot(call.progress));
    const inView = await this.judge(snapshot);
    if (!isCounting(condition) || countWanted(condition) === 'some') return inView;
    if (isAbsence(condition)) {
      if (!this.isMetInView && call.progress.remainingMs > 0) return inView;
      const earlier = this.shownIn ?? call.win.beforeLastAction;
      if (earlier && (await wasOutsideLists(call, condition, earlier))) return inView;
    } else if (!inView.holds && !this.wasThorough) return inView;
    return this.judgeWhole();
  }

  /** Extends the latest verdict to what the window's lists hold out of view. */
  async judgeWhole(): Promise<Verdict> {
    const { call, condition, snapshot, whole } = this;
    const inView = this.inView ?? (await this.judge(snapshot));
    if (!isAboutPixels(condition) || !isCounting(condition) || !snapshot) return inView;
    const count = inView.evidence.length;
    const isRecent = whole?.inView === count && !whole.verdict.holds && Date.now() - whole.at < SWEEP_AGAIN_MS;
    if (!isRecent)
      this.whole = { verdict: await wholeVerdict(call, condition, snapshot, inView), inView: count, at: Date.now() };
    const verdict = this.whole?.verdict ?? inView;
    if (verdict.holds) this.holdsSince ??= Date.now();
    return (this.verdict = verdict);
  }

  /** Puts the verdict's frame and evidence in the trace. */
  async report(): Promise<void> {
    const { verdict, snapshot, call, condition } = this;
    if (!verdict || !snapshot) return;
    if (verdict.holds)
      call.win.dialogs.acknowledge(
        snapshot,
        verdict.evidence.map(({ box }) => box),
      );
    const moment = call.hasShown ? 'after' : 'before';
    if (verdict.located) return call.decide(this.awaited, verdict.located, snapshot, moment);
    const candidates = verdict.evidence.map(({ text, box }) => ({ text, box, source: 'text' as const, score: 1 }));
    const [first] = verdict.evidence;
    if (first) {
      const point = { x: first.box.x, y: first.box.y };
      return call.decide(
        this.awaited,
        { status: 'found', point, box: first.box, source: 'text', degraded: false, candidates, notes: [] },
        snapshot,
        moment,
      );
    }
    if (isAbsence(condition)) return call.show(moment, snapshot);
    return call.decide(
      this.awaited,
      { status: 'missing', reason: verdict.seen, candidates, notes: [] },
      snapshot,
      moment,
    );
  }
}

/** Polls a check until it holds, and fails the step when its time is up. */
export async function awaitCheck(call: Call, { condition, timeoutMs }: Check): Promise<void> {
  const watcher = new Watcher(call, condition);
  // Values do not change while they are waited for.
  call.progress.renew(condition.kind === 'relates' ? 0 : timeoutMs);
  const met = await call.progress.until(
    watcher.awaited,
    async () => (await watcher.judgeNow()).holds && (watcher.isMet || call.progress.remainingMs === 0),
  );
  await watcher.report();
  if (met) return;
  const earlier = call.run.win?.beforeLastAction;
  const cameUp = watcher.snapshot && whatCameUp(earlier, watcher.snapshot);
  throw failed('check', watcher.verdict?.seen ?? '', 'Compare the picture with what the step expects.').adding(cameUp);
}

/** Decides a `when`, a `repeat`, a precondition or a trigger. It never waits for the condition, and never guesses. */
export async function holdsNow(call: Call, condition: Condition, thorough = true): Promise<boolean> {
  const watcher = new Watcher(call, condition);
  let holds: boolean;
  if (condition.kind === 'workflow') {
    if (!thorough) return (await watcher.judge(undefined)).holds;
    // Either answer is acted on, and a negation has to prove what it does not see.
    holds = !(await call.run.workflow.holds({ type: 'Not', condition: condition.condition }, call));
  } else if (condition.kind === 'relates') {
    holds = (await watcher.judge(undefined)).holds;
  } else {
    const inView = await watcher.judge(await call.win.settledSnapshot(call.progress), thorough);
    if (!thorough) return inView.holds;
    const verdict = await watcher.judgeWhole();
    await watcher.report();
    if (verdict.undecided) throw blocked('unclear', verdict.seen);
    holds = verdict.holds;
  }
  call.progress.log(`${holds ? 'True' : 'Not true'}: ${watcher.awaited}`);
  return holds;
}
