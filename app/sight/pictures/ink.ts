import { crop } from '../../desktop/frame.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { bottomOf, boundsOf, encloses, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { greyOf, partOf } from '../pixels/grey.ts';
import type { Grey } from '../pixels/grey.ts';

const MIN_INK = 24;

/** The middle level of the plane's outermost pixels. */
export function backgroundOf({ data, width, height }: Grey): number {
  const rim = [...data.subarray(0, width), ...data.subarray((height - 1) * width)];
  for (let y = 1; y < height - 1; y++) rim.push(data[y * width]!, data[(y + 1) * width - 1]!);
  return rim.sort((a, b) => a - b)[rim.length >> 1] ?? 0;
}

/** Tight around whatever stands out from the background in this box, which must lie in the plane. */
export function inkBox(plane: Grey, box: FrameBox): FrameBox | undefined {
  const part = partOf(plane, box);
  const background = backgroundOf(part);
  const strongest = part.data.reduce((most, level) => Math.max(most, Math.abs(level - background)), 0);
  const least = Math.max(MIN_INK, strongest / 4);
  let [left, top, right, bottom] = [part.width, part.height, -1, -1];
  part.data.forEach((level, at) => {
    if (Math.abs(level - background) < least) return;
    const [x, y] = [at % part.width, Math.floor(at / part.width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
  });
  return right < 0 ? undefined : { x: box.x + left, y: box.y + top, width: right - left + 1, height: bottom - top + 1 };
}

/** The box, grown on each side by as much clear background as there is, up to `reach`. */
export function withClearBackground(plane: Grey, box: FrameBox, reach: { x: number; y: number }): FrameBox {
  const background = backgroundOf(partOf(plane, grow(box, 2)));
  const isClear = (line: FrameBox) =>
    encloses(boundsOf(plane), line) &&
    partOf(plane, line).data.every((level) => Math.abs(level - background) < MIN_INK);
  // The line next to the ink may hold its soft edge, and the last clear line that of whatever comes next.
  const clearFor = (most: number, lineAt: (distance: number) => FrameBox) => {
    let distance = 1;
    while (distance <= most && isClear(lineAt(distance + 1))) distance++;
    return Math.max(1, distance - 1);
  };
  const left = clearFor(reach.x, (by) => ({ ...box, x: box.x - by, width: 1 }));
  const right = clearFor(reach.x, (by) => ({ ...box, x: rightOf(box) + by - 1, width: 1 }));
  const up = clearFor(reach.y, (by) => ({ ...box, y: box.y - by, height: 1 }));
  const down = clearFor(reach.y, (by) => ({ ...box, y: bottomOf(box) + by - 1, height: 1 }));
  return { x: box.x - left, y: box.y - up, width: box.width + left + right, height: box.height + up + down };
}

/** The ink's contrast as a share of the most that its background allows: 1 for white on grey, as for black on white. */
export function boldnessOf(plane: Grey): number {
  const background = backgroundOf(plane);
  const [darkest, lightest] = [
    plane.data.reduce((a, b) => Math.min(a, b), 255),
    plane.data.reduce((a, b) => Math.max(a, b), 0),
  ];
  return background - darkest > lightest - background
    ? (background - darkest) / background
    : (lightest - background) / (255 - background || 1);
}

/** The ink's colour with its lightness taken out. Its length is 0 for any grey. */
export type Tint = readonly [number, number];

export function tintOf(bitmap: Bitmap, box: FrameBox): Tint {
  const [{ data }, grey] = [crop(bitmap, box), partOf(greyOf(bitmap), box)];
  const background = backgroundOf(grey);
  let [red, blue, total] = [0, 0, 1];
  grey.data.forEach((level, at) => {
    const weight = (level - background) ** 2;
    red += weight * (data[4 * at]! - level);
    blue += weight * (data[4 * at + 2]! - level);
    total += weight;
  });
  return [red / total, blue / total];
}
