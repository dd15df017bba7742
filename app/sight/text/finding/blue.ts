import type { Bitmap } from '../../../desktop/frame.ts';
import { contains, grow, union } from '../../../desktop/geometry.ts';
import type { FrameBox } from '../../../desktop/geometry.ts';
import { toGrey } from '../../pixels/grey.ts';
import type { Grey } from '../../pixels/grey.ts';

/** Lower than the smallest letters. */
const PROBE = 4;
const WIDEST_STROKE = 4;
const DARK = 100;
const BLUER = 70;
/** Ink that differs from its background by less brightness than this is read better by its colour. */
export const DIM = 48;
const NEAR = 64;

/** How much bluer than bright each pixel is. Pure blue has a ninth of white's brightness, and hardly shows on black. */
export function toBlue(bitmap: Bitmap, area: FrameBox): Grey {
  const { width, height, data } = toGrey(bitmap, area);
  for (let y = 0, at = 0; y < height; y++) {
    const row = ((area.y + y) * bitmap.width + area.x) * 4 + 2;
    for (let x = 0; x < width; x++, at++) data[at] = Math.max(0, bitmap.data[row + x * 4]! - data[at]!);
  }
  return { width, height, data };
}

/** Points on thin blue strokes that brightness does not show. `grey` is the picture's `area`. */
export function blueStrokes(bitmap: Bitmap, area: FrameBox, { width, height, data }: Grey): FrameBox[] {
  const points: FrameBox[] = [];
  for (let y = 0; y < height; y += PROBE) {
    const [row, blue] = [y * width, ((area.y + y) * bitmap.width + area.x) * 4 + 2];
    const blueAt = (x: number): number => bitmap.data[blue + x * 4]!;
    for (let x = WIDEST_STROKE; x < width - WIDEST_STROKE; x++) {
      if (data[row + x]! >= DARK || blueAt(x) - data[row + x]! < BLUER) continue;
      if (blueAt(x) - Math.max(blueAt(x - WIDEST_STROKE), blueAt(x + WIDEST_STROKE)) < BLUER) continue;
      const around = data.subarray(row + x - WIDEST_STROKE, row + x + WIDEST_STROKE + 1);
      if (Math.max(...around) - Math.min(...around) < DIM)
        points.push({ x: area.x + x, y: area.y + y, width: 1, height: 1 });
    }
  }
  return points;
}

/** A few boxes that hold all the points. */
export function partsWith(points: readonly FrameBox[]): FrameBox[] {
  const parts: FrameBox[] = [];
  for (const point of points) {
    const at = parts.findIndex((part) => contains(grow(part, NEAR), point));
    if (at < 0) parts.push(point);
    else parts[at] = union(parts[at]!, point);
  }
  return parts;
}
