import type { Check } from '../../flow/model.ts';
import { isWait } from '../../flow/sentence-model.ts';
import { capitalised } from '../../flow/words.ts';
import { holdsCentre } from '../../sight/spans.ts';
import { sameValue } from '../../values/compare.ts';
import { exactly } from '../../values/reading.ts';
import { saysFailed, saysStored } from '../../values/wording.ts';
import { frozenSince } from '../actions/response.ts';
import { whatCameUp } from '../appeared.ts';
import { refuseBusy, spinner } from '../busy.ts';
import type { Call } from '../call.ts';
import { isDistorted } from '../checks/read-back.ts';
import { Watcher } from '../checks/watcher.ts';
import { describeDialog, dialogsIn } from '../dialogs.ts';
import type { Entry } from '../entered/entry.ts';
import { findAgain } from '../entered/find-again.ts';
import { inPixels } from '../entered/read-again.ts';
import type { CommitState } from '../events.ts';
import { Halt, failed } from '../halt.ts';
import type { Look } from '../stage.ts';
import { answerIn, objectionIn } from './answer.ts';
import type { Answer, OwnWords, Said } from './answer.ts';
import { Confirmation } from './confirmation.ts';
import { LATE_ANSWER_MS } from './late-answer.ts';
import { isRed, NewMessages } from './new-messages.ts';
import { nextStepIn } from './next-step.ts';

/** A refusal that stays this long is the program's answer. */
const ANSWER_STAYS_MS = 800;
/** For how long a commit with no check is watched. Enter in the middle of a flow mostly only moves on. */
const WATCH_MS = { long: 2000, short: 500 };
const LOOK_FIRST = 'Look in the program to see whether it went through before running this again.';

/** Thrown in a rehearsal, where the first commit would have been sent. */
export class Rehearsed extends Error {}

const uncertain = (why: Halt['why'], reason: string) =>
  new Halt('uncertain', why, `This step was sent, but not confirmed. ${reason}`, LOOK_FIRST);

function haltFor({ kind, text }: Answer): Halt {
  if (kind === 'rejection')
    return failed('rejected', `The program rejected it: "${text}"`, 'Correct the values and run it again.');
  if (kind === 'busy') return uncertain('unanswered', `The program still shows "${text}".`);
  return uncertain('unconfirmed', `The program ${kind === 'question' ? 'asks' : 'answered'}: "${text}"`);
}

/** A step that changes the business system: journalled before it is sent, and never sent twice. */
export class Commit {
  private state?: CommitState;
  private readonly confirmations: Confirmation[];
  private messages?: NewMessages;
  private sentValues: readonly Entry[] = [];
  private answer?: Answer & { readonly since: number };

  constructor(
    private readonly call: Call,
    private readonly entry: { readonly key: string; readonly path: string; readonly intent: string },
    checks: readonly Check[],
  ) {
    const telling = checks.filter(
      ({ condition }) => condition.kind !== 'workflow' || condition.condition.type !== 'Always',
    );
    this.confirmations = telling.map((check) => new Confirmation(new Watcher(call, check.condition), check.timeoutMs));
  }

  get hasCheck(): boolean {
    return this.confirmations.length > 0;
  }

  /** Its checks say that the program has answered, and not what. */
  get onlyWaits(): boolean {
    return this.confirmations.every(({ watcher }) => isWait(watcher.condition));
  }

  get wasSent(): boolean {
    return this.state !== undefined && this.state !== 'unsent';
  }

  /** Performs the action, with the journal written just before its first input. */
  async send<T>(act: () => Promise<T>): Promise<T> {
    const { gate, session, isRecovering } = this.call;
    gate.beforeSending = () => this.prepare();
    try {
      return await act();
    } finally {
      gate.beforeSending = undefined;
      if (this.state === 'sending' && !gate.sent) await this.record('unsent');
      if (this.wasSent && !isRecovering) this.sentValues = session.entered.takeAll();
    }
  }

