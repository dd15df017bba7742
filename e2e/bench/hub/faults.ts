import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { freePort, startPostgres } from '../../../app/hub/testing/postgres.ts';
import { brief, ordersOf, writeOrders } from '../../batch/orders.ts';
import { hubCommand, makeToken, startHub } from '../../hub/team.ts';
import { openLine } from '../../remote/line.ts';
import { startDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';
import { startReprise } from '../../support/reprise.ts';
import { until } from '../../support/until.ts';
import { familyOf } from '../../support/usage.ts';

/** The shortest that a hub allows, so that many faults outlast a claim. */
const CLAIM_SECONDS = 10;
const LONGEST_FAULT_MS = 22_000;
const LONGEST_WAIT_MS = 1_200_000;
const HOW = ['killed', 'frozen', 'cut off'];
const WHO = ['agent', 'hub', 'agent', 'PostgreSQL', 'agent'];

function signal(pids: number[], name: NodeJS.Signals) {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch {
      // It has ended meanwhile.
    }
  }
}

async function joinDesktop(name: string, database: string, hubPort: number) {
  const desktop = await startDesktop({ width: 1280, height: 900 });
  const [form, line] = [await launchForm(desktop, 'tk', { delay: 700 }), await openLine(hubPort, 0)];
  const env = { REPRISE_HUB_TOKEN: await makeToken(database, name, 'desktop') };
  const runs = [];
  const start = () =>
    void runs.push(startReprise(['agent', '--hub', `http://127.0.0.1:${line.port}`], { desktop, env }));
  start();
  return { name, desktop, form, lines: [line], start, runs, pid: () => runs.at(-1).child.pid };
}

/** Half of those that are cut off get their old bytes late, and half lose their connections. */
async function inflict(victim, how: string, ms: number, isLate: boolean) {
  const family = familyOf(victim.pid());
  if (how === 'cut off') victim.lines.forEach((line) => line.freeze());
  else signal(family, how === 'killed' ? 'SIGKILL' : 'SIGSTOP');
  await sleep(ms);
  if (how === 'cut off') victim.lines.forEach((line) => (isLate ? line.thaw() : line.reset()));
  else if (how === 'frozen') signal(family, 'SIGCONT');
  else await victim.start();
}

