import { join } from 'node:path';
import * as z from 'zod';
import { isAlive } from '../library/runs/history.ts';
import { Journal, readJournal } from '../library/runs/journal.ts';
import { writeWhole } from '../trace/files.ts';

const STAMP = { format: 'reprise-schedule', version: 1 };
const MAX_ENTRIES = 1000;

const countsSchema = z.object({
  passed: z.int(),
  /** Posted before, from another file. */
  earlier: z.int(),
  uncertain: z.int(),
  halted: z.int(),
  pending: z.int(),
});

const entrySchema = z.object({
  /** A planned time, or the id that a file was taken under. A later line with the same key replaces this one. */
  key: z.string(),
  /** The planned time, or when the file was taken. */
  at: z.iso.datetime(),
  status: z.enum(['running', 'interrupted', 'missed', 'passed', 'failed', 'blocked', 'uncertain', 'stopped', 'error']),
  reason: z.string().optional(),
  /** One entry stands for the times in a row that were missed for one cause. Past 1,000 at once they are not counted. */
  missed: z
    .object({
      why: z.enum(['off', 'locked', 'busy', 'program-not-open', 'paused']),
      until: z.iso.datetime(),
      count: z.int().optional(),
    })
    .optional(),
  pid: z.int().optional(),
  startedAt: z.iso.datetime().optional(),
  endedAt: z.iso.datetime().optional(),
  /** How many runs in a row had failed once it ended. */
  failures: z.int().optional(),
  /** The run, or of a batch the row that shows most. */
  trace: z.string().optional(),
  rows: countsSchema.optional(),
  /** The name of the file that arrived. */
  file: z.string().optional(),
  /** Its size when it was read. */
  bytes: z.int().optional(),
  /** Where that file was put when it was finished with. */
  filedAs: z.string().optional(),
});

export type LogEntry = z.infer<typeof entrySchema>;
export type RowCounts = z.infer<typeof countsSchema>;
export type MissCause = NonNullable<LogEntry['missed']>['why'];

export const logFile = (home: string, id: string): string => join(home, 'schedules', `${id}.jsonl`);

/** What became of each planned time or file of one schedule. Only the agent writes to it. */
export class ScheduleLog {
  private readonly byKey: Map<string, LogEntry>;
  private lines: number;

  private constructor(
    private readonly file: string,
    lines: readonly LogEntry[],
  ) {
    this.byKey = new Map(lines.map((entry) => [entry.key, entry]));
    this.lines = lines.length;
  }

  static async read(home: string, id: string): Promise<ScheduleLog> {
    return new ScheduleLog(logFile(home, id), await readJournal(logFile(home, id), STAMP, entrySchema));
  }

  /** Oldest first. */
  get entries(): LogEntry[] {
    return [...this.byKey.values()];
  }

  /** Newest first, for a reader that is not the agent. */
  get history(): LogEntry[] {
    const shown = (entry: LogEntry): LogEntry =>
      entry.status === 'running' && !isAlive(entry.pid) ? { ...entry, status: 'interrupted' } : entry;
    return this.entries.map(shown).reverse();
  }

  get(key: string): LogEntry | undefined {
    return this.byKey.get(key);
  }

  /** The runs in a row that have failed, unless a person resumed the schedule after them. */
  failuresSince(time: string): number {
    const ended = this.entries.filter(({ endedAt = '' }) => endedAt > time);
    return ended.sort((a, b) => Date.parse(a.endedAt ?? '') - Date.parse(b.endedAt ?? '')).at(-1)?.failures ?? 0;
  }

  /** Resolves once the entry is on the disk itself. */
  async write(entry: LogEntry): Promise<void> {
    if (this.lines >= 3 * MAX_ENTRIES) await this.compact();
    const journal = new Journal<LogEntry>(this.file, STAMP);
    await journal.write(entry).finally(() => journal.close());
    this.byKey.set(entry.key, entry);
    this.lines++;
  }

  private async compact(): Promise<void> {
    for (const { key } of this.entries.slice(0, -MAX_ENTRIES)) this.byKey.delete(key);
    await writeWhole(this.file, [STAMP, ...this.entries].map((line) => `${JSON.stringify(line)}\n`).join(''));
    this.lines = this.byKey.size;
  }
}
