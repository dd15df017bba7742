import { join } from 'node:path';
import { History } from '../../library/runs/history.ts';
import { Journal, readJournal } from '../../library/runs/journal.ts';
import type { CommitEntry } from '../../player/options.ts';
import { truePath } from '../../trace/files.ts';
import { digestsOf, hashOf } from './digests.ts';
import type { Digests } from './digests.ts';
import { entrySchema, NO_ROW, STAMP } from './ledger-format.ts';
import type { EntryOf, LedgerEntry } from './ledger-format.ts';
import type { Origin } from '../../library/sheet/grid.ts';

/** What the attempts of one session have in common. */
export interface Layout {
  readonly data: string;
  /** The columns that a fingerprint is made from. */
  readonly columns: readonly string[];
  /** The column of each value. A journal of version 1 does not say. */
  readonly headers?: Readonly<Record<string, string>>;
}

/** The latest attempt at a row. */
export interface Attempt extends Readonly<Omit<EntryOf<'row'>, 'type' | 'sent'>> {
  readonly ledger: Ledger;
  readonly batch?: EntryOf<'batch'>;
  readonly layout: Layout;
  readonly commits: CommitEntry[];
  sentLast: boolean;
  /** Empty until it sends something or ends, by when its secrets are known. */
  values: Digests;
  end?: Pick<EntryOf<'end'>, 'status' | 'reason' | 'cause' | 'outputs'>;
  /** A person's word on a row that was uncertain. */
  posted?: boolean;
  /** That word was the flow's own `verify`. */
  found?: boolean;
}

/** What a batch's `setup` steps have done. */
export interface SetupRecord {
  readonly commits: CommitEntry[];
  /** Absent if they were cut off after the last commit that they sent. */
  end?: EntryOf<'setup'>;
}

export function ledgerFolder(home: string, flowFile: string, { file, sheet }: Origin): string {
  return join(History.of(home, flowFile).batchesFolder, hashOf([truePath(file), sheet ?? '']).slice(0, 16));
}

export const journalIn = (folder: string): string => join(folder, 'journal.jsonl');

/** The journal of one data file's batches, and what it says. It lies among the flow's runs. */
export class Ledger {
  batch?: EntryOf<'batch'>;
  lastSitting?: EntryOf<'sitting'>;
  /** Those of the current batch. */
  readonly attempts = new Map<number, Attempt>();
  /** Those of the batches before it. */
  readonly earlier: Attempt[] = [];
  readonly handedOver: EntryOf<'handed'>[] = [];
  setup: SetupRecord = { commits: [] };
  isFinished = false;
  /** What `${today}` was in the last session. */
  today?: string;
  readonly secretColumns = new Set<string>();
  /** With the digest of what was last written to each. */
  readonly resultFiles = new Map<string, string | undefined>();
  /** The last that the current batch wrote. */
  currentResults?: string;
  /** The attempt that last used the screen. */
  latest?: Attempt;
  lastId = 0;
  layout: Layout = { data: '', columns: [] };
  private readonly journal: Journal<LedgerEntry>;

  private constructor(readonly folder: string) {
    this.journal = new Journal(journalIn(folder), STAMP);
  }

  static async read(folder: string): Promise<Ledger> {
    const ledger = new Ledger(folder);
    for (const entry of await readJournal(ledger.journal.file, STAMP, entrySchema)) ledger.apply(entry);
    return ledger;
  }

  get everyAttempt(): Attempt[] {
    return [...this.earlier, ...this.attempts.values()];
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
        return this.beginBatch(entry);
      case 'row':
        return this.beginAttempt(entry);
      case 'sitting':
        this.lastSitting = entry;
        this.today = entry.today ?? this.today;
        this.layout = { ...this.layout, columns: entry.columns ?? this.layout.columns, headers: entry.headers };
        return;
      case 'setup':
        this.setup.end = entry;
        return;
      case 'finished':
        this.isFinished = true;
        return;
      case 'handed':
        this.handedOver.push(entry);
        return;
      case 'secret':
        this.secretColumns.add(entry.column);
        return;
      case 'results':
        this.resultFiles.set((this.currentResults = entry.file), entry.digest);
        return;
      case 'decision': {
        const { id, trace, posted, found } = entry;
        const attempt = trace ? this.everyAttempt.find((other) => other.trace === trace) : this.attempts.get(id);
        if (attempt) Object.assign(attempt, { posted, found });
        return;
      }
      default:
        this.applyToAttempt(entry);
    }
  }

  private beginBatch(entry: EntryOf<'batch'>): void {
    for (const attempt of this.attempts.values()) this.earlier.push(attempt);
    this.attempts.clear();
    this.batch = entry;
    this.today = entry.today;
    this.layout = { data: entry.data, columns: entry.columns };
    this.setup = { commits: [] };
    this.isFinished = false;
    this.currentResults = undefined;
  }

  private beginAttempt({ type, sent, ...start }: EntryOf<'row'>): void {
    const before = this.attempts.get(start.id);
    const { sentLast = false, values = {} } = (sent && before) ?? {};
    this.latest = {
      ...start,
      repeats: start.repeats ?? before?.repeats,
      ledger: this,
      batch: this.batch,
      layout: this.layout,
      commits: [...(sent ?? [])],
      sentLast,
      values,
    };
    this.attempts.set(start.id, this.latest);
    this.lastId = Math.max(this.lastId, start.id);
    this.isFinished = false;
  }

  private applyToAttempt(entry: EntryOf<'commit' | 'end'>): void {
    if (entry.id === NO_ROW && entry.type === 'commit' && entry.commit.key.startsWith('setup'))
      this.setup = { commits: [...this.setup.commits, entry.commit] };
    const attempt = this.attempts.get(entry.id);
    if (!attempt) return;
    attempt.values = entry.values ?? (entry.shown ? digestsOf(entry.shown) : attempt.values);
    if (entry.type === 'end') attempt.end = entry;
    else {
      attempt.commits.push(entry.commit);
      attempt.sentLast ||= entry.last && entry.commit.state === 'confirmed';
    }
  }
}
