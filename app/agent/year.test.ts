import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { runFlow } from '../library/runs/run-flow.ts';
import { MAX_WAIT_MS } from './agent.ts';
import { ScheduleLog } from './log.ts';
import { HOUR, MINUTE, simulatedAgent } from './testing/simulated-agent.ts';

vi.mock('node:timers/promises');
vi.mock('../library/runs/run-flow.ts');

const [START, END] = [Date.parse('2027-01-01T00:05Z'), Date.parse('2028-01-01T00:05Z')];
const QUARTER = 15 * MINUTE;
const SEEDS = process.env.SCHEDULE_SEEDS ? Number(process.env.SCHEDULE_SEEDS) : 1;

const BERLIN = 'Europe/Berlin';
/** `fits` says the same as `cron`, of a wall clock's reading. */
const SCHEDULES = [
  { cron: '30 2 * * *', zone: BERLIN, fits: (t) => t.time === '02:30' },
  { cron: '30 7 * * 1-5', zone: BERLIN, catchUpMinutes: 60, fits: (t) => t.time === '07:30' && t.weekday % 6 > 0 },
  {
    cron: '15,45 2 * 3,10 0',
    zone: BERLIN,
    fits: (t) => /^02:[14]5/.test(t.time) && t.weekday === 0 && [3, 10].includes(t.month),
  },
  { cron: '30 1 * 3,11 *', zone: 'America/New_York', fits: (t) => t.time === '01:30' && [3, 11].includes(t.month) },
  {
    cron: '0 * 28,31 3,10 *',
    zone: BERLIN,
    isHourly: true,
    fits: (t) => t.time.endsWith('00') && [28, 31].includes(t.day) && [3, 10].includes(t.month),
  },
];

const wallClocks = new Map();
/** What the zone's clock reads at each quarter of an hour, as if in UTC. */
function wallClockOf(timeZone) {
  const format = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  const offsetAt = (time) => Date.parse(`${format.format(time).replace(' ', 'T')}Z`) - time;
  const readings = [];
  for (let time = START + 10 * MINUTE, offset; time <= END; time += QUARTER) {
    if (offset === undefined || time % HOUR === 0) offset = offsetAt(time);
    readings.push({ time, wall: time + offset });
  }
  return readings;
}

/** With no cron library: a skipped reading counts an hour later, and a repeated one once unless the schedule is hourly. */
function plannedTimes({ zone, fits, isHourly }) {
  if (!wallClocks.has(zone)) wallClocks.set(zone, wallClockOf(zone));
  const fitsAt = (wall) => {
    const date = new Date(wall);
    return fits({
      time: date.toISOString().slice(11, 16),
      weekday: date.getUTCDay(),
      day: date.getUTCDate(),
      month: date.getUTCMonth() + 1,
    });
  };
  const seen = new Set();
  return wallClocks.get(zone).flatMap(({ time, wall }, index) => {
    const isRepeat = seen.has(wall);
    const standsIn = index > 4 && !seen.has(wall - HOUR) && fitsAt(wall - HOUR);
    seen.add(wall);
    return (fitsAt(wall) && (isHourly || !isRepeat)) || standsIn ? [time] : [];
  });
}

