import { PgBoss } from 'pg-boss';
import { MAX_ROWS } from '../library/sheet/grid.ts';
import { connectionTo } from './database.ts';
import type { Sql } from './database.ts';

const PREFIX = 'batch-';
const LAPSED = 'lapsed';
const DAY_SECONDS = 86_400;
/** pg-boss drops a job that has waited for 14 days, and a batch may be paused for longer. */
const MAX_WAIT_SECONDS = 3650 * DAY_SECONDS;
const LAPSED_AT_ONCE = 100;

export interface RowPlace {
  readonly batch: string;
  readonly row: number;
}

/** pg-boss acts on a bare id whoever holds the job. None is ever retried, so its one attempt is number 0. */
const fenced = (id: string) => ({ id, retryCount: 0 });

/**
 * The rows that wait, as pg-boss jobs in a queue for each batch. A job whose heartbeat stops is not retried: it goes
 * to a dead letter queue, and its row gets a new job only if it is known to have sent nothing.
 */
export class Jobs {
  private constructor(
    private readonly boss: PgBoss,
    /** How long a claim lasts without a word from its desktop. */
    readonly claimSeconds: number,
  ) {}

  static async start(url: string, claimSeconds: number, onError: (error: unknown) => void): Promise<Jobs> {
    const everySeconds = Math.floor(claimSeconds / 4);
    const boss = new PgBoss({
      ...connectionTo(url),
      schema: 'reprise_jobs',
      max: 2,
      schedule: false,
      superviseIntervalSeconds: everySeconds,
      monitorIntervalSeconds: everySeconds,
    });
    await boss.on('error', onError).start();
    await boss.createQueue(LAPSED, { retentionSeconds: MAX_WAIT_SECONDS, deleteAfterSeconds: DAY_SECONDS });
    return new Jobs(boss, claimSeconds);
  }

  createQueue(batch: string): Promise<void> {
    return this.boss.createQueue(PREFIX + batch, {
      retryLimit: 0,
      deadLetter: LAPSED,
      heartbeatSeconds: this.claimSeconds,
      expireInSeconds: DAY_SECONDS - 1,
      retentionSeconds: MAX_WAIT_SECONDS,
      warningQueueSize: MAX_ROWS,
    });
  }

  /** In the file's order. Rows that have halted come after all that have halted less often. */
  async add(db: Sql, batch: string, rows: readonly number[], halts = 0): Promise<void> {
    const jobs = rows.map((row) => ({ data: { batch, row }, priority: -(halts * MAX_ROWS + row) }));
    await this.boss.insert(PREFIX + batch, jobs, { db });
  }

  async fetch(db: Sql, batch: string): Promise<{ readonly id: string; readonly data: RowPlace } | undefined> {
    return (await this.boss.fetch<RowPlace>(PREFIX + batch, { db }))[0];
  }

  /** Whether the job is still held. */
  async touch(db: Sql, batch: string, id: string): Promise<boolean> {
    return (await this.boss.touch(PREFIX + batch, fenced(id), { db })).affected === 1;
  }

  async finish(db: Sql, batch: string, id: string): Promise<void> {
    await this.boss.deleteJob(PREFIX + batch, fenced(id), { db });
  }

  /** Some of the jobs whose heartbeats have stopped. They come again unless the transaction commits. */
  async takeLapsed(db: Sql): Promise<(RowPlace & { readonly job: string | null })[]> {
    const lapsed = await this.boss.fetch<RowPlace>(LAPSED, { db, batchSize: LAPSED_AT_ONCE, includeMetadata: true });
    if (lapsed.length > 0) await this.boss.complete(LAPSED, lapsed, null, { db });
    return lapsed.map(({ data, sourceId }) => ({ ...data, job: sourceId }));
  }

  /** Deletes the queues that are older than `before`, other than those of these batches. */
  async deleteQueues(except: readonly string[], before: Date): Promise<void> {
    for (const { name, createdOn } of await this.boss.getQueues())
      if (name.startsWith(PREFIX) && createdOn < before && !except.includes(name.slice(PREFIX.length)))
        await this.boss.deleteQueue(name);
  }

  stop(): Promise<void> {
    return this.boss.stop({ graceful: false });
  }
}
