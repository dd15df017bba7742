import { FORMULA } from '../../library/sheet/write.ts';
import { outputText } from '../../values/table.ts';
import type { Batch } from '../batch.ts';
import type { RowResult } from '../row-outcome.ts';
import type { Sheet } from '../../library/sheet/read-sheet.ts';

const STATUSES = ['passed', 'failed', 'blocked', 'uncertain', 'stopped', 'error', 'pending'];

export interface ResultsTable {
  readonly heads: readonly string[];
  readonly body: readonly (readonly string[])[];
  /** How many columns come from the data. `status` and `reason` follow them. */
  readonly inputs: number;
}

export function freeHead(wanted: string, heads: readonly string[]): string {
  return heads.some((other) => other.toLowerCase() === wanted.toLowerCase())
    ? freeHead(`run ${wanted}`, heads)
    : wanted;
}

export interface ResultLine extends Pick<RowResult, 'reason' | 'outputs'> {
  readonly status: string;
  readonly cells: readonly string[];
}

export function resultsTable(columns: readonly string[], lines: readonly ResultLine[]): ResultsTable {
  const remembered = [...new Set(lines.flatMap(({ outputs }) => Object.keys(outputs)))];
  const heads = [...columns];
  for (const head of ['status', 'reason', ...remembered]) heads.push(freeHead(head, heads));
  const body = lines.map(({ cells, status, reason = '', outputs }) => [
    ...cells,
    status,
    reason,
    ...remembered.map((name) => outputText(outputs[name] ?? '', '\n')),
  ]);
  return { heads, body, inputs: columns.length };
}

/** Only the columns that the flow uses are copied: any other may be a password. */
export function tableOf(batch: Batch, results: readonly RowResult[]): ResultsTable {
  const { columns, rows } = batch.sheet;
  const used = Object.values(batch.headers);
  const shown = [...columns.keys()].filter((index) => used.includes(columns[index] ?? ''));
  return resultsTable(
    shown.map((index) => columns[index] ?? ''),
    results.map((result) => ({ ...result, cells: shown.map((index) => rows[result.row - 1]?.cells[index] ?? '') })),
  );
}

export const unescaped = (cell: string): string =>
  cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;

/** A results file that is given as data has the values that it was made from. */
export function withoutEscapes(sheet: Sheet): Sheet {
  const isStatus = (column: string, at: number) =>
    /^(run )*status$/i.test(column) && sheet.rows.some(({ cells }) => STATUSES.includes(cells[at] ?? ''));
  if (!sheet.columns.some(isStatus)) return sheet;
  return { ...sheet, rows: sheet.rows.map((row) => ({ ...row, cells: row.cells.map(unescaped) })) };
}
