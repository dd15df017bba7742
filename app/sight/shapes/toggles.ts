import { areaOf, bottomOf, encloses, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { boxBetween, middleX, middleY, overlapY, shareIn } from '../../desktop/spans.ts';
import { colourfulness, inkIn, levelAround, levelAt, medianLevel } from '../pixels/luma.ts';
import { marksIn, marksOf, stencilOf } from './marks.ts';
import type { Page } from './page.ts';
import type { Control } from '../scene.ts';
import { isSwitch, knobOf } from './switches.ts';
import type { Word } from '../text/reading.ts';

/** What a reader makes of a checkbox, a radio button or a tick. */
const BOX_READINGS = 'Oo0D@®©□■•vVxX×✓/-−';

/** How far each outline lies from its middle, in one direction. */
const OUTLINES = {
  square: (across: number, down: number) => 1 / Math.max(across, down),
  circle: () => 1,
  diamond: (across: number, down: number) => 1 / (across + down),
};

/** How much of an outline is drawn. */
function drawnShare({ luma, noisy }: Page, box: FrameBox, shape: keyof typeof OUTLINES): number {
  const outside = levelAround(luma, box);
  const [halfWidth, halfHeight] = [(box.width - 1) / 2, (box.height - 1) / 2];
  const samples = 24;
  let drawn = 0;
  for (let i = 0; i < samples; i++) {
    const angle = ((i + 0.5) * 2 * Math.PI) / samples;
    const stretch = OUTLINES[shape](Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle)));
    const standsOut = (inset: number): boolean => {
      const x = box.x + halfWidth + Math.cos(angle) * stretch * (halfWidth - inset);
      const y = box.y + halfHeight + Math.sin(angle) * stretch * (halfHeight - inset);
      return Math.abs(levelAt(luma, x, y) - outside) >= (noisy ? 12 : 8);
    };
    if (standsOut(0) || standsOut(0.8) || (noisy && standsOut(1.6))) drawn++;
  }
  return drawn / samples;
}

/** A circle leaves its corners empty farther in than a rounded square does. */
function isRound({ luma }: Page, box: FrameBox): boolean {
  const outside = levelAround(luma, box);
  const inkAt = (x: number, y: number): number => Math.abs(levelAt(luma, x, y) - outside);
  const along = (share: number): number => {
    const [x, y] = [box.x + (box.width - 1) * share, box.y + (box.height - 1) * share];
    return inkAt(x, box.y) + inkAt(x, bottomOf(box) - 1) + inkAt(box.x, y) + inkAt(rightOf(box) - 1, y);
  };
  return along(0.2) + along(0.8) < along(0.5) * 0.7;
}

/** Whether one background runs all the way round. */
function standsClear({ luma }: Page, { x, y, width, height }: FrameBox): boolean {
  const sides = [
    { x, y: y - 3, width, height: 2 },
    { x, y: y + height + 1, width, height: 2 },
    { x: x - 3, y, width: 2, height },
    { x: x + width + 1, y, width: 2, height },
  ].map((side) => medianLevel(luma, side));
  const [darkest = 0, dark = 0, light = 0, lightest = 0] = sides.sort((a, b) => a - b);
  return Math.min(light - darkest, lightest - dark) < 24 && lightest - darkest < 90;
}

function isLetter({ lines, unit }: Page, mark: FrameBox): boolean {
  const claims = ({ text, box, characters: [first, second] }: Word): boolean => {
    if (shareIn(grow(box, 1), mark) < 0.3 && shareIn(mark, box) < 0.9) return false;
    if (shareIn(grow(mark, 2), box) > 0.9 && first && first.probability < 0.6) return false;
    // A box that the reader took for a word's first letter stands clear of the others.
    const minGap = /^(?:[√✓×_.•□■]|J\p{Lu}\p{Ll})/u.test(text) ? 1 : unit * 0.25;
    if (second) return !(box.x >= mark.x - 1 && second.box.x - rightOf(mark) > minGap);
    const isSmallLetter = mark.height < unit * 0.9 && /[\p{L}\d•]/u.test(text);
    if (isSmallLetter || mark.width < mark.height - 1) return true;
    return first !== undefined && first.probability > 0.9 && !BOX_READINGS.includes(text);
  };
  return lines.some(({ box, words }) => overlapY(box, mark) > 0 && words.some(claims));
}

