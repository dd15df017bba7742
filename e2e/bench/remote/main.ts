import { copyFileSync, mkdirSync } from 'node:fs';
import { loadavg } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { FOR_A_PRIVATE_DISPLAY, installPackages } from '../../../resources/scripts/system-packages.js';
import { keyLoser } from '../../remote/lost-keys.ts';
import { recordTask, replayTask } from '../../remote/trials.ts';
import { startDesktop } from '../../support/desktop.ts';
import { until } from '../../support/until.ts';

const vnc = { protocol: 'vnc' };
const rdp = { protocol: 'rdp' };

/** A quarter of the mishaps come just as Submit is pressed; the others after a seeded number of the form's own events. */
function momentOf(seed: number) {
  const reached = (form) =>
    seed % 4 === 1
      ? form.events('clicked').some(({ control }) => control === 'submit')
      : form.events().length > (seed * 17) % 40;
  return (form) =>
    until('the moment of the mishap', () => reached(form), 600_000).then(
      () => sleep((seed * 37) % 100),
      () => undefined,
    );
}

const SUITES = {
  vnc: { recordedOver: vnc, link: vnc, runs: 30 },
  rdp: { recordedOver: rdp, link: rdp, runs: 30 },
  delayed: { link: { ...vnc, delayMs: 150 }, runs: 30 },
  outage: {
    link: vnc,
    runs: 20,
    happen: ({ line }, seed) => ((seed + (seed >> 2)) % 2 === 1 ? line.freeze() : line.cut()),
  },
  scaled: { link: { ...rdp, zoom: 1.25 }, runs: 10 },
  resized: { link: { ...rdp, zoom: 1.25 }, runs: 10, happen: ({ resize }, seed) => resize([1, 1.1, 1.4][seed % 3]) },
  'lost-keys': { link: vnc, runs: 10, losesKeys: true },
};

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string' },
    seed: { type: 'string', default: '1' },
    keep: { type: 'string' },
    flow: { type: 'string' },
  },
});
const chosen = positionals.length > 0 ? positionals : Object.keys(SUITES);
if (chosen.some((name) => !SUITES[name])) throw new Error(`The suites are ${Object.keys(SUITES).join(', ')}.`);

installPackages([
  ...FOR_A_PRIVATE_DISPLAY,
  'tk',
  'fonts-liberation',
  'tigervnc-standalone-server',
  'tigervnc-viewer',
  'xrdp',
  'freerdp2-x11',
  'openssl',
]);
const keep = options.keep && resolve(options.keep);
if (keep) mkdirSync(keep, { recursive: true });

const desktop = await startDesktop();
const flows = new Map();
const table = {};
try {
  for (const name of chosen) {
    const { recordedOver, link, runs, happen, losesKeys } = SUITES[name];
    if (!flows.has(recordedOver)) flows.set(recordedOver, options.flow ?? (await recordTask(desktop, recordedOver)));
    const flow = flows.get(recordedOver);
    if (keep && !options.flow) copyFileSync(flow, join(keep, basename(flow)));
    table[name] = { correct: 0, halted: 0, wrong: 0, submitted: 0, uncertain: 0, keysLost: 0 };
    for (let seed = Number(options.seed); seed < Number(options.seed) + Number(options.runs ?? runs); seed++) {
      const trace = keep && join(keep, `${name}-${seed}.trace.zip`);
      const fault = happen && { when: momentOf(seed), happen: (session) => happen(session, seed) };
      const loser = losesKeys && keyLoser(seed);
      const run = await replayTask(desktop, flow, { ...link, sift: loser?.sift }, { seed, fault, trace });
      table[name].keysLost += loser?.lost() ?? 0;
      table[name].submitted += Number(run.sent);
      table[name][run.verdict]++;
      if (run.status === 'uncertain') table[name].uncertain++;
      console.error(
        `${name}, seed ${seed}: ${run.verdict} (${run.reason}) in ${run.durationMs} ms${loser ? `, ${loser.lost()} keys lost` : ''}. ${run.status}: ${run.said}`,
      );
    }
  }
} finally {
  await desktop.close();
}
console.log(`Order Desk in Tk, behind a viewer. Load average at the end: ${loadavg()[1].toFixed(1)}.`);
console.table(table);
process.exit(Number(Object.values(table).some(({ wrong }) => wrong > 0)));
