import type { GridRow } from './grid.ts';
import { headerRows } from './header-rows.ts';
import type { Reading } from './reading.ts';
import { totalRows } from './total-rows.ts';

export type WhyLeftOut = 'hidden' | 'total' | 'header';

/** The rows under a header that are not run, and why. */
export function rowsLeftOut(header: GridRow, body: readonly GridRow[], reading: Reading): Map<GridRow, WhyLeftOut> {
  const headers = headerRows(header, body);
  const totals = totalRows(body.slice(headers.length));
  const kept = new Set(reading.keepRows);
  const leftOut = new Map<GridRow, WhyLeftOut>();
  for (const row of body) {
    const hidden = row.hidden && !reading.hiddenRows ? 'hidden' : undefined;
    const why = headers.includes(row) ? 'header' : totals.has(row) ? 'total' : hidden;
    if (why && !kept.has(row.line)) leftOut.set(row, why);
  }
  return leftOut;
}
