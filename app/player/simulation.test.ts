import { describe, expect, test } from 'vitest';
import { SCENARIOS } from './testing/trials/scenarios.ts';
import { runTrial } from './testing/trials/trial.ts';

const ROUNDS = 3;
/** The player has no rule against these yet. */
const OPEN =
  /changed-|complet|wraps|no-check\+|longer|type\/.*dropped|twin|row\/cut|refresh|count\/out|nothing-to|loading|recorded.*refusal|look-alike|batch\/late|continue/;

describe('on the simulated desktop, a run is right or stopped', () => {
  for (const [index, { name }] of SCENARIOS.entries()) {
    if (OPEN.test(name)) continue;
    test(name, async () => {
      for (let round = 0; round < ROUNDS; round++) {
        const { seed, verdict, why } = await runTrial(round * SCENARIOS.length + index);
        expect(['correct', 'halted'], `npm run bench -- simulation --seed ${seed}\n${why}`).toContain(verdict);
      }
    });
  }
});

test.each(['enter/dropped-keys', 'row/refresh', 'batch/kill'])('a seed of %s replays exactly', async (name) => {
  const seed = 50 * SCENARIOS.length + SCENARIOS.findIndex((scenario) => scenario.name === name);
  const logs: string[][] = [[], []];
  for (const log of logs) await runTrial(seed, { line: (text) => log.push(text) });
  expect(logs[0].length).toBeGreaterThan(5);
  expect(logs[1]).toEqual(logs[0]);
});
