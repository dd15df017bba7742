import type { Size } from '../../../desktop/geometry.ts';
import type { Grey } from '../../pixels/grey.ts';
import { EDGE, LEVEL, LEVEL_END, UPRIGHT } from './edges.ts';
import { peelBorder } from './peel.ts';
import type { Outline } from './peel.ts';

/** Right and bottom lie just outside. */
export interface Extent {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Connected edges: a letter, a few letters that touch, an accent, an icon. */
export interface Blob extends Extent {
  /** A thin piece at the end of a rule. It is text only if text stands level with it. */
  readonly suspect: boolean;
  /** From its darkest pixel to its lightest. */
  readonly contrast: number;
  /** The shade just outside it. */
  readonly around: number;
  readonly round: boolean;
  /** No row crosses more than one stroke, as in a bar and in no word. */
  readonly plain: boolean;
}

export const widthOf = (extent: Extent): number => extent.right - extent.left;
export const heightOf = (extent: Extent): number => extent.bottom - extent.top;

export const TALLEST_TEXT = 110;

/** Stretches of edge along each row, in reading order. `next` chains those of one blob, from its first. */
interface Runs {
  readonly y: number[];
  readonly left: number[];
  readonly right: number[];
  readonly next: Int32Array;
  readonly firsts: number[];
}

/** Borders are left out, and are marked in `edges` as lines that text cannot cross. */
export function findBlobs(edges: Uint8Array, size: Grey): Blob[] {
  let runs = connectedRuns(edges, size);
  const entangled = runs.firsts.flatMap((first) => entangledBorder(runs, first, edges, size) ?? []);
  for (const outline of entangled) peelBorder(edges, size.width, outline);
  if (entangled.length > 0) runs = connectedRuns(edges, size);
  const measured = runs.firsts.map((first) => measure(runs, first, edges, size));
  const blobs: Blob[] = [];
  const borders: number[] = [];
  for (const [at, blob] of measured.entries()) {
    if (blob && !isBadge(blob, measured, at) && !isFrame(blob, measured, at)) blobs.push(blob);
    else borders.push(runs.firsts[at]!);
  }
  for (const first of borders) {
    for (let run = first; run >= 0; run = runs.next[run]!) {
      const row = runs.y[run]! * size.width;
      edges.fill(UPRIGHT, row + runs.left[run]!, row + runs.right[run]!);
    }
  }
  return blobs;
}

/** The outline of a box's end, or of a caret, that runs from its top line to its bottom one with letters stuck to it. */
function entangledBorder(runs: Runs, first: number, edges: Uint8Array, size: Size): Outline | undefined {
  const top = runs.y[first]!;
  let last = first;
  while (runs.next[last]! >= 0) last = runs.next[last]!;
  const height = runs.y[last]! + 1 - top;
  if (height < 20 || height > TALLEST_TEXT) return undefined;
  const [lefts, rights]: [number[], number[]] = [[], []];
  for (let run = first; run >= 0; run = runs.next[run]!) {
    lefts[runs.y[run]! - top] ??= runs.left[run]!;
    rights[runs.y[run]! - top] = runs.right[run]!;
  }
  const broad = lefts.slice(3, -3).filter((left, row) => rights[row + 3]! - left >= 8).length;
  if (broad < 5 || broad > height * 0.6) return undefined;
  const extent = { left: Math.min(...lefts), top, right: Math.max(...rights), bottom: top + height };
  const { above, below } = contacts(runs, first, extent, edges, size);
  return above && below ? { top, lefts, rights } : undefined;
}

/** A round key or counter. What it holds is in its middle, and smaller than the hole of any letter O. */
function isBadge(blob: Blob, blobs: readonly (Blob | undefined)[], index: number): boolean {
  const size = heightOf(blob);
  if (!blob.round) return false;
  // Blobs come in the order of their tops.
  for (let at = index + 1; at < blobs.length && (blobs[at]?.top ?? 0) < blob.top + size / 2; at++) {
    const inner = blobs[at];
    if (!inner || inner.left < blob.left + 2 || inner.right > blob.right - 2 || heightOf(inner) < 7) continue;
    return heightOf(inner) <= size * 0.58 && Math.abs(inner.top - blob.top - (blob.bottom - inner.bottom)) <= 3;
  }
  return false;
}

/** What is left of a small menu's or panel's border. No letter has several others inside it. */
function isFrame(blob: Blob, blobs: readonly (Blob | undefined)[], index: number): boolean {
  if (heightOf(blob) < 30) return false;
  let letters = 0;
  for (let at = index + 1; at < blobs.length && (blobs[at]?.top ?? 0) < blob.bottom; at++) {
    const inner = blobs[at];
    if (!inner || inner.left <= blob.left || inner.right >= blob.right) continue;
    if (heightOf(inner) >= 7 && heightOf(inner) < heightOf(blob) / 3 && ++letters === 3) return true;
  }
  return false;
}

function connectedRuns(edges: Uint8Array, { width }: Size): Runs {
  const [y, left, right, parent]: [number[], number[], number[], number[]] = [[], [], [], []];
  const rootOf = (run: number): number => {
    while (parent[run] !== run) run = parent[run] = parent[parent[run]!]!;
    return run;
  };
  let above = 0;
  for (let at = edges.indexOf(EDGE); at >= 0; at = edges.indexOf(EDGE, at)) {
    const row = Math.floor(at / width);
    const start = at - row * width;
    do at++;
    while (edges[at] === EDGE && at < (row + 1) * width);
    const end = at - row * width;
    const run = y.push(row) - 1;
    left.push(start);
    right.push(end);
    parent.push(run);
    while (y[above]! < row - 1 || (y[above] === row - 1 && right[above]! < start)) above++;
    for (let other = above; y[other] === row - 1 && left[other]! <= end; other++) {
      const a = rootOf(run);
      const b = rootOf(other);
      parent[Math.max(a, b)] = Math.min(a, b);
    }
  }
  const next = new Int32Array(y.length).fill(-1);
  const last = new Int32Array(y.length);
  const firsts: number[] = [];
  for (let run = 0; run < y.length; run++) {
    const root = rootOf(run);
    if (root === run) firsts.push(run);
    else next[last[root]!] = run;
    last[root] = run;
  }
  return { y, left, right, next, firsts };
}

/** Undefined for a border or a picture. */
function measure(runs: Runs, first: number, edges: Uint8Array, size: Grey): Blob | undefined {
  const blob = {
    left: size.width,
    top: runs.y[first]!,
    right: 0,
    bottom: 0,
    suspect: false,
    contrast: 0,
    around: 0,
    round: false,
    plain: false,
  };
  let [darkest, lightest] = [255, 0];
  let count = 0;
  let area = 0;
  for (let run = first; run >= 0; run = runs.next[run]!, count++) {
    blob.left = Math.min(blob.left, runs.left[run]!);
    blob.right = Math.max(blob.right, runs.right[run]!);
    blob.bottom = runs.y[run]! + 1;
    area += runs.right[run]! - runs.left[run]!;
    const row = runs.y[run]! * size.width;
    for (let at = row + runs.left[run]!; at < row + runs.right[run]!; at++) {
      darkest = Math.min(darkest, size.data[at]!);
      lightest = Math.max(lightest, size.data[at]!);
    }
  }
  blob.contrast = lightest - darkest;
  blob.around = shadeAround(blob, size);
  const width = widthOf(blob);
  const height = heightOf(blob);
  if (height > TALLEST_TEXT || (height >= 14 && width >= height * 0.75 && isOutline(runs, first, blob)))
    return undefined;
  blob.round = height >= 16 && Math.abs(width - height) <= 1 && isCircle(runs, first, blob);
  blob.plain = count <= height * 2;
  // The borders of buttons that touch, or a drawing.
  if (height >= 16 && width >= height * 2.2 && area < width * height * 0.3) return undefined;
  const thin =
    (count <= height * 1.6 && width <= height + 3) ||
    area <= (width + height) * 3.2 ||
    (height >= 16 && width <= 7) ||
    (height >= 24 && width <= height * 0.62 && isArc(runs, first, blob));
  if (!thin) return blob;
  const { above, below, corner, side, elbow } = contacts(runs, first, blob, edges, size);
  if (
    (above && below && (height >= 14 || width <= 3)) ||
    (corner && height <= 5 && width <= 5) ||
    (elbow && height <= 3)
  )
    return undefined;
  // A lone digit at the start of an underlined field.
  if (below && !above && !side && height >= 8 && height <= 18) return blob;
  // A minus sign may touch its cell's border, so a small piece there is kept if text stands beside it.
  blob.suspect = (side && height <= 5) || corner || (above && below) || (height > 18 && width <= 5 && (above || below));
  return blob;
}

/** The round end of a thick focus ring. Unlike a caret with a letter stuck to it, it is narrow all through its middle. */
function isArc(runs: Runs, first: number, { top, bottom }: Extent): boolean {
  const margin = (bottom - top) / 4;
  for (let run = first, start = first; run >= 0; run = runs.next[run]!) {
    const y = runs.y[run]!;
    if (runs.y[start] !== y) start = run;
    if (y > top + margin && y < bottom - margin && runs.right[run]! - runs.left[start]! > 7) return false;
  }
  return true;
}

/** The hollow border of a small button, key, badge or checkbox. */
function isOutline(runs: Runs, first: number, extent: Extent): boolean {
  const width = widthOf(extent);
  const height = heightOf(extent);
  const straight = width >= height * 1.3 ? Math.max(width * 0.35, width - height - 2) : width * 0.62;
  let [top, bottom, hollowRows] = [false, false, 0];
  for (let run = first; run >= 0; run = runs.next[run]!) {
    const [y, left, right, next] = [runs.y[run]!, runs.left[run]!, runs.right[run]!, runs.next[run]!];
    if (right - left >= straight && Math.abs(left - extent.left - (extent.right - right)) <= 3) {
      top ||= y <= extent.top + 1;
      bottom ||= y >= extent.bottom - 2;
    }
    if (next >= 0 && runs.y[next] === y && runs.left[next]! - right >= Math.max(width * 0.55, width - 16)) hollowRows++;
  }
  return top && bottom && hollowRows >= height * 0.45;
}

function shadeAround({ left, top, right, bottom }: Extent, { width, data }: Grey): number {
  const [above, below] = [Math.max(0, top - 1) * width, (bottom - 1) * width];
  const [a, b, c, d] = [
    data[above + left - 1]!,
    data[above + right - 1]!,
    data[below + left - 1]!,
    data[below + right - 1]!,
  ];
  return (a + b + c + d - Math.min(a, b, c, d) - Math.max(a, b, c, d)) / 2;
}

function isCircle(runs: Runs, first: number, extent: Extent): boolean {
  const radius = heightOf(extent) / 2;
  for (let run = first; run >= 0; run = runs.next[run]!) {
    const [x, y] = [
      (runs.left[run]! + runs.right[run]!) / 2 - extent.left - radius,
      runs.y[run]! + 0.5 - extent.top - radius,
    ];
    if (Math.abs(Math.hypot(x, y) - radius + 1.5) > 2.2) return false;
  }
  return true;
}

function contacts(runs: Runs, first: number, extent: Extent, edges: Uint8Array, { width }: Size) {
  const touches = { above: false, below: false, corner: false, side: false, elbow: false };
  for (let run = first; run >= 0; run = runs.next[run]!) {
    const y = runs.y[run]!;
    const start = y * width + runs.left[run]! - 1;
    const end = y * width + runs.right[run]!;
    for (const at of edges[start] === UPRIGHT || edges[end] === UPRIGHT ? [start, end] : []) {
      if (edges[at] !== UPRIGHT) continue;
      touches.side = true;
      touches.elbow ||= (edges[at - 4 * width] === UPRIGHT) !== (edges[at + 4 * width] === UPRIGHT);
    }
    const high = y <= extent.top + 1;
    const low = y >= extent.bottom - 2;
    if (!high && !low) continue;
    for (let at = start; at <= end; at++) {
      for (let dy = high ? -1 : 0; dy <= (low ? 1 : 0); dy++) {
        const kind = edges[at + dy * width];
        if (kind === UPRIGHT && dy !== 0) touches.side = true;
        if (kind !== LEVEL && kind !== LEVEL_END) continue;
        touches.corner ||= kind === LEVEL_END;
        if (dy < 0 || (dy === 0 && high && !low)) touches.above = true;
        else if (dy > 0 || !high) touches.below = true;
      }
    }
  }
  return touches;
}
