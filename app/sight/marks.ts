import { bottomOf, boundsOf, grow, intersection, rightOf, union } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { oncePer } from '../desktop/once.ts';
import { boxBetween } from '../desktop/spans.ts';
import { partOf } from './grey.ts';
import type { Grey } from './grey.ts';
import { stepsIn } from './level-steps.ts';
import { clip, inkIn } from './luma.ts';
import type { Page } from './page.ts';

/** Neighbouring cells of one row. The first run of a patch holds the bounds of it all, and the others lead there. */
interface Run {
  readonly y: number;
  readonly from: number;
  readonly to: number;
  readonly top: number;
  left: number;
  right: number;
  bottom: number;
  joined: Run | undefined;
}

function firstOfPatch(run: Run): Run {
  let first = run;
  while (first.joined) first = first.joined;
  if (first !== run) run.joined = first;
  return first;
}

function join(one: Run, other: Run): void {
  const a = firstOfPatch(one);
  const b = firstOfPatch(other);
  if (a === b) return;
  const first = (a.y - b.y || a.from - b.from) < 0 ? a : b;
  (first === a ? b : a).joined = first;
  first.left = Math.min(a.left, b.left);
  first.right = Math.max(a.right, b.right);
  first.bottom = Math.max(a.bottom, b.bottom);
}

/** The bounds of each patch of cells that touch, from the top down. The cells are given in order, by their index. */
function patchesOf(cells: ArrayLike<number>, width: number): FrameBox[] {
  const runs: Run[] = [];
  let above = 0;
  for (let at = 0; at < cells.length; at++) {
    const top = Math.floor(cells[at]! / width);
    const left = cells[at]! - top * width;
    let right = left + 1;
    for (; right < width && cells[at + 1] === cells[at]! + 1; at++) right++;
    const run: Run = { y: top, from: left, to: right, left, top, right, bottom: top + 1, joined: undefined };
    const isPassed = (other?: Run) => other && (other.y < top - 1 || (other.y < top && other.to < left));
    while (isPassed(runs[above])) above++;
    for (let near = above; near < runs.length && runs[near]!.y < top && runs[near]!.from <= right; near++)
      join(runs[near]!, run);
    runs.push(run);
  }
  return runs.filter((run) => !run.joined).map(({ left, top, right, bottom }) => boxBetween(left, top, right, bottom));
}

/** Whatever is drawn in a region, as the bounds of its outlines, so that the background's colour does not matter. */
export function marksIn(luma: Grey, wanted: FrameBox, step: number): FrameBox[] {
  const region = clip(luma, wanted);
  if (!region) return [];
  const steps = stepsIn(partOf(luma, region).data, Math.ceil(step), 1, region.width);
  const cells = steps.filter((cell) => cell > region.width && cell % region.width > 0);
  // The step back to the background lies one pixel past the ink.
  return patchesOf(cells, region.width).map(({ x, y, width: wide, height: high }) => ({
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
