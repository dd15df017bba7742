import { bottomOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import type { Grey } from '../pixels/grey.ts';
import { stepsIn } from '../pixels/level-steps.ts';
import { clip } from '../pixels/luma.ts';
import type { Page } from './page.ts';

/** A straight line, or the straight border between two fills. */
export interface Rule {
  /** Along the rule; `to` is just past its end. */
  from: number;
  to: number;
  /** Across it. They are equal for a border between fills, and one apart for a hairline. */
  near: number;
  far: number;
  /** The step in brightness. */
  strength: number;
}

export interface Rules {
  /** From the top down. */
  readonly across: readonly Rule[];
  /** From left to right. */
  readonly down: readonly Rule[];
}

const FAINTEST_STEP = 3;
const LONGEST_GAP = 2;
/** JPEG's ripples stay within its blocks of eight pixels. */
const RIPPLE_REACH = 7;
const RIPPLE_STRENGTH = 16;
const FAINTEST_IN_NOISE = 5;
const SOFT_SPAN = 1;
const [STEEPEST_SHADING, SHORTEST_SHADING] = [9, 5];
const [THROUGH_WORD, IN_TEXT, NEAR_TEXT] = [3, 2, 1];

export const lengthOf = (rule: Rule): number => rule.to - rule.from;
export const sharedLength = (a: Rule, b: Rule): number => Math.min(a.to, b.to) - Math.max(a.from, b.from);

function textMask({ luma, lines, noisy }: Page): Uint8Array {
  const mask = new Uint8Array(luma.data.length);
  const texts = lines.filter(({ text }) => /[\p{L}\d•]/u.test(text) && !/^[Il]$/.test(text));
  const paint = (wanted: FrameBox, value: number): void => {
    const box = clip(luma, wanted);
    if (!box) return;
    for (let y = box.y; y < bottomOf(box); y++) mask.fill(value, y * luma.width + box.x, y * luma.width + rightOf(box));
  };
  if (noisy) for (const { box } of lines) paint(grow(box, RIPPLE_REACH - 1), NEAR_TEXT);
  const words = texts.flatMap((line) => line.words);
  for (const { box } of words) paint(grow(box, 1), IN_TEXT);
  for (const { box } of words) paint(grow(box, -1, -2), THROUGH_WORD);
  return mask;
}

/** Whether a faint edge in a compressed picture is more than a ripple or the seam between two blocks. */
function survivesNoise({ data }: Grey, mask: Uint8Array, pixels: readonly number[], sideways: number): boolean {
  const clear = pixels.filter((i) => mask[i] === 0);
  const sample = clear.length >= pixels.length * 0.4 ? clear : pixels;
  const profile: number[] = [];
  for (let offset = -4 * sideways; offset < 4 * sideways; offset += sideways) {
    let sum = 0;
    let count = 0;
    for (const i of sample) {
      if ((mask[i + offset] ?? IN_TEXT) >= IN_TEXT) continue;
      sum += data[i + offset]!;
      count++;
    }
    profile.push(sum / count);
  }
  const known = profile.filter((level) => !Number.isNaN(level));
  if (sample === clear) return Math.max(...known) - Math.min(...known) >= FAINTEST_IN_NOISE;
  const [before, after] = [profile.slice(0, 3), profile.slice(5)];
  const step = Math.max(Math.min(...before) - Math.max(...after), Math.min(...after) - Math.max(...before));
  return step >= FAINTEST_IN_NOISE || Math.max(...known) - Math.min(...known) >= RIPPLE_STRENGTH * 1.4;
}

/** Whether the step down to this pixel is one of many small ones, as on a button that is shaded from light to dark. */
function isShading(data: Uint8Array, at: number, width: number): boolean {
  const sign = Math.sign(data[at]! - data[at - width]!);
  const isGentle = (i: number): boolean => {
    const step = ((data[i] ?? NaN) - (data[i - width] ?? NaN)) * sign;
    return step >= 1 && step <= STEEPEST_SHADING;
  };
  let [first, last] = [at, at];
  while (isGentle(first - width)) first -= width;
  while (isGentle(last + width)) last += width;
  return isGentle(at) && last - first >= (SHORTEST_SHADING - 1) * width;
}

/** Sorts pixels, which come in order, into their rows or columns. Those of line `n` lie from `starts[n]` to the next. */
function byLine(pixels: Int32Array, { width, height }: Grey, direction: keyof Rules) {
  const isAcross = direction === 'across';
  const starts = new Int32Array((isAcross ? height : width) + 2);
  const lines = new Int32Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) {
    lines[at] = isAcross ? pixels[at]! / width : pixels[at]! % width;
    starts[lines[at]! + 2]!++;
  }
  for (let line = 2; line < starts.length; line++) starts[line]! += starts[line - 1]!;
  const sorted = new Int32Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) sorted[starts[lines[at]! + 1]!++] = pixels[at]!;
  return { sorted, starts };
}