it.each(Array.from({ length: SEEDS }, (_, index) => index + 1))(
  'runs each planned time of a year at most once, and accounts for every one (seed %i)',
  async (seed) => {
    const numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 20_000 });
    const random = () => numbers.pop() / 10_000;
    const spells = (count, hours) =>
      Array.from({ length: count }, () => START + random() * (END - START)).map((from) => [
        from,
        from + random() * hours * HOUR,
      ]);
    const [locks, closures] = [spells(60, 16), spells(30, 16)];
    const isIn = (list, time) => list.some(([from, until]) => from <= time && time < until);

    const sim = simulatedAgent(new Date(START).toISOString());
    sim.desk.isLocked = () => isIn(locks, Date.now());
    sim.desk.isOpen = () => !isIn(closures, Date.now());
    const schedules = [];
    for (const [index, { fits, isHourly, ...trigger }] of SCHEDULES.entries())
      schedules.push(
        await sim.add(`name: F${index}\nwindow: Desk\nsteps: [Press F1]`, { ...trigger, name: `f${index}` }),
      );

    // A killed agent never hears back from what it awaited.
    let onKill;
    const maybeKill = (chance) => (random() < chance ? new Promise(() => onKill()) : undefined);
    const write = ScheduleLog.prototype.write;
    vi.spyOn(ScheduleLog.prototype, 'write').mockImplementation(async function (entry) {
      await maybeKill(0.02);
      await write.call(this, entry);
      await maybeKill(0.02);
    });
    const runs = schedules.map(() => []);
    vi.mocked(runFlow).mockImplementation(async (_engine, { flow }) => {
      expect([sim.desk.isAwake, sim.desk.isLocked(), sim.desk.isOpen()]).toEqual([true, false, true]);
      runs[Number(flow.name.slice(1))].push(Date.now());
      vi.advanceTimersByTime(random() < 0.03 ? 6 * HOUR : MINUTE);
      await maybeKill(0.03);
      return { result: { status: 'passed' }, trace: { file: 'trace' } };
    });

    let kills = 0;
    // Two more days let the last times be run or given up.
    for (let waitMs; waitMs === undefined || Date.now() < END + 48 * HOUR;) {
      waitMs = await Promise.race([sim.step(), new Promise((resolve) => (onKill = resolve))]);
      if (waitMs === undefined) {
        kills++;
        sim.restart();
        const isPutBack = random() < 0.15;
        vi.setSystemTime(Date.now() + (isPutBack ? -3 : random() < 0.3 ? 60 : 0.1) * random() * HOUR);
      } else vi.advanceTimersByTime(waitMs === MAX_WAIT_MS ? 50 * MINUTE : waitMs);
    }
    vi.mocked(ScheduleLog.prototype.write).mockRestore();

    const tally = { planned: 0, kills };
    const count = (name, amount = 1) => (tally[name] = (tally[name] ?? 0) + amount);
    for (const [index, schedule] of schedules.entries()) {
      const planned = plannedTimes(SCHEDULES[index]);
      const entries = await sim.entries(schedule);
      const timesOf = ({ at, missed }) =>
        planned.filter((time) => time >= Date.parse(at) && time <= Date.parse(missed?.until ?? at));
      const ofYear = entries.filter(({ at }) => Date.parse(at) <= END);
      expect(ofYear.flatMap(timesOf)).toEqual(planned);
      count('planned', planned.length);
      for (const entry of ofYear) {
        const times = timesOf(entry);
        count(entry.missed?.why ?? entry.status, times.length);
        if (Date.parse(entry.missed?.until ?? entry.at) <= END) expect(times).toHaveLength(entry.missed?.count ?? 1);
        if (entry.missed) continue;
        const late = Date.parse(entry.startedAt) - times[0];
        expect(late >= 0 && late <= schedule.trigger.catchUpMinutes * MINUTE).toBe(true);
      }
      // Every run belongs to an entry of its own, and only a kill leaves an entry with no run.
      const unmatched = [...runs[index]];
      for (const { startedAt, status } of entries.filter(({ missed }) => !missed)) {
        if (unmatched[0] === Date.parse(startedAt)) unmatched.shift();
        else expect(status).toBe('interrupted');
      }
      expect(unmatched).toEqual([]);
    }
    if (SEEDS > 1) process.stdout.write(`${JSON.stringify(tally)}\n`);
    expect(sim.desk.problems).toEqual([]);
    expect(Object.keys(tally)).toEqual(
      expect.arrayContaining(['passed', 'interrupted', 'off', 'locked', 'program-not-open']),
    );
    expect(tally.passed).toBeGreaterThan(0.7 * tally.planned);
  },
  180_000,
);
