import { expect, test } from 'vitest';
import {
  couldBeMisread,
  lacksASpace,
  isCompleted,
  isDistorted,
  partsToReadBack,
  readsBack,
  showsPartOf,
} from './read-back.ts';

const shown = (text, more = {}) => ({ text, sure: true, truncated: false, ...more });

test('only a field that overflows may show just the end of its text', () => {
  const typed = 'Deliver to the back door before noon';
  expect(readsBack(typed, shown('ck door before noon', { truncated: true }))).toBe(true);
  expect(readsBack(typed, shown('ck door before noon'))).toBe(false);
  expect(readsBack(typed, shown('Deliver to the back', { truncated: true }))).toBe(false);
});

test('a lost space is not taken on trust', () => {
  expect(lacksASpace('Acme Tools', shown('AcmeTools'))).toBe(true);
  expect(lacksASpace('A B Cars Ltd', shown('AB Cars Ltd'))).toBe(true);
  expect(lacksASpace('Acme Tools', shown('ACME TOOLS'))).toBe(false);
  expect(lacksASpace('Deliver to the back door', shown('he back door'))).toBe(false);
});

test('a field that was left may show any part of a long text, but nothing that is not in it', () => {
  const typed = 'Refund 3/4 of the deposit once the keys are back';
  expect(showsPartOf(typed, shown('Refund 3/4 of the dep…'))).toBe(true);
  expect(showsPartOf(typed, shown('Refund 34 of the dep'))).toBe(false);
});

test('a completion or a shifted decimal mark is a distortion, and a new format or the next default is not', () => {
  expect(isCompleted('York', 'York YO1 7HH')).toBe(true);
  expect(isCompleted('7', '7.00')).toBe(false);
  expect(['York YO1', 'york', ''].map((text) => isDistorted('York', text))).toEqual([true, false, false]);
  expect(['725,00', '-7.25', '7,25', '0.00'].map((text) => isDistorted('7.25', text))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test('an unsure reading never excuses a lost separator or sign', () => {
  const unsure = (text) => shown(text, { sure: false });
  expect(couldBeMisread('17.25', unsure('1725'))).toBe(false);
  expect(couldBeMisread('-1725', unsure('1725'))).toBe(false);
  expect(couldBeMisread('pay 3/4 now', unsure('pay 34 now'))).toBe(false);
});

test('an unsure reading may differ in a letter, but not in a digit or its length', () => {
  const unsure = (text) => shown(text, { sure: false });
  expect(couldBeMisread('Dvořák 42', unsure('Dvorák 42'))).toBe(true);
  expect(couldBeMisread('Dvořák 42', shown('Dvorák 42'))).toBe(false);
  expect(couldBeMisread('Dvořák 42', unsure('Dvořák 43'))).toBe(false);
  expect(couldBeMisread('a@example.org', shown('a@example.orq'))).toBe(true);
  expect(couldBeMisread('Acme Tools', unsure('Acme Tool'))).toBe(false);
});

test('a letter may be misread as the digit of its shape, but no digit as another', () => {
  const unsure = (text) => shown(text, { sure: false });
  expect(couldBeMisread('Second delivery', shown('5econd delivery'))).toBe(true);
  expect(couldBeMisread('NL91ABNA0417164300', unsure('N91A8NA0417164300'))).toBe(true);
  expect(couldBeMisread('NL91ABNA0417164300', shown('N91A8NA0417164300'))).toBe(false);
  expect(couldBeMisread('NL91ABNA0417164300', unsure('NL91A8NA0417164800'))).toBe(false);
  expect(couldBeMisread('SB-58', unsure('58-85'))).toBe(false);
});

test('a sum typed on a keypad is not sought on screen', () => {
  expect(partsToReadBack('12+30=')).toEqual([]);
  expect(partsToReadBack('first\tsecond')).toEqual(['first', 'second']);
  expect(partsToReadBack('2026-12-01')).toEqual(['2026-12-01']);
});
