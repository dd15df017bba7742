import type { WindowInfo } from '../desktop/windows.ts';
import { standingsOf } from '../flow/commits.ts';
import type { Standing, Standings } from '../flow/commits.ts';
import type { ActStep, Flow, Handler, Step, Surface } from '../flow/model.ts';
import { DEFAULT_TIMEOUT_MS } from '../flow/model.ts';
import { withLists } from '../flow/walk.ts';
import { attach } from './attach.ts';
import type { Calling } from './blocks/called-flow.ts';
import type { Progress } from './progress.ts';
import type { Session } from './session.ts';
import { Stage } from './stage.ts';
import { Values } from './store/values.ts';
import type { Given } from './store/values.ts';
import type { Pager } from './tables/pager.ts';
import type { WorkflowRuntime } from './workflow-runtime.ts';

export interface RunSource extends Given {
  readonly flow: Flow;
  readonly file?: string;
  /** Its caller has entered values, and leaves it to this flow to send them. */
  readonly followsValues?: boolean;
}

/** One flow being played. A subflow is a run of its own in the same session. */
export class Run {
  readonly flow: Flow;
  readonly file?: string;
  readonly values: Values;
  /** The window that sentences act in. An `in:` block changes it. */
  surface?: Surface;
  /** The window that input may go to now. */
  stage?: Stage;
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
  soughtRow?: { readonly key: string; readonly pager: Pick<Pager, 'pagesAfterThis'> };
  private standings: Standings;
  private readonly attached = new Map<Surface, Stage>();
  private runtime?: WorkflowRuntime;

  constructor(
    readonly session: Session,
    source: RunSource,
    private readonly createRuntime: (run: Run) => WorkflowRuntime,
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
    return (this.runtime ??= this.createRuntime(this));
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
    return new Run(this.session, source, this.createRuntime, this, calling);
  }

  /** Makes this the window that input may go to. */
  lock(window: WindowInfo): Stage {
    const { stages, engine, options } = this.session;
    const stage =
      stages.get(window.id) ?? new Stage(engine, window, options.pixelsOnly ?? false, (other) => this.names(other));
    stages.set(window.id, stage);
    return (this.stage = stage);
  }

  /** A workflow may reach for any window through its anchors. */
  private names({ id, title }: WindowInfo): boolean {
    const named = Object.values(this.flow.surfaces).some((surface) =>
      title.toLowerCase().includes(surface.title.toLowerCase()),
    );
    return named || this.flow.workflow !== undefined || this.session.stages.has(id);
  }

  /** Finds or launches the current surface's window the first time. After that it is known by its handle alone. */
  async enterSurface(progress: Progress): Promise<void> {
    const { surface, parent } = this;
    if (!surface) return;
    // A called flow stays in its caller's window, though that may have a look-alike or another title by now.
    if (parent?.surface?.title === surface.title && (!surface.command || surface.reuse)) {
      await parent.enterSurface(progress);
      this.stage = parent.stage;
      return;
    }
    this.stage = this.attached.get(surface) ?? this.lock(await attach(this, surface, progress));
    this.attached.set(surface, this.stage);
  }
}
