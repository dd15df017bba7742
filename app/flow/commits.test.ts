import { expect, test } from 'vitest';
import { checksOf, isCommit } from './commits.ts';
import { readFlow } from './read.ts';

const stepsOf = (...lines) =>
  readFlow(`name: a\nwindow: b\nsteps:\n${lines.map((line) => `- ${line}\n`).join('')}`).flow.steps;

test.each([
  'Press the "Submit" button',
  'Click "Save & close"',
  'Click "Yes, delete it"',
  'Click "Post"',
  'Click "Review and book"',
  'Click "Cancel order"',
  'Click "Auftrag speichern"',
  'Click "LÖSCHEN"',
  'Click "Réserver"',
  'Press the btnSaveOrder button',
  'Press Enter',
  'Press Ctrl+S',
  '{ do: Click "Go", commit: true }',
  '{ do: Click "Go", expect: page shows Entry posted }',
])('%s is a commit', (line) => expect(isCommit(stepsOf(line)[0])).toBe(true));

test.each([
  'Click "Postpone"',
  '{ do: Click "Sent", expect: page shows Mail sent }',
  '{ do: Click "Inbox", expect: page shows Saved searches }',
  'Click "Address book"',
  'Click "Save As…"',
  'Click "File"',
  'Click "Cancel"',
  'Click the "Payment due" field',
  'Right-click "Save"',
  'Press Tab',
  '{ do: Click "Save", commit: false }',
])('%s is none', (line) => expect(isCommit(stepsOf(line)[0])).toBe(false));

test('Enter in a search field submits nothing', () => {
  const [search, enter, amount] = stepsOf(
    'Type x into the "Search" field',
    'Press Enter',
    'Type 5 into the "Amount" field',
  );
  expect([isCommit(enter, search), isCommit(enter, amount)]).toEqual([false, true]);
});

test("a step's checks are its expect, or else the assertions directly after it", () => {
  const steps = stepsOf(
    '{ do: Press F2, expect: page shows A }',
    'page shows B',
    'Press F3',
    '{ assert: page shows C, disabled: true }',
    'Wait until page shows D',
    'Press F4',
  );
  expect([0, 2, 5].map((index) => checksOf(steps, index).map(({ condition }) => condition.text))).toEqual([
    ['A'],
    ['D'],
    [],
  ]);
});
