import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { contains, grow } from '../desktop/geometry.ts';
import { printTarget } from '../flow/sentences/print.ts';
import { checkedAt } from '../screen/inputs/toggle-state.ts';
import { textAt } from '../screen/inputs/value.ts';
import { readScene } from '../sight/read-scene.ts';
import { openReader } from '../workers/reading.ts';
import { nameAt } from './naming.ts';
import { aim } from './testing/sketch.ts';

const reader = openReader({ engine: 'reprise' });
const fixture = (name) => readFile(new URL(`testing/pictures/${name}`, import.meta.url));

async function viewOf(name) {
  const { data, info } = await sharp(await fixture(`${name}.png`))
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const scene = await readScene({ width: info.width, height: info.height, data }, await reader);
  return { scene, origin: { x: 0, y: 0 } };
}

async function keyOf(name) {
  const lines = String(await fixture(`${name}.tsv`)).split('\n');
  return lines.filter(Boolean).map((line) => {
    const [words, ...cells] = line.split('\t');
    const [x, y, width, height] = cells.map(Number);
    return { words, box: width ? grow({ x, y, width, height }, 1) : undefined, shows: cells[4] };
  });
}

// Pictures of e2e/bench/vision/pages, and of Java forms with shaded buttons and focus rectangles that touch their text.
// Each line of a key is a sentence and its control's box; a decoy has no box.
it.each(['erp', 'admin', 'classic', 'swing', 'swing-bevelled', 'swing-bold-button', 'swing-small-menu'])(
  'finds the controls of %s.png and none of its decoys',
  { timeout: 120_000 },
  async (name) => {
    const view = await viewOf(name);
    const [wrong, missed] = [[], []];
    for (const { words: step, box } of await keyOf(name)) {
      const outcome = await aim(step, view, box);
      if (outcome === 'wrong') wrong.push(step);
      else if (box && outcome !== 'hit') missed.push(step);
    }
    expect(wrong).toEqual([]);
    expect(missed).toEqual([]);
  },
);

// Pictures of e2e/bench/toolkits. Each line of a key is a control's name, its box and what it shows, as its toolkit gave them.
it.each([
  'gtk-above-a-table',
  'gtk-short-codes',
  'gtk-tall-caret',
  'qt-chosen-option',
  'qt-classic',
  'qt-dotted-focus',
  'qt-numbered-rows',
  'swing-above-a-table',
  'swing-focused-button',
  'swing-message',
  'swing-packed-radios',
  'tk-filled-boxes',
  'tk-large-text',
  'tk-option-menu',
  'web-thick-ring',
  'web-two-columns',
])('names and reads the controls of %s.png', { timeout: 120_000 }, async (name) => {
  const view = await viewOf(name);
  for (const { words, box, shows } of await keyOf(name)) {
    const point = { x: box.x + Math.min(20, box.width >> 1), y: box.y + (box.height >> 1) };
    const { target, place } = await nameAt(point, view);
    expect([printTarget(target), contains(box, place.point)]).toEqual([words, true]);
    if (target.noun === 'checkbox') expect([words, checkedAt(place, view)]).toEqual([words, shows === 'yes']);
    else if (shows) expect((await textAt(place, view)).text).toBe(shows);
  }
});
