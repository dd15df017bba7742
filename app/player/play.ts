import type { Action, Flow, Step } from '../flow/model.ts';
import { textsIn } from '../flow/references.ts';
import { splitTemplate } from '../flow/template.ts';
import { allSteps, walkSteps } from '../flow/walk.ts';
import { workflowSteps } from '../flow/workflow/model.ts';
import type { Engine } from '../sight/engine.ts';
import { Call } from './call.ts';
import { Rehearsed } from './commit/rehearsed.ts';
import { refuseOpenQuestion } from './commit/unchecked.ts';
import { withOpenedForms } from './dialogs.ts';
import type { RunResult, StepResult } from './events.ts';
import { Halt, asHalt } from './halt.ts';
import { hideKnownValues } from './known-values.ts';
import type { PlayOptions } from './options.ts';
import { Recovery } from './recovery.ts';
import { Run } from './run.ts';
import { ReachedEnd, notAuthored, playSteps } from './sequence.ts';
import { Session } from './session.ts';
import { createWorkflowRuntime } from './workflow/runtime.ts';

function typedTextsOf(action: Action | undefined): string[] {
  if (action?.kind === 'workflow') return textsIn(action.action);
  return action && 'text' in action ? [action.text] : [];
}

/** A typed parameter may turn out to go into a masked field, so it is traced only after it was seen in plain text. */
function plainParams(flow: Flow, { values = {}, earlier }: PlayOptions): Record<string, string> {
  const shown = Object.entries(earlier?.shown ?? {}).filter(([name, value]) => values[name] === value);
  if (flow.workflow) return Object.fromEntries(shown);
  const actions = [
    ...allSteps(flow).flatMap((step) => (step.kind === 'act' ? [step.action, step.fallback] : [])),
    ...flow.handlers.flatMap((handler) => handler.actions),
  ];
  const parts = actions.flatMap(typedTextsOf).flatMap(splitTemplate);
  const withheld = new Set([
    ...parts.flatMap((part) => (part.kind === 'name' ? [part.name] : [])),
    ...(earlier?.lost ?? []),
    ...(earlier?.secrets ?? []),
  ]);
  const untyped = flow.params.filter(({ name, secret }) => !secret && !withheld.has(name));
  return Object.fromEntries([
    ...shown,
    ...untyped.map((param) => [param.name, values[param.name] ?? param.default ?? ''] as const),
  ]);
}

function notReached(steps: readonly Step[], results: readonly StepResult[]): StepResult[] {
  const passedOver = (step: Step) =>
    results.some(
      ({ path, status }) => path === step.path || (status === 'skipped' && step.path.startsWith(`${path}.`)),
    );
  const leaves = [...walkSteps(steps)].filter((step) => !('steps' in step) && !passedOver(step));
  return leaves.map(({ path, intent }) => ({ path, intent, status: 'pending', durationMs: 0, degraded: false }));
}

async function playSections(run: Run, sections: readonly (readonly Step[])[]): Promise<void> {
  const { flow } = run;
  const unauthored = [...walkSteps(sections.flat())].find((step) => step.kind === 'freeform' && !step.disabled);
  if (unauthored && !run.session.options.author) throw notAuthored(unauthored);
  if (flow.workflow && (run.session.options.sections?.includes('steps') ?? true)) return run.workflow.playPhases();
  const recovery = new Recovery(flow.handlers, flow.defaults.recoveryLimit);
  for (const steps of sections) await playSteps(run, steps, { recovery, pass: '' });
  const { startAt } = run.session;
  if (startAt !== undefined) throw new Halt('error', 'value', `The flow has no step at ${startAt} to start from.`);
}

async function outputsOf(run: Run, passed: boolean): Promise<RunResult['outputs']> {
  const { privacy } = run.session;
  const outputs: Record<string, string | readonly string[]> = {
    ...Object.fromEntries(run.values.captured),
    ...run.workflowInUse?.outputs(),
  };
  for (const [name, template] of passed ? Object.entries(run.flow.exports) : []) {
    const filled = await run.values.fill(template).catch(() => undefined);
    if (filled && !filled.secret) outputs[name] = filled.text;
  }
  const scrub = (value: string | readonly string[]) =>
    typeof value === 'string' ? privacy.scrubOutput(value) : value.map((item) => privacy.scrubOutput(item));
  return Object.fromEntries(Object.entries(outputs).map(([name, value]) => [name, scrub(value)]));
}

export function startRun(flow: Flow, engine: Engine, options: PlayOptions): Run {
  const run = new Run(
    new Session(withOpenedForms(engine, flow), options),
    { flow, values: options.values ?? {}, file: options.file, followsValues: options.entered?.holdsValues },
    createWorkflowRuntime,
  );
  run.values.memory.open(run.session);
  return run;
}

/** Releases every key and button, whatever became of the run. */
export async function endRun(run: Run): Promise<void> {
  const { stop, engine, stages } = run.session;
  await Promise.allSettled([
    stages.size > 0 && engine.desktop.input.restore(),
    run.workflowInUse?.close(),
    stop.close(),
  ]);
}

/** Plays a flow of either spelling. It never throws: whatever goes wrong is in the result and the events. */
export async function play(flow: Flow, engine: Engine, options: PlayOptions): Promise<RunResult> {
  const run = startRun(flow, engine, options);
  const { session } = run;
  const names = options.sections ?? ['setup', 'steps'];
  const sections = names.map((name) => (name === 'steps' && flow.workflow ? workflowSteps(flow) : flow[name]));
  let halt: Halt | undefined;
  let rehearsedUpTo: string | undefined;
  // The hooks start while the window is first read. The gate awaits them, and reports their failure.
  session.stop.armed().catch(() => undefined);
  try {
    hideKnownValues(run);
    session.emit({ type: 'run-started', flow: flow.name, params: plainParams(flow, options) });
    await playSections(run, sections);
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
    steps: [...session.results, ...notReached(sections.flat(), session.results)].map((step) =>
      session.scrubResult(step),
    ),
  };
  session.emit({ type: 'run-ended', result });
  return result;
}
