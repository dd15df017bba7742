import { groupBy } from '../values/groups.ts';
import { openTrace } from '../trace/trace.ts';
import { hashOf, KEY } from './digests.ts';
import type { RowDigests } from './digests.ts';
import type { Attempt } from './ledger.ts';
import { comparable } from './recognise.ts';
import { sheetError } from '../library/sheet/grid.ts';
import type { Sheet } from '../library/sheet/read-sheet.ts';

export const MAX_ROWS_LISTED = 10;

interface Change {
  readonly attempt: Attempt;
  /** The row that it may have become. Absent when any might be. */
  readonly index?: number;
}

/** Gives a search for the row, among `unknown`, that a posted row may have been edited into. */
function changeFinder(rows: RowDigests, unknown: readonly number[], keys: readonly string[] | undefined) {
  const indexes = new Map<readonly string[], Map<string | undefined, number[]>>();
  function rowsWith(column: readonly string[], digest: string): number[] {
    const index = indexes.get(column) ?? groupBy(unknown, (at) => column[at]);
    indexes.set(column, index);
    return index.get(digest) ?? [];
  }

  return (attempt: Attempt): Change | undefined => {
    const values = comparable(attempt, rows).map((value) => ({ ...value, at: rowsWith(value.column, value.digest) }));
    const [sameKey] =
      attempt.key && keys ? rowsWith(keys, attempt.key) : (values.find(({ name }) => name === KEY)?.at ?? []);
    if (sameKey !== undefined) return { attempt, index: sameKey };
    // One value leaves nothing to know an edited row by.
    if (values.length < 2) return { attempt };
    const needed = Math.ceil(values.length / 2);
    const isAlike = (index: number) => values.filter(({ column, digest }) => column[index] === digest).length >= needed;
    // A row that shares so many values shares one of the rarest.
    for (const { at } of values.toSorted((a, b) => a.at.length - b.at.length).slice(0, values.length - needed + 1)) {
      const index = at.find(isAlike);
      if (index !== undefined) return { attempt, index };
    }
    return undefined;
  };
}

function valuesSent({ ledger, trace }: Attempt): string {
  try {
    const values = Object.entries(openTrace(ledger.traceFile(trace)).model.params);
    return values.length > 0 ? ` It was sent with ${values.map((pair) => pair.join(': ')).join(', ')}.` : '';
  } catch {
    return '';
  }
}

/**
 * A posted row that is no longer in the file was deleted, which is harmless, or edited, and would be posted again.
 * It counts as edited if a row that is due has its key, or half of its values.
 */
export function refuseChanged(
  sheet: Sheet,
  rows: RowDigests,
  lost: readonly Attempt[],
  due: readonly number[],
  keyColumn: string | undefined,
): void {
  if (lost.length === 0 || due.length === 0) return;
  const keyAt = sheet.columns.indexOf(keyColumn ?? '');
  const keys = keyAt < 0 ? undefined : sheet.rows.map(({ cells }) => hashOf(cells[keyAt]?.trim()));
  const changes = lost.map(changeFinder(rows, due, keys)).filter((change) => change !== undefined);
  if (changes.length === 0) return;
  const lines = changes.slice(0, MAX_ROWS_LISTED).map(({ attempt, index }) => {
    const fate = index === undefined ? 'or gone' : `(it looks like row ${sheet.rows[index]?.line} of the sheet)`;
    return `  Data row ${attempt.row} has changed ${fate}.${valuesSent(attempt)}`;
  });
  throw sheetError(
    sheet,
    [
      'a row that was already posted is no longer as it was, so nothing has been typed.',
      ...lines,
      ...(changes.length > MAX_ROWS_LISTED ? [`  And ${changes.length - MAX_ROWS_LISTED} more.`] : []),
      'Put back what was posted and resume. If these are new rows, save the file under another name.',
    ].join('\n'),
  );
}
