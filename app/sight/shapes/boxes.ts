import { areaOf, grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { boxBetween, overlapY, shareIn } from '../../desktop/spans.ts';
import { levelAt } from '../pixels/luma.ts';
import type { Page } from './page.ts';
import { lengthOf, rulesOf, sharedLength } from './rules.ts';
import type { Rule } from './rules.ts';

/** Where a box may end: `near` closes the one on its left, and `far` opens the one on its right. */
type Side = Pick<Rule, 'near' | 'far' | 'strength'>;

const CARET_STRENGTH = 100;

/** Whether an upright rule joins a top and a bottom, at square or rounded corners. */
function joins(side: Rule, top: Rule, bottom: Rule, { unit, noisy }: Page): boolean {
  const height = bottom.near - top.far;
  if (Math.min(side.to, bottom.near) - Math.max(side.from, top.far) < height * 0.4) return false;
  if (noisy && side.strength < Math.min(top.strength, bottom.strength) * 0.25) return false;
  const slack = Math.max(3, unit * 0.3) + (noisy ? 2 : 0);
  const radius = Math.min(height * 0.4, unit * 1.4);
  const meets = (rule: Rule, shortBy: number): boolean => {
    const beyond = Math.max(rule.from - side.far, side.near - rule.to);
    const passesOn = beyond < -2 * slack - (side.far - side.near);
    // A caret or a selection stops short of the border, where a divider touches it.
    if (passesOn) return shortBy <= (side.strength > CARET_STRENGTH && !noisy ? 0 : slack - 1);
    if (shortBy < -2 * slack) return beyond <= 1 + (noisy ? 1 : 0);
    // A rounded corner cuts both of its rules short.
    return shortBy <= radius + 1 && beyond >= shortBy * 0.5 - slack - 1 && beyond <= Math.max(0, shortBy) + 2 * slack;
  };
  return meets(top, side.from - top.far) && meets(bottom, bottom.near - side.to);
}

/** The round end of a pill, which has no upright rule. */
function capOf(top: Rule, bottom: Rule, end: 'from' | 'to', { luma, unit }: Page): Side | undefined {
  const height = bottom.near - top.far;
  if (height > 5 * unit || Math.abs(top[end] - bottom[end]) > Math.max(3, height * 0.2)) return undefined;
  const outward = end === 'from' ? -1 : 1;
  const step = Math.max(4, Math.min(top.strength, bottom.strength) * 0.35);
  const reachAt = (share: number): number | undefined => {
    const y = top.far + height * share;
    for (let reach = Math.round(height * 0.6); reach >= -2; reach--) {
      const x = top[end] + outward * reach;
      if (Math.abs(levelAt(luma, x, y) - levelAt(luma, x + 2 * outward, y)) >= step) return reach;
    }
    return undefined;
  };
  const [upper, middle, lower] = [reachAt(0.15), reachAt(0.5), reachAt(0.85)];
  if (upper === undefined || middle === undefined || lower === undefined) return undefined;
  if (Math.abs(upper - lower) > 3 || middle < upper - 1 || (middle > 3 && middle - upper < height * 0.05))
    return undefined;
  const x = top[end] + outward * (middle - 1);
  return { near: x, far: x, strength: top.strength };
}

function sidesOf(top: Rule, bottom: Rule, uprights: readonly Rule[], page: Page): Side[] {
  const sides: Side[] = uprights.filter((side) => joins(side, top, bottom, page));
  const reach = page.unit * 0.6;
  if (!sides[0] || sides[0].far > Math.max(top.from, bottom.from) + reach) {
    const cap = capOf(top, bottom, 'from', page);
    if (cap) sides.unshift(cap);
  }
  if (sides[0] && sides.at(-1)!.near < Math.min(top.to, bottom.to) - reach) {
    const cap = capOf(top, bottom, 'to', page);
    if (cap) sides.push(cap);
  }
  return sides;
}

/** No box has words across its sides or its bottom. A label may stand on its top. */
function cutsText(box: FrameBox, { lines }: Page): boolean {
  const outer = grow(box, 2);
  return lines.some(
    (line) =>
      overlapY(line.box, box) > 0 &&
      line.box.y >= outer.y &&
      line.words.some((word) => word.text.length > 1 && shareIn(box, word.box) > 0.1 && shareIn(outer, word.box) < 0.8),
  );
}

function boxesUnder(top: Rule, below: readonly Rule[], uprights: readonly Rule[], page: Page): FrameBox[] {
  const { unit } = page;
  const boxes: FrameBox[] = [];
  const passed: Rule[] = [];
  for (const bottom of below) {
    if (sharedLength(top, bottom) < unit * 0.7) continue;
    const comparable = Math.min(top.strength, bottom.strength) > Math.max(top.strength, bottom.strength) * 0.12;
    if (page.noisy && !comparable && lengthOf(bottom) < lengthOf(top) * 0.8) continue;
    if (bottom.near - top.far >= unit * 0.95) {
      const sides = sidesOf(top, bottom, uprights, page);
      for (let i = 1; i < sides.length; i++) {
        const [left, right] = [sides[i - 1]!.far, sides[i]!.near];
        const divided = passed.some(
          (rule) =>
            rule.from <= Math.max(left, bottom.from) + unit * 0.3 && rule.to >= Math.min(right, bottom.to) - unit * 0.3,
        );
        const strengths = [top, bottom, sides[i - 1]!, sides[i]!].map(({ strength }) => strength);
        // Ripples beside a real border close small false boxes against it.
        if (
          page.noisy &&
          right - left < 4 * unit &&
          Math.min(...strengths) < Math.max(12, Math.max(...strengths) * 0.3)
        )
          continue;
        const box = grow(boxBetween(left, top.far, right, bottom.near), 1);
        if (right - left >= unit * 0.9 && !divided && !cutsText(box, page)) boxes.push(box);
      }
      if (sharedLength(top, bottom) >= lengthOf(top) - 2) break;
    }
    passed.push(bottom);
  }
  return boxes;
}

/** Every rectangle that rules enclose and none divides, smallest first. A double border gives one box. */
export const boxesOf = oncePer((page: Page): readonly FrameBox[] => {
  const { across, down } = rulesOf(page);
  const reach = page.unit * 1.6;
  const found = across.flatMap((top, index) => {
    const uprights = down.filter(
      (side) =>
        side.from <= top.far + reach &&
        side.to > top.far &&
        side.far >= top.from - reach &&
        side.near <= top.to + reach,
    );
    return uprights.length > 0 || lengthOf(top) > 1.5 * page.unit
      ? boxesUnder(top, across.slice(index + 1), uprights, page)
      : [];
  });
  const margin = Math.max(4, page.unit * 0.4);
  const boxes: FrameBox[] = [];
  for (const box of found.sort((a, b) => areaOf(a) - areaOf(b))) {
    const repeats = (other: FrameBox): boolean =>
      Math.abs(other.x - box.x) <= margin && shareIn(grow(other, margin), box) > 0.99;
    if (!boxes.some(repeats)) boxes.push(box);
  }
  return boxes;
});
