import { parseArgs } from 'node:util';
import { dropped } from './dropped.ts';
import { idle } from './idle.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' }, seconds: { type: 'string', default: '120' } },
});

const parts = { files: () => dropped(Number(values.seed)), idle: () => idle(Number(values.seconds)) };

for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  if (!(name in parts)) throw new Error('Usage: npm run bench -- agent [files|idle] [--seed N] [--seconds N]');
  console.log(`\n${name}`);
  await parts[name]();
}
