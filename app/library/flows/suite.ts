import { dirname, join, relative, resolve } from 'node:path';
import * as z from 'zod';
import { runCommand } from '../../desktop/commands.ts';
import type { CommandsPort } from '../../desktop/commands.ts';
import { RepriseError } from '../../desktop/errors.ts';
import type { Flow } from '../../flow/model.ts';
import { splitTemplate } from '../../flow/template.ts';
import type { RunResult } from '../../player/events.ts';
import { readSideFile } from './side-file.ts';
import { lastOutputs } from '../runs/values.ts';
import type { Values } from '../runs/values.ts';

const COMMAND_TIMEOUT_MS = 600_000;
const MAX_COMMAND_OUTPUT = 2 ** 20;
const unused = z.unknown().optional();

const suiteSchema = z.strictObject({
  env: z.record(z.string(), z.string()).default({}),
  env_from: z.string().optional(),
  before_each: z.string().optional(),
  after_each: z.string().optional(),
  order: z.array(z.string()).default([]),
  min_version: unused,
  browser: unused,
  identities: unused,
});

const HOOKS = {
  env_from: 'for its values',
  before_each: 'before each flow',
  after_each: 'after each flow',
} as const;
type Hook = keyof typeof HOOKS;

export type Suite = z.infer<typeof suiteSchema> & { readonly folder: string };

const fileOf = ({ folder }: Suite) => join(folder, 'suite.yaml');
const hooksOf = (suite: Suite) => (Object.keys(HOOKS) as Hook[]).filter((hook) => suite[hook]);

/** The nearest `suite.yaml` in this folder or above it. With none, a suite that adds nothing. */
export async function findSuite(start: string): Promise<Suite> {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    const suite = await readSideFile(join(folder, 'suite.yaml'), suiteSchema);
    if (suite) return { ...suite, folder };
    if (dirname(folder) === folder) return { env: {}, order: [], folder: resolve(start) };
  }
}

/** The commands of a flow's suite, in words. A suite that cannot be read runs none. */
export async function hooksAround(flowFile: string): Promise<string[]> {
  const suite = await findSuite(dirname(flowFile)).catch(() => undefined);
  if (!suite) return [];
  return hooksOf(suite).map((hook) => `When its folder is run, suite.yaml runs this ${HOOKS[hook]}: ${suite[hook]}`);
}

export interface SuiteUse {
  /** The folder that the user named, or that holds the flow that they named. */
  readonly folder: string;
  /** Whether a suite in a folder above is wanted. Undefined when the user has not said. */
  readonly parentSuite?: boolean;
  readonly rehearse?: boolean;
  /** The names that the flows use, and that the user gave no value for. */
  readonly openNames: readonly string[];
}

/**
 * The part of a suite that a run may use, and why any commands were left out. Whoever runs a folder has not seen a
 * suite in a folder above it, so that one runs nothing and gives no value unless it is asked for.
 */
export function usablePart(suite: Suite, use: SuiteUse): { suite: Suite; leftOut?: string } {
  const isUnasked = relative(suite.folder, resolve(use.folder)) !== '' && !use.parentSuite;
  if (!isUnasked && !use.rehearse) return { suite };
  const supplied = use.openNames.filter((name) => Object.hasOwn(suite.env, name));
  // To go on without them would type a default in place of a value that may be meant.
  if (isUnasked && use.parentSuite === undefined && supplied.length > 0)
    throw new RepriseError(
      'INVALID_ARGS',
      `${fileOf(suite)}, in a folder above, gives a value for ${supplied.join(', ')}. Add --parent-suite to use that file, or --no-parent-suite to run without it.`,
    );
  const hooks = hooksOf(suite);
  const why = use.rehearse ? 'this is a rehearsal' : 'it is in a folder above. Add --parent-suite to run them';
  const isWorthSaying = hooks.length > 0 && use.parentSuite !== false;
  return {
    suite: { folder: suite.folder, order: suite.order, env: isUnasked ? {} : suite.env },
    leftOut: isWorthSaying
      ? `The commands of ${fileOf(suite)} (${hooks.join(', ')}) are not run, because ${why}.`
      : undefined,
  };
}

/** A value that refers to a variable which is not set is left out. */
export function suiteValues({ env }: Suite): Values {
  const filled = Object.entries(env).map(([name, template]) => {
    const parts = splitTemplate(template).map((part) =>
      part.kind === 'text' ? part.text : part.kind === 'name' ? process.env[part.name] : undefined,
    );
    return parts.includes(undefined) ? [] : [[name, parts.join('')] as const];
  });
  return Object.fromEntries(filled.flat());
}

/** What a flow that passed hands to the later flows of its folder. */
export function exportsOf(flow: Flow, result: RunResult): Values {
  return Object.fromEntries(Object.entries(lastOutputs(result)).filter(([name]) => Object.hasOwn(flow.exports, name)));
}

/** Runs one of the suite's commands in the OS's shell. Values reach it only as environment variables. */
export async function runSuiteCommand(
  commands: CommandsPort,
  suite: Suite,
  key: Hook,
  variables: Values,
  signal?: AbortSignal,
): Promise<string> {
  const command = suite[key];
  if (!command) return '';
  const environment = { ...process.env, ...variables };
  const timeout = AbortSignal.timeout(COMMAND_TIMEOUT_MS);
  const { code, stdout, stderr } = await runCommand(
    commands,
    { command, cwd: suite.folder, environment, maxOutput: MAX_COMMAND_OUTPUT, endsPastMax: true },
    AbortSignal.any([timeout, ...(signal ? [signal] : [])]),
  );
  if (code === 0 && (key !== 'env_from' || !stdout.includes('\ufffd'))) return stdout;
  const ending =
    timeout.aborted || code === null
      ? 'did not finish'
      : code === 0
        ? 'did not print UTF-8'
        : `ended with code ${code}`;
  throw new RepriseError(
    'SYSTEM',
    `The ${key} command of ${fileOf(suite)} ${ending}. ${stderr.trim().slice(-400)}`.trim(),
  );
}

export async function valuesFromCommand(commands: CommandsPort, suite: Suite, signal?: AbortSignal): Promise<Values> {
  const printed = await runSuiteCommand(commands, suite, 'env_from', suiteValues(suite), signal);
  return Object.fromEntries(
    [...printed.matchAll(/^([A-Za-z_]\w*)=(.*)$/gm)].map(([, name = '', value = '']) => [name, value]),
  );
}
