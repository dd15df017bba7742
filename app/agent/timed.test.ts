import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { DEFAULT_STOP_KEY } from '../desktop/stop-key.ts';
import { Library } from '../library/library.ts';
import { atStart } from '../player/run/at-start.ts';
import { play } from '../player/play.ts';
import { batchOf, FLOW } from '../batch/testing/sample-batch.ts';
import { Attention } from './attention.ts';
import { unconsented } from './consent.ts';
import { flowOf, resumeSchedule } from './manage.ts';
import { HOUR, MINUTE, simulatedAgent } from './testing/simulated-agent.ts';

vi.mock('node:timers/promises');
vi.mock('../player/play.ts', () => ({ play: vi.fn() }));
vi.mock('../player/run/at-start.ts', () => ({ atStart: vi.fn() }));
vi.setConfig({ testTimeout: 60_000 });

const ONE_KEY = 'name: Post\nwindow: Desk\nsteps:\n  - Press F1\n';
const ended = (status, more = {}) => ({ status, durationMs: 1, outputs: {}, steps: [], ...more });
const fates = (entries) =>
  entries.map(({ at, status, missed }) => `${at.slice(11, 16)} ${missed ? `${missed.why} ${missed.count}` : status}`);

async function hourly(flow = ONE_KEY, more = {}) {
  const sim = simulatedAgent('2027-05-03T07:59Z');
  const schedule = await sim.add(flow, { cron: '0 * * * *', ...more });
  return { ...sim, schedule, fates: async () => fates(await sim.entries(schedule)) };
}

beforeEach(() => {
  vi.mocked(play).mockReset().mockResolvedValue(ended('passed'));
  vi.mocked(atStart).mockReset();
});

describe('a planned time', () => {
  it('is caught up once after the agent was off, and the earlier ones are told as missed', async () => {
    const sim = await hourly();
    vi.advanceTimersByTime(3.5 * HOUR);
    await sim.pass(MINUTE);
    expect(await sim.fates()).toEqual(['08:00 off 3', '11:00 passed']);
    expect(sim.desk.notices).toEqual([expect.stringMatching(/^"Post" was missed.*3 times.*Reprise was not running/)]);
  });

  it.each([
    ['locked', ({ desk }, isOn) => (desk.isLocked = () => isOn)],
    ['program-not-open', ({ desk }, isOn) => (desk.isOpen = () => !isOn)],
    ['off', ({ home }, isOn) => (isOn ? writeFileSync(join(home, 'SAFE_STOP'), '') : rmSync(join(home, 'SAFE_STOP')))],
  ])('waits within its window, and is then missed as %s', async (why, hold) => {
    const sim = await hourly(ONE_KEY, { catchUpMinutes: 20 });
    hold(sim, true);
    await sim.pass(70 * MINUTE, 5 * MINUTE);
    expect(play).not.toHaveBeenCalled();
    hold(sim, false);
    await sim.pass(MINUTE);
    expect(await sim.fates()).toEqual([`08:00 ${why} 1`, '09:00 passed']);
  });

  it('is missed as busy while another schedule runs past its window', async () => {
    const sim = await hourly();
    const other = await sim.add(ONE_KEY, { cron: '10 8 * * *', catchUpMinutes: 5, name: 'other' });
    vi.mocked(play).mockImplementation(async () => (vi.advanceTimersByTime(30 * MINUTE), ended('passed')));
    await sim.pass(40 * MINUTE);
    expect([play.mock.calls.length, fates(await sim.entries(other))]).toEqual([1, ['08:10 busy 1']]);
  });

  it('comes again after a clock that was a year ahead is put right, unless it was run', async () => {
    const sim = await hourly(ONE_KEY, { cron: '* * * * *' });
    await sim.pass(2.5 * MINUTE);
    vi.setSystemTime(new Date('2028-05-03T08:00:30Z'));
    await sim.pass(1000);
    vi.setSystemTime(new Date('2027-05-03T07:59:30Z'));
    await sim.pass(3 * MINUTE);
    expect(await sim.fates()).toEqual(['08:00 passed', '08:01 passed', '08:02 off undefined', '08:00 passed']);
    await sim.pass(MINUTE);
    expect((await sim.entries(sim.schedule)).at(-1)).toMatchObject({
      at: '2027-05-03T08:03:00.000Z',
      status: 'passed',
    });
  });

  it("posts a spreadsheet's new rows, with that day's date", async () => {
    const { home, data, program } = batchOf('customer | A | Nobody | ');
    const sim = simulatedAgent('2027-05-03T11:00Z', home);
    const schedule = await sim.add(FLOW, { cron: '0 12 * * *', data });
    await sim.pass(24 * HOUR);
    appendFileSync(data, 'B\n');
    await sim.pass(26 * HOUR);
    expect(program.saved).toEqual(['A', 'B']);
    expect(play.mock.lastCall[2].earlier.today).toBe(new Date('2027-05-04T12:00Z').toLocaleDateString('sv'));
    expect(fates(await sim.entries(schedule))).toEqual(['12:00 failed', '12:00 passed', '12:00 passed']);
    expect(sim.desk.notices).toEqual([
      expect.stringContaining('1 row posted, 1 halted.'),
      expect.stringContaining('1 row posted.'),
    ]);
  });
});

