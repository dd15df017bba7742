import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import { wasEmptied } from '../entered/after-commit.ts';
import type { Entry } from '../entered/entry.ts';
import { failed, Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Answer } from './answer.ts';
import { NewMessages } from './new-messages.ts';
import type { Form } from './rejection.ts';
import type { OwnWords, Said } from './said.ts';

/** A refusal that stays this long is the program's answer. */
const ANSWER_STAYS_MS = 800;

export const LOOK_FIRST = 'Look in the program to see whether it went through before running this again.';

export const uncertain = (why: Halt['why'], reason: string): Halt =>
  new Halt('uncertain', why, `This step was sent, but not confirmed. ${reason}`, LOOK_FIRST);

/** Follows what the program says after one commit. */
export class Reply {
  /** What speaks against the commit in the latest snapshot. */
  answer?: Answer;
  /** The values that the commit sent. */
  sent: readonly Entry[] = [];
  private since = 0;
  private readonly messages?: NewMessages;

  constructor(
    private readonly call: Call,
    private readonly intent: string,
    /** The window as the commit was sent. Absent when it went to no window. */
    readonly before: Snapshot | undefined,
  ) {
    this.messages = before && new NewMessages(before, call.run.win?.lastWithoutPopups);
  }

  /** The new messages in a snapshot. Those at `evidence` count even if they are worded as before. */
  saidIn(snapshot: Snapshot | undefined, evidence: readonly FrameBox[] = []): Said[] {
    return (
      (snapshot && this.messages?.in(snapshot, (line) => evidence.some((box) => holdsCentre(box, line.box)))) ?? []
    );
  }

  ownWords(expected = ''): OwnWords {
    return { typed: this.call.session.typed, step: this.intent, expected };
  }

  /** Judges the latest snapshot, and notes what it says. The fields are read only where a rejection depends on them. */
  async judge(
    snapshot: Snapshot | undefined,
    answerFor: (form: Form) => Promise<Answer | undefined> | Answer | undefined,
  ): Promise<Answer | undefined> {
    const { options, typed } = this.call.session;
    const text = this.before?.scene.lines.map((line) => line.text).join(' ') ?? '';
    const form = { text, labels: this.sent.flatMap(({ landmark }) => landmark?.text ?? []), isEmptied: false };
    let answer = await answerFor(form);
    if (answer?.kind === 'rejection' && snapshot && (await wasEmptied(this.sent, snapshot)))
      answer = await answerFor({ ...form, isEmptied: true });
    if (answer?.text !== this.answer?.text) this.since = Date.now();
    const mayBeAnotherRows =
      options.answerOutstanding && !typed.some((value) => value.length > 2 && answer?.text.includes(value));
    return (this.answer = answer?.kind === 'rejection' && mayBeAnotherRows ? { ...answer, kind: 'doubt' } : answer);
  }

  get hasStayed(): boolean {
    return Date.now() - this.since >= ANSWER_STAYS_MS;
  }
}

export function haltFor({ kind, text }: Answer): Halt {
  if (kind === 'rejection')
    return failed('rejected', `The program rejected it: "${text}"`, 'Correct the values and run it again.');
  if (kind === 'busy') return uncertain('unanswered', `The program still shows "${text}".`);
  return uncertain('unconfirmed', `The program ${kind === 'question' ? 'asks' : 'answered'}: "${text}"`);
}
