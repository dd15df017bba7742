import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { readSheet } from '../../library/sheet/read-sheet.ts';
import { batchOf, withParam } from '../testing/sample-batch.ts';

vi.mock('../../player/play.ts', () => ({ play: vi.fn() }));
vi.mock('../../player/run/at-start.ts', () => ({ atStart: vi.fn() }));
vi.setConfig({ testTimeout: 60_000 });

describe('results', () => {
  it('keep formulas as text, and no secret or unused column reaches them or the library', async () => {
    const { run, home, data } = batchOf(
      'customer;code;Hasło;status | =1+1;tulip-99;tulip-98;open',
      withParam('status', withParam('code')),
    );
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

  it('keep what a person typed into them, with its row, and a copy of their file', async () => {
    const { run, write, home } = batchOf('customer | A | Nobody | B | C');
    const { results } = await run('new', { only: [1, 2] });
    const edited = [
      'customer;Checked by;status;reason;number',
      'B;;pending;;;ring first',
      'Nobody;Kim;failed;No customer Nobody;',
      'A;Lee;passed;paid twice?;1',
    ];
    write(edited.join(' | '), 'orders.results.csv');
    write('customer | C | D | A | B');
    const { warnings } = await run('resume');
    await run('resume');
    expect((await readSheet(results)).rows.map(({ cells }) => [cells[0], ...cells.slice(4)].join())).toEqual([
      'C,,,',
      'D,Kim,,',
      'A,Lee,,paid twice?',
      'B,,ring first,',
    ]);
    expect(warnings).toEqual([expect.stringContaining('orders.results (edited).csv')]);
    expect(readFileSync(join(home, 'orders.results (edited).csv'), 'utf8')).toBe(edited.join('\n'));
    expect(existsSync(join(home, 'orders.results (edited) (2).csv'))).toBe(false);
  });
});
