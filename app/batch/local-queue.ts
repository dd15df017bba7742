import { verifiedCommits } from '../flow/commits/last-commits.ts';
import type { CommitEntry } from '../player/options.ts';
import { openCommits } from '../trace/model.ts';
import type { Batch } from './batch.ts';
import { NO_ROW } from './ledger/ledger-format.ts';
import type { EntryOf } from './ledger/ledger-format.ts';
import { lastCommitsOf } from './row-player.ts';
import type { Doubt } from './batch-session.ts';
import type { Claim, WorkQueue } from './work-queue.ts';

/** Hands out these rows of a batch in order, and writes to its journal. The caller holds the batch. */
export class LocalQueue implements WorkQueue {
  readonly total: number;
  private done = 0;

  constructor(
    private readonly batch: Batch,
    private readonly rows: readonly number[],
  ) {
    this.total = rows.length;
  }

  get today(): string {
    return this.batch.today;
  }

  get setup(): WorkQueue['setup'] {
    return this.batch.setup;
  }

  get latest(): WorkQueue['latest'] {
    return this.batch.latest;
  }

  claim(): Promise<Claim | undefined> {
    const row = this.rows[this.done];
    return Promise.resolve(row === undefined ? undefined : this.claimOf(row, this.done++));
  }

  traceFile(name: string): string {
    return this.batch.ledger.traceFile(name);
  }

  journal(commit: CommitEntry): Promise<void> {
    return this.batch.ledger.write({ type: 'commit', id: NO_ROW, commit, last: false });
  }

  endSetup(end: EntryOf<'setup'>): Promise<void> {
    return this.batch.ledger.write(end);
  }

  claimOf(row: number, done = 0): Claim {
    const { batch } = this;
    const { ledger, mapping } = batch;
    const values = batch.valuesAt(row);
    let id = NO_ROW;
    return {
      row,
      values,
      done,
      begin: async (trace, sent) => void (id = await batch.begin(row, trace, sent)),
      journal: (commit, last) =>
        ledger.write({
          type: 'commit',
          id,
          commit,
          last,
          values: commit.state === 'sending' ? batch.digestsAt(row) : undefined,
        }),
      onSecret(secret) {
        for (const [name, value] of Object.entries(values)) {
          const column = mapping[name] ?? '';
          if (value === '' || !secret.includes(value) || ledger.secretColumns.has(column)) continue;
          ledger.secretColumns.add(column);
          ledger.write({ type: 'secret', column }).catch(() => undefined);
        }
      },
      async complete(end) {
        await ledger.write({ type: 'end', id, ...end, values: batch.digestsAt(row) });
        return batch.resultAt(row);
      },
    };
  }

  /** Those of the rows that were cut off at a last commit whose record `verify` can look up. */
  doubtsAmong(rows: readonly number[]): Doubt[] {
    const { batch } = this;
    const { flow } = batch.loaded;
    const verified = verifiedCommits(flow).filter((path) => lastCommitsOf(flow).includes(path));
    return rows.flatMap((row) => {
      const attempt = batch.attemptAt(row);
      const open = openCommits(attempt?.commits ?? []);
      if (attempt?.posted !== undefined || open.length === 0 || !open.every(({ key }) => verified.includes(key)))
        return [];
      return { claim: this.claimOf(row), found: () => batch.decide(row, true, true).then(() => batch.resultAt(row)) };
    });
  }
}
