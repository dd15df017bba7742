import { dialog } from 'electron';
import { open } from 'node:fs/promises';
import pLimit from 'p-limit';
import * as z from 'zod';
import { allSteps } from '../flow/walk.ts';
import { picturesLeaving } from '../library/export/choices.ts';
import type { ExportChoices } from '../library/export/choices.ts';
import { contentsOf } from '../library/export/contents.ts';
import { documentPictures, exportFlow } from '../library/export/export-flow.ts';
import { keepChoices, lastChoices } from '../library/export/last-choices.ts';
import { loadFlowFile } from '../library/flows/flow-file.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { summarize } from '../library/flows/flow-summary.ts';
import { authorIn } from '../library/process/about.ts';
import { hooksAround } from '../library/flows/suite.ts';
import { fileError, readLimited, refuseToOverwrite, writeWhole } from '../trace/files.ts';
import { htmlReport } from '../trace/html-report.ts';
import { call, frameBox, nothing } from './ipc/call.ts';
import { flowId, flowText } from './library.ts';
import { saveAs, showLastSaved } from './save-as.ts';
import type { Services } from './services.ts';
import { arrivals } from './shell/arrivals.ts';

export interface SharingPushes {
  /** `files.take` has something. */
  'files.arrived': undefined;
}

interface LeavingPicture {
  readonly name: string;
  /** Base64. */
  readonly png: string;
  readonly label: string;
  readonly warning?: string;
}

const MAX_TRACE_MEGABYTES = 2000;

const choices = z.object({
  blackOut: z.record(z.string(), z.array(frameBox)),
  dropPictures: z.array(z.string()),
  dropValues: z.array(z.string()),
});

async function isZip(file: string): Promise<boolean> {
  try {
    const handle = await open(file);
    const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, 0).finally(() => handle.close());
    return buffer.equals(Buffer.from('PK\x03\x04'));
  } catch (error) {
    throw fileError('read', file, error);
  }
}

export function sharingCalls({ engine, library, runs, window }: Services) {
  const inTurn = pLimit(1);
  const load = (id: string) => loadFlowFile(library.fileOf(id));

  async function picturesOfDocument(loaded: LoadedFlow, chosen: ExportChoices): Promise<LeavingPicture[]> {
    const steps = allSteps(loaded.flow);
    const pictures = new Map<string, LeavingPicture>();
    for await (const [path, { name, bitmap }] of documentPictures(loaded, chosen, engine, library.home)) {
      const png = Buffer.from(await engine.desktop.images.encode(bitmap, { format: 'png' })).toString('base64');
      pictures.set(name, { name, png, label: steps.find((step) => step.path === path)?.intent ?? name });
    }
    return [...pictures.values()];
  }

  return {
    'sharing.contents': call(flowId, async (id) => {
      const loaded = await load(id);
      return {
        contents: contentsOf(loaded.flow),
        last: await lastChoices(loaded),
        purpose: loaded.flow.description ?? '',
        author: await authorIn(library.home),
      };
    }),

    'sharing.pictures': call(
      z.object({ flowId, isForRuns: z.boolean(), choices }),
      async ({ flowId, isForRuns, choices }) => {
        const loaded = await load(flowId);
        if (!isForRuns) return picturesOfDocument(loaded, choices);
        const pictures = await picturesLeaving(loaded, engine, choices.dropValues);
        return pictures.map(({ name, picture, steps, warning }): LeavingPicture => ({
          name,
          png: picture.png,
          label: steps[0] ?? name,
          warning,
        }));
      },
    ),

    'sharing.keepChoices': call(z.object({ flowId, choices }), ({ flowId, choices }) =>
      inTurn(async () => keepChoices(await load(flowId), choices)),
    ),

    'sharing.export': call(
      z.object({ flowId, as: z.enum(['flow', 'page', 'word']), choices }),
      async ({ flowId, as, choices }) => {
        const loaded = await load(flowId);
        return saveAs(window, flowId, as, (file) => exportFlow(loaded, file, engine, choices, library.home));
      },
    ),

    'sharing.saveRun': call(z.object({ runId: z.string(), as: z.enum(['page', 'trace']) }), ({ runId, as }) => {
      const trace = runs.trace(runId);
      const { flowName, startedAt } = trace.model.header;
      return saveAs(window, `${flowName} ${startedAt.slice(0, 10)}`, as, async (file) => {
        await refuseToOverwrite(file, [trace.file]);
        await writeWhole(
          file,
          as === 'page' ? await htmlReport(trace) : await readLimited(trace.file, MAX_TRACE_MEGABYTES),
        );
      });
    }),

    'sharing.reveal': call(nothing, showLastSaved),

    'files.take': call(nothing, () => arrivals.take()),

    'files.choose': call(nothing, async () => {
      const filters = [{ name: 'Flows and runs', extensions: ['yaml', 'yml', 'zip'] }];
      return (await dialog.showOpenDialog(window, { filters, properties: ['openFile'] })).filePaths[0];
    }),

    /** Says what a file is, by its content. Nothing is imported yet. */
    'files.inspect': call(
      z.string().min(1, 'That is not a file on this computer. Save it first, then drop it here.'),
      async (file) => {
        if (await isZip(file)) return { kind: 'run', runId: runs.idOf(file) } as const;
        const own = (await library.list()).find((entry) => entry.file === file);
        if (own) return { kind: 'own', flowId: own.id } as const;
        const { flow, text } = await loadFlowFile(file);
        return { kind: 'flow', text, summary: summarize(flow), hooks: await hooksAround(file) } as const;
      },
    ),

    /** The text is the one that was summarised, not the file, which may have changed since. */
    'files.import': call(z.object({ name: z.string(), text: flowText }), ({ name, text }) =>
      library.create(name, text, 'imported'),
    ),
  };
}
