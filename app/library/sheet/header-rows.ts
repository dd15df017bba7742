import { hasDigit } from '../../values/text.ts';
import { isBlank, isNumberOrDate } from './grid.ts';
import type { GridRow } from './grid.ts';

const ROWS_COMPARED = 60;
const MAX_HEADER_ROWS = 3;

const RULE = /^(:?[-–—=]+:?)$/;
const BRACKETED = /^[([]\D+[)\]]$/;
const UNIT =
  /^(in )?(\p{Sc}|%|°[CF]?|[kmc]?[gml][²³23]?|t|lbs?|oz|ft|s|min|h|hrs?|hours|days|pcs?|pieces|units|each|ea|stk|stück|eur|usd|gbp|chf|[dmyjt]{2,4}([-./][dmyjt]{2,4}){1,2})\.?$/iu;

/** Whether the first row only underlines the header, or gives the units of columns that hold numbers. */
function startsWithUnits([first, ...rest]: readonly GridRow[]): boolean {
  const cells = first?.cells.map((cell) => cell.trim()) ?? [];
  const marks = [...cells.entries()].filter(([, cell]) => cell !== '');
  const holdsNumbers = (column: number) => {
    const below = rest.map((row) => row.cells[column] ?? '').filter((cell) => !isBlank(cell));
    return below.filter(isNumberOrDate).length > below.length / 2;
  };
  if (marks.length > 0 && marks.every(([, cell]) => RULE.test(cell) && cell.length > 2)) return true;
  return (
    marks.some(([column]) => holdsNumbers(column)) &&
    marks.every(
      ([column, cell]) => RULE.test(cell) || BRACKETED.test(cell) || (UNIT.test(cell) && holdsNumbers(column)),
    )
  );
}

/** Whether the first row has names above columns of numbers. One such word may be a value, as "tbd" is, unless it is set as a header. */
function startsWithNames(header: GridRow, [first, ...rest]: readonly GridRow[]): boolean {
  if (!first || first.cells.some(hasDigit)) return false;
  // More rows of the header may come before the data.
  const data = rest.slice(
    Math.max(
      0,
      rest.slice(0, MAX_HEADER_ROWS).findIndex(({ cells }) => cells.some(hasDigit)),
    ),
  );
  const names = first.cells.filter((cell, column) => {
    const below = data.map((row) => row.cells[column] ?? '').filter((value) => !isBlank(value));
    return /\p{L}/u.test(cell) && below.length > 0 && below.every(hasDigit);
  });
  const isSetAsHeader = first.frozen || (first.style === header.style && first.style !== rest[0]?.style);
  return new Set(names).size >= (isSetAsHeader ? 1 : 2);
}

/** The first rows of the body that are still its header: merged with it, or holding units or more names. */
export function headerRows(header: GridRow, body: readonly GridRow[]): GridRow[] {
  let count = 0;
  for (; count < MAX_HEADER_ROWS; count++) {
    const rows = body.slice(count, count + ROWS_COMPARED);
    const isMerged = (rows[0]?.mergedFrom ?? Infinity) <= header.line;
    if (!isMerged && !startsWithUnits(rows) && !startsWithNames(header, rows)) break;
  }
  return body.slice(0, count);
}

/** Each column's name. Under one that spans several columns they are "Amount net" and "Amount tax". */
export function headerNames(header: GridRow, below: GridRow | undefined): string[] {
  const upper = (column: number) => header.cells[column]?.trim() ?? '';
  const lower = (column: number) => (RULE.test(below?.cells[column] ?? '') ? '' : (below?.cells[column]?.trim() ?? ''));
  const columns = [...Array(Math.max(header.cells.length, below?.cells.length ?? 0)).keys()];
  const named = columns.filter((column) => upper(column) || lower(column));
  const namesAll = below?.mergedFrom === undefined && new Set(['', ...named.map(lower)]).size > named.length;
  // The upper row only groups columns that have names of their own.
  if (namesAll && named.some((column) => !upper(column))) return columns.map(lower);
  let spanning = '';
  return columns.map((column) => {
    const [own, part] = [upper(column), lower(column)];
    const isShared = own !== '' && (own === upper(column + 1) || own === upper(column - 1));
    const spans = part !== '' && part !== own && (isShared || (upper(column + 1) === '' && lower(column + 1) !== ''));
    if (own !== '' || part === '') spanning = spans ? own : '';
    return spanning || own === '' ? `${spanning} ${part}`.trim() : own;
  });
}
