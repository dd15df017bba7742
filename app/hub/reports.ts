import type { Answers, Input } from '../batch/team/protocol.ts';
import { rowOutcomeOf } from '../batch/row-outcome.ts';
import type { Evidence } from '../batch/row-outcome.ts';
import { RepriseError } from '../desktop/errors.ts';
import type { Sql } from './database.ts';
import { desktopOf } from './desktops.ts';
import type { Jobs } from './jobs.ts';
import { REST_MINUTES, rule } from './retry-rules.ts';
import type { RetryDecision, Streak } from './retry-rules.ts';
import { addToLog, endRow, requeueRow, ROW_COLUMNS } from './store.ts';
import type { LockedRow, Store, StoredResult } from './store.ts';
import type { Caller } from './tokens.ts';

type Report = Input<'report'>;

interface Reported extends LockedRow {
  readonly desktop: string;
  readonly streak: Streak;
}

/** The claim `$1` of the desktop `$2`, if its row waits for a person. */
const UNCERTAIN = `from reprise.claims c, reprise.rows r
  where c.id = $1 and c.desktop = $2 and r.batch = c.batch and r.row = c.row and r.claim = c.id
    and r.status = 'uncertain'`;

/** A person took the desktop for switched off and the row for not posted, and the desktop now says otherwise. */
async function overrule(sql: Sql, caller: Caller, row: Reported, claim: string, evidence: Evidence): Promise<void> {
  const { reason, outputs, ...verdict } = rowOutcomeOf(evidence);
  const isRepeated = row.posted || (row.status === 'running' && row.mark !== null);
  await addToLog(sql, caller.name, 'reported late that a row which was put back had been posted', row);
  await sql.first('update reprise.batches set counts = null where id = $1', [row.batch]);
  if (!isRepeated) return endRow(sql, { ...row, claim }, verdict, { reason, outputs, desktop: row.desktop });
  await sql.first('update reprise.rows set warning = $3 where batch = $1 and row = $2', [
    row.batch,
    row.row,
    `It may be stored twice: after it was put back, ${row.desktop} reported that it had posted it.`,
  ]);
}

async function noteStreak(
  sql: Sql,
  desktop: string,
  { claim, evidence }: Report,
  { batch }: Reported,
  { streak, mustRest }: RetryDecision,
) {
  const resting = `It takes no rows for ${REST_MINUTES} minutes, because they keep halting. The last: ${evidence.end?.reason}`;
  await sql.first(
    `update reprise.desktops set claim = nullif(claim, $2), seen_at = now(), halts = $3, failures = $4,
       proven_batch = $5, resting_reason = coalesce($6::json, resting_reason),
       resting_until = case when $6::json is null then resting_until else now() + make_interval(mins => $7) end
     where id = $1`,
    [
      desktop,
      claim,
      streak.halts,
      streak.failures,
      streak.isProven ? batch : null,
      mustRest ? JSON.stringify(resting) : null,
      REST_MINUTES,
    ],
  );
}

/** Gives whether the row now waits for a person. */
async function settle(
  sql: Sql,
  jobs: Jobs,
  caller: Caller,
  { claim, evidence }: Report,
  row: Reported,
  { isRequeued, rowHalts }: RetryDecision,
): Promise<boolean> {
  if (row.claim !== claim) {
    if (evidence.commits.some(({ state }) => state === 'confirmed')) await overrule(sql, caller, row, claim, evidence);
    return false;
  }
  // A person's word stands.
  if (row.status !== 'running' && row.status !== 'uncertain') return false;
  const { reason, outputs, ...verdict } = rowOutcomeOf(evidence);
  const result: StoredResult = { reason, outputs, desktop: row.desktop };
  await Promise.all([
    row.job && jobs.finish(sql, row.batch, row.job),
    isRequeued
      ? requeueRow(sql, jobs, { ...row, halts: rowHalts }, reason ? result : row.result)
      : endRow(sql, row, verdict, result),
  ]);
  return verdict.status === 'uncertain';
}

/** Takes a desktop's word on its own claim, once, however late it comes. */
export function report({ database, jobs }: Store, caller: Caller, input: Report): Promise<Answers['report']> {
  const { claim, evidence } = input;
  const desktop = desktopOf(caller, input);
  return database.transaction(async (sql) => {
    const row = await sql.first<Reported>(
      `with c as (
         update reprise.claims set reported_at = now()
         where id = $1 and desktop = $2 and reported_at is null returning batch, row
       )
       select ${ROW_COLUMNS}, d.name as desktop, json_build_object(
         'halts', d.halts, 'failures', d.failures, 'isProven', d.proven_batch is not distinct from r.batch
       ) as streak
       from c, reprise.desktops d, reprise.rows r
       where d.id = $2 and r.batch = c.batch and r.row = c.row for update of d, r`,
      [claim, desktop],
    );
    if (!row) return { wantsTrace: (await sql.first(`select ${UNCERTAIN}`, [claim, desktop])) !== undefined };

    const ruling = rule(evidence, row.halts, row.streak);
    const [, wantsTrace] = await Promise.all([
      noteStreak(sql, desktop, input, row, ruling),
      settle(sql, jobs, caller, input, row, ruling),
    ]);
    return { wantsTrace };
  });
}

/** Only the trace of the desktop's own uncertain row is taken. */
export async function saveTrace({ database }: Store, caller: Caller, input: Input<'renew'>, bytes: Buffer) {
  await database.first(`insert into reprise.traces select c.id, $3 ${UNCERTAIN} on conflict do nothing`, [
    input.claim,
    desktopOf(caller, input),
    bytes,
  ]);
}

export async function readTrace({ database }: Store, claim: string): Promise<Buffer> {
  const found = await database.first<{ bytes: Buffer }>('select bytes from reprise.traces where claim = $1', [claim]);
  if (found) return found.bytes;
  throw new RepriseError('INVALID_ARGS', 'The hub has no pictures of this row.');
}
