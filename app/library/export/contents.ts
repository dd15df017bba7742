import { labelFor } from '../../flow/display.ts';
import type { Flow, Step } from '../../flow/model.ts';
import { redactedEntriesOf, writtenPasswordsOf } from '../../flow/secrets/passwords.ts';
import { nameFromLabel, plainText } from '../../flow/template.ts';
import { allSteps } from '../../flow/walk.ts';
import { namesOf } from '../../flow/names.ts';

const VALUE_KEYS = [
  'text',
  'option',
  'containing',
  'value',
  'values',
  'right',
  'inputs',
  'exact',
  'contains',
  'starts_with',
];
const BLANK_OR_A_REFERENCE = /^(\s*|\{[\w.]+\}|\$\{[^{}]+\})$/;
const NOT_ITS_OWN = ['steps', 'otherwise', 'position', 'trigger'];

/** Leads the names of a process document's own pictures, which no flow holds. */
export const WINDOW_PICTURE = 'window:';
export const isFlowPicture = (name: string): boolean => !name.startsWith(WINDOW_PICTURE);

export interface SharedValue {
  readonly value: string;
  /** Where it stands: the parameter whose default it is, or the steps that hold it. */
  readonly places: readonly string[];
  /** It is only a parameter's usual value, which a process document leaves out. */
  readonly isOnlyUsual: boolean;
  /** The parameter that stands for it, or will once it is dropped. */
  readonly param: string;
  /** It is typed into a password field, so it never leaves. */
  readonly secret: boolean;
  /** It goes into a field under `redact`, so it never leaves either. */
  readonly redacted: boolean;
}

/** All that would leave with the flow, for the person to go through first. */
export interface Contents {
  readonly pictures: readonly { readonly name: string; readonly steps: readonly string[] }[];
  readonly values: readonly SharedValue[];
  /** Files beside the flow that it needs, and that the export does not hold. */
  readonly outside: readonly string[];
}

function valuesIn(part: unknown, isValue = false): string[] {
  if (typeof part === 'string') return isValue && !BLANK_OR_A_REFERENCE.test(part) ? [plainText(part) ?? part] : [];
  if (typeof part !== 'object' || part === null) return [];
  const entries = Object.entries(part).filter(([key]) => !NOT_ITS_OWN.includes(key));
  return entries.flatMap(([key, inner]) => valuesIn(inner, isValue || VALUE_KEYS.includes(key)));
}

function labelOf(step: Step): string {
  const isField = step.kind === 'act' && (step.action.kind === 'fill' || step.action.kind === 'select');
  return isField && 'target' in step.action && step.action.target.kind === 'label' ? step.action.target.label : 'value';
}

/** Gives a new name on each call, numbering those that are taken. */
function namer(taken: readonly string[]): (label: string) => string {
  const used = new Set(taken);
  const counts = new Map<string, number>();
  return (label) => {
    const base = nameFromLabel(label);
    let [name, count] = [base, counts.get(base) ?? 1];
    while (used.has(name)) name = `${base}_${++count}`;
    counts.set(base, count);
    used.add(name);
    return name;
  };
}

function valuesOf(flow: Flow): SharedValue[] {
  const passwords = writtenPasswordsOf(flow);
  const labels = new Map(passwords.map(({ written, label }) => [written, label]));
  const secrets = new Set(flow.params.filter(({ secret }) => secret).map((param) => param.default));
  const redacted = new Set(
    redactedEntriesOf(flow).flatMap(({ written, names }) => [
      written,
      ...flow.params.filter(({ name }) => names.includes(name)).map((param) => param.default),
    ]),
  );
  const nameFor = namer(namesOf(flow));
  const values = new Map<string, SharedValue & { places: string[]; isOnlyUsual: boolean }>();
  function add(value: string, place: string, label: string, declared?: string): void {
    const known = values.get(value);
    if (known) {
      known.isOnlyUsual &&= declared !== undefined;
      return void known.places.push(place);
    }
    const param = declared ?? nameFor(labels.get(value) ?? label);
    values.set(value, {
      value,
      places: [place],
      isOnlyUsual: declared !== undefined,
      param,
      secret: labels.has(value) || secrets.has(value),
      redacted: redacted.has(value),
    });
  }
  for (const { name, default: usual } of flow.params)
    if (usual) add(usual, `The usual value of ${labelFor(name)}`, name, name);
  for (const step of allSteps(flow))
    for (const value of new Set(valuesIn(step))) add(value, step.intent, labelOf(step));
  for (const { name, actions } of [...flow.handlers, ...(flow.workflow?.handlers ?? [])])
    for (const value of new Set(valuesIn(actions))) add(value, `The popup ${labelFor(name)}`, 'value');
  for (const { written, label } of passwords) if (!values.has(written)) add(written, label, label);
  return [...values.values()];
}

export function contentsOf(flow: Flow): Contents {
  const steps = allSteps(flow);
  const users = new Map(Object.keys(flow.pictures).map((name) => [name, [] as string[]]));
  for (const step of steps) {
    for (const name of step.kind === 'act' ? new Set([step.picture, step.ontoPicture]) : [])
      if (name !== undefined) users.get(name)?.push(step.intent);
  }
  const { phases = [], handlerFiles = [] } = flow.workflow ?? {};
  return {
    pictures: [...users].map(([name, steps]) => ({ name, steps })),
    values: valuesOf(flow),
    outside: [
      ...phases.flatMap((phase) => (phase.kind === 'subflow' ? [phase.file] : [])),
      ...handlerFiles.map(({ file }) => file),
      ...steps.flatMap((step) =>
        step.kind === 'screenshot' ? [`the picture "${step.name}" that a check compares with`] : [],
      ),
    ],
  };
}
