import type { Bitmap } from '../../desktop/frame.ts';
import { areAlike, colourAt } from './colours.ts';
import { cellsBox } from './grid.ts';
import type { Grid } from './grid.ts';

/** In pixels. An underline or a stroke of a letter is thinner than a filled cell. */
const MIN_FILL = 3;

/** How many cells have one flat colour before their edge and another after it, with the grid moved by `shift`. */
function fillEdges(bitmap: Bitmap, grid: Grid, axis: 'x' | 'y', shift: number): number {
  let edges = 0;
  for (let row = 0; row <= grid.rows; row++) {
    for (let column = 0; column <= grid.columns; column++) {
      const { x, y, width, height } = cellsBox(grid, row, column, column + 1);
      const at = (along: number, depth: number) =>
        axis === 'y' ? colourAt(bitmap, x + along, y + shift + depth) : colourAt(bitmap, x + shift + depth, y + along);
      const [before, after] = [at(1, -1), at(1, 0)];
      let isEdge = !areAlike(before, after);
      for (let along = 1; isEdge && along < (axis === 'y' ? width : height) - 1; along++) {
        for (let depth = 0; depth < MIN_FILL; depth++)
          isEdge &&= areAlike(at(along, depth), after) && areAlike(at(along, -1 - depth), before);
      }
      edges += Number(isEdge);
    }
  }
  return edges;
}

function bestShift(bitmap: Bitmap, grid: Grid, axis: 'x' | 'y', least: number, most: number): number {
  let [best, top] = [0, 0];
  for (let shift = least; shift <= most; shift++) {
    const edges = fillEdges(bitmap, grid, axis, shift);
    if (edges > top) [best, top] = [shift, edges];
  }
  return best;
}

/** Text places a grid to within a pixel or two. Filled cells, such as a block cursor, place it exactly. */
export function alignedToFills(bitmap: Bitmap, grid: Grid): Grid {
  const { top, left, baseline, capHeight, cellHeight } = grid;
  const down = bestShift(bitmap, grid, 'y', Math.ceil(baseline + 1 - cellHeight), baseline - capHeight);
  const level = { ...grid, top: top + down, baseline: baseline - down };
  return { ...level, left: left + bestShift(bitmap, level, 'x', -1, 1) };
}
