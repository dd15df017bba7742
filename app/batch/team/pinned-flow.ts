import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import type { Flow } from '../../flow/model.ts';
import { allSteps } from '../../flow/walk.ts';
import { linked } from '../../library/flows/called-flows.ts';
import { loadFlowFile } from '../../library/flows/flow-file.ts';
import type { LoadedFlow } from '../../library/flows/flow-file.ts';
import { baselineOf } from '../../player/checks/baseline.ts';
import { namedFile } from '../../player/workflow/named-file.ts';
import { readLimited, writeWhole } from '../../trace/files.ts';
import { MAX_PINNED_FILES } from './protocol.ts';
import type { PinnedFile } from './protocol.ts';

const MAX_BASELINE_MEGABYTES = 16;

const refusal = (file: string, problem: string) => new RepriseError('INVALID_ARGS', `${file}: ${problem}`);

/** The flow, and those that it carries within its own file. */
const withCarried = (flow: Flow): Flow[] => [
  flow,
  ...Object.values(flow.flows ?? {}).flatMap((called) => (called.file ? [] : withCarried(called.flow))),
];

async function calledBy({ flow, file }: LoadedFlow, home: string): Promise<[name: string, called: LoadedFlow][]> {
  const [handlers] = flow.workflow?.handlerFiles ?? [];
  if (handlers)
    throw refusal(
      file,
      `a desktop's owner could not see what ${handlers.file} does. Move its handlers into the workflow.`,
    );
  const calls = withCarried(flow)
    .flatMap(({ flows = {} }) => Object.entries(flows))
    .flatMap(([name, { file: own, ...called }]): [string, LoadedFlow][] =>
      own ? [[name, { ...called, file: own, findings: [] }]] : [],
    );
  for (const phase of flow.workflow?.phases ?? []) {
    if (phase.kind !== 'subflow') continue;
    const name = phase.file.replaceAll('{workflow.dir}', () => dirname(file));
    if (/\{\w+\./.test(name))
      throw refusal(file, `the subflow ${phase.file} is chosen during the run, so it cannot be sent along.`);
    calls.push([phase.file, await linked(await loadFlowFile(namedFile(name, file, home, existsSync)), home)]);
  }
  return calls;
}

/** The texts of a linked flow and of all that it calls, as they are now. Also gives each as a flow. */
export async function pinFlow(root: LoadedFlow, home: string): Promise<{ files: PinnedFile[]; flows: Flow[] }> {
  const found = [root];
  const files: PinnedFile[] = [];
  for (const loaded of found) {
    const calls = (await calledBy(loaded, home)).map(([name, called]) => {
      const place = found.findIndex(({ file }) => file === called.file);
      return [name, place < 0 ? found.push(called) - 1 : place] as const;
    });
    if (found.length > MAX_PINNED_FILES)
      throw refusal(root.file, `a hub takes ${MAX_PINNED_FILES} flow files a batch.`);
    const checks = withCarried(loaded.flow)
      .flatMap(allSteps)
      .filter((step) => step.kind === 'screenshot');
    const baselines = checks
      .flatMap(({ name, disabled }) => (disabled ? [] : name))
      .map(async (name) => {
        const png = await readLimited(baselineOf(loaded.file, name), MAX_BASELINE_MEGABYTES);
        return [name, png.toString('base64')] as const;
      });
    files.push({
      text: loaded.text,
      calls: Object.fromEntries(calls),
      baselines: Object.fromEntries(await Promise.all(baselines)),
    });
  }
  return { files, flows: found.flatMap(({ flow }) => withCarried(flow)) };
}

/**
 * Writes the files into a folder, and loads the first. It can call only what came with it, and never a flow of this
 * machine. `subflows` are those that any of them starts as a workflow's phase.
 */
export async function unpackFlow(files: readonly PinnedFile[], folder: string, home: string) {
  const paths = files.map((_, place) => join(folder, `${place}.flow.yaml`));
  for (const [place, { text, baselines }] of files.entries()) {
    const path = paths[place]!;
    await writeWhole(path, text, { flush: false });
    for (const [name, png] of Object.entries(baselines))
      await writeWhole(baselineOf(path, name), Buffer.from(png, 'base64'), { flush: false });
  }
  function pinnedFile(name: string, caller: string): string {
    const { calls = {} } = files[paths.indexOf(caller)] ?? {};
    const path = Object.hasOwn(calls, name) && paths[calls[name]!];
    if (path) return path;
    throw new RepriseError('NOT_ALLOWED', `"${name}" did not come with the batch, so it is not run.`);
  }
  const load = async (path: string) => linked({ ...(await loadFlowFile(path)), pinnedFile }, home);

  const subflows: Flow[] = [];
  for (const path of paths)
    for (const phase of (await loadFlowFile(path)).flow.workflow?.phases ?? [])
      if (phase.kind === 'subflow') subflows.push((await load(pinnedFile(phase.file, path))).flow);
  return { loaded: await load(paths[0]!), subflows };
}
