import { describe, expect, test } from 'vitest';
import { checksOf, isCommit, standingsOf } from './commits.ts';
import { readFlow } from '../read.ts';
import { allSteps } from '../walk.ts';

const listOf = (lines) => `[${lines.map((line) => (line.startsWith('{') ? line : JSON.stringify(line))).join(', ')}]`;
const reading = (lines, more = '') => readFlow(`name: a\nwindow: b\n${more}\nsteps: ${listOf(lines)}\n`);
const stepsOf = (...lines) => reading(lines).flow.steps;
const commits = (line) => {
  const { flow } = reading([line]);
  return isCommit(flow, flow.steps[0]);
};
/** Those of the steps that have one, in the order written. */
const standingsIn = (flow, followsValues) =>
  allSteps(flow)
    .flatMap(({ path }) => standingsOf(flow, followsValues).get(path) ?? [])
    .join(' ');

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
])('%s is a commit', (line) => expect(commits(line)).toBe(true));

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
])('%s is none', (line) => expect(commits(line)).toBe(false));

describe('presses whose words say nothing', () => {
  const [NAME, SUM] = ['Type Vos into the "Naam" field', 'Type 5 into the "Bedrag" field'];
  const [UNKNOWN, SAVE, MARKED] = ['Click "Vastleggen"', 'Click "Save"', '{ do: Click "Klaar", commit: true }'];
  const when = (...lines) => `{ when: page shows Tip, steps: ${listOf(lines)} }`;
  const each = (...lines) => `{ foreach: { values: [a, b], steps: ${listOf(lines)} } }`;

  test.each([
    ['every one after entered values', [NAME, 'Click "Controleren"', UNKNOWN], 'cautious cautious'],
    ['keys too', [NAME, 'Press F8', 'Press Alt+B', 'Press Space'], 'cautious cautious cautious'],
    ['a choice is a value', ['Check the "Spoed" checkbox', UNKNOWN], 'cautious'],
    ['so is what a person enters', ['{ manual: Enter the code }', UNKNOWN], 'cautious'],
    [
      'not those that plainly move or tick',
      [
        NAME,
        'Press Tab',
        'Click the "Datum" field',
        'Click the "Spoed" checkbox',
        'Click the "Meer" tab',
        'Press Ctrl+C',
      ],
      '',
    ],
    ['unmarking one leaves the others', [NAME, '{ do: Click "Kiezen", commit: false }', UNKNOWN], 'cautious'],
    ['Enter in a search field', ['Type x into the "Search" field', 'Press Enter'], 'cautious'],
    ['unless a commit follows', ['Type x into the "Search" field', 'Press Enter', MARKED], 'covered marked'],
    ['a marked commit speaks for them', [NAME, UNKNOWN, SUM, MARKED], 'covered marked'],
    ['a worded one does not satisfy a rehearsal', [NAME, UNKNOWN, 'Click "Next"', SAVE], 'doubtful covered worded'],
    ['a second form', [NAME, SAVE, 'Click "Volgende"', SUM, UNKNOWN], 'worded cautious'],
    ['a form that is filled anew', [NAME, UNKNOWN, NAME, MARKED], 'cautious marked'],
    ['an OK that may only put a message away', [NAME, UNKNOWN, 'Click "OK"'], 'cautious worded'],
    ['an Enter that may only move on', [NAME, 'Press Enter', UNKNOWN], 'worded cautious'],
    ['a commit that may be skipped', [NAME, UNKNOWN, when(SAVE)], 'cautious worded'],
    ['a commit that may have been skipped', [NAME, when(SAVE), UNKNOWN], 'worded cautious'],
    ['a commit that is turned off', [NAME, UNKNOWN, '{ do: Click "Save", disabled: true }'], 'cautious'],
    ['the pass before enters the values', [each(UNKNOWN, NAME)], 'cautious'],
    ['a record a pass', [each(NAME, UNKNOWN), MARKED], 'cautious marked'],
    ['a button in a row', ['Click "Goedkeuren" in the row containing "71"'], 'cautious'],
    ['a way into a row', ['Click "Open" in the row containing "71"', SAVE], 'worded'],
    ['a way to the form', ['Click "Nieuw"', NAME, SAVE], 'worded'],
    ['nothing entered and nothing known', [UNKNOWN], 'doubtful'],
    ['looking and pointing enter nothing', ['Hover over "Meer"', 'Click "Lijst"', UNKNOWN], 'doubtful doubtful'],
    ['a command', ['{ action: { type: Exec, command: post } }', NAME, MARKED], 'doubtful marked'],
  ])('%s', (_, lines, standings) => expect(standingsIn(reading(lines).flow)).toBe(standings));

  test('a commit in another window sends none of these values', () => {
    const lines = [NAME, UNKNOWN, `{ in: mail, steps: ${listOf([MARKED])} }`];
    expect(standingsIn(reading(lines, 'apps: { mail: { window: Mail } }').flow)).toBe('cautious marked');
  });

  test('a mark among the steps says nothing of the setup, and the reset sends nothing that was left', () => {
    const sections = `setup: ${listOf([SUM, UNKNOWN])}\nreset: ['Click "Leeg"']`;
    expect(standingsIn(reading([NAME, MARKED], sections).flow)).toBe('doubtful marked');
  });

  test('the values may be those of a caller', () => {
    expect(standingsIn(reading([UNKNOWN]).flow, true)).toBe('cautious');
  });

  test('lint names them', () => {
    expect(reading([NAME, UNKNOWN]).findings).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('Click "Vastleggen" counts as a commit') },
    ]);
  });
});

describe('a workflow', () => {
  const step = (action) => ({ intent: 'Step', action: { scope: 'main', ...action }, expect: { type: 'Always' } });
  const click = (selector) => step({ type: 'Click', selector: `>> ${selector}` });
  const key = (key) => step({ type: 'PressKey', selector: '*', key });
  const fill = step({ type: 'SetValue', selector: '>> edit[name=Naam]', value: 'Vos' });
  const [unknown, save] = [click('button[name=Vastleggen]'), click('button[id=btnSave]')];
  const jump = (go_to) => ({ flow_control: { condition: { type: 'Always' }, go_to } });

  test.each([
    ['clicks', [[fill, click('[role=check box]'), click('edit'), unknown]], 'cautious'],
    ['keys', [[fill, key('{TAB}'), key('{F8}'), key('{TAB}{ENTER}')]], 'cautious worded'],
    ['a value and a key in one step', [[key('4711{F8}')]], 'cautious'],
    ['words in a selector', [[fill], [click('button[name=Next]'), save]], 'covered worded'],
    ['a jump over the commit', [[fill, unknown], jump('p3'), [save], []], 'cautious worded'],
    ['a jump back', [[unknown], [fill], jump('p0')], 'cautious'],
    ['values that a subflow may enter', [{ subflow: 'form.yaml' }, [unknown]], 'cautious'],
  ])('%s', (_, parts, standings) => {
    const phases = parts.map((part, at) => ({
      name: `p${at}`,
      ...(Array.isArray(part) ? { mount: ['main'], steps: part } : part),
    }));
    const anchors = { main: { type: 'Root', selector: '*' } };
    expect(standingsIn(readFlow(JSON.stringify({ name: 'a', anchors, phases })).flow)).toBe(standings);
  });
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
