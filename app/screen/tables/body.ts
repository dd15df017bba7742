import { bottomOf, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import {
  boxBetween,
  holdsCentre,
  inLines,
  least,
  median,
  middleX,
  middleY,
  overlapX,
  unionOf,
} from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import { hasDigit, looseKey } from '../../values/text.ts';
import { checkedAt } from '../inputs/toggle-state.ts';
import { isWorded, phraseOf, phrasesOf, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { MAX_ROW_GAP } from './layout.ts';
import type { Column, Layout } from './layout.ts';
import { countIn } from './row-count.ts';
import { areAligned, rowAround } from './rows.ts';

export interface SeenCell {
  readonly text: string;
  readonly sure: boolean;
  /** The whole cell, and the ink in it. */
  readonly box: FrameBox;
  readonly ink?: FrameBox;
}

export interface SeenRow {
  readonly box: FrameBox;
  /** The middle of its text, which a scroll moves exactly. */
  readonly y: number;
  readonly cells: readonly SeenCell[];
  /** A text that went to no column, and may be a value that was lost. */
  readonly stray?: string;
}

export interface Body {
  readonly rows: readonly SeenRow[];
  /** A last row that adds the others up. */
  readonly total?: SeenRow;
}

const TOTAL = /^(?:grand |sub-?)?(?:totals?|sum|summe|gesamt\p{L}*|totale|totaal|somme)\b[^\d]*$/iu;

const shared = ({ left, right }: Column, box: FrameBox) => Math.min(right, rightOf(box)) - Math.max(left, box.x);

/** Each column's texts. One that runs on into the next column is parted between its words. */
function byColumn(columns: readonly Column[], phrases: readonly Phrase[]): { own: Phrase[][]; strays: Phrase[] } {
  const own = columns.map((): Phrase[] => []);
  const strays: Phrase[] = [];
  for (const phrase of phrases) {
    const touched = columns.filter((column) => shared(column, phrase.box) > 0);
    if (touched.length === 0) strays.push(phrase);
    const columnOf = (box: FrameBox) => touched.findLast(({ left }) => middleX(box) >= left) ?? touched[0];
    for (const column of touched) {
      const words = phrase.words.filter(({ box }) => columnOf(box) === column);
      if (words.length > 0)
        own[columns.indexOf(column)]!.push(
          phraseOf(
            words,
            words.every((word) => word.sure ?? phrase.sure),
          ),
        );
    }
  }
  return { own, strays };
}

/** A cell that holds a checkbox and no text. */
function toggleIn(scene: Scene, box: FrameBox): SeenCell | undefined {
  const toggle = scene.controls().find((control) => control.kind === 'checkbox' && holdsCentre(box, control.box));
  const isOn = toggle && checkedAt({ box: toggle.box }, { scene, origin: { x: 0, y: 0 } });
  return toggle && { text: isOn === undefined ? '' : isOn ? 'checked' : 'unchecked', sure: isOn !== undefined, box };
}

/** The cells that these columns have in a band of the picture. A doubtful sign by itself is an icon. */
export function rowIn(scene: Scene, { columns }: Layout, band: FrameBox): SeenRow {
  const phrases = phrasesOf(scene).filter(
    (phrase) => holdsCentre(band, phrase.box) && (isWorded(phrase) || (phrase.sure && phrase.text !== '|')),
  );
  const { own, strays } = byColumn(columns, phrases);
  const cells = own.map((texts, at): SeenCell => {
    const { left, right } = columns[at]!;
    const ink = texts.length > 0 ? unionOf(texts.map(({ box }) => box)) : undefined;
    const toggle = ink ? undefined : toggleIn(scene, boxBetween(left, band.y, right, bottomOf(band)));
    return (
      toggle ?? {
        text: inLines(texts)
          .flat()
          .map(({ text }) => text)
          .join(' '),
        sure: texts.every(({ sure }) => sure),
        box: boxBetween(
          Math.min(left, ink?.x ?? left),
          band.y,
          Math.max(right, ink ? rightOf(ink) : right),
          bottomOf(band),
        ),
        ink,
      }
    );
  });
  const isAmong = ({ box }: Phrase) =>
    box.x > columns[0]!.left && box.x < columns.at(-1)!.right + MAX_ROW_GAP * unitOf(scene);
  // A word between two columns is a button with no heading, unless it lines up with what a column holds in other rows.
  const linesUp = ({ box }: Phrase) =>
    phrasesOf(scene).filter(
      (other) =>
        Math.abs(other.box.y - box.y) < 4 * band.height &&
        overlapX(other.box, box) > 0 &&
        areAligned(other.box, box, 1) &&
        columns.some((column) => shared(column, other.box) > 0),
    ).length > 1;
  return {
    box: band,
    y: median(phrases.map(({ box }) => middleY(box))) ?? middleY(band),
    cells,
    stray: strays.find((phrase) => phrase.sure && isAmong(phrase) && (hasDigit(phrase.text) || linesUp(phrase)))?.text,
  };
}

function bandsIn(scene: Scene, area: FrameBox): FrameBox[] {
  const bands: FrameBox[] = [];
  const phrases = phrasesOf(scene).filter((phrase) => isWorded(phrase) && holdsCentre(area, phrase.box));
  const usual = median(phrases.map(({ box }) => box.height)) ?? 0;
  // Letters that are cut off by a border can be read as one scrap across two rows, which would make one of them.
  for (const line of inLines(phrases.filter(({ box, sure }) => sure || box.height < 2 * usual))) {
    const { box } = least(line, (phrase) => -phrase.box.height)!;
    const last = bands.at(-1);
    if (last && holdsCentre(last, box)) continue;
    const row = rowAround(scene, box);
    bands.push(boxBetween(area.x, Math.max(row.y, last ? bottomOf(last) : area.y), rightOf(area), bottomOf(row)));
  }
  return bands;
}

const filledIn = ({ cells }: SeenRow) => cells.filter(({ ink }) => ink);
const textOf = (row: SeenRow) =>
  filledIn(row)
    .map(({ text }) => text)
    .join(' ');

/** How many of a row's cells line up with their heading, or with the cells of other rows. */
function alignedIn(row: SeenRow, others: readonly SeenRow[], { columns }: Layout, slack: number): number {
  return row.cells.filter(({ ink }, at) => {
    const peers = others.flatMap((other) => (other === row ? [] : (other.cells[at]?.ink ?? [])));
    return ink && [columns[at]!.heading, ...peers].some((peer) => areAligned(ink, peer, slack));
  }).length;
}

/**
 * The rows of a table that are in view. `top` is the bottom of its headings, or undefined where those have scrolled
 * away. What stands around the table, such as filters, a pager or a status line, is left out.
 */
export function bodyOf(scene: Scene, layout: Layout, top: number | undefined): Body {
  const unit = unitOf(scene);
  const { header, columns } = layout;
  const all = bandsIn(scene, boxBetween(header.x, top ?? 0, rightOf(header), scene.bitmap.height)).map((band) =>
    rowIn(scene, layout, band),
  );
  const usual = median(all.map((row) => filledIn(row).length)) ?? 0;
  const repeatsHeadings = ({ cells }: SeenRow) =>
    cells.every(({ text }, at) => looseKey(text) === looseKey(columns[at]!.name));
  const isFilter = (row: SeenRow) =>
    filledIn(row).length > 1 && filledIn(row).every(({ text }) => /^(filter|search|suche)/i.test(text));
  const isPlain = (row: SeenRow) => {
    const [filled, aligned] = [filledIn(row).length, alignedIn(row, all, layout, unit * 0.35)];
    const isAround = repeatsHeadings(row) || isFilter(row) || (filled < usual && countIn(textOf(row)) !== undefined);
    return !isAround && aligned >= 2 && (aligned > filled * 0.6 || (all.length === 1 && filled === columns.length));
  };

  const runs: SeenRow[][] = [];
  all.forEach((row, at) => {
    const above = all[at - 1]?.box ?? header;
    if (at === 0 || row.box.y - bottomOf(above) > (MAX_ROW_GAP - 1) * unit) runs.push([]);
    runs.at(-1)!.push(row);
  });
  const isUnderHeadings = top !== undefined && (all[0]?.box.y ?? 0) - top < 2 * MAX_ROW_GAP * unit;
  const run =
    (top === undefined ? least(runs, (each) => -each.filter(isPlain).length) : isUnderHeadings ? runs[0] : []) ?? [];
  const plain = run.map(isPlain);
  let [first, last] = [plain.indexOf(true), plain.lastIndexOf(true)];
  if (first < 0)
    return { rows: run.length === 1 && filledIn(run[0]!).length === columns.length && !isFilter(run[0]!) ? run : [] };

  // A row with a single cell belongs to the table only where it keeps the others' pitch and lines up with them.
  const pitch =
    median(run.slice(first + 1, last + 1).map((row, at) => row.y - run[first + at]!.y)) ?? run[first]!.box.height;
  const goesOn = (row: SeenRow | undefined, from: SeenRow) =>
    row !== undefined &&
    Math.abs(Math.abs(row.y - from.y) - pitch) <= 2 &&
    alignedIn(row, run, layout, 2) === filledIn(row).length &&
    !repeatsHeadings(row) &&
    !isFilter(row) &&
    countIn(textOf(row)) === undefined;
  // What follows two lines that are no rows is something else, such as a form under the table.
  const gap = plain.findIndex(
    (is, at) =>
      at > first && at < last && !is && !goesOn(run[at], run[at - 1]!) && run[at + 1]!.y - run[at - 1]!.y > 2.3 * pitch,
  );
  if (gap > 0) last = gap - 1;
  while (goesOn(run[last + 1], run[last]!)) last++;
  while (goesOn(run[first - 1], run[first]!)) first--;
  const rows = run.slice(first, last + 1);
  const isTotal = (row: SeenRow | undefined) =>
    row !== undefined && TOTAL.test(filledIn(row)[0]?.text ?? '') && filledIn(row).length < Math.max(usual, 3);
  if (isTotal(rows.at(-1))) return { rows: rows.slice(0, -1), total: rows.at(-1) };
  return { rows, total: isTotal(run[last + 1]) ? run[last + 1] : undefined };
}
