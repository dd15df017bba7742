import type { Bitmap } from '../../desktop/frame.ts';
import type { FrameBox, Size } from '../../desktop/geometry.ts';
import { areAlike, coloursIn, difference, groundOf } from './colours.ts';
import type { Colour } from './colours.ts';
import { cellsBox } from './grid.ts';
import type { Grid } from './grid.ts';

/** A character that is told by its outline, since a text reader drops it or takes it for a part of the word before. */
export type Shape = '.' | ':' | '=' | '[' | '(';

/** The ink of a cell without its underline, its border or the cursor. */
export interface Glyph {
  /** Tight around the ink, in the picture's pixels. */
  readonly box: FrameBox;
  /** 0 to 255 for each pixel of the cell. */
  readonly coverage: Uint8Array;
  readonly colour: Colour;
  /** A bracket that closes has the shape of one that opens. */
  readonly shape?: Shape;
}

export interface Cell {
  readonly box: FrameBox;
  readonly ground: Colour;
  readonly glyph?: Glyph;
  /** The thickness of a line under the baseline: an underline, or an underscore. */
  readonly underline: number;
  /** That line is only the cell's last row of pixels. */
  readonly isUnderlineAtEdge?: boolean;
  /** How many lines run down all of its height: one for a border or a bar cursor, and two for a hollow cursor. */
  readonly uprights: number;
  /** Such a line runs down its middle, as the side of a drawn frame does. */
  readonly isUprightInside?: boolean;
  /** A line runs across it where a terminal draws none, as the border of a window's own field does. */
  readonly isCrossed?: boolean;
  /** Its glyph is a line from side to side: a part of a frame, or a hyphen in a narrow font. */
  readonly isDash?: boolean;
}

/** Summed over the three channels. Blue on black has more than twice this. */
const MIN_CONTRAST = { clean: 90, noisy: 165 };
const INKED = 110;

type Span = readonly [from: number, to: number];

export const isBracket = (cell: Cell | undefined): boolean => cell?.glyph?.shape === '[' || cell?.glyph?.shape === '(';

export function runsWhere(length: number, holds: (at: number) => boolean): Span[] {
  const runs: Span[] = [];
  for (let at = 0; at < length; at++) {
    if (!holds(at)) continue;
    const from = at;
    while (at < length && holds(at)) at++;
    runs.push([from, at]);
  }
  return runs;
}

/** One cell's ink, from which lines are erased. */
class Ink {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly coverage: Uint8Array,
  ) {}

  has(x: number, y: number): boolean {
    return x >= 0 && x < this.width && (this.coverage[y * this.width + x] ?? 0) >= INKED;
  }

  inRow(y: number): number {
    let count = 0;
    for (let x = 0; x < this.width; x++) count += Number(this.has(x, y));
    return count;
  }

  inColumn(x: number): number {
    let count = 0;
    for (let y = 0; y < this.height; y++) count += Number(this.has(x, y));
    return count;
  }

  /** With its soft edges. A tail that crosses the line stays. */
  eraseRows([from, to]: Span): void {
    for (let x = 0; x < this.width; x++) {
      if (this.has(x, from - 1) && this.has(x, to)) continue;
      for (let y = from - 1; y <= to; y++)
        if ((y >= from && y < to) || !this.has(x, y)) this.coverage[y * this.width + x] = 0;
    }
  }

  eraseColumns([from, to]: Span): void {
    for (let y = 0; y < this.height; y++) this.coverage.fill(0, y * this.width + from, y * this.width + to);
  }
}

