import { RepriseError } from '../../desktop/errors.ts';
import type { DecimalMark } from '../../values/region.ts';

export const MAX_MEGABYTES = 64;
export const MAX_ROWS = 200_000;
export const MAX_COLUMNS = 500;
export const MAX_CELLS = 5_000_000;

/** Where a table came from. */
export interface Origin {
  readonly file: string;
  readonly sheet?: string;
}

/** A row that is not empty. */
export interface GridRow {
  /** As a spreadsheet numbers it. */
  readonly line: number;
  readonly cells: string[];
  /** All its cells as their formats alone show them. Present only where that differs from `cells`. */
  shown?: string[];
  /** Its first cell that must not be typed. */
  fault?: { readonly column: number; readonly problem: string };
  /** A column whose format would have rounded its number or hidden its sign. */
  restored?: number;
  /** The rest is what a workbook says of the row. */
  hidden?: boolean;
  total?: boolean;
  frozen?: boolean;
  /** Its first cell's. */
  style?: string;
  /** The highest line from which a cell is merged down into it. */
  mergedFrom?: number;
}

/** How the file's bytes and numbers became text. */
export interface ReadAs {
  /** A text file's. */
  readonly encoding?: string;
  /** A workbook's. */
  readonly decimal?: DecimalMark;
  readonly dateFormat?: string;
}

/** All that a sheet shows, before its header is found. */
export interface Grid extends Origin {
  readonly rows: readonly GridRow[];
  /** A workbook's sheets. */
  readonly sheets: readonly string[];
  /** A text file's. */
  readonly delimiter?: string;
  readonly readAs: ReadAs;
  readonly notes: readonly string[];
}

/** `B7` is in column 1. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  return column - 1;
}

export const linesOf = (range: string): number[] => range.match(/\d+/g)?.map(Number) ?? [];

export function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

export function sheetError(
  { file, sheet }: Origin,
  problem: string,
  at: { line?: number; column?: number; header?: string } = {},
): RepriseError {
  const place = [
    file,
    sheet !== undefined && `sheet "${sheet}"`,
    at.line !== undefined && `row ${at.line}`,
    at.column !== undefined && `column ${columnLetters(at.column)}${at.header ? ` ("${at.header}")` : ''}`,
  ];
  return new RepriseError('INVALID_ARGS', `${place.filter(Boolean).join(', ')}: ${problem}`);
}

export const pastLimit = (origin: Origin, limit: number, what: string): RepriseError =>
  sheetError(
    origin,
    `it has more than ${limit.toLocaleString('en')} ${what}, which is the limit. Split it into several files.`,
  );

export const isBlank = (cell: string | undefined): boolean => !cell || cell.trim() === '';

export const isNumberOrDate = (cell: string): boolean => /^[\s\d.,:/+\-%€$£]+$/.test(cell) && /\d/.test(cell);

export const filled = (row: GridRow): string[] => row.cells.filter((cell) => !isBlank(cell));

/** Gathers rows and refuses as soon as a limit is passed. */
export class RowCollector {
  readonly rows: GridRow[] = [];
  private cells = 0;

  constructor(private readonly origin: Origin) {}

  add(row: GridRow): void {
    const { cells } = row;
    const width = cells.findLastIndex((cell) => !isBlank(cell)) + 1;
    if (width === 0) return;
    if (width > MAX_COLUMNS) throw pastLimit(this.origin, MAX_COLUMNS, 'columns');
    if ((this.cells += width) > MAX_CELLS) throw pastLimit(this.origin, MAX_CELLS, 'cells');
    if (this.rows.length > MAX_ROWS) throw pastLimit(this.origin, MAX_ROWS, 'rows');
    if (cells.length > MAX_COLUMNS) cells.length = MAX_COLUMNS;
    this.rows.push(row);
  }
}
