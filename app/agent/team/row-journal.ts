import * as z from 'zod';
import { runEndSchema } from '../../batch/ledger/ledger-format.ts';
import type { Evidence } from '../../batch/row-outcome.ts';
import { rm } from '../../desktop/file-changes.ts';
import { Journal, readJournal } from '../../library/runs/journal.ts';
import { commitEntrySchema } from '../../trace/schema.ts';

const STAMP = { format: 'reprise-hub-row', version: 1 };

const beginSchema = z.object({
  type: z.literal('begin'),
  hub: z.uuid(),
  claim: z.uuid(),
  /** The run's id, and its trace's file. */
  trace: z.string(),
  file: z.string(),
});

const entrySchema = z.discriminatedUnion('type', [
  beginSchema,
  z.object({ type: z.literal('commit'), commit: commitEntrySchema, last: z.boolean() }),
  runEndSchema.extend({ type: z.literal('end') }),
  /** The hub has its result. */
  z.object({ type: z.literal('reported') }),
]);
type Entry = z.infer<typeof entrySchema>;

export type PlayedRow = z.infer<typeof beginSchema> & Evidence & { isReported: boolean };

/** The last row that this desktop played for a hub. It begins no other until that one's result has been delivered. */
export class RowJournal {
  last?: PlayedRow;
  private readonly journal: Journal<Entry>;

  private constructor(file: string) {
    this.journal = new Journal(file, STAMP);
  }

  static async read(file: string): Promise<RowJournal> {
    const journal = new RowJournal(file);
    for (const entry of await readJournal(file, STAMP, entrySchema)) journal.apply(entry);
    return journal;
  }

  /** Resolves once the entry is on disk. */
  async write(entry: Entry): Promise<void> {
    if (entry.type === 'begin') {
      await this.journal.close();
      await rm(this.journal.file, { force: true });
    }
    await this.journal.write(entry);
    this.apply(entry);
  }

  close(): Promise<void> {
    return this.journal.close();
  }

  private apply(entry: Entry): void {
    if (entry.type === 'begin') this.last = { ...entry, commits: [], sentLast: false, isReported: false };
    const { last } = this;
    if (!last) return;
    if (entry.type === 'reported') last.isReported = true;
    if (entry.type === 'end') last.end = entry;
    if (entry.type !== 'commit') return;
    last.commits.push(entry.commit);
    last.sentLast ||= entry.last && entry.commit.state === 'confirmed';
  }
}
