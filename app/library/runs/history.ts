import { createHash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { rm } from '../../desktop/file-changes.ts';
import type { RunResult } from '../../player/events.ts';
import type { CommitEntry } from '../../player/options.ts';
import { ifMissing, isLeftOver, truePath, writeWhole } from '../../trace/files.ts';
import { openCommits, outcomeOf } from '../../trace/model.ts';
import { commitEntrySchema } from '../../trace/schema.ts';
import { hideSecrets } from '../../trace/secrets.ts';
import { openTrace } from '../../trace/trace.ts';
import { stemOf } from '../flows/flow-file.ts';
import { isInLibrary } from '../flows/flow-parts.ts';
import { readJournal } from './journal.ts';
import { SealedValues } from './sealed-values.ts';
import type { Settings } from '../settings.ts';

export const RUN_JOURNAL = { format: 'reprise-commits', version: 1 };

export const DAY_MS = 86_400_000;
const SUMMARY = '.json';
const VALUES = '.values';

const summarySchema = z.object({
  version: z.literal(1),
  id: z.string(),
  startedAt: z.string(),
  /** `running` until it ends. */
  status: z.enum(['running', 'passed', 'failed', 'blocked', 'uncertain', 'stopped', 'error']),
  durationMs: z.number().optional(),
  reason: z.string().optional(),
  pid: z.number().optional(),
  /** In a continued run, the id of the run that it began as. */
  firstRun: z.string().optional(),
  /** It may have posted, and a person has said that they looked. */
  isChecked: z.boolean().optional(),
  /** Only when it was written outside the library, with `--trace`. */
  trace: z.string().optional(),
});

export type RunSummary = Omit<z.infer<typeof summarySchema>, 'trace'> & { readonly trace: string };

/** Ids sort by time, so the newest runs are found from a folder's names alone. */
export function newRunId(startedAt: Date): string {
  return `${startedAt.toISOString().replace(/[-:.]/g, '')}-${randomBytes(3).toString('hex')}`;
}

export const dateOfRun = (id: string): Date =>
  new Date(id.replace(/^(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\d).*/, '$1-$2-$3:$4:$5Z'));

export const idOfDaysAgo = (days: number): string => newRunId(new Date(Date.now() - days * DAY_MS));

export function summaryOf({
  status,
  durationMs,
  reason,
}: RunResult): Pick<RunSummary, 'status' | 'durationMs' | 'reason'> {
  return { status, durationMs, reason };
}

export function isAlive(pid: number | undefined): boolean {
  try {
    return pid !== undefined && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A trace that cannot be read may hold anything. */
function mentions(traceFile: string, secret: string): boolean {
  try {
    const trace = openTrace(traceFile);
    const text = trace.flowText() + JSON.stringify(trace.model);
    return hideSecrets(text, new Set([secret])) !== text;
  } catch {
    return existsSync(traceFile);
  }
}

async function filesIn(folder: string, ending: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch(ifMissing([]));
  return names.filter((name) => name.endsWith(ending)).map((name) => join(folder, name));
}

/** The runs of one flow: a folder with a summary, a trace and perhaps a commit journal and values for each. */
export class History {
  constructor(readonly folder: string) {}

  /** A flow of the library is known by its name, and any other by its path. */
  static of(home: string, flowFile: string): History {
    const key = isInLibrary(home, flowFile)
      ? stemOf(flowFile)
      : `_${createHash('sha256').update(truePath(flowFile)).digest('hex').slice(0, 16)}`;
    return new History(join(home, 'runs', key));
  }

  get batchesFolder(): string {
    return join(this.folder, 'batches');
  }

  traceFile(id: string): string {
    return join(this.folder, `${id}.trace.zip`);
  }

  journalFile(id: string): string {
    return join(this.folder, `${id}.journal`);
  }

  /** A run and all that continue it share one file, under the first one's id. */
  valuesOf(firstRun: string): SealedValues {
    return new SealedValues(join(this.folder, firstRun + VALUES));
  }

  async save({ trace, ...summary }: Omit<RunSummary, 'version'>): Promise<void> {
    const stored = { version: 1, ...summary, ...(trace !== this.traceFile(summary.id) && { trace }) };
    await writeWhole(join(this.folder, summary.id + SUMMARY), JSON.stringify(stored), { flush: false });
  }

  /** Newest first. A damaged summary is left out. */
  async list(limit = 200): Promise<RunSummary[]> {
    const summaries: RunSummary[] = [];
    for (const id of await this.ids()) {
      if (summaries.length === limit) break;
      const summary = await this.read(id).catch(() => undefined);
      if (summary) summaries.push(summary);
    }
    return summaries;
  }

  /** The newest run always stays, and so does one that is uncertain. A trace outside the library is the user's, and is never deleted. */
  async prune({ keepRunsDays, keepRunsPerFlow }: Settings): Promise<void> {
    const oldestKept = idOfDaysAgo(keepRunsDays);
    const expired = (await this.ids()).filter(
      (id, index) => index > 0 && (index >= keepRunsPerFlow || id < oldestKept),
    );
    for (const id of expired) if (!(await this.isUndecided(id))) await this.remove(id);
  }

  /** The runs that wait for a person, newest first. Of a run that was continued, only its latest part. */
  async undecided(): Promise<RunSummary[]> {
    const runs = await this.list(Infinity);
    const found = new Map<string, RunSummary>();
    for (const run of runs.filter(({ status }) => status !== 'passed' && status !== 'running')) {
      const chain = run.firstRun ?? run.id;
      if (!found.has(chain) && (await this.isUndecided(run.id))) found.set(chain, run);
    }
    return [...found.values()];
  }

  /** A person has looked in the program for what this run, and those that it continued, may have posted. */
  async markChecked(id: string): Promise<void> {
    const { firstRun = id } = await this.read(id);
    for (const run of await this.list(Infinity))
      if ((run.firstRun ?? run.id) === firstRun) await this.save({ ...run, isChecked: true });
  }

  batchTraces(): Promise<string[]> {
    return filesIn(this.batchesFolder, '.trace.zip');
  }

  commitsOf(id: string): Promise<CommitEntry[]> {
    return readJournal(this.journalFile(id), RUN_JOURNAL, commitEntrySchema);
  }

  /** It may have posted, and nobody has checked it or continued it to its end. */
  private async isUndecided(id: string): Promise<boolean> {
    const run = await this.read(id).catch(() => undefined);
    if (run?.status === 'passed' || run?.isChecked) return false;
    const commits = await this.commitsOf(id).catch(() => undefined);
    if (run?.status !== 'uncertain' && commits && openCommits(commits).length === 0) return false;
    const isContinuation = (later: RunSummary) => later.id > id && later.firstRun === (run?.firstRun ?? id);
    return !(await this.list(Infinity)).some((later) => isContinuation(later) && later.status === 'passed');
  }

  /** Removes the half-written summaries of runs that were killed. Today's may belong to a run in progress. */
  async sweep(): Promise<void> {
    const names = await readdir(this.folder).catch(ifMissing([]));
    for (const name of names.filter((name) => isLeftOver(name) && name < idOfDaysAgo(1)))
      await rm(join(this.folder, name), { force: true });
  }

  /** Deletes the runs that hold this value, since their pictures may show it too. */
  async forget(secret: string): Promise<void> {
    for (const id of await this.ids()) if (mentions(this.traceFile(id), secret)) await this.remove(id);
    for (const file of await this.batchTraces()) if (mentions(file, secret)) await rm(file, { force: true });
    for (const file of await filesIn(this.folder, VALUES)) {
      const store = new SealedValues(file);
      if (Object.values((await store.read()).values).includes(secret)) await store.remove();
    }
  }

  private async remove(id: string): Promise<void> {
    await this.valuesOf(id).remove();
    for (const file of [this.traceFile(id), this.journalFile(id), join(this.folder, id + SUMMARY)])
      await rm(file, { force: true });
  }

  private async ids(): Promise<string[]> {
    const names = await readdir(this.folder).catch(ifMissing([]));
    const ids = names.filter((name) => name.endsWith(SUMMARY)).map((name) => name.slice(0, -SUMMARY.length));
    return ids.sort().reverse();
  }

  private async read(id: string): Promise<RunSummary> {
    const stored = summarySchema.parse(JSON.parse(await readFile(join(this.folder, id + SUMMARY), 'utf8')));
    const summary = { ...stored, trace: stored.trace ?? this.traceFile(id) };
    if (summary.status !== 'running' || isAlive(summary.pid)) return summary;
    return { ...summary, ...summaryOf(outcomeOf(openTrace(summary.trace).model)) };
  }
}

/** Of every flow that has been run, in the library or outside it. */
export async function allHistories(home: string): Promise<History[]> {
  const entries = await readdir(join(home, 'runs'), { withFileTypes: true }).catch(ifMissing([]));
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => new History(join(home, 'runs', name)));
}

/** Of the flows that were deleted lately. */
export async function historiesInTrash(home: string): Promise<History[]> {
  const entries = await readdir(join(home, 'trash'), { withFileTypes: true }).catch(ifMissing([]));
  return entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => new History(join(home, 'trash', name, 'runs')));
}
