import { openTrace } from '../../trace/trace.ts';
import { hashOf, KEY } from './digests.ts';
import type { RowDigests } from './digests.ts';
import { editFinder } from './edited-rows.ts';
import type { Attempt } from './ledger.ts';
import { comparable } from './recognise.ts';
import { listRows, MAX_ROWS_LISTED } from '../row-list.ts';
import { sheetError } from '../../library/sheet/grid.ts';
import type { Sheet } from '../../library/sheet/read-sheet.ts';

function valuesSent({ ledger, trace }: Attempt): string {
  try {
    const values = Object.entries(openTrace(ledger.traceFile(trace)).model.params);
    return values.length > 0 ? ` It was sent with ${values.map((pair) => pair.join(': ')).join(', ')}.` : '';
  } catch {
    return '';
  }
}

/** A posted row that is no longer in the file was deleted, which is harmless, or edited, and would be posted again. */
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
  const find = editFinder(due);
  const changes = lost.flatMap((attempt) => {
    const key = attempt.key && keys ? { name: KEY, digest: attempt.key, column: keys } : undefined;
    const index = find(comparable(attempt, rows), key);
    return index === undefined ? [] : { attempt, index };
  });
  if (changes.length === 0) return;
  const lines = changes.slice(0, MAX_ROWS_LISTED).map(({ attempt, index }) => {
    const fate = index === 'any' ? 'or gone' : `(it looks like row ${sheet.rows[index]?.line} of the sheet)`;
    return `Data row ${attempt.row} has changed ${fate}.${valuesSent(attempt)}`;
  });
  throw sheetError(
    sheet,
    [
      'a row that was already posted is no longer as it was, so nothing has been typed.',
      ...listRows(lines, changes.length),
      'Put back what was posted, then run the file again. If these are new rows, save the file under another name.',
    ].join('\n'),
  );
}
