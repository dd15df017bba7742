import fc from 'fast-check';
import { defined } from '../lint/defined.ts';
import { KEY_NAMES } from '../keys.ts';
import { NOUNS } from '../sentences/targets.ts';
import { literal } from '../template.ts';

export const SEEDED = { seed: 20_240_611, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) };

export const holds = (arbitrary, check, numRuns = SEEDED.numRuns) =>
  fc.assert(
    fc.property(arbitrary, (value) => void check(value)),
    { ...SEEDED, numRuns },
  );

/** What the flow does, without how and where it was written. */
export function meaningOfFlow(flow) {
  const isWording = (holder, key) =>
    key === 'path' || (holder.kind && (key === 'position' || (key === 'intent' && holder.kind !== 'manual')));
  return JSON.parse(
    JSON.stringify(flow, function (key, value) {
      return isWording(this, key) ? undefined : value;
    }),
  );
}

const TROUBLE = [
  ...[
    ' ',
    '  ',
    '"',
    '""',
    "'",
    '“',
    '”',
    '„',
    '‘',
    '’',
    '«',
    '\n',
    '\r\n',
    '\t',
    '\u00A0',
    '\\',
    '.',
    '-',
    '- ',
    '–',
    '|',
    '>',
    '&a',
    '*',
    '!',
  ],
  ...[
    ' into the ',
    ' into the "X" field',
    ' from the ',
    ' in the row containing "A"',
    ' below "B"',
    ' with ',
    ' and ',
    ' as x',
  ],
  ...[
    ' #',
    '#5',
    ' # ',
    ': ',
    ':',
    '${x}',
    '${$}',
    '${*}',
    ' under "A"',
    '$',
    '{',
    '[',
    '${captured.a} + 5',
    ' within 5s',
    ' 2 times',
    'id:',
    'css:',
  ],
  ...['00417', '1.10', 'no', 'Acme', 'the ', ' field', 'Łukasz', '€', '😀'],
];

/** What a person might type, or a program might show. */
export const anyText = fc
  .array(
    fc.oneof(
      { weight: 4, arbitrary: fc.constantFrom(...TROUBLE) },
      fc.string({ unit: 'binary', minLength: 1, maxLength: 3 }),
    ),
    {
      minLength: 1,
      maxLength: 5,
    },
  )
  .map((pieces) => pieces.join(''));

const text = anyText.map(literal);
const shown = text.filter((words) => words.trim() !== '');
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const shape = (kind, members) => fc.record({ kind: fc.constant(kind), ...members }).map(defined);
const count = fc.integer({ min: 1, max: 120 });
const anyNoun = fc.constantFrom(...NOUNS);
const containing = fc.array(text, { minLength: 1, maxLength: 2 });
const scope = fc.record({ kind: fc.constantFrom('row', 'item'), containing });
const anyScope = optional(fc.oneof(scope, shape('section', { containing })));

const targetWith = (noun, ordinal = optional(count)) =>
  fc.oneof(
    { weight: 4, arbitrary: shape('label', { label: text, noun, ordinal, within: anyScope }) },
    shape('cell', { column: text, within: scope }),
    shape('id', { id: text, noun }),
    shape('pictured', { noun: anyNoun, within: anyScope }),
    shape('guessed', { x: count, y: count }),
  );
const target = targetWith(optional(anyNoun));
const named = targetWith(anyNoun);
const percent = fc.integer({ min: 0, max: 100 });

export const anyAction = fc.oneof(
  shape('click', {
    target,
    how: fc.constantFrom('single', 'double', 'right'),
    at: optional(fc.record({ x: percent, y: percent })),
  }),
  shape('hover', { target }),
  shape('drag', { target, onto: target }),
  { weight: 3, arbitrary: shape('fill', { target: named, text: fc.oneof(text, fc.constant('')) }) },
  { weight: 3, arbitrary: shape('type', { text }) },
  shape('set-checked', { target: named, checked: fc.boolean() }),
  shape('select', { target: named, option: text }),
  shape('press', {
    key: fc.constantFrom(...KEY_NAMES, ...'a7+*"#:.ß'),
    modifiers: fc.subarray(['Mod', 'Ctrl', 'Alt', 'Shift', 'Meta']),
  }),
  shape('remember', { target, name: fc.constant('total') }),
  shape('remember-count', { target, name: fc.constant('rows') }),
);

const region = optional(
  fc.oneof(
    shape('row', { containing }),
    shape('beside', { side: fc.constantFrom('above', 'below', 'left', 'right'), label: text }),
    shape('rect', { x: count, y: count, width: count, height: count }),
  ),
);

