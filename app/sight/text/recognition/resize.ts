import type { Size } from '../../../desktop/geometry.ts';
import type { Grey } from '../../pixels/grey.ts';

interface Taps {
  readonly count: number;
  readonly first: Int32Array;
  readonly weights: Float32Array;
}

/** A triangle filter that widens when shrinking: Pillow's bilinear, with which the recogniser was trained. */
function tapsFor(from: number, to: number): Taps {
  const step = from / to;
  const reach = Math.max(1, step);
  const count = Math.min(from, Math.ceil(2 * reach));
  const first = new Int32Array(to);
  const weights = new Float32Array(to * count);
  for (let at = 0; at < to; at++) {
    const centre = (at + 0.5) * step;
    const start = Math.max(0, Math.min(from - count, Math.floor(centre - reach + 0.5)));
    first[at] = start;
    let total = 0;
    for (let tap = 0; tap < count; tap++) {
      total += weights[at * count + tap] = Math.max(0, 1 - Math.abs(start + tap + 0.5 - centre) / reach);
    }
    for (let tap = 0; tap < count; tap++) weights[at * count + tap]! /= total;
  }
  return { count, first, weights };
}

export function resize(source: Grey, { width, height }: Size): Grey {
  const across = tapsFor(source.width, width);
  const widened = new Float32Array(width * source.height);
  for (let y = 0; y < source.height; y++) {
    for (let x = 0; x < width; x++) {
      const start = y * source.width + across.first[x]!;
      let sum = 0;
      for (let tap = 0; tap < across.count; tap++)
        sum += source.data[start + tap]! * across.weights[x * across.count + tap]!;
      widened[y * width + x] = sum;
    }
  }
  const down = tapsFor(source.height, height);
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const start = down.first[y]! * width;
    for (let x = 0; x < width; x++) {
      let sum = 0.5;
      for (let tap = 0; tap < down.count; tap++)
        sum += widened[start + tap * width + x]! * down.weights[y * down.count + tap]!;
      data[y * width + x] = sum;
    }
  }
  return { width, height, data };
}
