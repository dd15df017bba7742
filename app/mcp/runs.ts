import { RepriseError } from '../desktop/errors.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import type { FinishedRun } from '../library/runs/play-traced.ts';
import { runFlow } from '../library/runs/run-flow.ts';
import type { RunRequest } from '../library/runs/run-flow.ts';
import { Entered } from '../player/entered/entered.ts';
import type { RunEvent } from '../player/events.ts';
import { outcomeOf } from '../trace/model.ts';
import { bareEnvironment } from './environment.ts';
import { demandForFlow } from './permissions.ts';
import type { Context, Result } from './tool.ts';

const RUNS_KEPT = 50;

interface Started {
  readonly stopping: AbortController;
  readonly ended: Promise<unknown>;
  state: Result;
}

function endingOf({ result, trace, warnings }: FinishedRun): Result {
  const { status, reason = '' } = result;
  const error = status === 'passed' ? undefined : { code: status.toUpperCase(), message: reason };
  // The client is a model, so it gets the outputs as the trace has them, with redacted fields hidden.
  const { outputs } = outcomeOf(trace.model);
  return { runId: trace.model.header.id, ...result, outputs, modelCalls: 0, trace: trace.file, warnings, error };
}

function progressOf(event: RunEvent, { flow }: LoadedFlow): string | undefined {
  if (event.type !== 'step-started' && event.type !== 'step-ended') return undefined;
  const { path, intent } = event.type === 'step-started' ? event : event.result;
  const phase = flow.workflow?.phases.find((phase) => `${path}.`.startsWith(`${phase.path}.`));
  const state = event.type === 'step-started' ? 'started' : event.result.status;
  return `${phase ? `[${phase.name}] ` : ''}${state}: ${intent}`;
}

/** The runs that this server started. */
export class Runs {
  private readonly started = new Map<string, Started>();

  private entered = new Entered();

  /** Plays steps that may commit what earlier calls typed. A value that changed is reported once, and is then the agent's to judge. */
  async playSteps(context: Context, loaded: LoadedFlow, request: RunRequest): Promise<Result> {
    const result = await this.play(context, loaded, { ...request, entered: this.entered });
    if (result.cause === 'changed') this.forgetEntered();
    return result;
  }

  /** After input whose effect on the form is not known. */
  forgetEntered(): void {
    this.entered = new Entered();
  }

  /** Without `wait` it answers once the run has begun, and the run outlives the call. */
  async play(context: Context, loaded: LoadedFlow, request: RunRequest, wait = true): Promise<Result> {
    demandForFlow(context.grants, loaded.flow);
    if (!request.entered) this.forgetEntered();
    const stopping = new AbortController();
    let run: Started | undefined;
    let begin: (state: Result) => void = () => undefined;
    const begun = new Promise<Result>((resolve) => (begin = resolve));
    const ended: Promise<Result> = runFlow(context.engine, loaded, {
      ...request,
      home: context.home,
      bareEnvironment: bareEnvironment(context.grants),
      allowGuessed: context.grants.allow.includes('guessed'),
      signal: wait ? AbortSignal.any([context.signal, stopping.signal]) : stopping.signal,
      onStart: ({ model: { header } }) => {
        const state = { runId: header.id, name: header.flowName, status: 'running' };
        this.started.set(header.id, (run = { stopping, state, ended: ended.catch(() => undefined) }));
        for (const id of [...this.started.keys()].slice(0, -RUNS_KEPT)) this.started.delete(id);
        begin(state);
      },
      listener(event) {
        const progress = progressOf(event, loaded);
        if (!progress || !run) return;
        run.state = { ...run.state, progress };
        if (wait) context.report(progress);
      },
    }).then((finished) => {
      const state = endingOf(finished);
      if (run) run.state = state;
      return state;
    });
    return wait ? ended : Promise.race([begun, ended]);
  }

  /** Of the latest run when none is named. How a run ended is no fault of the call that asks. */
  status(runId?: string): Result {
    return { ...this.find(runId).state, error: undefined };
  }

  async cancel(runId?: string): Promise<Result> {
    const { stopping, ended } = this.find(runId);
    stopping.abort();
    await ended;
    return this.status(runId);
  }

  async cancelAll(): Promise<void> {
    await Promise.all([...this.started.keys()].map((id) => this.cancel(id)));
  }

  private find(runId: string | undefined): Started {
    const run = runId === undefined ? [...this.started.values()].at(-1) : this.started.get(runId);
    if (run) return run;
    throw new RepriseError('INVALID_ARGS', 'This server has started no such run. Older ones are under "history".');
  }
}
