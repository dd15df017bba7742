import { parseArgs } from 'node:util';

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
  faults: async () =>
    (await import('./faults.ts')).faults(Number(values.seed), Number(values.rows ?? 200), Number(values.faults)),
  throughput: async () =>
    (await import('./throughput.ts')).throughput(Number(values.rows ?? 100_000), Number(values.desktops)),
};

for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  if (!(name in parts))
    throw new Error(
      'Usage: npm run bench -- hub [faults|throughput] [--rows N] [--faults N] [--seed N] [--desktops N]',
    );
  console.log(`\n${name}`);
  await parts[name]();
}
