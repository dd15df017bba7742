import { expect, it } from 'vitest';
import { Sketch } from '../../locate/testing/sketch.ts';
import { inPixels, isUnchanged } from './read-again.ts';

async function readAgain(entered, shown) {
  const sketch = new Sketch();
  const box = sketch.field('Customer', 100, shown);
  const snapshot = await sketch.view();
  return inPixels({ value: { kind: 'text', text: entered, shown: entered }, place: { box }, snapshot }, snapshot, box);
}

it('takes a letter whose tail the border cuts off for the letter that was entered', async () => {
  expect(await readAgain('Fjord AB', 'Fiord AB')).toBe('holds');
});

it.each([
  ['Fjord AB', 'Fjord AS'],
  ['Fjord AB', 'Ford AB'],
  ['1250', '1230'],
])('reports that %s has become %s', async (entered, shown) => {
  expect(await readAgain(entered, shown)).toMatchObject({ text: shown });
});

it.each([
  ['a caret', 1, true],
  ['another character', 6, false],
])('tells whether a field is unchanged when %s appears after its value', async (_, width, expected) => {
  const sketch = new Sketch();
  const box = sketch.field('Quantity', 100, '3');
  const lookNow = () => sketch.view().then((view) => ({ ...view, frame: view.scene.bitmap }));
  const seen = { snapshot: await lookNow(), box };
  sketch.fill(176, 104, width, 16, 0);
  expect(isUnchanged(seen, await lookNow(), box)).toBe(expected);
});