describe('a person at the desk', () => {
  async function inUse() {
    const sim = await hourly();
    sim.desk.usedAt = Date.now() + MINUTE - 5000;
    return sim;
  }

  it('gets a countdown, which then waits for them to let go', async () => {
    const sim = await inUse();
    sim.desk.onCountdown = () => sim.desk.countdowns.length < 13 && sim.desk.hear({ kind: 'move' });
    await sim.pass(2 * MINUTE);
    expect(sim.desk.countdowns).toEqual([10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0, 0]);
    expect([await sim.fates(), sim.desk.isAwake]).toEqual([['08:00 passed'], false]);
  });

  it.each([
    ['the button', (_desk, notNow) => notNow()],
    ['the stop key', (desk) => desk.hear({ kind: 'key-down', ...DEFAULT_STOP_KEY })],
    ['working on', (desk) => desk.hear({ kind: 'move' })],
  ])('puts it off for ten minutes with %s', async (_, say) => {
    const sim = await inUse();
    sim.desk.onCountdown = (_seconds, notNow) => say(sim.desk, notNow);
    await sim.pass(10 * MINUTE);
    expect(play).not.toHaveBeenCalled();
    await sim.pass(3 * MINUTE);
    expect(await sim.fates()).toEqual(['08:00 passed']);
  });

  it("is not imagined from a run's own input, and is asked again on coming back in mid-run", async () => {
    const sim = await hourly();
    await sim.add(ONE_KEY, { cron: '0 8 * * *', name: 'other' });
    vi.mocked(play).mockImplementation(async () => ((sim.desk.usedAt = Date.now()), ended('passed')));
    await sim.pass(2 * MINUTE);
    expect([play.mock.calls.length, sim.desk.countdowns]).toEqual([2, []]);

    sim.desk.onCountdown = (_seconds, notNow) => notNow();
    vi.mocked(play).mockImplementation((_flow, _engine, { attendant, signal }) =>
      attendant.interrupted(signal).then(
        () => ended('passed'),
        () => ended('stopped'),
      ),
    );
    await sim.pass(HOUR);
    expect([(await sim.fates()).at(-1), await sim.pausedFor(sim.schedule)]).toEqual(['09:00 stopped', undefined]);
  });
});

