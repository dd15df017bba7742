import type { Flow, Step } from '../flow/model.ts';
import { textsIn } from '../flow/references.ts';
import { namesIn } from '../flow/template.ts';
import { traitsOf } from '../flow/traits/table.ts';
import { allActions, taskOf, walkSteps } from '../flow/walk.ts';
import type { Engine } from '../sight/engine.ts';
import { Rehearsed } from './commit/rehearsed.ts';
import { refuseOpenQuestion } from './commit/unchecked.ts';
import { withOpenedForms } from './window/dialogs.ts';
import type { RunResult, StepResult } from './events.ts';
import { Halt, asHalt } from './halt.ts';
import { hideKnownValues } from './secrets/known-values.ts';
import type { SessionOptions } from './options.ts';
import { Call, Run } from './run/run.ts';
import type { Interpreter } from './run/run.ts';
import { ReachedEnd, notAuthored, playFlow } from './run/sequence.ts';
import { Session } from './run/session.ts';
import { inRegionOf } from './store/flow-region.ts';
import { createWorkflowRuntime } from './workflow/runtime.ts';

export type PlayOptions = SessionOptions & Pick<Interpreter, 'author'>;

/** A typed parameter may turn out to go into a masked field, so it is traced only after it was seen in plain text. */
function plainParams(flow: Flow, { values = {}, earlier }: PlayOptions): Record<string, string> {
  const shown = Object.entries(earlier?.shown ?? {}).filter(([name, value]) => values[name] === value);
  // A called flow may type any of them.
  if (flow.workflow ?? flow.flows) return Object.fromEntries(shown);
  const typed = allActions(flow).flatMap((action) => {
    const { aim, types = [] } = traitsOf(action);
    return aim === 'anchors' || action.kind === 'remember-value' ? textsIn(action) : types;
  });
  const withheld = new Set([...typed.flatMap(namesIn), ...(earlier?.lost ?? []), ...(earlier?.secrets ?? [])]);
  const untyped = flow.params.filter(({ name, secret }) => !secret && !withheld.has(name));
  return Object.fromEntries([
    ...shown,
    ...untyped.map((param) => [param.name, values[param.name] ?? param.default ?? ''] as const),
  ]);
}

function notReached(steps: readonly Step[], results: readonly StepResult[]): StepResult[] {
  const statuses = new Map(results.map(({ path, status }) => [path, status]));
  // Of a `when`, the steps were passed over if it was skipped, and the `else` once it was decided.
  const isPassedOver = ({ path }: Step) =>
    statuses.has(path) ||
    [...path.matchAll(/\.(steps|else)\./g)].some(({ 1: list, index }) => {
      const status = statuses.get(path.slice(0, index));
      return status === 'skipped' || (list === 'else' && status === 'passed');
    });
  const leaves = [...walkSteps(steps)].filter((step) => !('steps' in step) && !isPassedOver(step));
  return leaves.map(({ path, intent }) => ({ path, intent, status: 'pending', durationMs: 0, degraded: false }));
}

async function outputsOf({ session: { privacy }, values, flow }: Run, passed: boolean): Promise<RunResult['outputs']> {
  const outputs = values.memory.outputs((text) => privacy.scrubOutput(text));
  for (const [name, template] of passed ? Object.entries(flow.exports) : []) {
    const filled = await values.fill(template).catch(() => undefined);
    if (filled && !filled.secret) outputs[name] = privacy.scrubOutput(filled.text);
  }
  return outputs;
}

export function startRun(flow: Flow, engine: Engine, options: PlayOptions): Run {
  const run = new Run(
    new Session(withOpenedForms(engine, flow), options),
    { flow, values: options.values ?? {}, file: options.file, followsValues: options.entered?.holdsValues },
    { createWorkflowRuntime, author: options.author },
  );
  run.values.memory.open(run.session);
  return run;
}

/** Releases every key and button, whatever became of the run. */
export async function endRun(run: Run): Promise<void> {
  const { stop, engine, lockedWindows } = run.session;
  await Promise.allSettled([
    lockedWindows.size > 0 && engine.desktop.input.restore(),
    run.workflowInUse?.close(),
    stop.close(),
    engine.keepAwake?.(false),
  ]);
}

/** Plays a flow of either spelling. It never throws: whatever goes wrong is in the result and the events. */
export async function play(flow: Flow, engine: Engine, options: PlayOptions): Promise<RunResult> {
  const run = startRun(flow, engine, options);
  const { session } = run;
  const names = options.sections ?? ['setup', 'steps'];
  const steps = names.flatMap((name) => (name === 'steps' ? taskOf(flow) : (flow[name] ?? [])));
  let halt: Halt | undefined;
  let rehearsedUpTo: string | undefined;
  // The hooks start while the window is first read. The gate awaits them, and reports their failure.
  session.stop.armed().catch(() => undefined);
  engine.keepAwake?.(true).catch(() => undefined);
  try {
    hideKnownValues(run);
    session.emit({ type: 'run-started', flow: flow.name, params: plainParams(flow, options) });
    const unauthored = [...walkSteps(steps)].find((step) => step.kind === 'freeform' && !step.disabled);
    if (unauthored && !options.author) throw notAuthored(unauthored);
    await inRegionOf(flow, () => playFlow(run, names));
    if (session.startAt !== undefined && !flow.workflow)
      throw new Halt('error', 'value', `The step to start from (${session.startAt}) is no longer in the flow.`);
    if (session.lastQuestion && names.includes('steps')) await refuseOpenQuestion(new Call(run));
  } catch (error) {
    if (error instanceof Rehearsed) rehearsedUpTo = session.privacy.scrub(error.intent);
    else if (!(error instanceof ReachedEnd)) halt = asHalt(error);
  }
  const outputs = await outputsOf(run, !halt);
  await endRun(run);
  const result: RunResult = {
    status: halt?.status ?? 'passed',
    reason: halt && session.privacy.scrub(halt.message),
    cause: halt?.why,
    durationMs: session.elapsedMs,
    outputs,
    ...(rehearsedUpTo !== undefined && { rehearsedUpTo }),
    ...(session.wasSettledByLookUp && { wasSettledByLookUp: true }),
    steps: [...session.results, ...notReached(steps, session.results)].map((step) => session.scrubResult(step)),
  };
  session.emit({ type: 'run-ended', result });
  return result;
}
