import { basename, dirname } from 'node:path';
import type { Handler } from '../../flow/model.ts';
import { didYouMean } from '../../flow/suggest.ts';
import type { Phase, StepsPhase, SubflowPhase, Workflow } from '../../flow/workflow/model.ts';
import { readHandlerFile } from '../../flow/workflow/read.ts';
import { calledRun, playCalled } from '../blocks/called-flow.ts';
import { holdsNow } from '../checks/watcher.ts';
import { Rehearsed } from '../commit/rehearsed.ts';
import { Halt } from '../halt.ts';
import { Recovery } from '../run/recovery.ts';
import { Call } from '../run/run.ts';
import { playFlow, playSteps } from '../run/sequence.ts';
import { asStep } from '../run/step-call.ts';
import { Context } from './context.ts';
import { launchProgram } from './launch.ts';
import { namedFile } from './named-file.ts';

export const MAX_JUMPS = 10_000;
const MAX_HANDLER_FILE_BYTES = 2 ** 20;

/** Work between steps. Its events belong to no step. */
class BetweenSteps extends Call {
  override readonly id = 0;
}

const badFile = (reason: string) => new Halt('error', 'value', reason);

/** Plays one workflow's phases in order, with their jumps and subflows. */
export class PhasePlayer {
  private readonly visits = new Map<Phase, number>();
  private handlers: readonly Handler[] = [];

  constructor(
    private readonly context: Context,
    private readonly workflow: Workflow,
  ) {}

  async play(): Promise<void> {
    const { phases } = this.workflow;
    await this.begin();
    let halt: Halt | undefined;
    for (let at = 0, phase = phases[0]; phase; phase = phases[++at]) {
      const isFinally = phase.kind === 'steps' && phase.finally;
      if (halt && !isFinally) continue;
      try {
        const goTo = await this.phase(phase);
        if (goTo !== undefined) at = phases.findIndex(({ name }) => name === goTo) - 1;
      } catch (error) {
        if (halt && error instanceof Rehearsed) throw halt;
        if (!(error instanceof Halt) || error.status === 'stopped') throw error;
        // A commit in doubt is never passed over, wherever it stands.
        if (!isFinally || error.status === 'uncertain') halt = halt?.status === 'uncertain' ? halt : error;
        else this.log(`The phase "${phase.name}" failed, which does not change the outcome: ${error.message}`);
      }
    }
    if (halt) throw halt;
  }

  /** Whether the run is still passing over steps on its way to the one that it starts at. */
  private startsLater(phase?: Phase): boolean {
    const { startAt } = this.context.run.session;
    const path = `${this.context.run.prefix}${phase?.path}`;
    return (
      startAt !== undefined && !startAt.startsWith(`${path}.`) && !startAt.startsWith(`${path}/`) && startAt !== path
    );
  }

  private log(message: string): void {
    this.context.run.session.emit({ type: 'log', call: 0, message });
  }

  /** It stands among the results only when it halts. */
  private async between<T>(path: string, intent: string, work: (call: Call) => Promise<T>): Promise<T> {
    const { run } = this.context;
    try {
      run.session.stop.check();
      return await work(new BetweenSteps(run));
    } catch (error) {
      return asStep<never>(run, { path: this.context.run.prefix + path, intent }, () => Promise.reject(error as Error));
    }
  }

  private async begin(): Promise<void> {
    const { context, workflow } = this;
    const { run, tokens } = context;
    await tokens.checkParams();
    const loaded = await Promise.all(workflow.handlerFiles.map(({ file, name }) => this.loadHandlers(file, name)));
    this.handlers = [...run.flow.handlers, ...loaded.flat(), ...run.inherited];
    const { launch } = workflow;
    if (run.session.startAt === 'launch') run.session.startAt = undefined;
    if (!launch || run.parent || this.startsLater()) return;
    await this.between('launch', `Start ${launch.app ?? launch.exe}`, (call) => launchProgram(context, call, launch));
  }

