import { areaOf, bottomOf, centreOf, contains, intersection, rightOf, union } from './geometry.ts';
import type { FrameBox } from './geometry.ts';

export const middleX = (box: FrameBox): number => box.x + box.width / 2;
export const middleY = (box: FrameBox): number => box.y + box.height / 2;

/** Negative when there is a gap, by its size. */
export const overlapX = (a: FrameBox, b: FrameBox): number => Math.min(rightOf(a), rightOf(b)) - Math.max(a.x, b.x);
export const overlapY = (a: FrameBox, b: FrameBox): number => Math.min(bottomOf(a), bottomOf(b)) - Math.max(a.y, b.y);

/** Whether two things stand on one line. */
export const areLevel = (a: FrameBox, b: FrameBox): boolean => overlapY(a, b) >= 0.5 * Math.min(a.height, b.height);

export const holdsCentre = (outer: FrameBox, inner: FrameBox): boolean => contains(outer, centreOf(inner));

/** How much of `inner` lies in `outer`, from 0 to 1. */
export function shareIn(outer: FrameBox, inner: FrameBox): number {
  const common = intersection(outer, inner);
  return common ? areaOf(common) / areaOf(inner) : 0;
}

export const unionOf = (boxes: readonly FrameBox[]): FrameBox => boxes.reduce(union);

export function boxBetween(left: number, top: number, right: number, bottom: number): FrameBox {
  const [x, y] = [Math.round(left), Math.round(top)];
  return { x, y, width: Math.max(0, Math.round(right) - x), height: Math.max(0, Math.round(bottom) - y) };
}

/** The item for which `measure` is smallest. */
export function least<T>(items: Iterable<T>, measure: (item: T) => number): T | undefined {
  let best: T | undefined;
  let lowest = Infinity;
  for (const item of items) {
    const value = measure(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

export function median(values: readonly number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Top to bottom, and each line from left to right. */
export function inLines<T extends { readonly box: FrameBox }>(items: readonly T[]): T[][] {
  const lines: T[][] = [];
  for (const item of items.toSorted((a, b) => a.box.y - b.box.y)) {
    const line = lines.at(-1);
    if (line && areLevel(line[0]!.box, item.box)) line.push(item);
    else lines.push([item]);
  }
  return lines.map((line) => line.sort((a, b) => a.box.x - b.box.x));
}

export const inReadingOrder = <T extends { readonly box: FrameBox }>(items: readonly T[]): T[] => inLines(items).flat();
