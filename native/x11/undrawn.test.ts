import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { skipUndrawn } from './undrawn.ts';

const AREA = { x: 0, y: 0, width: 1, height: 1 };

function screen() {
  const state = { level: 0, isReported: false, captures: 0 };
  const drawing = { isDrawnIn: () => state.isReported, forget: () => void (state.isReported = false) };
  const capture = skipUndrawn(drawing, () => (state.captures++, Uint8Array.of(state.level)));
  const draw = (isReported) => Object.assign(state, { level: state.level + 1, isReported });
  return { state, draw, see: (area = AREA) => capture(area)[0] };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('an area is captured each time until a change in it has been reported', () => {
  const { state, draw, see } = screen();
  expect([see(), see(), state.captures]).toEqual([0, 0, 2]);
  draw(true);
  expect([see(), see(), state.captures]).toEqual([1, 1, 3]);
  draw(true);
  expect(see()).toBe(2);
  see({ ...AREA, x: 5 });
  draw(false);
  expect(see({ ...AREA, x: 5 })).toBe(3);
});

test('after one change that was not reported, no report is trusted again', () => {
  const { draw, see } = screen();
  see();
  draw(true);
  see();
  draw(false);
  vi.advanceTimersByTime(250);
  expect(see()).toBe(2);
  draw(true);
  see();
  draw(false);
  expect(see()).toBe(4);
});
