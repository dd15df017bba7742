import { expect, test } from 'vitest';
import { isAnotherMessage } from './repeated-message.ts';

const justShown = { apartMs: 300, restedMs: 0 };
const rested = { apartMs: 3000, restedMs: 2000 };

test.each([
  ['Order 17 saved', 'Order 18 saved'],
  ['Order 17 saved 10:42:07', 'Order 18 saved 10:42:08'],
  ['Saved 12.50 EUR', 'Saved 12.51 EUR'],
  ['Order A-17S saved', 'Order A-18S saved'],
])('"%s" and "%s" are two events at once', (first, second) => {
  expect(isAnotherMessage(first, second, justShown)).toBe(true);
});

test.each([
  ['Saved at 10:42:07', 'Saved at 10:42:11'],
  ['Saved at 10:42', 'Saved at 11:30'],
])('"%s" and "%s" are two events only once the time has stood still', (first, second) => {
  expect(isAnotherMessage(first, second, justShown)).toBe(false);
  expect(isAnotherMessage(first, second, rested)).toBe(true);
});

test.each([
  ['Order 17 saved', 'Order 17 saved'],
  ['Order 17 saved 10:42', 'Order 17 saved 10:43'],
  ['Saved 12:59 PM', 'Saved 1:00 PM'],
  ['Saved 23:59', 'Saved 00:00'],
  ['Saved. Session ends in 0:15', 'Saved. Session ends in 0:14'],
  ['Saved 9 seconds ago', 'Saved 10 seconds ago'],
  ['Saved 1m ago', 'Saved 2m ago'],
  ['Gespeichert vor 2 Min.', 'Gespeichert vor 3 Min.'],
  ['Enregistré il y a 59 secondes', 'Enregistré il y a 1 minute'],
])('"%s" can become "%s" by itself', (first, second) => {
  expect(isAnotherMessage(first, second, rested)).toBe(false);
});

test('a long wait allows a clock to move as many minutes', () => {
  expect(isAnotherMessage('Saved 10:42', 'Saved 10:45', { apartMs: 170_000, restedMs: 2000 })).toBe(false);
});
