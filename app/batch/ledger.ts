import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { History } from '../library/history.ts';
import { Journal, readJournal } from '../library/journal.ts';
import type { CommitEntry } from '../player/options.ts';
import { truePath } from '../trace/files.ts';
import { commitEntrySchema } from '../trace/schema.ts';
import type { Origin } from './sheet/grid.ts';

const STAMP = { format: 'reprise-batch', version: 1 };

const texts = z.record(z.string(), z.string());
const ofRow = z.object({ id: z.int() });

const batchEntry = z.object({
  type: z.literal('batch'),
  flow: z.string(),
  data: z.string(),
  sheet: z.string().optional(),
  /** The columns that a row's fingerprint is made from. */
  columns: z.array(z.string()),
  key: z.string().optional(),
});

/** Where a sitting took its values from. The values themselves may be secrets, so only their names are kept. */
const sittingEntry = z.object({
  type: z.literal('sitting'),
  choices: texts,
  supplied: z.array(z.string()),
  /** The names that were given one value for every row, which overrules a column. */
  fixed: z.array(z.string()).optional(),
  /** How the spreadsheet was read. */
  reading: z.object({ headerRow: z.int().optional(), locale: z.string().optional() }).optional(),
});

const endEntry = ofRow.extend({
  type: z.literal('end'),
  status: z.enum(['passed', 'failed', 'blocked', 'uncertain', 'stopped', 'error']),
  reason: z.string().optional(),
  cause: z.string().optional(),
  outputs: z.record(z.string(), z.union([z.string(), z.array(z.string()).readonly()])),
  shown: texts,
});

const entrySchema = z.discriminatedUnion('type', [
  batchEntry,
  sittingEntry,
  /** An attempt starts. A row keeps its id from one attempt to the next. */
  ofRow.extend({
    type: z.literal('row'),
    row: z.int(),
    fingerprint: z.string(),
    key: z.string().optional(),
    trace: z.string(),
    /** Present when it continues the attempt before it: the commits of that one which still stand. */
    sent: z.array(commitEntrySchema).optional(),
  }),
  /** Id 0 is `setup` and `reset`. `last` means that the flow has no commit after it. */
  ofRow.extend({ type: z.literal('commit'), commit: commitEntrySchema, last: z.boolean(), shown: texts }),
  endEntry,
  ofRow.extend({ type: z.literal('decision'), posted: z.boolean() }),
  z.object({ type: z.literal('secret'), column: z.string() }),
  z.object({ type: z.literal('results'), file: z.string() }),
]);

export type LedgerEntry = z.infer<typeof entrySchema>;

/** The latest attempt at a row. */
export interface Attempt {
  readonly id: number;
  /** Its number in the file as it was then. */
  readonly row: number;
  readonly fingerprint: string;
  /** A hash of its key cell. */
  readonly key?: string;
  /** The name of its trace's file. */
  readonly trace: string;
  readonly commits: CommitEntry[];
  sentLast: boolean;
  /** The values that were seen on screen in plain text, and so are no secrets. */
  shown: Readonly<Record<string, string>>;
  end?: Omit<z.infer<typeof endEntry>, 'type' | 'id' | 'shown'>;
  /** A person's word on a row that was uncertain. */
  posted?: boolean;
}

export const hashOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);

export function ledgerFolder(home: string, flowFile: string, { file, sheet }: Origin): string {
  return join(History.of(home, flowFile).batchesFolder, hashOf([truePath(file), sheet ?? '']).slice(0, 16));
}

/** A batch's journal, and what it says. It belongs to one flow and one data file, and lies among that flow's runs. */
export class Ledger {
  batch?: z.infer<typeof batchEntry>;
  lastSitting?: z.infer<typeof sittingEntry>;
  readonly attempts = new Map<number, Attempt>();
  readonly secretColumns = new Set<string>();
  readonly resultFiles: string[] = [];
  /** The last that was written since the batch was started, or started again. */
  currentResults?: string;
  /** The attempt that last used the screen. */
  latest?: Attempt;
  private readonly journal: Journal<LedgerEntry>;

  private constructor(readonly folder: string) {
    this.journal = new Journal(join(folder, 'journal.jsonl'), STAMP);
  }

  static async read(folder: string): Promise<Ledger> {
    const ledger = new Ledger(folder);
    for (const entry of await readJournal(ledger.journal.file, STAMP, entrySchema)) ledger.apply(entry);
    return ledger;
  }

  traceFile(name: string): string {
    return join(this.folder, 'traces', `${name}.trace.zip`);
  }

  /** Resolves once the entry is on disk. Only what is on disk is believed. */
  async write(entry: LedgerEntry): Promise<void> {
    await this.journal.write(entry);
    this.apply(entry);
  }

  close(): Promise<void> {
    return this.journal.close();
  }

  private apply(entry: LedgerEntry): void {
    switch (entry.type) {
      case 'batch':
        // Running a file again starts afresh in the same journal.
        this.batch = entry;
        this.attempts.clear();
        this.currentResults = undefined;
        return;
      case 'row': {
        const { type, sent, ...start } = entry;
        const { sentLast = false, shown = {} } = (sent && this.attempts.get(entry.id)) ?? {};
        this.attempts.set(entry.id, (this.latest = { ...start, commits: [...(sent ?? [])], sentLast, shown }));
        return;
      }
      case 'sitting':
        this.lastSitting = entry;
        return;
      case 'secret':
        this.secretColumns.add(entry.column);
        return;
      case 'results':
        this.resultFiles.push((this.currentResults = entry.file));
        return;
      default:
        this.applyToAttempt(this.attempts.get(entry.id), entry);
    }
  }

  private applyToAttempt(
    attempt: Attempt | undefined,
    entry: Extract<LedgerEntry, { type: 'commit' | 'end' | 'decision' }>,
  ): void {
    if (!attempt) return;
    if (entry.type === 'commit') {
      attempt.commits.push(entry.commit);
      attempt.sentLast ||= entry.last && entry.commit.state === 'confirmed';
    }
    if ('shown' in entry) attempt.shown = entry.shown;
    if (entry.type === 'end') attempt.end = entry;
    if (entry.type === 'decision') attempt.posted = entry.posted;
  }
}
