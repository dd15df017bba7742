import { areaOf, bottomOf, boundsOf, encloses, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { boxBetween, holdsCentre, middleX, shareIn, unionOf } from '../../desktop/spans.ts';
import { brightestIn, clip } from '../pixels/luma.ts';
import { marksIn } from './marks.ts';
import type { Page } from './page.ts';
import { lengthOf, rulesOf } from './rules.ts';
import type { Rule } from './rules.ts';

/** Something drawn over the rest of a picture: a dialog, a menu, a calendar or a toast. */
export interface Panel {
  readonly box: FrameBox;
  /** The part of the picture that takes no input while it is open. Absent unless it is a dialog. */
  readonly shutsOut?: FrameBox;
}

type Span = [from: number, to: number];

/** In text heights. */
const MIN_SIZE = { width: 6, height: 3 };
/** How far a rounded corner cuts its sides short, in text heights. */
const MAX_RADIUS = 1.8;
/** How bright a dimmed page is at most, against its dialog. A grey page may be as bright as one under a light scrim. */
const DIMMED = { plainly: 0.72, lightly: 0.86 };
/** In text heights. Buttons that stand close together look like a lower panel on a page. */
const MIN_UNDIMMED_HEIGHT = 6;
/** Of the picture. A remote desktop may show more than the dimmed window. */
const MIN_SCRIM_SHARE = 0.25;
const MIN_DIMMED_TEXTS = 3;
/** A submenu's arrow is narrower than a close button, and a main window's three buttons are wider. */
const CLOSE_ASPECT = { least: 0.8, most: 3.2 };

/** A side has a gap wherever something of its own shade lies beside it. */
function joined(rules: readonly Rule[], gap: number): Rule[] {
  const all: Rule[] = [];
  for (const rule of rules.toSorted((a, b) => a.near - b.near || a.from - b.from)) {
    const last = all.at(-1);
    if (last?.near === rule.near && rule.from - last.to <= gap) last.to = Math.max(last.to, rule.to);
    else all.push({ ...rule });
  }
  return all;
}

/** Rectangles whose sides end at their corners, as a grid's cells do not, strongest first. One side may run on into a line of the page. */
function freeRectangles(page: Page): FrameBox[] {
  const { across, down } = rulesOf(page);
  const { unit } = page;
  const reach = MAX_RADIUS * unit;
  const uprights = joined(down, unit / 2).filter((rule) => lengthOf(rule) >= (MIN_SIZE.height - 1) * unit);
  const long = across.filter((rule) => lengthOf(rule) >= (MIN_SIZE.width - 2) * unit);
  const found = uprights.flatMap((left) =>
    uprights.flatMap((right) => {
      const [from, to] = [Math.max(left.from, right.from), Math.min(left.to, right.to)];
      const uneven = [left.from - right.from, left.to - right.to].filter((off) => Math.abs(off) >= unit).length;
      if (uneven > 1 || to - from < (MIN_SIZE.height - 1) * unit || right.near - left.far < MIN_SIZE.width * unit)
        return [];
      const spans = long.filter((rule) => rule.from < left.near + reach && rule.to > right.far - reach);
      const strongest = (least: number, most: number) =>
        spans.filter(({ near, far }) => far >= least && near <= most).sort((a, b) => b.strength - a.strength)[0];
      const [top, bottom] = [strongest(from - reach, from + 4), strongest(to - 4, to + reach)];
      const runsOn = (rule: Rule) => rule.from < left.near - reach || rule.to > right.far + reach;
      if (!top || !bottom || uneven + [top, bottom].filter(runsOn).length > 1) return [];
      const strength = [left, right, top, bottom].reduce((sum, rule) => sum + rule.strength, 0);
      return [{ box: boxBetween(left.near, top.near, right.far, bottom.far), strength }];
    }),
  );
  return found.sort((a, b) => b.strength - a.strength).map(({ box }) => box);
}

/** The lines of the page that run up to a box and no further: on its left, on its right, above and below. */
function linesCutBy(page: Page, box: FrameBox): Rule[][] {
  const { across, down } = rulesOf(page);
  const { unit } = page;
  const cut = (rules: readonly Rule[], crossing: readonly Rule[], [from, to]: Span, [start, end]: Span) => {
    const passing = rules.filter(
      (rule) => rule.near > from + unit && rule.far < to - unit && lengthOf(rule) > 1.5 * unit,
    );
    // A neighbour's own border ends at its corner.
    const isClosed = (rule: Rule, at: number) =>
      crossing.some(
        (other) =>
          (other.far < start - 1 || other.near > end + 1) &&
          Math.abs(other.near - at) < unit / 2 &&
          [other.from, other.to].some((corner) => Math.abs(corner - rule.near) < unit / 2),
      );
    const endsAt = (side: 'from' | 'to', edge: number) =>
      passing.filter((rule) => Math.abs(rule[side] - edge) <= 3 && !isClosed(rule, rule[side]));
    return [endsAt('to', start), endsAt('from', end)];
  };
  const [xs, ys]: Span[] = [
    [box.x, rightOf(box)],
    [box.y, bottomOf(box)],
  ];
  return [...cut(across, down, ys!, xs!), ...cut(down, across, xs!, ys!)];
}

/** The dimmed page around a box. A browser's own bars lie outside it. */
function scrimAround(page: Page, box: FrameBox): FrameBox | undefined {
  const { luma, unit, lines } = page;
  const coversLines = linesCutBy(page, box).flat().length > 1;
  const limit = brightestIn(luma, grow(box, -3)) * (coversLines ? DIMMED.lightly : DIMMED.plainly);
  const isDim = (strip: FrameBox) => clip(luma, strip) !== undefined && brightestIn(luma, strip) < limit;
  const step = Math.round(unit);
  let [left, top, right, bottom] = [box.x - 3, box.y - 3, rightOf(box) + 3, bottomOf(box) + 3];
  const widen = () => {
    while (isDim(boxBetween(left - step, top, left, bottom))) left -= step;
    while (isDim(boxBetween(right, top, right + step, bottom))) right += step;
  };
  widen();
  // A dark sidebar lies on one side only.
  if (box.x - left < 2 * unit || right - rightOf(box) < 2 * unit) return undefined;
  // A scrim ends at a window's edge, where the blank space of a dark page ends at its text.
  const isEdge = (x: number) =>
    x < 2 * step ||
    x > luma.width - 2 * step ||
    rulesOf(page).down.some((rule) => Math.abs(rule.near - x) < 2 * step && rule.from < top && rule.to > bottom);
  if (!isEdge(left) || !isEdge(right)) return undefined;
  // The window's border may have ended the last strip.
  while (isDim(boxBetween(left + step, top - step, right - step, top))) top -= step;
  while (isDim(boxBetween(left + step, bottom, right - step, bottom + step))) bottom += step;
  const scrim = clip(luma, grow(boxBetween(left, top, right, bottom), step / 2));
  // A dark scrim leaves no text that can be read, but the page's lines still show.
  const dimmed = lines.filter(
    (line) => /\p{L}{3}/u.test(line.text) && scrim && holdsCentre(scrim, line.box) && !holdsCentre(box, line.box),
  );
  return dimmed.length >= (coversLines ? 0 : MIN_DIMMED_TEXTS) && bottom - top > box.height + 2 * unit
    ? scrim
    : undefined;
}

/** A bar with a title and a close button, and without the buttons that resize a main window. */
function hasDialogBar(page: Page, box: FrameBox): boolean {
  const { luma, unit, lines } = page;
  const title = lines.find((line) => /\p{L}{3}/u.test(line.text) && encloses({ ...box, height: 3.2 * unit }, line.box));
  if (!title) return false;
  const bar = { ...box, height: title.box.height + 2 * (title.box.y - box.y) };
  const end = boxBetween(
    Math.max(rightOf(title.box) + unit, rightOf(box) - 5 * bar.height),
    bar.y + 3,
    rightOf(box) - 3,
    bottomOf(bar) - 3,
  );
  const buttons = marksIn(luma, end, 40).filter(
    ({ width, height }) => Math.min(width, height) > unit * 0.4 && width < end.width - 2,
  );
  if (buttons.length === 0) return false;
  const all = unionOf(buttons);
  const aspect = all.width / all.height;
  return aspect > CLOSE_ASPECT.least && aspect < CLOSE_ASPECT.most && rightOf(box) - rightOf(all) < bar.height;
}

function panelAt(page: Page, box: FrameBox): Panel | undefined {
  const whole = boundsOf(page.luma);
  if (!encloses(whole, grow(box, page.unit / 2)) || !page.lines.some((line) => holdsCentre(box, line.box)))
    return undefined;
  const cuts = linesCutBy(page, box);
  const scrim = scrimAround(page, box);
  // A bright page in a dark frame is large, and stands off centre beside its sidebar.
  const isPage = (around: FrameBox) =>
    areaOf(box) > areaOf(around) * 0.4 &&
    Math.abs(middleX(around) - middleX(box)) > 2 * page.unit &&
    cuts.flat().length === 0;
  if (scrim && areaOf(scrim) > areaOf(whole) * MIN_SCRIM_SHARE && !isPage(scrim)) return { box, shutsOut: scrim };
  if (areaOf(box) > areaOf(whole) / 2 || box.height < MIN_UNDIMMED_HEIGHT * page.unit) return undefined;
  if (cuts.flat().length > 1 && hasDialogBar(page, box)) return { box, shutsOut: whole };
  // Tabs, or the rows of a table, may end at a frame that covers nothing. They do not come out on its other side.
  const [left = [], right = []] = cuts;
  const levels = left.map(({ near }) => near).filter((y) => right.some(({ near }) => Math.abs(near - y) <= 1));
  const crosses = (y: number) =>
    rulesOf(page).across.some(
      (rule) => Math.abs(rule.near - y) <= 2 && rule.from < middleX(box) && rule.to > middleX(box),
    );
  return levels.length > 0 && levels.filter(crosses).length < levels.length / 2 ? { box } : undefined;
}

/** Smallest first, which is most often the topmost. */
export const panelsOf = oncePer((page: Page): readonly Panel[] => {
  const panels: Panel[] = [];
  for (const box of freeRectangles(page)) {
    const known = panels.findIndex((other) => shareIn(other.box, box) > 0.7 && shareIn(box, other.box) > 0.7);
    const panel = panels[known]?.shutsOut ? undefined : panelAt(page, box);
    if (panel && known < 0) panels.push(panel);
    else if (panel?.shutsOut) panels[known] = panel;
  }
  // The body of a dialog, under its title, is no second one.
  const isPart = ({ box, shutsOut }: Panel) =>
    panels.some(
      (other) =>
        other.box !== box &&
        other.shutsOut &&
        shutsOut &&
        encloses(grow(other.box, 2), box) &&
        box.width > other.box.width * 0.85,
    );
  return panels.filter((panel) => !isPart(panel)).sort((a, b) => areaOf(a.box) - areaOf(b.box));
});
