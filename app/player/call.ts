import type { FramePoint } from '../desktop/geometry.ts';
import type { Step } from '../flow/model.ts';
import type { Located, Source } from '../locate/place.ts';
import type { CallId } from './events.ts';
import { Gate } from './gate.ts';
import { Halt } from './halt.ts';
import { Progress } from './progress.ts';
import { redacted } from './redaction.ts';
import type { Run } from './run.ts';
import type { Session } from './session.ts';
import type { Look, Stage } from './stage.ts';

/** One playing of one step: its deadline, its gate, and its voice in the event stream. */
export class Call {
  readonly session: Session;
  readonly id: CallId;
  readonly progress: Progress;
  readonly gate: Gate;
  readonly hasOwnTimeout: boolean;
  source?: Source;
  degraded = false;
  /** The step that will be played after this one. */
  next?: Step;
  /** A handler is acting, in a popup that is no part of the form. */
  isRecovering = false;
  private shown?: Look;

  constructor(
    readonly run: Run,
    timeoutMs?: number,
  ) {
    this.hasOwnTimeout = timeoutMs !== undefined;
    this.session = run.session;
    this.id = this.session.nextCall();
    this.progress = new Progress(
      this.session.stop.signal,
      timeoutMs ?? run.timeoutMs,
      (message) => this.session.emit({ type: 'log', call: this.id, message }),
      (limitMs) => run.stage?.nextChange(limitMs),
    );
    this.gate = new Gate(this.session, this.progress, () => this.stage);
  }

  get stage(): Stage {
    const { stage } = this.run;
    if (!stage)
      throw new Halt(
        'error',
        'window',
        'The flow does not say which window this step is for.',
        'Give the flow a window under Details.',
      );
    return stage;
  }

  /** Whether this step has put a frame in the trace. */
  get hasShown(): boolean {
    return this.shown !== undefined;
  }

  /** Puts a frame in the trace, with secrets and redacted fields blacked out. */
  async show(moment: 'before' | 'action' | 'after', look: Look): Promise<void> {
    this.shown = look;
    if (!this.session.options.listener) return;
    const safe = await redacted(this.run, this.stage, look);
    if (safe) this.session.emit({ type: 'frame', call: this.id, moment, ...safe });
    else this.progress.log('A picture was left out, because a hidden field could not be found in it to black out');
  }

  /** Puts a search and the frame that it was made in in the trace. */
  async decide(
    sought: string,
    located: Located,
    look: Look,
    moment: 'before' | 'action' | 'after' = 'before',
  ): Promise<void> {
    if (this.shown !== look) await this.show(moment, look);
    this.session.emit({ type: 'decision', call: this.id, sought, located });
    if (located.status !== 'found') return;
    this.source ??= located.source;
    this.degraded ||= located.degraded;
  }

  noteInput(description: string, point?: FramePoint): void {
    this.session.emit({ type: 'input', call: this.id, description, point });
  }

  remember(name: string, value: string): void {
    this.run.values.memory.remember(name, value);
    this.progress.log(`Remembered ${name} as "${this.session.privacy.quotable(value)}"`);
  }

  /** The step goes on, but on weaker evidence than it should have. */
  degrade(why: string): void {
    this.degraded = true;
    this.progress.log(why);
  }
}
