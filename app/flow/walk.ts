import type { Flow, Step } from './model.ts';

/** Every step in the order written, each block before the steps inside it. */
export function* walkSteps(steps: readonly Step[]): Generator<Step> {
  for (const step of steps) {
    yield step;
    if ('steps' in step) yield* walkSteps(step.steps);
  }
}

/** The steps of `setup`, `steps` and `reset`, blocks opened. A workflow's steps are in its phases. */
export function allSteps({ setup, steps, reset }: Flow): Step[] {
  return [...walkSteps([...setup, ...steps, ...reset])];
}

/** The same without the blocks themselves. */
export const leafSteps = (flow: Flow): Step[] => allSteps(flow).filter((step) => !('steps' in step));
