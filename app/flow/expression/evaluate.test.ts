import { expect, test } from 'vitest';
import { dayAt, notationOf } from '../../values/notation.ts';
import { relates } from './compare.ts';
import { evaluate } from './evaluate.ts';
import { parseExpression } from './parse.ts';
import { Converter } from './values.ts';

const NAMES = {
  today: dayAt([2027, 1, 29]),
  issued: '31.01.2027',
  slashed: '03/04/2027',
  american: '04/13/2027',
  net: '10,05',
  reference: 'Order AB-17 / 2027',
  invoices: { columns: ['Amount'], rows: [{ Amount: '1.000,10 €' }, { Amount: '' }, { Amount: '0,20-' }] },
};

function worked(source, locale) {
  const converter = new Converter(notationOf(locale));
  const valueOf = (leaf) => (leaf.kind === 'text' ? leaf.value : NAMES[leaf.name]);
  return converter.text(evaluate(parseExpression(source), { converter, valueOf }));
}

test.each([
  ['today + 30 days', '28.02.2027'],
  ['issued + 1 month as YYYY-MM-DD', '2027-02-28'],
  ['issued + 1 year + 1 month', '29.02.2028'],
  ['today + 1 working day as DDDD, D. MMMM YY', 'Montag, 1. Februar 27'],
  ['end_of_month(today - 1 month)', '31.12.2026'],
  ['start_of_month(issued)', '01.01.2027'],
  ['issued - today', '2'],
  ["working_days_between(today, '2027-02-08')", '6'],
  ['net * 1.1 as 0.00', '11,06'],
  ['-net * 1.1 as 0.00', '-11,06'],
  ['net * 1000 as #,##0.00', '10.050,00'],
  ['0 - 0.001 as 0.00', '0,00'],
  ['0.1 + 0.2', '0,3'],
  ["net * '19%' as 0.00", '1,91'],
  ["pad(between(reference, '-', '/'), 5)", '00017'],
  ["lower(replace(before(reference, '/'), ' ', '_'))", 'order_ab-17'],
  ["sum(captured.invoices, 'Amount') as 0.00", '999,90'],
  ['count(captured.invoices)', '3'],
  ['issued > today && net < 10.06', 'true'],
])('%s is %s in de-DE', (source, wanted) => expect(worked(source, 'de-DE')).toBe(wanted));

test.each([
  ['en-US', '2027-03-05'],
  ['en-GB', '2027-04-04'],
])('%s says which of day and month comes first', (locale, wanted) => {
  expect(worked('slashed + 1 day as YYYY-MM-DD', locale)).toBe(wanted);
});

test.each([
  ['slashed + 1 day', undefined, /ambiguous/],
  ['slashed + 1 day', 'de-DE', /ambiguous/],
  ['american + 1 day', 'en-GB', /not a date in en-GB/],
  ['reference + 1', 'de-DE', /needs a number/],
  ['today + 30', 'de-DE', /30 days/],
  ["after(reference, '#')", 'de-DE', /does not hold/],
  ['today + 99999 years', 'de-DE', /outside the years/],
  ["pad('a', 99999999999)", 'de-DE', /limit/],
])('%s is refused in %s', (source, locale, message) => expect(() => worked(source, locale)).toThrow(message));

test.each([
  ['Overdue', 'is', 'overdue', true],
  ['Not overdue', 'is', 'Overdue', false],
  ['1.200,00 €', 'is greater than', '999', true],
  ['09.02.2027', 'is before', '10.01.2027', false],
  ['', 'is before', '10.01.2027', false],
])('"%s" %s "%s": %s', (left, relation, right, wanted) => {
  expect(relates(left, relation, right, new Converter(notationOf('de-DE')))).toBe(wanted);
});
