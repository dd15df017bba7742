import Papa from 'papaparse';
import { decode, isEncoding } from '../../flow/text-encoding.ts';
import type { Decoding } from '../../flow/text-encoding.ts';
import { isBlank, isNumberOrDate, RowCollector, sheetError } from './grid.ts';
import type { Grid, GridRow } from './grid.ts';
import { findHeader, namesFound } from './header.ts';

/** In a tie the earlier wins: commas turn up inside cells far more often than tabs or semicolons do. */
const DELIMITERS = ['\t', ';', ',', '|'];
/** Stands in no text, so every line is one cell. */
const NO_DELIMITER = '\0';
const SAMPLE_CHARACTERS = 200_000;
const SAMPLE_ROWS = 200;
/** Excel can save a million empty rows below a table. */
const MAX_LINES = 2_200_000;
const LONGEST_LINE = 1_000_000;
const SPREADSHEET_ERROR =
  /^#(N\/A|DIV\/0!|REF!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|CALC!|NV|WERT!|BEZUG!|ZAHL!|VALEUR!|NOM\?)$/;

function sampleRows(text: string, delimiter: string): GridRow[] {
  const { data } = Papa.parse<string[]>(text.slice(0, SAMPLE_CHARACTERS), {
    delimiter,
    newline: '\n',
    preview: SAMPLE_ROWS,
  });
  return data.map((cells, index) => ({ line: index + 1, cells })).filter(({ cells }) => !cells.every(isBlank));
}

