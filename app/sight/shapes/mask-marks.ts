import type { Bitmap } from '../../desktop/frame.ts';
import { boundsOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { clip, medianLevel } from '../pixels/luma.ts';
import { toGrey } from '../pixels/grey.ts';
import type { Grey } from '../pixels/grey.ts';

const FAINTEST = 48;
/** Scaling and lossy compression move a mark's edges by this much. */
const SLACK = 2;

interface Blob {
  readonly x: number;
  width: number;
  height: number;
}

/** How tall the ink is in each column. */
function inkHeights(grey: Grey): number[] {
  const background = medianLevel(grey, boundsOf(grey));
  const ink = grey.data.map((level) => Math.abs(level - background));
  const least = Math.max(FAINTEST, ink.reduce((most, level) => Math.max(most, level), 0) / 2);
  return Array.from({ length: grey.width }, (_, x) => {
    const rows = Array.from({ length: grey.height }, (_, y) => ink[y * grey.width + x]! >= least);
    return rows.includes(true) ? rows.lastIndexOf(true) - rows.indexOf(true) + 1 : 0;
  });
}

function blobsOf(heights: readonly number[]): Blob[] {
  const blobs: Blob[] = [];
  for (const [x, height] of heights.entries()) {
    if (height === 0) continue;
    if (!heights[x - 1]) blobs.push({ x, width: 0, height });
    const blob = blobs.at(-1)!;
    blob.width++;
    blob.height = Math.max(blob.height, height);
  }
  return blobs;
}

/**
 * How many dots or stars a masked field shows. They are counted as blobs, since a recogniser loses count of like glyphs.
 * Undefined unless they are all alike and evenly spaced, and stop short of the field's end.
 */
export function countMaskMarks(bitmap: Bitmap, inside: FrameBox): number | undefined {
  const box = clip(bitmap, inside);
  if (!box) return undefined;
  const heights = inkHeights(toGrey(bitmap, box));
  const first = blobsOf(heights).find(
    ({ width, height }) => width > SLACK && width <= height + SLACK && width >= height - SLACK,
  );
  if (!first) return undefined;
  // A caret, or an icon that reveals the text, is taller than the marks.
  const blobs = blobsOf(heights.map((height) => (height > first.height + SLACK ? 0 : height)));
  const row = blobs.filter(({ x }) => x >= first.x);
  const end = row.findIndex((blob, at) => at > 0 && blob.x - row[at - 1]!.x > 3 * first.width + SLACK);
  const marks = end < 0 ? row : row.slice(0, end);
  const last = marks.at(-1)!;
  const pitch = (last.x - first.x) / Math.max(1, marks.length - 1);
  const isInLine = ({ x, width, height }: Blob, at: number) =>
    [x - first.x - at * pitch, width - first.width, height - first.height].every((off) => Math.abs(off) <= SLACK);
  const hasRoomLeft = last.x + 4 * first.width < (row[marks.length]?.x ?? box.width);
  return marks.every(isInLine) && hasRoomLeft ? marks.length : undefined;
}
