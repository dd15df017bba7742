import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { installedFile } from '../../../app/desktop/installation.ts';
import { installPackages } from '../../../resources/scripts/system-packages.js';
import { launchApp } from '../../app/app.ts';
import { startDesktop } from '../../support/desktop.ts';
import { batch } from './batch.ts';
import { handOver, processDocument } from './hand-over.ts';
import { fix } from './fix.ts';
import { record } from './record.ts';

const DAYS = { record, batch, 'hand-over': handOver, document: processDocument, fix };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    keep: { type: 'string', default: installedFile('test-results', 'week') },
    rows: { type: 'string', default: '50' },
    tree: { type: 'boolean', default: false },
  },
});
const chosen = positionals.length > 0 ? positionals : Object.keys(DAYS);
if (chosen.some((name) => !DAYS[name])) throw new Error(`The parts are ${Object.keys(DAYS).join(', ')}.`);
installPackages(['homebank', 'mousepad', 'i3lock']);
const folder = resolve(values.keep);
mkdirSync(folder, { recursive: true });

const table = {};
for (const name of chosen) {
  const desktop = await startDesktop();
  const apps = [];
  const open = async (library = 'library') =>
    apps[apps.push(await launchApp(desktop, { home: join(folder, library) })) - 1];
  const picture = (what: string) => desktop.screenshot(join(folder, `${name}-${what}.png`));
  try {
    table[name] = await DAYS[name]({ desktop, open, picture, folder, tree: values.tree, rows: Number(values.rows) });
  } catch (error) {
    await picture('failure');
    throw error;
  } finally {
    await Promise.all(apps.map((app) => app.close()));
    await desktop.close();
  }
}
console.table(table);
