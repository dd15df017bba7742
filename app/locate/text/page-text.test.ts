import { expect, test } from 'vitest';
import { findExactly, findShown, textShows } from './page-text.ts';

const page = (...rows) =>
  rows.flatMap((row, y) =>
    [row].flat().map((text, x) => ({ text, sure: true, box: { x: 200 * x, y: 20 * y, width: 100, height: 12 } })),
  );

test.each([
  ['Hello, Ada', 'Hello Adal'],
  ['Order saved', 'ORDER SAVED.'],
  ['Order saved', 'Ordersaved'],
  ['Order saved', 'vOrder saved'],
  ['Invoice posted', 'lnvoice posted'],
  ['enregistrée', 'Pièce enregistrėe.'],
  ['Total -5', 'Total −5'],
  ['1,234', 'Sum 1,234.00'],
  ['123', 'ORD-123'],
  ['Paid 1250.5', 'Paid 1,250.50'],
  ['Due -80.50', 'Due (80.50)'],
  ['Due (80.50)', 'Due 80.50 CR'],
  ['3', 'Inbox (3)'],
  ['12', '12kg'],
  ['Order 17', 'Order 17.'],
])('the page shows %j when it reads %j', (wanted, line) => {
  expect(findShown(page(line), wanted)).toHaveLength(1);
});

test.each([
  ['Müller', 'Muller'],
  ['$10.00', '$1000'],
  ['$1000', '$10.00'],
  ['Total 10', 'Total 100'],
  ['Total 10', 'Total 10.50'],
  ['1', '1,000'],
  ['500', '1,500'],
  ['12.50', '-12.50'],
  ['12.50', '12.50-'],
  ['$12.50', '-$12.50'],
  ['-12.50', '12.50'],
  ['4500027611', '4500027617'],
  ['valid', 'Invalid'],
  ['Order saved', 'Order not saved'],
  ['1 2', '12'],
  ['80.50', 'Due (80.50)'],
  ['(80.50)', 'Due 80.50'],
  ['80.50', '80.50 CR'],
  ['1,234', '1.234'],
  ['RMA-77', 'RMA-77B'],
  ['RMA-77', 'RMA-77-2'],
  ['RMA-77', 'RMA-77…'],
])('the page does not show %j when it reads %j', (wanted, line) => {
  expect(findShown(page(line), wanted)).toEqual([]);
});

test('a phrase may span the cells of a row or wrap, but a number may not', () => {
  expect(findShown(page(['Order number', '88120']), 'Order number 88120')).toHaveLength(1);
  expect(findShown(page('The order was', 'saved today'), 'was saved')).toHaveLength(1);
  expect(findShown(page(['45', '00']), '4500')).toEqual([]);
});

test('occurrences are counted exactly before case is ignored', () => {
  expect(findShown(page('Open', 'Open', 'open'), 'Open')).toHaveLength(2);
  expect(findShown(page('Open', 'Open'), 'OPEN')).toHaveLength(2);
});

test('an absence has no tolerance but for case', () => {
  expect(findExactly(page('Hello Ada'), 'Hello, Ada')).toEqual([]);
  expect(findExactly(page('An ERROR occurred'), 'Error')).toHaveLength(1);
});

test('a value matches whole, where the check’s own words may end inside a word', () => {
  const value = { parts: ['Sent to Stein'], endsInValue: true };
  expect(findShown(page('Sent to Steinberg'), value)).toEqual([]);
  expect(findShown(page('Sent to Stein.'), value)).toHaveLength(1);
  expect(findShown(page('Successfully sent'), 'Success')).toHaveLength(1);
});

test('a changing part stands for data within one message, and never for a word that denies it', () => {
  const found = (parts, ...rows) => findShown(page(...rows), { parts }).length;
  expect(found(['Bon ', ' geboekt'], 'Bon 55-A geboekt')).toBe(1);
  expect(found(['Filed for ', ' today'], 'Filed for Anna van', 'der Berg today')).toBe(1);
  expect(found(['Booked as ', ''], 'Booked as 100234')).toBe(1);
  expect(found(['', ' rows written'], '1,204 rows written')).toBe(1);
  expect(found(['Bon ', ' geboekt'], 'Bon 55-A niet geboekt')).toBe(0);
  expect(found(['Bon ', ' geboekt'], 'Bon geboekt')).toBe(0);
  expect(found(['Bon ', ' geboekt'], ['Bon 55', 'Totaal geboekt'])).toBe(0);
});

test('a wrapped message is found although another column comes between its lines', () => {
  expect(findShown(page(['The claim was', 'Help'], ['filed today', 'Exit']), 'claim was filed')).toHaveLength(1);
});

test('look-alike letters match in any script, and other letters do not', () => {
  expect(textShows('Накладная KM-204 проведена', 'Накладная КМ-204 проведена')).toBe(true);
  expect(textShows('ΝΕΟΣ ΠΕΛΑΤΗΣ', 'νεος πελατης')).toBe(true);
  expect(textShows('Мои отчёт', 'Мой отчёт')).toBe(false);
});
