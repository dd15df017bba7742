import { counted } from '../../flow/words.ts';
import { readLimited } from '../../trace/files.ts';
import { readDelimited } from './delimited.ts';
import { columnLetters, isBlank, MAX_MEGABYTES, sheetError } from './grid.ts';
import type { Grid, GridRow, Origin } from './grid.ts';
import { findHeader } from './header.ts';
import { headerNames } from './header-rows.ts';
import { rowsLeftOut } from './left-out.ts';
import type { WhyLeftOut } from './left-out.ts';
import type { Reading } from './reading.ts';
import { readXlsx, visibleSheets } from './xlsx.ts';

const ZIP = Buffer.from('504b0304', 'hex');
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

export interface SheetOptions extends Readonly<Reading> {
  readonly sheet?: string;
  /** Names that the header probably has. */
  readonly wanted?: readonly string[];
}

/** It has a cell for every column. */
export type SheetRow = Pick<GridRow, 'line' | 'cells' | 'shown'>;

export interface LeftOutRow extends SheetRow {
  readonly why: WhyLeftOut;
}

export interface Sheet extends Origin, Pick<Grid, 'sheets' | 'delimiter' | 'readAs' | 'notes'> {
  /** As written, trimmed. A column that has values and no header is named by its letter. */
  readonly columns: readonly string[];
  readonly headerLine: number;
  readonly rows: readonly SheetRow[];
  /** The rows below the header that are not run. */
  readonly leftOut: readonly LeftOutRow[];
}

export async function readGrid(file: string, options: SheetOptions): Promise<Grid> {
  const bytes = await readLimited(file, MAX_MEGABYTES);
  const startsWith = (magic: Buffer) => bytes.subarray(0, magic.length).equals(magic);
  if (startsWith(ZIP)) return readXlsx(file, bytes, options);
  if (!startsWith(COMPOUND_FILE)) return readDelimited(file, bytes, options.wanted ?? [], options.encoding);
  throw sheetError(
    { file },
    bytes.includes('EncryptedPackage', 0, 'utf16le')
      ? 'the workbook is protected by a password. Save a copy without one.'
      : 'this is an old .xls workbook, or one protected by a password. Save it as .xlsx or CSV, without a password.',
  );
}

/** For choosing another sheet when the first cannot be read. Empty for anything but a workbook. */
export function sheetNames(file: string): Promise<string[]> {
  return readLimited(file, MAX_MEGABYTES)
    .then((bytes) => visibleSheets(file, bytes))
    .catch(() => []);
}

const comparable = (name: string) => name.trim().toLowerCase().replace(/\s+/g, ' ');

/** Which of the grid's columns are in the table, and their names. */
function columnsOf(grid: Grid, header: GridRow, rows: readonly GridRow[]): Map<number, string> {
  const used = new Set<number>();
  for (const { line, cells } of [header, ...rows]) {
    cells.forEach((cell, column) => {
      if (isBlank(cell)) return;
      if (grid.delimiter && column >= header.cells.length) {
        throw sheetError(
          grid,
          `the row has more cells than the header in row ${header.line}. A cell that holds the separator needs quotation marks around it.`,
          { line, column },
        );
      }
      used.add(column);
    });
  }
  const columns = new Map<number, string>();
  const seen = new Map<string, number>();
  for (const column of [...used].sort((a, b) => a - b)) {
    const name = header.cells[column]?.trim() || `Column ${columnLetters(column)}`;
    const twin = seen.get(comparable(name));
    if (twin !== undefined)
      throw sheetError(
        grid,
        `the header "${name}" is repeated: column ${columnLetters(twin)} has it too. Rename one of them.`,
        { line: header.line, column },
      );
    seen.set(comparable(name), column);
    columns.set(column, name);
  }
  return columns;
}

/** A space at the edge of a cell is typed, though it is hard to see. */
function noteOnSpaces(rows: readonly GridRow[], names: readonly string[]): string[] {
  const isPadded = (cell: string) => cell !== cell.trim();
  const [first, ...others] = rows.filter(({ cells }) => cells.some(isPadded));
  if (!first) return [];
  const more = others.length > 0 ? `, and so do cells in ${counted(others.length, 'more row')}` : '';
  const name = names[first.cells.findIndex(isPadded)];
  return [`"${name}" in row ${first.line} starts or ends with a space${more}. Such spaces are typed too.`];
}

function noteOnFormats(rows: readonly GridRow[], header: GridRow): string[] {
  const [first, ...others] = rows.filter(({ restored }) => restored !== undefined);
  if (first?.restored === undefined) return [];
  const more = others.length > 0 ? `, and so are cells in ${counted(others.length, 'more row')}` : '';
  return [
    `"${header.cells[first.restored] ?? ''}" in row ${first.line} is typed with the sign and digits that its format does not show${more}.`,
  ];
}

/** A spreadsheet as its analyst sees it. The content, not the file's ending, decides how it is read. */
export async function readSheet(file: string, options: SheetOptions = {}): Promise<Sheet> {
  const grid = await readGrid(file, options);
  const at = options.headerRow
    ? grid.rows.findIndex(({ line }) => line === options.headerRow)
    : findHeader(grid.rows, options.wanted ?? []);
  const top = grid.rows[at];
  if (!top) throw sheetError(grid, 'it is empty, where a row of headers is needed.', { line: options.headerRow });
  const below = grid.rows.slice(at + 1);
  const leftOut = rowsLeftOut(top, below, options);
  const body = below.filter((row) => !leftOut.has(row));
  const second = below[0] && leftOut.get(below[0]) === 'header' ? below[0] : undefined;
  const header = { ...top, cells: headerNames(top, second) };
  const { line, fault } = [header, ...body].find((row) => row.fault) ?? {};
  if (fault) throw sheetError(grid, fault.problem, { line, column: fault.column, header: header.cells[fault.column] });

  const columns = columnsOf(grid, header, body);
  const [indexes, names] = [[...columns.keys()], [...columns.values()]];
  const inColumns = (cells: readonly string[]) => indexes.map((index) => cells[index]?.normalize() ?? '');
  const rowOf = ({ line, cells, shown }: GridRow): SheetRow => ({
    line,
    cells: inColumns(cells),
    ...(shown && { shown: inColumns(shown) }),
  });
  const rows = body.map(rowOf);
  const heads = names.map(comparable);
  const repeated =
    names.length > 1 && rows.find(({ cells }) => cells.every((cell, index) => comparable(cell) === heads[index]));
  if (repeated) throw sheetError(grid, `the header of row ${header.line} is repeated here. Delete this row.`, repeated);

  const title =
    at > 0
      ? [`The header is in row ${header.line}; ${counted(at, 'row')} above it ${at === 1 ? 'is' : 'are'} left out.`]
      : [];
  return {
    file,
    sheet: grid.sheet,
    sheets: grid.sheets,
    delimiter: grid.delimiter,
    readAs: grid.readAs,
    notes: [...grid.notes, ...title, ...noteOnFormats(body, header), ...noteOnSpaces(rows, names)],
    columns: names,
    headerLine: header.line,
    rows,
    leftOut: [...leftOut].map(([row, why]) => ({ ...rowOf(row), why })),
  };
}
