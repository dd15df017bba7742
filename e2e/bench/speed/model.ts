import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median } from '../../../app/desktop/spans.ts';
import { elementsOf } from '../../../app/screen/elements.ts';
import { summaryOf } from '../../../app/screen/summary.ts';
import { readScene } from '../../../app/sight/read-scene.ts';
import { openReader } from '../../../app/workers/reading.ts';
import { onnxRuntime } from '../../../native/portable/onnx.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { tesseract } from '../reading/peers.ts';
import { bitmapOf } from '../vision/sample.ts';
import { timesFaster } from './row.ts';

const ROUNDS = 5;

/** Processor time from a 1080p picture, with nothing cached, to every property of every element. */
export async function model(desktop: TestDesktop) {
  const rows = [];
  for (const page of ['admin', 'classic', 'erp']) {
    const file = join(desktop.folder, `${page}.png`);
    const address = pathToFileURL(join(import.meta.dirname, '..', 'vision', 'pages', `${page}.html`)).href;
    const options = [
      '--headless',
      '--no-sandbox',
      `--user-data-dir=${desktop.folder}/profile`,
      '--window-size=1920,1080',
    ];
    await desktop.run('chromium', [...options, `--screenshot=${file}`, address]);
    const [ours, theirs] = [[], []];
    let count = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const [reader, bitmap] = await Promise.all([openReader({ runtime: onnxRuntime(1) }), bitmapOf(file)]);
      const began = process.cpuUsage();
      count = elementsOf({ scene: await readScene(bitmap, reader), origin: { x: 0, y: 0 } }).map(summaryOf).length;
      const { user, system } = process.cpuUsage(began);
      ours.push((user + system) / 1000);
      theirs.push(tesseract(file).cpuMs);
    }
    rows.push(timesFaster(`Model of ${page}, ${count} elements`, median(ours), 'Tesseract', median(theirs), 1));
  }
  return rows;
}
