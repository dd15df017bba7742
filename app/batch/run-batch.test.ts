import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { play } from '../player/play.ts';
import { scratchFolder } from '../trace/testing/sample-run.ts';
import { BARE, batchOf, FLOW, withParam } from './testing/sample-batch.ts';
import { pruneBatches, TraceKeeper } from './trace-keeper.ts';

vi.mock('../player/play.ts', () => ({ play: vi.fn() }));
vi.mock('../player/run/at-start.ts', () => ({ atStart: vi.fn() }));
vi.setConfig({ testTimeout: 60_000 });

describe('a batch', () => {
  it('runs setup once, resets after a rejected row, and reports its message', async () => {
    const { run, program } = batchOf('Customer | A | Nobody | B');
    const { status, rows } = await run();
    expect(program.played).toEqual(['setup', 'A', 'Nobody', 'reset', 'B']);
    expect(status).toBe('failed');
    expect(rows).toMatchObject([
      { row: 1, status: 'passed', outputs: { number: '01' } },
      { status: 'failed', reason: 'No customer Nobody' },
      { status: 'passed' },
    ]);
  });

  it('keeps its day on a resume, and gives rows that are added once it has finished their own', async () => {
    const { run, write, program } = batchOf('customer | A | B');
    const days = [];
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    program.dies = (moment) => void (moment === 'typed' && days.push(vi.mocked(play).mock.lastCall[2].earlier.today));
    for (const [day, only] of [[1, [1]], [2], [3, [3]], [4]]) {
      vi.setSystemTime(new Date(2027, 4, day, 12));
      if (day === 3) write('customer | A | B | C | D');
      await run('auto', { only });
    }
    expect(days).toEqual(['2027-05-01', '2027-05-01', '2027-05-03', '2027-05-03']);
  });

  it('halts when the form keeps the last row, with or without reset steps', async () => {
    expect(await batchOf('customer | Nobody | B', BARE).statuses()).toBe('failed pending');
    const { statuses, program } = batchOf('customer | Nobody | B');
    program.resetWorks = false;
    expect(await statuses()).toBe('failed pending');
  });

  it('stops after several failures in a row', async () => {
    const { run } = batchOf('customer | Nobody 1 | Nobody 2 | A');
    expect(await run('new', { maxFailures: 2 })).toMatchObject({
      reason: expect.stringContaining('2 failures in a row'),
      rows: [{}, {}, { status: 'pending' }],
    });
  });

  it.each([
    [true, 'passed passed'],
    [false, 'passed pending'],
  ])('loses no row to a locked screen (waits: %s)', async (waitWhileLocked, expected) => {
    const { statuses, program } = batchOf('customer | A | B');
    expect(await statuses('new', { waitWhileLocked, onRow: ({ row }) => row === 1 && (program.lockedFor = 1) })).toBe(
      expected,
    );
  });

  it('rehearses without posting, and tries one row for real', async () => {
    const { statuses, program } = batchOf('customer | A | B');
    expect(await statuses('new', { rehearse: true })).toBe('pending pending');
    expect(await statuses('new', { only: [2] })).toBe('pending passed');
    await statuses('resume');
    expect(program.saved).toEqual(['B', 'A']);
  });

  it.each([
    ['custmer,code | A,1', /row 1: there is no column "customer". Is "custmer" meant/],
    ['town | Ulm', /no column "customer".*--column.*--var/],
  ])('does not post a default in place of a missing column: %s', async (lines, message) => {
    const { run, program } = batchOf(lines);
    await expect(run()).rejects.toThrow(message);
    expect(program.played).toEqual([]);
  });
});

