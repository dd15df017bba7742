import { bottomOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import {
  areLevel,
  boxBetween,
  holdsCentre,
  inLines,
  middleX,
  middleY,
  overlapX,
  overlapY,
  unionOf,
} from '../../desktop/spans.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import { lengthOf, rulesOf } from '../../sight/shapes/rules.ts';
import type { Rule } from '../../sight/shapes/rules.ts';
import type { Scene } from '../../sight/scene.ts';
import { hasDigit } from '../../values/text.ts';
import { boxesAround } from '../boxes.ts';
import { isWorded, phrasesOf, phrasesWithin, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';

/** The tallest row, in text heights. */
const TALLEST_ROW = 7.5;

/** Long rules, with those of neighbouring cells joined end to end. The borders of lone fields and buttons are left out. */
const tableRules = oncePer((scene: Scene): readonly Rule[] => {
  const page = pageOf(scene);
  const { unit } = page;
  const joined: Rule[] = [];
  for (const rule of rulesOf(page).across.toSorted((a, b) => a.from - b.from)) {
    const before = joined.find((other) => Math.abs(other.near - rule.near) <= 1 && rule.from - other.to <= unit * 0.45);
    if (before) before.to = Math.max(before.to, rule.to);
    else joined.push({ ...rule });
  }
  const lone = scene
    .controls()
    .filter(
      ({ box, cell }) =>
        !cell && box.width < 30 * unit && inLines(phrasesWithin(scene, box)).every((line) => line.length < 2),
    );
  const bordersOne = (rule: Rule): boolean =>
    lone.some(
      ({ box, underlined }) =>
        Math.min(underlined ? Infinity : Math.abs(box.y - rule.near), Math.abs(bottomOf(box) - rule.far)) <= 3 &&
        rule.from >= box.x - 3 &&
        rule.to <= rightOf(box) + 3,
    );
  const runsAlongText = ({ from, to, near }: Rule): boolean =>
    phrasesOf(scene).some(
      ({ box }) =>
        near >= box.y - 2 &&
        near <= bottomOf(box) + 3 &&
        overlapX(box, { ...box, x: from, width: to - from }) > (to - from) * 0.7,
    );
  return joined
    .filter((rule) => lengthOf(rule) >= 8 * unit && !bordersOne(rule) && !runsAlongText(rule))
    .sort((a, b) => a.near - b.near);
});

const covers = (rule: Rule, box: FrameBox): boolean => rule.from <= middleX(box) && rule.to >= middleX(box);

function rulesAround(scene: Scene, box: FrameBox): { above: Rule[]; below: Rule[] } {
  const rules = tableRules(scene).filter((rule) => covers(rule, box));
  return {
    above: rules.filter((rule) => rule.far <= middleY(box)).reverse(),
    below: rules.filter((rule) => rule.near > middleY(box)),
  };
}

/** Lines of headings that start over again, as those of two tables side by side do, and where each repeat begins. */
const repeatedHeadings = oncePer((scene: Scene): readonly FrameBox[] =>
  inLines(phrasesOf(scene).filter(({ text }) => /\p{L}{2}/u.test(text))).flatMap((line) =>
    line.flatMap(({ text, box }, at) => {
      const first = line.findIndex((other) => other.text === text);
      const repeats =
        first < at - 1 &&
        line[first + 1]?.text === line[at + 1]?.text &&
        (first === 0 || line[first - 1]?.text !== line[at - 1]?.text);
      const isTop = !phrasesOf(scene).some(
        (other) =>
          areAligned(other.box, box) &&
          other.box.y < box.y &&
          box.y - other.box.y < 2.6 * unitOf(scene) &&
          other.box.height <= box.height,
      );
      return repeats && isTop ? [box] : [];
    }),
  ),
);

function betweenRepeatedHeadings(scene: Scene, anchor: FrameBox): [left: number, right: number] {
  const above = repeatedHeadings(scene).filter((start) => bottomOf(start) < anchor.y);
  const level = phrasesOf(scene).filter(({ box }) => areLevel(box, anchor));
  const edges = above.map(
    (start) =>
      Math.min(start.x, ...level.filter(({ box }) => overlapX(box, start) > 0).map(({ box }) => box.x)) -
      unitOf(scene) * 0.5,
  );
  return [
    Math.max(0, ...edges.filter((x) => x <= anchor.x)),
    Math.min(scene.bitmap.width, ...edges.filter((x) => x > anchor.x)),
  ];
}

/** The stretch around a point that a table's rules cover. It ends at a gutter, where most of them stop. */
function ruledStretch(rules: readonly Rule[], x: number, width: number, gap: number): [left: number, right: number] {
  const counts = new Int16Array(width);
  for (const { from, to } of rules) for (let at = Math.max(0, from); at < to; at++) counts[at]!++;
  const fewest = (counts[Math.floor(x)] ?? 0) * 0.4;
  const end = (step: number): number => {
    let last = Math.floor(x);
    for (let at = last; at >= 0 && at < width && Math.abs(at - last) <= gap; at += step)
      if (counts[at]! > fewest) last = at;
    return last;
  };
  return [end(-1), end(1) + 1];
}

/** How far sideways the table or panel that holds a text reaches. */
function widthOfTable(scene: Scene, anchor: FrameBox): [left: number, right: number] {
  const unit = unitOf(scene);
  let [left, right] = betweenRepeatedHeadings(scene, anchor);
  const level = phrasesOf(scene).filter(({ box }) => overlapY(box, anchor) > -unit);
  const nearby = phrasesOf(scene).filter(({ box }) => overlapY(box, anchor) > -8 * unit);
  // One column alone is no table: a grid may rule each of its columns separately.
  const holdsRow = (from: number, to: number): boolean =>
    inLines(nearby.filter(({ box }) => box.x >= from && box.x < to)).some((line) => line.length > 1);
  const standsApart = (panel: FrameBox): boolean =>
    !scene
      .controls()
      .some(({ box }) => box !== panel && overlapY(box, panel) > unit && Math.abs(overlapX(box, panel)) < unit * 0.55);
  // A column's line can close a box with the table's frame, and the row's cells go on beyond it.
  const cutsRow = (panel: FrameBox): boolean =>
    scene.controls().some(({ box, cell }) => cell && areLevel(box, anchor) && Math.abs(overlapX(box, panel)) <= 2);
  const panels = boxesAround(scene, anchor).filter(({ box, cell }) => !cell && box.height > 5 * unit && !cutsRow(box));
  const panel = panels.find(({ box }) => holdsRow(box.x, rightOf(box)) || standsApart(box))?.box;
  if (panel) [left, right] = [Math.max(left, panel.x), Math.min(right, rightOf(panel))];

  const near = tableRules(scene).filter((rule) => Math.abs(rule.near - middleY(anchor)) < 10 * unit);
  const over = tableRules(scene).findLast((rule) => rule.near < anchor.y && covers(rule, anchor));
  if (!over) return [left, right];
  const closes = (x: number) =>
    rulesOf(pageOf(scene)).down.some(
      ({ near: at, from, to }) =>
        Math.abs(at - x) <= 2 && from <= anchor.y && to >= bottomOf(anchor) && to - from > 5 * unit,
    );
  // What stands beside a framed table is no part of it, however close.
  if (closes(over.from) && closes(over.to) && holdsRow(over.from, over.to))
    [left, right] = [Math.max(left, over.from), Math.min(right, over.to)];
  const rules = near.includes(over)
    ? near
    : [over, ...tableRules(scene).filter((rule) => rule !== over && Math.abs(rule.near - over.near) < 4 * unit)];
  const [from, to] = ruledStretch(rules, middleX(anchor), scene.bitmap.width, unit * (pageOf(scene).noisy ? 1 : 0.5));
  if (!holdsRow(from, to)) return [left, right];
  const isRuledItself = (box: FrameBox): boolean => rules.some((rule) => covers(rule, box) && !covers(rule, anchor));
  if (level.some(({ box }) => box.x > to && isRuledItself(box))) right = Math.min(right, to);
  if (level.some(({ box }) => rightOf(box) < from && (isRuledItself(box) || rightOf(box) < from - 2 * unit)))
    left = Math.max(left, from);
  return [left, right];
}

/** The lines that stand closer to a text than the rows around them do: a cell of several lines. */
function paragraphOf(scene: Scene, anchor: FrameBox): FrameBox {
  const unit = unitOf(scene);
  const column = phrasesOf(scene)
    .map(({ box }) => box)
    .filter((box) => overlapX(box, anchor) > 0 && Math.abs(middleY(box) - middleY(anchor)) < 12 * unit)
    .filter((box, index, all) => index === 0 || !areLevel(box, all[index - 1]!));
  const at = column.findIndex((box) => areLevel(box, anchor));
  const pitch = (index: number): number =>
    column[index] && column[index + 1] ? middleY(column[index + 1]!) - middleY(column[index]) : Infinity;
  const tightest = Math.min(pitch(at - 1), pitch(at));
  if (at < 0 || tightest > 1.9 * unit) return anchor;
  let [first, last] = [at, at];
  while (pitch(first - 1) <= tightest + unit * 0.3) first--;
  while (pitch(last) <= tightest + unit * 0.3) last++;
  const gap = Math.min(pitch(first - 1), pitch(last));
  // Another such group follows, or these are simply the rows of a short table.
  const repeats = Math.min(pitch(first - 2), pitch(last + 1)) <= tightest + unit * 0.3;
  return last - first < 3 && gap >= tightest * 1.25 && gap < 5 * unit && repeats
    ? unionOf(column.slice(first, last + 1))
    : anchor;
}

/** Whether the band between two rules is one row, rather than a frame around several unruled ones. */
function isOneRow(scene: Scene, band: FrameBox, anchor: FrameBox, rules: ReturnType<typeof rulesAround>): boolean {
  const unit = unitOf(scene);
  if (band.height > TALLEST_ROW * unit) return false;
  const inside = phrasesOf(scene).filter((phrase) => isWorded(phrase) && holdsCentre(band, phrase.box));
  const others = inside.filter(({ box }) => !areLevel(box, anchor));
  if (others.length === 0) return true;
  const stackedAlike = (a: Phrase): boolean =>
    others.some((b) => b.text === a.text && overlapX(a.box, b.box) > 0 && b !== a && !areLevel(a.box, b.box));
  const shape = ({ text }: Phrase): string => text.replace(/\d/g, '0');
  const sameKind = (a: Phrase): boolean =>
    /\d{3}/.test(a.text) &&
    others.some(
      (b) =>
        b !== a &&
        shape(b) === shape(a) &&
        Math.abs(a.box.height - b.box.height) <= 1 &&
        overlapX(a.box, b.box) > 0 &&
        overlapX(a.box, anchor) > 0,
    );
  if (inside.some((phrase) => stackedAlike(phrase) || sameKind(phrase))) return false;
  const lone = inside.some(
    (a) =>
      Math.abs(middleY(a.box) - middleY(band)) < unit * 0.45 &&
      !inside.some((b) => !areLevel(a.box, b.box) && overlapX(a.box, b.box) > 0),
  );
  const holdsText = (a: Rule, b: Rule): boolean =>
    phrasesOf(scene).some(
      ({ box }) =>
        overlapX(box, anchor) > 0 && middleY(box) > Math.min(a.near, b.near) && middleY(box) < Math.max(a.near, b.near),
    );
  const pitches = [rules.above, rules.below].flatMap(([first, ...rest]) =>
    rest.slice(0, 2).flatMap((rule) => (holdsText(first!, rule) ? [Math.abs(rule.near - first!.near)] : [])),
  );
  return (
    (lone && band.height < 4.6 * unit) ||
    pitches.some((pitch) => pitch > band.height * 0.7 && pitch < band.height * 1.4) ||
    (lone && pitches.length > 2)
  );
}

/** The row that a text stands in: between its rules or stripes if it has any, and never wider than its table. */
export function rowAround(scene: Scene, anchor: FrameBox): FrameBox {
  const [left, right] = widthOfTable(scene, anchor);
  const rules = rulesAround(scene, anchor);
  const [top, bottom] = [rules.above[0], rules.below[0]];
  const unit = unitOf(scene);
  if (top && bottom) {
    const band = boxBetween(left, top.far, right, bottom.near);
    if (isOneRow(scene, band, anchor, rules)) return band;
  }
  const text = paragraphOf(scene, anchor);
  const margin = unit * 0.3;
  // The first and last rows of a table may have a rule on one side only.
  const [first, second] =
    top && rules.above[1] && (!bottom || bottom.near - top.far > TALLEST_ROW * unit) ? rules.above : rules.below;
  const pitch = first && second ? Math.abs(first.near - second.near) : Infinity;
  if (first && pitch < TALLEST_ROW * unit && Math.abs(first.near - middleY(anchor)) < pitch) {
    const band = boxBetween(
      left,
      first === top ? first.far : first.near - pitch,
      right,
      first === top ? first.far + pitch : first.near,
    );
    if (isOneRow(scene, band, anchor, rules) && Math.abs(middleY(band) - middleY(text)) < unit) return band;
  }
  return boxBetween(
    left,
    Math.max(text.y - margin, top?.far ?? 0),
    right,
    Math.min(bottomOf(text) + margin, bottom?.near ?? Infinity),
  );
}

export const isInRow = (row: FrameBox, box: FrameBox): boolean =>
  holdsCentre(row, box) ||
  (overlapX(row, box) > box.width / 2 && overlapY(row, box) >= row.height * 0.9 && box.height < row.height * 2);

export const phrasesOfRow = (scene: Scene, row: FrameBox): Phrase[] =>
  phrasesOf(scene).filter((phrase) => isWorded(phrase) && holdsCentre(row, phrase.box));

/** Whether two texts line up as the cells of one column do. */
export const areAligned = (a: FrameBox, b: FrameBox, slack = 3): boolean =>
  Math.min(Math.abs(a.x - b.x), Math.abs(rightOf(a) - rightOf(b)), Math.abs(middleX(a) - middleX(b))) <= slack;

/** Whether two rows have the same columns. */
export function shareColumns(scene: Scene, a: FrameBox, b: FrameBox): boolean {
  const [ours, theirs] = [phrasesOfRow(scene, a), phrasesOfRow(scene, b)];
  const slack = unitOf(scene) * 0.3;
  const shared = ours.filter(({ box }) => theirs.some((other) => areAligned(box, other.box, slack))).length;
  return shared >= Math.max(Math.min(2, ours.length, theirs.length), Math.min(ours.length, theirs.length) * 0.6, 1);
}

/** Whether a row has neighbours with the same columns. Two short lines of words may be a menu bar over some tabs. */
export function isTableRow(scene: Scene, row: FrameBox): boolean {
  const cells = phrasesOfRow(scene, row);
  if (cells.length < 2) return false;
  const isPlain = cells.length > 2 || cells.some(({ text }) => hasDigit(text));
  const reach = (isPlain ? 1 : 2) * (row.height + 2.5 * unitOf(scene));
  const others = inLines(
    phrasesOf(scene).filter(({ box }) => !holdsCentre(row, box) && holdsCentre(grow(row, 0, reach), box)),
  );
  const alike = others.filter((line) =>
    line.some(({ box }) => shareColumns(scene, row, { ...row, y: box.y, height: box.height })),
  );
  return alike.length >= (isPlain ? 1 : 2);
}
