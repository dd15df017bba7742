import { existsSync } from 'node:fs';
import type { CalledFlow, Flow } from '../flow/model.ts';
import { readFlow } from '../flow/read.ts';
import { linked } from '../library/flows/called-flows.ts';
import { loadFlowFile, readFlowText, stemOf } from '../library/flows/flow-file.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { isInLibrary, partsOf } from '../library/flows/flow-parts.ts';
import { summarize } from '../library/flows/flow-summary.ts';
import type { FlowSummary } from '../library/flows/flow-summary.ts';
import { revisionOf, Versions } from '../library/flows/versions.ts';
import type { VersionReason } from '../library/flows/versions.ts';
import { namedFile } from '../player/workflow/named-file.ts';

const MADE_IN_THE_APP: readonly VersionReason[] = ['edited', 'fixed', 'recording', 'recorded'];

type FlowFile = Pick<LoadedFlow, 'flow' | 'file'>;

/** With a secret, the windows that it could be typed into count too. */
export const permissionWords = ({
  warnings,
  secrets,
  variables,
  windows,
}: Pick<FlowSummary, 'warnings' | 'secrets' | 'variables' | 'windows'>): string[] => [
  ...warnings.map(({ text }) => text.replace(', which this summary does not cover', '')),
  ...secrets.map((name) => `Reads the secret ${name}`),
  ...variables.map((name) => `Reads the environment variable ${name}`),
  ...(secrets.length + variables.length > 0 ? windows.map((title) => `May type those into the window ${title}`) : []),
];

/** What one file does beyond typing and clicking. */
function permissionsIn(flow: Flow): string[] {
  const carried = Object.entries(flow.flows ?? {}).filter(([, { file }]) => file === undefined);
  return permissionWords(summarize({ ...flow, flows: Object.fromEntries(carried) }));
}

/** The flow's own file, and each that it calls. A subflow whose name is worked out in the run cannot be followed. */
async function filesOf(home: string, own: FlowFile, found = new Map<string, FlowFile>()): Promise<FlowFile[]> {
  found.set(own.file, own);
  const called: CalledFlow[] = Object.values(own.flow.flows ?? {});
  for (const phase of own.flow.workflow?.phases ?? []) {
    if (phase.kind !== 'subflow') continue;
    const loading = loadFlowFile(namedFile(phase.file, own.file, home, existsSync)).then((loaded) =>
      linked(loaded, home),
    );
    called.push(
      ...(await loading.then(
        (loaded) => [loaded],
        () => [],
      )),
    );
  }
  for (const { flow, file } of called) if (file && !found.has(file)) await filesOf(home, { flow, file }, found);
  return [...found.values()];
}

/** With those of its files of handlers, which are no flows and so are known by their content. */
async function permissionsOfFile(home: string, { flow, file }: FlowFile): Promise<string[]> {
  const ofHandlers = (flow.workflow?.handlerFiles ?? []).map(async (handlers) => {
    const text = await readFlowText(namedFile(handlers.file, file, home, existsSync)).catch(() => '');
    return `Runs ${handlers.file} as it is now (${revisionOf(text).slice(0, 8)})`;
  });
  return [...permissionsIn(flow), ...(await Promise.all(ofHandlers))];
}

/** Whether the edit that brought the permission into this file was made in the app. */
async function wasAddedInApp(home: string, { file }: FlowFile, permission: string): Promise<boolean> {
  if (!isInLibrary(home, file)) return false;
  const versions = new Versions(partsOf(home, stemOf(file)).versions);
  let reason: VersionReason = 'outside';
  for (const version of await versions.list()) {
    const { flow } = readFlow(await versions.read(version.id));
    if (flow && !permissionsIn(flow).includes(permission)) return MADE_IN_THE_APP.includes(reason);
    // A version with errors may hold the permission, and so vouches for nothing.
    if (flow ?? !MADE_IN_THE_APP.includes(version.reason)) reason = version.reason;
  }
  return false;
}

/** All that the flow does beyond typing and clicking, in words. `loaded` is linked. */
export async function permissionsOf(home: string, loaded: LoadedFlow): Promise<string[]> {
  const files = await filesOf(home, loaded);
  return [...new Set((await Promise.all(files.map((file) => permissionsOfFile(home, file)))).flat())];
}

/** Those that nobody has agreed to, or added in the app. */
export async function unconsented(home: string, loaded: LoadedFlow, consent: readonly string[]): Promise<string[]> {
  const open = new Set<string>();
  for (const file of await filesOf(home, loaded)) {
    for (const permission of await permissionsOfFile(home, file))
      if (!consent.includes(permission) && !(await wasAddedInApp(home, file, permission))) open.add(permission);
  }
  return [...open];
}