describe('a schedule pauses itself', () => {
  it('after three failures in a row, across restarts, and says so without the reason', async () => {
    const sim = await hourly();
    for (const status of ['blocked', 'failed', 'passed', 'blocked', 'failed', 'blocked', 'passed']) {
      vi.mocked(play).mockResolvedValue(ended(status, { reason: 'Acme is not there' }));
      await sim.pass(HOUR);
      sim.restart();
    }
    expect([play.mock.calls.length, await sim.pausedFor(sim.schedule)]).toEqual([6, 'failures']);
    expect(sim.desk.notices.at(-1)).toBe('The schedule of "Post" is paused. Its last 3 runs failed.');
    expect(sim.desk.notices.join()).not.toContain('Acme');
    expect(await new Attention(sim.home).list()).toMatchObject([
      { kind: 'schedule', reason: expect.stringContaining('Acme') },
    ]);

    await resumeSchedule(sim.home, sim.schedule.id, []);
    await sim.pass(HOUR);
    expect((await sim.fates()).slice(-2)).toEqual(['14:00 paused 1', '15:00 passed']);
  });

  it('when its run is stopped', async () => {
    const sim = await hourly();
    vi.mocked(play).mockResolvedValue(ended('stopped'));
    await sim.pass(2 * HOUR);
    expect([play.mock.calls.length, await sim.pausedFor(sim.schedule)]).toEqual([1, 'stopped']);
  });

  it.each([
    ['steps.0.steps.1#INV-7', 1, 'uncertain'],
    ['steps.0', 2, undefined],
  ])('only if the next run would meet an uncertain commit again: %s', async (key, runs, paused) => {
    const sim = await hourly();
    vi.mocked(play).mockImplementation(async (_flow, _engine, { journal }) => {
      await journal.write({ key, intent: 'Press Pay', state: 'sending' });
      return ended('uncertain');
    });
    await sim.pass(2 * HOUR);
    expect([play.mock.calls.length, await sim.pausedFor(sim.schedule)]).toEqual([runs, paused]);

    const attention = new Attention(sim.home);
    const waiting = async () => (await attention.list()).filter(({ kind }) => kind === 'run');
    expect(await waiting()).toHaveLength(runs);
    await attention.decide((await waiting())[0].id, true);
    expect(await waiting()).toHaveLength(runs - 1);
  });
});

describe('consent', () => {
  const SECRET = '  - Type ${BANK_PIN} into the "PIN" field\n';

  it.each([
    ['a new secret', (text) => text + SECRET, /secret BANK_PIN/],
    [
      'a command',
      (text) => text.replace('window: Desk', 'app: { command: calc, window_title: Desk }'),
      /Starts the program: calc/,
    ],
    ['a call of a flow that reads one', (text) => `${text}  - Run the flow "Other"\n`, /secret BANK_PIN/],
  ])('is asked again for %s that was added outside the app', async (_, edit, shown) => {
    const sim = await hourly();
    writeFileSync(join(sim.home, 'flows', 'other.flow.yaml'), ONE_KEY.replace('Post', 'Other') + SECRET);
    writeFileSync(sim.schedule.flow, edit(ONE_KEY));
    await sim.pass(2 * MINUTE);
    expect([play.mock.calls.length, await sim.pausedFor(sim.schedule)]).toEqual([0, 'consent']);

    const added = await unconsented(sim.home, await flowOf(sim.home, sim.schedule), sim.schedule.consent);
    expect(added.join()).toMatch(shown);
    await resumeSchedule(sim.home, sim.schedule.id, added);
    await sim.pass(HOUR);
    expect(play).toHaveBeenCalledOnce();
  });

  it('is asked when a known secret goes to another window, or a subflow gains a command', async () => {
    const sim = await hourly(ONE_KEY + SECRET);
    writeFileSync(sim.schedule.flow, ONE_KEY.replace('Desk', 'Desk chat') + SECRET);
    const added = async (schedule) => unconsented(sim.home, await flowOf(sim.home, schedule), schedule.consent);
    expect(await added(sim.schedule)).toEqual(['May type those into the window Desk chat']);

    const inner = join(sim.home, 'workflows', 'inner.yml');
    mkdirSync(join(sim.home, 'workflows'));
    writeFileSync(inner, ONE_KEY);
    const outer = await sim.add('name: Outer\nphases:\n  - { name: inner, subflow: inner.yml }\n', {
      cron: '0 0 * * *',
      name: 'outer',
    });
    writeFileSync(inner, ONE_KEY.replace('window: Desk', 'app: { command: calc, window_title: Desk }'));
    expect(await added(outer)).toEqual(['Starts the program: calc']);
  });

  it.each([
    ['a harmless edit outside', ['  - Press F2\n', ''], undefined],
    ['an edit in the app', ['', SECRET], undefined],
    ['an edit outside, though one in the app followed', [SECRET, '  - Press F2\n'], 'consent'],
  ])('after %s', async (_, [outside, inApp], paused) => {
    const sim = await hourly();
    const library = new Library(sim.home);
    appendFileSync(sim.schedule.flow, outside);
    const { text, revision } = await library.read('post');
    await library.save('post', text + inApp, revision);
    await sim.pass(2 * MINUTE);
    expect([play.mock.calls.length, await sim.pausedFor(sim.schedule)]).toEqual([paused ? 0 : 1, paused]);
  });
});