function switchAt(page: Page, mark: FrameBox): Control | undefined {
  const fits =
    mark.width > mark.height * 1.5 && isSwitch(page, mark) && !isLetter(page, mark) && standsClear(page, mark);
  return fits ? { kind: 'checkbox', box: mark } : undefined;
}

/** A pale track shows only to the faintest search, and its knob alone passes for a radio button. */
function paleSwitchBefore(page: Page, text: FrameBox): Control[] {
  const { luma, unit, noisy } = page;
  const region = boxBetween(text.x - 6 * unit, middleY(text) - 1.6 * unit, text.x - 1, middleY(text) + 1.6 * unit);
  const isWhole = (mark: FrameBox) => encloses(grow(region, -1), mark) && text.x - rightOf(mark) < 2.2 * unit;
  return noisy
    ? []
    : marksIn(luma, region, 4)
        .filter(isWhole)
        .flatMap((mark) => switchAt(page, mark) ?? []);
}

function toggleAt(page: Page, mark: FrameBox): Control | undefined {
  const { width, height } = mark;
  if (width > height * 1.5) return switchAt(page, mark);
  // Some programs enlarge their text and not their checkboxes.
  if (height < Math.max(8, Math.min(10, page.unit * 0.68), page.unit * 0.48) || height > page.unit * 2.4)
    return undefined;
  if (
    Math.abs(width - height) > (page.noisy ? Math.max(2, height * 0.14) : Math.max(1, height * 0.08)) ||
    isLetter(page, mark)
  )
    return undefined;
  if (!standsClear(page, mark)) return undefined;
  if (drawnShare(page, mark, 'square') < 0.85 && drawnShare(page, mark, 'circle') < 0.9) {
    const isDiamond = drawnShare(page, mark, 'diamond') >= 0.9 && drawnShare(page, mark, 'square') < 0.5;
    return isDiamond && !page.noisy ? { kind: 'radio', box: mark } : undefined;
  }
  return { kind: isRound(page, mark) ? 'radio' : 'checkbox', box: mark };
}

const outermost = (toggles: readonly Control[]): Control[] =>
  toggles.filter(
    ({ box }) => !toggles.some((other) => areaOf(other.box) > areaOf(box) && shareIn(other.box, box) > 0.8),
  );

/** The checkbox or radio button in a small region, looked for at several strengths of outline. */
export function toggleIn(page: Page, region: FrameBox): Control | undefined {
  const isWhole = (mark: FrameBox): boolean =>
    mark.x > region.x + 1 &&
    mark.y > region.y + 1 &&
    bottomOf(mark) < bottomOf(region) - 1 &&
    (rightOf(mark) < rightOf(region) - 1 || (page.noisy && mark.height < page.unit * 1.5));
  const steps = page.noisy ? [60, 40, 24, 14] : [60, 24, 8];
  const found = steps.flatMap((step) =>
    marksIn(page.luma, region, step)
      .filter(isWhole)
      .flatMap((mark) => toggleAt(page, mark) ?? []),
  );
  const [first] = found;
  return (
    first && (found.find(({ box }) => box.height > first.box.height * 1.35 && shareIn(box, first.box) > 0.8) ?? first)
  );
}

export const togglesOf = oncePer((page: Page): readonly Control[] => {
  const { unit, lines } = page;
  const plain = marksOf(page).flatMap((mark) => toggleAt(page, mark) ?? []);
  // Faint outlines, and those blurred into their label, need a closer search.
  const faint = lines.flatMap(({ box, text }) => {
    if (!/\p{L}{2}/u.test(text)) return [];
    const region = boxBetween(box.x - 3.4 * unit, middleY(box) - 1.4 * unit, box.x, middleY(box) + 1.4 * unit);
    const [toggle = toggleIn(page, region)] = paleSwitchBefore(page, box);
    const known =
      toggle &&
      plain.some((other) => other.box.height > toggle.box.height * 0.75 && shareIn(other.box, toggle.box) > 0.6);
    return toggle && !known ? [toggle] : [];
  });
  return outermost([
    ...plain,
    ...faint.filter((toggle, i) => faint.findIndex(({ box }) => shareIn(box, toggle.box) > 0.5) === i),
  ]);
});

