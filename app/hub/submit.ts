import { randomBytes } from 'node:crypto';
import { hashOf, KEY } from '../batch/ledger/digests.ts';
import { MAX_ROWS_LISTED } from '../batch/row-list.ts';
import type { Answers, Submission } from '../batch/team/protocol.ts';
import { LOCKS } from './database.ts';
import type { Sql } from './database.ts';
import { EarlierRows } from './earlier-rows.ts';
import type { NewRow } from './earlier-rows.ts';
import { addToLog } from './store.ts';
import type { Store } from './store.ts';
import type { Caller } from './tokens.ts';

const ROWS_PER_INSERT = 5000;

type Row = Submission['rows'][number] & NewRow;

function withFingerprints({ about: { columns }, rows }: Submission): Row[] {
  const places = [...columns.entries()].sort(([, a], [, b]) => (a.name < b.name ? -1 : 1));
  const names = places.map(([, { name, header }]) => (name === KEY ? header : name));
  return rows.map((row) => ({ ...row, fingerprint: hashOf([names, places.map(([at]) => row.cells[at]?.trim())]) }));
}

function describe({ paired, batches }: EarlierRows, index: number): string {
  const taken = paired[index];
  const batch = batches.find(({ id }) => id === taken?.batch);
  if (!taken || !batch) return `Row ${index + 1} was posted from this machine.`;
  const verb = { pending: 'waits', running: 'is being posted', uncertain: 'may have been posted' }[taken.status];
  const day = batch.submittedAt.toISOString().slice(0, 10);
  return `Row ${index + 1} ${verb ?? 'was posted'} in batch ${batch.id} (${batch.about.file}, from ${batch.author} on ${day}).`;
}

async function insertRows(sql: Sql, batch: string, rows: readonly Row[], { paired }: EarlierRows, isRepeat: boolean) {
  const stored = rows.map(({ cells, digests, fingerprint, posted }, index) => {
    const origin = paired[index];
    const local = isRepeat || origin ? undefined : posted;
    const status = local?.status ?? (origin && !isRepeat ? 'earlier' : 'pending');
    const result = local && JSON.stringify({ reason: local.reason, outputs: local.outputs });
    return [
      index + 1,
      JSON.stringify(cells),
      digests,
      fingerprint,
      status,
      !!local,
      result,
      origin?.batch,
      origin?.row,
    ];
  });
  for (let from = 0; from < stored.length; from += ROWS_PER_INSERT) {
    const part = stored.slice(from, from + ROWS_PER_INSERT);
    await sql.all(
      `insert into reprise.rows (batch, row, cells, digests, fingerprint, status, posted, result, origin_batch, origin_row)
       select $1, * from unnest($2::int[], $3::json[], $4::text[], $5::text[], $6::text[], $7::bool[], $8::json[],
         $9::text[], $10::int[])`,
      [batch, ...part[0]!.map((_, column) => part.map((values) => values[column]))],
    );
  }
}

/** All of it is queued, or none. One batch is taken at a time, or two copies of a file could each seem new. */
export async function submit(
  { database, jobs }: Store,
  caller: Caller,
  submission: Submission,
): Promise<Answers['submit']> {
  const { about, spec, mode } = submission;
  const rows = withFingerprints(submission);
  const answer = await database.transaction(async (sql): Promise<Answers['submit']> => {
    await sql.all('select pg_advisory_xact_lock($1)', [LOCKS.submit]);
    // A batch that has just come has no statistics yet, and a nested loop over it would take hours.
    await sql.all('set local enable_nestloop = off');
    const earlier = await EarlierRows.find(sql, about, rows);
    await sql.all('reset enable_nestloop');
    const isTaken = (index: number) => mode !== 'again' && (earlier.paired[index] ?? rows[index]?.posted) !== undefined;
    const [taken, due] = [[...rows.keys()].filter(isTaken), [...rows.keys()].filter((index) => !isTaken(index))];
    const found = {
      earlier: taken.length,
      examples: taken.slice(0, MAX_ROWS_LISTED).map((at) => describe(earlier, at)),
    };
    if (mode !== 'again') await earlier.refuseEdited(due);
    if (mode === 'check' || (mode === 'new' && taken.length > 0)) return found;

    const batch = randomBytes(6).toString('hex');
    await jobs.createQueue(batch);
    await sql.all('insert into reprise.batches (id, author, about, spec) values ($1, $2, $3, $4)', [
      batch,
      caller.name,
      JSON.stringify(about),
      JSON.stringify(spec),
    ]);
    await insertRows(sql, batch, rows, earlier, mode === 'again');
    for (let from = 0; from < due.length; from += ROWS_PER_INSERT)
      await jobs.add(
        sql,
        batch,
        due.slice(from, from + ROWS_PER_INSERT).map((index) => index + 1),
      );
    await addToLog(sql, caller.name, mode === 'again' ? 'submitted, to post every row again' : 'submitted', { batch });
    return { ...found, batch };
  });
  // Until then, plans that were made for empty tables would read every row for each claim.
  if (answer.batch && rows.length > ROWS_PER_INSERT)
    await database.all('analyze reprise.rows, reprise_jobs.job').catch(() => undefined);
  return answer;
}
