import { describe, expect, it } from 'vitest';
import { rows, sheetOf, text, workbook } from '../testing/sheets.ts';
import { remarksOn } from './remarks.ts';

/** `=F` is a formula, and `#…` an error. */
function cell(value) {
  if (value === '') return '<c/>';
  if (value.startsWith('=')) return `<c><f>${value.slice(1)}</f><v>777</v></c>`;
  if (value.startsWith('#')) return `<c t="e"><v>${value}</v></c>`;
  return value.startsWith('<') ? value : /^\d+$/.test(value) ? `<c><v>${value}</v></c>` : text(value);
}

/** Cells are parted by bars. A row that starts with `~` is hidden. */
function book(lines, { before = '', after = '', table } = {}) {
  const row = (line) =>
    `<row hidden="${Number(line.startsWith('~'))}">${line.replace('~', '').split('|').map(cell).join('')}</row>`;
  return workbook({ One: before + rows(...lines.map(row)) + after }, { table });
}

const leftOut = async (content, options) =>
  (await sheetOf(content, options)).leftOut.map(({ line, why }) => `${line} ${why}`).join(', ');

const DATA = ['Payee|Sum', 'Holt|14', 'Ames|31', 'Ruiz|9'];
const table = (attributes) =>
  `<table name="T" displayName="Pay" ${attributes}><tableColumns><tableColumn name="Payee"/><tableColumn name="Sum"/></tableColumns></table>`;

describe("a workbook's totals", () => {
  it.each([
    'Yekûn|=SUM(B2:B4)',
    '|=SUBTOTAL(109,$B$2:$B$4)',
    'Średnia|=ROUND(AVERAGE(B2:B4),2)',
    '=COUNTA(A2:A4)|',
    'Alles|=B2+B3+B4',
    'Big ones|=SUMIF(B2:B4,"&gt;10")',
    'Broken|<c t="e"><f>SUM(B2:B4)</f><v>#REF!</v></c>',
  ])('include %s', async (last) => {
    expect(await leftOut(book([...DATA, last]))).toBe('5 total');
  });

  it.each(['Bank|=-SUM(B2:B4)', 'Rest|=100-SUM(B2:B4)', 'Same|=B4', 'Next|=B4+1', 'Other|=SUM(Two!B2:B4)', 'Total|12'])(
    'do not include %s',
    async (last) => expect(await leftOut(book([...DATA, last]))).toBe(''),
  );

  it('are marked by a table, or sum up its column', async () => {
    expect(await leftOut(book([...DATA, 'Tulos|5'], { table: table('ref="A1:B5" totalsRowCount="1"') }))).toBe(
      '5 total',
    );
    expect(await leftOut(book([...DATA, 'Tulos|=SUM(Pay[Sum])'], { table: table('ref="A1:B4"') }))).toBe('5 total');
  });

  it('may stand above, between and below the data, with what is worked out from them', async () => {
    const lines = ['Payee|Sum', 'All|=B5+B7', 'Holt|14', 'Ames|31', 'North|=SUM(B3:B4)', 'Ruiz|9', 'South|=SUM(B6:B6)'];
    expect(await leftOut(book([...lines, 'Tax|=(B5+B7)*0.2']))).toBe('2 total, 5 total, 7 total, 8 total');
  });

  it('are not running numbers or balances', async () => {
    const numbered = [2, 3, 4, 5].map(
      (line) => `=COUNTA(A$1:A${line - 1})|${line}|=SUM(B$2:B${line})|=D${line - 1}+B${line}`,
    );
    expect(await leftOut(book(['No|Sum|So far|Balance', ...numbered]))).toBe('');
  });
});

describe('totals with no formula', () => {
  const ORDERS = 'ref;buyer;net\nA1;Holt;1.200,50\nA2;Ames;300,00\n';

  it.each([
    [`${ORDERS};;1.500,50`, '4 total'],
    [`${ORDERS}Kokku;kõik;1.500,50`, '4 total'],
    [`${ORDERS}Total;;750,25`, '4 total'],
    [
      `${ORDERS}Total North;;1.500,50\nA3;Ruiz;4,00\nSubtotal;;4,00\nGrand total;;1.504,50`,
      '4 total, 6 total, 7 total',
    ],
    [`${ORDERS}A3;Ruiz;1.500,50`, ''],
    [`${ORDERS}A3;Total Fuels;80,00`, ''],
    [`${ORDERS};Ruiz;80,00`, ''],
    ['buyer,boxes,note\nHolt,1,rush\nAmes,1,call\nRuiz,2,', ''],
    ['no,rating,points\n17,Good,5\n18,Average,5\n19,Average,2', ''],
  ])('in %j are %j', async (content, expected) => {
    expect(await leftOut(content)).toBe(expected);
  });
});

describe('hidden rows', () => {
  const file = book(['Payee|Sum', 'Holt|14', '~Ames|31', '~Ruiz|9', '~|=SUM(B2:B4)']);

  it('are left out and listed, unless they are asked for', async () => {
    expect(remarksOn(await sheetOf(file)).slice(1)).toEqual([
      'Row 5 is a total, and is left out. To run it, give --keep-rows 5.',
      'Rows 3-4 are hidden or filtered out, and are left out. To run them, give --hidden-rows.',
    ]);
    expect(await leftOut(file, { hiddenRows: true })).toBe('5 total');
    expect(await leftOut(file, { keepRows: [3, 5] })).toBe('4 hidden');
  });

  it('may hold errors, which hide none in the rows that are run', async () => {
    const lines = ['Payee|Sum', ...Array(150).fill('~Ames|#N/A'), 'Holt|14'];
    expect((await sheetOf(book(lines))).rows).toHaveLength(1);
    await expect(sheetOf(book([...lines, 'Ruiz|#N/A']))).rejects.toThrow(/row 153, column B/);
  });
});

describe('a second row of headers', () => {
  it('is known by merged cells, and names the columns under a wider header', async () => {
    const after = '<mergeCells><mergeCell ref="A1:A2"/><mergeCell ref="B1:C1"/></mergeCells>';
    const sheet = await sheetOf(book(['Payee|Address', '|street|town', 'Holt|Mill Lane|Ely'], { after }));
    expect(sheet).toMatchObject({
      columns: ['Payee', 'Address street', 'Address town'],
      rows: [{ line: 3 }],
      leftOut: [{ line: 2, why: 'header' }],
    });
  });

  it('names the columns alone under a row that only groups them', async () => {
    expect((await sheetOf('Who,,How much,\nref,buyer,net,tax\nA1,Holt,5,1')).columns).toEqual([
      'ref',
      'buyer',
      'net',
      'tax',
    ]);
  });

  it('is known by being frozen with the first', async () => {
    const lines = ['Payee|Sum', 'Empfänger|Betrag', 'Holt|14'];
    expect(await leftOut(book(lines, { before: '<pane ySplit="2" state="frozen"/>' }))).toBe('2 header');
  });

  it.each([
    ['ref,net\nBeleg,Netto\nA1,5\nA2,7', '2 header'],
    ['ref,price,\n,net,gross\n-,EUR,EUR\nA1,5,6', '2 header, 3 header'],
    ['buyer,net,tax\nHolt,n/a,n/a\nAmes,5,6', ''],
    ['ref,net,tax\nA0,open,none\nA1,5,6', ''],
  ])('in %j is %j', async (content, expected) => {
    expect(await leftOut(content)).toBe(expected);
  });
});
