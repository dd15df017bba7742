import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { installPackages } from '../../../resources/scripts/system-packages.js';
import { startDesktop } from '../../support/desktop.ts';
import { TESSERACT_PACKAGES } from '../reading/peers.ts';
import { memory, stillScreen } from './app.ts';
import { capture } from './capture.ts';
import { matching } from './matching.ts';
import { model } from './model.ts';
import { playwright } from './playwright.ts';
import { start } from './start.ts';

const PARTS = { playwright, capture, matching, model, start, still: stillScreen, memory };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    toolkit: { type: 'string', default: 'electron' },
    runs: { type: 'string', default: '1000' },
    only: { type: 'string', default: '' },
    reuse: { type: 'boolean' },
    steps: { type: 'boolean' },
  },
});
const chosen = positionals.length > 0 ? positionals : Object.keys(PARTS);
if (chosen.some((name) => !PARTS[name])) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
installPackages([...TESSERACT_PACKAGES, 'python3-opencv']);

const rows = [];
for (const name of chosen) {
  const desktop = await startDesktop();
  try {
    rows.push(...(await PARTS[name](desktop, { ...values, runs: Number(values.runs) })));
  } finally {
    await desktop.close();
  }
}
console.log(`${cpus().length} cores of ${cpus()[0].model}. Load average at the end: ${loadavg()[0].toFixed(1)}.`);
console.table(Object.fromEntries(rows.map(({ what, ...row }) => [what, row])));
