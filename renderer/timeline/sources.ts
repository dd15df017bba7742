import { labelFor } from '../../app/flow/display.ts';
import { eachName } from '../../app/flow/expression/print.ts';
import type { Value } from '../../app/flow/expression/values.ts';
import type { Flow, Step } from '../../app/flow/model.ts';
import { TODAY } from '../../app/flow/template.ts';
import { traitsOf } from '../../app/flow/traits/table.ts';
import { allSteps } from '../../app/flow/walk.ts';
import { isRows, outputText } from '../../app/values/table.ts';
import type { Output } from '../../app/values/table.ts';

export type Outputs = Readonly<Record<string, Output>>;

export interface Source {
  /** As it stands in `${…}`. */
  readonly name: string;
  readonly label: string;
  readonly example?: Value;
}

const valueOf = (output?: Output): Value | undefined =>
  output !== undefined && isRows(output)
    ? { columns: Object.keys(output[0] ?? {}), rows: output }
    : output && outputText(output);

function sourcesOfLoop(loop: Step | undefined, outputs: Outputs): Source[] {
  if (loop?.kind !== 'foreach') return [];
  if ('values' in loop) return [{ name: 'each', label: 'Each value of the list' }];
  if ('files' in loop)
    return ['name', 'path'].map((key) => ({ name: eachName(key), label: `The ${key} of each file` }));
  const rows = outputs[loop.rows.replace(/^\$\{captured\.|\}$/g, '')];
  const cells: Readonly<Record<string, string | undefined>> = (rows !== undefined && isRows(rows) && rows[0]) || {
    [loop.key]: undefined,
  };
  return Object.entries(cells).map(([column, example]) => ({
    name: eachName(column),
    label: `${column} (of the row)`,
    example,
  }));
}

/** The values that are known at a step, or without one at the end. Examples come from the defaults and the last run. */
export function sourcesAt(flow: Flow, path: string | undefined, outputs: Outputs = {}): Source[] {
  const steps = allSteps(flow);
  const upTo = steps.slice(0, steps.findIndex((step) => step.path === path) + 1 || undefined);
  const remembered = new Set(upTo.flatMap((step) => (step.kind === 'act' && traitsOf(step.action).remembers) || []));
  const loop = upTo.findLast((step) => step.kind === 'foreach' && path?.startsWith(`${step.path}.`));
  return [
    { name: TODAY, label: 'Today' },
    ...flow.params
      .filter(({ secret }) => !secret)
      .map(({ name, default: example }) => ({ name, label: labelFor(name), example })),
    ...[...remembered].flatMap((name) =>
      name
        ? [{ name: `captured.${name}`, label: `${labelFor(name)} (remembered)`, example: valueOf(outputs[name]) }]
        : [],
    ),
    ...sourcesOfLoop(loop, outputs),
  ];
}
