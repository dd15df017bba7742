import { isAbsolute, resolve } from 'node:path';
import { RepriseError } from '../desktop/errors.ts';
import type { Flow } from '../flow/model.ts';
import { summarize } from '../library/flows/flow-summary.ts';
import type { Settings } from '../library/settings.ts';
import { valuesBeside } from '../library/runs/values.ts';

export const SWITCHES = ['act', 'input', 'guessed', 'clipboard', 'files', 'shell', 'secrets'] as const;
export type Switch = (typeof SWITCHES)[number];

export interface Grants {
  readonly allow: readonly string[];
  readonly folders: readonly string[];
}

export class SwitchedOff extends RepriseError {
  constructor(
    readonly switches: readonly Switch[],
    why: string,
  ) {
    const folder = switches.includes('files') ? ' --folder FOLDER' : '';
    super(
      'NOT_ALLOWED',
      `${why}, which needs the switch ${switches.map((name) => `"${name}"`).join(' and ')}. ` +
        `Only the user can turn it on: in Reprise's settings, or with "reprise mcp --allow ${switches.join()}${folder}".`,
    );
  }
}

/** What the command line and the settings allow together. */
export function grantsOf(flags: Grants, { mcp, allowGuessedClicks }: Settings): Grants {
  return {
    allow: [...flags.allow, ...(mcp?.allow ?? []), ...(allowGuessedClicks ? ['guessed'] : [])],
    folders: [
      ...flags.folders.map((folder) => resolve(folder)),
      ...(mcp?.folders ?? []).map((folder) => folder.trim()).filter((folder) => isAbsolute(folder)),
    ],
  };
}

export function demand({ allow }: Grants, needed: readonly Switch[], why: string): void {
  const off = needed.filter((name) => !allow.includes(name));
  if (off.length > 0) throw new SwitchedOff(off, why);
}

/** A flow must not be a way round a switch. Its paths and commands are templates, so any of them counts as the shell. */
export function demandForFlow(grants: Grants, flow: Flow): void {
  const { warnings, secrets, variables } = summarize(flow);
  for (const { kind, text } of warnings)
    demand(grants, kind === 'guessed' ? ['input', 'guessed'] : ['shell'], `The flow does this: "${text}"`);
  const stored = secrets.filter((name) => !flow.params.some((param) => param.name === name && param.default));
  if (stored.length > 0) demand(grants, ['secrets'], `The flow uses the secret ${stored.join(', ')}`);
  if (variables.length > 0) demand(grants, ['secrets'], `The flow reads ${variables.join(', ')} from the environment`);
}

/** A value in the file beside a flow is a secret unless the flow declares it, so declaring it anew would reveal it. */
export async function demandForValuesBeside(grants: Grants, file: string, flow: Flow, old?: Flow): Promise<void> {
  const isPlain = (name: string, { params }: Flow) => params.some((param) => param.name === name && !param.secret);
  const revealed = Object.keys(await valuesBeside(file)).filter(
    (name) => flow.params.some((param) => param.name === name) && !(old && isPlain(name, old)),
  );
  if (revealed.length > 0) demand(grants, ['secrets'], `The flow uses the secret ${revealed.join(', ')}`);
}
