import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { loadFlowText } from '../library/flow-file.ts';
import { atStart } from '../player/at-start.ts';
import { play } from '../player/play.ts';
import { scratchFolder } from '../trace/testing/sample-run.ts';
import { runBatch } from './run-batch.ts';
import { readSheet } from './sheet/read-sheet.ts';
import { FakeProgram } from './testing/fake-program.ts';
import { TraceKeeper } from './trace-keeper.ts';

vi.mock('../player/play.ts', () => ({ play: vi.fn() }));
vi.mock('../player/at-start.ts', () => ({ atStart: vi.fn() }));
vi.setConfig({ testTimeout: 60_000 });

const BARE = `name: Post
window: Desk
params: [{ name: customer, default: Acme }, { name: code, default: '' }]
steps:
  - Type \${customer} into the "Customer" field
  - Type \${code} into the "Code" field
  - Press the "Submit" button
  - assert: page shows Saved
`;
const FLOW = `${BARE}setup: [Press F1]\nreset: [Press F2]\n`;

function batchOf(lines, flow = FLOW) {
  vi.stubEnv('DISPLAY', '');
  vi.stubEnv('XDG_RUNTIME_DIR', scratchFolder());
  const home = scratchFolder();
  const program = new FakeProgram();
  vi.mocked(play).mockImplementation(program.play);
  vi.mocked(atStart).mockImplementation(program.atStart);
  const data = join(home, 'orders.csv');
  const write = (text) => writeFileSync(data, text.replaceAll(' | ', '\n'));
  write(lines);
  const run = (mode = 'new', request = {}) =>
    runBatch({ desktop: {} }, loadFlowText(flow, join(home, 'post.flow.yaml')), { home, data, mode, ...request });
  const statuses = async (...args) => (await run(...args)).rows.map(({ status }) => status).join(' ');
  return { home, data, program, write, run, statuses };
}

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
    ['id', 'id,customer | 2,B | 1,Aa', /Data row 1 has changed \(it is in row 3/],
    ['id', 'id,customer | 2,B', /Data row 1 has gone/],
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
    const { run, program } = batchOf('Client,code | A,1 | B,2');
    await run('new', { columns: { customer: 'Client' }, only: [1] });
    await run('resume');
    expect(program.saved).toEqual(['A', 'B']);

    const other = batchOf('code | 1 | 2');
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

  it('is refused with a copy of the flow, as is running the results as new data', async () => {
    const { run, home, data } = batchOf('customer | A');
    const { results } = await run();
    const copy = loadFlowText(FLOW, join(home, 'copy.flow.yaml'));
    await expect(runBatch({ desktop: {} }, copy, { home, data, mode: 'resume' })).rejects.toThrow(/already posted/);
    await expect(run('new', { data: results })).rejects.toThrow(/already posted/);
  });

  it('is refused for a file that was renamed', async () => {
    const { run, data } = batchOf('customer | A');
    await run();
    renameSync(data, `${data}.new`);
    await expect(run('resume', { data: `${data}.new` })).rejects.toThrow(/already posted from .*orders\.csv/);
  });
});

describe('results', () => {
  it('keep formulas as text, and no secret reaches them or the library', async () => {
    const { run, home, data } = batchOf('customer;code;Password;status | =1+1;tulip-99;tulip-98;open');
    const { results } = await run();
    expect(readFileSync(results, 'utf8')).toBe(
      '\ufeffcustomer;status;run status;reason;number\r\n"\'=1+1";open;passed;;01\r\n',
    );
    const written = readdirSync(home, { recursive: true }).map((name) => join(home, name));
    expect(written.filter((file) => statSync(file).isFile() && readFileSync(file).includes('tulip'))).toEqual([data]);
  });

  it('are text in a workbook', async () => {
    const { run, home } = batchOf('customer | =1+1 | 007');
    const { results } = await run('new', { results: join(home, 'out.xlsx') });
    expect((await readSheet(results)).rows.map(({ cells }) => cells)).toEqual([
      ['=1+1', 'passed', '', '01'],
      ['007', 'passed', '', '02'],
    ]);
    expect(strFromU8(unzipSync(readFileSync(results))['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
  });

  it("never replace the input or somebody's file", async () => {
    const { run, home, data } = batchOf('customer | A');
    writeFileSync(join(home, 'mine.csv'), 'precious');
    for (const results of [data, join(home, 'mine.csv')])
      await expect(run('new', { results })).rejects.toThrow(/not written over/);
  });

  it('go beside a file that cannot be written, and the user is told', async () => {
    const { run, home } = batchOf('customer | A');
    const results = join(home, 'out.csv');
    expect(await run('new', { results, onRow: () => mkdirSync(results) })).toMatchObject({
      results: join(home, 'out (2).csv'),
      warnings: [expect.stringMatching(/Cannot write .*out\.csv.* instead/)],
    });
  });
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
