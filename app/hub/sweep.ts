import { lapse } from './claims.ts';
import { stopCancelledRows } from './decisions.ts';
import { lockRow } from './store.ts';
import type { Store } from './store.ts';
import { COUNTS } from './views.ts';

/** A queue is made just before its batch can be seen. */
const QUEUE_GRACE_MS = 3_600_000;
const DESKTOPS_KEPT_DAYS = 30;

function settleLapsed({ database, jobs }: Store): Promise<boolean> {
  return database.transaction(async (sql) => {
    const lapsed = await jobs.takeLapsed(sql);
    for (const { job, ...place } of lapsed) {
      const row = await lockRow(sql, place);
      if (row?.status === 'running' && row.job === job) await lapse(sql, jobs, row);
    }
    return lapsed.length > 0;
  });
}

/** Settles the rows of silent desktops, and tidies up. Any number of hubs may do so at once. */
export async function sweep(store: Store): Promise<void> {
  const { database, jobs } = store;
  while (await settleLapsed(store));
  await stopCancelledRows(database);
  await database.all(
    `update reprise.batches b set counts = ${COUNTS} where counts is null
       and (select true from reprise.rows where batch = b.id and status in ('pending', 'running', 'uncertain') limit 1) is null`,
  );
  await database.all(
    `delete from reprise.traces t where not exists (select from reprise.rows where status = 'uncertain' and claim = t.claim)`,
  );
  await database.all(
    'delete from reprise.desktops where claim is null and seen_at < now() - make_interval(days => $1)',
    [DESKTOPS_KEPT_DAYS],
  );
  const open = await database.all<{ id: string }>('select id from reprise.batches where counts is null');
  await jobs.deleteQueues(
    open.map(({ id }) => id),
    new Date(Date.now() - QUEUE_GRACE_MS),
  );
}
