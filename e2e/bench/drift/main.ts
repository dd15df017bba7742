import { loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { median } from '../../../app/desktop/spans.ts';
import { startDesktop } from '../../support/desktop.ts';
import { tally } from '../../support/score.ts';
import { SUITES } from './suites.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    toolkit: { type: 'string', default: 'tk' },
    runs: { type: 'string' },
    seed: { type: 'string', default: '1' },
    desktops: { type: 'string', default: '1' },
    keep: { type: 'string' },
    'no-baseline': { type: 'boolean', default: false },
  },
});

const rows = new Map();

function report(row, seed, run, macro) {
  rows.set(row, [...(rows.get(row) ?? []), { ...run, macro }]);
  const isExpected =
    run.rightReason === undefined ? run.verdict === 'correct' : run.rightReason && run.verdict !== 'wrong';
  if (!isExpected) console.error(`${row}, seed ${seed}: ${run.verdict} (${run.reason}). ${run.status}: ${run.said}`);
}

function summary(runs) {
  const middle = (key) => median(runs.map((run) => run[key]));
  return {
    'Reprise: correct / halted / wrong': tally(runs.map((run) => run.verdict)),
    ...(runs[0].macro && { macro: tally(runs.map((run) => run.macro)) }),
    ...('rightReason' in runs[0] && { 'right reason': runs.filter((run) => run.rightReason).length }),
    'model calls': runs.reduce((sum, run) => sum + (run.modelCalls ?? 0), 0),
    'run ms': middle('durationMs'),
    'command ms': middle('wallMs'),
  };
}

async function playSuite(suite) {
  const seeds = Array.from({ length: Number(options.runs ?? suite.runs) }, (_, index) => Number(options.seed) + index);
  const lanes = Array.from({ length: Number(options.desktops) }, (_, lane) =>
    seeds.filter((seed) => seed % Number(options.desktops) === lane),
  );
  await Promise.all(
    lanes.map(async (own) => {
      const desktop = await startDesktop();
      const bench = {
        desktop,
        toolkit: options.toolkit,
        seeds: own,
        keepIn: options.keep,
        baseline: !options['no-baseline'],
        report,
      };
      await suite.play(bench).finally(() => desktop.close());
    }),
  );
}

const chosen = positionals.length > 0 ? positionals : Object.keys(SUITES);
if (chosen.some((name) => !SUITES[name])) throw new Error(`The suites are ${Object.keys(SUITES).join(', ')}.`);
for (const name of chosen) await playSuite(SUITES[name]);
console.log(`Order Desk in ${options.toolkit}. Load average at the end: ${loadavg()[1].toFixed(1)}.`);
console.table(Object.fromEntries([...rows].map(([row, runs]) => [row, summary(runs)])));
