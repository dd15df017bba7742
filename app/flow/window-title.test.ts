import { expect, test } from 'vitest';
import { steadyTitle } from './window-title.ts';

test.each([
  ['shop.gnucash - Accounts - GnuCash', 'Accounts - GnuCash'],
  ['*Untitled 1 — LibreOffice Calc', 'LibreOffice Calc'],
  ['DB Browser for SQLite - C:\\data\\shop.db', 'DB Browser for SQLite'],
  ['Invoice 20417 | Ledger', 'Ledger'],
  ['Order Desk', 'Order Desk'],
  ['report.pdf', 'report.pdf'],
])('%s is found by %s', (title, steady) => {
  expect(steadyTitle(title)).toBe(steady);
});

test('a title is kept whole where another window would match its steady part', () => {
  expect(steadyTitle('march.xlsx - Excel', ['april.xlsx - Excel'])).toBe('march.xlsx - Excel');
});
