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

test('a column of icons that touch does not swallow the names beside it', () => {
  const [width, height] = [140, 120];
  const data = new Uint8Array(width * height).fill(255);
  const bar = (x, y, across, down, level) => {
    for (let row = y; row < y + down; row++) data.fill(level, row * width + x, row * width + x + across);
  };
  for (let top = 10; top < 90; top += 16) {
    bar(20, top, 7, 3, 90);
    bar(22, top + 3, 13, 9, 130);
    bar(24, top + 12, 6, 4, 60);
    for (let x = 42; x < 90; x += 4) bar(x, top + 3, 1, 9, 0);
  }
  const names = findLines({ width, height, data }, { x: 0, y: 0 }, 12).filter(({ box }) => box.x >= 40);
  expect(names.map(({ box }) => box.y).sort((a, b) => a - b)).toEqual([13, 29, 45, 61, 77]);
});
