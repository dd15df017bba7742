import type { Flow, Step } from './model.ts';
import { namesIn, TODAY } from './template.ts';
import { allSteps } from './walk.ts';

const NO_TEMPLATES = new Set(['intent', 'description', 'pictures', 'flows', 'params']);

type Counts = (part: { disabled?: boolean; kind?: string }) => boolean;

function namesUsedIn(value: unknown, counts: Counts): string[] {
  if (typeof value === 'string') return namesIn(value);
  if (typeof value !== 'object' || value === null || !counts(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => (NO_TEMPLATES.has(key) ? [] : namesUsedIn(inner, counts)));
}

/** The names that a flow refers to, in those of its parts that count. A workflow declares all of its own. */
export const namesUsedBy = (flow: Flow, counts: Counts = () => true): string[] =>
  flow.workflow ? [] : [...new Set(namesUsedIn(flow, counts))].filter((name) => name !== TODAY);

/** The names that the flows which these steps run look up as secrets, and are not given by the step. */
export function namesLeftToCaller(flow: Flow, steps: readonly Step[], namesOf: (called: Flow) => string[]): string[] {
  return steps.flatMap((step) => {
    if (step.kind !== 'act' || step.action.kind !== 'run-flow' || step.disabled) return [];
    const [{ inputs }, called] = [step.action, flow.flows?.[step.action.flow]?.flow];
    const isSecret = (name: string) => called?.params.every((param) => param.name !== name || param.secret);
    return called ? namesOf(called).filter((name) => isSecret(name) && !Object.hasOwn(inputs, name)) : [];
  });
}

/** Every name that a value may be given for: the declared parameters, then the other references, also of called flows. */
export function namesOf(flow: Flow): string[] {
  const own = [...flow.params.map(({ name }) => name), ...namesUsedBy(flow)];
  return [...new Set([...own, ...namesLeftToCaller(flow, flow.flows ? allSteps(flow) : [], namesOf)])];
}