export const anyCondition = fc.oneof(
  { weight: 2, arbitrary: shape('page-shows', { text: shown, times: optional(count), region }) },
  shape('page-lacks', { text: shown, region }),
  shape('shows', { target, text }),
  shape('changes', { target }),
  shape('text-goes', { text: shown }),
  fc.oneof(shape('page-changes', {}), shape('busy-ends', {})),
  shape('shows-sum', {
    target,
    capture: fc.constant('total'),
    offset: fc.integer({ min: -9999, max: 9999 }).map((cents) => cents / 100),
  }),
  shape('state', { target, state: fc.constantFrom('visible', 'enabled', 'checked', 'empty'), holds: fc.boolean() }),
  shape('appears', { target: targetWith(optional(anyNoun), fc.constant(undefined)), times: count }),
  shape('compare', { target, relation: fc.constantFrom('greater', 'less'), other: target }),
);

const duration = fc.integer({ min: 1, max: 90_000 });
export const anyCheck = fc.record({ condition: anyCondition, timeoutMs: optional(duration) }).map(defined);
const retry = optional(fc.record({ count: fc.nat(5), delayMs: duration }));
const step = (kind, members) =>
  shape(kind, { path: fc.constant(''), intent: fc.constant(''), disabled: optional(fc.constant(true)), ...members });

const { steps } = fc.letrec((tie) => ({
  steps: fc.array(
    fc.oneof(
      { maxDepth: 2, depthIdentifier: 'steps' },
      { weight: 6, arbitrary: shape('act', { path: fc.constant(''), intent: fc.constant(''), action: anyAction }) },
      step('act', {
        action: anyAction,
        expect: optional(anyCheck),
        commit: optional(fc.boolean()),
        picture: optional(fc.constant('save')),
        responds: optional(fc.boolean()),
        opens: optional(anyText),
        timeoutMs: optional(duration),
        precondition: optional(anyCondition),
        retry,
        fallback: optional(anyAction),
      }),
      step('assert', { check: anyCheck }),
      step('manual', { intent: shown }),
      step('screenshot', {
        name: fc.constant('home'),
        mask: fc.array(shown, { maxLength: 2 }),
        threshold: fc.constantFrom(0, 0.02),
      }),
      step('when', { condition: anyCondition, steps: tie('steps') }),
      step('repeat', { until: anyCondition, max: count, steps: tie('steps') }),
      step('foreach', {
        values: fc.array(fc.oneof(anyText, fc.record({ sku: anyText })), { maxLength: 2 }),
        steps: tie('steps'),
      }),
      step('in', { surface: fc.constant('mail'), steps: tie('steps') }),
    ),
    { maxLength: 3 },
  ),
}));

const size = fc.record({ width: count, height: count });
const point = fc.record({ x: count, y: count });
const box = fc.record({ x: count, y: count, width: count, height: count });
const surface = fc.oneof(
  fc.record({ title: shown }),
  fc.record({ title: shown, size }),
  fc.record({ title: shown, command: shown, size, position: point }),
);

export const anyFlow = fc.record({
  name: shown,
  description: optional(anyText),
  params: fc.tuple(
    fc.record({ name: fc.constant('customer'), default: anyText }),
    fc.constant({ name: 'pin', secret: true }),
  ),
  defaults: fc.record({ timeoutMs: optional(duration), retry, recoveryLimit: optional(count) }),
  surface,
  surfaces: fc.record({ mail: surface }),
  setup: steps,
  steps,
  reset: steps,
  handlers: fc.array(
    fc.record({
      name: shown,
      trigger: anyCondition,
      actions: fc.array(anyAction, { maxLength: 2 }),
      resume: fc.constantFrom('retry_step', 'fail'),
    }),
    { maxLength: 1 },
  ),
  redact: fc.array(fc.oneof(shape('label', { label: shown }), shape('id', { id: shown }), shape('rect', { box })), {
    maxLength: 2,
  }),
  exports: fc.record({ TOTAL: text }),
  skipUnlessEnv: fc.subarray(['USER_NAME']),
  pictures: fc.record({
    save: fc.record({
      png: fc.constant('iVBORw0KGgo='),
      aim: point,
      box,
      origin: point,
      window: size,
      inDialog: optional(fc.constant(true)),
      element: optional(
        fc.record({ role: fc.constant('menu item'), name: shown, wordless: optional(fc.constant(true)) }),
      ),
    }),
  }),
});
