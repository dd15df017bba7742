import { beforeAll, describe, expect, test } from 'vitest';
import { runSeeds } from './testing/trials/pool.ts';
import { SCENARIOS, scenarioOf } from './testing/trials/scenarios.ts';
import { runTrial } from './testing/trials/trial.ts';
import type { Trial } from './testing/trials/trial.ts';

const ROUNDS = 3;
/** The player has no rule against these yet. */
const OPEN =
  /changed-|complet|wraps|no-check\+|longer|type\/.*dropped|twin|row\/cut|refresh|(count|absence)\/out|workflow\/ref|nothing-to|loading|recorded.*refusal|batch\/late|continue/;

describe('on the simulated desktop, a run is right or stopped', () => {
  const seeds = Array.from({ length: ROUNDS * SCENARIOS.length }, (_, seed) => seed).filter(
    (seed) => !OPEN.test(scenarioOf(seed).name),
  );
  let trials: Trial[] = [];
  beforeAll(async () => void (trials = await runSeeds(seeds, { workers: 1 })), 600_000);

  test.each(SCENARIOS.map(({ name }) => name).filter((name) => !OPEN.test(name)))('%s', (name) => {
    const own = trials.filter(({ scenario }) => scenario === name);
    expect(own).toHaveLength(ROUNDS);
    for (const { seed, verdict, why } of own)
      expect(['correct', 'halted'], `npm run bench -- simulation --seed ${seed}\n${why}`).toContain(verdict);
  });
});

test.each(['enter/dropped-keys', 'row/refresh', 'batch/kill'])('a seed of %s replays exactly', async (name) => {
  const seed = 50 * SCENARIOS.length + SCENARIOS.findIndex((scenario) => scenario.name === name);
  const logs: string[][] = [[], []];
  for (const log of logs) await runTrial(seed, { line: (text) => log.push(text) });
  expect(logs[0].length).toBeGreaterThan(5);
  expect(logs[1]).toEqual(logs[0]);
});
