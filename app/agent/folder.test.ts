import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join, sep } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { batchOf, FLOW, withParam } from '../batch/testing/sample-batch.ts';
import { rename } from '../desktop/file-changes.ts';
import { play } from '../player/play.ts';
import { Attention } from './attention.ts';
import { removeSchedule } from './manage.ts';
import { MINUTE, simulatedAgent } from './testing/simulated-agent.ts';

// A share may send no events, so none are sent here.
vi.mock('chokidar', () => ({
  watch: () => ({
    on() {
      return this;
    },
    close: async () => undefined,
  }),
}));
vi.mock('node:timers/promises');
vi.mock('../desktop/file-changes.ts', async (original) => {
  const real = await original();
  return { ...real, rename: vi.fn(real.rename) };
});
vi.mock('../player/play.ts', () => ({ play: vi.fn() }));
vi.mock('../player/run/at-start.ts', () => ({ atStart: vi.fn() }));
vi.setConfig({ testTimeout: 60_000 });

async function watched(flow = FLOW) {
  const { home, program } = batchOf('unused');
  const folder = join(home, 'inbox');
  mkdirSync(folder);
  const sim = simulatedAgent('2027-05-03T08:00Z', home);
  const schedule = await sim.add(flow, { folder });
  return {
    ...sim,
    schedule,
    program,
    folder,
    drop: (name, ...rows) => writeFileSync(join(folder, name), `${rows.join('\r\n')}\r\n`),
    // With no events, only the agent's own looks find a file.
    async pass(ms = MINUTE) {
      for (let left = ms; left > 0; left -= 10_000) await sim.pass(Math.min(left, 10_000));
    },
    files: () =>
      readdirSync(folder, { recursive: true })
        .filter((name) => name.includes('.'))
        .map((name) => name.replaceAll(sep, '/').replace(/progress\/[^/]+/, 'progress'))
        .sort(),
  };
}

