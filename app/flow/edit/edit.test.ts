import { describe, expect, test } from 'vitest';
import { readFlow } from '../read.ts';
import { completeLine, completeSentence } from './completions.ts';
import { makeParameter, removeParam, renameParam, setParam } from './params.ts';
import { appendFlow, dropPicture, renameFlow, setHandler, setStepPicture } from './sections.ts';
import { insertStep, moveStep, removeStep, setSentence, setStepOptions, unwrapBlock, wrapSteps } from './steps.ts';
import { setWindowTitle } from './windows.ts';

const FLOW = `# Ask Kim before changing this.
name: Lend a book
window: Library
steps:
  # who borrows
  - Type 00417 into the "Card" field # the long number
  - do: Press the "Lend" button
    expect: page shows Lent
    picture: lend
  - assert: the "Card" field contains 00417
pictures:
  lend:
    aim: [ 1, 1 ]
    box: [ 0, 0, 2, 2 ]
    origin: [ 5, 5 ]
    window: [ 90, 60 ]
    png: iVBORw0KGgoA
`;
const flowOf = (text) => readFlow(text).flow;
const intents = (text) => flowOf(text).steps.map(({ intent }) => intent.split(' ')[0]);
const PICTURE = { ...flowOf(FLOW).pictures.lend, png: 'iVBORw0KGgoB' };

test('an edit changes nothing else', () => {
  expect(renameFlow(FLOW, 'no')).toBe(FLOW.replace('Lend a book', "'no'"));
  expect(renameFlow(FLOW.replaceAll('\n', '\r\n'), 'Lend a book')).toBe(FLOW.replaceAll('\n', '\r\n'));
});

test('a step takes the long form only while it needs it', () => {
  const disabled = setStepOptions(FLOW, 'steps.0', { disabled: true, commit: false });
  expect(disabled).toContain(
    '  # who borrows\n  - do: Type 00417 into the "Card" field # the long number\n    commit: false\n    disabled: true\n',
  );
  expect(setStepOptions(disabled, 'steps.0', { disabled: false, commit: undefined })).toBe(FLOW);
});

test('a sentence is replaced whatever it holds', () => {
  const sentence = 'Type Order #5: new into the "Note" field';
  expect(flowOf(setSentence(FLOW, 'steps.0', sentence)).steps[0].intent).toBe(sentence);
  expect(setSentence(FLOW, 'steps.0', sentence)).toContain('# the long number');
  expect(setSentence(FLOW, 'steps.2', 'Press Tab')).toContain('  - Press Tab\n');
  expect(flowOf(setSentence(FLOW, 'steps.1', 'Click "Go"')).steps[1]).toMatchObject({
    intent: 'Click "Go"',
    picture: 'lend',
  });
});

test('a moved step takes its comments along', () => {
  const moved = moveStep(FLOW, 'steps.0', { after: 'steps.1' });
  expect(moved).toContain('picture: lend\n  # who borrows\n  - Type');
  expect(moveStep(moved, 'steps.1', { before: 'steps.0' })).toBe(FLOW);
});

test('steps are inserted, wrapped, unwrapped and removed', () => {
  const wrapped = wrapSteps(FLOW, 'steps.0', 'steps.1', { until: 'page shows Done', max: 5 });
  const longer = setStepOptions(insertStep(wrapped, { endOf: 'steps.0.steps' }, { manual: 'Stamp it' }), 'steps.0', {
    max: 7,
  });
  expect(flowOf(longer).steps[0]).toMatchObject({ kind: 'repeat', max: 7, steps: [{}, {}, { kind: 'manual' }] });
  expect(unwrapBlock(wrapped, 'steps.0')).toBe(FLOW);
  expect(() => moveStep(wrapped, 'steps.0', { after: 'steps.0.steps.0' })).toThrow(/into one of themselves/);
  expect(insertStep(FLOW, { endOf: 'reset' }, 'page shows Home')).toContain(
    'reset:\n  - assert: page shows Home\npictures:',
  );
  expect(intents(removeStep(FLOW, 'steps.1'))).toEqual(['Type', 'the']);
  expect(removeStep(FLOW, 'steps.1')).not.toContain('pictures');
  expect(() => removeStep(FLOW, 'steps.9')).toThrow(/no step at steps.9/);
  expect(() => removeStep('steps: [', 'steps.0')).toThrow(/Correct line 1/);
});

test('a value becomes a parameter, and then a secret that the file no longer holds', () => {
  const open = makeParameter(FLOW, 'steps.0', 'card');
  expect(flowOf(open).params).toEqual([{ name: 'card', default: '00417' }]);
  expect(flowOf(renameParam(open, 'card', 'pass')).steps[0].action.text).toBe('${pass}');
  for (const secret of [open, FLOW].map((text) => makeParameter(text, 'steps.0', 'pin', { secret: true }))) {
    expect(flowOf(secret).params).toEqual([{ name: 'pin', secret: true }]);
    expect(secret).not.toContain('00417');
  }
  expect(removeParam(setParam(FLOW, { name: 'a' }), 'a')).toBe(FLOW);
});

