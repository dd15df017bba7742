import { describe, expect, it } from 'vitest';
import { read, rows, text, workbook } from '../testing/sheets.ts';

describe('delimited text', () => {
  const TABLE = [
    ['Name', 'No', 'Price'],
    ['Müller €', '00417', '1,50'],
    ['Noël', '12345678901234567890', '2,25'],
  ];
  const joined = (delimiter, end = '\n') =>
    TABLE.map((row) => row.map((cell) => (cell.includes(delimiter) ? `"${cell}"` : cell)).join(delimiter) + end).join(
      '',
    );
  const utf16 = (text) => Buffer.from(text, 'utf16le');

  it.each([
    ['commas', joined(',')],
    ['semicolons', joined(';')],
    ['tabs', joined('\t')],
    ['a sep line', `\ufeffsep=;\r\n${joined(';', '\r\n')}`],
    ['old Mac line ends', joined(',', '\r')],
    ['doubled line ends', joined(',', '\r\r\n')],
    ['UTF-16', utf16(`\ufeff${joined('\t')}`)],
    ['UTF-16 with no mark', utf16(joined('\t'))],
    ['big-endian UTF-16', utf16(`\ufeff${joined(';')}`).swap16()],
    ['Windows-1252', Buffer.from(joined(';').replace('€', '\x80'), 'latin1')],
    ['a title with a comma', `Orders, March\n\n${joined(';')}`],
    ['a padded title and a date', `Orders;;\nPrinted:;2024-03-05;\n;;\n${joined(';')}`],
    ['a total', `${joined(';')}Total;;3,75`],
    ['a row of units', joined(';').replace('\n', '\n;-;EUR\n')],
    ['units in brackets', joined(';').replace('\n', '\n(text);;[per piece]\n')],
    ['an underlined header', joined(';').replace('\n', '\n----;---;-----\n')],
    ['a code fence', `\`\`\`csv\n${joined(',')}\`\`\`\n`],
    ['accents stored apart', joined(';').normalize('NFD')],
    ['values padded with NULs', joined(';').replace('Noël', 'Noël\0\0')],
    ['empty rows', `\n${joined(';', '\n;;\n\n')}`],
    ['empty columns', joined(';', ';;\n')],
    ['spaces around the headers', joined(';').replace('Name;No', ' Name ;No\u00a0')],
    ['a space after each comma', joined(', ').replace(/(\d,\d\d)/g, '"$1"')],
    ['zeros kept by a formula', joined(';').replace('00417', '="00417"')],
  ])('reads the same with %s', async (_, content) => {
    expect(await read(content)).toEqual(TABLE);
  });

  it.each([
    ['Price\n1,50\n2,25', [['Price'], ['1,50'], ['2,25']]],
    ['Name\nAcme\nSmith, Jo\nBolt', [['Name'], ['Acme'], ['Smith, Jo'], ['Bolt']]],
    [
      'a,b\n"x\n""y""",5" disk\n1',
      [
        ['a', 'b'],
        ['x\n"y"', '5" disk'],
        ['1', ''],
      ],
    ],
    [
      ',a,b\n0,x,y',
      [
        ['Column A', 'a', 'b'],
        ['0', 'x', 'y'],
      ],
    ],
    ['a,b', [['a', 'b']]],
    [
      'a,b\nx,1\ny,2\nTotal,4',
      [
        ['a', 'b'],
        ['x', '1'],
        ['y', '2'],
        ['Total', '4'],
      ],
    ],
  ])('reads %j', async (content, expected) => {
    expect(await read(content)).toEqual(expected);
  });

  it.each(['Acme,kg,1', ',tbd,', 'm,,', '-,,'])('takes %j under the header for data', async (row) => {
    expect((await read(`a,b,c\n${row}\nx,1,2\ny,3,4`))[1]).toEqual(row.split(','));
  });

  it.each([
    ['a,b,A\n1,2,3', /row 1, column C: the header "A" is repeated/],
    ['a,b\n1,2\na,b\n3,4', /row 3: the header of row 1 is repeated/],
    ['a,b\n1,2\n3,#N/A', /row 3, column B \("b"\): the cell holds the error #N\/A/],
    ['a,b\n1,2\nSmith, Jo,3\n4,5', /row 3, column C: the row has more cells/],
    ['a,b\nSmith, Jo,3\nx,5', /row 2, column C: the row has more cells/],
    ['a,b\n1,"2\n3,4', /row 2, column B: a quotation mark/],
    ['', /empty/],
    ['\0\0\0\0\x01\x02\x03\x04', /not a spreadsheet/],
    ['\x89PNG\r\n\x1a\n\0\0\0\rIHDR', /not a spreadsheet/],
  ])('refuses %j with the place', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  it('refuses a file past the limit', async () => {
    await expect(read('a\n'.repeat(200_002))).rejects.toThrow(/more than 200,000 rows/);
    await expect(read(`a\n${','.repeat(2e6)}`)).rejects.toThrow(/row 2: the line is longer/);
    await expect(read('\r'.repeat(3e6))).rejects.toThrow(/million lines/);
  }, 60_000);
});

describe('a workbook', () => {
  const withCell = (cell, properties) => workbook({ Orders: rows(text('Value'), cell) }, { properties });

  it.each([
    ['<c t="s"><v>0</v></c>', 'en-US', 'Smith & Co'],
    ['<c s="3"><v>417</v></c>', 'en-US', '00417'],
    ['<c><v>4500027611123</v></c>', 'en-US', '4500027611123'],
    ['<c><v>12345678901234567890</v></c>', 'en-US', '12345678901234567890'],
    ['<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>', 'en-US', '0.3'],
    ['<c><v>123456789012.5</v></c>', 'en-US', '123456789012.5'],
    ['<c s="2"><v>1234.5</v></c>', 'en-US', '1,234.50'],
    ['<c s="2"><v>1234.5</v></c>', 'de-DE', '1.234,50'],
    ['<c><v>1.5</v></c>', 'de-DE', '1,5'],
    ['<c s="1"><v>45356</v></c>', 'en-US', '3/5/2024'],
    ['<c s="1"><v>45356</v></c>', 'en-GB', '05/03/2024'],
    ['<c s="4"><v>45356</v></c>', 'en-US', '05.03.2024'],
    ['<c s="4" t="d"><v>2024-03-05T00:00:00</v></c>', 'en-US', '05.03.2024'],
    ['<c t="b"><v>1</v></c>', 'en-US', 'TRUE'],
  ])('shows %s in %s as %s', async (cell, locale, shown) => {
    expect(await read(withCell(cell), { locale })).toEqual([['Value'], [shown]]);
  });

  it('counts dates from 1904 where the workbook does', async () => {
    expect((await read(withCell('<c s="4"><v>43894</v></c>', '<workbookPr date1904="1"/>')))[1]).toEqual([
      '05.03.2024',
    ]);
  });

  it.each([
    ['<c t="e"><v>#DIV/0!</v></c>', /sheet "Orders", row 2, column A \("Value"\): the cell holds the error #DIV\/0!/],
    ['<c><f>1+1</f></c>', /never been calculated/],
    ['<c><v>1.23456789012346E+19</v></c>', /has rounded it/],
    ['<c>', /damaged/],
  ])('refuses %s', async (cell, message) => {
    await expect(read(withCell(cell))).rejects.toThrow(message);
  });

  it('reads the first sheet with anything on it, or the one named', async () => {
    const file = workbook({ Empty: rows(), March: rows(text('a'), text('1')), April: rows(text('a'), text('2')) });
    expect([await read(file), await read(file, { sheet: 'april' })]).toEqual([
      [['a'], ['1']],
      [['a'], ['2']],
    ]);
    await expect(read(file, { sheet: 'May' })).rejects.toThrow(/Its sheets are: Empty, March, April/);
  });

  it('passes over a cover sheet, and one that lacks the wanted columns', async () => {
    const file = workbook({
      Cover: rows(text('Export'), text('May')),
      One: rows(text('a') + text('b')),
      Two: rows(text('c')),
    });
    expect([await read(file), await read(file, { wanted: ['C'] })]).toEqual([[['a', 'b']], [['c']]]);
  });

  it('gives each row the value of a cell that is merged over it', async () => {
    const sheet = rows(text('a') + text('b'), text('Acme') + text('1'), `<c/>${text('2')}`);
    expect((await read(workbook({ One: `${sheet}<mergeCells><mergeCell ref="A2:A3"/></mergeCells>` })))[2]).toEqual([
      'Acme',
      '2',
    ]);
  });

  it('names a password as the reason when there is one', async () => {
    const file = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from('EncryptedPackage', 'utf16le')]);
    await expect(read(file)).rejects.toThrow(/protected by a password/);
  });
});
