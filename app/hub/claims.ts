import type { Answers, Input } from '../batch/team/protocol.ts';
import type { Sql } from './database.ts';
import { checkIn, desktopOf } from './desktops.ts';
import type { Jobs } from './jobs.ts';
import { endRow, requeueRow, ROW_COLUMNS } from './store.ts';
import type { LockedRow, Store } from './store.ts';
import type { Caller } from './tokens.ts';

const MAX_PERMIT_MS = 10_000;
const RENEWALS_PER_CLAIM_TIME = 4;

/** The row `r` that the claim `$1` of the desktop `$2` still holds. */
const HELD = `c.id = $1 and c.desktop = $2 and r.batch = c.batch and r.row = c.row and r.claim = c.id
  and r.status = 'running'`;

interface Granted {
  readonly row: number;
  readonly cells: string[];
}

/** Ends a claim whose desktop has not reported. Its row is handed out again only if it has no mark. */
export async function lapse(sql: Sql, jobs: Jobs, row: LockedRow): Promise<void> {
  if (row.job) await jobs.finish(sql, row.batch, row.job);
  if (!row.mark) return requeueRow(sql, jobs, row, row.result);
  const owner = await sql.first<{ name: string }>(
    'select name from reprise.desktops d, reprise.claims c where c.id = $1 and d.id = c.desktop',
    [row.claim],
  );
  const reason = `Its desktop stopped answering after it was permitted a commit (${row.mark.intent}). Check in the program whether it went through.`;
  await endRow(sql, row, { status: 'uncertain', posted: true }, { reason, desktop: owner?.name });
}

async function takeNext(sql: Sql, jobs: Jobs, desktop: string, { batch, claim }: Input<'claim'>) {
  for (let job; (job = await jobs.fetch(sql, batch));) {
    const granted = await sql.first<Granted>(
      `with taken as (
         update reprise.rows set status = 'running', claim = $1, job = $5
         where batch = $3 and row = $4 and status = 'pending' returning row, cells
       ), claimed as (
         insert into reprise.claims (id, desktop, batch, row) select $1, $2, $3, row from taken
       ), noted as (
         update reprise.desktops set claim = $1 from taken where id = $2
       )
       select row, cells from taken`,
      [claim, desktop, batch, job.data.row, job.id],
    );
    if (granted) return granted;
    // A late result has settled the row meanwhile.
    await jobs.finish(sql, batch, job.id);
  }
  return undefined;
}

export function claim({ database, jobs }: Store, caller: Caller, input: Input<'claim'>): Promise<Answers['claim']> {
  const desktop = desktopOf(caller, input);
  return database.transaction(async (sql) => {
    const [{ hub, claim: open, resting, hasLostData }, mayClaim] = await Promise.all([
      checkIn(sql, caller, input),
      sql.first(
        `select from reprise.batches where id = $1 and state = 'running' and counts is null
           and not exists (select from reprise.claims where id = $2)`,
        [input.batch, input.claim],
      ),
    ]);
    const answer = (granted: Granted | undefined) => ({
      granted: granted && {
        hub,
        row: granted.row,
        cells: granted.cells,
        renewMs: (jobs.claimSeconds * 1000) / RENEWALS_PER_CLAIM_TIME,
      },
    });
    const held =
      open === null
        ? undefined
        : await sql.first<LockedRow & Granted>(
            `select ${ROW_COLUMNS}, r.cells from reprise.claims c, reprise.rows r where ${HELD} for update of r`,
            [open, desktop],
          );
    if (open === input.claim) return answer(held);
    if (!mayClaim || hasLostData || resting !== null) return {};
    // A desktop plays one row at a time, so it has given that one up.
    if (held) await lapse(sql, jobs, held);
    return answer(await takeNext(sql, jobs, desktop, input));
  });
}

export function renew({ database, jobs }: Store, caller: Caller, input: Input<'renew'>): Promise<Answers['renew']> {
  return database.transaction(async (sql) => {
    const held = await sql.first<{ batch: string; job: string }>(
      `with seen as (update reprise.desktops set seen_at = now() where id = $2)
       select r.batch, r.job from reprise.claims c, reprise.rows r where ${HELD}`,
      [input.claim, desktopOf(caller, input)],
    );
    return { isHeld: held !== undefined && (await jobs.touch(sql, held.batch, held.job)) };
  });
}

class LeaseExpired extends Error {}

/** The permit is given only once the mark is on the database's disk. */
export async function mark({ database, jobs }: Store, caller: Caller, input: Input<'mark'>): Promise<Answers['mark']> {
  const { claim, key, intent } = input;
  try {
    await database.transaction(async (sql) => {
      const held = await sql.first<{ batch: string; job: string }>(
        `update reprise.rows r set mark = $3 from reprise.claims c where ${HELD} returning r.batch, r.job`,
        [claim, desktopOf(caller, input), JSON.stringify({ key, intent })],
      );
      if (!held || !(await jobs.touch(sql, held.batch, held.job))) throw new LeaseExpired();
    });
  } catch (error) {
    if (error instanceof LeaseExpired) return {};
    throw error;
  }
  return { permitMs: Math.min(MAX_PERMIT_MS, (jobs.claimSeconds * 1000) / 2) };
}
