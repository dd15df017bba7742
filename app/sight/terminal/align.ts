import type { Bitmap } from '../../desktop/frame.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { colourAt, difference } from './colours.ts';
import type { Colour } from './colours.ts';
import { cellsBox } from './grid.ts';
import type { Grid } from './grid.ts';

/** In pixels. An underline or a stroke of a letter is thinner than a filled cell. */
const MIN_FILL = 3;
/** Summed over the channels. Single pixels beside an edge ripple more than a cell's background does. */
const RIPPLE = 72;

const areAlike = (a: Colour, b: Colour): boolean => difference(a, b) <= RIPPLE;

const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);

/** One flat colour lies before the cell's top or left edge, and another after it. */
function beginsFill(bitmap: Bitmap, { x, y, width, height }: FrameBox, axis: 'x' | 'y'): boolean {
  const at = (along: number, depth: number) =>
    axis === 'y' ? colourAt(bitmap, x + along, y + depth) : colourAt(bitmap, x + depth, y + along);
  const [before, after] = [at(1, -1), at(1, 0)];
  return (
    !areAlike(before, after) &&
    range(1, (axis === 'y' ? width : height) - 1).every((along) =>
      range(0, MIN_FILL).every((depth) => areAlike(at(along, depth), after) && areAlike(at(along, -1 - depth), before)),
    )
  );
}

/** The cell's last column has one colour from exactly its top to its bottom, as a cursor on a letter has. */
function isBlock(bitmap: Bitmap, { x, y, width, height }: FrameBox): boolean {
  const isFill = (down: number) =>
    areAlike(colourAt(bitmap, x + width - 1, y + down), colourAt(bitmap, x + width - 1, y));
  return !isFill(-1) && !isFill(height) && range(1, height).every(isFill);
}

/** An underline or two underscores lie along the top of this cell and the next, and belong to the row above. */
function isOverlined(bitmap: Bitmap, { x, y, width }: FrameBox): boolean {
  const isLine = (along: number) =>
    [-MIN_FILL, MIN_FILL].every(
      (off) => !areAlike(colourAt(bitmap, x + along, y), colourAt(bitmap, x + along, y + off)),
    );
  return isLine(1) && range(2, 2 * width - 1).every((along) => Math.abs(along - width + 0.5) < 1 || isLine(along));
}

/** Text places a grid to within a pixel or two. Filled cells, such as a block cursor, place it exactly. */
export function alignedToFills(bitmap: Bitmap, grid: Grid): Grid {
  const { top, left, baseline, capHeight, cellHeight } = grid;
  const cells = range(1, grid.rows).flatMap((row) =>
    range(0, grid.columns).map((at) => cellsBox(grid, row, at, at + 1)),
  );
  const count = (x: number, y: number, holds: (cell: FrameBox) => boolean) =>
    cells.filter(({ x: left, y: top, width, height }) => holds({ x: left + x, y: top + y, width, height })).length;
  const best = (shifts: readonly number[], score: (shift: number) => number) => {
    const scores = shifts.map(score);
    return Math.max(...scores) > 0 ? shifts[scores.indexOf(Math.max(...scores))] : undefined;
  };
  const shifts = range(Math.ceil(baseline + 1 - cellHeight), baseline - capHeight + 1);
  const fills = (y: number) => count(0, y, (cell) => beginsFill(bitmap, cell, 'y') || isBlock(bitmap, cell));
  const underline = range(0, baseline - capHeight - 1).findLast(
    (y) => count(0, y, (cell) => isOverlined(bitmap, cell)) > 2,
  );
  const highest = underline === undefined ? 0 : underline + 1;
  // One cell alone may fit by chance, so it does not count against an underline.
  const down = best(shifts, (y) => fills(y) - Number(highest > 0 && y < highest)) ?? highest;
  const across = best([0, -1, 1], (x) => count(x, down, (cell) => beginsFill(bitmap, cell, 'x'))) ?? 0;
  return { ...grid, left: left + across, top: top + down, baseline: baseline - down };
}
