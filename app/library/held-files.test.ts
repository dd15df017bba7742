import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { writeWhole } from '../trace/files.ts';
import { scratchFolder } from '../trace/testing/sample-run.ts';
import { moveParts, partsOf } from './flows/flow-parts.ts';

/** As on Windows while a scanner has the file open: renaming it, or onto it, answers EPERM. */
const scanner = vi.hoisted(() => ({
  holds: (_path) => false,
  refusal: (...paths) => paths.some(scanner.holds) && Object.assign(new Error('not permitted'), { code: 'EPERM' }),
}));

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  const rename = async (from, to) => {
    const refusal = scanner.refusal(from, to);
    return refusal ? Promise.reject(refusal) : real.rename(from, to);
  };
  return { ...real, rename };
});
const { rename } = fs;
vi.spyOn(fs, 'rename').mockImplementation((from, to, done) => {
  const refusal = scanner.refusal(from, to);
  return refusal ? done(refusal) : rename(from, to, done);
});
afterEach(() => void (scanner.holds = () => false));

function holdFor(times, path) {
  const left = { times };
  scanner.holds = (other) => other.endsWith(path) && left.times-- > 0;
  return left;
}

test('a save outlasts a scanner, and leaves nothing beside the file', async () => {
  const folder = scratchFolder();
  await writeWhole(join(folder, 'settings.json'), 'old');
  const left = holdFor(3, 'settings.json');
  await writeWhole(join(folder, 'settings.json'), 'new');
  expect(left.times).toBeLessThan(0);
  expect(fs.readdirSync(folder).map((name) => fs.readFileSync(join(folder, name), 'utf8'))).toEqual(['new']);
});

test('a flow moves with its runs, or stays with them', async () => {
  const home = scratchFolder();
  const [a, b] = [partsOf(home, 'A'), partsOf(home, 'B')];
  await Promise.all([writeWhole(a.file, 'flow'), writeWhole(join(a.runs, 'run.json'), '{}')]);
  const there = () => [a.file, a.runs, b.file, b.runs].map(fs.existsSync);
  holdFor(Infinity, a.runs);
  await expect(moveParts(a, b)).rejects.toThrow('another program has it open');
  expect(there()).toEqual([true, true, false, false]);
  holdFor(3, a.runs);
  await moveParts(a, b);
  expect(there()).toEqual([false, false, true, true]);
});
