import { describe, expect, test } from 'vitest';
import { readFlow } from './read.ts';

const HEAD = 'name: Book a loan\nwindow: Library\n';
const withSteps = (...lines) => `${HEAD}steps:\n${lines.map((line) => `  ${line}\n`).join('')}`;
const stepsOf = (...lines) => readFlow(withSteps(...lines)).flow?.steps;
const said = (source) =>
  readFlow(source).findings.map(({ line, column, severity, message }) => `${line}:${column} ${severity} ${message}`);

test('a flow with trailing comments keeps them out of its steps', () => {
  const { flow, findings } = readFlow(`name: Book a loan
app: vision
window: Library Desk       # part of the title
steps:
  - Type B7 into the "Shelf Mark" field    # the label is read; the click
                                           #   goes beside it, into the field
  - Press the "Submit" button              # on the words
  - assert: page shows Loan booked         # the program's own answer
`);
  expect(findings).toEqual([]);
  expect(flow.surface).toEqual({ title: 'Library Desk' });
  expect(flow.steps.map(({ intent }) => intent)).toEqual([
    'Type B7 into the "Shelf Mark" field',
    'Press the "Submit" button',
    'page shows Loan booked',
  ]);
  expect(flow.steps[2].position).toEqual({ line: 8, column: 5 });
});

describe('a file as people save it reads like a clean one', () => {
  const clean = withSteps('- Type 5 € für Zoë into the "Note" field', '- assert: page shows Done');
  const utf16 = Buffer.from(clean, 'utf16le');
  test.each([
    ['a byte order mark', Buffer.from(`\uFEFF${clean}`)],
    ['a Markdown fence', `\`\`\`yaml\n${clean}\`\`\`\n`],
    ['no-break spaces after keys', clean.replaceAll(': ', ':\u00A0')],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR', clean.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['UTF-16 with no mark', utf16],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(clean.replace('€', '\x80'), 'latin1')],
    ['curly quotes', clean.replace('"Note"', '“Note”').replace('Library', '“Library”')],
    ["Word's dashes and spaces", clean.replaceAll('  - ', '\u00A0\u00A0– ')],
    [
      'keywords in another case',
      clean
        .replace('Type', 'TYPE')
        .replace('into the', 'Into The')
        .replace('assert', 'Assert')
        .replace('steps', 'Steps'),
    ],
  ])('%s', (_, source) => {
    const { flow, findings } = readFlow(source);
    expect(findings).toEqual([]);
    expect(flow.surface.title).toBe('Library');
    expect(flow.steps).toMatchObject([
      { action: { text: '5 € für Zoë', target: { label: 'Note' } } },
      { check: { condition: { text: 'Done' } } },
    ]);
  });

  test.each(['00417', '1.10', 'no', 'null', '1e3', '0x1F', '2024-01-31'])(
    'an unquoted %s stays as written',
    (value) => {
      expect(
        readFlow(`${withSteps('- Type ${code}')}params:\n  - { name: code, default: ${value} }`).flow.params[0].default,
      ).toBe(value);
    },
  );
});

describe('a step that YAML would cut', () => {
  test.each([
    ['- Type Order #5 into the "Note" field', 'Type Order #5 into the "Note" field'],
    ['- Type Order # 5 into the "Note" field   # why', 'Type Order # 5 into the "Note" field'],
    ['- Type #5 into the "Note" field', 'Type #5 into the "Note" field'],
    ['- Click "Item #5" # why', 'Click "Item #5"'],
    ['- Type a: b into the "Note" field', 'Type a: b into the "Note" field'],
    ['- do: Type it\'s: b into the "Note:" field', 'Type it\'s: b into the "Note:" field'],
    ['- assert: page shows Order #5 saved', 'page shows Order #5 saved'],
    ['- assert: page shows Total: 5', 'page shows Total: 5'],
    ['- assert: "Total" shows 5', '"Total" shows 5'],
    ['- assert: "Total:" shows Order #5', '"Total:" shows Order #5'],
    ['- Type Dear Sir:', 'Type Dear Sir:'],
    ['- Type a into the "A" field # or b into the "B" field', 'Type a into the "A" field'],
  ])('%s is read whole', (line, intent) => {
    expect(said(withSteps(line))).toEqual([]);
    expect(stepsOf(line)[0].intent).toBe(intent);
  });

  test.each([
    '- Type Order # 5',
    '- Type Order  # 5 into the "Note" field',
    '- { do: Type Order #5 into the "Note" field\n    }',
  ])('%s is refused', (line) => {
    expect(stepsOf(line)).toBeUndefined();
    expect(said(withSteps(line))[0]).toMatch(/single quotes/);
  });

  test('a doubtful comment is named', () => {
    expect(said(withSteps('- Type hello # greet'))).toEqual([
      expect.stringMatching(/^4:16 warning "# greet" is read as a comment/),
    ]);
  });

  test.each([
    ['name: note\n    default: Order #5', /^7:14 error YAML would drop "#5" as a comment/],
    ['name: note\n    default: Order # 5', /^7:14 error YAML would drop "# 5" as a comment/],
    ['name: note\n    default: &Co Ltd', /error YAML would drop "&Co" as an anchor/],
    ['name: note\n    default: &Save', /error YAML would drop "&Save" as an anchor/],
    ['{ name: note, default: Smith, John }', /^6:35 error .*ends a value at a comma/],
  ])('a default is never cut: %s', (param, expected) => {
    expect(said(`${withSteps('- Press Tab')}params:\n  - ${param}`)).toEqual([expect.stringMatching(expected)]);
  });

  test('a decimal comma between braces is not dropped', () => {
    expect(said(withSteps('- foreach: { values: [{ kg: 1,5 }], steps: ["Type ${each.kg}"] }'))[0]).toMatch(/comma/);
  });

  test('text in a block stays as it is', () => {
    expect(stepsOf('- manual: |', '    - Ask: who is it #1')[0].intent).toBe('- Ask: who is it #1\n');
  });
});

