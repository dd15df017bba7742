import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { journalIn, Ledger } from '../batch/ledger/ledger.ts';
import { postingsIn } from '../batch/plan.ts';
import { ledgerFoldersOf, withJournalsLock } from '../batch/ledger/same-flow.ts';
import { rowOutcomeOf } from '../batch/row-outcome.ts';
import { messageOf, RepriseError } from '../desktop/errors.ts';
import { allHistories, dateOfRun, History } from '../library/runs/history.ts';
import { openTrace } from '../trace/trace.ts';
import { DONE, freeNameIn, moveWithResults, NEEDS_ATTENTION, putBack } from './filing.ts';
import { ScheduleLog } from './log.ts';
import { readSchedules } from './schedule.ts';
import { outcomeWords, PAUSED } from './wording.ts';

interface Waiting {
  /** The same from one listing to the next. */
  readonly id: string;
  /** The flow's. */
  readonly name: string;
  readonly at: string;
  readonly reason: string;
  readonly trace?: string;
}

export type AttentionItem = Waiting &
  (
    | {
        readonly kind: 'row';
        readonly row: number;
        readonly file: string;
        readonly folder: string;
        readonly attempt: string;
      }
    | { readonly kind: 'run'; readonly folder: string; readonly run: string }
    | { readonly kind: 'file'; readonly file: string; readonly scheduleId: string }
    | { readonly kind: 'schedule'; readonly scheduleId: string }
    | { readonly kind: 'unreadable' }
  );

const uncertainAttempts = (ledger: Ledger) =>
  postingsIn([ledger]).filter((attempt) => rowOutcomeOf(attempt).status === 'uncertain');

async function rowsIn(folder: string): Promise<AttentionItem[]> {
  const ledger = await Ledger.read(folder);
  return uncertainAttempts(ledger).map((attempt) => ({
    kind: 'row',
    id: `row ${attempt.trace}`,
    name: ledger.batch?.flow ?? '',
    at: dateOfRun(attempt.trace).toISOString(),
    reason: rowOutcomeOf(attempt).reason ?? '',
    trace: [ledger.traceFile(attempt.trace)].find(existsSync),
    row: attempt.row,
    file: basename(attempt.layout.data),
    folder,
    attempt: attempt.trace,
  }));
}

function flowNameIn(trace: string): string | undefined {
  try {
    return openTrace(trace).model.header.flowName;
  } catch {
    return undefined;
  }
}

async function runsIn(history: History): Promise<AttentionItem[]> {
  return (await history.undecided()).map(({ id, startedAt, reason = '', trace }) => ({
    kind: 'run',
    id: `run ${id}`,
    name: flowNameIn(trace) ?? basename(history.folder),
    at: startedAt,
    reason,
    trace: [trace].find(existsSync),
    folder: history.folder,
    run: id,
  }));
}

async function ofSchedules(home: string): Promise<AttentionItem[]> {
  const items: AttentionItem[] = [];
  for (const { id: scheduleId, name, paused, resumedAt } of await readSchedules(home)) {
    const { entries } = await ScheduleLog.read(home, scheduleId);
    const last = entries.findLast(({ endedAt }) => endedAt !== undefined);
    if (paused && paused !== 'user') {
      const { reason, trace } = (paused !== 'consent' && last) || {};
      const words = [PAUSED[paused], paused === 'failures' && reason].filter(Boolean).join(' ');
      items.push({
        kind: 'schedule',
        id: `schedule ${scheduleId}`,
        name,
        at: last?.endedAt ?? resumedAt,
        reason: words,
        trace,
        scheduleId,
      });
    }
    // A name is free again once its file has been dealt with, so only its latest entry counts.
    for (const [file, entry] of new Map(entries.map((each) => [each.filedAs, each]))) {
      if (file === undefined || basename(dirname(file)) !== NEEDS_ATTENTION || !existsSync(file)) continue;
      const reason = [outcomeWords(entry), entry.reason].join(' ').trim();
      items.push({
        kind: 'file',
        id: `file ${entry.key}`,
        name,
        at: entry.at,
        reason,
        trace: entry.trace,
        file,
        scheduleId,
      });
    }
  }
  return items;
}

/** All that waits for a person's decision, from every flow. Only what has changed on disk is read again. */
export class Attention {
  private cache = new Map<string, { readonly stamp: string; readonly items: readonly AttentionItem[] }>();

  constructor(private readonly home: string) {}

  /** Newest first. */
  async list(): Promise<AttentionItem[]> {
    const cache: typeof this.cache = new Map();
    const unreadable =
      (path: string) =>
      (error: unknown): AttentionItem[] => [
        { kind: 'unreadable', id: path, name: basename(path), at: new Date().toISOString(), reason: messageOf(error) },
      ];
    const cached = async (path: string, read: () => Promise<AttentionItem[]>) => {
      const stats = await stat(path).catch(() => undefined);
      const stamp = `${stats?.size} ${stats?.mtimeMs}`;
      const known = this.cache.get(path);
      cache.set(path, known?.stamp === stamp ? known : { stamp, items: await read().catch(unreadable(path)) });
    };
    for (const history of await allHistories(this.home)) {
      await cached(history.folder, () => runsIn(history));
      for (const folder of await ledgerFoldersOf(history)) await cached(journalIn(folder), () => rowsIn(folder));
    }
    this.cache = cache;
    const items = [...cache.values()].flatMap((known) => known.items);
    return [...items, ...(await ofSchedules(this.home).catch(unreadable('Schedules')))].sort((a, b) =>
      b.at.localeCompare(a.at),
    );
  }

  async item(id: string): Promise<AttentionItem> {
    const item = (await this.list()).find((other) => other.id === id);
    if (item) return item;
    throw new RepriseError('INVALID_ARGS', 'This has been dealt with meanwhile.');
  }

  /**
   * Takes a person's word. `isDone` means that a row went through, a run was checked or a file needs nothing more.
   * Otherwise a row may be posted by the next batch that holds it, and a file goes back into its watched folder.
   */
  async decide(id: string, isDone: boolean): Promise<void> {
    const item = await this.item(id);
    if (item.kind === 'run') await new History(item.folder).markChecked(item.run);
    if (item.kind === 'file') {
      const folder = dirname(dirname(item.file));
      await (isDone
        ? moveWithResults(item.file, await freeNameIn(join(folder, DONE), item.file))
        : putBack(item.file, folder));
    }
    if (item.kind !== 'row') return;
    await withJournalsLock(this.home, new History(dirname(dirname(item.folder))), item.name, async () => {
      const ledger = await Ledger.read(item.folder);
      const attempt = uncertainAttempts(ledger).find(({ trace }) => trace === item.attempt);
      if (attempt)
        await ledger
          .write({ type: 'decision', id: attempt.id, trace: attempt.trace, posted: isDone })
          .finally(() => ledger.close());
    });
  }
}
