import type { Bitmap } from '../../desktop/frame.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { greyOf } from '../pixels/grey.ts';

/** Red, green and blue in one number. Terminals pair colours of equal brightness, so grey will not do. */
export type Colour = number;

/** Summed over the three channels. Compression moves a flat colour by less. */
const SAME_COLOUR = 36;

/** Points outside the picture take the nearest pixel's colour. */
export function colourAt({ width, height, data }: Bitmap, x: number, y: number): Colour {
  const at = (Math.max(0, Math.min(height - 1, y)) * width + Math.max(0, Math.min(width - 1, x))) * 4;
  return (data[at]! << 16) | (data[at + 1]! << 8) | data[at + 2]!;
}

export function coloursIn(bitmap: Bitmap, { x, y, width, height }: FrameBox): Int32Array {
  const colours = new Int32Array(width * height);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++) colours[at++] = colourAt(bitmap, x + column, y + row);
  }
  return colours;
}

export const difference = (a: Colour, b: Colour): number =>
  Math.abs((a >> 16) - (b >> 16)) + Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)) + Math.abs((a & 255) - (b & 255));

export const areAlike = (a: Colour, b: Colour): boolean => difference(a, b) <= SAME_COLOUR;

/** Compression keeps brightness sharp, and smears colour over the neighbouring cells. */
export function withoutColour(bitmap: Bitmap): Bitmap {
  const pixels = Uint32Array.from(greyOf(bitmap).data, (level) => 0xff000000 | (level * 0x010101));
  return { ...bitmap, data: new Uint8Array(pixels.buffer) };
}

/** The commonest colour. Where compression has left none common, it is the median of each channel. */
export function groundOf(colours: Int32Array): Colour {
  const sorted = colours.toSorted();
  let [commonest, most] = [0, 0];
  for (let from = 0, to = 0; from < sorted.length; from = to) {
    while (sorted[to] === sorted[from]) to++;
    if (to - from > most) [commonest, most] = [sorted[from]!, to - from];
  }
  if (most > colours.length / 4) return commonest;
  const channel = (shift: number) => Uint8Array.from(colours, (colour) => colour >> shift).sort()[colours.length >> 1]!;
  return (channel(16) << 16) | (channel(8) << 8) | channel(0);
}