/** Runs of pixels that are all lighter, or all darker, than their neighbours on one side, and are no part of a letter. */
function edgesOf(page: Page, mask: Uint8Array, direction: keyof Rules, span = 0): Rule[] {
  const { width, height, data } = page.luma;
  const [count, sideways, along] = direction === 'across' ? [height, width, 1] : [width, 1, width];
  const shortest = Math.max(7, Math.round(page.unit * (span ? 1.1 : 0.6)));
  const edges: Rule[] = [];
  const [ahead, apart] = [span * sideways, (2 * span + 1) * sideways];
  const { sorted, starts } = byLine(stepsIn(data, FAINTEST_STEP + span, apart), page.luma, direction);
  for (let at = 1 + span; at < count - span; at++) {
    // A step is listed at its far pixel, which lies `span` lines on.
    for (let first = starts[at + span]!, end = starts[at + span + 1]!; first < end; first++) {
      const start = sorted[first]!;
      const sign = data[start]! > data[start - apart]! ? 1 : -1;
      let last = start;
      let hits = 0;
      let sum = 0;
      let inText = 0;
      let throughWord = 0;
      for (let next = first; next < end && sorted[next]! - last <= (LONGEST_GAP + 1) * along; next++) {
        const i = sorted[next]!;
        const step = (data[i]! - data[i - apart]!) * sign;
        if (step < 0) continue;
        last = i;
        first = next;
        hits++;
        sum += step;
        if (mask[i - ahead]! >= IN_TEXT) inText++;
        if (mask[i - ahead] === THROUGH_WORD) throughWord++;
      }
      if (hits < shortest) continue;
      const length = (last - start) / along + 1;
      if (hits < length * 0.75 || inText >= hits * 0.8 || throughWord >= hits * 0.12) continue;
      if (direction === 'across' && !span && [start + 2, last - 2].every((i) => isShading(data, i, width))) continue;
      const strength = sum / hits;
      const isDoubtful = page.noisy && strength < RIPPLE_STRENGTH;
      const sample = isDoubtful && everyNth(start - ahead, last - ahead, Math.ceil(hits / 24) * along);
      if (sample && !survivesNoise(page.luma, mask, sample, sideways)) continue;
      const from = (start - ahead - at * sideways) / along;
      edges.push({ from, to: from + length, near: at, far: at, strength });
    }
  }
  return edges;
}

function everyNth(first: number, last: number, stride: number): number[] {
  const some = [];
  for (let at = first; at <= last; at += stride) some.push(at);
  return some;
}

function withoutRipples(edges: readonly Rule[]): Rule[] {
  return edges.filter((edge, index) => {
    if (edge.strength >= RIPPLE_STRENGTH * 1.5) return true;
    for (const step of [-1, 1]) {
      for (let i = index + step; edges[i] && Math.abs(edges[i]!.near - edge.near) <= RIPPLE_REACH; i += step) {
        const other = edges[i]!;
        if (other.strength > edge.strength * 2.5 && sharedLength(other, edge) > lengthOf(edge) * 0.7) return false;
      }
    }
    return true;
  });
}

/** A line has two edges, and a bevel or a blurred line has more. */
function merged(edges: readonly Rule[], reach: number): Rule[] {
  const rules: Rule[] = [];
  let open: Rule[] = [];
  let position = -1;
  for (const edge of edges) {
    if (edge.near !== position) open = open.filter((rule) => edge.near - rule.far <= reach);
    position = edge.near;
    const rule = open.find(
      (other) =>
        edge.near - other.near <= reach * 2.5 &&
        sharedLength(other, edge) >= Math.max(lengthOf(other), lengthOf(edge)) * 0.85 - 2 * reach &&
        sharedLength(other, edge) > 0,
    );
    if (rule) {
      rule.from = Math.min(rule.from, edge.from);
      rule.to = Math.max(rule.to, edge.to);
      rule.far = edge.far;
      rule.strength = Math.max(rule.strength, edge.strength);
    } else {
      rules.push(edge);
      open.push(edge);
    }
  }
  return rules;
}

/** A floating label or a group's title interrupts the border that it stands on. */
function bridgeTitles({ across, down }: Rules, { lines, unit }: Page): void {
  for (const rule of across) {
    if (lengthOf(rule) < 1.5 * unit) continue;
    const title = lines.find(
      ({ box, text }) =>
        text.length > 1 &&
        rule.near > box.y + 1 &&
        rule.far < bottomOf(box) &&
        Math.abs(rule.from - rightOf(box) - unit * 0.4) < unit * 0.9,
    )?.box;
    const corner = down.findLast(
      (side) =>
        title &&
        side.near < title.x + unit * 0.3 &&
        side.far > title.x - 2.5 * unit &&
        Math.abs(side.from - rule.near) < unit,
    );
    if (corner) rule.from = corner.near;
  }
}

/** Compression smears a faint step over several pixels, each too small to count alone. */
function softEdges(page: Page, mask: Uint8Array, direction: keyof Rules, sharp: readonly Rule[]): Rule[] {
  const soft = edgesOf(page, mask, direction, SOFT_SPAN).filter((edge) => edge.strength < RIPPLE_STRENGTH);
  const outdoes = (other: Rule, edge: Rule, reach: number): boolean =>
    Math.abs(other.near - edge.near) <= reach && sharedLength(other, edge) > lengthOf(edge) * 0.7;
  const kept: Rule[] = [];
  for (const edge of soft.sort((a, b) => b.strength * lengthOf(b) - a.strength * lengthOf(a))) {
    if (
      !kept.some((other) => outdoes(other, edge, 3)) &&
      !sharp.some((other) => outdoes(other, edge, RIPPLE_REACH - 1))
    )
      kept.push(edge);
  }
  return kept;
}

export const rulesOf = oncePer((page: Page): Rules => {
  const mask = textMask(page);
  const find = (direction: keyof Rules): Rule[] => {
    const edges = edgesOf(page, mask, direction);
    const all = page.noisy ? [...withoutRipples(edges), ...softEdges(page, mask, direction, edges)] : edges;
    return merged(
      all.sort((a, b) => a.near - b.near),
      Math.max(2, Math.round(page.unit / 6)),
    );
  };
  const rules = { across: find('across'), down: find('down') };
  bridgeTitles(rules, page);
  return rules;
});
