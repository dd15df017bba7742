import { shell } from 'electron';
import * as z from 'zod';
import { followRename } from '../agent/manage.ts';
import { batchSince } from '../batch/history/past-batches.ts';
import { MAX_FLOW_MEGABYTES } from '../flow/yaml/decode.ts';
import { linked } from '../library/flows/called-flows.ts';
import { loadFlowFile, stemOf } from '../library/flows/flow-file.ts';
import { isInLibrary } from '../library/flows/flow-parts.ts';
import type { Library } from '../library/library.ts';
import { openTrace } from '../trace/trace.ts';
import { call, nothing } from './ipc/call.ts';
import type { Services } from './services.ts';

export interface LibraryPushes {
  /** A flow's file changed, through Reprise or not. */
  'flow.changed': string;
}

export const flowId = z.string().min(1).max(255);
export const flowText = z
  .string()
  .max(MAX_FLOW_MEGABYTES * 2 ** 20, `A flow may hold at most ${MAX_FLOW_MEGABYTES} MB.`);

/** The window as the newest run first saw it, or else one of the flow's own pictures. */
export async function coverOf(library: Library, id: string): Promise<Uint8Array | undefined> {
  const fromRun = async () => {
    const [last] = await library.runs(id, 1);
    const trace = last && openTrace(last.trace);
    const first = trace?.model.steps.find(({ frames }) => frames.length > 0)?.frames[0];
    return first && trace?.frame(first.name);
  };
  const fromFlow = async () => {
    const png = await library.picture(id);
    return png === undefined ? undefined : Buffer.from(png, 'base64');
  };
  return (await fromRun().catch(() => undefined)) ?? fromFlow();
}

export function libraryCalls({ library, push }: Services) {
  library.watch((id) => push('flow.changed', id));
  const ofVersion = z.object({ flowId, versionId: z.string() });

  return {
    'library.list': call(nothing, async () => {
      const flows = [];
      for (const flow of await library.list()) flows.push({ ...flow, lastBatch: await batchSince(library.home, flow) });
      return flows;
    }),

    /** The flow of the library that a step of this one runs. */
    'library.called': call(z.object({ flowId, name: z.string() }), async ({ flowId, name }) => {
      const { file } =
        (await linked(await loadFlowFile(library.fileOf(flowId)), library.home)).flow.flows?.[name] ?? {};
      return file !== undefined && isInLibrary(library.home, file) ? stemOf(file) : undefined;
    }),

    'library.read': call(flowId, (id) => library.read(id)),
    'library.create': call(z.object({ name: z.string(), text: flowText }), ({ name, text }) =>
      library.create(name, text),
    ),
    'library.save': call(
      z.object({ flowId, text: flowText, revision: z.string(), reason: z.enum(['edited', 'fixed']) }),
      (edit) => library.save(edit.flowId, edit.text, edit.revision, edit.reason),
    ),
    'library.keep': call(z.object({ flowId, text: flowText }), (edit) =>
      library.versions(edit.flowId).keep(edit.text, 'edited'),
    ),
    'library.forget': call(z.object({ flowId, value: z.string().min(1) }), ({ flowId, value }) =>
      library.forgetValue(flowId, value),
    ),
    'library.rename': call(z.object({ flowId, name: z.string() }), async ({ flowId, name }) => {
      const renamed = await library.rename(flowId, name);
      await followRename(library.home, library.fileOf(flowId), renamed.file, name.trim());
      return renamed;
    }),
    'library.duplicate': call(flowId, (id) => library.duplicate(id)),
    'library.remove': call(flowId, (id) => library.remove(id)),
    'library.undoRemove': call(z.string(), (token) => library.undoRemove(token)),
    'library.reveal': call(flowId, (id) => shell.showItemInFolder(library.fileOf(id))),
    'versions.list': call(flowId, (id) => library.versions(id).list()),
    'versions.read': call(ofVersion, ({ flowId, versionId }) => library.versions(flowId).read(versionId)),
    'versions.restore': call(ofVersion, ({ flowId, versionId }) => library.restore(flowId, versionId)),
  };
}
