import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { blackOut } from '../../../app/desktop/frame.ts';
import { History, newRunId } from '../../../app/library/runs/history.ts';
import { Library } from '../../../app/library/library.ts';
import { TraceWriter } from '../../../app/trace/trace-writer.ts';
import { openTrace } from '../../../app/trace/trace.ts';
import { ORDER_FLOW } from '../../batch/orders.ts';
import { timed } from './timed.ts';

const STEPS = 500;
const SIZE = { width: 1280, height: 880 };
const home = mkdtempSync(join(tmpdir(), 'reprise-bench-'));
const results = {};

async function measure(name, work, count = 1) {
  const { value, ms, cpuMs } = await timed(work);
  results[name] = { ms: Number((ms / count).toFixed(1)), cpuMs: Number((cpuMs / count).toFixed(1)) };
  return value;
}

const cells = Array.from({ length: 240 }, (_, index) => ({
  text: `Item ${4500027000 + index * 37}`,
  x: 20 + (index % 6) * 205,
  y: 20 + Math.floor(index / 6) * 21,
}));
const svg = `<svg width="${SIZE.width}" height="${SIZE.height}"><rect width="100%" height="100%" fill="#f4f4f4"/>${cells.map(({ text, x, y }) => `<text x="${x}" y="${y}" font-size="13" font-family="sans-serif">${text}</text>`).join('')}</svg>`;
const grid = {
  ...SIZE,
  data: await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer(),
  origin: { x: 0, y: 0 },
  capturedAt: 0,
};
const lines = cells.map(({ text, x, y }) => ({
  text,
  box: { x, y, width: 120, height: 13 },
  words: [],
  confidence: 1,
  sure: true,
}));
const frameAt = (index) => blackOut(grid, [{ x: 1 + index, y: (index * 13) % 850, width: 60, height: 20 }]);

const file = join(home, 'run.zip');
const writer = new TraceWriter(
  file,
  { id: 'bench', startedAt: new Date().toISOString(), flowName: 'Bench', release: '' },
  ORDER_FLOW,
);
let writing = { ms: 0, cpuMs: 0 };
for (let call = 1; call <= STEPS; call++) {
  const step = { call, at: call, path: `steps.${call}`, intent: `Step ${call}` };
  const frames = [frameAt(2 * call), frameAt(2 * call + 1)];
  const { ms, cpuMs } = await timed(async () => {
    writer.hear({ ...step, type: 'step-started' });
    for (const frame of frames)
      writer.hear({ type: 'frame', call, at: call, moment: 'before', frame, lines: [...lines] });
    for (let line = 0; line < 5; line++)
      writer.hear({ type: 'log', call, at: call, message: 'Waiting for the window to be still' });
    writer.hear({
      type: 'step-ended',
      call,
      at: call,
      result: { ...step, status: 'passed', durationMs: 1, degraded: false },
    });
    await writer.trace.reading('');
  });
  writing = { ms: writing.ms + ms / (2 * STEPS), cpuMs: writing.cpuMs + cpuMs / (2 * STEPS) };
}
await writer.close();
results['Store a frame and its text'] = { ms: Number(writing.ms.toFixed(1)), cpuMs: Number(writing.cpuMs.toFixed(1)) };

const repeat = (count, work) => async () => {
  for (let index = 0; index < count; index++) await work(index);
};
await measure(
  'Peer: sharp writes that frame as a PNG',
  repeat(20, () =>
    sharp(grid.data, { raw: { ...SIZE, channels: 4 } })
      .png()
      .toBuffer(),
  ),
  20,
);
const trace = await measure(`Open the ${STEPS}-step trace (${(statSync(file).size / 2 ** 20).toFixed(0)} MB)`, () =>
  openTrace(file),
);
await measure(
  'Read one frame of it',
  repeat(STEPS, (index) => trace.frame(trace.model.steps[index].frames[0].name)),
  STEPS,
);

const library = new Library(home);
mkdirSync(join(home, 'flows'));
for (let index = 0; index < 1000; index++) {
  const flow = library.fileOf(`Flow ${index}`);
  const { folder } = History.of(home, flow);
  writeFileSync(flow, ORDER_FLOW);
  mkdirSync(folder, { recursive: true });
  for (let run = 0; run < 10; run++) {
    const id = newRunId(new Date());
    writeFileSync(join(folder, `${id}.json`), JSON.stringify({ version: 1, id, startedAt: '', status: 'passed' }));
  }
}
await measure('List 1,000 flows with 10,000 runs, the first time', () => library.list());
await measure('List them again', () => library.list());
await measure('List the runs of one flow', () => library.runs('Flow 7'));
console.table(results);
rmSync(home, { recursive: true });
