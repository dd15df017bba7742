import { ROWS_PER_PAGE } from '../batch/team/protocol.ts';
import type { About, Answers, Input, Spec, TeamBatch, TeamDesktop, TeamRow } from '../batch/team/protocol.ts';
import { RepriseError } from '../desktop/errors.ts';
import type { Sql } from './database.ts';
import type { Store, StoredResult } from './store.ts';

const CLOSED_BATCHES_LISTED = 20;
const MAX_UNCERTAIN_LISTED = 200;
const MAX_LOG_ENTRIES = 1000;
/** The time left goes by the rows that ended in this long. */
const PACE_SECONDS = 120;

/** Of the batch `b`. */
export const COUNTS = `(select coalesce(json_object_agg(status, count), '{}') from (
  select status, count(*) from reprise.rows where batch = b.id group by status) counted)`;

interface StoredBatch extends Pick<TeamBatch, 'batch' | 'author' | 'state' | 'counts'> {
  readonly submittedAt: Date;
  readonly reason: string | null;
  readonly about: About;
  readonly secondsPerRow: number | null;
}

const labelsOf = ({ file, signature, columns }: About) => ({
  flow: signature.name,
  file,
  headers: columns.map(({ header }) => header),
});

async function batchesWhere(sql: Sql, condition: string, values: unknown[]): Promise<TeamBatch[]> {
  const batches = await sql.all<StoredBatch>(
    `select id as batch, author, submitted_at as "submittedAt", state, reason, about, coalesce(counts, ${COUNTS}) as counts,
       case when counts is null then (
         select extract(epoch from now() - min(ended_at))::float / nullif(count(*) - 1, 0) from reprise.rows
         where batch = b.id and ended_at > now() - make_interval(secs => ${PACE_SECONDS})
       ) end as "secondsPerRow"
     from reprise.batches b where ${condition} order by submitted_at desc`,
    values,
  );
  return batches.map(({ about, submittedAt, secondsPerRow, reason, ...batch }) => {
    const left = (batch.counts.pending ?? 0) + (batch.counts.running ?? 0);
    const state = left === 0 && batch.state !== 'cancelled' ? 'finished' : batch.state;
    const msLeft = state === 'running' && secondsPerRow !== null ? Math.round(left * secondsPerRow * 1000) : undefined;
    return {
      ...batch,
      ...labelsOf(about),
      state,
      reason: reason ?? undefined,
      submittedAt: submittedAt.toISOString(),
      msLeft,
    };
  });
}

export const openBatches = (sql: Sql): Promise<TeamBatch[]> => batchesWhere(sql, 'counts is null', []);

export async function batchNamed(sql: Sql, id: string): Promise<TeamBatch> {
  const [batch] = await batchesWhere(sql, 'id = $1', [id]);
  if (batch) return batch;
  throw new RepriseError('INVALID_ARGS', `This hub has no batch ${id}.`);
}

export async function desktopsOf({ database, jobs }: Store): Promise<TeamDesktop[]> {
  const desktops = await database.all<Omit<TeamDesktop, 'seenAt'> & { seenAt: Date }>(
    `select id as desktop, name, seen_at as "seenAt", state,
       case state when 'resting' then resting_reason when 'waiting' then waiting end as reason
     from reprise.desktops d, lateral (select case
       when seen_at < now() - make_interval(secs => $1) then 'offline'
       when resting_until > now() then 'resting'
       when waiting is not null then 'waiting'
       when exists (select from reprise.claims c, reprise.rows r
         where c.id = d.claim and r.batch = c.batch and r.row = c.row and r.claim = c.id and r.status = 'running'
       ) then 'working'
       else 'idle' end as state) judged
     order by name`,
    [jobs.claimSeconds * 1.5],
  );
  return desktops.map((each) => ({ ...each, reason: each.reason ?? undefined, seenAt: each.seenAt.toISOString() }));
}

async function uncertainRows(sql: Sql): Promise<Answers['overview']['uncertain']> {
  type Listed = Answers['overview']['uncertain'][number];
  const rows = await sql.all<Omit<Listed, 'at'> & { about: About; at: Date; result: StoredResult }>(
    `select r.batch, r.row, r.cells, r.claim, r.ended_at as at, r.result, b.about,
       (select reported_at is not null from reprise.claims where id = r.claim) as "isReported",
       exists (select from reprise.traces where claim = r.claim) as "hasTrace"
     from reprise.rows r join reprise.batches b on b.id = r.batch
     where r.status = 'uncertain' order by r.ended_at limit $1`,
    [MAX_UNCERTAIN_LISTED],
  );
  return rows.map(({ about, at, result: { reason = '', desktop = '' }, ...row }) => ({
    ...row,
    ...labelsOf(about),
    at: at.toISOString(),
    reason,
    desktop,
  }));
}

export async function overview(store: Store): Promise<Answers['overview']> {
  const { database } = store;
  const latest = 'id in (select id from reprise.batches where counts is not null order by submitted_at desc limit $1)';
  return {
    batches: await batchesWhere(database, `counts is null or ${latest}`, [CLOSED_BATCHES_LISTED]),
    desktops: await desktopsOf(store),
    uncertain: await uncertainRows(database),
  };
}

/** A row that an earlier batch had already is shown as it stands there. */
export async function rowsOf({ database }: Store, { batch, after }: Input<'rows'>): Promise<Answers['rows']> {
  type Stored = Pick<TeamRow, 'row' | 'cells' | 'status'> & Record<'remark', string | null>;
  const rows = await database.all<Stored & { result: StoredResult | null }>(
    `select r.row, r.cells, coalesce(o.status, r.status) as status, coalesce(o.result, r.result) as result,
       coalesce('It is row ' || o.row || ' of the earlier batch ' || o.batch || '.', r.warning) as remark
     from reprise.rows r
     left join reprise.rows o on r.status = 'earlier' and o.batch = r.origin_batch and o.row = r.origin_row
     where r.batch = $1 and r.row > $2 and r.row <= $2 + $3 order by r.row`,
    [batch, after, ROWS_PER_PAGE],
  );
  return {
    batch: await batchNamed(database, batch),
    rows: rows.map(({ remark, result, ...row }) => ({
      ...row,
      outputs: result?.outputs ?? {},
      reason: [remark, result?.reason].filter(Boolean).join(' ') || undefined,
      desktop: result?.desktop,
    })),
  };
}

/** A desktop sees no flow of a batch that is over. */
export async function specOf({ database }: Store, { batch }: Input<'spec'>): Promise<Spec> {
  const found = await database.first<{ spec: Spec }>(
    'select spec from reprise.batches where id = $1 and counts is null',
    [batch],
  );
  if (found) return found.spec;
  throw new RepriseError('INVALID_ARGS', `This hub has no open batch ${batch}.`);
}

export async function logOf({ database }: Store): Promise<Answers['log']> {
  const entries = await database.all<{ entry: Answers['log'][number] }>(
    `select json_strip_nulls(to_json(entry)) as entry
     from (select at, token, action, batch, row from reprise.log order by id desc limit $1) entry`,
    [MAX_LOG_ENTRIES],
  );
  return entries.map(({ entry }) => entry);
}
