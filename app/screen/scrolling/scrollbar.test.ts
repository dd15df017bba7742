import { expect, it } from 'vitest';
import { Sketch } from '../../locate/testing/sketch.ts';
import { scrolledByBar } from './scrollbar.ts';

const ORDERS = Array.from({ length: 12 }, (_, index) => [`PO-88${10 + index}`, `Firm ${index + 10}`]);
const BAR = 210;

async function listOf(rows, thumbAt?) {
  const sketch = new Sketch();
  sketch.table(rows.slice(0, 5));
  if (thumbAt) sketch.fill(BAR, thumbAt, 12, 50, 150);
  return (await sketch.view()).scene;
}

it('a press that moves a thumb and brings other rows into view worked a scrollbar', async () => {
  const [before, after] = [await listOf(ORDERS, 120), await listOf(ORDERS.slice(4), 170)];
  expect(scrolledByBar(before, after, { x: BAR + 6, y: 140 }, true)).toBe(true);
  expect(scrolledByBar(before, after, { x: BAR + 6, y: 235 }, false)).toBe(true);
});

it('a press that turns the page, sorts it or deletes a row did not', async () => {
  const point = { x: BAR + 6, y: 130 };
  const before = await listOf(ORDERS, 120);
  expect(scrolledByBar(await listOf(ORDERS), await listOf(ORDERS.slice(5)), point, false)).toBe(false);
  expect(scrolledByBar(before, await listOf(ORDERS.slice(0, 5).toReversed(), 120), point, false)).toBe(false);
  expect(scrolledByBar(before, await listOf(ORDERS.slice(1), 130), point, false)).toBe(false);
});

it('a press on a button is no scrolling, whatever it brings up', async () => {
  const sketch = new Sketch();
  sketch.table(ORDERS.slice(0, 5));
  sketch.button('Yes', BAR - 10, 260);
  sketch.fill(BAR, 120, 12, 50, 150);
  const [before, after] = [(await sketch.view()).scene, await listOf(ORDERS.slice(4), 170)];
  expect(scrolledByBar(before, after, { x: BAR + 6, y: 270 }, false)).toBe(false);
});
