import type { Grey } from '../../pixels/grey.ts';
import { TALLEST_TEXT } from './blobs.ts';
import { isBox, markBox } from './boxes.ts';
import { markDottedLines } from './dotted.ts';
import { EDGE, LEVEL, LEVEL_END, markLevel, markUpright, UPRIGHT } from './edges.ts';
import { markTouchedSides } from './touched-sides.ts';

/** Only the stems of huge letters are this long. */
export const LONGEST_STROKE = 60;
/** A shorter straight edge is a rule only if it is too thin, or too broad, to be a stroke. */
const SHORTEST_LEVEL = 26;
const SHORTEST_UPRIGHT = 11;
/** A letter's stroke is at most this many times as long as it is thick. */
const SLENDEREST = 15;
const FAINT_STEP = 6;
/** Fainter than this, a short line is as likely to be the echo that compression leaves beside a real one. */
const MIN_SHORT_STEP = 14;
/** Such a line may be an echo that runs through text. */
const FAINT_RULE = 24;
const WIDEST_CROSSING = 4;
const SAME_FILL = 3;

/** Relabels the edges that belong to grid lines, borders, fills and focus rectangles, so that text can touch them. */
export function markRules(grey: Grey, edges: Uint8Array): void {
  markLevelLines(grey, edges);
  markUprightLines(grey, edges);
  markTouchedSides(grey, edges);
  markDottedLines(grey, edges);
}

const signOf = (step: number): number => (step >= FAINT_STEP ? 1 : step <= -FAINT_STEP ? -1 : 0);

/** A straight edge, between each of its pixels and the one `across` before it. */
interface Straight {
  readonly start: number;
  readonly length: number;
  readonly along: number;
  readonly across: number;
  readonly sign: number;
}

/** How thick the band on one side of an edge is, or Infinity where that side is a broad fill. */
function thicknessOf(data: Uint8Array, { start, length, along, across, sign }: Straight, side: 1 | -1): number {
  const first = side > 0 ? start : start - across;
  const found: number[] = [];
  for (let sample = 1; sample < 14; sample += 2) {
    const at = first + Math.floor((length * sample) / 14) * along;
    // Antialiasing spreads an edge over two pixels.
    const levels = [1, 2].map((back) => (data[at - back * side * across] ?? 0) * sign * side);
    const base = Math.min(...levels);
    let [peak, mass, thickness] = [0, levels[0]! - base, Infinity];
    for (let depth = 0; depth < length / 2.5; depth++) {
      const strength = (data[at + depth * side * across] ?? 0) * sign * side - base;
      if (depth > 0 && strength < peak * 0.4) {
        thickness = (mass + Math.max(0, strength)) / peak;
        break;
      }
      peak = Math.max(peak, strength);
      mass += strength;
    }
    found.push(thickness);
  }
  found.sort((a, b) => a - b);
  // Text that stands near a fill's edge makes a few samples end early; a letter's bars make a few end late.
  return found[4]! - found[0]! <= 1.5 || found[3]! - found[1]! <= 1 ? found[2]! : Infinity;
}

/** The edge's usual step, or 0 if it has none: a row of serifs, or a stem that JPEG's ringing prolongs, is uneven. */
function evenStepOf(data: Uint8Array, { start, length, along, across, sign }: Straight): number {
  const steps: number[] = [];
  const wobbles: number[] = [];
  for (let sample = 0; sample < 12; sample++) {
    const at = start + Math.floor((length * (sample + 0.5)) / 12) * along;
    steps.push((data[at]! - data[at - across]!) * sign);
    wobbles.push(Math.abs(data[at]! - data[at + along]!) + Math.abs(data[at - across]! - data[at - across + along]!));
  }
  steps.sort((a, b) => a - b);
  const usual = steps[6]!;
  const smooth = wobbles.filter((wobble) => wobble > usual * 0.2 + 22).length <= 3;
  const even = smooth && steps[9]! - steps[2]! <= usual * 0.35 + 16 && steps[10]! <= usual * 1.6 + 30;
  return even || length >= 2 * LONGEST_STROKE ? usual : 0;
}

