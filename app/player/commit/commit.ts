import { inputOf } from '../../flow/traits/table.ts';
import type { Action, ActStep, Check } from '../../flow/model.ts';
import { isWait } from '../../flow/sentence-model.ts';
import { isAboutPixels, saysNothing } from '../../flow/traits/conditions.ts';
import { refuseBusy } from '../window/busy.ts';
import { Watcher } from '../checks/watcher.ts';
import { distortionIn } from '../entered/after-commit.ts';
import type { CommitState } from '../events.ts';
import { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { awaitChecks } from './checked.ts';
import { Confirmation } from './confirmation.ts';
import type { Handling } from './handling.ts';
import { Rehearsed } from './rehearsed.ts';
import { LOOK_FIRST, Reply, uncertain } from './reply.ts';
import { AnswerWatch, WATCH_MS } from './unchecked.ts';

interface Identity {
  readonly key: string;
  readonly path: string;
  readonly intent: string;
}

export async function journalCommit(
  { session, id }: Call,
  { key, path, intent }: Identity,
  state: CommitState,
): Promise<void> {
  await session.options.journal.write({ key, intent: session.privacy.scrub(intent), state });
  session.commits.set(key, state);
  session.emit({ type: 'commit', call: id, path, state });
}

/** A step that changes the business system: journalled before it is sent, and never sent twice. */
export class Commit {
  private state?: CommitState;
  private readonly confirmations: Confirmation[];
  private reply: Reply;
  private answerWatch?: AnswerWatch;

  constructor(
    private readonly call: Call,
    private readonly entry: Identity,
    readonly handling: Handling,
    checks: readonly Check[] = [],
  ) {
    const telling = checks.filter(({ condition }) => !saysNothing(condition));
    this.confirmations = telling.map((check) => new Confirmation(new Watcher(call, check.condition), check.timeoutMs));
    this.reply = new Reply(call, entry.intent, undefined);
  }

  get hasCheck(): boolean {
    return this.confirmations.length > 0;
  }

  get wasSent(): boolean {
    return this.state !== undefined && this.state !== 'unsent';
  }

  /** Performs the action, with the journal written just before its first input. */
  async send<T>(action: Action, act: () => Promise<T>): Promise<T> {
    const { gate, session, isRecovering } = this.call;
    gate.beforeSending = () => this.prepare();
    gate.onlyJournals = this.handling === 'journalled';
    try {
      return await act();
    } finally {
      gate.beforeSending = undefined;
      if (this.state === 'sending' && !gate.sent) await this.record('unsent');
      if (this.wasSent && this.handling !== 'journalled' && !isRecovering) {
        const { entered } = session;
        const { before } = this.reply;
        this.reply.sent = this.handling === 'sure' ? entered.takeAll() : [...entered.all];
        entered.notePress({ before, replaces: false });
        session.record = { snapshot: before, commit: action };
      }
    }
  }

  /** Waits for the checks, or watches the answer. It may be called again, after a handler has cleared a popup away. */
  async confirm({ action, opens }: ActStep): Promise<void> {
    const { call, reply, confirmations, wasSent } = this;
    const mayOpen = opens !== undefined || this.handling === 'journalled';
    // A state that held before was written to go on from, by someone who did not take the press for a commit.
    const onlyGuards =
      this.handling === 'possible' && confirmations.every(({ wasStale, awaitsMessage }) => wasStale && !awaitsMessage);
    await awaitChecks(call, reply, confirmations, wasSent && !onlyGuards);
    // A wait says that the program has answered, and not what.
    if (wasSent && (onlyGuards || confirmations.every(({ watcher }) => isWait(watcher.condition)))) {
      const movesOn = this.handling === 'journalled' || (call.next !== undefined && inputOf(action).isEnter);
      this.answerWatch ??= new AnswerWatch(call, reply, mayOpen);
      await this.answerWatch.watch(movesOn || (this.hasCheck && !onlyGuards) ? WATCH_MS.short : WATCH_MS.long);
    }
    // A press that the flow goes on from may be a lookup, whose work it is to complete a field.
    const mayComplete = this.handling !== 'sure' && call.next !== undefined;
    const distortion = mayComplete ? undefined : await distortionIn(call, this.reply.sent);
    if (distortion) throw uncertain('changed', distortion);
  }

  /** Journals how it ended. Whatever halts a commit that was sent, short of a plain rejection, leaves it uncertain. */
  async settle(halt?: Halt): Promise<Halt | undefined> {
    if (!this.wasSent) return halt;
    await this.record(!halt ? 'confirmed' : halt.why === 'rejected' ? 'rejected' : 'uncertain');
    if (!halt || halt.why === 'rejected' || halt.status === 'uncertain') return halt;
    if (halt.status === 'stopped')
      return new Halt(
        'stopped',
        halt.why,
        `${halt.message} This step had been sent, and was not yet confirmed.`,
        LOOK_FIRST,
      );
    return uncertain(halt.why, halt.message);
  }

  private async prepare(): Promise<void> {
    const { call, handling } = this;
    const { win } = call.run;
    if (!call.isRecovering && handling !== 'journalled') await call.session.entered.verify(call);
    if (call.session.options.rehearse) throw new Rehearsed(this.entry.intent, handling === 'sure');
    if (handling === 'journalled') {
      this.reply = new Reply(call, this.entry.intent, win?.lastSnapshot);
      return this.record('sending');
    }
    const usesPixels = this.confirmations.some(({ watcher }) => isAboutPixels(watcher.condition));
    const before = await (usesPixels ? call.win.snapshot(call.progress) : win?.snapshotIfInFront(call.progress));
    if (before && !call.isRecovering) refuseBusy(call, before);
    if (before && win) win.beforeLastAction = before;
    this.reply = new Reply(call, this.entry.intent, before);
    for (const confirmation of this.confirmations) await confirmation.takeBaseline(before);
    await this.record('sending');
  }

  private async record(state: CommitState): Promise<void> {
    await journalCommit(this.call, this.entry, state);
    this.state = state;
  }
}
