import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import type { Plugin } from 'esbuild';
import { installedFile } from '../../../desktop/installation.ts';
import { scenarioOf } from './scenarios.ts';
import type { Trial } from './trial.ts';

/** A trial that hangs outside simulated time is given up after this long. */
const TRIAL_LIMIT_MS = 180_000;

interface PoolOptions {
  readonly workers: number;
  readonly plugins?: Plugin[];
  readonly onTrial?: (trial: Trial) => void;
}

/** Runs seeds until none is left, or until its process dies, which counts against the seed in hand. */
async function work(bundle: string, waiting: number[], report: (trial: Trial) => void): Promise<void> {
  const child = fork(bundle, { execArgv: ['--max-semi-space-size=64'] });
  const died = new AbortController();
  child.on('exit', (code, signal) => died.abort(`The worker ended with ${signal ?? code}.`));
  const answer = async () =>
    (await once(child, 'message', { signal: AbortSignal.any([died.signal, AbortSignal.timeout(TRIAL_LIMIT_MS)]) }))[0];
  try {
    await answer();
    for (let seed; (seed = waiting.shift()) !== undefined;) {
      child.send(seed);
      const trial = await answer().catch((error) => ({ why: String(error.cause ?? error) }));
      report({ seed, scenario: scenarioOf(seed).name, verdict: 'threw', ...trial });
      if (!trial.verdict) return;
    }
  } finally {
    child.kill();
  }
}

/** The fake clock is global, so each worker is a process. They run a bundle, which plugins may alter. */
export async function runSeeds(seeds: readonly number[], { workers, plugins, onTrial }: PoolOptions): Promise<Trial[]> {
  const bundle = installedFile('.cache', `simulation-${process.pid}.js`);
  mkdirSync(installedFile('.cache'), { recursive: true });
  await build({
    entryPoints: [installedFile('app/player/testing/trials/worker.ts')],
    outfile: bundle,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    plugins,
  });
  const waiting = [...seeds];
  const trials: Trial[] = [];
  const report = (trial: Trial) => {
    trials.push(trial);
    onTrial?.(trial);
  };
  const lane = async () => {
    while (waiting.length > 0) await work(bundle, waiting, report);
  };
  await Promise.all(Array.from({ length: workers }, lane)).finally(() => rmSync(bundle));
  return trials;
}
