import { filled, isNumberOrDate } from './grid.ts';
import type { GridRow } from './grid.ts';
import { fits } from './names.ts';

const ROWS_SEARCHED = 30;
const ROWS_COMPARED = 60;
const LONGEST_HEADER = 200;

/** A narrow line such as "Printed:, 3 May", or one that an empty row sets apart from something wider. */
function isTitle(row: GridRow, next: GridRow | undefined, width: number): boolean {
  const cells = filled(row);
  if (cells.length >= width || !next) return false;
  if (cells.length === 1 || cells.length < width / 2) return true;
  const standsApart = next.line > row.line + 1 && filled(next).length > cells.length;
  return standsApart || cells.some((cell) => isNumberOrDate(cell) || cell.trim().endsWith(':'));
}

export function namesFound(row: GridRow, wanted: readonly string[]): number {
  const cells = filled(row).filter((cell) => cell.length <= LONGEST_HEADER);
  return wanted.filter((name) => cells.some((cell) => fits(name, cell))).length;
}

/** The first row with the most of the wanted names or, failing that, the first that is no title. */
export function findHeader(rows: readonly GridRow[], wanted: readonly string[]): number {
  const top = rows.slice(0, ROWS_SEARCHED);
  const width = Math.max(0, ...rows.slice(0, ROWS_COMPARED).map((row) => filled(row).length));
  const byShape = Math.max(
    0,
    top.findIndex((row, index) => !isTitle(row, rows[index + 1], width)),
  );
  const matches = top.map((row) => namesFound(row, wanted));
  const most = Math.max(0, ...matches);
  return most === 0 || matches[byShape] === most ? byShape : matches.indexOf(most);
}

/** Whether the rows have a wanted header or, when none is wanted, more than one column. */
export function looksLikeData(rows: readonly GridRow[], wanted: readonly string[]): boolean {
  return rows
    .slice(0, ROWS_SEARCHED)
    .some((row) => (wanted.length > 0 ? namesFound(row, wanted) > 0 : filled(row).length > 1));
}
