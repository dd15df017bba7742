import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { readSheet } from '../sheet/read-sheet.ts';
import type { Sheet, SheetOptions } from '../sheet/read-sheet.ts';

export function sheetOf(content: string | Uint8Array, options: SheetOptions = {}): Promise<Sheet> {
  const file = join(scratchFolder(), 'data.bin');
  writeFileSync(file, content);
  return readSheet(file, { locale: 'en-US', ...options });
}

/** The header, then each row. */
export async function read(content: string | Uint8Array, options?: SheetOptions): Promise<(readonly string[])[]> {
  const { columns, rows } = await sheetOf(content, options);
  return [columns, ...rows.map(({ cells }) => cells)];
}

export const text = (value: string): string => `<c t="inlineStr"><is><t>${value}</t></is></c>`;

export const rows = (...cells: string[]): string =>
  `<sheetData>${cells.map((row) => (row.startsWith('<row') ? row : `<row>${row}</row>`)).join('')}</sheetData>`;

const escaped = (value: string) => value.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;');
const relation = (id: string, target: string) => `<Relationship Id="${id}" Type="x/${id}" Target="${target}"/>`;

interface Extras {
  readonly properties?: string;
  /** Each cell style's: a built-in number or a pattern. */
  readonly formats?: readonly (number | string)[];
  /** The XML of a table on the first sheet. */
  readonly table?: string;
}

/** An .xlsx file from the XML of its sheets. */
export function workbook(
  sheets: Readonly<Record<string, string>>,
  { properties = '', formats = [0, 14, 4, '00000', 'dd\\.mm\\.yyyy'], table }: Extras = {},
): Uint8Array {
  const names = Object.keys(sheets);
  const ids = formats.map((format, index) => (typeof format === 'number' ? format : 164 + index));
  const patterns = formats.map((format, index) =>
    typeof format === 'number' ? '' : `<numFmt numFmtId="${ids[index]}" formatCode="${escaped(format)}"/>`,
  );
  const parts = {
    '_rels/.rels': `<Relationships>${relation('officeDocument', '/xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook>${properties}<sheets>${names.map((name) => `<sheet name="${name}" r:id="${name}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${[...names, 'styles', 'sharedStrings'].map((name) => relation(name, `${name}.xml`)).join('')}</Relationships>`,
    'xl/sharedStrings.xml': '<sst><si><r><t>Smith &amp;</t></r><r><t> Co</t></r><rPh><t>sumisu</t></rPh></si></sst>',
    'xl/styles.xml': `<styleSheet><numFmts>${patterns.join('')}</numFmts><cellXfs>${ids.map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name) => [`xl/${name}.xml`, `<worksheet>${sheets[name]}</worksheet>`])),
    ...(table && {
      [`xl/_rels/${names[0]}.xml.rels`]: `<Relationships>${relation('table', 'tables/table1.xml')}</Relationships>`,
      'xl/tables/table1.xml': table,
    }),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