test.each([
  [`${HEAD}stpes: []`, /3:1 error Unknown key "stpes" in the flow. Did you mean "steps"\?/],
  [withSteps('- do: Press Tab', '  expcet: page shows x'), /5:5 error .*Did you mean "expect"/],
  [withSteps('- asert: page shows x'), /Did you mean "assert"/],
  [withSteps('- Clik "Open"'), /4:5 error .*Did you mean: Click "Open"/],
  [withSteps('- assert_sql: {}'), /not supported/],
  [`${withSteps('- Press Tab')}app: web\nurl: x`, /"app: web" is not supported[^]*"url" is for web/],
  [
    `version: 2\nnovelty: 1\n${withSteps('- Press Tab')}`,
    /^1:10 error This flow is version 2, saved by a newer Reprise[^\n]*$/,
  ],
  ['name: x\nsteps:\n  - Press Tab', /which window/],
  ['name: x\nwindow: { title: a, x: 1, y: 2 }\nsteps: []', /"width" is missing/],
  [
    withSteps('- Type ${captured.totl}', '- Remember the "Total" as total'),
    /No step remembers "totl". Did you mean "total"/,
  ],
  [withSteps('- Type ${each}'), /only inside a "foreach"/],
  [withSteps('- foreach: { values: [{ a: 1 }], steps: ["Type ${each.b}"] }'), /has no key "b"/],
  [withSteps('- Type ${date:today}'), /not supported/],
  [withSteps('- Click the icon'), /needs a picture/],
  [withSteps('- do: Click "Open"', '  picture: opn'), /"pictures" has no "opn"/],
  [withSteps('- in: mail', '  steps: [Press Tab]'), /"apps" has no "mail"/],
  [withSteps('- when: page shows x within 5s', '  steps: []'), /never waits/],
  [withSteps('- assert_screenshot: { name: ../../x }'), /"name" must be letters/],
  [withSteps('- Press the "Save" button'), /^4:5 warning This commit has no check/],
  [
    `${withSteps('- Press Tab')}params: [{ name: pin, secret: true, default: hunter2 }]`,
    /^5:46 error The secret "pin" cannot have a default(?!.*hunter2)/,
  ],
  [`${HEAD}name: y\nsteps: []`, /3:1 error The key "name" appears twice/],
  [`${HEAD}steps:\n\t- Press Tab`, /spaces, not tabs/],
  [`${HEAD}steps: [Press Tab`, /Broken YAML/],
  [`${withSteps('- Press Tab')}---\nname: y`, /second YAML document/],
  ['- Press Tab', /not a flow/],
])('finding %#', (source, expected) => {
  expect(said(source).join('\n')).toMatch(expected);
});

test('plain words are an error, but load for authoring', () => {
  const source = withSteps('- Log in as the night clerk');
  expect(said(source)).toEqual([expect.stringMatching(/error Not a known sentence.*cannot run yet/)]);
  expect(readFlow(source, { allowFreeform: true }).flow.steps[0]).toMatchObject({
    kind: 'freeform',
    intent: 'Log in as the night clerk',
  });
  expect(readFlow(withSteps('- Clik "Open"'), { allowFreeform: true }).flow).toBeUndefined();
});

test('the built-in apps add their own sentences', () => {
  const { flow } = readFlow('name: Sum\napp: calc\nsteps:\n  - Type 5\n  - Press plus\n  - assert: display shows 8');
  expect(flow.surface).toEqual({ title: 'Calculator', command: 'calc' });
  expect(flow.steps[1].action).toEqual({ kind: 'press', key: '+', modifiers: [] });
  expect(flow.steps[2].check.condition).toMatchObject({ text: '8', region: { side: 'above' } });
  expect(
    readFlow('name: Note\napp: notepad\nsteps:\n  - assert: document contains hi').flow.steps[0].check.condition.text,
  ).toBe('hi');
});

const aliasBomb = Array.from(
  { length: 30 },
  (_, level) => `a${level}: &a${level} [${level ? `*a${level - 1},`.repeat(9) : 'x'}]`,
).join('\n');

test.each([
  ['empty', () => ' \n', /empty/],
  ['only comments', () => '# later', /not a flow/],
  ['binary', () => Uint8Array.from({ length: 999 }, (_, index) => (index * 37 + 137) % 256), /not a text file/],
  ['huge', () => new Uint8Array(33 * 2 ** 20), /limit of 32 MB/],
  ['endless', () => '- a\n'.repeat(300_000), /limit of 200,000 lines/],
  ['one quoted value', () => `name: "${'a'.repeat(7e6)}"`, /6 MB of text in quotes/],
  ['wordy', () => `steps: [&a Type ${'a'.repeat(19_000)}${', *a'.repeat(200)}]`, /2 million characters/],
  [
    'full of parameters',
    () => `name: A\nwindow: B\nsteps: [Press Tab]\nparams: [${'a,'.repeat(501)}]`,
    /more than 500 parameters/,
  ],
  ['deep', () => `steps: ${'['.repeat(100_000)}`, /more than 100 levels/],
  ['deep in dashes', () => '- '.repeat(100_000), /more than 100 levels/],
  ['endlessly aliased', () => aliasBomb, /aliases written out/],
  ['aliased to itself', () => 'steps: &a [*a]', /no earlier anchor/],
  ['one long sentence', () => withSteps(`- Type ${' into "'.repeat(9000)}`), /20,000 characters/],
])('a file that is %s is refused', (_, make, expected) => {
  expect(said(make()).join()).toMatch(expected);
});
