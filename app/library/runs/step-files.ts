import { RepriseError } from '../../desktop/errors.ts';
import type { FilesPort } from '../../player/options.ts';
import { writeWhole } from '../../trace/files.ts';
import { notationOf } from '../../values/notation.ts';

/** A negative amount is no formula, and an apostrophe would spoil it. */
const FORMULA_BUT_NO_AMOUNT = /^(?!-[\d.,' ]*\p{Sc}?[\d.,' ]*$)(?:\s*[=+\-@]|[\t\r])/u;

/** The spreadsheets and PDFs that a flow's steps name. Their readers are loaded on first use. */
export const stepFiles: FilesPort = {
  async readTable(file, locale) {
    const { columns, rows } = await (await import('../sheet/read-sheet.ts')).readSheet(file, { locale });
    return {
      columns,
      rows: rows.map(({ cells }) => Object.fromEntries(columns.map((name, at) => [name, cells[at] ?? '']))),
    };
  },

  async writeTable(file, { columns, rows }, locale) {
    const ending = /\.(xlsx|csv|tsv)$/i.exec(file)?.[1]?.toLowerCase();
    if (!ending) throw new RepriseError('INVALID_ARGS', `${file}: a table is saved as .xlsx, .csv or .tsv.`);
    const { delimitedOf, workbookOf } = await import('../sheet/write.ts');
    const cells = [columns, ...rows.map((row) => columns.map((column) => row[column] ?? ''))];
    // Where the comma is the decimal mark, Excel expects semicolons.
    const separator = locale !== undefined && notationOf(locale).region.decimal === ',' ? ';' : ',';
    const delimiter = ending === 'tsv' ? '\t' : separator;
    await writeWhole(
      file,
      ending === 'xlsx' ? await workbookOf(cells, 'Table') : delimitedOf(cells, delimiter, FORMULA_BUT_NO_AMOUNT),
    );
  },

  readPdf: async (file) => (await import('./pdf-text.ts')).readPdf(file),
};
