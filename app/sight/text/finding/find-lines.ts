import type { FramePoint } from '../../../desktop/geometry.ts';
import type { Grey } from '../../pixels/grey.ts';
import type { Ink } from '../ink.ts';
import { findBlobs, heightOf, widthOf } from './blobs.ts';
import { markTreeLines, withoutDottedLines } from './dotted.ts';
import { findEdges } from './edges.ts';
import { groupBlobs } from './grouping.ts';
import { liftInk } from './lift.ts';
import { markRules } from './rules.ts';
import { splitByShade } from './shades.ts';
import { cutStackedLines } from './stacked.ts';

/** Everything that may be a line of text. `origin` is where the picture's first pixel lies in the frame. */
export function findLines(grey: Grey, origin: FramePoint, faintest: number): Ink[] {
  const edges = findEdges(grey, faintest);
  markRules(grey, edges);
  const taken = new Uint8Array(edges.length);
  markTreeLines(grey, edges, taken);
  const blobs = withoutDottedLines(findBlobs(edges, grey), taken, grey.width);
  let groups = groupBlobs(blobs, edges, grey);
  const cuts = cutStackedLines(groups, edges, grey.width);
  if (cuts.size > 0)
    groups = groupBlobs(
      blobs.flatMap((blob) => cuts.get(blob) ?? blob),
      edges,
      grey,
    );
  const extents = groups.flatMap(splitByShade);
  for (const { left, top, right, bottom } of extents) {
    if (bottom - top >= 6)
      for (let y = top; y < bottom; y++) taken.fill(1, y * grey.width + left, y * grey.width + right);
  }
  return extents.flatMap((extent) => {
    const ink =
      widthOf(extent) > 2 || heightOf(extent) > 2 ? liftInk({ grey, edges, taken, origin }, extent) : undefined;
    return ink && mayBeText(ink, faintest) ? ink : [];
  });
}

function mayBeText({ box: { width, height }, contrast }: Ink, faintest: number): boolean {
  if (height >= 5) return contrast >= faintest * 2;
  // Alone, only a dash, a decimal point or a row of dots is this low; faint, it is a scrap of a line.
  return contrast >= 70 && width * height >= 2 && (height >= 3 || width <= 26);
}
