import type { Grey } from '../../pixels/grey.ts';
import { heightOf, widthOf } from './blobs.ts';
import type { Blob } from './blobs.ts';
import { EDGE, markLevel, markUpright } from './edges.ts';

const SHORTEST_LEVEL = 16;
const SHORTEST_SIDE = 11;
/** No letters alternate for this long. */
const SHORTEST_ALONE = 48;
const WIDEST_CROSSING = 6;
/** Dots invert what lies under them, which on a selection's blue hardly changes its brightness. */
const FAINTEST_DOT = 12;

/** Where a dotted line begins, before the tails of letters that cross it. */
function startOfDots(data: Uint8Array, known: number, rowStart: number): number {
  let start = known;
  for (let at = known - 2; at >= rowStart && start - at <= WIDEST_CROSSING; at -= 2)
    if (data[at] === data[known] && data[at + 1] === data[known + 1]) start = at;
  return start;
}

/** The dotted rectangle that Windows and Tk draw round whatever has the focus. */
export function markDottedLines({ width, height, data }: Grey, edges: Uint8Array): void {
  const dottedLength = (start: number, step: number, most: number): number => {
    let length = 2;
    if (Math.abs(data[start]! - data[start + step]!) < FAINTEST_DOT) return 0;
    while (length < most && Math.abs(data[start + length * step]! - data[start + (length - 2) * step]!) <= 2) length++;
    return length;
  };
  for (let at = edges.indexOf(EDGE); at >= 0; at = edges.indexOf(EDGE, at + 1)) {
    if (data[at] !== data[at + 2] || data[at] !== data[at + 4] || data[at] === data[at + 1]) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    const length = dottedLength(at, 1, width - x);
    if (length < SHORTEST_LEVEL || y + 1 >= height) continue;
    if (length >= SHORTEST_ALONE) {
      const start = startOfDots(data, at, y * width);
      for (const row of [0, width]) markLevel(edges, start + row, at + length + row);
    }
    // Once for each stretch: a dithered fill is dotted throughout.
    at += length - 2;
    // Only with both its sides: the stems of "mill" alternate too.
    const sideAt = (columns: number[]) =>
      columns
        .filter((column) => column >= 0 && column < width)
        .map((column) => ({ column, length: dottedLength((y + 1) * width + column, width, height - y - 1) }))
        .find((side) => side.length >= SHORTEST_SIDE - 1);
    const left = sideAt([x - 1, x, x + 1]);
    const right = sideAt([x + length, x + length - 1, x + length - 2]);
    if (!left || !right) continue;
    const bottom = Math.min(height, y + Math.min(left.length, right.length) + 2);
    for (const row of [y, y + 1, bottom - 3, bottom - 2, bottom - 1]) {
      const level =
        row <= y + 1 || [row, row - 1].some((r) => dottedLength(r * width + x + 2, 1, length) >= length - 6);
      if (level) markLevel(edges, row * width + left.column, row * width + right.column + 1);
    }
    for (const column of [left.column, left.column + 1, right.column, right.column + 1])
      markUpright(edges, width, column, y, bottom);
  }
}

const SHORTEST_STEM = 4;
const SHORTEST_BRANCH = 3;
const BRANCH_BAND = 4;

/**
 * The lines that Windows draws down a tree and across to each node: single pixels with one between them. A band round
 * each branch is marked in `taken`, so that the node's text does not reach for it as for a minus.
 */
export function markTreeLines({ width, height, data }: Grey, edges: Uint8Array, taken: Uint8Array): void {
  const dotsFrom = (first: number, step: number, aside: number, most: number): number => {
    const ground = data[first + step];
    let dots = 0;
    for (let at = first; dots < most && data[at] === data[first] && data[at] !== ground; at += 2 * step) {
      if (data[at + step] !== ground || data[at - aside] !== ground || data[at + aside] !== ground) break;
      dots++;
    }
    return dots;
  };
  for (let at = edges.indexOf(EDGE); at >= 0; at = edges.indexOf(EDGE, at + 1)) {
    if (data[at] !== data[at + 2 * width] || data[at] === data[at + width]) continue;
    const [x, top] = [at % width, Math.floor(at / width)];
    const dots = dotsFrom(at, width, 1, (height - top) >> 1);
    if (dots < SHORTEST_STEM) continue;
    // A branch may begin beside a dot of the stem or beside a gap.
    const branches = Array.from({ length: 2 * dots + 1 }, (_, down) => at + down * width + 2 - (down % 2))
      .map((start) => ({ start, length: 2 * dotsFrom(start, 1, width, (width - x - 2) >> 1) }))
      .filter(({ length }) => length >= 2 * SHORTEST_BRANCH);
    if (branches.length === 0) continue;
    for (const { start, length } of branches) {
      for (const row of [0, width]) markLevel(edges, start + row, start + row + length);
      for (let row = -Math.min(top, BRANCH_BAND); row <= BRANCH_BAND; row++)
        taken.fill(1, start + row * width, start + row * width + length - 1);
    }
    for (const column of [x, x + 1]) markUpright(edges, width, column, top, top + 2 * dots);
  }
}

const LARGEST_DOT = 4;
const PITCHES = [3, 4, 5, 6];

/**
 * The dots of a coarser dotted line stand apart. Level ones count only from an upright's end: alone they may be a masked
 * value. The uprights are marked in `taken`, so that no text reaches for them.
 */
export function withoutDottedLines(blobs: readonly Blob[], taken: Uint8Array, width: number): Blob[] {
  const keyOf = (x: number, y: number): number => y * 65536 + x;
  const dots = new Map(
    blobs.flatMap((blob) =>
      Math.max(widthOf(blob), heightOf(blob)) <= LARGEST_DOT ? [[keyOf(blob.left, blob.top), blob] as const] : [],
    ),
  );
  const chainFrom = (first: Blob, across: number, down: number): Blob[] => {
    const chain = [first];
    for (const { left, top } of chain) {
      const next = PITCHES.map((pitch) => dots.get(keyOf(left + pitch * across, top + pitch * down))).find(Boolean);
      if (next) chain.push(next);
    }
    return chain;
  };
  const dotted = new Set<Blob>();
  for (const dot of dots.values()) {
    const upright = dotted.has(dot) ? [] : chainFrom(dot, 0, 1);
    if (upright.length < 4) continue;
    for (let y = dot.top; y < upright.at(-1)!.bottom; y++) taken.fill(1, y * width + dot.left, y * width + dot.right);
    const levels = upright
      .flatMap((each) => [chainFrom(each, 1, 0), chainFrom(each, -1, 0)])
      .filter((chain) => chain.length >= 4);
    for (const each of [upright, ...levels].flat()) dotted.add(each);
  }
  return blobs.filter((blob) => !dotted.has(blob));
}