function shapeOf(
  ink: Ink,
  bands: readonly Span[],
  [left, right]: Span,
  { baseline, capHeight }: Grid,
): Shape | undefined {
  const [top, bottom, width] = [bands[0]![0], bands.at(-1)![1], right - left];
  const areThin = bands.every(([from, to]) => to - from <= Math.max(2, capHeight * 0.34));
  const areDots = areThin && width <= Math.max(2, ink.width * 0.45) && bottom <= baseline + 1;
  if (areDots && bands.length === 2 && bottom >= baseline - capHeight * 0.3) return ':';
  if (areDots && bands.length === 1 && bottom >= baseline - 1) return '.';
  if (areThin && bands.length === 2 && width > ink.width * 0.55 && bottom < baseline) return '=';
  if (bands.length > 1 || bottom - top < capHeight || width > ink.width * 0.6 || ink.inRow((top + bottom) >> 1) > 3)
    return undefined;
  const isMirrored = [0, 1, 2].every(
    (at) => Math.abs(ink.inRow(top + at) - ink.inRow(bottom - 1 - at)) <= (at === 1 ? width : 1),
  );
  const [atLeft, atRight] = [left, right - 1].map((x) => ink.has(x, (top + bottom) >> 1));
  if (!isMirrored || atLeft === atRight) return undefined;
  return ink.inRow(top) >= width - 1 && ink.inRow(top) > ink.inRow(top + 2) ? '[' : '(';
}

/** Takes out what is no character, and says what that was. */
function eraseLines(
  ink: Ink,
  { baseline, capHeight }: Grid,
): Pick<Cell, 'underline' | 'isUnderlineAtEdge' | 'uprights' | 'isUprightInside'> {
  const { width, height } = ink;
  const uprights = runsWhere(
    width,
    (x) => ink.inColumn(x) + Number(!ink.has(x, 0) || !ink.has(x, height - 1)) === height,
  );
  const isBare = runsWhere(baseline - 1, (y) => ink.inRow(y) > 0).length === 0;
  const isLine = (y: number) => ink.inRow(y) >= (isBare ? width / 2 : width);
  const isOutside = (y: number) =>
    y >= baseline - Number(isBare) || y < baseline - capHeight - 1 || (y === 0 && uprights.length === 2);
  const lines = runsWhere(height, (y) => isOutside(y) && isLine(y));
  for (const line of lines) ink.eraseRows(line);
  for (const upright of uprights) ink.eraseColumns(upright);
  const under = lines.find(([from]) => from >= baseline - 1);
  return {
    underline: under ? under[1] - under[0] : 0,
    isUnderlineAtEdge: under?.[0] === height - 1,
    uprights: uprights.length,
    isUprightInside: uprights.some(([from, to]) => from > 1 && to < width - 1),
  };
}

/** A part of a drawn frame leaves the cell through its top or bottom and a side, or runs right across. */
function isFrame(ink: Ink, bands: readonly Span[], uprights: number): boolean {
  const { width, height } = ink;
  const reaching = runsWhere(height, (y) => ink.has(0, y) || ink.has(width - 1, y));
  const areLevel =
    reaching.length > 0 && reaching.every(([from, to]) => to - from <= 2 && Math.abs(from - height / 2) < 4);
  const isThin = bands.every(([from, to]) => to - from <= 2);
  const [top, bottom] = [bands[0]![0], bands.at(-1)![1]];
  const leaves = top === 0 ? bottom < height * 0.7 : bottom === height && top > height * 0.3;
  // What a blurred border leaves of itself is as high as the cell, as no letter is.
  const isTall =
    bands[0]![0] === 0 &&
    bands.at(-1)![1] === height &&
    runsWhere(width, (x) => ink.inColumn(x) > 0).every(([from, to]) => to - from <= 2);
  return isTall || (areLevel && (isThin ? uprights > 0 || ink.inRow(bands[0]![0]) === width : leaves));
}

