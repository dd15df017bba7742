import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { HubClient } from '../../batch/team/client.ts';
import { batchOf, FLOW } from '../../batch/testing/sample-batch.ts';
import { hasPostgres } from '../../hub/testing/postgres.ts';
import { useHubs } from '../../hub/testing/sample-hub.ts';
import { atStart } from '../../player/run/at-start.ts';
import { play } from '../../player/play.ts';
import { openTrace } from '../../trace/trace.ts';
import { Agent } from '../agent.ts';
import { saveSchedule } from '../manage.ts';
import { allowFlow } from './membership.ts';

vi.mock('../../player/play.ts');
vi.mock('../../player/run/at-start.ts');

describe.skipIf(!hasPostgres)('a desktop of a real hub, with a stand-in for its program', () => {
  const sampleHub = useHubs();

  async function joined() {
    const hub = await sampleHub();
    const { home, program } = batchOf('customer');
    const desk = {
      isOpen: true,
      view: {},
      notices: [],
      onRequest: (_name) => undefined,
      onAnswer: (_name) => undefined,
    };
    const client = new HubClient(hub.hub.url, await hub.tokenFor('A', 'desktop'), async (url, request) => {
      const name = url.split('/v1/')[1];
      await desk.onRequest(name);
      const answer = await fetch(url, request);
      await desk.onAnswer(name);
      return answer;
    });
    const engine = {
      desktop: {
        windows: { obstacle: async () => undefined, list: async () => (desk.isOpen ? [{ title: 'Desk' }] : []) },
        secrets: { available: async () => true, get: async (name) => `stored ${name}` },
      },
      presence: { idleMs: async () => Infinity, keepAwake: async () => undefined },
    };
    const host = {
      notify: ({ title }) => desk.notices.push(title),
      rest: async () => undefined,
      withView: (_flow, work) => work(desk.view),
    };
    function start() {
      const ending = new AbortController();
      const agent = new Agent(engine, home, host, ending.signal, { hub: client });
      onTestFinished(() => agent.team.close());
      return Object.assign(agent, { end: () => ending.abort() });
    }
    return { ...hub, home, program, desk, start };
  }
  const fail = () => Promise.reject(new Error('No route.'));

  test('takes no row until its program is open, and then plays them as a local batch would', async () => {
    const { submit, start, desk, program, rows, author, database } = await joined();
    const batch = await submit('customer | Acme | Nobody | Globex');
    const agent = start();
    desk.isOpen = false;
    await agent.step();
    await agent.step();
    expect((await author.call('overview', {})).desktops).toMatchObject([
      { state: 'waiting', reason: 'Waiting until its program is open.' },
    ]);
    expect(await database.query('select from reprise.claims')).toEqual([]);
    desk.isOpen = true;
    await agent.step();
    expect(program.played).toEqual(['setup', 'Acme', 'Nobody', 'reset', 'Globex']);
    expect(await rows(batch)).toMatchObject([
      { status: 'passed', outputs: { number: '01' } },
      { status: 'failed', reason: 'No customer Nobody' },
      { status: 'passed' },
    ]);
    expect(await database.query('select from reprise.traces')).toEqual([]);
  });

  test('gives its row back untouched when the program is on another screen, and waits before it tries again', async () => {
    const { submit, start, program, statuses, database } = await joined();
    const batch = await submit('customer | Acme');
    vi.mocked(atStart).mockResolvedValue({ ready: false, cause: 'dialog', reason: 'A dialog is open.', filled: [] });
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const agent = start();
    for (let step = 0; step < 3; step++) await agent.step();
    expect([await statuses(batch), program.saved, agent.team.state.waiting]).toEqual([
      'pending',
      [],
      expect.stringContaining('A dialog is open.'),
    ]);
    expect(await database.query('select halts from reprise.claims, reprise.rows')).toEqual([{ halts: 0 }]);
  });

  test('does not press when the hub refuses, and posts the row once when it gets it again', async () => {
    const { submit, start, desk, program, lapse, statuses } = await joined();
    const batch = await submit('customer | Acme');
    const { play: usual } = program;
    vi.mocked(play).mockImplementation((...args) =>
      usual(...args).catch(({ status, why: cause, message: reason }) => ({
        status,
        cause,
        reason,
        outputs: {},
        steps: [],
      })),
    );
    let lapses = 1;
    desk.onRequest = (name) => name === 'mark' && lapses-- > 0 && lapse();
    await start().step();
    expect([program.played, program.saved, await statuses(batch)]).toEqual([
      ['setup', 'Acme', 'reset', 'Acme'],
      ['Acme'],
      'passed',
    ]);
  });

  test('a permit is good for seconds by either clock', async () => {
    const { submit, start, program } = await joined();
    await submit('customer | Acme');
    const outcomes = [];
    program.dies = (moment) => {
      if (moment !== 'journalled') return false;
      const { journal } = vi.mocked(play).mock.lastCall[2];
      for (const [clock, later] of [
        [Date, 0],
        [Date, 10_001],
        [performance, 10_001],
      ]) {
        const now = clock.now();
        const spy = vi.spyOn(clock, 'now').mockReturnValue(now + later);
        try {
          outcomes.push(journal.checkPermit() ?? 'permitted');
        } catch ({ why }) {
          outcomes.push(why);
        }
        spy.mockRestore();
      }
      return false;
    };
    await start().step();
    expect(outcomes).toEqual(['permitted', 'claim', 'claim']);
  });

  test.each([
    ['typed', 'passed', ['Acme']],
    ['journalled', 'uncertain', []],
    ['sent', 'uncertain', ['Acme']],
    ['confirmed', 'passed', ['Acme']],
  ])(
    'killed when its row is %s and the hub is out of reach, it reports it later as %s',
    async (when, status, saved) => {
      const { submit, start, desk, program, lapse, statuses, author, home } = await joined();
      const batch = await submit('customer | Acme');
      program.dies = (moment) => moment === when && Boolean((desk.onRequest = fail));
      await start().step();
      await lapse();
      expect(await statuses(batch)).toBe(when === 'typed' ? 'pending' : 'uncertain');
      [program.dies, desk.onRequest] = [() => false, () => undefined];
      await start().step();
      expect([await statuses(batch), program.saved]).toEqual([status, saved]);
      for (const { claim, isReported } of (await author.call('overview', {})).uncertain) {
        writeFileSync(join(home, 'copy.zip'), await author.fetchTrace(claim));
        expect([isReported, openTrace(join(home, 'copy.zip')).model.params]).toEqual([true, { customer: 'Acme' }]);
      }
    },
  );

  test('asks again when an answer is lost, and nothing happens twice', async () => {
    const { submit, start, desk, program, statuses } = await joined();
    const batch = await submit('customer | Acme');
    const lost = new Set(['claim', 'mark', 'report']);
    desk.onAnswer = (name) => lost.delete(name) && fail();
    await start().step();
    expect([await statuses(batch), program.played, lost.size]).toEqual(['passed', ['setup', 'Acme'], 0]);
  });

  test('plays the flows as they were submitted, and never its own of the same name', async () => {
    const { submit, start, home } = await joined();
    const called = (key) => `name: Finish\nwindow: Desk\nsteps: [Press ${key}]\n`;
    const flow = FLOW.replace('Press Tab', 'Run the flow "Finish"');
    await submit('customer | Acme', { flow, files: { 'Finish.flow.yaml': called('F5') }, home });
    writeFileSync(join(home, 'Finish.flow.yaml'), called('F9'));
    await start().step();
    const [played, , { pinnedFile, file }] = vi.mocked(play).mock.lastCall;
    expect(played.flows.Finish.text).toBe(called('F5'));
    expect(() => pinnedFile(join(home, 'Finish.flow.yaml'), file)).toThrow('did not come with the batch');
  });

  test('reaches only the secrets, files and commands that its owner has allowed', async () => {
    const { submit, start, home, program, desk } = await joined();
    vi.stubEnv('LOGIN', 'allowed');
    vi.stubEnv('OTHER', 'not allowed');
    const flow = FLOW.replace('Press Tab', 'Type ${LOGIN} ${note} into the "User" field\n  - Run the flow "Finish"');
    const files = { 'Finish.flow.yaml': 'name: Finish\nsteps: [Move the file "a.pdf" to "done"]\n' };
    await submit('customer;note | Acme;x', { flow, files });
    const agent = start();
    await agent.step();
    const { permissions } = agent.team.state.request;
    expect(permissions).toEqual([
      'Moves the file a.pdf to done',
      'Reads the secret LOGIN',
      'May type those into the window Desk',
    ]);
    await allowFlow(home, 'Post', permissions.slice(1));
    await allowFlow(home, 'Another', permissions);
    await agent.step();
    expect([program.played, desk.notices]).toEqual([[], [`The team's flow "Post" waits for your permission`]]);

    await allowFlow(home, 'Post', permissions);
    await agent.step();
    const [, { desktop }, { environment }] = vi.mocked(play).mock.lastCall;
    expect([program.saved, environment]).toEqual([['Acme'], { LOGIN: 'allowed' }]);
    expect(await Promise.all(['LOGIN', 'OTHER'].map(desktop.secrets.get))).toEqual(['stored LOGIN', undefined]);
  });

  test('takes no more rows after the stop key, and does not sign in again after that has failed', async () => {
    const { submit, start, program, statuses } = await joined();
    const batch = await submit('customer | Acme');
    const ending = (status) => ({ status, reason: 'It ended.', outputs: {}, steps: [] });
    vi.mocked(play).mockClear().mockResolvedValueOnce(ending('stopped'));
    const agent = start();
    await agent.step();
    await agent.step();
    expect([await statuses(batch), agent.team.state.waiting]).toEqual(['pending', 'It was paused at the desktop.']);

    agent.team.setPaused(false);
    vi.mocked(play).mockImplementationOnce(async (_flow, _engine, { journal }) => {
      await journal.write({ key: 'setup.1', intent: 'Sign in', state: 'sending' });
      return ending('failed');
    });
    await agent.step();
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => void vi.useRealTimers());
    vi.advanceTimersByTime(86_400_000);
    await agent.step();
    expect([program.played, agent.team.state.waiting]).toEqual([[], expect.stringContaining('It is not tried again')]);
  });

  test('"Not now" to a schedule puts off the rows of the team too', async () => {
    const { submit, start, program, home, desk } = await joined();
    await submit('customer | Acme');
    const flow = join(home, 'own.flow.yaml');
    writeFileSync(flow, FLOW.replace('name: Post', 'name: Own'));
    vi.useFakeTimers({ toFake: ['Date', 'performance'], now: new Date('2027-03-01T06:59:00Z') });
    onTestFinished(() => void vi.useRealTimers());
    const trigger = { kind: 'time', cron: '0 7 * * *', zone: 'UTC', catchUpMinutes: 5 };
    await saveSchedule(home, { flow, trigger, values: {}, source: {}, workingFolder: home });
    vi.advanceTimersByTime(61_000);
    const agent = start();
    desk.view = { signal: AbortSignal.abort() };
    await agent.step();
    desk.view = {};
    await agent.step();
    expect([program.played, agent.team.state.waiting]).toEqual([[], 'Waiting until the desktop is free.']);
    vi.advanceTimersByTime(600_000);
    await agent.step();
    expect(program.saved).toEqual(['Acme']);
  });

  test('lets a schedule that is due go before its remaining rows', async () => {
    const { submit, start, program, home } = await joined();
    await submit('customer | Acme | Globex | Hooli');
    const [flow, data] = [join(home, 'own.flow.yaml'), join(home, 'own.csv')];
    writeFileSync(flow, FLOW.replace('name: Post', 'name: Own'));
    writeFileSync(data, 'customer\nInitech\n');
    vi.useFakeTimers({ toFake: ['Date', 'performance'], now: Date.now() + 3_600_000 });
    onTestFinished(() => void vi.useRealTimers());
    const trigger = { kind: 'time', cron: '0 * * * *', zone: 'UTC', catchUpMinutes: 120, data };
    await saveSchedule(home, { flow, trigger, values: {}, source: {}, workingFolder: home });
    program.dies = (moment, customer) =>
      moment === 'confirmed' && !vi.advanceTimersByTime(customer === 'Acme' ? 3_600_000 : 10_000);
    const agent = start();
    for (let step = 0; step < 6; step++, vi.advanceTimersByTime(5000)) await agent.step();
    expect(program.saved).toEqual(['Acme', 'Globex', 'Initech', 'Hooli']);
  });
});
