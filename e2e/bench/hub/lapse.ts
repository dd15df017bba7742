import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { HubClient } from '../../../app/batch/team/client.ts';
import { startPostgres } from '../../../app/hub/testing/postgres.ts';
import { ordersOf, writeOrders } from '../../batch/orders.ts';
import { hubCommand, makeToken, startHub } from '../../hub/team.ts';
import { until } from '../../support/until.ts';

const [DESKTOPS, APART_MS] = [10, 3000];

/** How long the row of a desktop that falls silent stays unsettled, under the default settings. Every other has a mark. */
export async function lapse() {
  const postgres = await startPostgres();
  const { url, query } = await postgres.createDatabase();
  const [hub, folder] = [await startHub(url), mkdtempSync(join(tmpdir(), 'reprise-hub-'))];
  const { flow, data } = writeOrders(folder, ordersOf(DESKTOPS));
  const author = hubCommand(hub.url, await makeToken(url, 'Finance', 'author'), folder);
  const { batch } = (await author('submit', flow, '--data', data)).json;
  const client = new HubClient(hub.url, await makeToken(url, 'All', 'desktop'));

  async function fallSilent(number: number) {
    await sleep(number * APART_MS);
    const ids = { desktop: String(number).padStart(16, '0'), claim: randomUUID() };
    const { granted } = await client.call('claim', { ...ids, name: 'pc', batch });
    if (number % 2) await client.call('mark', { ...ids, key: 'steps.3', intent: 'Submit' });
    const silentFrom = performance.now();
    const settled = async () =>
      (await sleep(1000),
      await query(`select status from reprise.rows where row = $1 and status <> 'running'`, [granted.row]))[0];
    const { status } = await until('the row to be settled', settled, 600_000);
    return { status, seconds: Math.round((performance.now() - silentFrom) / 1000) };
  }
  console.table(await Promise.all(Array.from({ length: DESKTOPS }, (_, number) => fallSilent(number))));
  await hub.stop();
  await postgres.stop();
  rmSync(folder, { recursive: true });
}
