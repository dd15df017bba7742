import fc from 'fast-check';
import { afterEach, expect, it } from 'vitest';
import { localeNamed, posixRegion } from '../../../native/portable/region.ts';
import { numberOf, parseAmount } from '../../values/amount.ts';
import { changedRegion, regionOf, setUserRegion } from '../../values/region.ts';
import { rows, sheetOf, text, workbook } from '../testing/sheets.ts';
import { CellFormats } from './cell-format.ts';

function typed(value, format, reading = { locale: 'en-US' }) {
  const custom = new Map(typeof format === 'string' ? [[200, format]] : []);
  return new CellFormats(custom, false, reading).show(String(value), custom.size > 0 ? 200 : format).text;
}

const ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)';

afterEach(() => setUserRegion(regionOf()));

it.each([
  [-7300, '#,##0.00;[Red]#,##0.00', '-7,300.00'],
  [-7300, 39, '-7,300.00'],
  [-7300, ACCOUNTING, '-$7,300.00'],
  [-4.5, '0.00" Dr";0.00" Cr"', '-4.50'],
  [-4.5, '0.00;0.00-', '4.50-'],
  [-4.5, '0.00;', '-4.5'],
  [4.5, '-0.00;0.00', '4.50'],
  [-0.004, 2, '-0.004'],
  [0, ACCOUNTING, '0'],
  [87, ';;;', '87'],
  [862.75, 3, '862.75'],
  [1.08345, 2, '1.08345'],
  [48_200, '#,##0,"K"', '48200'],
  [2_500_000, '[>=1000000]0.0,,"M";0', '2500000.0'],
  [0.075, 9, '7.5%'],
  [0.07, 10, '7.00%'],
  [45_000, 11, '45000'],
  [0.3, 12, '0.3'],
  [1.5, 12, '1 1/2'],
  [1234567.891234, 0, '1234567.891234'],
  [1e-7, 0, '0.0000001'],
  [0.05999999999994543, 2, '0.06'],
  [-1.1368683772161603e-13, 2, '0.00'],
  [62, '"2027-"0000', '2027-0062'],
  [5551234567, '\\(000\\)\\ 000\\-0000', '(555) 123-4567'],
  [12, '0" m2"', '12 m2'],
  [1, '"Yes";;"No"', 'Yes'],
  [1234.5, '[$€-407]#,##0.00', '€1,234.50'],
  [46115, 31, '4/3/2026'],
  [46115, 81, '4/3/2026'],
  [0.75, 32, '18:00:00'],
  [1.5, 46, '36:00:00'],
])('types %d in the format %s as %s', (value, format, expected) => {
  expect(typed(value, format)).toBe(expected);
});

it('types the same amount in any number format', () => {
  const formats = [0, 1, 2, 3, 4, 11, 37, 38, 40, 41, 43, 48, ACCOUNTING, '0.0;[Red]0.0', '#,##0,', '0;;', '#.#'];
  const cases = [fc.integer({ min: -1e10, max: 1e10 }), fc.nat(5), fc.constantFrom(...formats)];
  fc.assert(
    fc.property(...cases, (digits, decimals, format) => {
      const value = Number(`${digits}e-${decimals}`);
      const amount = parseAmount(typed(value, format).replace(/\.$/, ''));
      expect(numberOf(amount, regionOf('en-US'))).toBe(value);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it.each([
  [{ locale: 'en-DE' }, '1.234,50', /^03.04.2026$/],
  [{ locale: 'et-EE' }, '1 234,50', /^03\.04\.2026$/],
  [{ locale: 'es-US' }, '1,234.50', /^0\d\/0\d\/2026$/],
  [{ locale: 'en-TR' }, '1.234,50', /^03\.04\.2026$/],
  [{ locale: 'de-CH' }, "1'234.50", /^03\.04\.2026$/],
  [{ locale: 'en-US', decimal: ',', dateFormat: 'YYYY-MM-DD' }, '1.234,50', /^2026-04-03$/],
])('follows %j', (reading, amount, date) => {
  expect(typed(1234.5, 4, reading)).toBe(amount);
  expect(typed(46115, 14, reading)).toMatch(date);
});

it("follows what the user has changed in the system's region", () => {
  setUserRegion(changedRegion(regionOf('en-US'), { decimal: ',', group: '\u00a0', dateFormat: 'd-MM-yy' }));
  expect([typed(1234.5, 4, {}), typed(46115, 14, {}), typed(46115.5, 22, {})]).toEqual([
    '1 234,50',
    '3-04-26',
    '3-04-26 12:00',
  ]);
});

it('writes every whole date in a chosen format, and leaves a month alone', () => {
  const reading = { locale: 'en-US', dateFormat: 'dd.mm.yyyy' };
  expect(['mm/dd/yy;@', 16, 'yyyy-mm-dd hh:mm', 17].map((format) => typed(46115.25, format, reading))).toEqual([
    '03.04.2026',
    '03.04.2026',
    '03.04.2026 06:00',
    'Apr-26',
  ]);
});

it.each([{ locale: 'xx-YY' }, { locale: 'de_DE!' }, { dateFormat: 'mm.yyyy' }, { dateFormat: 'TT.MM.JJJJ' }])(
  'refuses %j',
  (reading) => expect(() => typed(1, 14, reading)).toThrow(/is not a (locale|date format)/),
);

it('takes the regional format, and not the language, from the environment', () => {
  const env = { LANG: 'en_US.UTF-8', LC_MESSAGES: 'fr_FR', LC_NUMERIC: 'nl_NL.UTF-8', LC_TIME: 'sv_SE' };
  expect(posixRegion(env)).toEqual({ locale: 'nl-NL', dateLocale: 'sv-SE' });
  expect(['C.UTF-8', 'POSIX', 'en_US@rg=dezzzz', 'zh-Hans_CN\n'].map(localeNamed)).toEqual([
    undefined,
    undefined,
    'en-DE',
    'zh-CN',
  ]);
});

it('keeps what the format showed beside what is typed, and says so', async () => {
  const row = (value) => `${text('a')}<c s="0"><v>${value}</v></c>${text('z')}`;
  const sheet = await sheetOf(
    workbook({ One: rows(text('x') + text('y') + text('w'), row(5), row(7.25)) }, { formats: [3] }),
  );
  expect(sheet.rows).toEqual([
    { line: 2, cells: ['a', '5', 'z'] },
    { line: 3, cells: ['a', '7.25', 'z'], shown: ['a', '7', 'z'] },
  ]);
  expect(sheet.notes).toEqual([expect.stringMatching(/"y" in row 3 is typed with the sign and digits/)]);
});

it.each([
  ['dd/mm/yyyy', '03.04.2026'],
  ['dd/mm/yy h:mm AM/PM', '03.04.26 12:00 AM'],
  ['dd\\/mm\\/yyyy', '03/04/2026'],
  ['dd"/"mm"/"yyyy', '03/04/2026'],
])("shows the slash of %s as the region's separator unless it is literal", (format, text) => {
  expect(typed(46_115, format, { locale: 'de-DE' })).toBe(text);
});
