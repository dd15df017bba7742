import type { DiskPort } from '../../desktop/disk.ts';
import type { FramePoint } from '../../desktop/geometry.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import { standingsOf } from '../../flow/commits/commits.ts';
import type { Standing, Standings } from '../../flow/commits/commits.ts';
import type { ActStep, Flow, Handler, Step, Surface } from '../../flow/model.ts';
import { DEFAULT_TIMEOUT_MS } from '../../flow/model.ts';
import { withLists } from '../../flow/walk.ts';
import type { WorkflowAction, WorkflowCondition } from '../../flow/workflow/model.ts';
import type { Located, Source } from '../../locate/place.ts';
import { attach } from '../window/attach.ts';
import type { CallId } from '../events.ts';
import type { FlowContext } from './flow-context.ts';
import { Gate } from '../input/gate.ts';
import { Halt } from '../halt.ts';
import { Progress } from './progress.ts';
import { redacted } from '../secrets/redaction.ts';
import type { Session } from './session.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { LockedWindow } from '../window/locked-window.ts';
import { Values } from '../store/values.ts';
import type { Given } from '../store/values.ts';

export interface Calling {
  /** Of the step or phase that calls. It leads the paths of the called steps, and so the keys of their commits. */
  readonly path: string;
  readonly pass: string;
  readonly handlers: readonly Handler[];
}

/** A workflow's anchors, phases, actions and conditions, for one flow. The step lifecycle around them is the player's. */
export interface WorkflowRuntime {
  /** Plays every phase through `playSteps`. A halt is thrown, after the `finally` phases. */
  playPhases(): Promise<void>;
  /** Acts once, through `call.gate`. Throws a `Halt` when it cannot. */
  perform(action: WorkflowAction, call: Call): Promise<void>;
  /** Looks once, without waiting. */
  holds(condition: WorkflowCondition, call: Call): Promise<boolean>;
  /** What the last `holds` saw, as a sentence. */
  seen(): string | undefined;
  /** A step halted: adds what is known, such as the tree, to its trace. */
  noteHalt(call: Call): Promise<void>;
  close(): Promise<void>;
}

/** What a run offers to whoever turns a step in plain words into sentences. */
export interface Authoring {
  /** Does the work as that step, in its window. */
  attend(work: (call: Call) => Promise<void>): Promise<unknown>;
  play(steps: readonly Step[]): Promise<void>;
}

/** The parts that play steps of their own, and so cannot be imported here. */
export interface Interpreter {
  readonly createWorkflowRuntime: (run: Run) => WorkflowRuntime;
  /** Without it, a flow with a step in plain words does not start. */
  readonly author?: (step: Step, authoring: Authoring) => Promise<void>;
}

export interface RunSource extends Given {
  readonly flow: Flow;
  readonly file?: string;
  /** Its caller has entered values, and leaves it to this flow to send them. */
  readonly followsValues?: boolean;
}

/** One flow being played. A subflow is a run of its own in the same session. */
export class Run implements FlowContext {
  readonly flow: Flow;
  readonly file?: string;
  readonly values: Values;
  /** The window that sentences act in. An `in:` block changes it. */
  surface?: Surface;
  /** The window that input may go to now. */
  win?: LockedWindow;
  /** Leads the paths of a called flow's steps. */
  readonly prefix: string;
  /** The passes of the loops that it was called in. */
  readonly pass: string;
  /** Its callers' handlers. */
  readonly inherited: readonly Handler[];
  readonly depth: number;
  /** The `verify` steps are being played. */
  isVerifying = false;
  /** A commit whose record is still to be looked up, with its key. */
  unverified?: { readonly step: ActStep; readonly key: string };
  /** The row that a loop is at, where its table has pages. */
  soughtRow?: { readonly key: string; readonly pager: { pagesAfterThis(call: Call): AsyncIterator<void> } };
  private standings: Standings;
  private readonly attached = new Map<Surface, LockedWindow>();
  private runtime?: WorkflowRuntime;

