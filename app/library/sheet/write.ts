import Papa from 'papaparse';
import { withoutControls } from '../../trace/markup.ts';

const LONGEST_CELL = 32_767;
const WIDEST_COLUMN = 60;

type Cells = readonly (readonly string[])[];

/** What a spreadsheet would take for a formula. In CSV it gets an apostrophe before it. */
export const FORMULA = /^\s*[=+\-@]|^[\t\r]/;

/** Every cell is text, in the format `@`, so it stays text even when it is edited. The first row is the header. */
export async function workbookOf(table: Cells, sheet: string): Promise<Uint8Array> {
  const { default: writeXlsx } = await import('write-excel-file/node');
  const cells = table.map((row, index) =>
    row.map((text) => ({
      type: String,
      value: withoutControls(text).slice(0, LONGEST_CELL),
      format: '@',
      ...(index === 0 && { fontWeight: 'bold' as const }),
    })),
  );
  const widthOf = (column: number) =>
    Math.min(WIDEST_COLUMN, 2 + Math.max(...table.slice(0, 500).map((row) => row[column]?.length ?? 0)));
  return writeXlsx(cells, {
    sheet,
    stickyRowsCount: 1,
    columns: table[0]?.map((_, column) => ({ width: widthOf(column) })),
  }).toBuffer();
}

/** Without the byte order mark Excel misreads accents. */
export const delimitedOf = (table: Cells, delimiter: string, formula = FORMULA): Uint8Array =>
  Buffer.from(
    `\ufeff${Papa.unparse(
      table.map((row) => [...row]),
      { delimiter, escapeFormulae: formula },
    )}\r\n`,
  );
