import { expect, test } from 'vitest';
import { Sketch } from '../../locate/testing/sketch.ts';
import { isPastTheData } from './empty-sheet.ts';

const AREA = { x: 0, y: 0, width: 640, height: 400 };

async function sheet(first, filled = []) {
  const sketch = new Sketch();
  for (let at = 0; at < 16; at++) {
    sketch.text(String(first + at), 10, 20 + 22 * at);
    if (filled.includes(first + at)) sketch.text('Hinges', 90, 20 + 22 * at);
  }
  return (await sketch.view()).scene;
}

test('a sheet ends at a page of bare row numbers, and a list of numbers does not', async () => {
  const start = await sheet(1, [1, 2, 3]);
  expect(isPastTheData(start, await sheet(20), AREA)).toBe(true);
  expect(isPastTheData(start, await sheet(20, [31]), AREA)).toBe(false);
  expect(isPastTheData(await sheet(1), await sheet(20), AREA)).toBe(false);
});
