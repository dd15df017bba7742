import type { FrameBox } from '../../../desktop/geometry.ts';
import type { Ink } from '../ink.ts';

/** A glyph, centred and blurred a little, so that falling between two pixels changes it little. */
export interface Shape {
  /** Of unit length. */
  readonly patch: Float32Array;
  /** The spread of its ink across and down. */
  readonly breadth: number;
  readonly height: number;
  /** The ink in its middle, where a zero may have a dot or a slash. */
  readonly core: number;
  /** How heavy its strokes are. */
  readonly weight: number;
}

const SIDE = 9;

export function shapeOf({ width, height: rows, data, box: line }: Ink, box: FrameBox): Shape {
  const [left, top] = [box.x - line.x + 1, box.y - line.y + 1];
  const [first, last] = [Math.max(0, top - 1), Math.min(rows, top + box.height + 1)];
  let [mass, sumX, sumY, sumXX, sumYY] = [0, 0, 0, 0, 0];
  for (let y = first; y < last; y++) {
    for (let x = left; x < left + box.width; x++) {
      const ink = Math.max(0, data[y * width + x]! - 24);
      mass += ink;
      sumX += ink * x;
      sumY += ink * y;
      sumXX += ink * x * x;
      sumYY += ink * y * y;
    }
  }
  const [midX, midY] = [sumX / mass, sumY / mass];
  const [breadth, height] = [Math.sqrt(sumXX / mass - midX ** 2), Math.sqrt(sumYY / mass - midY ** 2)];
  const step = (height * 3.1) / (SIDE - 1);
  const patch = new Float32Array((SIDE + 2) * (SIDE + 2));
  for (let y = first; y < last; y++) {
    const down = Math.max(0, Math.min(SIDE + 0.99, (y - midY) / step + (SIDE + 1) / 2));
    for (let x = left; x < left + box.width; x++) {
      const across = Math.max(0, Math.min(SIDE + 0.99, (x - midX) / step + (SIDE + 1) / 2));
      const at = Math.floor(down) * (SIDE + 2) + Math.floor(across);
      const [ink, dx, dy] = [Math.max(0, data[y * width + x]! - 24), across % 1, down % 1];
      patch[at]! += ink * (1 - dx) * (1 - dy);
      patch[at + 1]! += ink * dx * (1 - dy);
      patch[at + SIDE + 2]! += ink * (1 - dx) * dy;
      patch[at + SIDE + 3]! += ink * dx * dy;
    }
  }
  const length = Math.sqrt(patch.reduce((sum, ink) => sum + ink * ink, 0));
  for (let at = 0; at < patch.length; at++) patch[at]! /= length;
  return { patch, breadth, height, core: patch[patch.length >> 1]!, weight: mass / 231 / height ** 2 };
}

/** 0 for the same pixels; 1 for no ink in common. */
export function unlikeness({ patch: a }: Shape, { patch: b }: Shape): number {
  let product = 0;
  for (let at = 0; at < a.length; at++) product += a[at]! * b[at]!;
  return Math.sqrt(Math.max(0, 1 - product));
}

/** Of like size and weight. */
export const sameType = (a: Shape, b: Shape, slack: number): boolean =>
  Math.abs(a.height / b.height - 1) < slack && Math.abs(Math.log(a.weight / b.weight)) < 0.45;
