import { hashOf } from '../batch/ledger/digests.ts';
import type { Answers, Input, Presence } from '../batch/team/protocol.ts';
import { RepriseError } from '../desktop/errors.ts';
import type { Sql } from './database.ts';
import { addToLog } from './store.ts';
import type { Store } from './store.ts';
import type { Caller } from './tokens.ts';

const LOST_DATA =
  'The database has lost rows that desktops had finished, as it does when a backup is restored. Rows that look still to do may have been posted. Compare them with the program before you go on.';

/** A token that replaces another under the same name can report that one's rows. */
export const desktopOf = (caller: Caller, { desktop }: Pick<Presence, 'desktop'>): string =>
  hashOf([caller.name, desktop]).slice(0, 16);

interface Seen {
  readonly hub: string;
  readonly claim: string | null;
  readonly resting: string | null;
  readonly hasLostData: boolean;
}

/** Notes that the desktop is there, and locks it. Pauses every batch if the database has forgotten its last row. */
export async function checkIn(sql: Sql, caller: Caller, presence: Presence, waiting?: string): Promise<Seen> {
  const { name, receipt } = presence;
  const [seen] = await sql.prepared<Seen>(
    `insert into reprise.desktops as d (id, name, waiting) values ($1, $2, $3)
     on conflict (id) do update set name = $2, waiting = $3, seen_at = now()
     returning (select id from reprise.hub) as hub, claim,
       case when resting_until > now() then resting_reason end as resting,
       $4 = (select id from reprise.hub) and not exists (
         select from reprise.claims where id = $5 and (reported_at is not null or desktop <> d.id)
       ) as "hasLostData"`,
    [desktopOf(caller, presence), `${caller.name} (${name})`, JSON.stringify(waiting), receipt?.hub, receipt?.claim],
  );
  const isNews = 'insert into reprise.lost_claims values ($1) on conflict do nothing returning id';
  const hasLostData = seen!.hasLostData && (await sql.first(isNews, [receipt?.claim])) !== undefined;
  if (hasLostData) {
    await sql.all(
      `update reprise.batches set state = 'paused', reason = $1 where counts is null and state <> 'cancelled'`,
      [LOST_DATA],
    );
    await addToLog(sql, caller.name, 'found that the database has lost data, so every batch was paused');
  }
  return { ...seen!, hasLostData };
}

export function poll({ database }: Store, caller: Caller, input: Input<'poll'>): Promise<Answers['poll']> {
  return database.transaction(async (sql) => {
    const { resting } = await checkIn(sql, caller, input, input.waiting);
    if (resting !== null) return { batches: [], resting };
    const batches = await sql.prepared<{ id: string }>(
      `select id from reprise.batches b
       where counts is null and state = 'running'
         and (select true from reprise.rows where status = 'pending' and batch = b.id limit 1)
       order by submitted_at`,
    );
    return { batches: batches.map(({ id }) => id) };
  });
}

export function wake({ database }: Store, caller: Caller, { desktop }: Input<'wake'>): Promise<Answers['wake']> {
  return database.transaction(async (sql) => {
    const woken = await sql.first<{ name: string }>(
      'update reprise.desktops set resting_until = null where id = $1 returning name',
      [desktop],
    );
    if (!woken) throw new RepriseError('INVALID_ARGS', `There is no desktop ${desktop}.`);
    await addToLog(sql, caller.name, `put ${woken.name} back to work`);
    return {};
  });
}
