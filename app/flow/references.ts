import type { Condition, Step } from './model.ts';
import { referencesIn } from './template.ts';
import type { Reference } from './template.ts';
import { traitsOf } from './traits/table.ts';

/** Every text inside a value of the model. */
export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The templates of this step alone, not of the steps inside it. */
export function templatesOf(step: Step): string[] {
  if (step.kind === 'act') return textsIn([step.action, step.expect, step.precondition, step.fallback]);
  if (step.kind === 'assert') return textsIn(step.check);
  if (step.kind === 'when') return textsIn(step.condition);
  if (step.kind === 'foreach') return textsIn('rows' in step ? step.rows : 'files' in step ? step.files : step.values);
  return step.kind === 'repeat' ? textsIn(step.until) : [];
}

/** The conditions of this step alone. */
export function conditionsOf(step: Step): Condition[] {
  if (step.kind === 'act') return [step.expect?.condition, step.precondition].filter((each) => each !== undefined);
  if (step.kind === 'assert') return [step.check.condition];
  if (step.kind === 'when') return [step.condition];
  return step.kind === 'repeat' ? [step.until] : [];
}

/** The wording that a condition looks for anywhere on the page. */
export const messageIn = (condition: Condition): string | undefined =>
  'text' in condition && !('target' in condition) ? condition.text : undefined;

export const referencesOf = (step: Step): Reference[] => templatesOf(step).flatMap(referencesIn);

/** It neither looks at a window nor acts in one. */
export function isOffScreen(step: Step): boolean {
  const actions = step.kind === 'act' ? [step.action, step.fallback] : [];
  return (
    !['screenshot', 'freeform'].includes(step.kind) &&
    actions.every((action) => !action || traitsOf(action).aim === 'none') &&
    conditionsOf(step).every(({ kind }) => kind === 'relates')
  );
}