describe('a watched folder', () => {
  it('posts each row once, whatever its file is called, and no bad file holds up the next', async () => {
    const sim = await watched();
    sim.drop('a.csv', 'customer', 'A', 'B');
    sim.drop('b copy.csv', 'Customer', 'B', 'A', 'C');
    for (const name of ['c1.xlsx', 'c2.xlsx', 'c3.xls']) sim.drop(name, 'PK\x03\x04\0\0 cut short');
    sim.drop('d.csv', 'supplier', 'Globex');
    for (const number of [1, 2, 3]) sim.drop(`e${number}.csv`, 'customer', `Nobody ${number}`);
    await sim.pass();
    sim.drop('a.csv', 'customer', 'A', 'B');
    sim.drop('f.csv', 'customer', 'D');
    await sim.pass();

    expect(sim.program.saved).toEqual(['A', 'B', 'C', 'D']);
    expect(sim.files().filter((name) => !name.includes('.results.'))).toEqual([
      ...['a (2).csv', 'a.csv', 'b copy.csv', 'f.csv'].map((name) => `done/${name}`),
      ...['c1.xlsx', 'c2.xlsx', 'c3.xls', 'd.csv', 'e1.csv', 'e2.csv', 'e3.csv'].map(
        (name) => `needs attention/${name}`,
      ),
    ]);
    expect([sim.files().length, readdirSync(sim.folder)]).toEqual([22, ['done', 'needs attention']]);
    expect(readFileSync(join(sim.folder, 'done', 'a (2).results.csv'), 'utf8')).toContain('Already posted');
    expect(readFileSync(join(sim.folder, 'needs attention', 'd.results.txt'), 'utf8')).toMatch(
      /^d\.csv.*no column "customer"\. The columns are/,
    );
    expect(sim.desk.notices).toHaveLength(11);
    expect(sim.desk.notices.join()).not.toMatch(/Nobody|Globex|supplier/);
  });

  it('waits for a slow copy, longer if it stalls within a row, and ignores lock files and downloads', async () => {
    const sim = await watched();
    const ignored = ['.~lock.a.csv#', 'b.csv', 'b.csv.part', 'c.csv.crdownload', 'notes.pdf', '~$a.xlsx'];
    for (const name of ignored) sim.drop(name, 'customer', 'Ignored');
    for (const [part, pauseMs] of [
      ['customer\n', 4000],
      ['Acme\n', 4000],
      ['Glo', 15_000],
      ['bex\n', 0],
    ]) {
      appendFileSync(join(sim.folder, 'a.csv'), part);
      await sim.pass(pauseMs);
    }
    await sim.pass();
    expect(sim.program.saved).toEqual(['Acme', 'Globex']);
    expect(sim.files().filter((name) => !name.startsWith('done/'))).toEqual(ignored);
  });

  it('takes a file again if its copy went on after it was posted', async () => {
    const sim = await watched();
    sim.drop('a.csv', 'customer', 'A');
    await sim.pass();
    appendFileSync(join(sim.folder, 'done', 'a.csv'), 'B\r\n');
    await sim.pass(2 * MINUTE);
    expect([sim.program.saved, (await sim.entries(sim.schedule)).length]).toEqual([['A', 'B'], 2]);
  });

  it('does not lose a file that arrives under the name of the one being posted', async () => {
    const sim = await watched();
    sim.drop('a.csv', 'customer', 'A');
    sim.program.dies = (moment, customer) =>
      void (moment === 'sent' && customer === 'A' && sim.drop('a.csv', 'customer', 'B'));
    await sim.pass();
    expect(sim.program.saved).toEqual(['A', 'B']);
  });

  it('passes over a file that another program holds open, and survives a share that drops out', async () => {
    const sim = await watched();
    sim.drop('a.csv', 'customer', 'A');
    sim.drop('b.csv', 'customer', 'B');
    vi.mocked(rename).mockRejectedValueOnce(Object.assign(new Error('busy'), { code: 'EBUSY' }));
    await sim.pass(20_000);
    expect(sim.program.saved).toEqual(['B']);
    renameSync(sim.folder, `${sim.folder} away`);
    await sim.pass(4 * MINUTE);
    expect(sim.desk.notices.slice(1)).toEqual([expect.stringMatching(/^"Post" cannot run\. Cannot read/)]);
    renameSync(`${sim.folder} away`, sim.folder);
    await sim.pass();
    expect(sim.program.saved).toEqual(['B', 'A']);
    expect(sim.desk.problems).toEqual([
      expect.stringContaining('another program has it open'),
      expect.stringContaining('no such file'),
    ]);
  });

  it('keeps files where they are while the program is closed, and the rest of one if it closes in mid-batch', async () => {
    const sim = await watched();
    sim.desk.isOpen = () => false;
    sim.drop('a.csv', 'customer', 'A', 'B');
    await sim.pass();
    expect(sim.files()).toEqual(['a.csv']);

    const closed = { status: 'blocked', cause: 'window', reason: 'Closed.', durationMs: 1, outputs: {}, steps: [] };
    let isOpen = true;
    sim.desk.isOpen = () => isOpen;
    sim.program.dies = (moment) => void (isOpen &&= moment !== 'confirmed');
    vi.mocked(play).mockImplementation(async (...args) => (isOpen ? sim.program.play(...args) : closed));
    await sim.pass(3 * MINUTE);
    expect(sim.files()).toEqual(['in progress/a.csv', 'in progress/a.results.csv']);
    isOpen = true;
    await sim.pass();
    expect([sim.program.saved, sim.files()]).toEqual([
      ['A', 'B'],
      ['done/a.csv', 'done/a.results.csv'],
    ]);
  });

  it('posts no more of a file that was taken away, though its results list the rest', async () => {
    const sim = await watched();
    sim.drop('a.csv', 'customer', 'A', 'B');
    vi.mocked(play).mockResolvedValueOnce({
      status: 'blocked',
      cause: 'window',
      durationMs: 1,
      outputs: {},
      steps: [],
    });
    await sim.pass(20_000);
    const [own] = readdirSync(join(sim.folder, 'in progress'));
    rmSync(join(sim.folder, 'in progress', own, 'a.csv'));
    await sim.pass(2 * MINUTE);
    expect([sim.program.saved, sim.files()]).toEqual([[], ['in progress/a.results.csv']]);
  });

  it('pauses when the flow itself is broken, and gives its file back when it is removed', async () => {
    const sim = await watched();
    rmSync(sim.schedule.flow);
    sim.drop('a.csv', 'customer', 'A');
    await sim.pass(5 * MINUTE);
    expect(await sim.pausedFor(sim.schedule)).toBe('failures');
    await removeSchedule(sim.home, sim.schedule.id);
    expect([sim.files(), existsSync(join(sim.folder, 'in progress'))]).toEqual([['a.csv'], false]);
  });

  it.each([
    [true, ['A', 'C']],
    [false, ['A', 'C', 'B']],
  ])('leaves an uncertain row for a decision (went through: %s)', async (isDone, saved) => {
    const sim = await watched();
    sim.program.dies = (moment, customer) => moment === 'journalled' && customer === 'B';
    sim.drop('a.csv', 'customer', 'A', 'B', 'C');
    await sim.pass();
    sim.program.dies = () => false;
    sim.drop('again.csv', 'customer', 'C', 'B');
    await sim.pass(2 * MINUTE);
    expect(sim.program.saved).toEqual(['A', 'C']);

    const attention = new Attention(sim.home);
    const items = await attention.list();
    expect(items.map(({ kind }) => kind).sort()).toEqual(['file', 'file', 'row']);
    await attention.decide(items.find(({ kind }) => kind === 'row').id, isDone);
    for (const { id } of await attention.list()) await attention.decide(id, false);
    await sim.pass();
    expect([sim.program.saved, await attention.list()]).toEqual([saved, []]);
  });

  it.each([
    ['refuses a posted row that comes back edited', ['A;1', 'B;20', 'C;3'], []],
    ['takes an export that has only moved on', ['B;2', 'C;1'], ['C 1']],
  ])('%s under the same name', async (_, rows, posted) => {
    const sim = await watched(withParam('amount'));
    sim.drop('a.csv', 'customer;amount', 'A;1', 'B;2');
    await sim.pass();
    sim.drop('a.csv', 'customer;amount', ...rows);
    await sim.pass();
    expect(sim.program.saved).toEqual(['A 1', 'B 2', ...posted]);
  });
});
