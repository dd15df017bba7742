import { CellFormats } from './cell-format.ts';
import { MAX_ROWS, pastLimit, sheetError } from './grid.ts';
import type { Grid } from './grid.ts';
import { looksLikeData } from './header.ts';
import type { Reading } from './reading.ts';
import { isOn, Workbook } from './workbook.ts';
import { WorksheetListener } from './worksheet.ts';

/** Counting closing tags takes a hundredth of the time that parsing them would. */
function hasTooManyRows(part: Buffer): boolean {
  let count = 0;
  for (let at = part.indexOf('</c></row>'); at >= 0 && count <= MAX_ROWS + 1; at = part.indexOf('</c></row>', at + 1))
    count++;
  return count > MAX_ROWS + 1;
}

async function outlineOf(workbook: Workbook) {
  const path = (await workbook.relationsOf('')).get('officeDocument');
  if (!path?.endsWith('workbook.xml')) {
    throw sheetError(
      workbook,
      'this is not an .xlsx workbook. Open it in your spreadsheet program and save it as .xlsx or CSV.',
    );
  }
  const relations = await workbook.relationsOf(path);
  const sheets: { name: string; path: string; hidden: boolean }[] = [];
  let from1904 = false;
  await workbook.parse(workbook.part(path), {
    open(tag, attributes) {
      if (tag === 'workbookPr') from1904 ||= isOn(attributes.date1904);
      if (tag !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1] ?? '';
      sheets.push({
        name: attributes.name ?? '',
        path: relations.get(id) ?? '',
        hidden: /hidden/i.test(attributes.state ?? ''),
      });
    },
  });
  const names = sheets.filter(({ hidden }) => !hidden).map(({ name }) => name);
  return { relations, sheets, names, from1904 };
}

export async function visibleSheets(file: string, bytes: Uint8Array): Promise<string[]> {
  return (await outlineOf(new Workbook(file, bytes))).names;
}

/** The sheet named, or else the first visible one that looks like data and not like a cover. */
export async function readXlsx(
  file: string,
  bytes: Uint8Array,
  options: Reading & { sheet?: string; wanted?: readonly string[] },
): Promise<Grid> {
  const workbook = new Workbook(file, bytes);
  const { relations, sheets, names, from1904 } = await outlineOf(workbook);
  const wanted = options.sheet?.trim().toLowerCase();
  const candidates = sheets.filter(({ name, hidden }) =>
    wanted === undefined ? !hidden : name.trim().toLowerCase() === wanted,
  );
  if (candidates.length === 0 && wanted !== undefined)
    throw sheetError({ file }, `there is no sheet "${options.sheet}". Its sheets are: ${names.join(', ')}.`);
  const { formatIds, custom } = await workbook.styles(relations.get('styles'));
  const formats = new CellFormats(custom, from1904, options);
  const readAs = { decimal: formats.region.decimal, dateFormat: formats.region.dateFormat };
  let firstFilled: Grid | undefined;
  let strings: string[] | undefined;
  for (const { name, path } of candidates) {
    const origin = { file, sheet: name };
    const part = workbook.part(path);
    if (part && hasTooManyRows(part)) throw pastLimit(origin, MAX_ROWS, 'rows');
    strings ??= await workbook.sharedStrings(relations.get('sharedStrings'));
    const listener = new WorksheetListener(origin, { strings, formatIds, formats }, await workbook.tablesOf(path));
    await workbook.parse(part, listener);
    const rows = listener.rows();
    if (rows.length === 0) continue;
    const isChosen = wanted === undefined && names.length > 1;
    const notes = isChosen ? [`The sheet "${name}" is read. The workbook has: ${names.join(', ')}.`] : [];
    const grid = { ...origin, rows, sheets: names, readAs, notes };
    if (looksLikeData(grid.rows, options.wanted ?? [])) return grid;
    firstFilled ??= grid;
  }
  return firstFilled ?? { file, sheet: candidates[0]?.name, rows: [], sheets: names, readAs, notes: [] };
}
