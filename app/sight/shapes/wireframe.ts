import type { Bitmap } from '../../desktop/frame.ts';

/** Per channel. A remote session's compression makes flat colour uneven. */
const SAME_COLOUR = 8;

/** Flags the pixels that lie in a stretch of one colour at least `minRun` long, along `count` pixels from `start`. */
function flagRuns(data: Uint8Array, flags: Uint8Array, start: number, stride: number, count: number, minRun: number) {
  const differs = (a: number, b: number) =>
    Math.abs(data[a]! - data[b]!) > SAME_COLOUR ||
    Math.abs(data[a + 1]! - data[b + 1]!) > SAME_COLOUR ||
    Math.abs(data[a + 2]! - data[b + 2]!) > SAME_COLOUR;
  for (let from = 0, at = 1; at <= count; at++) {
    if (at < count && !differs(4 * (start + from * stride), 4 * (start + at * stride))) continue;
    if (at - from >= minRun) for (let inside = from; inside < at; inside++) flags[start + inside * stride] = 1;
    from = at;
  }
}

/** Keeps only fills and long lines. Letters, icons and photographs are smaller than `minRun`, and take the fill at their left. */
export function wireframeOf({ width, height, data }: Bitmap, minRun: number): Bitmap {
  const [across, down] = [new Uint8Array(width * height), new Uint8Array(width * height)];
  for (let y = 0; y < height; y++) flagRuns(data, across, y * width, 1, width, minRun);
  for (let x = 0; x < width; x++) flagRuns(data, down, x, width, height, minRun);
  const pixels = new Uint32Array(new Uint8Array(data).buffer);
  for (let y = 0; y < height; y++) {
    const [start, end] = [y * width, (y + 1) * width];
    let fill = pixels[start + Math.max(0, across.subarray(start, end).indexOf(1))]!;
    for (let at = start; at < end; at++) {
      if (across[at]) fill = pixels[at]!;
      else if (!down[at]) pixels[at] = fill;
    }
  }
  return { width, height, data: new Uint8Array(pixels.buffer) };
}