/** What a cell's pixels show, with every box counted from its corner. */
function cellOf(colours: Int32Array, { width, height }: Size, grid: Grid, minContrast: number): Cell {
  const box = { x: 0, y: 0, width, height };
  const ground = groundOf(colours);
  const plain = { box, ground, underline: 0, uprights: 0 };
  const contrastOf = (colour: Colour) => difference(colour, ground);
  const colour = colours.reduce((most, each) => (contrastOf(each) > contrastOf(most) ? each : most));
  if (contrastOf(colour) < minContrast) return plain;
  const coverage = Uint8Array.from(colours, (each) => (255 * contrastOf(each)) / contrastOf(colour));
  const ink = new Ink(width, height, coverage);
  const isCrossed = runsWhere(grid.baseline - 1, (y) => ink.inRow(y) === width).some(
    ([from, to]) => to > 1 && Math.abs((from + to) / 2 - height / 2) > Math.max(2, height * 0.15),
  );
  const lines = { ...eraseLines(ink, grid), isCrossed };
  const bands = runsWhere(height, (y) => ink.inRow(y) > 0);
  // What lies wholly under the baseline is the end of a neighbour's underline.
  if ((bands[0]?.[0] ?? height) >= grid.baseline) return { ...plain, ...lines };
  const isFramePart = isFrame(ink, bands, lines.uprights);
  const isDash = isFramePart && !lines.uprights && bands.length === 1 && bands[0]![1] - bands[0]![0] <= 2;
  if (isFramePart && !isDash) return { ...plain, uprights: 1 };
  const columns = runsWhere(width, (x) => ink.inColumn(x) > 0);
  const [left, right, top, bottom] = [columns[0]![0], columns.at(-1)![1], bands[0]![0], bands.at(-1)![1]];
  // A blurred picture spills each cell over its edges.
  const isSpill = bottom <= 2 || right <= 1 || left >= width - 1;
  if (isSpill) return { ...plain, ...lines };
  const tight = { x: left, y: top, width: right - left, height: bottom - top };
  return {
    ...plain,
    ...lines,
    isDash,
    glyph: { box: tight, coverage, colour, shape: shapeOf(ink, bands, [left, right], grid) },
  };
}

/** The edge of a neighbour's fill is no line of this cell's. */
function withoutSpill(cell: Cell, beside: readonly (Cell | undefined)[], below: Cell | undefined): Cell {
  const differs = (other: Cell | undefined) => other !== undefined && !areAlike(other.ground, cell.ground);
  if (!cell.uprights && !cell.underline) return cell;
  return {
    ...cell,
    uprights: !cell.isUprightInside && beside.some(differs) ? 0 : cell.uprights,
    underline: cell.isUnderlineAtEdge && differs(below) ? 0 : cell.underline,
  };
}

/** A frame's line goes on in the next cell, as a hyphen does not. */
function withFrames(cells: readonly Cell[]): Cell[] {
  const isLine = (cell: Cell | undefined) => cell && (cell.isDash || (cell.uprights > 0 && !cell.glyph));
  return cells.map((cell, at) =>
    cell.isDash && (isLine(cells[at - 1]) || isLine(cells[at + 1]))
      ? { box: cell.box, ground: cell.ground, underline: 0, uprights: 1 }
      : cell,
  );
}

/** Row by row. A scrollbar at either side counts as a border. */
export function cellsOf(bitmap: Bitmap, grid: Grid, isNoisy = false): Cell[][] {
  // A screen has thousands of cells, and seldom a hundred that differ.
  const known = new Map<string, Cell>();
  const cellAt = (box: FrameBox): Cell => {
    const { x, y, width } = box;
    const colours = coloursIn(bitmap, box);
    const key = `${width} ${Buffer.from(colours.buffer).toString('latin1')}`;
    const cell = known.get(key) ?? cellOf(colours, box, grid, MIN_CONTRAST[isNoisy ? 'noisy' : 'clean']);
    known.set(key, cell);
    const { glyph } = cell;
    return {
      ...cell,
      box,
      glyph: glyph && { ...glyph, box: { ...glyph.box, x: x + glyph.box.x, y: y + glyph.box.y } },
    };
  };
  const rows = Array.from({ length: grid.rows }, (_, row) =>
    withFrames(Array.from({ length: grid.columns }, (_, column) => cellAt(cellsBox(grid, row, column, column + 1)))),
  );
  const isDrawn = ({ glyph, uprights }: Cell) => (glyph && glyph.box.height >= grid.cellHeight - 1) || uprights > 0;
  for (const column of [0, 1, grid.columns - 2, grid.columns - 1]) {
    if (rows.filter((cells) => isDrawn(cells[column]!)).length < rows.length / 2) continue;
    for (const cells of rows) cells[column] = { ...cells[column]!, glyph: undefined, underline: 0, uprights: 1 };
  }
  return rows.map((cells, row) =>
    cells.map((cell, at) => withoutSpill(cell, [cells[at - 1], cells[at + 1]], rows[row + 1]?.[at])),
  );
}
