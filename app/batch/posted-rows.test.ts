import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { installedFile } from '../desktop/installation.ts';
import { Library } from '../library/library.ts';
import { journalIn, ledgerFolder } from './ledger/ledger.ts';
import { batchOf, FLOW, withParam } from './testing/sample-batch.ts';

vi.mock('../player/play.ts', () => ({ play: vi.fn() }));
vi.mock('../player/run/at-start.ts', () => ({ atStart: vi.fn() }));
vi.setConfig({ testTimeout: 120_000 });

const PRICED = withParam('amount');
const JANUARY = 'customer,amount | Ash,12.50 | Rent,500 | Elm,007';

async function posted(lines = JANUARY) {
  const batch = batchOf(lines, PRICED);
  await batch.run();
  batch.program.saved.length = 0;
  return batch;
}

describe('a posted row is known', () => {
  it.each([
    ['in a copy', JANUARY],
    ['with its columns and rows in another order', 'AMOUNT;Remark;Customer | 007;x;Elm | 12.50;y;Ash | 500;;Rent'],
    ['as a spreadsheet saves it again', 'customer,amount | Ash,12.5 | Rent,500.00 | Elm,7'],
  ])('%s', async (_, lines) => {
    const { run, write, statuses, program } = await posted();
    const data = write(lines, 'copy.csv');
    await expect(run('new', { data })).rejects.toThrow(
      /3 of its 3 rows.*\n {2}Row 1 was posted on .* from .*orders\.csv/,
    );
    expect(await statuses('resume', { data })).toBe('passed passed passed');
    expect(program.saved).toEqual([]);
  });

  it.each([
    ['moved', PRICED],
    ['renamed', PRICED.replace('name: Post', 'name: Mine')],
    ['renamed and given a step', PRICED.replace('name: Post', 'name: Mine').replace('steps:', 'steps:\n  - Press F5')],
    ['recorded anew under its name', PRICED.replaceAll('"Customer"', '"Client"')],
    ['given other names for its parameters', PRICED.replaceAll(/\bamount\b/g, 'Amount')],
  ])('to a flow that was %s', async (_, text) => {
    const { run } = await posted();
    await expect(run('new', { text, file: 'other.flow.yaml' })).rejects.toThrow(/already posted 3/);
  });

  it('to a flow that has gained a parameter, or lost one', async () => {
    const { run, write } = await posted();
    const more = { text: withParam('town', PRICED), data: write('town,customer,amount | Ulm,Ash,12.5', 'more.csv') };
    await expect(run('new', more)).rejects.toThrow(/already posted 1/);
    await expect(run('new', { text: FLOW, data: write('customer | Elm', 'less.csv') })).rejects.toThrow(/posted 1/);
  });

  it('to a flow that was deleted and brought back', async () => {
    const { run, home } = batchOf(JANUARY, PRICED);
    const library = new Library(home);
    const { id } = await library.create('Post', PRICED);
    await run('new', { file: 'flows/Post.flow.yaml' });
    await library.remove(id);
    await expect(run()).rejects.toThrow(/already posted 3/);
  });

  it('in the results file, whose other rows keep their values', async () => {
    const { run, program } = batchOf('customer,amount | A,-5.25 | B,-1', PRICED);
    const { results } = await run('new', { only: [1] });
    await expect(run('new', { data: results })).rejects.toThrow(/already posted 1 of its 2/);
    await run('resume', { data: results });
    expect(program.saved).toEqual(['A -5.25', 'B -1']);
  });

  it('by digests alone', async () => {
    const { home, data } = await posted();
    const journal = readFileSync(journalIn(ledgerFolder(home, join(home, 'post.flow.yaml'), { file: data })), 'utf8');
    expect(journal).not.toMatch(/Rent|12\.5/);
  });

  it('from a journal of version 1, in a copy too', async () => {
    const saved = (name) => installedFile('app', 'library', 'fixtures', '0.1.0', name);
    const { home, run, write, statuses, program } = batchOf('', readFileSync(saved('orders.flow.yaml'), 'utf8'));
    const journal = journalIn(ledgerFolder(home, join(home, 'old.flow.yaml'), { file: join(home, 'gone.csv') }));
    cpSync(saved('batch-journal.jsonl'), journal);
    const data = write('reference,customer,quantity | 3,Peña & Hijos,4 | 1,Müller GmbH,2.0 | 4,New,1', 'copy.csv');
    expect(await statuses('resume', { data })).toBe('uncertain passed passed');
    await run('resume', { data, decisions: [{ row: 1, posted: false }] });
    expect(program.saved).toEqual(['New', 'Peña & Hijos']);
    expect(readFileSync(journal, 'utf8')).toMatch(/^\{"format":"reprise-batch","version":2\}\n/);
  });
});