  /** Waits for the checks. It may be called again, after a handler has cleared a popup away. */
  async confirm(): Promise<void> {
    const { call, confirmations } = this;
    const { progress } = call;
    let fresh = !this.wasSent;
    let isAnswered = false;
    for (const current of confirmations) {
      const { watcher } = current;
      const isLast = current === confirmations.at(-1);
      let metAt: number | undefined;
      const decided = async () => {
        await watcher.judgeNow();
        for (const other of confirmations.slice(confirmations.indexOf(current))) {
          if (other !== current && other.wasStale) await other.watcher.judge(watcher.look, false);
          other.notice(call.run.stage?.lastGlance?.frame.capturedAt ?? 0);
        }
        const isMet = watcher.isMet && (fresh || current.isFresh || !isLast);
        const evidence = isMet ? current.freshEvidence : [];
        const said = await this.said(watcher.look, evidence);
        const own = this.ownWords(await current.expectedText(call));
        const answer = this.note(isMet ? objectionIn(said, evidence, own) : answerIn(said, own));
        isAnswered = (answer !== undefined && answer.kind !== 'busy') || said.some(({ text }) => saysStored(text));
        metAt = isMet && !answer ? (metAt ?? Date.now()) : undefined;
        // A message may be drawn a line at a time.
        if (metAt !== undefined)
          return (
            !this.messages ||
            progress.remainingMs === 0 ||
            (this.call.run.stage?.stillMs ?? 0) >= this.quietMs ||
            Date.now() - metAt >= 3 * this.quietMs
          );
        return (answer?.kind === 'rejection' || (isMet && answer?.kind === 'doubt')) && this.hasStayed;
      };
      progress.renew(current.timeoutMs);
      const isDecided = await progress.until(watcher.awaited, decided);
      if (!isDecided && !isAnswered && this.wasSent && call.session.options.awaitsLateAnswers)
        await progress.until(
          'a late answer',
          async () => (await decided()) || (isAnswered && this.hasStayed),
          LATE_ANSWER_MS,
        );
      await watcher.report();
      if (this.answer) throw haltFor(this.answer);
      if (metAt === undefined) throw this.unconfirmed(current, isAnswered);
      fresh ||= current.isFresh;
    }
    await this.refuseDistorted();
  }

  /** With no check, an error, a question or a dialog that the flow does not go on to answer is still no pass. */
  async watch(length: keyof typeof WATCH_MS, opens: boolean): Promise<void> {
    const { call, messages } = this;
    const { stage } = call.run;
    if (!messages || !stage || !this.wasSent) return;
    const { progress } = call;
    let watchUntil = Date.now() + WATCH_MS[call.next || this.hasCheck ? length : 'long'] + stage.pace.allowanceMs;
    let halt: Halt | undefined;
    const decided = async () => {
      const now = await stage.lookIfInFront(progress);
      halt = undefined;
      if (!now) return true;
      const said = messages.in(now);
      const next = await nextStepIn(call, messages.before, now);
      const answer = this.note(answerIn(said, this.ownWords('')));
      const [dialog] = dialogsIn(now).filter(({ id }) => !messages.before.family.some((window) => window.id === id));
      const isStored = said.some(({ text }) => saysStored(text));
      if (answer?.kind === 'busy') watchUntil = Math.max(watchUntil, Date.now() + WATCH_MS.short);
      const isTakenUp =
        answer?.kind === 'question' ? next !== undefined || opens : next === 'continues' && answer?.kind === 'doubt';
      if (answer && !isTakenUp && !(next === 'continues' && (dialog || !saysFailed(answer.text)))) {
        halt = haltFor(answer);
        return answer.kind !== 'busy' && this.hasStayed;
      }
      if (dialog && !next && !opens && !isStored)
        halt = uncertain('unconfirmed', `A dialog opened: ${describeDialog(now, dialog)}.`);
      // The same error as last time is drawn no differently.
      const old =
        said.length === 0 &&
        now.scene.lines.find((line) => saysFailed(line.text) && line.words.length > 2 && isRed(now.frame, line));
      if (old) halt = uncertain('unconfirmed', `The program still shows "${old.text}".`);
      const isOver = isTakenUp || next === 'continues' || isStored || (dialog !== undefined && !halt);
      if (isOver && stage.stillMs >= this.quietMs) return true;
      if (Date.now() < watchUntil) return false;
      if (halt || isOver || !(await spinner(call))) return true;
      halt = uncertain('unanswered', 'The program still shows that it is busy.');
      watchUntil = Date.now() + WATCH_MS.short;
      return false;
    };
    progress.renew();
    await progress.until('an answer', decided);
    if (halt) throw halt;
    await this.refuseDistorted();
  }

