import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../../../app/desktop/spans.ts';
import { launchApp, putFlow } from '../../app/app.ts';
import { beginRecording, mark, openTile } from '../../app/moves.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';
import { until } from '../../support/until.ts';
import { familyOf, usageOf } from '../../support/usage.ts';

const STILL_MS = 10_000;
const MAX_MEGABYTES = 500;
const FLOW = `name: Post
window: Order Desk
steps:
  - Type Acme Tools into the "Customer" field
  - Type 12 into the "Quantity" field
  - do: Press the "Submit" button
    expect: page shows Order saved
`;

const usage = (app) => usageOf(familyOf(app.electron.process().pid));

/** The share of one core that all the app's processes take, once they have come to rest. */
async function shareOfACore(app) {
  await sleep(STILL_MS);
  const before = usage(app).cpuMs;
  await sleep(STILL_MS);
  return (100 * (usage(app).cpuMs - before)) / STILL_MS;
}

export async function stillScreen(desktop: TestDesktop) {
  await launchForm(desktop, 'tk');
  const app = await launchApp(desktop);
  const idle = await shareOfACore(app);
  const row = (what: string, share: number) => ({
    what,
    Reprise: `${share.toFixed(1)}% of a core`,
    peer: `the idle app ${idle.toFixed(1)}%`,
    ratio: '',
    target: '10%',
    met: share < 10,
  });
  await app.click(app.button('Record a flow'));
  await openTile(app, 'Order Desk');
  await mark(app.page, 'The "Customer" field').waitFor();
  const live = row('Live view of a still window', await shareOfACore(app));
  const bar = await beginRecording(app);
  const recording = row('Recording a still window', await shareOfACore(app));
  await app.click(app.button('Stop', bar));
  await app.close();
  return [live, recording];
}

/** Presses Run again and again. Memory is read in mid-run, when the form has just been filled in. */
export async function memory(desktop: TestDesktop, { runs }) {
  const form = await launchForm(desktop, 'tk', { delay: 50, x: 0, y: 30 });
  await putFlow(desktop.home, 'Post', FLOW);
  const app = await launchApp(desktop);
  await openTile(app, 'Post');
  const idle = usage(app).megabytes;
  const samples = [];
  for (let run = 1; run <= runs; run++) {
    await app.button('Run').dispatchEvent('click');
    await until(`order ${run} to be sent`, () => form.events('delay').length >= run);
    samples.push(usage(app).megabytes);
    await app.page.getByRole('button', { name: 'Stop' }).waitFor({ state: 'hidden' });
    if (run % Math.ceil(runs / 10) === 0) console.error(`Run ${run}: ${Math.round(median(samples.slice(-10)))} MB`);
  }
  await app.close();
  if (form.saved().length !== runs) throw new Error(`${runs} runs saved ${form.saved().length} orders.`);
  const tenth = Math.ceil(runs / 10);
  const [early, late, most] = [samples.slice(tenth, 2 * tenth), samples.slice(-tenth), [Math.max(...samples)]].map(
    (part) => Math.round(median(part)),
  );
  return [
    {
      what: 'The app and its workers in mid-run (PSS), the most',
      Reprise: `${most} MB`,
      peer: `the idle app ${Math.round(idle)} MB`,
      ratio: `${(most / idle).toFixed(2)}×`,
      target: `${MAX_MEGABYTES} MB`,
      met: most < MAX_MEGABYTES,
    },
    {
      what: `The same, in the last tenth of ${runs} runs`,
      Reprise: `${late} MB`,
      peer: `the second tenth ${early} MB`,
      ratio: `${(late / early).toFixed(2)}×`,
      target: '1.05×',
      met: late <= 1.05 * early,
    },
  ];
}
