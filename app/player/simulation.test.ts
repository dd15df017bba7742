import { beforeAll, describe, expect, test } from 'vitest';
import { runSeeds } from './testing/trials/pool.ts';
import { SCENARIOS } from './testing/trials/scenarios.ts';
import type { Verdict } from './testing/trials/score.ts';
import { runTrial } from './testing/trials/trial.ts';
import type { Trial } from './testing/trials/trial.ts';

const ROUNDS = 3;
const MAX_NEEDLESS_SHARE = 0.02;

describe('on the simulated desktop, a run is right or stopped', () => {
  const seeds = Array.from({ length: ROUNDS * SCENARIOS.length }, (_, seed) => seed);
  let trials: Trial[] = [];
  beforeAll(async () => void (trials = await runSeeds(seeds, { workers: 1 })), 600_000);

  const having = (verdicts: Verdict[], among = trials) =>
    among
      .filter(({ verdict }) => verdicts.includes(verdict))
      .map(({ seed, why }) => `npm run bench -- simulation --seed ${seed}: ${why}`);

  test.each(SCENARIOS.map(({ name }) => name))('%s', (name) => {
    const own = trials.filter(({ scenario }) => scenario === name);
    expect(own).toHaveLength(ROUNDS);
    expect(having(['wrong', 'threw'], own)).toEqual([]);
    // A list can refresh after the last snapshot and before the click lands. The run can only say so afterwards.
    const isRace = (line: string) => name.includes('refresh') && line.includes('uncertain');
    expect(having(['miswritten'], own).filter((line) => !isRace(line))).toEqual([]);
    expect(having(['needless'], own).length, having(['needless'], own).join('\n')).toBeLessThan(ROUNDS);
  });

  test('few halts are needless', () => {
    const needless = having(['needless']);
    expect(needless.length, needless.join('\n')).toBeLessThanOrEqual(MAX_NEEDLESS_SHARE * trials.length);
  });
});

test.each(['enter/dropped-keys', 'row/refresh', 'batch/kill'])('a seed of %s replays exactly', async (name) => {
  const seed = 50 * SCENARIOS.length + SCENARIOS.findIndex((scenario) => scenario.name === name);
  const logs: string[][] = [[], []];
  for (const log of logs) await runTrial(seed, { line: (text) => log.push(text) });
  expect(logs[0].length).toBeGreaterThan(5);
  expect(logs[1]).toEqual(logs[0]);
});
