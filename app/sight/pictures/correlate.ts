import type { FrameBox, Size } from '../../desktop/geometry.ts';
import { workspace } from '../../desktop/kernels/workspace.ts';
import { oncePer } from '../../desktop/once.ts';
import type { Grey } from '../pixels/grey.ts';
import { spreadOf } from './plane.ts';

/** A score from -1 to 1 for each position of a template's top left corner. */
export interface Scores extends Size {
  readonly data: Float32Array;
}

/** A patch that varies less than this is blank or only noise, and scores 0. */
const MIN_VARIANCE = 2.25;
/** Up to this length, a loop copies a row faster than a view of it is made. */
const SHORT_ROW = 48;

/** The template less its mean, in rows padded with zeros to whole vectors. */
const weightsOf = oncePer((template: Grey) => {
  const { mean, deviation } = spreadOf(template);
  const [level, width] = [Math.round(mean), Math.ceil(template.width / 8) * 8];
  const weights = new Int16Array(width * template.height);
  for (let y = 0; y < template.height; y++) {
    for (let x = 0; x < template.width; x++) weights[y * width + x] = template.data[y * template.width + x]! - level;
  }
  return { bytes: new Uint8Array(weights.buffer), width, deviation, meanLeft: mean - level };
});

/**
 * Normalised correlation at every position in the region, which must lie in the plane and hold the template.
 * The scores lie in the kernels' memory, so they last only until the next kernel runs.
 */
export function correlate(plane: Grey, region: FrameBox, template: Grey): Scores {
  const weights = weightsOf(template);
  const [width, height] = [region.width - template.width + 1, region.height - template.height + 1];
  if (weights.deviation === 0) return { width, height, data: new Float32Array(width * height) };

  const stride = region.width;
  const {
    kernels,
    bytes,
    starts: [blank, sums, squares, pixels, by, scores],
  } = workspace(stride, stride * 4, stride * 4, stride * region.height, weights.bytes.length, width * height * 4);
  bytes.fill(0, blank, pixels);
  bytes.set(weights.bytes, by);
  for (let y = 0; y < region.height; y++) {
    const start = (region.y + y) * plane.width + region.x;
    if (stride > SHORT_ROW) bytes.set(plane.data.subarray(start, start + stride), pixels + y * stride);
    else for (let x = 0; x < stride; x++) bytes[pixels + y * stride + x] = plane.data[start + x]!;
  }

  for (let y = 1 - template.height; y < height; y++) {
    const top = pixels + y * stride;
    kernels.slide(top + (template.height - 1) * stride, y > 0 ? top - stride : blank, sums, squares, stride);
    if (y < 0) continue;
    const row = scores + y * width * 4;
    kernels.products(top, stride, by, weights.width, template.height, row, width);
    kernels.normalise(
      row,
      width,
      sums,
      squares,
      template.width,
      1 / template.data.length,
      weights.meanLeft,
      weights.deviation,
      MIN_VARIANCE,
    );
  }
  return { width, height, data: new Float32Array(bytes.buffer, scores, width * height) };
}

/** Normalised correlation of two planes of one size. */
export function likenessOf(a: Grey, b: Grey): number {
  const [first, second] = [spreadOf(a), spreadOf(b)];
  if (Math.min(first.deviation, second.deviation) ** 2 <= MIN_VARIANCE) return 0;
  let products = 0;
  for (let index = 0; index < a.data.length; index++) products += a.data[index]! * b.data[index]!;
  return (products / a.data.length - first.mean * second.mean) / (first.deviation * second.deviation);
}
