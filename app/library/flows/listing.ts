import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { messageOf } from '../../desktop/errors.ts';
import { countSteps } from '../../flow/numbers.ts';
import { ifMissing, writeWhole } from '../../trace/files.ts';
import { loadFlowFile, stemOf } from './flow-file.ts';
import { FLOW_ENDING } from './flow-parts.ts';
import { History } from '../runs/history.ts';
import type { RunSummary } from '../runs/history.ts';
import { installedVersion } from '../release.ts';

const AT_ONCE = 32;

const factsSchema = z.object({
  name: z.string(),
  description: z.string().optional(),
  /** Part of its window's title. */
  window: z.string().optional(),
  steps: z.number(),
  /** Why it cannot be run as it is. */
  problem: z.string().optional(),
});

const cacheSchema = z.record(z.string(), z.object({ stamp: z.string(), facts: factsSchema }));

type Facts = z.infer<typeof factsSchema>;
type Cache = z.infer<typeof cacheSchema>;

export interface FlowEntry extends Facts {
  /** Its file's name, without the ending. */
  readonly id: string;
  readonly file: string;
  readonly modifiedAt: number;
  readonly lastRun?: RunSummary;
}

async function factsOf(file: string): Promise<Facts> {
  try {
    const { flow } = await loadFlowFile(file);
    return {
      name: flow.name,
      description: flow.description,
      window: flow.surface?.title,
      steps: countSteps(flow),
    };
  } catch (error) {
    return { name: stemOf(file), steps: 0, problem: messageOf(error).replaceAll(`${file}:`, 'Line ') };
  }
}

/** By name. Only files that changed since the last listing are read. */
export async function listFlows(home: string): Promise<FlowEntry[]> {
  const cacheFile = join(home, 'cache', 'flows.json');
  const cached = await readFile(cacheFile, 'utf8')
    .then((text) => cacheSchema.parse(JSON.parse(text)))
    .catch((): Cache => ({}));
  const cache: Cache = {};
  const release = installedVersion();

  async function entryOf(name: string): Promise<FlowEntry> {
    const file = join(home, 'flows', name);
    const stats = await stat(file).catch(() => undefined);
    const stamp = `${release} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
    const facts = cached[name]?.stamp === stamp ? cached[name].facts : await factsOf(file);
    cache[name] = { stamp, facts };
    const [lastRun] = await History.of(home, file)
      .list(1)
      .catch(() => []);
    return { ...facts, id: name.slice(0, -FLOW_ENDING.length), file, modifiedAt: stats?.mtimeMs ?? 0, lastRun };
  }

  const names = (await readdir(join(home, 'flows')).catch(ifMissing([]))).filter((name) => name.endsWith(FLOW_ENDING));
  const limit = pLimit(AT_ONCE);
  const entries = await Promise.all(names.map((name) => limit(entryOf, name)));
  if (names.some((name) => cached[name]?.stamp !== cache[name]?.stamp)) {
    // A read-only library still lists, only more slowly.
    await writeWhole(cacheFile, JSON.stringify(cache), { flush: false }).catch(() => undefined);
  }
  const collator = new Intl.Collator(undefined, { numeric: true });
  return entries.sort((a, b) => collator.compare(a.name, b.name));
}