  /** Gives the phase to jump to, if any. */
  private async phase(phase: Phase): Promise<string | undefined> {
    const { session, values } = this.context.run;
    const visited = this.visits.get(phase) ?? values.memory.takePass(phase.path) ?? 0;
    // On its way to the step that it starts at, a continued run makes no new visit.
    const visit = session.startAt === undefined ? visited + 1 : Math.max(visited, 1);
    values.memory.notePass(phase.path, visit);
    this.visits.set(phase, visit);
    const pass = this.context.run.pass + (visit > 1 ? `#${visit}` : '');
    if (session.startAt === this.context.run.prefix + phase.path) session.startAt = undefined;
    if (phase.kind === 'steps') return void (await this.steps(phase, pass));
    if (this.startsLater(phase)) return undefined;
    if (phase.kind === 'subflow') return void (await this.subflow(phase, `${this.context.run.pass}#${visit}`));
    return this.between(phase.path, phase.name, async (call) => {
      if (!(await holdsNow(call, phase.condition))) return undefined;
      if (++session.jumps <= MAX_JUMPS) return phase.goTo;
      throw new Halt(
        'failed',
        'limit',
        `The run has reached its limit of ${MAX_JUMPS} jumps, in the phase "${phase.name}".`,
        'Check that the loop can end.',
      );
    });
  }

  private async steps(phase: StepsPhase, pass: string): Promise<void> {
    const { run, anchors } = this.context;
    const { precondition, name, path } = phase;
    const steps = run.withPrefix(phase.steps);
    const decides = precondition && run.session.startAt === undefined;
    if (decides && !(await this.between(path, name, (call) => holdsNow(call, precondition)))) {
      for (const step of steps) await asStep(run, step, () => Promise.resolve('skipped'));
      return;
    }
    try {
      this.log(`Phase "${name}"`);
      for (const anchor of this.startsLater(phase) ? [] : phase.mount)
        await this.between(path, `Find ${anchor}`, (call) => anchors.mount(anchor, call));
      const recovery = new Recovery(
        [...phase.handlers, ...this.handlers],
        phase.recoveryLimit ?? run.flow.defaults.recoveryLimit,
      );
      await playSteps(run, steps, { recovery, pass });
    } finally {
      await anchors.release(phase.unmount);
      await anchors.releaseEphemeral();
    }
  }

  private async subflow(phase: SubflowPhase, pass: string): Promise<void> {
    const { run, tokens } = this.context;
    const child = await this.between(phase.path, phase.name, async () => {
      const file = await this.pathOf(phase.file);
      const flow = await run.session.options.loadSubflow?.(file);
      if (!flow) throw badFile(`The subflow ${phase.file} cannot be loaded here.`);
      const names = flow.params.map((param) => param.name);
      const values: Record<string, string> = {};
      for (const [name, text] of Object.entries(phase.params)) {
        if (!names.includes(name))
          throw badFile(`${phase.file} has no parameter named "${name}".${didYouMean(name, names)}`);
        values[name] = await tokens.fill(text);
      }
      const called = calledRun(
        run,
        { flow, values, file },
        { path: run.prefix + phase.path, pass, handlers: this.handlers },
      );
      await Context.of(called).tokens.checkParams();
      return called;
    });
    await playCalled(run, child, playFlow).finally(() => Context.of(child).anchors.release());
  }

  /** Absolute, else beside this workflow, else among the user's own flows. */
  private async pathOf(written: string): Promise<string> {
    const { run, tokens } = this.context;
    const { pinnedFile, safeStopFile } = run.session.options;
    const caller = run.file ?? '.';
    return (
      pinnedFile?.(written, caller) ??
      namedFile(await tokens.fill(written), caller, dirname(safeStopFile), run.session.engine.desktop.disk.exists)
    );
  }

  private async loadHandlers(written: string, name?: string): Promise<Handler[]> {
    const file = await this.pathOf(written);
    const { disk } = this.context.run.session.engine.desktop;
    const facts = await disk.stat(file);
    if (!facts || facts.isFolder) throw badFile(`The handler file ${file} does not exist.`);
    if (facts.size > MAX_HANDLER_FILE_BYTES)
      throw badFile(`The handler file ${file} is larger than the limit of 1 MB.`);
    const { handlers, findings } = readHandlerFile(await disk.read(file), name ?? basename(file));
    const [fault] = findings.filter(({ severity }) => severity === 'error');
    if (!handlers) throw badFile(`${file}:${fault?.line}:${fault?.column}: ${fault?.message}`);
    return handlers;
  }
}
