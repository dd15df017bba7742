import type { Flow, Step } from '../model.ts';
import { printCheck } from '../sentences/print.ts';
import { namesIn, reference, withNamesChanged } from '../template.ts';
import { templatesOf } from '../references.ts';

/**
 * A recording as the `verify` steps of a flow. What was searched for follows the flow's parameter with that value, and
 * the steps end by checking that it is shown.
 */
export function asLookUp(recorded: Flow, own: Flow): Flow {
  const namesake = (name: string) => {
    const value = recorded.params.find((param) => param.name === name)?.default;
    return own.params.find((param) => value !== undefined && param.default === value)?.name ?? name;
  };
  const steps = JSON.parse(JSON.stringify(recorded.steps), (_, value: unknown) =>
    typeof value === 'string' ? withNamesChanged(value, namesake) : value,
  ) as Step[];
  const sought = steps
    .flatMap(templatesOf)
    .flatMap(namesIn)
    .findLast((name) => own.params.some((param) => param.name === name && !param.secret));
  const check = sought && { condition: { kind: 'page-shows', text: reference(sought) } as const };
  const last: Step[] = check
    ? [{ kind: 'assert', path: `steps.${steps.length}`, intent: printCheck(check), check }]
    : [];
  return {
    ...recorded,
    params: recorded.params.filter(
      ({ name }) => !own.params.some((param) => param.name === namesake(name) && namesake(name) !== name),
    ),
    steps: [
      ...steps.map((step) => (step.kind === 'act' && step.commit ? { ...step, commit: undefined } : step)),
      ...last,
    ],
  };
}
