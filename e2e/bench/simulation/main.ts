import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Bitmap } from '../../../app/desktop/frame.ts';
import { installedFile } from '../../../app/desktop/installation.ts';
import { SCENARIOS, scenarioOf } from '../../../app/player/testing/trials/scenarios.ts';
import { VERDICTS } from '../../../app/player/testing/trials/score.ts';
import { runTrial } from '../../../app/player/testing/trials/trial.ts';
import type { Trial } from '../../../app/player/testing/trials/trial.ts';
import { openImages } from '../../../native/portable/images.ts';
import { mutating } from './mutate.ts';
import { RULES } from './rules.ts';
import { runSeeds } from '../../../app/player/testing/trials/pool.ts';

const { values: options } = parseArgs({
  options: {
    seeds: { type: 'string' },
    seed: { type: 'string' },
    only: { type: 'string', default: '' },
    'rules-off': { type: 'boolean', default: false },
    workers: { type: 'string', default: String(availableParallelism()) },
  },
});
const workers = Number(options.workers);

const summary = ({ seed, scenario, verdict, why }: Trial) => `Seed ${seed}, ${scenario}: ${verdict}. ${why}`;

function tally(trials: readonly Trial[]) {
  return Object.fromEntries(VERDICTS.map((name) => [name, trials.filter(({ verdict }) => verdict === name).length]));
}

function seedsOf(pattern: RegExp, count: number): number[] {
  if (!SCENARIOS.some(({ name }) => pattern.test(name))) throw new Error(`No scenario matches ${pattern}.`);
  const seeds: number[] = [];
  for (let seed = Number(options.seed ?? 0); seeds.length < count; seed++)
    if (pattern.test(scenarioOf(seed).name)) seeds.push(seed);
  return seeds;
}

async function showSeed(seed: number): Promise<void> {
  const folder = installedFile('test-results', `simulation-${seed}`);
  const pictures = new Map<string, Bitmap>();
  const trial = await runTrial(seed, { line: console.log, picture: (name, bitmap) => pictures.set(name, bitmap) });
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, bitmap] of pictures)
    writeFileSync(join(folder, `${name}.png`), await openImages().encode(bitmap, { format: 'png' }));
  console.log(`${summary(trial)}\nIts pictures are in ${folder}`);
}

async function measure(): Promise<void> {
  const began = Date.now();
  const onTrial = (trial: Trial) => ['correct', 'halted'].includes(trial.verdict) || console.error(summary(trial));
  const trials = await runSeeds(seedsOf(new RegExp(options.only), Number(options.seeds ?? 10_000)), {
    workers,
    onTrial,
  });
  const rows = SCENARIOS.map(({ name }) => [name, trials.filter(({ scenario }) => scenario === name)] as const);
  const all = tally(trials);
  console.table({
    ...Object.fromEntries(rows.filter(([, own]) => own.length > 0).map(([name, own]) => [name, tally(own)])),
    all,
  });
  console.log(`${trials.length} seeds in ${Math.round((Date.now() - began) / 1000)} s. Workers: ${workers}.`);
  process.exitCode = Number(all.wrong + all.threw > 0);
}

/** A rule's absence is caught when a seed that is safe with the rule goes wrong without it. */
async function switchRulesOff(): Promise<void> {
  const rules = RULES.filter(({ name }) => new RegExp(options.only, 'i').test(name));
  const plugins = rules.map(({ mutations }) => mutating(mutations));
  const counts = (trials: Trial[]) => Object.values(tally(trials)).join(' / ');
  const rows: Record<string, object> = {};
  for (const [index, { name, scenarios }] of rules.entries()) {
    const seeds = seedsOf(scenarios, Number(options.seeds ?? 40));
    const on = await runSeeds(seeds, { workers });
    const off = await runSeeds(seeds, { workers, plugins: [plugins[index]!] });
    const wrongIn = (trials: Trial[]) => trials.filter(({ verdict }) => verdict === 'wrong').map(({ seed }) => seed);
    const caught = wrongIn(off).filter((seed) => !wrongIn(on).includes(seed)).length;
    rows[name] = { on: counts(on), off: counts(off), caught };
    if (caught === 0) process.exitCode = 1;
  }
  console.log(`Cells are ${VERDICTS.join(' / ')}.`);
  console.table(rows);
}

if (options['rules-off']) await switchRulesOff();
else if (options.seed !== undefined && options.seeds === undefined) await showSeed(Number(options.seed));
else await measure();
