import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { installedFile } from '../../../app/desktop/installation.ts';
import { installPackages } from '../../../resources/scripts/system-packages.js';
import { launchApp } from '../../app/app.ts';
import { startDesktop } from '../../support/desktop.ts';
import { bareTyping, batch } from './batch.ts';
import { fixRow, fixRun } from './fix.ts';
import { openGnuCash } from './gnucash.ts';
import { overdue, OVERDUE_BOOK } from './overdue.ts';
import { record } from './record.ts';

const PARTS = { record, batch, 'bare-typing': bareTyping, 'fix-run': fixRun, 'fix-row': fixRow, overdue };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    keep: { type: 'string', default: installedFile('test-results', 'gnucash') },
    rows: { type: 'string', default: '20' },
    tree: { type: 'boolean', default: false },
  },
});
const chosen = positionals.length > 0 ? positionals : Object.keys(PARTS);
if (chosen.some((name) => !PARTS[name])) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
installPackages(['gnucash']);
const folder = resolve(values.keep);
const home = join(folder, 'library');
if (chosen.includes('record')) rmSync(home, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

const table = {};
for (const name of chosen) {
  const desktop = await startDesktop();
  const ownLibrary = join(folder, `${name}-library`);
  rmSync(ownLibrary, { recursive: true, force: true });
  const apps = [];
  const open = async (library = home) => apps[apps.push(await launchApp(desktop, { home: library })) - 1];
  const picture = (what: string) => desktop.screenshot(join(folder, `${name}-${what}.png`));
  try {
    const book = await openGnuCash(desktop, { tree: values.tree, contents: name === 'overdue' ? OVERDUE_BOOK : '' });
    table[name] = await PARTS[name]({
      desktop,
      book,
      home,
      ownLibrary,
      open,
      picture,
      folder,
      rows: Number(values.rows),
    });
  } catch (error) {
    await picture('failure');
    throw error;
  } finally {
    await Promise.all(apps.map((app) => app.close()));
    await desktop.close();
  }
}
console.table(table);
if (Object.values<{ halted: number; wrong: number }>(table).some(({ halted, wrong }) => halted + wrong > 0))
  process.exitCode = 1;
