import { expect, test } from 'vitest';
import { gainedOption, hasTag } from './options.ts';

test('a tag is a whole value before its cross', () => {
  expect(
    ['Buyer × Planner ×', 'Senior Buyer ×', 'Buyer, John', 'Buyer'].map((shown) => hasTag('Buyer', shown)),
  ).toEqual([true, false, false, false]);
});

test('a pick is gained only where everything before it stays', () => {
  expect(gainedOption('Buyer', 'Auditor, Buyer, Planner', 'Auditor, Planner')).toBe(true);
  expect(gainedOption('Buyer', 'Buyer × Planner ×', 'Auditor × Planner ×')).toBe(false);
  expect(gainedOption('Buyer', 'Senior Buyer', '')).toBe(false);
});