/** The step of a rule, or 0 for any other edge. */
function ruleStepOf(data: Uint8Array, edge: Straight): number {
  const step = evenStepOf(data, edge);
  const long = edge.length >= LONGEST_STROKE;
  if (long && (edge.along === 1 || edge.length > TALLEST_TEXT || step < 60)) return step;
  if (step < MIN_SHORT_STEP) return 0;
  const thickness = Math.min(thicknessOf(data, edge, 1), thicknessOf(data, edge, -1));
  return thickness === Infinity || edge.length > thickness * SLENDEREST ? step : 0;
}

/** The pixels along a rule that are far too steep to be its own. A letter crosses it there, and keeps them. */
function crossingsOf(
  { width, data }: Grey,
  edges: Uint8Array,
  { start, length, along }: Straight,
  step: number,
): number[] {
  const most = step * 1.6 + 24;
  const crossings: number[] = [];
  for (let at = start, end = start + length * along; at < end; at += along) {
    if (
      edges[at] === EDGE &&
      (Math.abs(data[at]! - data[at - 1]!) > most || Math.abs(data[at]! - data[at - width]!) > most)
    )
      crossings.push(at);
  }
  return crossings;
}

function markLevelLines(grey: Grey, edges: Uint8Array): void {
  const { width, height, data } = grey;
  // The last level edge of each extent, as its row times its sign: perhaps the top of a box.
  const tops = new Map<number, number>();
  for (let y = 1; y < height; y++) {
    const row = y * width;
    // Any run long enough to matter covers one of these probes.
    for (let probe = 0; probe < width; probe += 7) {
      const sign = signOf(data[row + probe]! - data[row + probe - width]!);
      if (sign === 0) continue;
      let left = probe;
      let right = probe + 1;
      while (left > 0 && (data[row + left - 1]! - data[row + left - 1 - width]!) * sign >= FAINT_STEP) left--;
      while (right < width && (data[row + right]! - data[row + right - width]!) * sign >= FAINT_STEP) right++;
      probe = right - 1;
      const length = right - left;
      if (length < 7) continue;
      const top = -sign * (tops.get(left * width + right) ?? 0);
      tops.set(left * width + right, y * sign);
      if (top > 0 && isBox(grey, edges, { left, right, top, bottom: y }))
        markBox(grey, edges, { left, right, top, bottom: y });
      const edge = { start: row + left, length, along: 1, across: width, sign };
      const step = length >= SHORTEST_LEVEL && ruleStepOf(data, edge);
      if (!step) continue;
      left = followed(grey, y, left, -1, sign);
      probe = followed(grey, y, right - 1, 1, sign);
      const crossings =
        step < FAINT_RULE
          ? crossingsOf(grey, edges, { ...edge, start: row + left, length: probe + 1 - left }, step)
          : [];
      markLevel(edges, row + left, row + probe + 1);
      if (length < LONGEST_STROKE) markOtherEdge(data, edges, edge, LEVEL);
      // Where the fill beside a faint line changes, it is steep for a long way, and is still the line.
      for (const [at, pixel] of crossings.entries())
        if (crossings[at + 12] !== pixel + 12 && crossings[at - 12] !== pixel - 12) edges[pixel] = EDGE;
    }
  }
}

/** The last column of a level line, past the places where letters and other lines interrupt it. */
function followed({ width, data }: Grey, y: number, from: number, direction: 1 | -1, sign: number): number {
  let last = from;
  for (
    let x = from + direction, run = 0;
    x >= 0 && x < width && (x - last) * direction - run <= WIDEST_CROSSING + 1;
    x += direction
  ) {
    run = (data[y * width + x]! - data[(y - 1) * width + x]!) * sign >= FAINT_STEP ? run + 1 : 0;
    if (run >= 9) last = x;
  }
  return last;
}

const isLevel = (kind: number | undefined): boolean => kind === LEVEL || kind === LEVEL_END;

