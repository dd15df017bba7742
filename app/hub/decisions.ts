import type { Answers, Input } from '../batch/team/protocol.ts';
import { RepriseError } from '../desktop/errors.ts';
import type { Sql } from './database.ts';
import { addToLog, endRow, lockRow, requeueRow } from './store.ts';
import type { Store } from './store.ts';
import type { Caller } from './tokens.ts';
import { batchNamed } from './views.ts';

const STATES = { pause: 'paused', resume: 'running', cancel: 'cancelled' } as const;
const DONE = { pause: 'paused', resume: 'resumed', cancel: 'cancelled' } as const;

const refusal = (message: string) => new RepriseError('INVALID_ARGS', message);

export async function stopCancelledRows(sql: Sql): Promise<void> {
  await sql.all(
    `update reprise.rows set status = 'stopped', result = $1
     where status = 'pending' and batch in (select id from reprise.batches where state = 'cancelled' and counts is null)`,
    [JSON.stringify({ reason: 'The batch was cancelled before this row was posted.' })],
  );
}

/** A row that a desktop has in hand is finished, since it may be between two commits. */
export function control(
  { database }: Store,
  caller: Caller,
  { batch, action }: Input<'control'>,
): Promise<Answers['control']> {
  return database.transaction(async (sql) => {
    const changed = await sql.first(
      `update reprise.batches set state = $2, reason = null where id = $1 and state <> 'cancelled' and counts is null
       returning id`,
      [batch, STATES[action]],
    );
    if (changed && action === 'cancel') await stopCancelledRows(sql);
    const now = await batchNamed(sql, batch);
    if (changed) await addToLog(sql, caller.name, DONE[action], { batch });
    else if (action === 'resume')
      throw refusal(`Batch ${batch} is ${now.state}, so it cannot be resumed. Submit its file again.`);
    return now;
  });
}

/** A person's word on an uncertain row: the only way in which a row with a mark is handed out again. */
export function decide({ database, jobs }: Store, caller: Caller, input: Input<'decide'>): Promise<Answers['decide']> {
  const { batch, posted, claim, desktopIsOff } = input;
  return database.transaction(async (sql) => {
    const row = await lockRow(sql, input);
    if (!row) throw refusal(`There is no row ${input.row} in batch ${batch}.`);
    if (row.status === 'earlier') throw refusal(`Row ${row.row} belongs to an earlier batch. Decide it there.`);
    if (row.status !== 'uncertain')
      throw refusal(`Row ${row.row} is ${row.status}, not uncertain, so there is nothing to decide.`);
    if (claim && claim !== row.claim)
      throw refusal(`Row ${row.row} has been played again since. Look at it once more.`);
    const isSilent = await sql.first('select from reprise.claims where id = $1 and reported_at is null', [row.claim]);
    if (!posted && isSilent && !desktopIsOff)
      throw new RepriseError(
        'NOT_ALLOWED',
        `${row.result?.desktop} has not reported on row ${row.row}. If it is only frozen, it may still press. Wait for it, or switch it off, look in the program again and say that it is off (--desktop-is-off).`,
      );

    const word = posted ? 'it went through' : `it did not go through${isSilent ? ', and that its desktop is off' : ''}`;
    const result = { ...row.result, reason: `${caller.name} confirmed that ${word}.` };
    await addToLog(sql, caller.name, `decided that ${word}`, row);
    if (posted) await endRow(sql, row, { status: 'passed', posted }, result);
    else await requeueRow(sql, jobs, row, result);
    return { status: posted ? 'passed' : 'pending' };
  });
}
