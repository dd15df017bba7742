import { expect, test } from 'vitest';
import { examplesOf, piecesOf, plainWords, splitFirstSentence, withoutFlags } from './display.ts';
import { countSteps, numberAt, numberSteps } from './numbers.ts';
import { readFlow } from './read.ts';
import { windowsOfSteps } from './step-windows.ts';
import { sentenceInWords } from './traits/conditions.ts';

const { flow } = readFlow(`name: Book
window: Ledger
apps: { mail: { window: Inbox } }
setup: [Press F1]
steps:
  - Type Acme into the "Customer" field
  - Press Tab
  - { do: Press Tab, expect: page shows Terms }
  - { do: Click "Lines", opens: Lines, commit: false }
  - { do: Press the "Post" button, expect: page shows Posted }
  - Press F5
  - in: mail
    steps: [Click "Inbox"]
reset: [Press Escape]
`);

test('a key that only moves on shares its number, and a window has none', () => {
  const numbers = numberSteps(flow);
  expect(Object.values(numbers).map(({ number }) => number)).toEqual([1, 2, 2, 3, 4, 5, 6, 7, 8]);
  expect(numberAt(numbers, 'steps.3/steps.0')).toEqual({ number: 4, isPart: true });
  expect(countSteps(flow)).toBe(7);
});

test('steps stay in a dialog until a press ends it', () => {
  const windows = windowsOfSteps(flow);
  const titles = ['steps.3', 'steps.4', 'steps.5', 'steps.6.steps.0'].map((path) => windows.get(path).title);
  expect(titles).toEqual(['Ledger', 'Lines', 'Ledger', 'Inbox']);
});

test('a sentence is shown without its syntax', () => {
  expect(plainWords('Type ${order_number} and ${each.Total} into "A"')).toBe(
    'Type [Order number] and [Total of the row] into "A"',
  );
  const examples = examplesOf([
    { name: 'text_3', default: 'Net 30' },
    { name: 'customer', default: 'Acme' },
  ]);
  expect(piecesOf('${text_3}${customer}', examples).map(({ text }) => text)).toEqual(['Net 30', 'Customer']);
  expect(sentenceInWords('page does not show Error')).toBe('Check that the window does not show "Error"');
});

test('a full stop inside quotes does not end the first sentence', () => {
  expect(splitFirstSentence('There is no "No. Of Items" field. Look again.')).toEqual([
    'There is no "No. Of Items" field.',
    'Look again.',
  ]);
});

test("the app's messages name no flag of the command", () => {
  expect(withoutFlags('Choose its column (--column "a=Sum (EUR)"), or one value (--var a=1).')).toBe(
    'Choose its column, or one value.',
  );
});