test('pictures are replaced and dropped', () => {
  expect(flowOf(setStepPicture(FLOW, 'steps.1', PICTURE, 'Go on')).pictures).toEqual({ go_on: PICTURE });
  expect(flowOf(dropPicture(FLOW, 'lend')).steps[1].picture).toBeUndefined();
});

test('a handler is added', () => {
  const { handlers } = flowOf(setHandler(FLOW, 'tip', { trigger: 'page shows Tip', actions: ['Click "Close"'] }));
  expect(handlers).toMatchObject([{ name: 'tip', resume: 'retry_step', actions: [{ kind: 'click' }] }]);
});

test("another flow's names are kept apart", () => {
  const first = makeParameter(FLOW, 'steps.0', 'card');
  const second = { ...flowOf(setParam(first, { name: 'card', default: '9' })), pictures: { lend: PICTURE } };
  const joined = flowOf(appendFlow(first, second, { after: 'steps.0' }));
  expect(joined.params.map(({ name }) => name)).toEqual(['card', 'card_2']);
  expect(joined.steps.slice(1, 3)).toMatchObject([
    { intent: 'Type ${card_2} into the "Card" field' },
    { picture: 'lend_2' },
  ]);
  expect(joined.pictures.lend_2).toEqual(PICTURE);
});

test('editing one use of an alias leaves the other', () => {
  const text = 'name: a\nwindow: b\nsetup: &both\n  - Press Tab\nsteps: *both\n';
  expect(flowOf(setSentence(text, 'setup.0', 'Press F2'))).toMatchObject({
    setup: [{ intent: 'Press F2' }],
    steps: [{ intent: 'Press Tab' }],
  });
});

test('completions follow the caret', () => {
  const labels = ({ options }) => options.map(({ label }) => label);
  const flow = flowOf(makeParameter(FLOW, 'steps.0', 'card'));
  expect(labels(completeSentence('sel'))).toEqual(['Select … from the "…" dropdown']);
  expect(completeLine('  - Type ${c', { flow })).toMatchObject({ from: 9, options: [{ label: '${card}' }] });
  expect(labels(completeLine('  - Click "Le', { labels: ['Lend', 'Card'] }))).toEqual(['Lend']);
  expect(labels(completeLine('    expect: page d'))).toEqual(['page does not show …']);
  expect(labels(completeLine('    exp'))).toEqual(['expect: ']);
  expect(labels(completeLine('  - Press Ctrl+Ho'))).toEqual(['Home']);
});

describe('a message that repeats a typed value', () => {
  const TICKET = `name: Ticket
window: Desk
params:
  - { name: seat, default: 14C }
steps:
  - Type \${seat} into the "Seat" field
  - do: Press the "Book" button
    expect: page shows Seat \${seat} booked as \${*}
`;

  test('follows its parameter to a new name', () => {
    expect(renameParam(TICKET, 'seat', 'place')).toContain('page shows Seat ${place} booked as ${*}');
  });

  test('takes any text once the value is fixed or secret', () => {
    const anySeat = 'page shows Seat ${*} booked as ${*}';
    expect(setSentence(TICKET, 'steps.0', 'Type 2A into the "Seat" field')).toContain(anySeat);
    expect(makeParameter(TICKET, 'steps.0', 'seat', { secret: true })).toContain(anySeat);
    expect(setSentence(TICKET, 'steps.0', 'Type ${seat} into the "Place" field')).toContain('Seat ${seat} booked');
  });
});

test.each([
  ['assert: page does not show Seat ${*} taken', 0],
  ['Type ${$}{*} into the "Seat" field', 0],
  ['Type ${*} into the "Seat" field', 1],
  ['assert: the "Seat" shows ${*}', 1],
  ['assert: page shows ${*}', 1],
  ['{ when: page changes, steps: [Press Tab] }', 1],
])('%s has %i errors', (step, count) => {
  const { findings } = readFlow(`name: Ticket\nwindow: Desk\nsteps:\n  - ${step}\n`);
  expect(findings.filter(({ severity }) => severity === 'error')).toHaveLength(count);
});

test.each([
  'window: Library',
  'window: { title: Library, width: 800, height: 600 }',
  'app: { command: lend --open, window_title: Library }',
])('a new title changes nothing else in %s', (surface) => {
  const text = FLOW.replace('window: Library', surface);
  expect(flowOf(setWindowTitle(text, 'Loans')).surface).toEqual({ ...flowOf(text).surface, title: 'Loans' });
});

test('steps move to another section together, with their comments', () => {
  const moved = moveStep(FLOW, 'steps.0', { endOf: 'setup' }, 'steps.1');
  expect([flowOf(moved).setup.length, intents(moved)]).toEqual([2, ['the']]);
  expect(moved).toMatch(/setup:[^]*# who borrows[^]*the long number[^]*steps:/);
});
