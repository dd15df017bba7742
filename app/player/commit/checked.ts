import { asksQuestion, saysStored } from '../../values/wording.ts';
import { frozenSince } from '../actions/response.ts';
import { whatCameUp } from '../window/appeared.ts';
import { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { answerIn, objectionIn } from './answer.ts';
import type { Answer } from './answer.ts';
import type { Confirmation } from './confirmation.ts';
import { LATE_ANSWER_MS } from './late-answer.ts';
import { nextStepIn } from './next-step.ts';
import { haltFor, uncertain } from './reply.ts';
import type { Reply } from './reply.ts';

/** Waits for one check of a commit, and for nothing that the program says to speak against it. */
class CheckWait {
  private metAt?: number;
  private isAnswered = false;

  constructor(
    private readonly call: Call,
    private readonly reply: Reply,
    private readonly current: Confirmation,
    private readonly later: readonly Confirmation[],
    /** No earlier check became true after the commit, and no later one can. */
    private readonly mustBeFresh: boolean,
  ) {}

  async wait(): Promise<void> {
    const { call, reply, current } = this;
    const { progress, session } = call;
    progress.renew(current.timeoutMs);
    const isDecided = await progress
      .until(current.watcher.awaited, () => this.decide())
      .catch((error: unknown) => {
        if (!(error instanceof Halt && error.why === 'frozen' && session.options.awaitsLateAnswers)) throw error;
        progress.renew(LATE_ANSWER_MS);
      });
    if (!isDecided && !this.isAnswered && session.options.awaitsLateAnswers) {
      const hasCome = async () => (await this.decide()) || (this.isAnswered && reply.hasStayed);
      await progress.until('a late answer', hasCome, LATE_ANSWER_MS);
    }
    await current.watcher.report();
    if (reply.answer) throw haltFor(reply.answer);
    if (this.metAt === undefined) throw this.unconfirmed();
    // A question confirms nothing by itself, so it must have been answered when the run ends.
    const question = current.watcher.verdict?.evidence?.find(({ text }) => asksQuestion(text));
    if (question && current.awaitsMessage && call.run.win)
      session.lastQuestion = { win: call.run.win, text: question.text };
  }

  private async decide(): Promise<boolean> {
    const { call, reply, current } = this;
    const { watcher } = current;
    const { win } = call.run;
    await watcher.judgeNow();
    for (const other of [current, ...this.later]) {
      if (other !== current && other.wasStale) await other.watcher.judge(watcher.snapshot, false);
      other.notice(win?.lastCapture?.frame.capturedAt ?? 0);
    }
    const isMet = watcher.isMet && (!this.mustBeFresh || current.isFresh);
    const evidence = isMet ? current.freshEvidence : [];
    const snapshot = watcher.snapshot ?? (reply.before && (await win?.snapshotIfInFront(call.progress)));
    const said = reply.saidIn(snapshot, evidence);
    const own = reply.ownWords(await current.expectedText(call));
    const answer = await reply.judge(snapshot, (form) =>
      isMet ? this.unlessTakenUp(objectionIn(said, evidence, own, form)) : answerIn(said, own, form),
    );
    this.isAnswered = (answer !== undefined && answer.kind !== 'busy') || said.some(({ text }) => saysStored(text));
    this.metAt = isMet && !answer ? (this.metAt ?? Date.now()) : undefined;
    if (this.metAt === undefined)
      return (answer?.kind === 'rejection' || (isMet && answer?.kind === 'doubt')) && reply.hasStayed;
    if (!win || !reply.before || call.progress.remainingMs === 0) return true;
    // A message may be drawn a line at a time.
    return win.stillMs >= win.pace.quietMs || Date.now() - this.metAt >= 3 * win.pace.quietMs;
  }

  /** The check has found a question, and the next step is there to answer it. */
  private async unlessTakenUp(answer: Answer | undefined): Promise<Answer | undefined> {
    const { call, reply, current } = this;
    const { snapshot } = current.watcher;
    if (answer?.kind !== 'question' || !reply.before || !snapshot) return answer;
    const next = await nextStepIn(call, reply.before, snapshot);
    if (next !== 'continues' && next !== 'may answer') return answer;
    call.session.lastQuestion = { win: call.win, text: answer.text };
    return undefined;
  }

  private unconfirmed() {
    const { before } = this.reply;
    const { snapshot: now, verdict, awaited } = this.current.watcher;
    const why = verdict?.holds
      ? `Its check (${awaited}) was true before the step too, so it does not show that the step worked.`
      : verdict?.seen;
    const more = before && now && (frozenSince(before, now)?.message ?? whatCameUp(before, now));
    return uncertain(this.isAnswered ? 'unconfirmed' : 'unanswered', why ?? '').adding(more);
  }
}

/** All must hold, and one at least must have become true after the commit. */
export async function awaitChecks(
  call: Call,
  reply: Reply,
  checks: readonly Confirmation[],
  needsFreshOne: boolean,
): Promise<void> {
  let isFresh = !needsFreshOne;
  for (const [index, current] of checks.entries()) {
    const later = checks.slice(index + 1);
    await new CheckWait(call, reply, current, later, !isFresh && later.length === 0).wait();
    isFresh ||= current.isFresh;
  }
}
