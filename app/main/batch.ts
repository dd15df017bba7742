import { app, dialog, shell } from 'electron';
import { basename } from 'node:path';
import * as z from 'zod';
import { BatchPreview } from '../batch/preview.ts';
import { saveResultsAs } from '../batch/results/results-file.ts';
import { runBatch } from '../batch/run-batch.ts';
import { linked } from '../library/flows/called-flows.ts';
import { readingSchema } from '../library/sheet/reading.ts';
import type { BatchProgress } from '../batch/batch-session.ts';
import { loadFlowFile } from '../library/flows/flow-file.ts';
import { lastFrame } from '../trace/model.ts';
import { batchOnBar } from './batch-on-bar.ts';
import { call, nothing } from './ipc/call.ts';
import { flowId } from './library.ts';
import { targetsOf } from './run.ts';
import type { Services } from './services.ts';
import { stopKeyOf } from './settings.ts';

export interface BatchPushes {
  /** A row began or ended. */
  'batch.changed': BatchProgress;
}

const texts = z.record(z.string(), z.string());
const row = z.int().min(1);
const source = readingSchema.extend({
  data: z.string().min(1, 'That is not a file on this computer. Save it first, then drop it here.'),
  sheet: z.string().optional(),
  columns: texts.optional(),
  key: z.string().optional(),
});
export const ofBatch = z.object({ flowId, source });
const start = ofBatch.extend({
  how: z.enum(['resume', 'retry', 'again', 'step', 'rehearse']),
  row: row.optional(),
  values: texts,
  secrets: texts,
});

export async function askForResultsFile(window: Services['window'], data: string): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: data.replace(/(\.\w+)?$/, ' results.xlsx'),
    filters: [
      { name: 'Excel workbook', extensions: ['xlsx'] },
      { name: 'CSV', extensions: ['csv'] },
    ],
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  if (canceled) return undefined;
  return /\.(xlsx|csv|tsv)$/i.test(filePath) ? filePath : `${filePath}.xlsx`;
}

export function batchCalls({ engine, library, runs, activities, window, push }: Services) {
  const { home } = library;
  const preview = new BatchPreview(home);
  const load = async (id: string) => linked(await loadFlowFile(library.fileOf(id)), library.home);

  async function run({ flowId, source, how, row, values, secrets }: z.infer<typeof start>) {
    // The page's choice of file and values must outlive a crash in the batch that is about to start.
    window.webContents.session.flushStorageData();
    const loaded = await load(flowId);
    const plan = { kind: 'running', stopKey: (await stopKeyOf(home)).words, isTarget: targetsOf(loaded.flow) } as const;
    return activities.during(plan, async (session) => {
      const bar = batchOnBar(loaded.flow, session, runs);
      if (how === 'step') session.controls.step();
      try {
        const { status, reason, trace, warnings, rows } = await runBatch(engine, loaded, {
          ...source,
          home,
          values,
          folder: app.getPath('documents'),
          environment: Object.keys(secrets).length > 0 ? { ...process.env, ...secrets } : undefined,
          mode: how === 'again' ? 'again' : 'auto',
          retryFailed: how === 'retry',
          rehearse: how === 'rehearse',
          only: row === undefined ? undefined : [row],
          waitWhileLocked: true,
          signal: session.signal,
          attendant: session.controls,
          ...bar,
          onPlanned: (batch) => (preview.running = batch),
          onProgress(now) {
            bar.onProgress(now);
            push('batch.changed', now);
          },
        });
        const shown = trace ?? (row === undefined ? undefined : rows[row - 1]?.trace);
        return {
          status,
          reason: reason ?? (row === undefined ? undefined : rows[row - 1]?.reason),
          warnings,
          runId: shown && runs.idOf(shown),
        };
      } finally {
        runs.live = undefined;
        preview.running = undefined;
      }
    });
  }

  return {
    'batch.choose': call(nothing, async () => {
      const filters = [
        { name: 'Spreadsheets', extensions: ['xlsx', 'xlsm', 'csv', 'tsv', 'txt'] },
        { name: 'All files', extensions: ['*'] },
      ];
      return (await dialog.showOpenDialog(window, { filters, properties: ['openFile'] })).filePaths[0];
    }),

    'batch.open': call(
      ofBatch.extend({ status: z.string().optional(), page: z.int().min(0) }),
      async ({ flowId, source, status, page }) => {
        const { table, ...rest } = await preview.view(await load(flowId), source, status, page);
        const rows = table?.rows.map(({ trace, ...result }) => ({ ...result, runId: trace && runs.idOf(trace) })) ?? [];
        return { ...rest, name: basename(source.data), table: table && { ...table, rows } };
      },
    ),

    'batch.start': call(start, run),

    /** What a person needs to look an uncertain row up in its program. */
    'batch.evidence': call(z.string(), (runId) => {
      const { model } = runs.trace(runId);
      return { frame: lastFrame(model), values: model.params };
    }),

    'batch.decide': call(ofBatch.extend({ row, posted: z.boolean() }), async ({ flowId, source, row, posted }) =>
      preview.decide(await load(flowId), source, row, posted),
    ),

    'batch.saveResults': call(ofBatch, async ({ flowId, source }) => {
      const file = await askForResultsFile(window, source.data);
      if (file === undefined) return undefined;
      await saveResultsAs(await preview.planned(await load(flowId), source), file);
      return basename(file);
    }),

    'batch.reveal': call(ofBatch, async ({ flowId, source }) => {
      const file = (await preview.planned(await load(flowId), source)).ledger.currentResults;
      if (file) shell.showItemInFolder(file);
    }),
  };
}
