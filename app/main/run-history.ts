import { existsSync } from 'node:fs';
import * as z from 'zod';
import { healthOf } from '../batch/history/health.ts';
import { batchSince } from '../batch/history/past-batches.ts';
import { searchRuns } from '../batch/history/search.ts';
import { Demonstration } from '../library/flows/demonstration.ts';
import { DAY_MS, summaryOf } from '../library/runs/history.ts';
import { call } from './ipc/call.ts';
import { flowId } from './library.ts';
import type { Services } from './services.ts';

const MAX_LISTED = 5000;

const query = z.object({
  flowId: flowId.optional(),
  text: z.string().max(500).optional(),
  status: z.string().optional(),
  since: z.iso.datetime().optional(),
  until: z.iso.datetime().optional(),
  batch: z.string().optional(),
  limit: z
    .int()
    .min(1)
    .transform((limit) => Math.min(limit, MAX_LISTED)),
});

export function runHistoryCalls({ library, runs }: Services) {
  const { home } = library;
  return {
    'runs.search': call(query, async ({ flowId: only, ...rest }) => {
      const flows = (await library.list()).filter(({ id }) => (only ?? id) === id);
      const found = await searchRuns(home, flows, rest);
      const listed = found.runs.map(({ trace, batch, ...run }) => ({
        ...run,
        runId: trace && runs.idOf(trace),
        batch: batch && { ...batch, source: batch.source && existsSync(batch.source.data) ? batch.source : undefined },
      }));
      return { runs: listed, hasMore: found.hasMore };
    }),

    /** How each step fared in the flow's newest run. */
    'runs.latest': call(flowId, async (id) => {
      const [last] = await library.runs(id, 1);
      if (!last) return undefined;
      const { trace, startedAt, status, durationMs, reason } = last;
      const run = { runId: runs.idOf(trace), startedAt, status, durationMs, reason };
      const { model } = runs.trace(run.runId, true);
      const steps = model.steps.map(({ path, intent, result }) => ({ path, intent, result }));
      return { ...run, ...(model.result && summaryOf(model.result)), steps, outputs: model.result?.outputs ?? {} };
    }),

    'runs.latestBatch': call(flowId, async (id) =>
      batchSince(home, { file: library.fileOf(id), lastRun: (await library.runs(id, 1))[0] }),
    ),

    'runs.health': call(flowId, (id) => healthOf(home, library.fileOf(id))),
    'runs.setTimeByHand': call(z.object({ flowId, ms: z.number().positive().max(DAY_MS) }), ({ flowId, ms }) =>
      new Demonstration(home, library.fileOf(flowId)).setByHandMs(ms),
    ),
  };
}
