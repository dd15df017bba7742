import { expect, test } from 'vitest';
import { Screencast, frameOf } from './screencast.ts';

const LAYOUT = { root: { id: '1' }, family: [], covering: [] };
const [WIDTH, HEIGHT] = [64, 160];
const BYTES = WIDTH * HEIGHT * 4;

function frameAt(capturedAt, shade, bytes = BYTES) {
  return {
    width: WIDTH,
    height: HEIGHT,
    origin: { x: 3, y: 4 },
    capturedAt,
    data: new Uint8Array(BYTES).fill(shade, 0, bytes),
  };
}

test('a still screen costs one frame, and a small change one strip', () => {
  const screencast = new Screencast();
  for (const at of [10, 20, 30]) screencast.add(frameAt(at, 0), LAYOUT);
  screencast.add(frameAt(40, 9, 100), LAYOUT);
  expect(screencast.bytes).toBe(BYTES + BYTES / 10);
  expect([
    screencast.before(40).at,
    screencast.before(41).at,
    screencast.after(25).at,
    screencast.after(30).at,
  ]).toEqual([10, 40, 10, 40]);
  expect(frameOf(screencast.before(41))).toEqual(frameAt(40, 9, 100));
});

test('half an hour of animation stays within the budget, and keeps the frame that was aimed at', () => {
  const screencast = new Screencast(40 * BYTES);
  for (let second = 0; second < 1800; second++) {
    screencast.add(frameAt(second * 1000, second % 251), LAYOUT);
    if (second === 7) screencast.keep(7500);
  }
  expect(screencast.bytes).toBeLessThan(46 * BYTES);
  expect(frameOf(screencast.before(7500)).data[0]).toBe(7);
  screencast.forgetBefore(1_799_500);
  expect(screencast.bytes).toBe(BYTES);
});