  constructor(
    readonly session: Session,
    source: RunSource,
    readonly interpreter: Interpreter,
    readonly parent?: Run,
    calling?: Calling,
  ) {
    this.prefix = calling ? `${calling.path}/` : '';
    this.pass = calling?.pass ?? '';
    this.inherited = calling?.handlers ?? [];
    this.depth = parent ? parent.depth + 1 : 0;
    this.flow = source.flow;
    this.file = source.file;
    this.surface = source.flow.surface;
    this.standings = standingsOf(source.flow, source.followsValues);
    this.values = new Values(session, source.flow, source, parent ? [] : session.options.earlier?.lost);
  }

  get timeoutMs(): number {
    return this.flow.defaults.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  get workflow(): WorkflowRuntime {
    return (this.runtime ??= this.interpreter.createWorkflowRuntime(this));
  }

  /** Undefined in a sentence flow that has used no workflow action or condition. */
  get workflowInUse(): WorkflowRuntime | undefined {
    return this.runtime;
  }

  /** A subflow's steps are played under its caller's path. */
  standingAt(path: string): Standing | undefined {
    return this.standings.get(path.slice(path.lastIndexOf('/') + 1));
  }

  /** For steps that were authored in mid-run. */
  learn(standings: Standings): void {
    this.standings = new Map([...this.standings, ...standings]);
  }

  withPrefix = (steps: readonly Step[]): Step[] =>
    steps.map((step) => withLists({ ...step, path: this.prefix + step.path }, this.withPrefix));

  withoutPrefix = (step: Step): Step =>
    withLists({ ...step, path: step.path.slice(this.prefix.length) }, (steps) => steps.map(this.withoutPrefix));

  subflow(source: RunSource, calling: Calling): Run {
    return new Run(this.session, source, this.interpreter, this, calling);
  }

  /** Makes this the window that input may go to. */
  lock(window: WindowInfo): LockedWindow {
    const { lockedWindows, engine, options } = this.session;
    const win =
      lockedWindows.get(window.id) ??
      new LockedWindow(engine, window, options.pixelsOnly ?? false, (other) => this.names(other));
    lockedWindows.set(window.id, win);
    return (this.win = win);
  }

  /** A workflow may reach for any window through its anchors. */
  private names({ id, title }: WindowInfo): boolean {
    const named = Object.values(this.flow.surfaces).some((surface) =>
      title.toLowerCase().includes(surface.title.toLowerCase()),
    );
    return named || this.flow.workflow !== undefined || this.session.lockedWindows.has(id);
  }

  /** Finds or launches the current surface's window the first time. After that it is known by its handle alone. */
  async enterSurface(progress: Progress): Promise<void> {
    const { surface, parent } = this;
    if (!surface) return;
    // A called flow stays in its caller's window, though that may have a snapshot-alike or another title by now.
    if (parent?.surface?.title === surface.title && (!surface.command || surface.reuse)) {
      await parent.enterSurface(progress);
      this.win = parent.win;
      return;
    }
    this.win = this.attached.get(surface) ?? this.lock(await attach(this, surface, progress));
    this.attached.set(surface, this.win);
  }
}

/** One execution of one step: its deadline, its gate and its events. */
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
  private shown?: Snapshot;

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
      (limitMs) => run.win?.nextChange(limitMs),
    );
    this.gate = new Gate(this.session, this.progress, () => this.win);
  }

  get win(): LockedWindow {
    const { win } = this.run;
    if (!win)
      throw new Halt(
        'error',
        'window',
        'The flow does not say which window this step is for.',
        'Give the flow a window under Details.',
      );
    return win;
  }

  get disk(): DiskPort {
    return this.session.engine.desktop.disk;
  }

  /** Whether this step has put a frame in the trace. */
  get hasShown(): boolean {
    return this.shown !== undefined;
  }

  /** Puts a frame in the trace, with secrets and redacted fields blacked out. */
  async show(moment: 'before' | 'action' | 'after', snapshot: Snapshot): Promise<void> {
    this.shown = snapshot;
    if (!this.session.options.listener) return;
    const safe = await redacted(this.run, this.win, snapshot);
    if (safe) this.session.emit({ type: 'frame', call: this.id, moment, ...safe });
    else this.progress.log('A picture was left out, because a hidden field could not be found in it to black out');
  }

  /** Puts a search and the frame that it was made in in the trace. */
  async decide(
    sought: string,
    located: Located,
    snapshot: Snapshot,
    moment: 'before' | 'action' | 'after' = 'before',
  ): Promise<void> {
    if (this.shown !== snapshot) await this.show(moment, snapshot);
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
