import type { Grey } from '../../pixels/grey.ts';
import type { Extent } from './blobs.ts';
import { EDGE, markLevel, markUpright } from './edges.ts';

const LOWEST = 11;
const TALLEST = 60;
/** Wider than any letter whose top and bottom are level. */
const isWide = ({ left, right, top, bottom }: Extent): boolean => right - left >= Math.max(20, (bottom - top) * 1.4);

/** Whether two level edges are the top and bottom of a square-cornered box, such as the highlight that hugs selected text. */
export function isBox({ width, data }: Grey, edges: Uint8Array, box: Extent): boolean {
  const { left, right, top, bottom } = box;
  const height = bottom - top;
  if (height < LOWEST || height > TALLEST || left === 0 || right === width) return false;
  const middle = top * width + ((left + right) >> 1);
  const inward = data[middle]! - data[middle - width]!;
  // A scaled box's side may fall between two pixels.
  const inset = isWide(box) ? 1 : 0;
  const corners = [top, bottom - 1].flatMap((y) => [
    data[y * width + left + inset]!,
    data[y * width + right - 1 - inset]!,
  ]);
  const bottomShade = data[middle + (height - 1) * width]!;
  // Round digits have level tops and bottoms too, but not corners of the very same shade.
  const square = corners.every(
    (corner, at) => Math.abs(corner - (at < 2 || !inset ? data[middle]! : bottomShade)) <= Math.abs(inward) * 0.15,
  );
  if (Math.abs(inward) < 20 || !square) return false;
  const steps = (row: number, outside: number, direction: number): number =>
    Number(
      [0, inset].some(
        (depth) => (data[row + outside + direction * (1 + depth)]! - data[row + outside]!) / inward >= 0.7,
      ),
    );
  let sides = 0;
  for (let row = top * width; row < bottom * width; row += width)
    sides += steps(row, left - 1, 1) + steps(row, right, -1);
  if (sides < height * (inset ? 1.2 : 1.7)) return false;
  if (right - left >= height * 0.8) return true;
  // Narrow, it is a square letter unless it is a fill, and the stem of a large one if it is empty.
  if (height < 14 || data[middle] !== data[middle + width] || corners.some((corner) => corner !== data[middle]))
    return false;
  const row = ((top + bottom) >> 1) * width;
  return edges.subarray(row + left + 2, row + right - 1).includes(EDGE);
}

export function markBox({ width, data }: Grey, edges: Uint8Array, { left, right, top, bottom }: Extent): void {
  for (const y of [top, bottom]) markLevel(edges, y * width + left, y * width + right);
  const blended = (x: number): boolean => data[top * width + x] !== data[top * width + x - 1];
  for (const x of [left, right, ...[left + 1, right - 1].filter(blended)])
    markUpright(edges, width, x, top, bottom + 1);
}
