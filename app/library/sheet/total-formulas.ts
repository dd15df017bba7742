import { columnLetters, columnOf } from './grid.ts';

/** A workbook stores formulas in English, whatever language it was made in. */
const AGGREGATE =
  /\b(?:SUM|SUBTOTAL|AGGREGATE|SUMPRODUCT|AVERAGEA?|MEDIAN|COUNTA?|MIN|MAX|(?:SUM|COUNT|AVERAGE)IFS?)\(([^()]*)\)/g;
const WRAPPED = /^(?:ROUND|ROUNDUP|ROUNDDOWN|IFERROR)\((.*),[^,()]*\)$/;
const REFERENCE = /(?<![A-Z\d_.])([A-Z]{1,3})(\d+)(?::([A-Z]{1,3})(\d+))?(?![A-Z\d_(])/g;
/** So many rows on end that each sum up those above are a running count, not totals. */
const RUNNING_ROWS = 3;

/** An Excel table. */
export interface Table {
  readonly name: string;
  readonly columns: readonly string[];
  readonly left: number;
  /** The lines of its data, without its header and totals. */
  readonly first: number;
  readonly last: number;
  readonly totalsRows: number;
}

interface Range {
  readonly left: number;
  readonly right: number;
  readonly first: number;
  readonly last: number;
}

interface Formula {
  readonly line: number;
  readonly column: number;
  readonly ranges: readonly Range[];
  /** Whether it only adds up, counts or averages. A balancing line such as `-SUM(B2:B4)` does more. */
  readonly summarises: boolean;
}

/** Finds a sheet's totals rows by its tables' marks and its formulas. */
export class TotalFormulas {
  private readonly formulas: Formula[] = [];

  constructor(private readonly tables: readonly Table[]) {}

  add(line: number, column: number, source: string): void {
    // One that looks into another sheet says nothing of this one's rows.
    if (source.includes('!')) return;
    const text = this.withPlainRanges(source, line)
      .replace(/"[^"]*"/g, '""')
      .replace(/[$\s]|_xlfn\./g, '')
      .toUpperCase()
      .replace(/^[=+]+/, '');
    const ranges = [...text.matchAll(REFERENCE)].map(([, left = '', first, right = left, last = first]) => ({
      left: columnOf(left),
      right: columnOf(right),
      first: Number(first),
      last: Number(last),
    }));
    const own = ranges.filter(({ left, right }) => left <= column && column <= right);
    if (own.length === 0 || text.includes('[') || ranges.some(({ first, last }) => first <= line && line <= last))
      return;
    const terms = text.replace(WRAPPED, '$1').replace(AGGREGATE, '∑').replace(REFERENCE, '·');
    const summarises = /^[∑·](\+[∑·])*$/.test(terms) && terms !== '·';
    this.formulas.push({ line, column, ranges, summarises });
  }

  lines(): Set<number> {
    const lines = new Set(this.tables.flatMap(({ last, totalsRows }) => (totalsRows > 0 ? [last + 1] : [])));
    const running = this.running();
    for (const formula of this.formulas) if (formula.summarises && !running.has(formula)) lines.add(formula.line);
    // What is worked out from totals alone, such as the tax under a subtotal, is no data either.
    for (const { line, ranges } of this.formulas)
      if (ranges.every(({ first, last }) => first < line && lines.has(first) && lines.has(last) && last - first < 2))
        lines.add(line);
    return lines;
  }

  private running(): Set<Formula> {
    const running = new Set<Formula>();
    const runs = new Map<number, Formula[]>();
    for (const formula of this.formulas) {
      const { line, column, ranges, summarises } = formula;
      if (!summarises || !ranges.some(({ last }) => last === line - 1)) continue;
      const before = runs.get(column);
      const run = before?.at(-1)?.line === line - 1 ? before : [];
      runs.set(column, run);
      if (run.push(formula) >= RUNNING_ROWS) run.slice(-RUNNING_ROWS).forEach((member) => running.add(member));
    }
    return running;
  }

  /** `Fees[Amount]` as `B2:B4`. */
  private withPlainRanges(source: string, line: number): string {
    if (!source.includes('[')) return source;
    return source.replace(/([\p{L}\d_.]*)\[([^[\]@#]+)\]/gu, (whole, name: string, header: string) => {
      const table = this.tables.find((table) => (name ? table.name === name : table.last + 1 === line));
      const index = table?.columns.indexOf(header) ?? -1;
      if (!table || index < 0) return whole;
      const letters = columnLetters(table.left + index);
      return `${letters}${table.first}:${letters}${table.last}`;
    });
  }
}
