import { expect, it } from 'vitest';
import { keptInside, viewOn, wholeView } from './viewport.ts';

const [WINDOW, ROOM] = [
  { width: 1920, height: 1080 },
  { width: 480, height: 460 },
];
const box = (x, y) => ({ x, y, width: 80, height: 20 });

it('opens on the first place at a readable size, with those that fit beside it', () => {
  const view = viewOn([box(1000, 500), box(100, 100), box(1200, 500)], WINDOW, ROOM, 1.5);
  expect(view).toMatchObject({ x: 1140, y: 510 });
  expect(view.scale).toBeGreaterThan(1);
});

it('cannot be moved off the picture, or made smaller than all of it', () => {
  expect(keptInside({ x: -500, y: 9000, scale: 1 }, WINDOW, ROOM)).toEqual({ x: 228, y: 862, scale: 1 });
  expect(keptInside({ x: 0, y: 0, scale: 0.01 }, WINDOW, ROOM).scale).toBe(wholeView(WINDOW, ROOM).scale);
});