/** How well this delimiter makes a table: the rows that are as wide as its header, less those that are wider. */
function fitOf(text: string, delimiter: string, wanted: readonly string[]): number {
  const rows = sampleRows(text, delimiter);
  const at = findHeader(rows, wanted);
  const header = rows[at];
  if (!header || header.cells.length < 2) return -Infinity;
  // Under a lone word, "1,5" is a decimal comma and not a header.
  if (at > 0 && header.cells.every(isNumberOrDate)) return -Infinity;
  const widths = rows.slice(at).map(({ cells }) => cells.length);
  const split = widths.filter((width) => width > 1).length;
  if (at > 0 && split <= widths.length / 2) return -Infinity;
  const equal = widths.filter((width) => width === header.cells.length).length;
  const strayQuotes = header.cells.filter((cell) => /^[^"\s].*"$|^[^"]*"[^"]*$/.test(cell)).length;
  return namesFound(header, wanted) * SAMPLE_ROWS + equal + split / 2 - strayQuotes * 2;
}

function chooseDelimiter(text: string, wanted: readonly string[]): string {
  const fits = DELIMITERS.map((delimiter) => fitOf(text, delimiter, wanted));
  const best = Math.max(...fits);
  return best === -Infinity ? NO_DELIMITER : (DELIMITERS[fits.indexOf(best)] ?? NO_DELIMITER);
}

/** `="00417"` is how exports keep a spreadsheet from dropping zeros. It shows as 00417. */
const shown = (cell: string) => (cell.startsWith('="') ? (/^="([^"]*)"$/.exec(cell)?.[1] ?? cell) : cell);

/** Where "a, b, c" is the file's style, the space belongs to the delimiter. */
function withSpace(text: string, delimiter: string, wanted: readonly string[]): string {
  const rows = sampleRows(text, `${delimiter} `);
  const table = rows.slice(findHeader(rows, wanted));
  const width = table[0]?.cells.length ?? 0;
  const spaced =
    width > 1 &&
    table.length > 1 &&
    !table[0]?.cells.some((cell) => cell.includes(delimiter)) &&
    table.every(({ cells }) => cells.length === width);
  return spaced ? `${delimiter} ` : delimiter;
}

/** Text that was copied from a chat or a README brings its code fence along. The fence's lines stay, empty, so that rows keep their numbers. */
function unfenced(text: string): string {
  const [opening, before = '', fence = ''] = /^(\s*)(`{3,}|~{3,})[\w ]*(?=\n)/.exec(text) ?? [];
  if (!opening) return text;
  const inside = text.slice(opening.length).trimEnd();
  return before + (inside.endsWith(`\n${fence}`) ? inside.slice(0, -fence.length) : inside);
}

/** A NUL after a value is padding, as fixed-width exports leave it. In the first line, or among other control codes, it marks a binary file. */
function isBinary(start: string): boolean {
  return start.includes('\0') && (/^\s*[^\n]*\0/.test(start) || /[^\P{Cc}\0\t\n]./su.test(start));
}

function withinLimits(file: string, text: string): string {
  let line = 0;
  for (const [{ length }] of text.matchAll(/[^\r\n]*(?:\r?\n|\r|$)/g)) {
    if (++line > MAX_LINES) throw sheetError({ file }, 'it has more than 2.2 million lines, empty ones included.');
    if (length > LONGEST_LINE) throw sheetError({ file }, 'the line is longer than 1 million characters.', { line });
  }
  return text;
}

function unsureOf(file: string, { encoding, rivals }: Decoding): Error {
  const doubt = rivals.length === 0 ? `some of it is not ${encoding}` : 'its encoding is not clear';
  return sheetError(
    { file },
    `${doubt}, so its letters may be misread. Choose the encoding (--encoding), such as windows-1252 for Western Europe or windows-1250 for Central Europe, or save it as .xlsx or CSV UTF-8.`,
  );
}

function textOf(file: string, decoded: string): string {
  const text = withinLimits(file, decoded).replace(/\r+\n?/g, (ends) =>
    ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length),
  );
  const start = text.slice(0, SAMPLE_CHARACTERS);
  if (isBinary(start) || start.startsWith('%PDF'))
    throw sheetError({ file }, 'this is not a spreadsheet. Reprise reads .xlsx, CSV and TSV.');
  if (/^\s*<(\?xml|!doctype|html|table)/i.test(start)) {
    throw sheetError(
      { file },
      'this is a web page or XML. Open it in your spreadsheet program and save it as .xlsx or CSV.',
    );
  }
  // Old DOS programs end a file with Ctrl+Z.
  return unfenced((text.endsWith('\x1a') ? text.slice(0, -1) : text).replaceAll('\0', ''));
}

export function readDelimited(file: string, bytes: Uint8Array, wanted: readonly string[], encoding?: string): Grid {
  if (encoding !== undefined && !isEncoding(encoding))
    throw sheetError({ file }, `"${encoding}" is not an encoding. Name one such as utf-8 or windows-1250.`);
  const decoding = decode(bytes, encoding);
  const whole = textOf(file, decoding.text);
  if (!decoding.sure) throw unsureOf(file, decoding);
  const declared = /^"?sep=(.)"?[\t;, ]*\n/i.exec(whole);
  const text = whole.slice(declared?.[0].length);
  const delimiter = declared?.[1] ?? chooseDelimiter(text, wanted);
  const collector = new RowCollector({ file });
  let line = 0;
  Papa.parse<string[]>(text, {
    delimiter: withSpace(text, delimiter, wanted),
    newline: '\n',
    fastMode: false,
    step({ data, errors }) {
      line++;
      if (errors.length > 0) {
        const problem =
          'a quotation mark opens this cell and does not close it. Inside a quoted cell, write a quotation mark twice.';
        throw sheetError({ file }, problem, {
          line,
          column: Math.max(
            0,
            data.findLastIndex((cell) => /["\n]/.test(cell)),
          ),
        });
      }
      const column = data.findIndex((cell) => cell.startsWith('#') && SPREADSHEET_ERROR.test(cell));
      const fault = column < 0 ? undefined : { column, problem: `the cell holds the error ${data[column]}.` };
      collector.add({ line, cells: data.map(shown), fault });
    },
  });
  return {
    file,
    rows: collector.rows,
    sheets: [],
    delimiter: delimiter === NO_DELIMITER ? ',' : delimiter,
    readAs: { encoding: decoding.encoding },
    notes: [],
  };
}
