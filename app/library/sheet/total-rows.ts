import { parseAmount } from '../../values/amount.ts';
import { hasDigit } from '../../values/text.ts';
import { isBlank } from './grid.ts';
import type { GridRow } from './grid.ts';

const CENT = 0.011;
const WORDS = [
  '(grand |sub-?|sous-)?total(s|e|es|t|en)?|(sub|eind)?totaal|sum(ma)?|(zwischen|gesamt|end)?summe|gesamt|(gesamt|teil)?ergebnis',
  'som(me|ma|a)?|suma|razem|celkem|spolu|összesen|yhteensä|i alt|(genel )?toplam|итого|всего|合計|合计|总计',
  'average|mean|count|mittelwert|durchschnitt|anzahl|moyenne',
].join('|');
const HAS_WORD = new RegExp(`(?<!\\p{L})(${WORDS})(?!\\p{L})`, 'iu');
const IS_WORD = new RegExp(`^\\s*(${WORDS})\\s*:?\\s*$`, 'iu');

/** Each column has two readings, since "1.234" may have a decimal point or a thousands point. */
const MARKS = ['.', ','] as const;
type Mark = (typeof MARKS)[number];

function numberIn(cell: string | undefined, mark: Mark): number {
  const values = cell && hasDigit(cell) ? parseAmount(cell)?.values : undefined;
  return Number(values?.[mark] ?? values?.['.'] ?? values?.[',']);
}

/** Some rows that are data, added up only once a row below may be their total. */
class Rows {
  readonly rows: GridRow[] = [];
  private readonly sums = new Map<string, { sum: number; upTo: number }>();

  sum(column: number, mark: Mark): number {
    const kept = this.sums.get(`${column}${mark}`) ?? { sum: 0, upTo: 0 };
    for (; kept.upTo < this.rows.length; kept.upTo++)
      kept.sum += numberIn(this.rows[kept.upTo]?.cells[column], mark) || 0;
    this.sums.set(`${column}${mark}`, kept);
    return kept.sum;
  }

  /** Whether the cell is their sum or, if asked, their average or count. */
  giveCell({ cells }: GridRow, column: number, orOther = false): boolean {
    const count = this.rows.length;
    return MARKS.some((mark) => {
      const value = numberIn(cells[column], mark);
      if (Number.isNaN(value) || count === 0) return false;
      const sum = this.sum(column, mark);
      return (orOther ? [sum, sum / count, count] : [sum]).some((result) => Math.abs(result - value) < CENT);
    });
  }

  /** Whether the row lacks, before this column, what all of them have: a value, or a digit in an identifier. */
  differFrom({ cells }: GridRow, before: number): boolean {
    return cells
      .slice(0, before)
      .some((cell, column) =>
        isBlank(cell)
          ? this.rows.every((row) => !isBlank(row.cells[column]))
          : !hasDigit(cell) && this.rows.every((row) => hasDigit(row.cells[column] ?? '')),
      );
  }
}

/** `group` has the rows since the last total. */
function isTotal(row: GridRow, isLast: boolean, all: Rows, group: Rows): boolean {
  const at = row.cells.findIndex((cell) => /\p{L}/u.test(cell));
  const label = row.cells[at] ?? '';
  const hasWord = HAS_WORD.test(label);
  if (!(hasWord || isLast) || all.rows.length === 0) return false;
  const figures = [...row.cells.keys()].filter(
    (column) => hasDigit(row.cells[column] ?? '') && !(hasWord && column === at),
  );
  const [first] = figures;
  if (first === undefined) return false;
  const isSum = (rows: Rows, column: number) =>
    rows.rows.length > 1 && /[1-9]/.test(row.cells[column] ?? '') && rows.giveCell(row, column);
  const hasSum = (rows: Rows) => figures.some((column) => isSum(rows, column));
  const followsFrom = (rows: Rows) => figures.every((column) => rows.giveCell(row, column, true));
  if (IS_WORD.test(label) && at < first)
    return [group, all].some((rows) => hasSum(rows) || followsFrom(rows)) || all.differFrom(row, first);
  if (hasWord) return [group, all].some((rows) => hasSum(rows) && followsFrom(rows));
  return all.differFrom(row, first) && hasSum(all) && followsFrom(all);
}

/**
 * The totals among rows: those that the workbook marks, and those that only their values give away.
 * A customer may be called Total, and an amount may equal those before it, so either alone is not enough.
 */
export function totalRows(body: readonly GridRow[]): Set<GridRow> {
  const totals = new Set<GridRow>();
  const all = new Rows();
  let group = new Rows();
  for (const row of body) {
    if (row.total || isTotal(row, row === body.at(-1), all, group)) {
      totals.add(row);
      group = new Rows();
    } else for (const { rows } of [all, group]) rows.push(row);
  }
  return totals;
}
