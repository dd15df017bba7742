import { bottomOf, grow, rightOf, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { areLevel, boxBetween, holdsCentre, middleY, overlapX, overlapY, shareIn } from '../../desktop/spans.ts';
import { boxesOf } from './boxes.ts';
import { arrowOf, operatorOf } from './glyphs.ts';
import { inkIn, levelAround, medianLevel } from '../pixels/luma.ts';
import { marksIn, stencilOf } from './marks.ts';
import type { Page } from './page.ts';
import { lengthOf, rulesOf } from './rules.ts';
import type { Rule } from './rules.ts';
import type { Control } from '../scene.ts';
import type { TextLine } from '../text/reading.ts';
import { togglesOf } from './toggles.ts';

/** In grey levels. */
const GREY_CONTRAST = 170;

/** What Tk and Motif draw on a menu of options: a small bar that is lit from above and casts a shadow. */
function isRaisedBar({ luma, unit }: Page, mark: FrameBox): boolean {
  const { width, height } = mark;
  if (height < 4 || height > unit * 0.8 || width < height * 1.5 || width > unit * 2) return false;
  const rowAt = (y: number) => medianLevel(luma, { ...mark, y, height: 1 }) - levelAround(luma, mark);
  return rowAt(mark.y) > 15 && rowAt(bottomOf(mark) - 1) < -15;
}

/** The arrows, or the plus and minus, at the right end of a box. */
function endingOf(page: Page, box: FrameBox): Pick<Control, 'kind' | 'arrows'> {
  const { luma, unit, lines } = page;
  if (box.height > 5 * unit) return { kind: 'box' };
  const end = boxBetween(
    Math.max(box.x + 1, rightOf(box) - 3.2 * unit),
    box.y + 1,
    rightOf(box) - 1,
    bottomOf(box) - 1,
  );
  const inWord = (mark: FrameBox): boolean =>
    lines.some(
      (line) =>
        overlapY(line.box, mark) > 0 &&
        line.words.some((word) => word.box.width > mark.width + unit * 0.5 && shareIn(grow(word.box, 1), mark) > 0.6),
    );
  const marks = marksIn(luma, end, 36);
  const bar = marks.find((mark) => mark.x > box.x + 1.5 * unit && isRaisedBar(page, mark));
  if (bar) return { kind: 'dropdown', arrows: bar };
  const arrows = marks
    .filter((mark) => mark.width >= 4 && mark.width <= 1.6 * unit && mark.x > end.x && !inWord(mark))
    .flatMap((mark) => {
      const stencil = stencilOf(luma, mark);
      const way = stencil && arrowOf(stencil);
      if (way) return [{ way, mark }];
      const halves = stencil?.parts.length === 2 ? stencil.parts.map((part) => stencilOf(luma, part)) : [];
      return halves.flatMap((half) => (half && arrowOf(half) ? [{ way: arrowOf(half), mark }] : []));
    });
  const down = arrows.find(({ way }) => way === 'down');
  if (!down) return { kind: 'box' };
  return { kind: arrows.some(({ way }) => way === 'up') ? 'spinner' : 'dropdown', arrows: down.mark };
}

const abutsRight = (a: FrameBox, b: FrameBox, gap: number): boolean =>
  b.x > a.x && Math.abs(b.x - rightOf(a)) <= gap && Math.abs(a.y - b.y) <= gap && Math.abs(a.height - b.height) <= gap;
const abutsBelow = (a: FrameBox, b: FrameBox, gap: number): boolean =>
  b.y > a.y && Math.abs(b.y - bottomOf(a)) <= gap && Math.abs(a.x - b.x) <= gap && Math.abs(a.width - b.width) <= gap;

/** The highlight on a field's selected text is no control. */
function isSelection(box: FrameBox, boxes: readonly FrameBox[], { lines, unit }: Page): boolean {
  const hugsText = lines.some((line) => holdsCentre(box, line.box) && box.width - line.box.width < unit * 0.6);
  return hugsText && boxes.some((outer) => outer !== box && outer.height < 4.5 * unit && shareIn(outer, box) > 0.9);
}

function holdsStepSign({ luma, unit }: Page, box: FrameBox): boolean {
  const stencil = stencilOf(luma, grow(box, -4));
  return stencil !== undefined && ['+', '−'].includes(operatorOf(stencil, unit) ?? '');
}

/** A button at a field's end whose own outline was not made out: it has a far side, or a spinner's two arrows. */
function openButton(page: Page, field: FrameBox): FrameBox[] {
  const { unit } = page;
  const side = rulesOf(page).down.findLast(
    (rule) =>
      rule.near > rightOf(field) + unit * 0.6 &&
      rule.near < rightOf(field) + unit * 2 &&
      Math.abs(rule.from - field.y) < unit * 0.5 &&
      Math.abs(rule.to - bottomOf(field)) < unit * 0.5,
  );
  const strip = boxBetween(rightOf(field) - 1, field.y, side?.far ?? rightOf(field) + unit * 1.5, bottomOf(field));
  return side || endingOf(page, strip).kind === 'spinner' ? [strip] : [];
}

/** A dropdown's or spinner's buttons are often boxes of their own, at the end of the field. */
function withButtons(page: Page, field: FrameBox, boxes: readonly FrameBox[], taken: Set<FrameBox>): Control {
  const gap = Math.max(4, page.unit * 0.35);
  const after = (box: FrameBox): FrameBox[] =>
    boxes.filter(
      (other) =>
        other.width <= 3.2 * page.unit &&
        Math.abs(other.x - rightOf(box)) <= gap &&
        other.y >= box.y - gap &&
        bottomOf(other) <= bottomOf(box) + gap,
    );
  const own = endingOf(page, field);
  const closed = after(field);
  const isOpenEnded = own.kind === 'box' && field.width > field.height * 1.1;
  const buttons = !isOpenEnded ? [] : closed.length > 0 ? closed : openButton(page, field);
  const [first] = buttons;
  if (!first) return { ...own, box: field };
  const [second] = after(first);
  if (second && holdsStepSign(page, first) && holdsStepSign(page, second) && field.width > first.width * 1.15) {
    taken.add(first).add(second);
    return { kind: 'spinner', box: union(field, second), arrows: union(first, second) };
  }
  const ending = endingOf(page, buttons.reduce(union));
  if (ending.kind === 'box') return { ...own, box: field };
  for (const button of buttons) taken.add(button);
  return { kind: ending.kind, box: union(field, first), arrows: buttons.reduce(union) };
}

function boxControls(page: Page, toggles: readonly Control[]): Control[] {
  const all = boxesOf(page);
  const boxes = all.filter(
    (box) => !toggles.some((toggle) => shareIn(grow(toggle.box, 2), box) > 0.7) && !isSelection(box, all, page),
  );
  const gap = Math.max(4, page.unit * 0.3);
  const taken = new Set<FrameBox>();
  const beside = (box: FrameBox): FrameBox[] =>
    boxes.filter((other) => abutsRight(box, other, gap) || abutsRight(other, box, gap));
  const fillOf = oncePer((box: FrameBox) => medianLevel(page.luma, box));
  // One shaded box before one light one is a label and its field.
  const isInRowOfCells = (box: FrameBox): boolean =>
    beside(box).some(
      (other, _, all) => all.length > 1 || beside(other).length > 1 || Math.abs(fillOf(other) - fillOf(box)) < 6,
    );
  const controls = boxes.map((box): [FrameBox, Control] => {
    const control = withButtons(page, box, boxes, taken);
    const cell =
      control.kind === 'box' &&
      boxes.some((other) => abutsBelow(box, other, gap) || abutsBelow(other, box, gap)) &&
      isInRowOfCells(box);
    return [box, cell ? { ...control, cell } : control];
  });
  const kept = controls.filter(([box]) => !taken.has(box)).map(([, control]) => control);
  const isPart = (part: Control): boolean =>
    part.kind !== 'box' &&
    part.box.width <= 3.2 * page.unit &&
    kept.some((whole) => whole !== part && whole.kind === part.kind && shareIn(whole.box, part.box) > 0.8);
  // A field with its buttons, and the frame around both.
  const isRepeat = ({ kind, box }: Control, at: number): boolean =>
    kind !== 'box' &&
    kept
      .slice(0, at)
      .some((other) => other.kind === kind && shareIn(other.box, box) > 0.85 && shareIn(box, other.box) > 0.85);
  return kept.filter((control, at) => !isPart(control) && !isRepeat(control, at));
}

/** A line to write on: one that borders no box, underlines no link and does not rule a table. */
function underlinedField(rule: Rule, page: Page, boxes: readonly FrameBox[]): Control | undefined {
  const { unit, lines, luma } = page;
  if (lengthOf(rule) < 3 * unit || lengthOf(rule) > luma.width * 0.98 || rule.strength < 12) return undefined;
  const above = medianAlong(page, rule, rule.near - 2);
  const line = medianAlong(page, rule, (rule.near + rule.far - 1) / 2);
  // A line lighter than a light page is a highlight, or leads the eye from a label to its field.
  if (rule.far === rule.near || Math.abs(above - line) < 10 || (above > 128 && line > above)) return undefined;
  const strip = boxBetween(rule.from, rule.near - 2, rule.to, rule.far + 2);
  const borders = (box: FrameBox): boolean =>
    overlapX(box, strip) > Math.min(box.width, strip.width) * 0.6 &&
    [box.y, bottomOf(box)].some((y) => Math.abs(y - middleY(strip)) <= strip.height / 2 + unit * 0.3);
  const startsBelow = (box: FrameBox): boolean =>
    box.y > rule.near &&
    box.y - rule.near < unit &&
    Math.abs(box.width - strip.width) < unit &&
    overlapX(box, strip) > 0;
  const isEndButton = (box: FrameBox): boolean => box.width < 2 * unit && Math.abs(rightOf(box) - rule.to) < unit;
  if (boxes.some((box) => borders(box) && !isEndButton(box)) || (page.noisy && boxes.some(startsBelow)))
    return undefined;
  const band = boxBetween(rule.from, rule.near - 1.9 * unit, rule.to, rule.far);
  const tags = boxes.filter(
    (tag) => tag.height < 3 * unit && tag.width < band.width / 2 && shareIn(band, tag) > 0.5 && !isEndButton(tag),
  );
  // An empty field may show its grey label a little higher than its value will stand.
  const restsOnIt = ({ box: text }: TextLine): boolean =>
    Math.abs(text.x - rule.from) <= 3 &&
    bottomOf(text) < rule.near &&
    rule.near - text.y < Math.max(3 * unit, 3 * text.height) &&
    inkIn(luma, text).contrast < GREY_CONTRAST;
  const free = lines.filter((text) => !tags.some((tag) => holdsCentre(tag, text.box)));
  const inBand = free.filter((text) => shareIn(band, text.box) > 0.4);
  const written = inBand.length + tags.length > 0 ? inBand : free.filter(restsOnIt).slice(-1);
  const tops = [...written.map((text) => text.box.y - 1), ...tags.map((tag) => tag.y - 2)];
  const box = boxBetween(rule.from, Math.min(band.y, ...tops), rule.to, rule.far);
  const leadsToBox =
    written.length > 0 &&
    boxes.some((other) => overlapY(other, box) > unit && Math.abs(other.x - rule.to) < unit * 0.7);
  const rulesTable = rulesOf(page).across.some(
    (other) =>
      Math.abs(other.from - rule.from) + Math.abs(other.to - rule.to) <= 3 &&
      Math.abs(other.near - rule.near) < 4 * unit &&
      lines.filter(
        ({ text, box: words }) => text.length > 2 && holdsCentre({ ...box, y: other.near - box.height }, words),
      ).length > 1,
  );
  const isWritingLine =
    !leadsToBox &&
    !rulesTable &&
    written.filter(({ text }) => text.length > 1).length <= 1 &&
    written.every((text) => text.box.width <= box.width - unit);
  if (!isWritingLine && !cornerBox(rule, page)) return undefined;
  return { ...endingOf(page, box), box, underlined: true };
}

function medianAlong({ luma }: Page, rule: Rule, y: number): number {
  const row = Math.max(0, Math.round(y)) * luma.width;
  return luma.data.slice(row + rule.from, row + rule.to).sort()[lengthOf(rule) >> 1] ?? 0;
}

/** A sunken field's bottom and right are often as light as the page, which leaves only its top and its left. */
function cornerBox(top: Rule, page: Page): FrameBox | undefined {
  const { across, down } = rulesOf(page);
  const { unit } = page;
  const left = down.find(
    (side) =>
      Math.abs(side.near - top.from) <= unit * 0.4 &&
      side.from <= top.far + unit * 0.4 &&
      side.to > top.far + unit &&
      side.strength > top.strength * 0.4,
  );
  if (!left) return undefined;
  const next = across.find(
    (rule) => rule.near > top.far + unit && Math.abs(rule.from - top.from) <= 3 && rule.strength > 30,
  );
  return boxBetween(left.near, top.near, top.to, Math.min(left.to, next?.near ?? Infinity));
}

/** The other way round, a raised button may show only its bottom and its right. */
function raisedBox(bottom: Rule, page: Page): FrameBox | undefined {
  const { unit } = page;
  const right = rulesOf(page).down.find(
    (side) =>
      Math.abs(side.far - bottom.to) <= 2 &&
      Math.abs(side.to - bottom.far) <= 2 &&
      side.from < bottom.near - unit &&
      side.from > bottom.near - 3.2 * unit &&
      side.strength > bottom.strength * 0.7,
  );
  return right && boxBetween(bottom.from, right.from, bottom.to, bottom.far);
}

/** An empty square just before some words, too faint or too crowded to have been seen as a mark. */
function isEmptyTickBox({ luma, unit, lines }: Page, { kind, box, cell }: Control): boolean {
  if (kind !== 'box' || cell || Math.abs(box.width - box.height) > 1 || box.height > 1.4 * unit) return false;
  const labels = ({ box: words, text }: TextLine): boolean =>
    areLevel(words, box) && words.x > rightOf(box) && words.x - rightOf(box) < unit && /\p{L}{2}/u.test(text);
  const inside = grow(box, -3);
  return lines.some(labels) && inkIn(luma, inside, medianLevel(luma, inside)).contrast < 16;
}

export function controlsOf(page: Page): Control[] {
  // An icon on a button is no checkbox, whatever its outline.
  const isOnButton = (icon: FrameBox): boolean =>
    boxesOf(page).some(
      (box, _, all) =>
        box.height < 3.2 * page.unit &&
        box.width < 10 * page.unit &&
        shareIn(grow(box, -3), icon) === 1 &&
        !all.some((other) => abutsBelow(box, other, 4) || abutsBelow(other, box, 4)),
    );
  const isWhiteOnGrey = (box: FrameBox): boolean =>
    levelAround(page.luma, grow(box, -4), 1) >= 250 && levelAround(page.luma, box) < 245;
  // Large squares that all but touch take the digits of a code.
  const isCodeBox = (box: FrameBox): boolean =>
    box.height > 1.8 * page.unit &&
    box.width < 1.3 * box.height &&
    togglesOf(page).some(
      (other) =>
        other.kind === 'checkbox' && (abutsRight(box, other.box, page.unit) || abutsRight(other.box, box, page.unit)),
    );
  const toggles = togglesOf(page).filter(({ box }) => (!isOnButton(box) || isWhiteOnGrey(box)) && !isCodeBox(box));
  const open: Control[] = [];
  for (const rule of rulesOf(page).across) {
    const underlined = underlinedField(rule, page, boxesOf(page));
    const box = underlined && (cornerBox(rule, page) ?? raisedBox(rule, page));
    const field = box ? { ...endingOf(page, box), box } : underlined;
    if (
      field &&
      field.box.height < 8 * page.unit &&
      !open.some((other) => shareIn(grow(other.box, 3), field.box) > 0.6)
    )
      open.push(field);
  }
  const boxes = boxControls(page, toggles).map((control): Control =>
    isEmptyTickBox(page, control) ? { kind: 'checkbox', box: control.box } : control,
  );
  return [...toggles, ...boxes, ...open];
}
