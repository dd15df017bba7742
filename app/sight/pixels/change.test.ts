import { expect, test } from 'vitest';
import { blackOut } from '../../desktop/frame.ts';
import { changedRegions, changedShare, looksStill } from './change.ts';

const grey = (level, width = 1000, height = 800) => ({
  width,
  height,
  data: new Uint8Array(width * height * 4).fill(level),
});
const white = grey(255);

test('a menu that covers a fifth of a percent of the window is a change', () => {
  const menu = { x: 301, y: 205, width: 40, height: 40 };
  expect(changedRegions(white, blackOut(white, [menu]))).toEqual([menu]);
  expect(changedShare(white, blackOut(white, [menu]))).toBe(0.002);
});

test('changes far apart are separate regions, also at opposite edges', () => {
  const boxes = [
    { x: 990, y: 0, width: 10, height: 8 },
    { x: 0, y: 8, width: 10, height: 8 },
  ];
  expect(changedRegions(white, blackOut(white, boxes))).toEqual(boxes);
  expect(changedRegions(white, blackOut(white, boxes), { x: 0, y: 0, width: 500, height: 500 })).toEqual([boxes[1]]);
});

test('a caret and codec noise leave the window still', () => {
  expect(looksStill(white, blackOut(white, [{ x: 50, y: 50, width: 1, height: 16 }]))).toBe(true);
  expect(looksStill(white, grey(240))).toBe(true);
  expect(looksStill(white, blackOut(white, [{ x: 50, y: 50, width: 7, height: 10 }]))).toBe(false);
});

test('a resized window has changed everywhere', () => {
  expect(changedRegions(white, grey(255, 10, 10))).toEqual([{ x: 0, y: 0, width: 10, height: 10 }]);
});
