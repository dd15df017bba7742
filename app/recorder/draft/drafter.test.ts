import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printFlow } from '../../flow/print.ts';
import { readFlow } from '../../flow/read.ts';
import { anyText, SEEDED } from '../../flow/testing/arbitraries.ts';
import { startRun } from '../../player/play.ts';
import { Gestures } from '../capture/gestures.ts';
import { echoOf } from '../compile/entry.ts';
import { typedBy } from '../compile/keyboard/line-editor.ts';
import { Drafter } from './drafter.ts';

const label = (words, more = {}) => ({ kind: 'label', label: words, ...more });
const fill = (words, text, secret = false) => ({
  action: { kind: 'fill', target: label(words, { noun: 'field' }), text: '' },
  typed: { text, secret },
});
const click = (target, more = {}) => ({ action: { kind: 'click', how: 'single', target }, ...more });
const draftOf = (entries) => new Drafter('Task', 'Desk').draftOf(entries);
const flowOf = (...entries) => draftOf(entries).flow;
const sentencesOf = (...entries) => flowOf(...entries).steps.map(({ intent }) => intent);

/** What the hooks hear when a person types what has keys, pastes what has none, and puts a typo right. */
async function heardOf(text, typoAt) {
  const pastes = [];
  const gestures = new Gestures(async () => pastes.shift());
  const press = (key, typed, modifiers = []) => gestures.hear({ kind: 'key-down', at: 0, key, modifiers, text: typed });
  [...text].forEach((character, index) => {
    if (index === typoAt) {
      press('x', 'x');
      press('Backspace', '\b');
    }
    if (!/\p{Cc}/u.test(character)) return press(character, character);
    pastes.push(character);
    press('v', '', ['Ctrl']);
  });
  return (await typedBy(gestures.list)).text;
}

test('any typed text and any label reach the player as they were, through recording and YAML', async () => {
  const survives = async (text, words, typoAt) => {
    const { flow } = readFlow(printFlow(flowOf(fill(words, await heardOf(text, typoAt)))));
    const { values, session } = startRun(flow, { desktop: {} }, {});
    await session.stop.close();
    const { action } = flow.steps[0];
    expect([await values.text(action.text), await values.text(action.target.label)]).toEqual([text, words]);
  };
  await fc.assert(fc.asyncProperty(anyText, anyText, fc.nat(8), survives), SEEDED);
});

const picture = (png) => ({ png });
const [anyLabel, anyValue] = [fc.constantFrom('Qty', 'Qty 2', 'Name', 'abc'), fc.constantFrom('abc', 'xyz', '1')];
const anyEntry = fc.oneof(
  fc.tuple(anyLabel, anyValue, fc.boolean()).map((parts) => fill(...parts)),
  fc
    .tuple(anyLabel, anyValue)
    .map(([words, png]) =>
      click(label(words), { picture: picture(png), flags: [{ message: png, fix: { kind: 'point' } }] }),
    ),
  fc.constant({ action: { kind: 'press', key: 'Tab', modifiers: [] }, incidental: true }),
);

test('a draft is the same however its last entries came and went', () => {
  const passes = fc.array(fc.tuple(fc.nat(3), fc.array(anyEntry, { maxLength: 4 })), { maxLength: 12 });
  const isSame = (edits) => {
    const drafter = new Drafter('Task', 'Desk');
    let entries = [];
    for (const [dropped, added] of edits) {
      entries = [...entries.slice(0, Math.max(0, entries.length - dropped)), ...added];
      expect(JSON.stringify(drafter.draftOf(entries))).toBe(JSON.stringify(draftOf(entries)));
    }
  };
  fc.assert(fc.property(passes, isSame), { ...SEEDED, numRuns: 100 });
});

test('a step that stands is not written again', () => {
  const drafter = new Drafter('Task', 'Desk');
  const entries = [fill('Qty', '1'), click(label('Add'))];
  const [first] = drafter.draftOf(entries).flow.steps;
  expect(drafter.draftOf([...entries, fill('Qty', '2')]).flow.steps[0]).toBe(first);
});

