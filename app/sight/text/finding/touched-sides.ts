import type { Grey } from '../../pixels/grey.ts';
import { EDGE, UPRIGHT } from './edges.ts';

/** Two or three lines of a list. */
const SHORTEST_SIDE = 36;
/** Between lines of text, the fill runs at least this far. */
const CLEAR = 32;
const PROBE = 3;

/**
 * The side of a list whose letters touch it. They break its edge into stretches too short to pass for a rule, which would
 * join all the lines into one tall blob. It is known by the even column outside it, and by the fill between the lines.
 */
export function markTouchedSides({ width, height, data }: Grey, edges: Uint8Array): void {
  const isClear = (at: number, inward: number): boolean => {
    for (let depth = 1; depth < CLEAR; depth++) if (data[at + depth * inward] !== data[at]) return false;
    return true;
  };
  const reached = new Int32Array(2 * width);

  function follow(x: number, y: number, inward: 1 | -1): void {
    const [inside, key] = inward > 0 ? [x, x] : [x - 1, width + x];
    if (reached[key]! > y || !isClear(y * width + inside, inward)) return;
    const outside = data[y * width + inside - inward];
    const fills = new Set<number>();
    const goesOn = (row: number): boolean => {
      const at = row * width + inside;
      if (data[at - inward] !== outside) return false;
      if (!isClear(at, inward)) return true;
      return data[at] !== outside && Boolean(fills.add(data[at]!));
    };
    let [top, bottom] = [y, y];
    while (top > 0 && goesOn(top - 1)) top--;
    while (bottom < height && goesOn(bottom)) bottom++;
    reached[key] = bottom;
    if (bottom - top < SHORTEST_SIDE) return;
    for (let row = top * width; row < bottom * width; row += width)
      if (edges[row + x] === EDGE && fills.has(data[row + inside]!)) edges[row + x] = UPRIGHT;
  }

  for (let y = 0; y < height; y += PROBE) {
    const row = edges.subarray(y * width, (y + 1) * width);
    for (let x = row.indexOf(EDGE, 1); x > 0; x = row.indexOf(EDGE, x + 1)) {
      const at = y * width + x;
      if (data[at] === data[at - 1]) continue;
      if (data[at] === data[at + 2] && x + CLEAR <= width) follow(x, y, 1);
      if (data[at - 1] === data[at - 3] && x >= CLEAR) follow(x, y, -1);
    }
  }
}
