import type { FrameBox, Size } from '../../desktop/geometry.ts';
import type { Grey } from '../pixels/grey.ts';

/** For each result pixel along one axis, the source pixels under a triangle and their weights. */
function tapsFor(start: number, length: number, count: number, limit: number, softness: number) {
  const step = length / count;
  const reach = Math.max(1, step * softness);
  const each = Math.ceil(2 * reach);
  const at = new Int32Array(count * each);
  const weight = new Float32Array(count * each);
  for (let index = 0; index < count; index++) {
    const centre = start + (index + 0.5) * step - 0.5;
    const first = Math.floor(centre - reach) + 1;
    let total = 0;
    for (let tap = 0; tap < each; tap++) {
      at[index * each + tap] = Math.max(0, Math.min(limit - 1, first + tap));
      total += weight[index * each + tap] = Math.max(0, reach - Math.abs(first + tap - centre));
    }
    for (let tap = 0; tap < each; tap++) weight[index * each + tap]! /= total;
  }
  return { each, at, weight };
}

/** A box of the plane, which may lie between pixels or past the border, at another size. A softness over 1 blurs. */
export function resample(plane: Grey, box: FrameBox, { width, height }: Size, softness = 1): Grey {
  const across = tapsFor(box.x, box.width, width, plane.width, softness);
  const down = tapsFor(box.y, box.height, height, plane.height, softness);
  const [left, right] = [across.at[0] ?? 0, across.at.at(-1) ?? 0];
  const row = new Float32Array(right - left + 1);
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    row.fill(0);
    for (let tap = y * down.each; tap < (y + 1) * down.each; tap++) {
      const start = down.at[tap]! * plane.width + left;
      const weight = down.weight[tap]!;
      for (let x = 0; x < row.length; x++) row[x]! += plane.data[start + x]! * weight;
    }
    for (let x = 0, tap = 0; x < width; x++) {
      let sum = 0.5;
      for (const end = tap + across.each; tap < end; tap++) sum += row[across.at[tap]! - left]! * across.weight[tap]!;
      data[y * width + x] = sum;
    }
  }
  return { width, height, data };
}

export function scaledSize({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** A box of the plane as it would look at this scale. Its top left corner stays exact. */
export function atScale(plane: Grey, box: FrameBox, scale: number, softness = 1): Grey {
  const size = scaledSize(box, scale);
  return resample(
    plane,
    { x: box.x, y: box.y, width: size.width / scale, height: size.height / scale },
    size,
    softness,
  );
}
