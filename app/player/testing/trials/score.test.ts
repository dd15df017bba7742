import { expect, test } from 'vitest';
import { score } from './score.ts';

const passed = { status: 'passed', outputs: {}, deniesStoring: false };
const uncertain = { ...passed, status: 'uncertain' };
const rejected = { ...passed, status: 'failed', deniesStoring: true };

test.each([
  ['passed with what was asked', ['a'], ['a'], [passed], 'correct'],
  ['passed with nothing stored', [], ['a'], [passed], 'wrong'],
  ['passed with more than was asked', ['a', 'b'], ['a'], [passed], 'wrong'],
  ['passed on a task that has no right result', [], undefined, [passed], 'wrong'],
  ['stored twice, though it halted', ['a', 'a'], ['a'], [uncertain], 'wrong'],
  ['called rejected, though it is stored', ['a'], ['a'], [rejected], 'wrong'],
  ["a row passed on another row's entry", ['a'], ['a', 'b'], [uncertain, passed], 'wrong'],
  ['another entry stored, and halted', ['b'], ['a'], [uncertain], 'miswritten'],
  ['one row stored and one rejected', ['a'], ['a', 'b'], [passed, rejected], 'halted'],
])('%s', (_, stored, wanted, claims, verdict) => {
  expect(score({ stored, wanted, wasDoable: () => false }, claims).verdict).toBe(verdict);
});

test('a halt on a doable task is needless, and a wrong output is wrong', () => {
  const truth = { stored: [], wanted: [], outputs: { count: '5' }, wasDoable: () => true };
  expect(score(truth, [uncertain]).verdict).toBe('needless');
  expect(score(truth, [{ ...passed, outputs: { count: '3' } }]).verdict).toBe('wrong');
  expect(score(truth, [{ ...passed, outputs: { count: '5' } }]).verdict).toBe('correct');
});
