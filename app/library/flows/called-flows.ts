import { readdir, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { messageOf, RepriseError } from '../../desktop/errors.ts';
import type { CalledFlow, Finding, Flow, Step } from '../../flow/model.ts';
import { MAX_CALL_DEPTH } from '../../flow/model.ts';
import { namesOf } from '../../flow/names.ts';
import { readFlow } from '../../flow/read.ts';
import { didYouMean } from '../../flow/suggest.ts';
import { allSteps } from '../../flow/walk.ts';
import { loadFlowFile, readFlowText, stemOf } from './flow-file.ts';
import type { LoadedFlow } from './flow-file.ts';
import { FLOW_ENDING } from './flow-parts.ts';

const MAX_CALLS = 1000;

const isFile = async (file: string) => (await stat(file).catch(() => undefined))?.isFile() ?? false;
const isSame = (a: string, b: string) => a.normalize().toLowerCase() === b.normalize().toLowerCase();

/** By its path or its file's name, and else by the name inside it. Also gives the names that the folder has. */
async function findIn(folder: string, name: string): Promise<{ files: string[]; names: string[] }> {
  if (/\.ya?ml$/i.test(name) && (await isFile(resolve(folder, name))))
    return { files: [resolve(folder, name)], names: [] };
  const all = (await readdir(folder).catch(() => []))
    .filter((file) => /\.ya?ml$/i.test(file))
    .map((file) => join(folder, file));
  const named = all.filter((file) => file.endsWith(FLOW_ENDING) && isSame(stemOf(file), name));
  if (named.length > 0) return { files: named, names: [] };
  const names: string[] = [];
  for (const file of all) names.push(readFlow(await readFlowText(file).catch(() => '')).partial?.name ?? '');
  return {
    files: all.filter((file, at) => isSame(names[at] || stemOf(file), name) || isSame(stemOf(file), name)),
    names,
  };
}

/** A call that cannot be made, at the step of the outermost flow that leads to it. */
export class BrokenCall extends RepriseError {
  constructor(
    file: string,
    readonly finding: Finding,
  ) {
    super('INVALID_ARGS', `${file}:${finding.line}:${finding.column}: ${finding.message}`);
  }
}

class Linker {
  private calls = 0;

  constructor(
    private readonly root: LoadedFlow,
    private readonly home: string,
  ) {}

  /** `chain` holds the flows that lead here, and `first` the outermost flow's step. */
  async link(own: CalledFlow, chain: readonly CalledFlow[], given: readonly string[], first?: Step): Promise<Flow> {
    const flows = new Map<string, CalledFlow>();
    for (const step of allSteps(own.flow)) {
      if (step.kind !== 'act' || step.action.kind !== 'run-flow' || step.disabled) continue;
      const { flow: name, inputs } = step.action;
      try {
        const called = await this.find(name, own.file ?? this.root.file);
        const names = [...chain, own, called].map(({ flow }) => `"${flow.name}"`).join(', which runs ');
        if ([...chain, own].some(({ text }) => text === called.text))
          throw new Error(`A flow may not run itself: ${names}.`);
        if (chain.length >= MAX_CALL_DEPTH || ++this.calls > MAX_CALLS)
          throw new Error(`Flows may run one another ${MAX_CALL_DEPTH} deep, in ${MAX_CALLS} steps at most.`);
        const known = [...given, ...own.flow.params.map((param) => param.name), ...Object.keys(inputs)];
        const flow = await this.link(
          called,
          [...chain, own],
          known.filter((each) => namesOf(called.flow).includes(each)),
          first ?? step,
        );
        checkInputs(flow, Object.keys(inputs), known);
        flows.set(name, { ...called, flow });
      } catch (error) {
        if (error instanceof BrokenCall) throw error;
        const position = (first ?? step).position ?? { line: 1, column: 1 };
        throw new BrokenCall(this.root.file, { ...position, severity: 'error', message: messageOf(error) });
      }
    }
    return flows.size > 0 ? { ...own.flow, flows: Object.fromEntries(flows) } : own.flow;
  }

  private async find(name: string, caller: string): Promise<CalledFlow> {
    const carried = Object.entries(this.root.flow.flows ?? {}).find(
      ([other, { file }]) => !file && isSame(other, name),
    );
    if (carried) return carried[1];
    if (this.root.pinnedFile) return loadFlowFile(this.root.pinnedFile(name, caller));
    const known: string[] = [];
    for (const folder of new Set([dirname(caller), join(this.home, 'flows')])) {
      const { files, names } = await findIn(folder, name);
      const [file, other] = files;
      if (other) throw new Error(`Both ${file} and ${other} are the flow "${name}". Name one by its file.`);
      if (file) return loadFlowFile(file);
      known.push(...names);
    }
    throw new Error(`There is no flow "${name}" beside this one or in the library.${didYouMean(name, known)}`);
  }
}

function checkInputs(flow: Flow, inputs: readonly string[], known: readonly string[]): void {
  const names = namesOf(flow);
  const unknown = inputs.find((name) => !names.includes(name));
  if (unknown) throw new Error(`"${flow.name}" has no parameter named "${unknown}".${didYouMean(unknown, names)}`);
  const missing = flow.params.find(
    (param) => !param.secret && param.default === undefined && !known.includes(param.name),
  );
  if (missing) throw new Error(`"${flow.name}" needs a value for "${missing.name}". Add: with "…" as ${missing.name}`);
}

const linkedFlows = new WeakSet<Flow>();

/** The flow with all that it runs loaded into it. A missing or circular one is refused here, before anything is done. */
export async function linked(loaded: LoadedFlow, home: string): Promise<LoadedFlow> {
  if (linkedFlows.has(loaded.flow)) return loaded;
  const flow = await new Linker(loaded, home).link(loaded, [], []);
  if (flow === loaded.flow) return loaded;
  linkedFlows.add(flow);
  return { ...loaded, flow };
}
