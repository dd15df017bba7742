import { expect, test } from 'vitest';
import { boundsOf } from '../../desktop/geometry.ts';
import { countMaskMarks } from './mask-marks.ts';

function countIn(blobs, { paper = 255, ink = 20 } = {}) {
  const field = { width: 120, height: 20, data: new Uint8Array(120 * 20 * 4).fill(paper) };
  for (const [x, width, height] of blobs)
    for (let y = (20 - height) >> 1, end = y + height; y < end; y++)
      field.data.fill(ink, (y * 120 + x) * 4, (y * 120 + x + width) * 4);
  return countMaskMarks(field, boundsOf(field));
}

const dots = (count, pitch = 6) => Array.from({ length: count }, (_, at) => [4 + Math.round(at * pitch), 4, 4]);

test.each([
  ['one dot', dots(1), 1],
  ['dots at a fractional pitch', dots(9, 6.4), 9],
  ['a caret that touches the last dot', [...dots(7), [44, 1, 16]], 7],
  ['an icon at the far end', [...dots(5), [100, 14, 6]], 5],
  ['an empty field', [[4, 1, 16]], undefined],
  ['dots that fill the field', dots(19), undefined],
  ['dots that run up to an icon', [...dots(14), [97, 14, 6]], undefined],
  ['marks that touch', [[4, 40, 5]], undefined],
  ['two marks run together', [...dots(3), [22, 10, 4], [34, 4, 4]], undefined],
])('%s', (_, blobs, count) => {
  expect(countIn(blobs)).toBe(count);
  expect(countIn(blobs, { paper: 30, ink: 220 })).toBe(count);
});
