import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sweep } from './sweep.ts';
import { hasPostgres } from './testing/postgres.ts';
import { EVIDENCE, useHubs } from './testing/sample-hub.ts';

const customers = (count) => ['customer', ...Array.from({ length: count }, (_, at) => `Firm ${at}`)].join(' | ');

describe.skipIf(!hasPostgres)('on a real PostgreSQL', () => {
  const sampleHub = useHubs();
  async function team(rows) {
    const hub = await sampleHub();
    const [batch, a, b] = await Promise.all([hub.submit(customers(rows)), hub.desktop('A'), hub.desktop('B')]);
    const decide = (posted, more = {}) => hub.author.call('decide', { batch, row: 1, posted, ...more });
    return { ...hub, batch, a, b, decide };
  }

  test('two hubs hand each row to one desktop, also where desktops share a token', async () => {
    const { hub, serve, submit, desktop, tokenFor, rows, author } = await sampleHub();
    const [batch, urls, token] = [
      await submit(customers(40)),
      [hub.url, (await serve()).url],
      await tokenFor('All', 'desktop'),
    ];
    const played = [];
    await Promise.all(
      [0, 1, 2, 3, 4, 5].map(async (number) => {
        const { play } = await desktop(`PC ${number}`, urls[number % 2], token);
        for (let row; (row = await play(batch));) played.push(row);
      }),
    );
    expect(played.sort((x, y) => x - y)).toEqual(Array.from({ length: 40 }, (_, at) => at + 1));
    expect((await rows(batch))[39]).toMatchObject({ status: 'passed', cells: ['Firm 39'], outputs: { number: '07' } });
    await sweep(hub.store);
    expect((await author.call('overview', {})).batches).toMatchObject([{ state: 'finished', counts: { passed: 40 } }]);
  });

  test('a claim that is asked for twice is one claim, and a new one gives up the last', async () => {
    const { batch, a, statuses } = await team(3);
    const id = randomUUID();
    const [first, again] = [await a.claim(batch, id), await a.claim(batch, id)];
    expect([first.row, again.row, await statuses(batch)]).toEqual([1, 1, 'running pending pending']);
    const second = await a.claim(batch);
    expect([second.row, await first.mark(), await a.claim(batch, id), await second.mark()]).toEqual([
      1,
      false,
      undefined,
      true,
    ]);
    expect([(await a.claim(batch)).row, await statuses(batch)]).toEqual([2, 'uncertain running pending']);
  });

  test('a lapsed claim with no mark goes to another desktop, and its owner can do nothing more', async () => {
    const { batch, a, b, expire, lapse, statuses } = await team(1);
    const old = await a.claim(batch);
    await expire();
    expect(await old.mark()).toBe(false);
    await lapse();
    const next = await b.claim(batch);
    expect([next.row, await old.renew(), await old.mark()]).toEqual([1, false, false]);
    await old.report('halted');
    expect([await statuses(batch), await next.renew(), await next.mark()]).toEqual(['running', true, true]);
  });

  test.each([
    ['passed', 'passed'],
    ['rejected', 'failed'],
    ['unsent', 'pending'],
    ['killed', 'uncertain'],
  ])('with a mark it is uncertain, until its owner reports it as %s', async (kind, status) => {
    const { batch, a, b, lapse, statuses } = await team(1);
    const held = await a.claim(batch);
    await held.mark();
    await lapse();
    expect([await statuses(batch), await b.claim(batch), await b.poll()]).toEqual([
      'uncertain',
      undefined,
      { batches: [] },
    ]);
    await b.client.call('report', { ...held.ids, evidence: EVIDENCE.unsent });
    expect(await statuses(batch)).toBe('uncertain');
    await held.report(kind);
    await held.report('halted');
    expect(await statuses(batch)).toBe(status);
  });

  test('"not posted" waits for the desktop, or for word that it is off, and is logged', async () => {
    const { batch, a, b, lapse, decide, author, rows } = await team(1);
    const held = await a.claim(batch);
    await held.mark();
    await lapse();
    await expect(decide(false)).rejects.toThrow('A (pc) has not reported on row 1');
    await decide(false, { desktopIsOff: true });
    await expect(decide(true)).rejects.toThrow('is pending, not uncertain');
    await b.play(batch);
    await held.report('passed');
    expect((await rows(batch))[0].reason).toContain('It may be stored twice');
    expect((await author.call('log', {}))[1]).toMatchObject({
      token: 'Finance',
      batch,
      row: 1,
      action: expect.stringContaining('did not go through'),
    });
  });

  test('a late "posted" stops a row that was put back and has no new mark', async () => {
    const { batch, a, b, lapse, decide, statuses } = await team(1);
    const held = await a.claim(batch);
    await held.mark();
    await lapse();
    await decide(false, { desktopIsOff: true });
    const next = await b.claim(batch);
    await held.report('passed');
    expect(await next.mark()).toBe(false);
    await next.report('unsent');
    expect(await statuses(batch)).toBe('passed');
  });

  test('only an uncertain row keeps a trace, and only until it is decided', async () => {
    const { batch, a, b, author, decide, hub } = await team(2);
    const [doubted, passed] = [await a.claim(batch), await b.claim(batch)];
    expect([await doubted.report('killed'), await passed.report('passed')]).toEqual([
      { wantsTrace: true },
      { wantsTrace: false },
    ]);
    await b.client.sendTrace(doubted.ids.claim, doubted.ids.desktop, Buffer.from('of another'));
    await b.client.sendTrace(passed.ids.claim, passed.ids.desktop, Buffer.from('needless'));
    await a.client.sendTrace(doubted.ids.claim, doubted.ids.desktop, Buffer.from('its own'));
    expect(String(await author.fetchTrace(doubted.ids.claim))).toBe('its own');
    await expect(author.fetchTrace(passed.ids.claim)).rejects.toThrow('no pictures');
    await decide(true);
    await sweep(hub.store);
    await expect(author.fetchTrace(doubted.ids.claim)).rejects.toThrow('no pictures');
  });

  test('a desktop that keeps halting is rested, and its rows go to the others', async () => {
    const { batch, a, b, statuses, author } = await team(4);
    const halts = [];
    for (let row; (row = await a.play(batch, 'halted'));) halts.push(row);
    expect([halts, (await a.poll()).resting]).toEqual([[1, 2, 3], expect.stringContaining('No such field.')]);
    while (await b.play(batch));
    expect(await statuses(batch)).toBe('passed passed passed passed');
    const [resting] = (await author.call('overview', {})).desktops;
    await author.call('wake', { desktop: resting.desktop });
    expect([resting.state, await a.poll()]).toEqual(['resting', { batches: [] }]);
  });

  test('a row that halts again on a desktop that works is at fault itself, and a rejected one is not retried', async () => {
    const { batch, a, statuses } = await team(3);
    const order = [];
    for (const kind of ['halted', 'rejected', 'passed', 'halted', 'passed']) order.push(await a.play(batch, kind));
    expect([order, await statuses(batch)]).toEqual([[1, 2, 3, 1, undefined], 'blocked failed passed']);
    expect(await a.poll()).toEqual({ batches: [] });
  });

  test('a paused or cancelled batch hands out nothing, and a row in hand is finished', async () => {
    const { batch, a, b, author, statuses, hub } = await team(3);
    const control = (action) => author.call('control', { batch, action });
    await control('pause');
    expect([await a.poll(), await a.claim(batch)]).toEqual([{ batches: [] }, undefined]);
    await control('resume');
    const [first, second] = [await a.claim(batch), await b.claim(batch)];
    await control('cancel');
    expect(await first.mark()).toBe(true);
    await Promise.all([first.report('passed'), second.report('unsent')]);
    expect(await b.claim(batch)).toBeUndefined();
    await sweep(hub.store);
    expect(await statuses(batch)).toBe('passed stopped stopped');
    await expect(control('resume')).rejects.toThrow('is cancelled');
  });

  test('a database that has forgotten a reported row pauses its batches, once', async () => {
    const { batch, a, author } = await team(2);
    const { hub, ids, report } = await a.claim(batch);
    await report('passed');
    expect(await a.poll({ receipt: { hub, claim: ids.claim } })).toEqual({ batches: [batch] });
    expect(await a.poll({ receipt: { hub: randomUUID(), claim: randomUUID() } })).toEqual({ batches: [batch] });
    const receipt = { hub, claim: randomUUID() };
    expect(await a.claim(batch, randomUUID(), { receipt })).toBeUndefined();
    expect((await author.call('overview', {})).batches).toMatchObject([
      { state: 'paused', reason: expect.stringContaining('has lost rows') },
    ]);
    await author.call('control', { batch, action: 'resume' });
    expect(await a.poll({ receipt })).toEqual({ batches: [batch] });
  });

  test('no row is pressed twice or lost, however desktops stall, die and repeat themselves', async () => {
    const { batch, desktop, lapse, rows } = await team(30);
    const presses = new Map();
    const numbers = fc.sample(fc.noBias(fc.nat(99)), { seed: 20, numRuns: 5000 });
    async function live({ claim }) {
      const stalls = async () => numbers.pop() < 8 && (await lapse());
      for (let held; (held = await claim(batch));) {
        await stalls();
        if (numbers.pop() < 8) continue;
        const isPermitted = await held.mark();
        await stalls();
        const isPressed = isPermitted && numbers.pop() < 85;
        if (isPressed) presses.set(held.row, (presses.get(held.row) ?? 0) + 1);
        if (numbers.pop() < 10) continue;
        await Promise.all([1, 2].map(() => held.report(isPressed ? 'passed' : 'unsent')));
      }
    }
    const desktops = await Promise.all(['C', 'D', 'E'].map((name) => desktop(name)));
    while ((await rows(batch)).some(({ status }) => status === 'pending' || status === 'running')) {
      await Promise.all(desktops.map(live));
      await lapse();
    }
    for (const { row, status } of await rows(batch))
      expect(['passed 1', 'uncertain 1', 'uncertain 0']).toContain(`${status} ${presses.get(row) ?? 0}`);
  });
});
