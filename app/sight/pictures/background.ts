import type { Bitmap } from '../../desktop/frame.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { greyOf, partOf } from '../pixels/grey.ts';
import type { Grey } from '../pixels/grey.ts';
import { backgroundOf } from './ink.ts';

const SAME_GROUND = 12;

/** A pixel this close to the background's level, and connected to it, is a shadow or a gradient. */
const SHADOW = 14;

/** How much of the background shows through each pixel, from 0 to 1. */
function transparencyOf({ data, width, height }: Grey, background: number): Float32Array {
  const ink = (at: number) => Math.abs(data[at]! - background);
  const around = (at: number) => {
    const x = at % width;
    return [x > 0 ? at - 1 : -1, x < width - 1 ? at + 1 : -1, at - width, at + width].filter(
      (other) => other >= 0 && other < width * height,
    );
  };
  const clear = new Set([...data.keys()].filter((at) => around(at).length < 4 && ink(at) <= SHADOW));
  for (const at of clear) for (const other of around(at)) if (ink(other) <= SHADOW) clear.add(other);
  return Float32Array.from(data, (_, at) => {
    if (clear.has(at)) return 1;
    // A pixel on the rim is a blend of the background and the ink behind it.
    return around(at).some((other) => clear.has(other))
      ? 1 - ink(at) / Math.max(ink(at), ...around(at).map(ink), 1)
      : 0;
  });
}

/** A picture with another background behind what is drawn in an area. */
export function onBackground(bitmap: Bitmap, area: FrameBox, newBackground: number): Bitmap {
  const part = partOf(greyOf(bitmap), area);
  const background = backgroundOf(part);
  const data = new Uint8ClampedArray(bitmap.data);
  transparencyOf(part, background).forEach((share, at) => {
    const pixel = 4 * ((area.y + Math.floor(at / part.width)) * bitmap.width + area.x + (at % part.width));
    for (let channel = pixel; channel < pixel + 3; channel++) data[channel]! += share * (newBackground - background);
  });
  return { ...bitmap, data: new Uint8Array(data.buffer) };
}

/** The backgrounds, the largest first. */
export function commonLevels({ data }: Grey): number[] {
  const counts = new Uint32Array(256);
  for (let at = 0; at < data.length; at += 7) counts[data[at]!]!++;
  const byCount = [...counts.keys()]
    .filter((level) => counts[level]! > data.length / 7 / 50)
    .sort((a, b) => counts[b]! - counts[a]!);
  return byCount.filter((level, rank) =>
    byCount.slice(0, rank).every((other) => Math.abs(other - level) > SAME_GROUND),
  );
}