  /** Journals how it ended. Whatever halts a commit that was sent, short of a plain rejection, leaves it uncertain. */
  async settle(halt?: Halt): Promise<Halt | undefined> {
    if (!this.wasSent) return halt;
    await this.record(!halt ? 'confirmed' : halt.why === 'rejected' ? 'rejected' : 'uncertain');
    if (!halt || halt.why === 'rejected' || halt.status === 'uncertain') return halt;
    if (halt.status === 'stopped')
      return new Halt(
        'stopped',
        'stop',
        `${halt.message} This step had been sent, and was not yet confirmed.`,
        LOOK_FIRST,
      );
    return uncertain(halt.why, halt.message);
  }

  private async prepare(): Promise<void> {
    const { call } = this;
    const { stage } = call.run;
    if (!call.isRecovering) await call.session.entered.verify(call);
    if (call.session.options.rehearse) throw new Rehearsed();
    const usesPixels = this.confirmations.some(({ watcher }) => watcher.condition.kind !== 'workflow');
    const before = await (usesPixels ? call.stage.look(call.progress) : stage?.lookIfInFront(call.progress));
    if (before && !call.isRecovering) refuseBusy(call, before);
    if (before && stage) stage.beforeLastAction = before;
    this.messages = before && new NewMessages(before, stage?.lastWithoutPopups);
    for (const confirmation of this.confirmations) await confirmation.takeBaseline(before);
    await this.record('sending');
  }

  private async record(state: CommitState): Promise<void> {
    const { session, id } = this.call;
    const { key, path, intent } = this.entry;
    await session.options.journal.write({ key, intent: session.privacy.scrub(intent), state });
    this.state = state;
    session.commits.set(key, state);
    session.emit({ type: 'commit', call: id, path, state });
  }

  private get quietMs(): number {
    return this.call.run.stage?.pace.quietMs ?? 0;
  }

  private note(given: Answer | undefined): Answer | undefined {
    const { options, typed } = this.call.session;
    const mayBeAnothers =
      options.answerOutstanding && !typed.some((value) => value.length > 2 && given?.text.includes(value));
    const answer = given?.kind === 'rejection' && mayBeAnothers ? ({ ...given, kind: 'doubt' } as const) : given;
    this.answer = answer && { ...answer, since: answer.text === this.answer?.text ? this.answer.since : Date.now() };
    return answer;
  }

  private get hasStayed(): boolean {
    return Date.now() - (this.answer?.since ?? 0) >= ANSWER_STAYS_MS;
  }

  private ownWords(expected: string): OwnWords {
    return { typed: this.call.session.typed, step: this.entry.intent, expected };
  }

  private async said(look: Look | undefined, evidence: readonly Said['box'][]): Promise<Said[]> {
    const { messages, call } = this;
    const now = messages && (look ?? (await call.run.stage?.lookIfInFront(call.progress)));
    return now ? messages.in(now, (line) => evidence.some((box) => holdsCentre(box, line.box))) : [];
  }

  /** A program may complete or reformat a field only as it saves. A form that is merely reset shows other values. */
  private async refuseDistorted(): Promise<void> {
    const look = this.call.run.stage?.lastLook;
    for (const entry of this.sentValues) {
      const { value } = entry;
      const box = look && entry.stage === this.call.run.stage ? findAgain(entry, look) : undefined;
      if (!look || !box || value.kind !== 'text') continue;
      const shown = await inPixels(entry, look, box);
      if (typeof shown === 'string' || !shown.sure || !isDistorted(value.text, shown.text)) continue;
      if (sameValue(value.old ?? '', exactly(shown.text))) continue;
      const { privacy } = this.call.session;
      throw uncertain(
        'changed',
        `${capitalised(entry.name)} now shows "${privacy.quotable(shown.text)}", after "${value.text}" was entered.`,
      );
    }
  }

  private unconfirmed({ watcher }: Confirmation, isAnswered: boolean): Halt {
    const before = this.messages?.before;
    const now = watcher.look;
    const why = watcher.verdict?.holds
      ? `Its check (${watcher.awaited}) was already true before, so it proves nothing.`
      : watcher.verdict?.seen;
    const more = before && now && (frozenSince(before, now)?.message ?? whatCameUp(before, now));
    return uncertain(isAnswered ? 'unconfirmed' : 'unanswered', why ?? '').adding(more);
  }
}
