import fc from 'fast-check';
import { expect, test } from 'vitest';
import { amountsIn, cutsAmount, numberOf, parseAmount } from './amount.ts';
import { sameValue } from './compare.ts';
import { exactly } from './reading.ts';
import { regionOf } from './region.ts';

const [US, GERMANY] = [regionOf('en-US'), regionOf('de-DE')];
const same = (wanted, shown, region = US) => sameValue(wanted, exactly(shown), region);

test.each([
  ['zor', 'ZOR'],
  ['INV-1001', 'lNV-1001'],
  ['1234.5', '1,234.50'],
  ['1234,5', '1.234,50 €'],
  ['18.40', '18,40'],
  ['1234', '1.234'],
  ['1,234', '1,234.00'],
  ['1234567.5', "CHF 1'234'567.50"],
  ['1234567', '12,34,567.00'],
  ['1234.5', '1 234,50'],
  ['.5', '0.50'],
  ['-5', '(5.00)'],
  ['-5', '5.00-'],
  ['-5', '5.00 CR'],
  ['-5', '($5.00)'],
  ['-5', '$ (5.00)'],
  ['-5', '-$5.00'],
  ['-5', '€ -5,00'],
  ['-5', '5,00- EUR'],
  ['-5', '− 5'],
  ['5', '5.00 DR'],
  ['417', '00417'],
  ['1.2.2026', '01.02.2026'],
  ['12/1/26', '12/01/2026'],
  ['2026-12-01', '01.12.2026'],
  ['2026-12-01', 'Dec 1, 2026'],
  ['31.03.2027', '31. März 2027'],
  ['3/31/2027', '31-MAR-27'],
  ['9:05', '09:05:00'],
  ['14:30', '2:30 PM'],
  ['01022026', '01/02/2026'],
  ['5550104477', '(555) 010-4477'],
  ['DE02120300000000202051', 'DE02 1203 0000 0000 2020 51'],
])('%j is the same as %j', (wanted, shown) => {
  expect(same(wanted, shown)).toBe(true);
});

test.each([
  ['18.40', '1840'],
  ['18.40', '1.840,00'],
  ['1,234', '1.234'],
  ['1.234', '1,234'],
  ['1.234', '1234'],
  ['1.5', '1,500'],
  ['5', '5,000'],
  ['1234', '12.34'],
  ['-5', '5'],
  ['5', '(5.00)'],
  ['5', '5.00 CR'],
  ['5', '5-'],
  ['$5', '€5'],
  ['5 EUR', '5 USD'],
  ['INV 41', 'ORD 41'],
  ['4500027611', '450002761'],
  ['00417', '0417'],
  ['12345678901234567890', '12345678901234567891'],
  ['01/12/2026', '12/01/2026'],
  ['01/12/2026', '1 Dec 2026'],
  ['2026-12-01', '2026-01-12'],
  ['31.02.2027', '03.03.2027'],
  ['2:30', '2:30 PM'],
  ['Guinea', 'Equatorial Guinea'],
  ['Leeds', 'Leeds LS1 4AB'],
  ['Müller', 'Muller'],
  ['Acme', ''],
  ['a_b@x.de', 'a-b2x.de'],
])('%j is not the same as %j', (wanted, shown) => {
  expect(same(wanted, shown)).toBe(false);
});

test('what can be read two ways is read as the user writes it', () => {
  expect([same('1.234', '1.234,00'), same('1.234', '1.234,00', GERMANY)]).toEqual([false, true]);
  expect([same('1,234', '1234'), same('1,234', '1234', GERMANY)]).toEqual([true, false]);
  expect(same('01/12/2026', '1 Dec 2026', GERMANY)).toBe(true);
});

test('a reading that is cut off, or holds an unread letter, equals nothing', () => {
  expect(sameValue('PO-41', { text: 'PO-41', sure: true, truncated: true })).toBe(false);
  expect(same('Cepre\uFFFD', 'Cepre\uFFFD')).toBe(false);
});

test('an amount survives each region’s format, and no other amount passes for it', () => {
  const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE', 'nl-NL');
  const style = fc.constantFrom({}, { style: 'currency', currency: 'EUR', currencySign: 'accounting' });
  const cents = fc.integer({ min: -1e10, max: 1e10 });
  const property = fc.property(locale, style, cents, cents, (tag, options, a, b) => {
    const shown = (a / 100).toLocaleString(tag, { minimumFractionDigits: 2, ...options });
    expect(same((a / 100).toFixed(2), shown), shown).toBe(true);
    expect(same((-a / 100).toFixed(2), shown), shown).toBe(a === 0);
    expect(same((b / 100).toFixed(2), shown), shown).toBe(a === b);
  });
  fc.assert(property, { seed: 14, numRuns: 300 });
});

test('amounts are found in a sentence with their signs, and a dash between words is none', () => {
  const numbers = (text) => amountsIn(text).map(({ amount }) => numberOf(amount, US));
  expect(numbers('Balance (1,250.00), limit 100 (see note 4)')).toEqual([-1250, 100, 4]);
  expect(numbers('ORD-123 has lines 1 - 5, total: -7.50.')).toEqual([123, 1, 5, -7.5]);
  expect(parseAmount('12 apples')).toBeUndefined();
});

test.each([
  ['Due [12.50] CR', true],
  ['([1,250.00])', true],
  ['-[$12.50]', true],
  ['[12.50]-', true],
  ['1,[500]', true],
  ['1 [250],00', true],
  ['[Total 10].50', true],
  ['[Sum 1,234].00', false],
  ['$[12.50] paid', false],
  ['ORD-[123]', false],
  ['[Order 17].', false],
  ['Inbox ([3])', false],
  ['([300])', true],
  ['[Balance] (5.00)', false],
])('%s cuts an amount: %s', (marked, cuts) => {
  expect(cutsAmount(marked.replace(/[[\]]/g, ''), marked.indexOf('['), marked.indexOf(']') - 1)).toBe(cuts);
});