/** Three desktops share the rows while they, the hub and PostgreSQL fail. By the forms' own records. */
export async function faults(seed: number, rowCount: number, faultCount: number) {
  const numbers = fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: 10 * faultCount + 1 });
  const random = () => numbers.pop() / 1000;
  const postgres = await startPostgres({ isDurable: true });
  const { url: database, query } = await postgres.createDatabase();
  const [port, toDatabase] = [await freePort(), await openLine(postgres.port, 0)];
  const serve = () =>
    startHub(database.replace(String(postgres.port), String(toDatabase.port)), { port, claimSeconds: CLAIM_SECONDS });
  let hub = await serve();
  const team = await Promise.all(['A', 'B', 'C'].map((name) => joinDesktop(name, database, port)));
  const servers = {
    hub: {
      pid: () => hub.child.pid,
      start: async () => (hub = await serve()),
      lines: team.flatMap(({ lines }) => lines),
    },
    PostgreSQL: {
      pid: () => postgres.pid,
      start: () => until('PostgreSQL', async () => !(await postgres.launch())),
      lines: [toDatabase],
    },
  };

  const orders = ordersOf(rowCount);
  const { folder } = team[0].desktop;
  const author = hubCommand(hub.url, await makeToken(database, 'Finance', 'author'), folder);
  const { flow, data } = writeOrders(folder, orders);
  const began = Date.now();
  const { batch } = (await author('submit', flow, '--data', data)).json;
  const saved = () => team.flatMap(({ form }) => form.saved().map((order) => JSON.stringify(brief(order))));
  const rowsLeft = async () => (await query(`select from reprise.rows where status in ('pending', 'running')`)).length;
  const everUncertain = new Set();
  const watcher = setInterval(async () => {
    const found = await query(`select row from reprise.rows where status = 'uncertain'`).catch(() => []);
    found.forEach(({ row }) => everUncertain.add(row));
  }, 1000);

  const inflicted = [];
  while (inflicted.length < faultCount && (await rowsLeft()) > 0) {
    const [who, how] = [WHO[inflicted.length % WHO.length], HOW[inflicted.length % HOW.length]];
    // Each comes around a commit: as some desktop ends its typing, or just as it has pressed.
    const isAtPress = random() < 0.4;
    const isCue = (event) =>
      isAtPress ? event.control === 'submit' : event.field === 'reference' && event.value.length === 6;
    const cues = () => team.map(({ form }) => form.events().filter(isCue).length);
    await until('more rows', () => saved().length >= (0.7 * rowCount * inflicted.length) / faultCount, LONGEST_WAIT_MS);
    const before = cues();
    const member = await until(
      'a row',
      () => team[cues().findIndex((count, at) => count > before[at] && !team[at].fault)],
      120_000,
    ).catch(() => undefined);
    if (!member) continue;
    await sleep(random() * (isAtPress ? 200 : 500));
    const [from, ms] = [Date.now(), 1000 + random() ** 2 * LONGEST_FAULT_MS];
    const fault = {
      name: `${who === 'agent' ? member.name : who} ${how}`,
      desktop: who === 'agent' && member.name,
      from,
    };
    const over = inflict(servers[who] ?? member, how, ms, random() < 0.5).then(() => (fault.until = Date.now()));
    inflicted.push(fault);
    console.log(`${inflicted.length}. ${fault.name} for ${Math.round(ms / 1000)} s, with ${saved().length} rows saved`);
    // The next fault may come while an agent is still down.
    if (fault.desktop) member.fault = over.then(() => (member.fault = undefined));
    else await over;
  }
  await Promise.all(team.map(({ fault }) => fault));

  async function score(stage: string) {
    await until('the last row', async () => (await rowsLeft()) === 0, LONGEST_WAIT_MS);
    const isSilent = async () => (await author('status')).json.uncertain.some(({ isReported }) => !isReported);
    await until('every desktop to report', async () => !(await isSilent()), LONGEST_WAIT_MS);
    const [{ rows }, stored] = [(await author('status', batch)).json, saved()];
    const times = orders.map((order) => stored.filter((other) => other === JSON.stringify(order)).length);
    const count = (test) => rows.filter(({ status }, at) => test(status, times[at])).length;
    const wrong = {
      savedTwice: count((_, saves) => saves > 1),
      savedWrongly: stored.length - times.reduce((a, b) => a + b),
      passedUnsaved: count((status, saves) => status === 'passed' && saves === 0),
      haltedSaved: count((status, saves) => status !== 'passed' && status !== 'uncertain' && saves > 0),
    };
    const right = {
      passed: count((status) => status === 'passed'),
      uncertainSaved: count((status, saves) => status === 'uncertain' && saves > 0),
      uncertainUnsaved: count((status, saves) => status === 'uncertain' && saves === 0),
      halted: count((status) => status !== 'passed' && status !== 'uncertain'),
    };
    console.log(stage, { ...right, ...wrong });
    for (const row of rows) if (row.status !== 'passed' && row.status !== 'uncertain') console.log(row);
    if (Object.values(wrong).some(Boolean)) process.exitCode = 1;
    return times;
  }

  const times = await score(`After ${inflicted.length} faults:`);
  clearInterval(watcher);
  const uncertain = await query(`select r.row, r.result, c.started_at, r.ended_at from reprise.rows r
    join reprise.claims c on c.id = r.claim where r.status = 'uncertain' order by r.row`);
  for (const { row, result, started_at: from, ended_at: until } of uncertain) {
    const causes = inflicted.filter(
      (fault) => result.desktop.startsWith(`${fault.desktop} (`) && fault.from >= from && fault.from <= until,
    );
    console.log(`Row ${row}: ${causes.map(({ name }) => name).join(', ') || 'NOT EXPLAINED'}. ${result.reason}`);
    if (causes.length === 0) process.exitCode = 1;
    everUncertain.delete(row);
  }
  const [{ claims }] = await query('select count(*) as claims from reprise.claims');
  console.log(
    `${claims} claims in ${Math.round((Date.now() - began) / 1000)} s. Late results settled ${everUncertain.size} rows.`,
  );
  if (inflicted.length < faultCount) process.exitCode = 1;
  // As a person would, by the forms' records.
  for (const { row } of uncertain)
    await author('decide', batch, times[row - 1] ? '--posted' : '--not-posted', String(row));
  await score('After the decisions:');
  const said = team.flatMap(({ name, runs }) => runs.map(({ output }) => `${name}: ${output.stderr}`));
  if (process.env.REPRISE_DEBUG) console.log(said.join('\n'), hub.output.stderr);

  await Promise.all([hub.stop(), ...team.map(({ desktop }) => desktop.close())]);
  [toDatabase, ...servers.hub.lines].forEach((line) => line.cut());
  await postgres.stop();
}
