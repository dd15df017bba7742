import type { RowOutcome } from '../batch/row-outcome.ts';
import type { Database, Sql } from './database.ts';
import type { Jobs, RowPlace } from './jobs.ts';

/** A hub keeps nothing else, so any number of them can serve one database. */
export interface Store {
  readonly database: Database;
  readonly jobs: Jobs;
}

export interface StoredResult extends Partial<Pick<RowOutcome, 'reason' | 'outputs'>> {
  readonly desktop?: string;
}

/** Whoever changes a row holds its lock, which is what orders a mark against a lapse or a decision. */
export interface LockedRow extends RowPlace {
  readonly status: string;
  readonly posted: boolean;
  readonly claim: string | null;
  readonly job: string | null;
  readonly mark: { readonly intent: string } | null;
  readonly halts: number;
  readonly result: StoredResult | null;
}

export const ROW_COLUMNS = 'r.batch, r.row, r.status, r.posted, r.claim, r.job, r.mark, r.halts, r.result';

export const lockRow = (sql: Sql, { batch, row }: RowPlace) =>
  sql.first<LockedRow>(`select ${ROW_COLUMNS} from reprise.rows r where batch = $1 and row = $2 for update`, [
    batch,
    row,
  ]);

export async function endRow(
  sql: Sql,
  { batch, row, claim }: LockedRow,
  { status, posted }: Pick<RowOutcome, 'status' | 'posted'>,
  result: StoredResult,
): Promise<void> {
  await sql.first(
    `update reprise.rows set status = $3, posted = $4, result = $5, claim = $6, ended_at = now()
     where batch = $1 and row = $2`,
    [batch, row, status, posted, JSON.stringify(result), claim],
  );
}

/** Only for a row that is known to have stored nothing. In a cancelled batch, the sweep then stops it. */
export async function requeueRow(
  sql: Sql,
  jobs: Jobs,
  { batch, row, halts }: LockedRow,
  result: StoredResult | null,
): Promise<void> {
  await sql.first(
    `update reprise.rows set status = 'pending', posted = false, claim = null, job = null, mark = null,
       ended_at = null, halts = $3, result = $4
     where batch = $1 and row = $2`,
    [batch, row, halts, JSON.stringify(result)],
  );
  await jobs.add(sql, batch, [row], halts);
}

export async function addToLog(sql: Sql, token: string, action: string, { batch, row }: Partial<RowPlace> = {}) {
  await sql.first('insert into reprise.log (token, action, batch, row) values ($1, $2, $3, $4)', [
    token,
    action,
    batch,
    row,
  ]);
}