/** Whether a level line starts at, or passes through, the end of an upright one. A rounded corner keeps them a little apart. */
function meetsLevel(edges: Uint8Array, width: number, at: number, direction: 1 | -1): boolean {
  for (let dy = -1; dy <= 3; dy++) {
    for (let dx = -4; dx <= 4; dx++) {
      const kind = edges[at + dy * direction * width + dx];
      if (kind === LEVEL_END || (kind === LEVEL && dy <= 1)) return true;
    }
  }
  return false;
}

function markUprightLines({ width, height, data }: Grey, edges: Uint8Array): void {
  const reached = new Int32Array(width);
  const found: [x: number, top: number, bottom: number][] = [];
  for (let probe = 0; probe < height; probe += SHORTEST_UPRIGHT) {
    for (let x = 1; x < width; x++) {
      const at = probe * width + x;
      const sign = signOf(data[at]! - data[at - 1]!);
      if (sign === 0 || reached[x]! > probe) continue;
      let top = probe;
      let bottom = probe + 1;
      // A grid line is interrupted where a level line of its own colour crosses it.
      for (
        let up = at - width;
        up >= 0 && ((data[up]! - data[up - 1]!) * sign >= FAINT_STEP || edges[up] === LEVEL);
        up -= width
      )
        top--;
      for (
        let down = at + width;
        down < data.length && ((data[down]! - data[down - 1]!) * sign >= FAINT_STEP || edges[down] === LEVEL);
        down += width
      )
        bottom++;
      reached[x] = bottom;
      const length = bottom - top;
      if (length < SHORTEST_UPRIGHT) continue;
      const ends =
        Number(meetsLevel(edges, width, top * width + x, -1)) +
        Number(meetsLevel(edges, width, (bottom - 1) * width + x, 1));
      // Strong and free-standing, it is a caret or a letter, which the recogniser knows.
      const faint = length >= 20 && Math.abs(data[at]! - data[at - 1]!) < 60;
      if (length < LONGEST_STROKE && !faint && (ends === 0 || (ends === 1 && length < 18))) continue;
      const edge = { start: top * width + x, length, along: width, across: 1, sign };
      // However short, a line that runs from one rule into the next parts two cells.
      const spans =
        [top, bottom].every((y) => isLevel(edges[y * width + x])) ||
        [top, bottom - 1].every((y) => edges[y * width + x] === LEVEL);
      if (!(spans && evenStepOf(data, edge) >= MIN_SHORT_STEP) && !ruleStepOf(data, edge)) continue;
      // A column's line goes on through a selected row, where it is lighter than the fill instead of darker.
      const goesOn = (y: number): boolean =>
        y >= 0 &&
        y < height &&
        (isLevel(edges[y * width + x]) || signOf(data[y * width + x]! - data[y * width + x - 1]!) === -sign);
      if (ends > 0 && length >= 30) {
        while (goesOn(top - 1)) top--;
        while (goesOn(bottom)) bottom++;
      }
      found.push([x, top, bottom]);
    }
  }
  for (const [x, top, bottom] of found) markUpright(edges, width, x, top, bottom);
  for (const [x, top, bottom] of found)
    markOtherEdge(data, edges, { start: top * width + x, length: bottom - top, along: width, across: 1 }, UPRIGHT);
}

/** A hairline has two edges. Letters that touch the one hide it, and then would be taken for a part of the line. */
function markOtherEdge(data: Uint8Array, edges: Uint8Array, edge: Omit<Straight, 'sign'>, kind: number): void {
  const { start, length, along, across } = edge;
  for (const other of [across, -across]) {
    // The pixels on the line's two sides.
    const [before, after] = [Math.min(other, 0) - across, Math.max(other, 0)];
    const clear: number[] = [];
    for (let at = start, end = start + length * along; at < end; at += along)
      if (Math.abs(data[at + before]! - data[at + after]!) <= SAME_FILL) clear.push(at + other);
    if (clear.length > length * 0.4) for (const at of clear) if (edges[at] === EDGE) edges[at] = kind;
  }
}