describe('resuming', () => {
  it.each([
    ['typed', 'passed passed passed', ['A', 'B', 'C']],
    ['journalled', 'passed uncertain passed', ['A', 'C']],
    ['sent', 'passed uncertain passed', ['A', 'B', 'C']],
    ['confirmed', 'passed passed passed', ['A', 'B', 'C']],
  ])('after a kill once row 2 was %s', async (moment, expected, saved) => {
    const { run, statuses, program } = batchOf('customer | A | B | C');
    program.dies = (at, customer) => at === moment && customer === 'B';
    await run();
    program.dies = () => false;
    expect(await statuses('resume')).toBe(expected);
    expect(program.saved).toEqual(saved);
    expect(program.played.filter((name) => name === 'setup')).toHaveLength(2);
  });

  it('posts each row once, however the file is sorted between kills, once a person has answered', async () => {
    const customers = ['A', 'A', 'A', 'B', 'C'];
    const kill = fc.tuple(fc.nat(9), fc.shuffledSubarray(customers, { minLength: customers.length }));
    const property = fc.asyncProperty(fc.array(kill, { maxLength: 4 }), async (kills) => {
      const { run, write, program } = batchOf('');
      for (const [countdown, order] of [...kills, [Infinity, customers]]) {
        let left = countdown;
        let lastMoment;
        program.dies = (moment) => ((lastMoment = moment), left-- === 0);
        write(['customer', ...order].join(' | '));
        const uncertain = (await run('resume')).rows.find(({ status }) => status === 'uncertain');
        if (uncertain)
          await run('resume', { decisions: [{ row: uncertain.row, posted: lastMoment === 'sent' }], only: [] });
      }
      expect(program.saved.toSorted()).toEqual(customers);
    });
    await fc.assert(property, { seed: 1, numRuns: 12 });
  });

  it('runs corrected and added rows, and leaves the others as they were', async () => {
    const { run, write, statuses, program } = batchOf('customer | A | Nobody 1 | Nobody 2');
    await run();
    write('Note,CUSTOMER | new,A | ,Nobody 2 | ,B | ,A');
    expect(await statuses('resume')).toBe('passed failed passed passed');
    expect(program.saved).toEqual(['A', 'B', 'A']);
    expect(program.played.filter((name) => name === 'Nobody 2')).toHaveLength(1);
  });

  it.each([
    [undefined, 'id,customer | 1,Aa | 2,B', /Data row 1 has changed or gone. It was sent with customer: A\./],
    ['id', 'id,customer | 2,B | 1,Aa', /Data row 1 has changed \(it looks like row 3/],
    ['id', 'id,customer | 1,A | 1,B', /row 3: the key column "id" has the same value as in row 2/],
  ])('stops before typing when a posted row is not as it was (key %s, %s)', async (key, lines, message) => {
    const { run, write, program } = batchOf('id,customer | 1,A');
    await run('new', { key });
    write(lines);
    await expect(run('resume')).rejects.toThrow(message);
    expect(program.saved).toEqual(['A']);
  });

  it('must be asked for, as must running again', async () => {
    const { run, program } = batchOf('customer | A');
    await run();
    await expect(run()).rejects.toThrow(/--resume.*--again/);
    await run('again');
    await run('resume');
    expect(program.saved).toEqual(['A', 'A']);
  });

  it('keeps the columns that were chosen, and misses a value that was given', async () => {
    const { run, program } = batchOf('Payer | A | B');
    await run('new', { columns: { customer: 'Payer' }, only: [1] });
    await run('resume');
    expect(program.saved).toEqual(['A', 'B']);

    const other = batchOf('amount | 1 | 2', withParam('amount'));
    await other.run('new', { values: { customer: 'A' }, only: [1] });
    await expect(other.run('resume')).rejects.toThrow(/--var/);
  });

  it('belongs to the new start when that was killed before its first row', async () => {
    const { run, program } = batchOf('customer | A');
    const { results } = await run();
    expect((await run('again', { signal: AbortSignal.abort() })).results).not.toBe(results);
    await run('resume');
    expect(program.saved).toEqual(['A', 'A']);
  });

  it('misses a column that was chosen before the file was copied', async () => {
    const { run, write } = batchOf('customer,Payer | A,X | B,Y');
    await run('new', { columns: { customer: 'Payer' }, only: [1] });
    const data = write('customer,Payer | A,X | B,Y', 'copy.csv');
    await expect(run('resume', { data })).rejects.toThrow(/took "customer" from the column "Payer"/);
  });
});

describe('a commit in setup', () => {
  const WITH_HEADER = `${BARE}setup: [Type Batch into the "Title" field, Press the "Begin" button]\n`;

  function withSetupCommit(flow = WITH_HEADER) {
    const batch = batchOf('customer | A | B', flow);
    batch.program.setupCommit = { key: 'setup.1', intent: 'Press the "Begin" button' };
    return batch;
  }

  it('is sent by no rehearsal and no resume, also of a copy, but by a new batch', async () => {
    const { run, write, program } = withSetupCommit();
    expect((await run('new', { rehearse: true })).reason).toMatch(/setup steps: Press the "Begin" button/);
    await run('new', { only: [1] });
    await run('resume', { data: write('customer | A | B', 'copy.csv') });
    await run('new', { data: write('customer | C', 'next.csv') });
    expect(program.saved).toEqual(['header', 'A', 'B', 'header', 'C']);
  });

  it('waits for a person when it was not confirmed', async () => {
    const { run, program } = withSetupCommit();
    program.dies = (moment) => moment === 'setup';
    await run();
    await expect(run()).rejects.toThrow(/--resume/);
    expect(await run('resume')).toMatchObject({ status: 'uncertain', reason: expect.stringContaining('by hand') });
    await run('resume');
    expect(program.saved).toEqual(['header', 'A', 'B']);
  });

  it('is sent again if it signs in', async () => {
    const { run, program } = withSetupCommit(WITH_HEADER.replace('"Title"', '"Password"'));
    await run('new', { only: [1] });
    await run('resume');
    expect(program.saved).toEqual(['header', 'A', 'header', 'B']);
  });
});

it('skips a flow whose skip_unless_env is not met', async () => {
  const { run, program } = batchOf('customer | A', `${FLOW}skip_unless_env: [POSTING_ALLOWED]\n`);
  expect(await run()).toMatchObject({ isSkipped: true, rows: [{ status: 'pending' }] });
  vi.stubEnv('POSTING_ALLOWED', 'yes');
  await run();
  expect(program.saved).toEqual(['A']);
});

it('keeps the trace of an uncertain row, however old, until it is decided', async () => {
  const { run, home, program } = batchOf('customer | A | B');
  program.dies = (moment, customer) => moment === 'sent' && customer === 'B';
  const traces = (await run()).rows.map(({ trace }) => trace);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 4000 * 86_400_000 });
  onTestFinished(() => void vi.useRealTimers());
  await pruneBatches(home);
  expect(traces.map(existsSync)).toEqual([false, true]);
  await run('resume', { decisions: [{ row: 2, posted: true }] });
  await pruneBatches(home);
  expect(existsSync(traces[1])).toBe(false);
});

it('keeps a bounded number of traces, and those of uncertain rows', async () => {
  const file = (index) => join(folder, `${index}`);
  const folder = scratchFolder();
  const keeper = new TraceKeeper();
  for (let index = 0; index < 250; index++) {
    writeFileSync(file(index), '');
    await keeper.add(file(index), index === 0 ? 'uncertain' : 'passed');
  }
  expect(readdirSync(dirname(file(0)))).toHaveLength(201);
  expect(statSync(file(0)).isFile()).toBe(true);
});
