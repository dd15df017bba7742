import type { Condition, Step } from './model.ts';
import { splitTemplate } from './template.ts';
import type { TemplatePart } from './template.ts';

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
  if (step.kind === 'foreach') return textsIn(step.values);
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

export function referencesOf(step: Step): Exclude<TemplatePart, { kind: 'text' }>[] {
  return templatesOf(step)
    .flatMap(splitTemplate)
    .filter((part) => part.kind !== 'text');
}
