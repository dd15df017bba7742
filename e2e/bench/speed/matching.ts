import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { grow } from '../../../app/desktop/geometry.ts';
import { median } from '../../../app/desktop/spans.ts';
import { greyOf, partOf } from '../../../app/sight/pixels/grey.ts';
import { halvingsOf, search } from '../../../app/sight/pictures/search.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';
import { processorMs } from '../../support/processes.ts';
import { stillPictureOf } from '../../support/screenshots.ts';
import { TASK } from '../../support/task.ts';
import { timesFaster } from './row.ts';

const ROUNDS = 21;
const PYTHON = process.env.PYTHON ?? '/usr/bin/python3';

function timeOurs(frame, box) {
  const times = [];
  let best;
  for (let round = 0; round < ROUNDS; round++) {
    // New objects, so that nothing is remembered from the last round.
    const [bitmap, template] = [{ ...frame }, partOf(greyOf(frame), box)];
    const started = processorMs();
    [best] = search(greyOf(bitmap), template, { least: 0.87 });
    times.push(processorMs() - started);
  }
  return { times, ...best?.box };
}

/** One search of a new 1080p frame for each kind of crop, grey conversion included, in processor time. Both halve the pictures equally often. */
export async function matching(desktop: TestDesktop) {
  await launchForm(desktop, 'tk', { scale: 1.1, x: 930, y: 30, font: 'DejaVu Sans' });
  await launchForm(desktop, 'tk', { theme: 'dark', scale: 0.9, x: 0, y: 580 });
  const form = await launchForm(desktop, 'tk', { x: 0, y: 30, title: 'Sought' });
  await stillPictureOf(desktop, form.windowId);
  const [png, raw] = [join(desktop.folder, 'frame.png'), join(desktop.folder, 'frame.rgba')];
  await desktop.screenshot(png);
  const frame = { ...desktop.size, data: new Uint8Array(await sharp(png).ensureAlpha().raw().toBuffer()) };
  await writeFile(raw, frame.data);

  const [flag, open, quantity] = await Promise.all(['flag', `open:${TASK.contract}`, 'quantity'].map(form.where));
  const crops = {
    'label strip': { x: quantity.x - 104, y: quantity.y, width: 440, height: 32 },
    band: { x: open.x - 340, y: open.y, width: 120, height: 32 },
    square: { x: flag.x - 48, y: flag.y - 48, width: 128, height: 128 },
    icon: grow(flag, -3),
  };
  const rows = [];
  for (const [crop, box] of Object.entries(crops)) {
    const halvings = halvingsOf(partOf(greyOf(frame), box)).length;
    const numbers = [frame.width, frame.height, box.x, box.y, box.width, box.height, halvings, ROUNDS].map(String);
    const theirs = JSON.parse(await desktop.run(PYTHON, [join(import.meta.dirname, 'opencv.py'), raw, ...numbers]));
    const ours = timeOurs(frame, box);
    if (ours.x !== theirs.x || ours.y !== theirs.y) throw new Error(`The two found the ${crop} in different places.`);
    const what = `Picture search, 1080p, ${crop} ${box.width}×${box.height}`;
    rows.push(timesFaster(what, median(ours.times), `OpenCV ${theirs.version}`, median(theirs.times), 5));
  }
  return rows;
}
