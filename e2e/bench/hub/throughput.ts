import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { PgBoss } from 'pg-boss';
import { Database } from '../../../app/hub/database.ts';
import { startPostgres } from '../../../app/hub/testing/postgres.ts';
import { createToken } from '../../../app/hub/tokens.ts';
import { ordersOf, writeOrders } from '../../batch/orders.ts';
import { hubCommand, makeToken, startHub } from '../../hub/team.ts';
import { processorMs } from '../../support/processes.ts';
import { usageOf } from '../../support/usage.ts';

const PROBES = 300;
const COMMIT = { key: 'steps.3', intent: 'Press the "Submit" button' };
const EVIDENCE = {
  commits: ['sending', 'confirmed'].map((state) => ({ ...COMMIT, state })),
  sentLast: true,
  end: { status: 'passed', outputs: { order_number: '4500027611' } },
};

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Plays one row, and gives how long its claim took. Undefined when there is none. */
type Player = () => Promise<number | undefined>;

/**
 * Every desktop plays rows with no pause. Near the start and at the very end one plays alone, so that the time of a
 * claim there is its cost and not its wait in line.
 */
async function measure(name: string, rows: number, players: Player[], otherMs = () => 0) {
  let [left, faults] = [rows, 0];
  async function play(desktops: Player[], until: number) {
    const claims = [];
    async function work(player: Player) {
      while (left > until && left--) claims.push(await player().catch(() => void faults++));
    }
    await Promise.all(desktops.map(work));
    return claims;
  }
  const [began, ownMs, serverMs] = [performance.now(), processorMs(), otherMs()];
  const warmUp = await play(players, rows - 3 * PROBES);
  const first = await play([players[0]], left - PROBES);
  const middle = await play(players, PROBES);
  const last = await play([players[0]], 0);
  const seconds = (performance.now() - began) / 1000;
  const tenth = Math.floor(middle.length / 10);
  const round = (ms: number) => Number(ms.toFixed(2));
  return {
    name,
    played: [warmUp, first, middle, last].flat().filter((ms) => ms !== undefined).length,
    faults,
    rowsPerSecond: Math.round(rows / seconds),
    'lone claim, start': round(median(first)),
    'lone claim, end': round(median(last)),
    'loaded claim, start': round(median(middle.slice(0, tenth))),
    'loaded claim, end': round(median(middle.slice(-tenth))),
    'desktops ms/row': round((processorMs() - ownMs) / rows),
    'hub ms/row': round((otherMs() - serverMs) / rows),
  };
}

/** In one process with no HTTP, with as many connections as a hub has. A touch stands for the mark. */
async function bare({ url, query }, rows: number, desktops: number, touches: boolean) {
  const boss = await new PgBoss({ connectionString: url, max: 10, schedule: false }).on('error', console.error).start();
  await boss.createQueue('rows', { heartbeatSeconds: 60, warningQueueSize: rows });
  const jobs = ordersOf(rows).map((data, index) => ({ data, priority: -index }));
  for (let from = 0; from < rows; from += 5000) await boss.insert('rows', jobs.slice(from, from + 5000));
  await query('analyze');
  async function player() {
    const began = performance.now();
    const [job] = await boss.fetch('rows');
    const claimMs = performance.now() - began;
    if (job && touches) await boss.touch('rows', job);
    if (job) await boss.complete('rows', job, EVIDENCE.end.outputs);
    return job && claimMs;
  }
  const name = `pg-boss: fetch, ${touches ? 'touch, ' : ''}complete`;
  return measure(name, rows, Array(desktops).fill(player)).finally(() => boss.stop());
}

/** The desktops' own work would run on other machines, so they use Node's cheapest client. */
function desktopOf(hub: string, token: string, batch: string, number: number): Player {
  const agent = new Agent({ keepAlive: true });
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const desktop = number.toString(16).padStart(16, '0');
  const call = (name, input) =>
    new Promise((resolve, reject) =>
      request(`${hub}/v1/${name}`, { method: 'POST', agent, headers }, (answer) =>
        json(answer).then(answer.statusCode === 200 ? resolve : reject, reject),
      )
        .on('error', reject)
        .end(JSON.stringify({ desktop, ...input })),
    );
  let receipt;
  return async () => {
    const [claim, began] = [randomUUID(), performance.now()];
    const { granted } = await call('claim', { name: 'pc', receipt, batch, claim });
    const claimMs = performance.now() - began;
    if (!granted || !(await call('mark', { claim, ...COMMIT })).permitMs) return undefined;
    await call('report', { claim, evidence: EVIDENCE });
    receipt = { hub: granted.hub, claim };
    return claimMs;
  };
}

async function onHub({ url }, rows: number, desktops: number) {
  const folder = mkdtempSync(join(tmpdir(), 'reprise-hub-'));
  const hub = await startHub(url);
  const database = await Database.open(url);
  try {
    const author = hubCommand(hub.url, await makeToken(url, 'Finance', 'author'), folder);
    const { flow, data } = writeOrders(folder, ordersOf(rows));
    async function timed(...args: string[]) {
      const began = performance.now();
      const answer = (await author(...args)).json;
      console.log(
        `hub ${args[0]}: ${((performance.now() - began) / 1000).toFixed(1)} s`,
        answer.reason?.split('\n')[0] ?? '',
      );
      return answer;
    }
    const { batch } = await timed('submit', flow, '--data', data);
    const players = [];
    for (let number = 0; number < desktops; number++)
      players.push(desktopOf(hub.url, await createToken(database, `PC ${number}`, 'desktop'), batch, number));
    const result = await measure('hub: claim, mark, report', rows, players, () => usageOf([hub.child.pid]).cpuMs);
    const passed = (await timed('status', batch)).rows.filter(({ status }) => status === 'passed').length;
    await timed('submit', flow, '--data', data);
    console.log(`${passed} of ${rows} passed. The hub holds ${Math.round(usageOf([hub.child.pid]).megabytes)} MB.`);
    if (passed !== rows) console.log(hub.output.stderr, (process.exitCode = 1));
    return result;
  } finally {
    await Promise.all([database.close(), hub.stop()]);
    rmSync(folder, { recursive: true });
  }
}

export async function throughput(rows: number, desktops: number) {
  const results = [];
  for (const run of [onHub, (...args) => bare(...args, true), (...args) => bare(...args, false)]) {
    const postgres = await startPostgres({ isDurable: true });
    results.push(await run(await postgres.createDatabase(), rows, desktops).finally(postgres.stop));
  }
  console.table(
    results.map((result) => ({
      ...result,
      'hub / this': (results[0].rowsPerSecond / result.rowsPerSecond).toFixed(2),
    })),
  );
}
