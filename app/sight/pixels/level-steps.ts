import { workspace } from '../../desktop/kernels/workspace.ts';

const BYTES_AT_ONCE = 32_768;

let places = new Int32Array(0);

/**
 * In order, the places where a level differs by at least `least` from the one `near` or `far` places before it. Most of
 * a window is flat, so whatever looks for edges goes through these alone. Where `far` reaches back past the start, it
 * finds no step. The answer lasts until the next call.
 */
export function stepsIn(levels: Uint8Array, least: number, near: number, far = near): Int32Array {
  const { kernels, bytes, starts } = workspace(far + BYTES_AT_ONCE, BYTES_AT_ONCE * 4);
  const [own, to] = [starts[0] + far, starts[1]];
  let found = 0;
  bytes.set(levels.subarray(0, far), own - far);
  for (let first = 0; first < levels.length; first += BYTES_AT_ONCE) {
    const count = Math.min(BYTES_AT_ONCE, levels.length - first);
    if (first > 0) bytes.copyWithin(own - far, own - far + BYTES_AT_ONCE, own + BYTES_AT_ONCE);
    bytes.set(levels.subarray(first, first + count), own);
    const more = kernels.steps(own, own - near, own - far, count, least, first, to);
    if (found + more > places.length) {
      const larger = new Int32Array(2 * (found + more));
      larger.set(places);
      places = larger;
    }
    places.set(new Int32Array(bytes.buffer, to, more), found);
    found += more;
  }
  return places.subarray(0, found);
}

/** In order, the places where two rows differ by at least `least`. The answer lasts until a kernel is next used. */
export function stepsBetween(a: Uint8Array, b: Uint8Array, least: number): Int32Array {
  const { kernels, bytes, starts } = workspace(a.length, a.length, a.length * 4);
  const [own, other, to] = starts;
  bytes.set(a, own);
  bytes.set(b, other);
  return new Int32Array(bytes.buffer, to, kernels.steps(own, other, other, a.length, least, 0, to));
}
