// Finds icons by their picture alone, among all the others of their set, and with each one taken away in turn.
import { execFileSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { crop } from '../../../app/desktop/frame.ts';
import { centreOf, contains } from '../../../app/desktop/geometry.ts';
import { median } from '../../../app/desktop/spans.ts';
import { locateWithPicture } from '../../../app/locate/pictures/locate-with-picture.ts';
import { cutPicture } from '../../../app/screen/pictures/cut.ts';
import { processorMs } from '../../support/processes.ts';
import { iconSets } from './sets.ts';
import { drawSheet } from './sheets.ts';
import type { Look, Sheet } from './sheets.ts';

/** `npm run bench -- icons 3` takes every third icon, and other ones for each change. */
const EVERY = Number(process.argv[2] ?? 1);

const CHANGES: [name: string, recorded: Look, replayed: Look][] = [
  ['moved', {}, {}],
  ['125%', {}, { scale: 1.25 }],
  ['150%', {}, { scale: 1.5 }],
  ['200%', {}, { scale: 2 }],
  ['200% to 100%', { scale: 2 }, {}],
  ['dark', {}, { dark: true }],
  ['accent', {}, { accent: true }],
  ['JPEG 50', {}, { jpeg: 50 }],
  ['all at once', {}, { scale: 1.25, dark: true, accent: true, jpeg: 70 }],
  ['disabled', {}, { disabled: true }],
];

function without({ bitmap, boxes }: Sheet, index: number) {
  const data = new Uint8Array(bitmap.data);
  const { x, y, width, height } = boxes[index];
  const ground = crop(bitmap, { x: 0, y: 0, width: width + 2, height: 1 }).data;
  for (let row = y - 1; row <= y + height; row++) data.set(ground, (row * bitmap.width + x - 1) * 4);
  return { ...bitmap, data };
}

/** Where a click would go. The sheets hold no words. */
async function clickFor(picture, bitmap) {
  const scene = { bitmap, lines: [], controls: () => [], closer: async () => [] };
  const located = await locateWithPicture(
    { target: { kind: 'pictured', noun: 'icon' }, purpose: 'act', picture },
    { scene, origin: { x: 0, y: 0 } },
  );
  return located.status === 'found' && !located.disabled ? located.point : undefined;
}

const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
});
const results = [];
for (const set of iconSets()) {
  for (const [turn, [change, recorded, replayed]] of CHANGES.entries()) {
    const [then, now] = [
      await drawSheet(browser, set, recorded),
      await drawSheet(browser, set, { ...replayed, moved: true }),
    ];
    const row = { set: set.name, change, correct: 0, halted: 0, wrong: 0, 'wrong when absent': 0, 'median ms': 0 };
    const times = [];
    for (const [index, box] of then.boxes.entries()) {
      if ((index + turn) % EVERY !== 0) continue;
      const picture = cutPicture(then.bitmap, { aim: centreOf(box), box });
      const started = processorMs();
      const click = await clickFor(picture, { ...now.bitmap });
      times.push(processorMs() - started);
      const verdict = !click ? 'halted' : contains(now.boxes[index], click) && !replayed.disabled ? 'correct' : 'wrong';
      const strayClick = !replayed.disabled && (await clickFor(picture, without(now, index)));
      row[verdict]++;
      if (strayClick) row['wrong when absent']++;
      if (verdict === 'wrong' || strayClick)
        console.log(
          `Wrong: ${set.icons[index].name}, ${change}, taken for ${set.icons[now.boxes.findIndex((other) => contains(other, strayClick || click))]?.name}.`,
        );
    }
    results.push({ ...row, 'median ms': Math.round(median(times)) });
  }
}
await browser.close();
console.table(results);
