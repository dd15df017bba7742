import { bottomOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import {
  areLevel,
  boxBetween,
  holdsCentre,
  inLines,
  least,
  middleX,
  middleY,
  overlapX,
  unionOf,
} from '../../desktop/spans.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import { rulesOf } from '../../sight/shapes/rules.ts';
import type { Scene } from '../../sight/scene.ts';
import { hasDigit } from '../../values/text.ts';
import { boxesAround, buttonAround, hasInputFill, isToggle } from '../boxes.ts';
import { formOf, labelsToggle } from '../inputs/form.ts';
import { areOnOnePanel } from '../layers.ts';
import { isHeading, isLink } from '../text/appearance.ts';
import { phrasesWithin, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { unreadInk } from '../text/unread.ts';
import { isAmount } from '../text/wording.ts';
import { areAligned, phrasesOfRow } from './rows.ts';

/** Stretches of the x axis that some box covers. */
export function stretchesOf(boxes: readonly FrameBox[], gap = 0): FrameBox[] {
  const stretches: FrameBox[] = [];
  for (const box of boxes.toSorted((a, b) => a.x - b.x)) {
    const last = stretches.at(-1);
    if (last && overlapX(last, box) > -gap) stretches[stretches.length - 1] = unionOf([last, box]);
    else stretches.push(box);
  }
  return stretches;
}

/** The headings that stand on one line with this one, over a row's table. */
export function headingsBeside(scene: Scene, header: FrameBox, row: FrameBox): Phrase[] {
  const line = grow({ ...header, x: row.x, width: row.width }, 0, unitOf(scene) * 0.35);
  return phrasesOfRow(scene, line).filter(({ text, sure }) => text.length > 1 || sure);
}

/** Headings are often drawn as buttons, but touching ones. */
function isLoneButton(scene: Scene, text: FrameBox): boolean {
  const button = buttonAround(scene, text);
  if (!button || button.cell) return false;
  return !scene
    .controls()
    .some(
      ({ box }) =>
        box !== button.box &&
        areLevel(box, button.box) &&
        Math.abs(overlapX(box, button.box)) <= Math.max(4, unitOf(scene) * 0.45),
    );
}

/** Whether a text is the label of a field of its own, rather than the heading of a column of fields. */
function labelsFormField(scene: Scene, text: FrameBox, row: FrameBox): boolean {
  const claim = formOf(scene).settled.find(({ label, field }) => !field.cell && holdsCentre(text, label.box));
  if (!claim || claim.cost > 2 || !(claim.field.underlined || hasInputFill(scene, claim.field.box))) return false;
  return (
    claim.side !== 'above' ||
    !scene
      .controls()
      .some(({ box }) => holdsCentre(row, box) && overlapX(box, claim.field.box) > claim.field.box.width * 0.8)
  );
}

/** Whether a line of headings can be the one over a row: its columns fit, and nothing but such rows lies between them. */
export function headsRow(scene: Scene, header: FrameBox, row: FrameBox): boolean {
  if (middleY(header) >= row.y || middleX(header) < row.x || middleX(header) > rightOf(row)) return false;
  const unit = unitOf(scene);
  const headings = headingsBeside(scene, header, row);
  const columns = stretchesOf(headings.map(({ box }) => box));
  const cells = stretchesOf(phrasesOfRow(scene, row).map(({ box }) => box));
  if (columns.length < 2 || columns.length < cells.length * 0.5 || headings.some(({ text }) => text.endsWith(':')))
    return false;
  if (
    labelsFormField(scene, header, row) ||
    (labelsToggle(scene, header) &&
      !scene.controls().some((control) => isToggle(control) && holdsCentre(row, control.box))) ||
    isLoneButton(scene, header)
  )
    return false;
  if (unionOf(columns).width < unionOf([header, ...cells]).width * 0.4) return false;
  const straddles = (cell: FrameBox): boolean => columns.filter((column) => overlapX(column, cell) > 2).length > 1;
  if (cells.filter(straddles).length > cells.length * 0.3) return false;
  const between = boxBetween(row.x, header.y, rightOf(row), bottomOf(row));
  const lines = inLines(phrasesOfRow(scene, between));
  if (lines.slice(1, -1).some(([first, second]) => !second && isHeading(scene, first!) && straddles(first!.box)))
    return false;
  return lines.every(
    (line, i) => i === 0 || line[0]!.box.y - bottomOf(lines[i - 1]![0]!.box) < Math.max(5 * unit, row.height * 2.2),
  );
}

/** How many of a row's cells line up under one of these headings, less a penalty if they look like data. */
export function headingFit(scene: Scene, header: FrameBox, row: FrameBox): number {
  const headings = headingsBeside(scene, header, row);
  const cells = phrasesOfRow(scene, row);
  const slack = unitOf(scene) * 0.7;
  const linesUp = (heading: Phrase, cell: Phrase): boolean =>
    areAligned(heading.box, cell.box, slack) || overlapX(heading.box, cell.box) > 0;
  // A heading in the middle of a ruled column may stand clear of values that are set to one side.
  const spans = (inner: Phrase, peers: readonly Phrase[], other: Phrase): boolean => {
    const box = boxesAround(scene, inner.box)[0]?.box;
    if (!box || peers.some((peer) => peer !== inner && holdsCentre(box, peer.box))) return false;
    return overlapX(box, other.box) > other.box.width * 0.9;
  };
  const aligned = cells.filter((cell) =>
    headings.some((heading) => linesUp(heading, cell) || spans(heading, headings, cell) || spans(cell, cells, heading)),
  );
  // A spreadsheet numbers its row of headings too.
  const isData = headings.some(
    ({ text }, index) => (isAmount(text) && !(index === 0 && /^\d\d?$/.test(text))) || /\d{3}/.test(text),
  );
  return aligned.length / Math.max(cells.length, headings.length) - (isData ? 0.6 : 0);
}

/** From the headings down to the row and a little past it: what shows where the columns are. */
function bodyOf(scene: Scene, header: FrameBox, row: FrameBox, columns: readonly FrameBox[]): FrameBox[] {
  const area = boxBetween(row.x, bottomOf(header) + unitOf(scene) * 0.35, rightOf(row), bottomOf(row));
  const shapes = scene
    .controls()
    .filter(
      ({ box, cell }) =>
        !cell && holdsCentre(row, box) && box.height <= row.height * 1.8 && phrasesOfRow(scene, box).length === 0,
    );
  return [...phrasesOfRow(scene, area), ...shapes]
    .map(({ box }) => box)
    .filter((box) => columns.filter((column) => overlapX(column, box) > 0).length < 2);
}

/** A column of buttons or links often has no heading, and belongs to none. */
function holdsActions(scene: Scene, column: FrameBox): boolean {
  const texts = phrasesWithin(scene, column);
  const isAction = ({ text, box }: Phrase) =>
    text === texts[0]?.text && !hasDigit(text) && (isLoneButton(scene, box) || isLink(scene, box));
  return texts.length > 0 && texts.every(isAction);
}

/** A column's left and right: at its upright rules where it has them, and else halfway across the gutters. */
export function columnUnder(scene: Scene, header: FrameBox, row: FrameBox): [left: number, right: number] {
  const page = pageOf(scene);
  const { unit } = page;
  // A heading that could not be read still has its column.
  const unread = unreadInk(scene).filter(
    (box) => areLevel(box, header) && box.width > unit * 1.3 && overlapX(box, row) > 0 && overlapX(box, header) < -unit,
  );
  const columns = stretchesOf([header, ...unread, ...headingsBeside(scene, header, row).map(({ box }) => box)]);
  const at = columns.findIndex((column) => overlapX(column, header) > 0);
  const [before, own, after] = [columns[at - 1], columns[at]!, columns[at + 1]];
  const body = bodyOf(scene, header, row, columns);
  const crossed = (x: number): boolean => body.some((box) => box.x < x - 2 && rightOf(box) > x + 2);
  const dividers = rulesOf(page).down.filter(
    (rule) =>
      ((rule.from <= header.y + 2 && rule.to >= bottomOf(header) - 2) ||
        (rule.from <= row.y + 2 && rule.to >= bottomOf(row) - 2 && rule.to - rule.from > row.height * 2.5)) &&
      rule.to - rule.from > header.height + 1 &&
      !crossed(rule.near) &&
      areOnOnePanel(scene, { ...header, x: rule.near - 2, width: 1 }, { ...header, x: rule.far + 2, width: 1 }) &&
      (!page.noisy || rule.strength > 24 || rule.to - rule.from > 4 * unit),
  );
  const ruledLeft = dividers.findLast(
    (rule) => rule.far <= own.x && rule.far >= (before ? rightOf(before) : row.x),
  )?.far;
  const ruledRight = dividers.find(
    (rule) => rule.near >= rightOf(own) && rule.near <= (after?.x ?? rightOf(row)),
  )?.near;

  const stretches = stretchesOf(body, unit * 0.7);
  const isCovered = (column: FrameBox | undefined): boolean =>
    !column || stretches.some((stretch) => overlapX(stretch, column) > 0);
  const ownerOf = (stretch: FrameBox): FrameBox | undefined => {
    const over = least(columns, (column) => -overlapX(column, stretch));
    if (over && overlapX(over, stretch) > 0) return over;
    // Numbers set to the right of a heading that is set to the left, or the other way round.
    const left = columns.findLast((column) => column.x < stretch.x);
    const right = columns.find((column) => column.x > stretch.x);
    const isNearest = (column: FrameBox) => least(stretches, (other) => -overlapX(other, column)) === stretch;
    const owner = [left, right].find((column) => column && !isCovered(column) && isNearest(column));
    return holdsActions(scene, stretch) ? undefined : owner;
  };
  const mine = unionOf([own, ...stretches.filter((stretch) => ownerOf(stretch) === own)]);
  const others = [
    ...columns.filter((column) => column !== own),
    ...stretches.filter((stretch) => ownerOf(stretch) !== own),
  ];
  const leftEdge = Math.max(...others.filter((other) => middleX(other) < mine.x).map(rightOf));
  const rightEdge = Math.min(...others.filter((other) => middleX(other) > rightOf(mine)).map(({ x }) => x));
  // The table's frame is no divider when a column with no heading lies inside it.
  const framesMore = (from: number, to: number): boolean =>
    isCovered(own) &&
    (ruledLeft === undefined || ruledRight === undefined) &&
    others.some((other) => middleX(other) > from && middleX(other) < to);
  return [
    ruledLeft === undefined || framesMore(ruledLeft, mine.x)
      ? mine.x - Math.min(unit * 0.5, (mine.x - leftEdge) / 2)
      : ruledLeft,
    ruledRight === undefined || framesMore(rightOf(mine), ruledRight)
      ? rightOf(mine) + Math.min(unit * 0.5, (rightEdge - rightOf(mine)) / 2)
      : ruledRight,
  ];
}
