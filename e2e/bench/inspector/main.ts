import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { blackOut } from '../../../app/desktop/frame.ts';
import { median } from '../../../app/desktop/spans.ts';
import { TraceWriter } from '../../../app/trace/trace-writer.ts';
import { launchApp } from '../../app/app.ts';
import { mark, openTile } from '../../app/moves.ts';
import { startDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';

const ROUNDS = 5;
const SCRUBBED = 100;
const IDLE_MS = 10_000;
const WINDOW = { left: 0, top: 0, width: 1280, height: 800 };

const slowest = (values) => Math.round(values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.95)]);

/** Every step has two frames of its own, a search with ten candidates and five lines of log. */
async function writeTrace(file: string, count: number, picture) {
  const intents = Array.from(
    { length: count },
    (_, index) => `Click "Open" in the row containing "${4500027000 + index}"`,
  );
  const flow = `name: Long\nwindow: Order Desk\nsteps:\n${intents.map((intent) => `  - ${intent}\n`).join('')}`;
  const writer = new TraceWriter(
    file,
    { id: 'long', startedAt: new Date().toISOString(), flowName: 'Long', release: '' },
    flow,
  );
  const boxes = Array.from({ length: 60 }, (_, row) => ({
    x: 600 + 90 * (row % 6),
    y: 200 + 40 * Math.floor(row / 6),
    width: 70,
    height: 16,
  }));
  const lines = boxes.map((box) => ({ text: 'Open', box, words: [], confidence: 1, sure: true }));
  const candidates = boxes
    .slice(0, 10)
    .map((box) => ({ box, text: 'Open', source: 'text', score: 1, lost: 'It is in another row.' }));
  const located = {
    status: 'found',
    point: boxes[0],
    box: boxes[0],
    source: 'text',
    degraded: false,
    candidates,
    notes: [],
  };
  const steps = intents.map((intent, index) => ({
    path: `steps.${index}`,
    intent,
    status: 'passed',
    durationMs: 300,
    degraded: false,
  }));
  for (const [index, result] of steps.entries()) {
    const hear = (event) => writer.hear({ call: index + 1, at: 300 * index, ...event });
    const frame = (y) => blackOut(picture, [{ x: 2 * index, y, width: 40, height: 12 }]);
    hear({ type: 'step-started', path: result.path, intent: result.intent });
    hear({ type: 'frame', moment: 'action', frame: frame(100), lines });
    hear({ type: 'decision', sought: result.intent, located });
    for (let line = 0; line < 5; line++) hear({ type: 'log', message: 'Waiting for the window to be still' });
    hear({ type: 'frame', moment: 'after', frame: frame(300), lines });
    hear({ type: 'step-ended', result });
    await writer.trace.reading('');
  }
  writer.hear({
    type: 'run-ended',
    at: 300 * count,
    result: { status: 'passed', durationMs: 300 * count, outputs: {}, steps },
  });
  await writer.close();
}

/** Runs in the page: from the action until the frame that it calls for is decoded and painted. */
const TIMED = `async (act) => {
  const picture = () => document.querySelector('.viewer-picture > img');
  const [before, start] = [picture()?.src, performance.now()];
  act();
  while (picture()?.src === before || !picture().complete) await new Promise(requestAnimationFrame);
  await picture().decode();
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}`;
const OPEN = `(${TIMED})(() => [...document.querySelectorAll('button')].find((button) => button.textContent.includes('from a file')).click())`;
const STEP_BACK = `(${TIMED})(() => document.querySelector('[role=slider]').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft', bubbles: true })))`;

/** Seconds of processor time in all of the app's processes. Unlike the clock, it holds on a busy machine. */
const cpuOf = (app) =>
  app.electron.evaluate(({ app }) => app.getAppMetrics().reduce((sum, { cpu }) => sum + cpu.cumulativeCPUUsage, 0));

async function idleShare(app) {
  await sleep(IDLE_MS);
  const before = await cpuOf(app);
  await sleep(IDLE_MS);
  return (((await cpuOf(app)) - before) / (IDLE_MS / 100_000)).toFixed(1);
}

const desktop = await startDesktop();
try {
  const form = await launchForm(desktop, 'tk', { x: 0, y: 0, scale: 1.5 });
  await desktop.screenshot(join(desktop.folder, 'screen.png'));
  await form.close();
  const data = await sharp(join(desktop.folder, 'screen.png')).extract(WINDOW).ensureAlpha().raw().toBuffer();
  const picture = { width: WINDOW.width, height: WINDOW.height, data, origin: { x: 0, y: 0 }, capturedAt: 0 };
  const app = await launchApp(desktop);
  const results = {};
  for (const count of [500, 10]) {
    const file = join(desktop.folder, `${count}.trace.zip`);
    await writeTrace(file, count, picture);
    await app.chooseFile(file);
    const [opening, openingCpu, scrubbing] = [[], [], []];
    for (let round = 0; round < ROUNDS; round++) {
      await app.click(app.button('Runs'));
      await app.button('Open a run from a file').waitFor();
      const before = await cpuOf(app);
      opening.push(await app.page.evaluate(OPEN));
      openingCpu.push(1000 * ((await cpuOf(app)) - before));
    }
    for (let step = 1; step < Math.min(count, SCRUBBED); step++) scrubbing.push(await app.page.evaluate(STEP_BACK));
    results[`${count} steps`] = {
      'first open, ms': Math.round(opening[0]),
      'open, ms': Math.round(median(opening)),
      'open, processor ms': Math.round(median(openingCpu)),
      'scrub, ms': Math.round(median(scrubbing)),
      'scrub p95, ms': slowest(scrubbing),
    };
  }
  console.table(results);

  const idle = await idleShare(app);
  await launchForm(desktop, 'tk');
  await app.click(app.button('Record'));
  await openTile(app, 'Order Desk');
  await mark(app.page, 'The "Customer" field').waitFor();
  console.log(
    `Share of one core: ${idle}% with a run open, ${await idleShare(app)}% with the live view of a still window.`,
  );
  await app.close();
} finally {
  await desktop.close();
}
