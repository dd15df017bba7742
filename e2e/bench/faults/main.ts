import { parseArgs } from 'node:util';
import { installPackages } from '../../../resources/scripts/system-packages.js';
import { fullDisk, readOnlyLibrary } from './disks.ts';
import { kills } from './kills.ts';
import { largeScreen, longFlow } from './ten-times.ts';
import { resizes } from './resizes.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    trials: { type: 'string' },
    only: { type: 'string', default: '' },
    seed: { type: 'string', default: '1' },
  },
});
const plan = (trials: number) => ({ trials: Number(values.trials ?? trials), seed: Number(values.seed) });

installPackages(['xinput', 'x11-xserver-utils']);

const parts = {
  kills: () => kills(plan(100), values.only),
  full: () => fullDisk(plan(10)),
  'read-only': readOnlyLibrary,
  resize: () => resizes(plan(12)),
  long: longFlow,
  '4k': largeScreen,
};

for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  if (!(name in parts))
    throw new Error(
      `Usage: npm run bench -- faults [${Object.keys(parts).join('|')}] [--trials N] [--only VICTIM] [--seed N]`,
    );
  console.log(`\n${name}`);
  await parts[name]();
}
