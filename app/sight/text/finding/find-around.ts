import type { Bitmap } from '../../../desktop/frame.ts';
import {
  bottomOf,
  boundsOf,
  centreOf,
  contains,
  encloses,
  grow,
  intersection,
  rightOf,
  union,
} from '../../../desktop/geometry.ts';
import type { FrameBox } from '../../../desktop/geometry.ts';
import { toGrey } from '../../pixels/grey.ts';
import type { Ink } from '../ink.ts';
import { blueStrokes, DIM, partsWith, toBlue } from './blue.ts';
import { findLines } from './find-lines.ts';
import { LONGEST_STROKE } from './rules.ts';

/** With this much around it, a line is found just as it would be in the whole picture. */
export const CONTEXT = LONGEST_STROKE + 4;
const SLACK = 8;
/** The edge finder's tiles keep their places. */
const TILE = 8;

/** The lines that reach into a part of a picture, each of them whole. */
export function findAround(bitmap: Bitmap, part: FrameBox, faintest: number): Ink[] {
  const bright = findIn(toGrey, bitmap, part, faintest);
  if (!bright) return [];
  const strokes = blueStrokes(bitmap, bright.area, bright.grey);
  let { lines } = bright;
  for (const place of partsWith(strokes)) {
    for (const blue of findIn(toBlue, bitmap, place, faintest)?.lines ?? []) {
      if (!intersection(blue.box, part) || !strokes.some((point) => contains(blue.box, point))) continue;
      const same = lines.filter(({ box }) => contains(blue.box, centreOf(box)) || contains(box, centreOf(blue.box)));
      if (same.every(({ contrast }) => contrast < DIM)) lines = [...lines.filter((line) => !same.includes(line)), blue];
    }
  }
  return lines;
}

function findIn(shadesOf: typeof toGrey, bitmap: Bitmap, part: FrameBox, faintest: number) {
  const bounds = boundsOf(bitmap);
  for (let core = grow(part, SLACK); ;) {
    const wanted = intersection(bounds, grow(core, CONTEXT));
    if (!wanted) return undefined;
    const [x, y] = [Math.floor(wanted.x / TILE) * TILE, Math.floor(wanted.y / TILE) * TILE];
    const area = { x, y, width: Math.ceil(rightOf(wanted)) - x, height: Math.ceil(bottomOf(wanted)) - y };
    const grey = shadesOf(bitmap, area);
    const lines = findLines(grey, area, faintest).filter(({ box }) => intersection(box, part));
    const reach = lines.reduce((all, { box }) => union(all, box), core);
    if (encloses(area, intersection(bounds, grow(reach, CONTEXT / 2)) ?? area)) return { lines, area, grey };
    // A long line may go on for the width of the picture, so each try reaches much further than the last.
    core = grow(reach, reach.width > core.width ? reach.width : 0, 0);
  }
}
