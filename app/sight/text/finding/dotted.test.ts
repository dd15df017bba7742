import { expect, test } from 'vitest';
import { findLines } from './find-lines.ts';

test("a tree's dotted lines are no part of its nodes' text", () => {
  const [width, height] = [120, 70];
  const data = new Uint8Array(width * height).fill(255);
  for (let y = 8; y <= 40; y += 2) data[y * width + 20] = 106;
  for (const middle of [22, 40]) {
    for (let x = 22; x <= 28; x += 2) data[middle * width + x] = 106;
    for (let y = middle - 5; y < middle + 5; y++)
      for (let x = 32; x < 80; x += 5) data.fill(0, y * width + x, y * width + x + 2);
  }
  expect(findLines({ width, height, data }, { x: 0, y: 0 }, 12).map(({ box }) => box.x)).toEqual([32, 32]);
});