test('a value that is put right before anything is sent is typed once', () => {
  expect(flowOf(fill('Qty', '1'), fill('Name', 'Ada'), fill('Qty', '2')).params).toEqual([
    { name: 'name', default: 'Ada' },
    { name: 'qty', default: '2' },
  ]);
  expect(flowOf(fill('Qty', '1'), click(label('Add')), fill('Qty', '2')).params.map(({ name }) => name)).toEqual([
    'qty',
    'qty_2',
  ]);
});

test('moving the focus is dropped before a named target, and kept before a key', () => {
  const tab = { action: { kind: 'press', key: 'Tab', modifiers: [] }, incidental: true };
  const enter = { action: { kind: 'press', key: 'Enter', modifiers: [] } };
  expect(sentencesOf(tab, click(label('Go')), tab, enter)).toEqual(['Click "Go"', 'Press Tab', 'Press Enter']);
});

test('a row that shows what was searched for follows the parameter', () => {
  const row = click(label('Open', { within: { kind: 'row', containing: ['4711'] } }));
  expect(sentencesOf(fill('Search', '4711'), row)[1]).toBe('Click "Open" in the row containing "${search}"');
});

test('a secret is one parameter, and stays out of whatever echoes it', () => {
  const echoing = click(label('Use hunter2'), {
    opens: 'Is hunter2 safe?',
    flags: [{ message: '"hunter2" stands twice', fix: { kind: 'point' } }],
  });
  const draft = draftOf([fill('Password', 'hunter2', true), fill('Again', 'hunter2', true), echoing]);
  expect(draft.flow.params).toEqual([{ name: 'password', secret: true }]);
  expect(JSON.stringify(draft)).not.toContain('hunter2');
});

test('a check follows the parameter that its message repeats, unless two have that value', () => {
  const booked = click(label('Book'), {
    expect: { condition: { kind: 'page-shows', text: `Seat ${echoOf(0)} booked` } },
    echoes: ['14C'],
  });
  const checkOf = (...entries) => flowOf(...entries, booked).steps.at(-1).expect.condition.text;
  expect(checkOf(fill('Seat', '14C'))).toBe('Seat ${seat} booked');
  expect(checkOf(fill('Seat', '14C'), fill('Return seat', '14C'))).toBe('Seat ${*} booked');
});

test('a wait is the check of its step, or a step of its own after a commit', () => {
  const wait = { condition: { kind: 'changes', target: label('Ticket') }, timeoutMs: 30_000 };
  const text = printFlow(flowOf(click(label('Next'), { wait }), click(label('Book'), { wait, commit: true })));
  expect(text).toContain('expect: the "Ticket" changes within 30s');
  expect(text).toContain('  - Wait until the "Ticket" changes\n');
});

test('what was remembered is typed and sought by its name, and today by the clock', () => {
  const remember = { action: { kind: 'remember', target: label('Voucher'), name: '' }, copied: 'V-204' };
  const inRow = (text) => click(label('Open', { within: { kind: 'row', containing: [text] } }));
  const isoToday = new Date().toLocaleDateString('sv');
  expect(
    sentencesOf(remember, fill('Note', 'See V-204'), inRow('V-204'), inRow(isoToday), inRow('2020-02-02')),
  ).toEqual([
    'Remember the "Voucher" as voucher',
    'Type See ${captured.voucher} into the "Note" field',
    'Click "Open" in the row containing "${captured.voucher}"',
    'Click "Open" in the row containing "${today}"',
    'Click "Open" in the row containing "2020-02-02"',
  ]);
});

test('a second pick replaces the first, unless it went beside it', () => {
  const pick = (option, adds) => ({
    action: { kind: 'select', target: label('Roles', { noun: 'dropdown' }), option },
    adds,
  });
  expect(sentencesOf(pick('Buyer'), pick('Planner'))).toHaveLength(1);
  expect(sentencesOf(pick('Buyer'), pick('Planner', true))).toHaveLength(2);
});

test('a value with no label is named after its column, or else after what it is', () => {
  const typed = (text, hint) => ({ action: { kind: 'type', text: '' }, typed: { text, secret: false, hint } });
  const { params } = flowOf(typed('48.20', 'Withdrawal'), typed('2027-03-04'), typed('12.50'), typed('a@example.org'));
  expect(params.map(({ name }) => name)).toEqual(['withdrawal', 'date', 'amount', 'email']);
});
