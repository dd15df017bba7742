import { expect, it } from 'vitest';
import { crop } from '../../desktop/frame.ts';
import { Sketch } from '../../locate/testing/sketch.ts';
import { withoutData } from './without-data.ts';

/** The texts whose pixels are still there. */
async function kept(sketch, target = { x: 0, y: 0, width: 1, height: 1 }) {
  const view = await sketch.view();
  const hidden = withoutData(view, { target, isValue: () => false });
  const isKept = ({ box }) => Buffer.from(crop(hidden, box).data).equals(crop(view.scene.bitmap, box).data);
  return view.scene.lines.filter(isKept).map(({ text }) => text);
}

function tableOf(...rows) {
  const sketch = new Sketch();
  sketch.table(rows.map((row) => row.split(' ')));
  return sketch;
}

it("keeps a form's labels, and hides its values", async () => {
  const sketch = new Sketch();
  sketch.field('Note', 40, 'Overdue');
  expect(await kept(sketch, sketch.field('Amount', 74))).toEqual(['Note', 'Amount']);
});

it("keeps a table's headings, and never a record that is on top", async () => {
  expect(await kept(tableOf('Name Town Pay', 'Lee York 5200', 'Baker Bath 410'))).toEqual(['Name', 'Town', 'Pay']);
  expect(await kept(tableOf('Cole Ely 77', 'Lee York 5200', 'Baker Bath 410'))).toEqual([]);
  expect(await kept(tableOf('Cole Ely Open', 'Lee York Shut', 'Baker Bath Open'))).toEqual([]);
  expect(await kept(tableOf('Name Cole', 'Pay 5200', 'Town Ely'))).toEqual([]);
});
