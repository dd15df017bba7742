import { parseArgs } from 'node:util';
import { faults } from './faults.ts';
import { lapse } from './lapse.ts';
import { throughput } from './throughput.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    rows: { type: 'string' },
    faults: { type: 'string', default: '50' },
    desktops: { type: 'string', default: '200' },
  },
});

const parts = {
  lapse,
  faults: () => faults(Number(values.seed), Number(values.rows ?? 200), Number(values.faults)),
  throughput: () => throughput(Number(values.rows ?? 100_000), Number(values.desktops)),
};

for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  if (!(name in parts))
    throw new Error(
      'Usage: npm run bench -- hub [faults|lapse|throughput] [--rows N] [--faults N] [--seed N] [--desktops N]',
    );
  console.log(`\n${name}`);
  await parts[name]();
}
