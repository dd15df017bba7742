import type { FrameBox } from '../../desktop/geometry.ts';
import type { Grey } from '../pixels/grey.ts';

/** One line's pixels as the recogniser wants them: 0 for the background, 255 for the strongest ink, whatever their colours. */
export interface Ink extends Grey {
  /** Tight around the ink. The pixels reach one further on every side. */
  readonly box: FrameBox;
  /** How many grey levels the strongest ink is from the background. */
  readonly contrast: number;
}

export const INKED = 72;

/** Cuts out the ink in the given columns, with a margin of a pixel. `origin` is where the source's first pixel lies. */
export function trimInk(
  source: Grey,
  origin: { x: number; y: number },
  contrast: number,
  from = 0,
  to = source.width,
): Ink | undefined {
  let peak = 0;
  for (let y = 1; y < source.height - 1; y++) {
    for (let x = from; x < to; x++) peak = Math.max(peak, source.data[y * source.width + x]!);
  }
  const threshold = Math.max(1, (peak * INKED) / 255);
  let [left, right, top, bottom] = [to, 0, source.height, 0];
  for (let y = 1; y < source.height - 1; y++) {
    for (let x = Math.max(1, from); x < Math.min(to, source.width - 1); x++) {
      if (source.data[y * source.width + x]! < threshold) continue;
      if (x < left) left = x;
      if (x >= right) right = x + 1;
      if (y < top) top = y;
      bottom = y + 1;
    }
  }
  if (right === 0) return undefined;
  const width = right - left + 2;
  const height = bottom - top + 2;
  const data = new Uint8Array(width * height);
  const gain = 255 / peak;
  for (let y = 0; y < height; y++) {
    const row = (top - 1 + y) * source.width + left - 1;
    for (let x = left > from ? 0 : 1; x < (right < to ? width : width - 1); x++) {
      data[y * width + x] = Math.min(255, source.data[row + x]! * gain);
    }
  }
  const box = { x: origin.x + left, y: origin.y + top, width: width - 2, height: height - 2 };
  return { width, height, data, box, contrast: (contrast * peak) / 255 };
}

/** The part of a line between two of its columns. */
export function sliceInk(ink: Ink, from: number, to: number): Ink | undefined {
  return trimInk(ink, { x: ink.box.x - 1, y: ink.box.y - 1 }, ink.contrast, from, to);
}

/** The strongest ink in each column. */
export function columnsOf({ width, height, data }: Grey): Uint8Array {
  const columns = new Uint8Array(width);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (data[y * width + x]! > columns[x]!) columns[x] = data[y * width + x]!;
  }
  return columns;
}
