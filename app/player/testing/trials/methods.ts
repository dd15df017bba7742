import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import Papa from 'papaparse';
import { runBatch } from '../../../batch/run-batch.ts';
import { earlierRun } from '../../../library/runs/earlier-run.ts';
import { loadFlowText } from '../../../library/flows/flow-file.ts';
import { runFlow } from '../../../library/runs/run-flow.ts';
import { openTrace } from '../../../trace/trace.ts';
import type { RunEvent, RunResult } from '../../events.ts';
import { play } from '../../play.ts';
import type { Clock } from '../desktop/clock.ts';
import { Kill } from './kill.ts';
import type { Claim } from './score.ts';
import type { World } from './world.ts';

/** How long a person takes to come back to a run that has ended. */
const RETURN_MS = 20_000;

export interface Attempt {
  readonly world: World;
  readonly clock: Clock;
  readonly flow: string;
  readonly listener: (event: RunEvent) => void;
}

export interface Outcome {
  readonly claims: readonly Claim[];
  /** Something beside the program's own faults justifies a halt. */
  readonly isExcused?: boolean;
}

const claimOf = (result: RunResult): Claim => ({ ...result, deniesStoring: result.cause === 'rejected' });

export async function playOnce({ world, clock, flow, listener }: Attempt): Promise<Outcome> {
  const flushMs = world.random.fork('disk').between(2, 60);
  const result = await play(loadFlowText(flow, 'task.flow.yaml').flow, world.engine(), {
    values: world.task.rows?.[0],
    journal: { write: () => clock.sleep(flushMs) },
    safeStopFile: '',
    listener,
  });
  return { claims: [claimOf(result)], isExcused: world.desktop.foreground !== world.window };
}

/** Lends a folder with an empty library. The run's desktop lock and temporary files are its own too. */
async function withLibrary<T>(work: (folder: string, home: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'reprise-simulation-'));
  const own = { DISPLAY: basename(folder), XDG_RUNTIME_DIR: folder };
  const before = Object.keys(own).map((name) => [name, process.env[name]] as const);
  Object.assign(process.env, own);
  try {
    mkdirSync(join(folder, 'home'));
    return await work(folder, join(folder, 'home'));
  } finally {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
    rmSync(folder, { recursive: true, force: true });
  }
}

function firstSitting({ world, clock, listener }: Attempt, home: string, commits: number) {
  const kill = world.has('kill') ? new Kill(home, clock, world.random.fork('kill'), commits) : undefined;
  const hear = (event: RunEvent) => {
    kill?.hear(event);
    listener(event);
  };
  return { kill, engine: world.engine(kill?.beforeCall), options: { home, signal: kill?.signal, listener: hear } };
}

/** A batch that is killed is resumed. */
export function playBatch(attempt: Attempt): Promise<Outcome> {
  const { world, clock, flow, listener } = attempt;
  const { rows = [] } = world.task;
  return withLibrary(async (folder, home) => {
    const data = join(folder, 'rows.csv');
    writeFileSync(data, Papa.unparse([...rows], { quotes: true }));
    const loaded = loadFlowText(flow, join(folder, 'task.flow.yaml'));
    const { kill, engine, options } = firstSitting(attempt, home, rows.length);
    let result = await runBatch(engine, loaded, { ...options, data, mode: 'new' });
    if (kill?.hasStruck) {
      world.desktop.log('outlives the killed batch');
      await clock.sleep(RETURN_MS);
      result = await runBatch(world.engine(), loaded, { home: kill.homeAfterwards, listener, data, mode: 'resume' });
    }
    const claims = result.rows.map((row) => ({
      ...row,
      reason: row.reason ?? result.reason,
      deniesStoring: !row.posted,
    }));
    const unfinished = claims.filter(({ status }) => status !== 'passed');
    return { claims, isExcused: kill?.leftDoubt && unfinished.length === 1 };
  });
}

/** After a halt or a kill, a person clears the cause away and continues from the step that was not finished. */
export function playAndContinue(attempt: Attempt): Promise<Outcome> {
  const { world, clock, flow, listener } = attempt;
  const { desktop, window, words, random, task } = world;
  return withLibrary(async (folder, home) => {
    const file = join(folder, 'task.flow.yaml');
    const label = random.pick([words.name, words.amount, words.reference, words.save]);
    const first = world.has('broken-step') ? flow.replace(label, 'Former wording') : flow;
    const { kill, engine, options } = firstSitting(attempt, home, 1);
    const halted = await runFlow(engine, loadFlowText(first, file), { ...options, values: task.rows?.[0] });
    const isKilled = kill?.hasStruck === true;
    if (!isKilled && halted.result.status === 'passed') return { claims: [claimOf(halted.result)] };

    await clock.sleep(RETURN_MS);
    desktop.catchUp();
    for (const other of desktop.windows.filter((open) => open !== window)) other.close();
    desktop.log('is made ready for the run to be continued');
    const homeNow = isKilled ? kill.homeAfterwards : home;
    const trace = openTrace(halted.trace.file.replace(home, homeNow));
    const loaded = loadFlowText(flow, file);
    const isDone = (path: string) =>
      trace.model.steps.some((step) => step.path === path && step.result?.status === 'passed');
    const from = (loaded.flow.steps.find(({ path }) => !isDone(path)) ?? loaded.flow.steps.at(-1))?.path;
    const earlier = await earlierRun(homeNow, trace, loaded.flow, from);
    const { result } = await runFlow(world.engine(), loaded, {
      home: homeNow,
      listener,
      from,
      // The person looks in the program, and has a commit sent again only if it never arrived.
      earlier: task.stored.length > 0 ? earlier : { ...earlier, sent: [] },
    });
    return { claims: [claimOf(result)] };
  });
}
