import type { Grey } from '../../pixels/grey.ts';
import { trimInk } from '../ink.ts';
import type { Ink } from '../ink.ts';
import { heightOf, widthOf } from './blobs.ts';
import type { Extent } from './blobs.ts';
import { EDGE, FLAT } from './edges.ts';
import { lastInkedColumn } from './reach.ts';
import type { Colours, Surface } from './reach.ts';

const [SAME_SHADE, OTHER_SHADE] = [5, 20];
const counts = new Int32Array(256);

function commonestShade({ width, height, data }: Grey, extent: Extent, inside: boolean): number {
  counts.fill(0);
  const [left, top] = [Math.max(0, extent.left - 1), Math.max(0, extent.top - 1)];
  const [right, bottom] = [Math.min(width, extent.right) - 1, Math.min(height, extent.bottom) - 1];
  for (let y = top; y <= bottom; y++) {
    const rim = y === top || y === bottom;
    const step = rim || inside ? 1 : Math.max(1, right - left);
    for (let x = left; x <= right; x += step) counts[data[y * width + x]!]! += rim || !inside ? 2 : 1;
  }
  let [best, most, window] = [0, -1, 0];
  for (let shade = -SAME_SHADE; shade < 256; shade++) {
    if (shade + SAME_SHADE < 256) window += counts[shade + SAME_SHADE]!;
    if (shade > SAME_SHADE) window -= counts[shade - SAME_SHADE - 1]!;
    if (window <= most) continue;
    best = shade;
    most = window;
  }
  let sum = 0;
  for (let shade = Math.max(0, best - SAME_SHADE); shade <= Math.min(255, best + SAME_SHADE); shade++)
    sum += shade * counts[shade]!;
  return Math.round(sum / most);
}

/** The commonest shade around the ink, and within it where a line is long enough to be mostly background. */
function backgroundOf(grey: Grey, extent: Extent): number {
  const inside = widthOf(extent) > heightOf(extent) * 1.5 && heightOf(extent) > 6;
  const shade = commonestShade(grey, extent, inside);
  const shareAt = (y: number): number => {
    const row = grey.data.subarray(y * grey.width + extent.left, y * grey.width + extent.right);
    return row.reduce((count, level) => count + Number(Math.abs(level - shade) <= OTHER_SHADE), 0) / row.length;
  };
  // On a shaded button, bold letters can be the commonest shade. Unlike a fill, they leave most of their top row free.
  const { top, bottom } = extent;
  const isFill = !inside || [top - 1, top, bottom - 1].some((y) => shareAt(y) > 0.45) || shareAt(top + 1) > 0.7;
  return isFill ? shade : commonestShade(grey, extent, false);
}

function coloursOf(grey: Grey, edges: Uint8Array, extent: Extent): Colours {
  const background = backgroundOf(grey, extent);
  let [lean, darkest, lightest] = [0, 0, 0];
  for (let y = extent.top; y < extent.bottom; y++) {
    for (let at = y * grey.width + extent.left, end = at + widthOf(extent); at < end; at++) {
      if (edges[at] !== EDGE) continue;
      const step = grey.data[at]! - background;
      lean += step * Math.abs(step);
      if (step < darkest) darkest = step;
      if (step > lightest) lightest = step;
    }
  }
  return lean > 0 ? { background, sign: 1, contrast: lightest } : { background, sign: -1, contrast: -darkest };
}

/** A small filled button or badge whose edge and text were found as one: the colour around it is that of its ink. */
function isChip(
  { width, data }: Grey,
  { left, top, right, bottom }: Extent,
  { background, sign, contrast }: Colours,
): boolean {
  if (bottom - top < 12) return false;
  let inked = 0;
  for (let x = left; x < right; x++) {
    for (let y = top - 1; y <= bottom; y += bottom - top + 1)
      if ((data[y * width + x]! - background) * sign > contrast / 2) inked++;
  }
  return inked > (right - left) * 1.5;
}

/** Clears, from each side inward, whatever is reached without crossing the background. */
function eraseSurround({ width, height, data }: Grey, faint: number): void {
  const before = data.slice();
  const erase = (start: number, step: number, most: number): void => {
    for (let at = start, depth = 0; depth < most && (depth < 2 || before[at]! > faint); at += step, depth++)
      data[at] = 0;
  };
  for (let y = 0; y < height; y++) {
    erase(y * width, 1, height / 2 + 2);
    erase((y + 1) * width - 1, -1, height / 2 + 2);
  }
  for (let x = 0; x < width; x++) {
    erase(x, width, 3);
    erase((height - 1) * width + x, -width, 4);
  }
}

/** Takes a line's ink off its background, leaving behind the borders that touch it. */
export function liftInk(surface: Surface, found: Extent): Ink | undefined {
  const { grey, edges, origin } = surface;
  const colours = coloursOf(grey, edges, found);
  const { background, sign } = colours;
  const extent = { left: found.left, top: found.top, right: found.right, bottom: found.bottom };
  if (heightOf(found) >= 6 && widthOf(found) >= heightOf(found) && colours.contrast >= 30) {
    extent.left = lastInkedColumn(surface, found, colours, -1);
    extent.right = lastInkedColumn(surface, found, colours, 1) + 2;
  }
  // An edge map reaches a pixel past the ink on the right and below, so the margin is already there.
  const [left, top] = [extent.left - 2, extent.top - 1];
  const [width, height] = [widthOf(extent) + 4, heightOf(extent) + 2];
  const data = new Uint8Array(width * height);
  const chip = isChip(grey, extent, colours);
  for (let y = Math.max(0, -top); y < Math.min(height, grey.height - top); y++) {
    const rim = y === 0 || y >= height - 2;
    for (let x = Math.max(0, -left); x < Math.min(width, grey.width - left); x++) {
      const at = (top + y) * grey.width + left + x;
      const kind = edges[at]!;
      const outside = x < 2 || x >= width - 3;
      const border = kind > EDGE && (rim || outside);
      const strength = (grey.data[at]! - background) * sign;
      // A strong pixel out here belongs to the next line, or to whatever lies beyond a border.
      const beyond = strength > 60 && (y === 0 || y === height - 1 || (kind === FLAT && (outside || rim)));
      if (strength > 0 && (chip || (!border && !beyond))) data[y * width + x] = strength;
    }
  }
  if (chip) eraseSurround({ width, height, data }, colours.contrast * 0.2);
  return trimInk({ width, height, data }, { x: origin.x + left, y: origin.y + top }, 255);
}
