import { sep } from 'node:path';
import * as z from 'zod';
import { pointAt } from '../assist/pointing.ts';
import { Demonstration } from '../library/flows/demonstration.ts';
import { History } from '../library/runs/history.ts';
import { PassedRuns } from '../library/runs/passed-runs.ts';
import { referenceFor } from '../library/runs/reference.ts';
import type { RunArchive } from '../library/runs/reference.ts';
import { readScene } from '../sight/read-scene.ts';
import { outcomeOf } from '../trace/model.ts';
import type { Trace } from '../trace/trace.ts';
import { tracedFlow } from '../trace/traced-flow.ts';
import { call, framePoint } from './ipc/call.ts';
import type { Services } from './services.ts';

export function inspectCalls({ engine, library, runs }: Services) {
  const runId = z.string();
  const named = z.object({ runId, name: z.string() });
  const pasts = new WeakMap<Trace, Promise<RunArchive | undefined>>();

  /** The flow that a run belongs to, if that is in this library. Renaming a flow moves its runs, so the folder tells. */
  async function ownerOf({ file, model }: Trace): Promise<string | undefined> {
    const flows = await library.list();
    const { flowFile = '' } = model.header;
    return (
      flows.find((flow) => file.startsWith(History.of(library.home, flow.file).folder + sep)) ??
      flows.find((flow) => flow.file === flowFile)
    )?.id;
  }

  async function pastOf(trace: Trace): Promise<RunArchive | undefined> {
    const owner = await ownerOf(trace);
    if (owner === undefined) return undefined;
    const [home, file] = [library.home, library.fileOf(owner)];
    const passed = await PassedRuns.of(History.of(home, file), trace.model.header.id);
    return { runs: passed, demonstration: new Demonstration(home, file) };
  }

  return {
    'runs.open': call(runId, async (id) => {
      const trace = runs.trace(id, true);
      const isLive = trace === runs.live && !trace.model.result;
      const outcome = isLive ? undefined : outcomeOf(trace.model);
      return { model: trace.model, outcome, numbers: tracedFlow(trace).numbers, flowId: await ownerOf(trace) };
    }),
    'runs.pictures': call(runId, (id) => tracedFlow(runs.trace(id)).pictures),

    /** What to put beside this frame of a step. */
    'runs.reference': call(named.extend({ index: z.int() }), async ({ runId, name, index }) => {
      const trace = runs.trace(runId);
      const frame = trace.model.steps.flatMap(({ frames }) => frames).findLast((other) => other.name === name);
      if (!pasts.has(trace)) pasts.set(trace, pastOf(trace));
      const reference = frame && (await referenceFor({ trace, index, frame }, engine, await pasts.get(trace)));
      return reference && reference.kind !== 'recorded'
        ? { ...reference, trace: runs.idOf(reference.trace) }
        : reference;
    }),
    'runs.flowText': call(runId, (id) => runs.trace(id).flowText()),
    'runs.reading': call(named, ({ runId, name }) => runs.trace(runId).reading(name)),
    'runs.tree': call(named, ({ runId, name }) => runs.trace(runId).tree(name)),

    /** Names what lies at the point of a saved frame, and then seeks it there as a run would. */
    'runs.point': call(named.extend({ point: framePoint }), async ({ runId, name, point }) => {
      const { images } = engine.desktop;
      const view = {
        scene: await readScene(await images.decode(await runs.frame(runId, name)), engine.reader),
        origin: { x: 0, y: 0 },
      };
      return pointAt(point, view, engine, runs.trace(runId).model.params);
    }),
  };
}
