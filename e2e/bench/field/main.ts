import { mkdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { installPackages } from '../../../resources/scripts/system-packages.js';
import { tally } from '../../support/score.ts';
import { ROUNDS } from './rounds.ts';
import type { Task } from './task.ts';
import { demonstrate, replay, stemOf, WAYS } from './trial.ts';
import type { Replay, Way } from './trial.ts';

const { values: options } = parseArgs({
  options: {
    round: { type: 'string' },
    only: { type: 'string', default: '' },
    ways: { type: 'string', default: '' },
    keep: { type: 'string', default: '.cache/field/results' },
    lanes: { type: 'string', default: '1' },
    'no-record': { type: 'boolean' },
    'show-only': { type: 'boolean' },
    flows: { type: 'boolean' },
  },
});

const folder = resolve(options.keep);
const ways = (Object.keys(WAYS) as Way[]).filter((way) => new RegExp(options.ways).test(way));
const tasks = ROUNDS.filter((_, at) => !options.round || options.round.split(',').includes(String(at + 1)))
  .flat()
  .filter(({ program, name }) => new RegExp(options.only).test(`${program}-${name}`));

/** Whatever throws counts as a halt of each replay that it prevents. */
async function tryOut(task: Task): Promise<Replay[]> {
  const stem = stemOf(folder, task);
  const halted =
    (way: Way) =>
    (error: Error): Replay => ({ way, verdict: 'halted', reason: `Threw: ${error.message}` });
  try {
    if (!options['no-record']) await demonstrate(task, stem, !options['show-only']);
  } catch (error) {
    return ways.map((way) => halted(way)(error));
  }
  const replays = [];
  for (const way of options['show-only'] ? [] : ways) replays.push(await replay(task, stem, way).catch(halted(way)));
  return replays;
}

function report(task: Task, replays: readonly Replay[]): void {
  const faults = replays.filter(({ verdict }) => verdict !== 'correct');
  const fine = replays.length === 0 ? 'shown' : 'clean';
  console.log(
    `${task.program}-${task.name}: ${faults.length === 0 ? fine : tally(replays.map(({ verdict }) => verdict))}`,
  );
  for (const { way, verdict, reason } of faults) console.log(`  ${way}, ${verdict}. ${reason}`);
  if (!options.flows || faults.length === 0 || faults[0].reason.startsWith('Threw')) return;
  console.log(readFileSync(`${stemOf(folder, task)}.flow.yaml`, 'utf8').split('\npictures:')[0]);
}

mkdirSync(folder, { recursive: true });
installPackages(
  tasks.flatMap(({ packages = [], isRemote }) => [...packages, ...(isRemote ? ['xrdp', 'freerdp2-x11'] : [])]),
);
const lane = pLimit(Number(options.lanes));
const results = await Promise.all(
  tasks.map((task) =>
    lane(async () => {
      const replays = await tryOut(task);
      report(task, replays);
      return { task, verdicts: replays.map(({ verdict }) => verdict) };
    }),
  ),
);

const rowOf = (program: string, own: typeof results) => ({
  program,
  tasks: own.length,
  clean: own.filter(({ verdicts }) => verdicts.every((verdict) => verdict === 'correct')).length,
  'correct / halted / wrong': tally(own.flatMap(({ verdicts }) => verdicts)),
});
const programs = [...new Set(tasks.map(({ program }) => program))];
console.table([
  ...programs.map((program) =>
    rowOf(
      program,
      results.filter(({ task }) => task.program === program),
    ),
  ),
  rowOf('all', results),
]);
