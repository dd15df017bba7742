import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { median } from '../../../app/desktop/spans.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { tally } from '../../support/score.ts';
import { verdictOf } from '../field/task.ts';
import type { Task } from '../field/task.ts';
import { demonstrate, stemOf } from '../field/trial.ts';
import { form } from '../field/web/data.ts';
import { KITS } from '../field/web/kits.ts';
import { drawnWith } from '../field/web/program.ts';
import { domUser } from './dom-user.ts';
import { timesAsLong } from './row.ts';
import { COSTS } from './timeline.ts';

const FOLDER = resolve('.cache/speed');
const PLAYER = `${FOLDER}/player.js`;
const ROUNDS = 5;
/** So that neither side starts while the page is still being drawn. */
const LOAD_MS = 600;

const TEXTS = {
  Company: 'Redfern Cables',
  Contact: 'Ingrid Berg',
  Email: 'ingrid@example.com',
  'Credit limit': '25000',
};
const CHOICES = { Region: 'North', Terms: 'Prepaid', 'Send statements': true };

const customer = {
  name: 'customer',
  spec: form(
    'New customer',
    [
      ...Object.keys(TEXTS).map((label) => ({ kind: 'text', label })),
      { kind: 'select', label: 'Region', options: ['East', 'North', 'South', 'West'] },
      { kind: 'radio', label: 'Terms', options: ['Invoice', 'Prepaid'] },
      { kind: 'check', label: 'Send statements' },
    ],
    { submit: 'Save', message: 'Customer # was created.' },
  ),
  values: [TEXTS, TEXTS] as const,
  async show(user, values) {
    for (const [label, value] of Object.entries(values)) await user.fill(label, value);
    await user.choose('Region', CHOICES.Region);
    await user.radio('Terms', CHOICES.Terms);
    await user.toggle('Send statements');
    await user.clickText('Save');
  },
  wanted: (values) => [{ ...values, ...CHOICES }],
};

const TASKS = [KITS.bootstrap, KITS.carbon, KITS.elementPlus, KITS.mantine, KITS.mui, KITS.vuetify].flatMap((kit) =>
  drawnWith(kit, customer),
);

/** From its first pointer event on the page until it has seen the message. */
async function withPlaywright(task: Task, page) {
  await page.evaluate(`addEventListener('pointermove', () => (window.began ??= Date.now()), true)`);
  await task.show(domUser(page), task.values[0]);
  await page.getByText('was created').first().waitFor();
  return { status: 'passed', ms: Date.now() - (await page.evaluate('window.began')) };
}

/** Takes turns between the two on one page. Reprise's process is new, so its first round has nothing cached. */
async function race(desktop: TestDesktop, task: Task, flow: string) {
  const opened = await task.open(desktop, 1, desktop);
  const { page } = opened.user as { page };
  const player = fork(PLAYER, { env: desktop.env, execArgv: [] });
  async function trial(play: () => Promise<{ status: string }>) {
    await desktop.run('xdotool', ['mousemove', '5', '5']);
    await page.reload();
    await sleep(LOAD_MS);
    const before = (await opened.stored()).length;
    const outcome = await play().catch((error) => ({ status: 'error', reason: error.message }));
    const stored = (await opened.stored()).slice(before);
    return { ...outcome, verdict: verdictOf(outcome.status, stored, task.wanted(task.values[0])) };
  }
  try {
    await once(player, 'message');
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      theirs.push(await trial(() => withPlaywright(task, page)));
      ours.push(await trial(async () => player.send(flow) && (await once(player, 'message'))[0]));
    }
    return { ours, theirs };
  } finally {
    player.disconnect();
    await once(player, 'exit');
    await opened.close();
  }
}

/** A trial that is not correct counts as endless. */
const medianMs = (trials) => median(trials.map(({ verdict, ms }) => (verdict === 'correct' ? ms : Infinity)));

/** One form in six component libraries, recorded once and replayed from pixels, beside a Playwright script. */
export async function playwright(desktop: TestDesktop, { only, reuse, steps }) {
  mkdirSync(FOLDER, { recursive: true });
  const entryPoints = [`${import.meta.dirname}/timed-player.ts`];
  buildSync({ entryPoints, outfile: PLAYER, bundle: true, platform: 'node', format: 'esm', packages: 'external' });
  const rows = [];
  const costs = {};
  for (const task of TASKS.filter(({ program }) => new RegExp(only).test(program))) {
    const stem = stemOf(FOLDER, task);
    if (!reuse || !existsSync(`${stem}.flow.yaml`)) await demonstrate(task, stem);
    const { ours, theirs } = await race(desktop, task, `${stem}.flow.yaml`);
    for (const { verdict, reason } of [...ours, ...theirs]) if (verdict !== 'correct') console.log(verdict, reason);
    const [first, ...later] = ours;
    rows.push(
      timesAsLong(`${task.program}, first run`, medianMs([first]), 'Playwright', medianMs(theirs), 2),
      timesAsLong(`${task.program}, later runs`, medianMs(later), 'Playwright', medianMs(theirs), 2),
    );
    costs[task.program] = {
      ...Object.fromEntries(COSTS.map((cost) => [cost, median(later.flatMap((run) => run.costs?.[cost] ?? []))])),
      'correct / halted / wrong': tally(ours.map(({ verdict }) => verdict)),
    };
    if (steps) console.table(later.at(-1).steps);
  }
  console.log('Where the later runs spend their time, in ms:');
  console.table(costs);
  return rows;
}
