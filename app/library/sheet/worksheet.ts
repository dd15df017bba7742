import { UnshowableCell } from './cell-format.ts';
import type { CellFormats, CellText } from './cell-format.ts';
import { columnOf, linesOf, MAX_COLUMNS, pastLimit, RowCollector } from './grid.ts';
import type { GridRow, Origin } from './grid.ts';
import { TotalFormulas } from './total-formulas.ts';
import type { Table } from './total-formulas.ts';
import { isOn, unescaped } from './workbook.ts';
import type { Attributes, XmlListener } from './workbook.ts';

const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;

interface Lookups {
  readonly strings: readonly string[];
  readonly formatIds: readonly number[];
  readonly formats: CellFormats;
}

function place(cells: string[], column: number, text: string): void {
  while (cells.length < column) cells.push('');
  cells[column] = text;
}

function setCell(row: GridRow, column: number, text: string, shown = text): void {
  if (shown !== text) row.shown ??= [...row.cells];
  if (row.shown) place(row.shown, column, shown);
  place(row.cells, column, text);
}

/** A cell that is merged down over several rows is seen as the value of each. */
function fillMerged(rows: readonly GridRow[], merges: readonly string[]): void {
  if (merges.length === 0) return;
  const indexOfLine = new Map(rows.map(({ line }, index) => [line, index]));
  for (const range of merges) {
    const [first = 0, last = 0] = linesOf(range);
    const column = columnOf(range);
    const start = indexOfLine.get(first) ?? rows.length;
    const value = rows[start]?.cells[column];
    for (let at = start + 1, row; value && (row = rows[at]) && row.line <= last; at++) {
      if (!row.cells[column]) setCell(row, column, value, rows[start]?.shown?.[column]);
      row.mergedFrom = Math.min(first, row.mergedFrom ?? first);
    }
  }
}

/** Gathers the rows of one sheet of a workbook. */
export class WorksheetListener implements XmlListener {
  private readonly collector: RowCollector;
  private readonly totals: TotalFormulas;
  private readonly merges: string[] = [];
  private frozenRows = 0;
  private row: GridRow = { line: 0, cells: [] };
  private column = -1;
  private cell: Attributes = {};
  private stored = '';
  private formula?: string;
  private isFilledDown = false;
  private inside?: 'value' | 'formula';
  private inPronunciation = false;

  constructor(
    private readonly origin: Origin,
    private readonly lookups: Lookups,
    tables: readonly Table[],
  ) {
    this.collector = new RowCollector(origin);
    this.totals = new TotalFormulas(tables);
  }

  /** Once the sheet has been parsed. */
  rows(): GridRow[] {
    const { rows } = this.collector;
    fillMerged(rows, this.merges);
    const totals = this.totals.lines();
    for (const row of rows) if (totals.has(row.line)) row.total = true;
    return rows;
  }

  open(tag: string, attributes: Attributes): void {
    this.inside = tag === 'v' || (tag === 't' && !this.inPronunciation) ? 'value' : undefined;
    if (tag === 'c') {
      this.cell = attributes;
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1;
      this.stored = '';
      this.formula = undefined;
    } else if (tag === 'row') {
      const line = Number(attributes.r ?? this.row.line + 1);
      const hidden = isOn(attributes.hidden) || Number(attributes.ht) === 0;
      this.row = { line, cells: [], hidden, frozen: line <= this.frozenRows };
      this.column = -1;
    } else if (tag === 'f') {
      this.inside = 'formula';
      this.formula = '';
      const [first, last = first] = linesOf(attributes.ref ?? '');
      this.isFilledDown = first !== last;
    } else if (tag === 'rPh') this.inPronunciation = true;
    else if (tag === 'mergeCell' && attributes.ref) this.merges.push(attributes.ref);
    else if (tag === 'pane' && attributes.state?.startsWith('frozen')) this.frozenRows = Number(attributes.ySplit ?? 0);
  }

  text(text: string): void {
    if (this.inside === 'value') this.stored += text;
    else if (this.inside === 'formula') this.formula += text;
  }

  close(tag: string): void {
    this.inside = undefined;
    if (tag === 'c') this.endCell();
    else if (tag === 'row') this.collector.add(this.row);
    else if (tag === 'rPh') this.inPronunciation = false;
  }

  private endCell(): void {
    const { row, column } = this;
    if (this.formula && !this.isFilledDown) this.totals.add(row.line, column, this.formula);
    let cell: CellText | string = '#';
    try {
      cell = this.content();
    } catch (error) {
      if (!(error instanceof UnshowableCell)) throw error;
      row.fault ??= { column, problem: error.message };
    }
    if (cell === '') return;
    if (column >= MAX_COLUMNS) throw pastLimit(this.origin, MAX_COLUMNS, 'columns');
    row.style ??= this.cell.s ?? '0';
    if (typeof cell === 'string') return setCell(row, column, cell);
    setCell(row, column, cell.text, cell.shown);
    if (cell.restored) row.restored ??= column;
  }

  private content(): CellText | string {
    const { stored, cell, lookups } = this;
    if (cell.t === 'str' || cell.t === 'inlineStr') return unescaped(stored);
    if (stored === '' && this.formula !== undefined) {
      throw new UnshowableCell(
        'the formula has never been calculated. Open the file in your spreadsheet program and save it.',
      );
    }
    if (stored === '') return '';
    if (cell.t === 's') return lookups.strings[Number(stored)] ?? '';
    if (cell.t === 'b') return isOn(stored) ? 'TRUE' : 'FALSE';
    if (cell.t === 'e') throw new UnshowableCell(`the cell holds the error ${stored}.`);
    const number =
      cell.t === 'd'
        ? String(Date.parse(/T[^Z]*$/.test(stored) ? `${stored}Z` : stored) / DAY_MS + SERIAL_OF_1970)
        : stored;
    return lookups.formats.show(number, lookups.formatIds[Number(cell.s ?? 0)] ?? 0);
  }
}
