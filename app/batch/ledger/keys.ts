import { isBlank, sheetError } from '../../library/sheet/grid.ts';
import type { Sheet } from '../../library/sheet/read-sheet.ts';

/** Every row must have a key, and no two the same. */
export function requireKeys(sheet: Sheet, header: string): void {
  const column = sheet.columns.indexOf(header);
  const lines = new Map<string, number>();
  for (const { line, cells } of sheet.rows) {
    const key = cells[column]?.trim() ?? '';
    if (isBlank(key)) throw sheetError(sheet, `the key column "${header}" is empty.`, { line });
    if (lines.has(key))
      throw sheetError(sheet, `the key column "${header}" has the same value as in row ${lines.get(key)}.`, { line });
    lines.set(key, line);
  }
}
