import type { Bitmap } from '../../desktop/frame.ts';
import { bottomOf, boundsOf, grow, intersection, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox, Size } from '../../desktop/geometry.ts';
import type { Grey } from './grey.ts';

/** Points outside the picture take the nearest pixel's level. */
export function levelAt({ width, height, data }: Grey, x: number, y: number): number {
  const column = Math.max(0, Math.min(width - 1, Math.round(x)));
  const row = Math.max(0, Math.min(height - 1, Math.round(y)));
  return data[row * width + column] ?? 0;
}

export function wholePixels({ x, y, width, height }: FrameBox): FrameBox {
  const [left, top] = [Math.round(x), Math.round(y)];
  return { x: left, y: top, width: Math.round(x + width) - left, height: Math.round(y + height) - top };
}

export const clip = (size: Size, box: FrameBox): FrameBox | undefined => intersection(boundsOf(size), wholePixels(box));

/** Reused, since levels are asked for thousands of times a scene. */
const counts = new Int32Array(256);

/** Adds a box's pixels to the counts, or takes them away, and gives their number. */
function tally({ width, height, data }: Grey, box: FrameBox, by: 1 | -1): number {
  const [left, right] = [Math.max(0, Math.round(box.x)), Math.min(width, Math.round(rightOf(box)))];
  const [top, bottom] = [Math.max(0, Math.round(box.y)), Math.min(height, Math.round(bottomOf(box)))];
  for (let y = top; y < bottom; y++) {
    // Counted a run at a time, since most of a box is one fill.
    for (let i = y * width + left, end = y * width + right; i < end;) {
      const start = i;
      const level = data[i]!;
      while (++i < end && data[i] === level);
      counts[level]! += by * (i - start);
    }
  }
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}

function tallyAnew(luma: Grey, box: FrameBox): number {
  counts.fill(0);
  return tally(luma, box, 1);
}

/** The level of the pixel at this place in order of brightness. */
function levelOfRank(rank: number): number {
  for (let level = 0, passed = 0; level < 256; level++) {
    passed += counts[level]!;
    if (passed >= rank && passed > 0) return level;
  }
  return 0;
}

export const medianLevel = (luma: Grey, box: FrameBox): number => levelOfRank(tallyAnew(luma, box) / 2);

/** The level of what lies just outside a box. */
export function levelAround(luma: Grey, box: FrameBox, margin = 2): number {
  const ring = tallyAnew(luma, grow(box, margin)) - tally(luma, box, -1);
  return ring > 0 ? levelOfRank(ring / 2) : medianLevel(luma, box);
}

export interface Ink {
  readonly background: number;
  /** The level of the strokes' cores. */
  readonly level: number;
  readonly contrast: number;
}

/** How the text or glyph in a tight box stands out. */
export function inkIn(luma: Grey, box: FrameBox, background = levelAround(luma, box)): Ink {
  const total = tallyAnew(luma, box);
  const [dark, light] = [levelOfRank(total * 0.02), levelOfRank(total * 0.98)];
  const level = background - dark >= light - background ? dark : light;
  return { background, level, contrast: Math.abs(level - background) };
}

/** How far the average colour is from grey: 0 to 255. */
export function colourfulness(bitmap: Bitmap, wanted: FrameBox): number {
  const box = clip(bitmap, wanted);
  if (!box) return 0;
  let [red, green, blue] = [0, 0, 0];
  for (let y = box.y; y < bottomOf(box); y++) {
    for (let x = box.x; x < rightOf(box); x++) {
      const i = (y * bitmap.width + x) * 4;
      red += bitmap.data[i]!;
      green += bitmap.data[i + 1]!;
      blue += bitmap.data[i + 2]!;
    }
  }
  return (Math.max(red, green, blue) - Math.min(red, green, blue)) / (box.width * box.height);
}

/** Whether lossy compression has been at work: on a clean screen, what lies just above and below text is flat. */
export function isNoisy(luma: Grey, texts: readonly FrameBox[]): boolean {
  let [rough, seen] = [0, 0];
  for (const text of texts.slice(0, 80)) {
    const box = clip(luma, grow(text, 0, 2));
    if (!box) continue;
    for (const y of [box.y, bottomOf(box) - 1]) {
      for (let i = y * luma.width + box.x + 1, end = i + box.width - 1; i < end; i++, seen++) {
        if (Math.abs(luma.data[i]! - luma.data[i - 1]!) > 1) rough++;
      }
    }
  }
  return rough > seen * 0.15;
}

/** How far the lightest and darkest pixels of a box are apart. */
export function rangeIn(luma: Grey, box: FrameBox): number {
  const total = tallyAnew(luma, box);
  return levelOfRank(total) - levelOfRank(1);
}

/** Leaves out a few stray pixels. */
export const brightestIn = (luma: Grey, box: FrameBox): number => levelOfRank(tallyAnew(luma, box) - 3);
