import type { Action, Flow, Picture, Step } from './model.ts';
import { workflowSteps } from './workflow/model.ts';

/** The lists of steps directly inside a step. */
export const listsIn = (step: Step): (readonly Step[])[] =>
  'steps' in step ? [step.steps, ...(step.kind === 'when' && step.otherwise ? [step.otherwise] : [])] : [];

/** The step with each of those lists changed. */
export function withLists(step: Step, change: (steps: readonly Step[]) => Step[]): Step {
  if (!('steps' in step)) return step;
  const otherwise = step.kind === 'when' && step.otherwise && { otherwise: change(step.otherwise) };
  return { ...step, steps: change(step.steps), ...otherwise };
}

/** Every step in the order written, each block before the steps inside it. */
export function* walkSteps(steps: readonly Step[]): Generator<Step> {
  for (const step of steps) {
    yield step;
    for (const list of listsIn(step)) yield* walkSteps(list);
  }
}

/** What a run plays after the setup, in either spelling. */
export const taskOf = (flow: Flow): readonly Step[] => [...flow.steps, ...workflowSteps(flow)];

/** The steps of every section and phase, blocks opened. */
export const allSteps = (flow: Flow): Step[] => [
  ...walkSteps([...flow.setup, ...taskOf(flow), ...(flow.verify ?? []), ...flow.reset]),
];

/** The same without the blocks themselves. */
export const leafSteps = (flow: Flow): Step[] => allSteps(flow).filter((step) => !('steps' in step));

/** Those of its steps, their fallbacks and its handlers. */
export const allActions = (flow: Flow): Action[] => [
  ...allSteps(flow).flatMap((step) =>
    step.kind === 'act' ? [step.action, ...(step.fallback ? [step.fallback] : [])] : [],
  ),
  ...[...flow.handlers, ...(flow.workflow?.handlers ?? [])].flatMap(({ actions }) => actions),
];

/** The flow, and every flow that it carries or has been linked to. */
export const withCalledFlows = (flow: Flow): Flow[] => [
  flow,
  ...Object.values(flow.flows ?? {}).flatMap((called) => withCalledFlows(called.flow)),
];

export const pictureOf = (step: Step, { pictures }: Flow): Picture | undefined =>
  step.kind === 'act' && step.picture ? pictures[step.picture] : undefined;
