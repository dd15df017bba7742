import { dirname, join } from 'node:path';
import * as z from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import type { SecretsPort } from '../../desktop/secrets.ts';
import type { Flow } from '../../flow/model.ts';
import { namesLeftToCaller, namesOf, namesUsedBy } from '../../flow/names.ts';
import { didYouMean } from '../../flow/suggest.ts';
import type { RunResult } from '../../player/events.ts';
import { isRows } from '../../values/table.ts';
import { stemOf } from '../flows/flow-file.ts';
import { readSideFile } from '../flows/side-file.ts';

export type Values = Readonly<Record<string, string>>;
export type Environment = Readonly<Record<string, string | undefined>>;

/** Names that every whole run needs, and that only the environment or the secret store can supply unless they are given. */
export function secretNamesOf(flow: Flow): string[] {
  const own = namesUsedBy(
    { ...flow, verify: [] },
    ({ disabled, kind }) => !disabled && kind !== 'when' && kind !== 'repeat',
  );
  const certain = new Set([...own, ...namesLeftToCaller(flow, [...flow.setup, ...flow.steps], secretNamesOf)]);
  return [...certain].filter((name) =>
    flow.params.every((param) => param.name !== name || (param.secret && param.default === undefined)),
  );
}

/** The names that this run was given values for, as against those that it takes from a default or the environment. */
export function givenByHand(
  flow: Flow,
  { values = {}, environment = process.env }: { readonly values?: Values; readonly environment?: Environment },
): string[] {
  const differs = (name: string) => environment[name] !== undefined && environment[name] !== process.env[name];
  const isPlainParam = (name: string) => flow.params.some((param) => param.name === name && !param.secret);
  return namesOf(flow).filter((name) => Object.hasOwn(values, name) || (!isPlainParam(name) && differs(name)));
}

/** Why the flow must not run, if its `skip_unless_env` names something that is neither given nor in the environment. */
export function whySkipped({ name, skipUnlessEnv }: Flow, given: Environment): string | undefined {
  const unset = skipUnlessEnv.filter((needed) => !(given[needed] ?? process.env[needed]));
  return unset.length > 0 ? `"${name}" was skipped, because this is not set: ${unset.join(', ')}.` : undefined;
}

export function refuseUnknownNames(flow: Flow, given: readonly string[]): void {
  const known = namesOf(flow);
  const unknown = given.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const hint = `${didYouMean(unknown, known)} It takes ${known.join(', ') || 'none'}.`;
  throw new RepriseError('INVALID_ARGS', `"${flow.name}" has no parameter named "${unknown}".${hint}`);
}

export function refuseMissingParams(flow: Flow, given: readonly string[]): void {
  const missing = flow.params.filter(
    (param) => !param.secret && param.default === undefined && !given.includes(param.name),
  );
  if (missing.length === 0) return;
  const names = missing.map(({ name }) => `"${name}"`).join(', ');
  throw new RepriseError(
    'INVALID_ARGS',
    `"${flow.name}" needs a value for ${names}. Give it when you start the run (--var ${missing[0]?.name}=VALUE), or add a default.`,
  );
}

/** The first secret that every run needs, and that is neither given nor in the environment or the store. */
export async function missingSecret(
  flow: Flow,
  given: readonly string[],
  environment: Environment,
  store: SecretsPort,
): Promise<string | undefined> {
  for (const name of secretNamesOf(flow)) {
    if (given.includes(name) || environment[name] !== undefined) continue;
    if ((await store.get(name).catch(() => undefined)) === undefined) return name;
  }
  return undefined;
}

export async function refuseMissingSecrets(
  flow: Flow,
  given: readonly string[],
  environment: Environment,
  store: SecretsPort,
): Promise<void> {
  const name = await missingSecret(flow, given, environment, store);
  if (name === undefined) return;
  throw new RepriseError(
    'INVALID_ARGS',
    `"${flow.name}" needs a value for \${${name}}. Give it with --var, set the environment variable ${name}, or store it with "reprise secret set ${name}".`,
  );
}

export async function valuesBeside(flowFile: string): Promise<Values> {
  return (
    (await readSideFile(
      join(dirname(flowFile), `${stemOf(flowFile)}.values.yaml`),
      z.record(z.string(), z.string()),
    )) ?? {}
  );
}

/**
 * Adds what files and earlier flows supply, beneath the values that were given. A declared name becomes a parameter.
 * Any other joins the environment, and so is treated as a secret.
 */
export function withSupplied(
  flow: Flow,
  given: Values,
  supplied: Values,
  environment: Environment,
): { values: Values; environment: Environment } {
  const declared = Object.entries(supplied).filter(([name]) => flow.params.some((param) => param.name === name));
  return {
    values: { ...Object.fromEntries(declared), ...given },
    // Windows ignores the case of a variable's name only through `process.env` itself.
    environment: Object.keys(supplied).length > 0 ? { ...environment, ...supplied } : environment,
  };
}

/** A run's outputs with one value each: where a workflow wrote several, the last. Tables are left out. */
export function lastOutputs({ outputs }: Pick<RunResult, 'outputs'>): Values {
  return Object.fromEntries(
    Object.entries(outputs).flatMap(([name, value]) => (isRows(value) ? [] : [[name, [value].flat().at(-1) ?? '']])),
  );
}
