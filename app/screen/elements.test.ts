import sharp from 'sharp';
import { expect, it } from 'vitest';
import { unlessShutOut } from '../locate/scopes/shut-out.ts';
import { locate } from '../locate/locate.ts';
import { aim, Sketch } from '../locate/testing/sketch.ts';
import { readScene } from '../sight/read-scene.ts';
import { openReader } from '../workers/reading.ts';
import { elementsOf } from './elements.ts';

const described = (view, ...roles) =>
  elementsOf(view)
    .filter(({ role }) => roles.includes(role))
    .map(({ role, label, value, state, parent }) => [role, label?.text, value ?? state.checked, parent?.role]);

it('gives inputs their labels and values, and cells their table', async () => {
  const sketch = new Sketch();
  sketch.field('Customer', 20, 'Acme');
  sketch.dropdown('Shipping', 52);
  sketch.checkbox('Urgent', 400, 24, 'tick');
  sketch.button('Save', 400, 54);
  sketch.table(
    [
      ['Order', 'Buyer'],
      ['4711', 'Acme'],
      ['4712', 'Globex'],
      ['4713', 'Hooli'],
    ],
    20,
    200,
  );
  const view = await sketch.view();
  expect(described(view, 'field', 'dropdown', 'checkbox', 'button', 'header')).toEqual([
    ['field', 'Customer', 'Acme', undefined],
    ['checkbox', 'Urgent', true, undefined],
    ['dropdown', 'Shipping', 'Standard', undefined],
    ['button', 'Save', undefined, undefined],
    ['header', 'Order', undefined, 'table'],
    ['header', 'Buyer', undefined, 'table'],
  ]);
  expect(described(view, 'cell').map(([, , , parent]) => parent)).toEqual(Array(6).fill('row'));
});

const reader = openReader({ engine: 'reprise' });
const text = (words, x, y, fill = '#000') => `<text x="${x}" y="${y}" fill="${fill}">${words}</text>`;
const rect = (x, y, width, height, fill, more = '') =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" ${more}/>`;
const box = (x, y, width, height, fill) => rect(x + 0.5, y + 0.5, width, height, fill, 'stroke="#555"');

async function drawn(...parts) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="400" font-family="Liberation Sans" font-size="13">
    ${rect(0, 0, 640, 400, '#f4f4f4')}${parts.join('')}</svg>`;
  const data = await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer();
  return { scene: await readScene({ width: 640, height: 400, data }, await reader), origin: { x: 0, y: 0 } };
}

const FORM = ['Payer', 'Branch', 'Reason'].map(
  (label, at) => text(label, 20, 137 + 40 * at) + box(100, 120 + 40 * at, 240, 24, '#fff'),
);
const SAVE = box(20, 300, 80, 26, '#ddd') + text('Release', 36, 318);
const frame = (...buttons) =>
  box(260, 90, 300, 170, '#eee') +
  rect(261, 91, 299, 24, '#248') +
  text('Find a payer', 268, 108, '#fff') +
  buttons.map((x) => rect(x, 95, 16, 16, '#eee')).join('') +
  box(460, 220, 80, 26, '#ddd') +
  text('Cancel', 480, 238);

it('shuts out what lies beside a titled dialog, unless a recording clicked there', async () => {
  const view = await drawn(...FORM, SAVE, frame(538));
  expect(described(view, 'dialog')).toHaveLength(1);
  expect(await aim('Press the "Cancel" button', view, { x: 460, y: 220, width: 80, height: 26 })).toBe('hit');
  expect(await aim('Press the "Release" button', view)).toBe('missing');
  const query = { target: { kind: 'label', label: 'Release' }, purpose: 'act', picture: { besideDialog: true } };
  expect(unlessShutOut(await locate(query, view), query, view).status).toBe('found');
});

it('takes a window with three buttons in its title for no dialog', async () => {
  const view = await drawn(...FORM, SAVE, frame(498, 518, 538));
  expect(await aim('Press the "Release" button', view, { x: 20, y: 300, width: 80, height: 26 })).toBe('hit');
});

it('reads a switch whose knob lies in its track or stands out of it', async () => {
  const knob = (x, y, radius, fill) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}" stroke="#0003"/>`;
  const view = await drawn(
    rect(20, 40, 40, 20, '#17d', 'rx="10"') + knob(50, 50, 8, '#fff') + text('Bonded', 70, 55),
    rect(20, 80, 40, 20, '#999', 'rx="10"') + knob(30, 90, 8, '#fff') + text('Fragile', 70, 95),
    rect(22, 123, 34, 14, '#8be', 'rx="7"') + knob(49, 130, 10, '#17d') + text('Insured', 70, 135),
    rect(24, 163, 34, 14, '#999', 'rx="7"') + knob(31, 170, 10, '#fff') + text('Chilled', 70, 175),
  );
  expect(described(view, 'switch').map(([, label, checked]) => [label, checked])).toEqual([
    ['Bonded', true],
    ['Fragile', false],
    ['Insured', true],
    ['Chilled', false],
  ]);
});
