import { bottomOf, grow, rightOf, union } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { oncePer } from '../desktop/once.ts';
import { areLevel, boxBetween, holdsCentre, least, middleX, middleY, shareIn, unionOf } from '../desktop/spans.ts';
import { clustered, marksIn } from '../sight/shapes/marks.ts';
import { pageOf } from '../sight/shapes/page.ts';
import type { Scene } from '../sight/scene.ts';
import type { Word } from '../sight/text/reading.ts';
import { monthNamed } from '../values/date.ts';
import { phrasesOf } from './text/phrases.ts';

const WEEK = 7;
/** These days have a week of their own month above and below them. */
const MIDDLE_DAYS = { from: 9, to: 20 };
/** Of the 21 days in three weeks. */
const MIN_DAYS_READ = 14;
/** `01/2027`, `2027-01`, `1月`. */
const MONTH_IN_FIGURES = /^(\d\d?)(?:[-/.]\d{4}|月)$|^\d{4}[-/.年](\d\d?)月?$/;
/** In grey levels. */
const ARROW_CONTRAST = 40;

/** One month of a date picker. */
export interface Calendar {
  readonly box: FrameBox;
  /** Counted from January of the year 0. Absent when its heading cannot be read. */
  readonly month?: number;
  /** What may turn the month or the year, from left to right. */
  readonly arrows: readonly FrameBox[];
  dayAt(day: number): FrameBox;
}

export const monthCount = (year: number, month: number): number => 12 * year + month - 1;

type Grid = Pick<Calendar, 'box' | 'dayAt'> & { readonly rowHeight: number };

function gridAround(anchor: Word, days: readonly Word[]): Grid | undefined {
  const { box } = anchor;
  const day = Number(anchor.text);
  const neighbour = (step: number, gap: (other: FrameBox) => number) => {
    const gaps = days.filter(({ text }) => Number(text) === day + step).map((other) => gap(other.box));
    return least(gaps, (each) => (each > box.height && each < 8 * box.height ? each : Infinity));
  };
  const width = neighbour(1, (other) => (areLevel(other, box) ? middleX(other) - middleX(box) : 0));
  const height = neighbour(WEEK, (other) =>
    holdsCentre(grow(box, 0, 999), other) ? middleY(other) - middleY(box) : 0,
  );
  if (!width || !height) return undefined;
  const cellAt = (column: number, row: number): FrameBox => {
    const [x, y] = [middleX(box) + column * width, middleY(box) + row * height];
    return boxBetween(x - width * 0.4, y - height * 0.4, x + width * 0.4, y + height * 0.4);
  };
  const readAt = (cell: FrameBox) => days.find((other) => holdsCentre(cell, other.box));
  const fitting = (column: number) =>
    [-1, 0, 1].filter((row) => Number(readAt(cellAt(column, row))?.text) === day + column + WEEK * row).length;
  const fitFrom = (first: number) =>
    Array.from({ length: WEEK }, (_, at) => fitting(first + at)).reduce((a, b) => a + b);
  const first = least([0, -1, -2, -3, -4, -5], (column) => -fitFrom(column))!;
  if (fitFrom(first) < MIN_DAYS_READ) return undefined;
  const cellOf = (other: number) => {
    const index = other - day - first;
    const row = Math.floor(index / WEEK);
    return cellAt(first + index - WEEK * row, row);
  };
  return {
    box: grow(
      unionOf([cellOf(1), cellOf(31), cellAt(first, 0), cellAt(first + WEEK - 1, 0)]),
      Math.round(width * 0.1),
      0,
    ),
    rowHeight: height,
    dayAt(wanted) {
      const read = readAt(cellOf(wanted));
      // A lone digit may go unread, or be misread under a ring. Its place follows from the other days.
      return read && Number(read.text) === wanted ? read.box : grow(cellOf(wanted), -Math.round(width * 0.1));
    },
  };
}

function withHeading(scene: Scene, words: readonly Word[], { box, rowHeight, dayAt }: Grid): Calendar {
  const { luma, unit } = pageOf(scene);
  // The row just above the days names the weekdays, and "Mar" there is a Tuesday.
  const above = boxBetween(box.x - unit, box.y - 3.5 * rowHeight, rightOf(box) + unit, box.y - 0.7 * rowHeight);
  const near = words.filter((word) => holdsCentre(above, word.box)).sort((a, b) => b.box.y - a.box.y);
  const monthIn = ({ text }: Word) => {
    const [, before, after] = MONTH_IN_FIGURES.exec(text) ?? [];
    const figure = Number(before ?? after ?? 0);
    return figure >= 1 && figure <= 12 ? figure : monthNamed(/\p{L}{3,}/u.exec(text)?.[0] ?? '?');
  };
  const yearIn = ({ text }: Word) => Number(/(?<!\d)(?:19|20|21)\d\d(?!\d)/.exec(text)?.[0] ?? 0);
  const year = near.find(yearIn);
  const month = year && near.find((word) => monthIn(word) > 0 && areLevel(word.box, year.box));
  if (!year || !month) return { box: union(box, above), arrows: [], dayAt };
  const band = { ...grow(year.box, 0, Math.round(unit * 0.6)), x: box.x - 2, width: box.width + 4 };
  const strokes = marksIn(luma, band, ARROW_CONTRAST).filter(
    (mark) => ![month, year].some((word) => shareIn(grow(word.box, 1, 4), mark) > 0.5),
  );
  // An arrow that opens a list points down, and so is wider than it is high. A border is a thin line.
  const arrows = clustered(strokes, unit * 0.3).filter(
    ({ width, height }) =>
      height >= unit * 0.5 && height < band.height - 2 && width > height * 0.3 && width < height * 1.45,
  );
  return {
    box: boxBetween(box.x, band.y, rightOf(box), bottomOf(box)),
    month: monthCount(yearIn(year), monthIn(month)),
    arrows: arrows.sort((a, b) => a.x - b.x),
    dayAt,
  };
}

/** Found by their days, which count on by one across and by seven down. */
export const calendarsIn = oncePer((scene: Scene): readonly Calendar[] => {
  const words = phrasesOf(scene).flatMap((phrase) => phrase.words);
  const days = words.filter(({ text }) => /^\d{1,2}$/.test(text));
  const grids: Grid[] = [];
  for (const anchor of days.length < MIN_DAYS_READ ? [] : days) {
    const day = Number(anchor.text);
    if (day < MIDDLE_DAYS.from || day > MIDDLE_DAYS.to || grids.some(({ box }) => holdsCentre(box, anchor.box)))
      continue;
    const grid = gridAround(anchor, days);
    if (grid) grids.push(grid);
  }
  return grids.map((grid) => withHeading(scene, words, grid));
});
