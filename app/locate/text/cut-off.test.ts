import { expect, it } from 'vitest';
import { toggleStateAt } from '../../screen/inputs/toggle-state.ts';
import { textAt } from '../../screen/inputs/value.ts';
import { scrollAreas } from '../../screen/scrolling/areas.ts';
import { overflowOf } from '../../screen/scrolling/overflow.ts';
import { saysMore } from './captions.ts';
import { locate } from '../locate.ts';
import { findOption } from '../controls/options.ts';
import { holdRow } from '../scopes/scopes.ts';
import { find, Sketch } from '../testing/sketch.ts';

const cellOf = (column, row) => `Remember the "${column}" column of the row containing "${row}" as x`;

function shipments(first, writing = {}) {
  const sketch = new Sketch();
  sketch.table([
    ['Waybill', 'Port', 'Crew'],
    ['WB-17', 'Bergen', 'Ada'],
    [[first, writing], 'Riga', 'Bo'],
    ['WB-9', 'Cork', 'Cy'],
  ]);
  return sketch;
}

it.each([
  ['an ellipsis', 'WB-4410...', 'WB-4410', {}],
  ['an ellipsis after a space', 'WB-4410 ...', 'WB-4410', {}],
  [
    'half a character at the edge',
    'WB-441022871',
    'WB-441022871',
    { doubts: { 11: [0.8, '7'] }, closer: 'WB-441022871' },
  ],
])('a cell that ends in %s names no row, and is cut off', async (_, drawn, wanted, writing) => {
  const sketch = shipments(drawn, writing);
  expect(await find(cellOf('Port', wanted), sketch)).toMatchObject({
    status: 'missing',
    reason: expect.stringMatching(/cut off/),
  });
  expect(await textAt(await find(cellOf('Waybill', 'Riga'), sketch), await sketch.view())).toMatchObject({
    truncated: true,
  });
});

it('a longer heading does not stand in for one that is cut off', async () => {
  const statusUnder = async (heading) => {
    const sketch = new Sketch();
    sketch.table([
      ['Waybill', heading, 'Port Fee'],
      ['WB-17', 'Bergen', '40'],
      ['WB-9', 'Cork', '55'],
    ]);
    return (await find(cellOf('Port', 'WB-9'), sketch)).status;
  };
  expect(await statusUnder('Po...')).toBe('missing');
  expect(await statusUnder('Crew')).toBe('found');
});

it('a row that is held by its height lies on the layer of its texts', async () => {
  const sketch = new Sketch();
  const [, [first]] = sketch.table(
    [
      ['Crew', 'Port'],
      ['Ada', 'Bergen'],
      ['Bo', 'Cork'],
    ],
    200,
  );
  const view = await sketch.view({ overlays: [{ x: 190, y: 110, width: 220, height: 110 }] });
  const held = holdRow(view, first);
  const row = { ...held, box: { ...held.box, x: 0, width: 640 } };
  const target = { kind: 'cell', column: 'Port', within: { kind: 'row', containing: ['WB-17'] } };
  expect((await textAt(await locate({ target, purpose: 'read', row }, view), view)).text).toBe('Bergen');
});

it('a cell with room after it is whole', async () => {
  const sketch = shipments('WB-4410');
  const place = await find(cellOf('Waybill', 'WB-4410'), sketch);
  expect(await textAt(place, await sketch.view())).toMatchObject({ text: 'WB-4410', truncated: false });
});

it('the tree gives all of a cell that is cut off', async () => {
  const states = { id: '', enabled: true, visible: true, focused: false, password: false };
  const node = (role, name, box, children = []) => ({ ...states, handle: name, role, name, box, children });
  const cell = node('data item', 'WB-4410-B', { x: 20, y: 172, width: 90, height: 26 });
  const view = await shipments('WB-4410...').view({
    tree: node('window', 'Port', { x: 0, y: 0, width: 640, height: 400 }, [cell]),
  });
  expect((await textAt(await find(cellOf('Waybill', 'Riga'), view), view)).text).toBe('WB-4410-B');
  expect((await textAt(await find(cellOf('Port', 'WB-4410-B'), view), view)).text).toBe('Riga');
  expect((await find(cellOf('Port', 'WB-4410'), view)).status).toBe('missing');
});

it('an option is all of its line', async () => {
  const sketch = new Sketch();
  for (const [row, text] of ['South Sudan', 'Congo (Kinshasa)', 'Niger', 'Nigeria'].entries())
    sketch.text(text, 40, 80 + row * 22);
  const view = await sketch.view();
  const statusOf = async (option) => (await findOption(option, { x: 30, y: 70, width: 200, height: 110 }, view)).status;
  expect(await Promise.all(['Sudan', 'Congo', 'Niger'].map(statusOf))).toEqual(['missing', 'missing', 'found']);
});

it.each(['dash', 'square'])('a box with a %s is partly checked', async (mark) => {
  const sketch = new Sketch();
  sketch.checkbox('Every dock', 40, 100, mark);
  expect(toggleStateAt(await find('Check the "Every dock" checkbox', sketch), await sketch.view())).toBe('mixed');
});

it('a cross with no words beside it does not make a filled box partly checked', async () => {
  const stateBeside = async (words) => {
    const sketch = new Sketch();
    sketch.checkbox('Every dock', 40, 100, 'colour');
    sketch.checkbox(words, 300, 20, 'tick');
    return toggleStateAt(await find('Check the "Every dock" checkbox', sketch), await sketch.view());
  };
  expect([await stateBeside(''), await stateBeside('North dock')]).toEqual(['filled', 'mixed']);
});

it.each([
  ['fits', 4, false],
  ['unknown', 9, false],
  ['more', 9, true],
])('a framed list is judged "%s" with %i rows', async (overflow, count, hasThumb) => {
  const sketch = new Sketch();
  sketch.box(20, 60, 300, 206);
  for (let row = 0; row < count; row++) for (const x of [30, 150]) sketch.text(`Lot ${x + row}`, x, 70 + row * 22);
  if (hasThumb) sketch.fill(310, 64, 6, 80, 120);
  const view = await sketch.view();
  expect(overflowOf(view.scene, scrollAreas(view)[0], { x: 0, y: 0, width: 640, height: 400 })).toBe(overflow);
});

it.each([
  ['the second line of its button', 13, true],
  ['the next entry of its menu', 20, false],
])('a caption says more or not by %s', async (_, pitch, more) => {
  const sketch = new Sketch();
  sketch.box(100, 100, 80, pitch + 22, 222);
  const caption = sketch.text('Release', 116, 106);
  sketch.text('Offline', 116, 106 + pitch);
  expect(saysMore((await sketch.view()).scene, caption)).toBe(more);
});