/** A radio button's dot looks the same turned a quarter, which a round icon seldom does. */
function isDot({ luma }: Page, box: FrameBox, contrast: number): boolean {
  const [x, y] = [middleX(box) - 0.5, middleY(box) - 0.5];
  let [difference, count] = [0, 0];
  for (let across = -box.width / 2 + 0.5; across < box.width / 2; across++) {
    for (let down = -box.height / 2 + 0.5; down < box.height / 2; down++, count++) {
      difference += Math.abs(levelAt(luma, x + across, y + down) - levelAt(luma, x - down, y + across));
    }
  }
  return difference / count < contrast * 0.3;
}

/** A tick leaves corners empty, and a cross the middles of the sides. */
function isSquare({ luma }: Page, { x, y, width, height }: FrameBox, ground: number): boolean {
  const isInk = (across: number, down: number) =>
    Math.abs(levelAt(luma, x + (width - 1) * across, y + (height - 1) * down) - ground) > 60;
  return [0, 0.5, 1].every((along) => [0, 1].every((side) => isInk(along, side) && isInk(side, along)));
}

/** A square that stands just clear of the border. */
function holdsSquare(page: Page, box: FrameBox): boolean {
  const square = grow(box, -Math.max(2, Math.round(box.height * 0.14)));
  return isSquare(page, square, levelAround(page.luma, square, 1));
}

/** `on` is a tick, a cross, a dot or a knob. `partial` is a dash or a small square. `filled` is colour with no mark. */
export type ToggleMark = 'on' | 'off' | 'partial' | 'filled';

/** Undefined where it is unclear, as for a grey fill or an icon. */
export function markOfToggle(page: Page, box: FrameBox): ToggleMark | undefined {
  if (box.width > box.height * 1.5) {
    const knob = knobOf(page, box);
    return knob && (knob === 'right' ? 'on' : 'off');
  }
  const { luma, bitmap, noisy } = page;
  const round = isRound(page, box);
  const inset = Math.max(2, Math.round(box.height * (round ? 0.27 : 0.22)));
  const inner = boxBetween(box.x + inset, box.y + inset, rightOf(box) - inset, bottomOf(box) - inset);
  const fill = medianLevel(luma, inner);
  const { contrast } = inkIn(luma, inner, fill);
  const outside = levelAround(luma, box);
  if (contrast < (noisy ? 48 : 30)) {
    const centre = levelAt(luma, middleX(box), middleY(box));
    const apart = Math.abs(centre - outside);
    const coloured = colourfulness(bitmap, inner) > colourfulness(bitmap, grow(box, 4)) + 25;
    if (!coloured && (apart < 60 || (centre > 235 && outside > 150))) return 'off';
    // A dark theme often leaves its checkboxes light.
    if (!coloured && !round && centre > outside) return 'off';
    // The square that means "some" stands clear of the border.
    const edge = Math.max(2, Math.round(box.height * 0.15));
    const isFilled = coloured && Math.abs(levelAround(luma, grow(box, -edge - 1), 1) - centre) < 12;
    return round ? 'on' : isFilled ? 'filled' : coloured || holdsSquare(page, box) ? 'partial' : undefined;
  }
  if (round && isDot(page, inner, contrast)) return 'on';
  const rim = levelAround(luma, inner, 1);
  const mark = stencilOf(luma, inner, rim);
  if (!mark || contrast < 55) return !round && holdsSquare(page, box) ? 'partial' : undefined;
  const solid = mark.ink.length > areaOf(mark.box) * 0.88;
  // A bevelled ring's light side is lost on a light page, which puts its dot off the middle.
  const isSpot = mark.parts.length === 1 && mark.ink.length > areaOf(mark.box) * 0.7;
  if (round && isSpot && Math.abs(mark.box.width - mark.box.height) <= 1) return 'on';
  // A tick or a cross is one stroke. An icon of a page has several.
  const isOneStroke = mark.parts.some(
    (part) => part.width >= mark.box.width * 0.6 && part.height >= mark.box.height * 0.6,
  );
  if (!isOneStroke) return undefined;
  if (!round && isSquare(page, mark.box, rim)) return 'partial';
  if (!solid && mark.box.height >= inner.height * 0.4) return 'on';
  return !round && mark.box.width >= mark.box.height ? 'partial' : undefined;
}
