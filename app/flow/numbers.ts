import type { Flow, Step } from './model.ts';
import { listsIn, taskOf } from './walk.ts';

export interface StepNumber {
  readonly number: number;
  /** It is shown as a part of the step with that number: a key that ends it, or a step of the flow that it runs. */
  readonly isPart: boolean;
}

/** By path. Plain data, so that it can be sent to the renderer. */
export type StepNumbers = Readonly<Record<string, StepNumber | undefined>>;

/** A key such as Tab that only moves on from the step before it, and has nothing of its own to show. */
function isTrailingKey(step: Step, previous: Step | undefined): boolean {
  if (step.kind !== 'act' || step.action.kind !== 'press') return false;
  if (previous?.kind !== 'act' || previous.disabled || previous.action.kind === 'run-flow') return false;
  const { action, disabled, expect, commit, opens, precondition } = step;
  const movesOn = /^(Tab|Arrow\w+)$/.test(action.key) && action.modifiers.every((modifier) => modifier === 'Shift');
  return movesOn && !disabled && !expect && !commit && opens === undefined && !precondition;
}

const known = new WeakMap<Flow, StepNumbers>();

/** The one numbering that the timeline, the inspector, the bar and the documents show. An `in` block is a heading, and has none. */
export function numberSteps(flow: Flow): StepNumbers {
  const cached = known.get(flow);
  if (cached) return cached;
  const numbers: Record<string, StepNumber> = {};
  let count = 0;
  function visit(steps: readonly Step[]): void {
    for (const [index, step] of steps.entries()) {
      const isPart = isTrailingKey(step, steps[index - 1]);
      if (step.kind !== 'in') numbers[step.path] = { number: isPart ? count : ++count, isPart };
      listsIn(step).forEach(visit);
    }
  }
  [flow.setup, taskOf(flow), flow.verify ?? [], flow.reset].forEach(visit);
  known.set(flow, numbers);
  return numbers;
}

/** For a path in a run, which may lead into a called flow. */
export function numberAt(numbers: StepNumbers, path: string): StepNumber | undefined {
  const [outer = '', ...inner] = path.split('/');
  const found = Object.hasOwn(numbers, outer) ? numbers[outer] : undefined;
  return found && inner.length > 0 ? { number: found.number, isPart: true } : found;
}

/** Those that a plain run plays, which leaves out the look-up and the way back. */
export const countSteps = (flow: Flow): number =>
  Object.values(numberSteps({ ...flow, verify: [], reset: [] })).at(-1)?.number ?? 0;
