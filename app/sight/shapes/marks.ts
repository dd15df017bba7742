import { bottomOf, boundsOf, grow, intersection, rightOf, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { boxBetween } from '../../desktop/spans.ts';
import { partOf } from '../pixels/grey.ts';
import type { Grey } from '../pixels/grey.ts';
import { stepsIn } from '../pixels/level-steps.ts';
import { clip, inkIn } from '../pixels/luma.ts';
import type { Page } from './page.ts';

type RunColumns = [Int32Array, Int32Array, Int32Array, Int32Array, Int32Array, Int32Array, Int32Array];
let columns: RunColumns | undefined;

/** Reused, since patches are asked for hundreds of times a scene. */
function runColumns(length: number): RunColumns {
  if (!columns || columns[0].length < length)
    columns = Array.from({ length: 7 }, () => new Int32Array(length)) as RunColumns;
  return columns;
}

/**
 * The bounds of each patch of cells that touch, from the top down. The cells are given in order, by their index. The
 * first `skipped` rows and columns are left out.
 */
function patchesOf(cells: ArrayLike<number>, width: number, skipped = 0): FrameBox[] {
  // A run is neighbouring cells of one row. The first run of a patch holds its bounds, and the others lead there.
  const [ys, starts, ends, parents, lefts, rights, bottoms] = runColumns(cells.length);
  const firstOf = (run: number): number => {
    let first = run;
    while (parents[first] !== first) first = parents[first]!;
    return (parents[run] = first);
  };
  let [count, above, y] = [0, 0, 0];
  for (let at = 0; at < cells.length; at++) {
    while (cells[at]! >= (y + 1) * width) y++;
    const left = cells[at]! - y * width;
    if (y < skipped || left < skipped) continue;
    let right = left + 1;
    for (; right < width && at + 1 < cells.length && cells[at + 1] === cells[at]! + 1; at++) right++;
    const run = count++;
    ys[run] = y;
    starts[run] = lefts[run] = left;
    ends[run] = rights[run] = right;
    bottoms[run] = y + 1;
    parents[run] = run;
    while (ys[above]! < y - 1 || (ys[above]! < y && ends[above]! < left)) above++;
    for (let near = above; ys[near]! < y && starts[near]! <= right; near++) {
      const a = firstOf(near);
      const b = firstOf(run);
      const first = Math.min(a, b);
      parents[Math.max(a, b)] = first;
      lefts[first] = Math.min(lefts[a]!, lefts[b]!);
      rights[first] = Math.max(rights[a]!, rights[b]!);
      bottoms[first] = y + 1;
    }
  }
  const patches = [];
  for (let run = 0; run < count; run++)
    if (parents[run] === run) patches.push(boxBetween(lefts[run]!, ys[run]!, rights[run]!, bottoms[run]!));
  return patches;
}

/** Whatever is drawn in a region, as the bounds of its outlines, so that the background's colour does not matter. */
export function marksIn(luma: Grey, wanted: FrameBox, step: number): FrameBox[] {
  const region = clip(luma, wanted);
  if (!region) return [];
  const steps = stepsIn(partOf(luma, region).data, Math.ceil(step), 1, region.width);
  // The step back to the background lies one pixel past the ink.
  return patchesOf(steps, region.width, 1).map(({ x, y, width: wide, height: high }) => ({
    x: x + region.x,
    y: y + region.y,
    width: Math.max(1, wide - 1),
    height: Math.max(1, high - 1),
  }));
}

/** Every mark small enough to be a glyph, an icon or a checkbox. */
export const marksOf = oncePer(({ luma, noisy, unit }: Page): readonly FrameBox[] =>
  marksIn(luma, boundsOf(luma), noisy ? 34 : 16).filter(({ width, height }) => width <= 6 * unit && height <= 5 * unit),
);

/** Joins marks that stand within a gap of each other, as the strokes of one icon do. */
export function clustered(marks: readonly FrameBox[], sideways: number, vertically = sideways): FrameBox[] {
  let clusters: FrameBox[] = [];
  for (const mark of marks) {
    let joined = mark;
    for (let size = -1; size !== clusters.length;) {
      size = clusters.length;
      const reach = grow(joined, sideways, vertically);
      clusters = clusters.filter((other) => {
        if (!intersection(reach, other)) return true;
        joined = union(joined, other);
        return false;
      });
    }
    clusters.push(joined);
  }
  return clusters;
}

/** A glyph in black and white, cut tight. */
export interface Stencil {
  readonly box: FrameBox;
  /** In the picture's pixels. */
  readonly ink: readonly (readonly [x: number, y: number])[];
  /** Its separate strokes, from the top down. */
  readonly parts: readonly FrameBox[];
}

export function stencilOf(luma: Grey, wanted: FrameBox, knownBackground?: number): Stencil | undefined {
  const region = clip(luma, wanted);
  if (!region) return undefined;
  const { background, level, contrast } = inkIn(luma, region, knownBackground);
  if (contrast < 24) return undefined;
  const cells: number[] = [];
  const ink: [number, number][] = [];
  for (let y = region.y, j = 0; y < bottomOf(region); y++) {
    for (let x = region.x; x < rightOf(region); x++, j++) {
      if ((luma.data[y * luma.width + x]! - background) / (level - background) < 0.42) continue;
      cells.push(j);
      ink.push([x, y]);
    }
  }
  const parts = patchesOf(cells, region.width).map((part) => ({ ...part, x: part.x + region.x, y: part.y + region.y }));
  return parts.length > 0 ? { box: parts.reduce(union), ink, parts } : undefined;
}
