import { saysFailed, saysStored } from '../../values/wording.ts';
import { spinner } from '../window/busy.ts';
import { findShown } from '../../locate/text/page-text.ts';
import { describeDialog, dialogsIn } from '../window/dialogs.ts';
import { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { answerIn } from './answer.ts';
import { isRed } from './new-messages.ts';
import { nextStepIn } from './next-step.ts';
import { haltFor, LOOK_FIRST, uncertain } from './reply.ts';
import type { Reply } from './reply.ts';

/** Enter in the middle of a flow mostly only moves on, so it is watched for the shorter time. */
export const WATCH_MS = { long: 2000, short: 500 };

/** With no check, an error, a question or a dialog that the flow does not go on to answer is still no pass. */
export class AnswerWatch {
  private halt?: Halt;
  /** A refusal that a handler has cleared away stands until the program says that it has stored the record. */
  private refusal?: Halt;
  private until = 0;

  constructor(
    private readonly call: Call,
    private readonly reply: Reply,
    /** The step says that it opens a dialog. */
    private readonly opens: boolean,
  ) {}

  async watch(ms: number): Promise<void> {
    const { call, reply } = this;
    const { before } = reply;
    if (!before || !call.run.win) return;
    this.until = Date.now() + ms + call.win.pace.allowanceMs;
    await call.progress.answer('an answer', () => this.decide(before));
    if (reply.answer?.kind === 'rejection' || reply.answer?.kind === 'doubt') this.refusal = this.halt;
    if (this.halt) throw this.halt;
    if (reply.answer?.kind === 'question' && call.next)
      call.session.lastQuestion = { win: call.win, text: reply.answer.text };
  }

  private async decide(before: Snapshot): Promise<boolean> {
    const { call, reply, opens } = this;
    const { win } = call;
    const now = await win.snapshotIfInFront(call.progress);
    this.halt = this.refusal;
    if (!now) return true;
    const said = reply.saidIn(now);
    const answer = await reply.judge(now, (form) => answerIn(said, reply.ownWords(), form));
    const next = await nextStepIn(call, before, now);
    const dialog = dialogsIn(now).find(({ id }) => !before.family.some((window) => window.id === id));
    if (answer?.kind === 'busy') this.until = Math.max(this.until, Date.now() + WATCH_MS.short);
    // A form or a confirmation that the next step acts in has warnings of its own.
    const refuses = answer?.kind === 'rejection' || answer?.kind === 'doubt';
    const leadsOn = next === 'continues' && (!refuses || dialog !== undefined || !saysFailed(answer.text));
    const isTakenUp = leadsOn || (answer?.kind === 'question' && (next === 'may answer' || opens));
    if (answer && !isTakenUp) {
      this.halt = haltFor(answer);
      return answer.kind !== 'busy' && reply.hasStayed;
    }
    const isStored = said.some(({ text }) => saysStored(text));
    if (isStored) this.halt = undefined;
    else if (dialog && !next && !opens)
      this.halt = uncertain('unconfirmed', `A dialog opened: ${describeDialog(now, dialog)}.`);
    else if (said.length === 0) this.halt ??= oldErrorIn(now);
    const isOver = !this.halt && (isTakenUp || isStored || dialog !== undefined);
    if (isOver && win.stillMs >= win.pace.quietMs) return true;
    if (Date.now() < this.until) return false;
    if (this.halt || isOver || !(await spinner(call))) return true;
    this.halt = uncertain('unanswered', 'The program still shows that it is busy.');
    this.until = Date.now() + WATCH_MS.short;
    return false;
  }
}

/** The same error as last time is drawn no differently. */
function oldErrorIn({ scene, frame }: Snapshot): Halt | undefined {
  const old = scene.lines.find((line) => saysFailed(line.text) && line.words.length > 2 && isRed(frame, line));
  return old && uncertain('unconfirmed', `The program still shows "${old.text}".`);
}

/** A question that was left to the steps after its commit must be gone when the run ends. */
export async function refuseOpenQuestion({ session, progress }: Call): Promise<void> {
  const { win, text } = session.lastQuestion ?? {};
  if (!win || !text) return;
  const isGone = async () => findShown((await win.snapshotIfInFront(progress))?.scene.lines ?? [], text).length === 0;
  if (await progress.until('the question to go', isGone, WATCH_MS.long)) return;
  throw new Halt('uncertain', 'unconfirmed', `A commit was sent, and the program still asks: "${text}"`, LOOK_FIRST);
}