it('takes a row that version 1 was killed in for uncertain, if its button was not known for a commit', async () => {
  const saved = (name) => readFileSync(installedFile('app', 'library', 'fixtures', '0.1.0', name), 'utf8');
  const statusesWith = async (button) => {
    const flow = saved('orders.flow.yaml')
      .replace('"Submit"', button)
      .replace(/ *(commit|expect|- assert):.*\n/g, '');
    const { home, data, statuses } = batchOf('Customer,Quantity,Reference | Müller GmbH,2,000001', flow);
    const folder = ledgerFolder(home, join(home, 'post.flow.yaml'), { file: data });
    mkdirSync(folder, { recursive: true });
    writeFileSync(journalIn(folder), `${saved('batch-journal.jsonl').split('\n').slice(0, 4).join('\n')}\n`);
    return statuses('resume');
  };
  expect([await statusesWith('"Submit"'), await statusesWith('"Kirjaa"')]).toEqual(['passed', 'uncertain']);
});

describe('no question is asked', () => {
  it.each(['orders.csv', 'february.csv'])('of new rows in %s', async (name) => {
    const { statuses, write } = await posted();
    expect(await statuses('new', { data: write('customer,amount | Ash,13 | Elm,-7', name) })).toBe('passed passed');
  });

  it('of another flow that is given the same rows', async () => {
    const { statuses } = await posted();
    const text = PRICED.replace('name: Post', 'name: Cancel').replace('"Submit"', '"Void"');
    expect(await statuses('new', { text, file: 'cancel.flow.yaml' })).toBe('passed passed passed');
  });

  it('of a resume after the posted rows were deleted from the file', async () => {
    const { run, write, program } = batchOf(JANUARY, PRICED);
    await run('new', { only: [1, 2] });
    write('customer,amount | Elm,007');
    await run('resume');
    expect(program.saved).toEqual(['Ash 12.50', 'Rent 500', 'Elm 007']);
  });
});

describe.each(['orders.csv', 'february.csv'])('a row that recurs in %s', (name) => {
  const FEBRUARY = 'customer,amount | Oak,1 | Rent,500 | Fir,2';

  it('is asked about, and left out by a resume', async () => {
    const { run, write, program } = await posted();
    const data = write(FEBRUARY, name);
    await expect(run('new', { data })).rejects.toThrow(/1 of its 3 rows.*\n {2}Row 2 was posted/);
    await run('resume', { data });
    expect(program.saved).toEqual(['Oak 1', 'Fir 2']);
  });

  it('is asked about once: the wish to post it outlives a kill', async () => {
    const { run, write, program } = await posted();
    const data = write(FEBRUARY, name);
    program.dies = (moment) => moment === 'confirmed';
    await run('again', { data });
    program.dies = () => false;
    await run('resume', { data });
    await run('resume', { data });
    expect(program.saved).toEqual(['Oak 1', 'Rent 500', 'Fir 2']);
  });
});

describe('posting one row again', () => {
  it('leaves the others as they were', async () => {
    const { statuses, program } = await posted();
    expect(await statuses('again', { only: [2] })).toBe('passed passed passed');
    await statuses('resume', { retryFailed: true });
    expect(program.saved).toEqual(['Rent 500']);
  });

  it('does not count for its twin', async () => {
    const { run, program } = batchOf('customer | A | A');
    await run('new', { only: [1] });
    await run('again', { only: [1] });
    await run('resume');
    expect(program.saved).toEqual(['A', 'A', 'A']);
  });
});

