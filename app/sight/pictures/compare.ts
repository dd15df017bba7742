import type { FrameBox } from '../../desktop/geometry.ts';
import { likenessOf } from './correlate.ts';
import { rangeOf, spreadOf } from './plane.ts';
import type { Grey } from '../pixels/grey.ts';
import { resample } from './resample.ts';

const IDENTICAL = 0.998;
const STEPS = [0.6, 0.3];
const MAX_MOVES = 4;

/** Moves and resizes the box by fractions of a pixel until the plane under it is most like the template. */
export function align(
  plane: Grey,
  start: FrameBox,
  template: Grey,
  softness: number,
  seenAs = (patch: Grey) => patch,
): { box: FrameBox; patch: Grey; score: number } {
  const at = (box: FrameBox) => {
    const patch = resample(plane, box, template, softness);
    return { box, patch, score: Math.abs(likenessOf(seenAs(patch), seenAs(template))) };
  };
  let best = at(start);
  for (const step of STEPS.map((share) => (share * start.width) / template.width)) {
    for (let moves = 0; moves < MAX_MOVES && best.score < IDENTICAL; moves++) {
      const before = best;
      const moved = (x: number, y: number, larger: number) => {
        const [width, height] = [best.box.width * (1 + larger), best.box.height * (1 + larger)];
        return at({
          x: best.box.x + x - (width - best.box.width) / 2,
          y: best.box.y + y - (height - best.box.height) / 2,
          width,
          height,
        });
      };
      for (const [x, y, larger] of [
        [step, 0, 0],
        [0, step, 0],
        [0, 0, (1.5 * step) / Math.max(start.width, start.height)],
      ] as const) {
        const forward = moved(x, y, larger);
        const tried = forward.score > best.score ? forward : moved(-x, -y, -larger);
        if (tried.score > best.score) best = tried;
      }
      if (best === before) break;
    }
  }
  return best;
}

/** How far each stroke may have moved, in pixels, when it was drawn anew at another scale. */
export interface Tolerance {
  readonly across: number;
  readonly down: number;
  /** Pixels this close together move as one. */
  readonly radius: number;
}

const GIVE_STEP = 0.4;

function shiftsUpTo(most: number): number[] {
  const steps = Math.ceil(most / GIVE_STEP);
  return Array.from({ length: 2 * steps + 1 }, (_, index) => (steps === 0 ? 0 : ((index - steps) * most) / steps));
}

/**
 * The strongest ink that one plane has and the other lacks, as a share of their contrast. Correlation averages over a
 * whole picture, so it hardly sees the one stroke that makes a minus a plus, or a 6 an 8. This sees only that.
 */
export function strayInk(a: Grey, b: Grey, { across, down, radius }: Tolerance): number {
  const { width, height } = a;
  const [first, second] = [spreadOf(a), spreadOf(b)];
  const gain = ((likenessOf(a, b) < 0 ? -1 : 1) * first.deviation) / (second.deviation || 1);
  const contrast = Math.min(rangeOf(a), rangeOf(b) * Math.abs(gain)) || 1;
  const least = new Float32Array(width * height).fill(Infinity);
  const gaps = new Float32Array(width * height);

  for (const y of shiftsUpTo(down)) {
    for (const x of shiftsUpTo(across)) {
      const { data } = x === 0 && y === 0 ? b : resample(b, { x, y, width, height }, b);
      for (let at = 0; at < gaps.length; at++)
        gaps[at] = Math.abs(a.data[at]! - first.mean - gain * (data[at]! - second.mean));
      const worstNear = spread(gaps, width, radius);
      for (let at = 0; at < gaps.length; at++) least[at] = Math.min(least[at]!, worstNear[at]!);
    }
  }
  return least.reduce((worst, gap) => Math.max(worst, gap), 0) / contrast;
}

/** Each value becomes the largest within the radius. */
function spread(values: Float32Array, width: number, radius: number): Float32Array {
  const [rows, result] = [values.slice(), new Float32Array(values.length)];
  for (let by = 1; by <= radius; by++) {
    for (let at = 0; at < values.length; at++) {
      if (at % width < by) continue;
      if (values[at - by]! > rows[at]!) rows[at] = values[at - by]!;
      if (values[at]! > rows[at - by]!) rows[at - by] = values[at]!;
    }
  }
  result.set(rows);
  for (let by = width; by <= radius * width; by += width) {
    for (let at = by; at < values.length; at++) {
      if (rows[at - by]! > result[at]!) result[at] = rows[at - by]!;
      if (rows[at]! > result[at - by]!) result[at - by] = rows[at]!;
    }
  }
  return result;
}
