import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { installPackages } from '../../../resources/scripts/system-packages.js';
import { onDesktop } from '../../support/desktop.ts';
import { startReprise } from '../../support/reprise.ts';
import { GRIDS } from './grids.ts';
import { invoices } from './invoices.ts';

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    rows: { type: 'string', default: '1000' },
    seed: { type: 'string', default: '1' },
    keep: { type: 'string', default: '.cache/tables' },
  },
});
const folder = resolve(options.keep);

/** The most that the command's own process has held, in MB. Its workers keep nothing of a table. */
function peakOf(pid: number): number {
  try {
    return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024);
  } catch {
    return 0;
  }
}

function read(name: string, count: number) {
  const [grid, rows] = [GRIDS[name], invoices(count, Number(options.seed))];
  const stem = join(folder, `${name}-${count}`);
  const sentence = `Remember the table with the "Invoice" column as invoices${grid.paging ?? ''}`;
  writeFileSync(`${stem}.flow.yaml`, `name: Read\nwindow: ${grid.window}\nsteps:\n  - ${sentence}\n`);
  return onDesktop(async (desktop) => {
    const opened = await grid.open(desktop, rows);
    const flags = ['--pixels-only', '--json', '--trace', `${stem}.trace.zip`];
    const { child, ended } = startReprise(['run', `${stem}.flow.yaml`, ...flags], { desktop });
    let peak = 0;
    const sampler = setInterval(() => (peak = Math.max(peak, peakOf(child.pid))), 200);
    const { status, outputs, steps } = JSON.parse((await ended.finally(() => clearInterval(sampler))).stdout);
    await desktop.screenshot(`${stem}.png`);
    await opened?.close();
    const got = outputs.invoices ?? [];
    const wrong = rows.flatMap((row, at) => (isDeepStrictEqual(got[at], row) ? [] : [[at + 1, got[at], row]]));
    const verdict = status !== 'passed' ? 'halted' : wrong.length === 0 && got.length === count ? 'correct' : 'wrong';
    if (verdict === 'halted') console.log(`${name}: ${steps[0].reason}`);
    if (verdict === 'wrong')
      console.log(`${name}: ${got.length} rows, ${wrong.length} wrong: ${JSON.stringify(wrong.slice(0, 4))}`);
    return { verdict, 'rows a second': Math.round((1000 * got.length) / steps[0].durationMs), 'peak MB': peak };
  });
}

mkdirSync(folder, { recursive: true });
const names = Object.keys(GRIDS).filter((name) => new RegExp(options.only).test(name));
installPackages(names.flatMap((name) => GRIDS[name].packages));
const results = [];
for (const grid of names)
  for (const rows of options.rows.split(',').map(Number))
    results.push({
      grid,
      rows,
      ...(await read(grid, rows).catch((error) => (console.log(error), { verdict: 'halted' }))),
    });
console.table(results);