it('is uncertain in every copy until a person decides it in one', async () => {
  const { run, statuses, write, program } = batchOf('customer | A | B');
  program.dies = (moment) => moment === 'sent';
  await run();
  program.dies = () => false;
  const data = write('customer | B | A', 'copy.csv');
  await expect(run('new', { data })).rejects.toThrow(/Row 2 may have been posted/);
  expect(await statuses('resume', { data, retryFailed: true })).toBe('passed uncertain');
  await run('resume', { data, decisions: [{ row: 2, posted: true }] });
  expect(await statuses('resume')).toBe('passed passed');
  expect(program.saved).toEqual(['A', 'B']);
});

it('posts no row more often than the file holds it, whatever is done to the batch', async () => {
  const ROWS = [['A', 12.5], ['A', 12.5], ['B', 7], ['Nobody', 3], ['C', -1250], ['D', 7]]; // prettier-ignore
  const deed = fc.record({
    change: fc.constantFrom('none', 'copy', 'rename', 'resave', 'reorder', 'edit', 'move flow', 'use results'),
    how: fc.constantFrom('new', 'resume', 'resume', 'retry', 'rehearse', 'one row'),
    killAfter: fc.option(fc.nat(12), { freq: 3 }),
    pick: fc.nat(ROWS.length - 1),
  });
  const property = fc.asyncProperty(fc.array(deed, { minLength: 3, maxLength: 7 }), async (deeds) => {
    const { home, run, program } = batchOf('', PRICED);
    let [rows, name, file, style] = [ROWS, 'orders.csv', 'post.flow.yaml', 0];
    function save() {
      const lines = rows.map(([customer, amount]) => [customer, style % 2 ? amount.toFixed(2) : amount]);
      const table = [style % 2 ? ['Customer', 'AMOUNT'] : ['customer', 'amount'], ...lines];
      const text = table.map((cells) => (style % 3 ? cells.toReversed() : cells).join(style % 4 ? ';' : ','));
      writeFileSync(join(home, name), text.join('\r\n'));
    }
    const timesSaved = ([customer, amount]) =>
      program.saved.filter((line) => line.split(' ')[0] === customer && Number(line.split(' ')[1]) === amount).length;
    const isRefusal = (error) => expect(error.message).toMatch(/already posted|run with this flow before/);

    save();
    for (const [step, { change, how, killAfter, pick }] of deeds.entries()) {
      if (change === 'rename') renameSync(join(home, name), join(home, `${step}.csv`));
      if (change === 'copy' || change === 'rename') name = `${step}.csv`;
      if (change === 'resave') style++;
      if (change === 'reorder') rows = [...rows.slice(pick), ...rows.slice(0, pick).reverse()];
      if (change === 'edit') rows = rows.with(pick, [rows[pick][0].replace('Nobody', 'E'), 100 + step]);
      if (change === 'move flow') file = `${step}.flow.yaml`;
      save();
      const results = change === 'use results' && readdirSync(home).find((other) => other.includes('.results'));
      let left = killAfter ?? Infinity;
      program.dies = () => left-- === 0;
      await run(how === 'new' || how === 'rehearse' ? 'new' : 'resume', {
        file,
        data: join(home, results || name),
        retryFailed: how === 'retry',
        rehearse: how === 'rehearse',
        only: how === 'one row' ? [pick + 1] : undefined,
      }).catch(isRefusal);
      for (const row of [...ROWS, ...rows]) expect(timesSaved(row)).toBeLessThanOrEqual(row[1] === 12.5 ? 2 : 1);
    }

    // Nor is a row lost: under a new name, each ends saved, rejected or waiting for a person.
    program.dies = () => false;
    name = 'last.csv';
    save();
    const ended = await run('resume', { file, data: join(home, name) });
    for (const [index, { status }] of ended.rows.entries()) {
      expect(status).not.toBe('pending');
      if (status === 'passed') expect(timesSaved(rows[index])).toBeGreaterThan(0);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 30 });
});
