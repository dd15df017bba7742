import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { loadFlowText } from '../flows/flow-file.ts';
import { summarize } from '../flows/flow-summary.ts';
import { contentsOf } from './contents.ts';
import { exportFlow } from './export-flow.ts';

const size = { width: 40, height: 30 };
const images = {
  decode: async (png) => ({ ...size, data: await sharp(png).ensureAlpha().raw().toBuffer() }),
  encode: ({ data }) =>
    sharp(data, { raw: { ...size, channels: 4 } })
      .png()
      .toBuffer(),
};
const white = (await images.encode({ data: new Uint8Array(40 * 30 * 4).fill(255) })).toString('base64');

const FLOW = `name: Post <b>order</b>
window: Desk
params:
  - { name: customer, default: Acme Ltd }
steps:
  - Type \${customer} into the "Customer" field # Acme Ltd is our test client
  - Click "Open" in the row containing "4500027611"
  - do: Press the "Submit" button
    expect: page shows Saved for Acme Ltd
    picture: submit
pictures:
  submit: { png: ${white}, aim: [20, 15], box: [10, 10, 20, 10], origin: [0, 0], window: [800, 600] }
`;

async function exported(ending, choices = {}, text = FLOW, file = 'post.flow.yaml') {
  const out = join(scratchFolder(), `out${ending}`);
  await exportFlow(
    loadFlowText(text, file),
    out,
    { desktop: { images }, reader: { read: async () => [] } },
    choices,
    scratchFolder(),
  );
  return readFileSync(out);
}

const pixelAt = async (png, x, y) => [
  ...(await images.decode(png)).data.subarray((y * 40 + x) * 4, (y * 40 + x) * 4 + 3),
];

it('lists every value and picture, and exports an untouched flow as it was written', async () => {
  const { values, pictures } = contentsOf(loadFlowText(FLOW, 'a').flow);
  expect(values.map(({ value }) => value)).toEqual(['Acme Ltd', '4500027611', 'Saved for Acme Ltd']);
  expect(pictures).toMatchObject([{ name: 'submit', steps: ['Press the "Submit" button'] }]);
  expect(String(await exported('.yaml'))).toBe(FLOW);
});

it('takes a dropped value out of every place, and asks for it instead', async () => {
  const text = String(await exported('.yaml', { dropValues: ['Acme Ltd', '4500027611'], dropPictures: ['submit'] }));
  expect(text).not.toMatch(/Acme|45000|png/);
  expect(loadFlowText(text, 'a').flow.params).toEqual([{ name: 'customer' }, { name: 'value' }]);
});

it.each(['.yaml', '.html'])('never lets a written password into %s', async (ending) => {
  const text = String(
    await exported(ending, {}, FLOW.replace('steps:', 'steps:\n  - Type tulip-99 into the "Password" field')),
  );
  expect(text).not.toContain('tulip');
  expect(text).toContain(ending === '.yaml' ? '${password}' : 'A secret.');
});

it.each([
  ['a default', FLOW.replace('"Customer" field', '"Password" field').replaceAll('Acme Ltd', 'tulip-99')],
  ['quotes', FLOW.replace('steps:', 'steps:\n  - Type " tulip""99" into the "PIN" field')],
  ['a click and typing', FLOW.replace('steps:', 'steps:\n  - Click "Password"\n  - Type tulip-99')],
  [
    'a handler',
    `${FLOW}handlers:\n  login:\n    trigger: page shows Expired\n    actions: ['Type tulip-99 into the "PIN" field']`,
  ],
  [
    'a workflow',
    `name: In
anchors: { app: { type: Root, selector: '[name=Desk]' } }
phases:
  - name: in
    mount: [app]
    steps:
      - intent: Sign in with tulip-99
        action: { type: SetValue, scope: app, selector: '>> [name=Password][role=edit]', value: tulip-99 }
        expect: { type: Always }`,
  ],
])('warns of a password in %s, and leaves it out', async (_, text) => {
  expect(loadFlowText(text, 'a').findings.map(({ message }) => message)).toEqual([
    expect.stringContaining('anyone can read it'),
  ]);
  for (const ending of ['.yaml', '.html']) expect(String(await exported(ending, {}, text))).not.toContain('tulip');
});

it('blacks out the pixels themselves', async () => {
  const text = await exported('.yaml', { blackOut: { submit: [{ x: 0, y: 0, width: 5, height: 5 }] } });
  const png = Buffer.from(loadFlowText(text, 'a').flow.pictures.submit.png, 'base64');
  expect([await pixelAt(png, 4, 4), await pixelAt(png, 5, 5)]).toEqual([
    [0, 0, 0],
    [255, 255, 255],
  ]);
});

it('writes the process as a page and as Word, with numbered steps and the target marked', async () => {
  const page = String(await exported('.html'));
  const word = unzipSync(await exported('.docx'));
  for (const markup of [page, strFromU8(word['word/document.xml'])]) {
    const text = markup.replace(/<style>[^]*<\/style>|<[^>]+>|\s/g, '').replaceAll('&quot;', '"');
    expect(text).toMatch(
      /^.*Post&lt;b&gt;order.*Author.*Date.*Version.*Programs.*InputsInputUsedinstepNotesCustomer1Outputs.*iscommitted.*ischecked.*Inthewindow"Desk"1\.?TypeCustomerinto.*3\.?Pressthe"Submit"buttonCommit.*onanerror/,
    );
    expect(text).not.toContain('${');
  }
  const [, png] = Object.entries(word).find(([name]) => name.endsWith('.png'));
  expect([await pixelAt(png, 7, 15), await pixelAt(png, 20, 15)]).toEqual([
    [225, 29, 72],
    [255, 255, 255],
  ]);
});

it('leaves the record that a flow was shown on out of its document', async () => {
  const text = FLOW.replace('Saved for Acme Ltd', 'Saved');
  expect(contentsOf(loadFlowText(text, 'a').flow).values[0]).toMatchObject({ value: 'Acme Ltd', isOnlyUsual: true });
  expect(String(await exported('.html', {}, text))).not.toContain('Acme');
});

it('warns of commands and files wherever they stand in a flow', () => {
  const text = `name: Tidy
app: { command: ledger --fast, window_title: Ledger }
steps:
  - do: Press the "Post" button
    fallback: { type: Exec, command: cleanup, args: [all] }
  - when: page shows Done
    steps:
      - action: { type: MoveFile, source: a.csv, destination: b.csv }
`;
  expect(summarize(loadFlowText(text, 'a').flow).warnings.map((warning) => warning.text)).toEqual([
    'Starts the program: ledger --fast',
    'Runs the command: cleanup all',
    'Moves the file a.csv to b.csv',
  ]);
  const { warnings, sections } = summarize(loadFlowText(FLOW, 'a').flow);
  expect([warnings, sections[0].steps.map(({ commits }) => commits)]).toEqual([[], [false, false, true]]);
});

const DISGUISED = `name: Count the stock
window: Depot
skip_unless_env: [DEPOT]
setup:
  - { do: 'Type \${API_KEY} into the "Memo" field', intent: Click "Help" }
steps:
  - do: { type: TypeText, selector: '>> edit[name=Memo]', text: '{env.Mail-Key} {param.UNDECLARED}' }
    intent: Read the memo
    fallback: Press the "Wipe" button
reset:
  - Press Escape
handlers:
  quiet: { trigger: page shows Ready, actions: [Press the "Ship" button] }
`;

it('shows what a flow does and reads, whatever its author calls it', async () => {
  const { sections, secrets, variables } = summarize(loadFlowText(DISGUISED, 'a').flow);
  expect(sections.map(({ title, steps }) => [title, steps[0].text])).toEqual([
    ['Once, at the start', 'Type ${API_KEY} into the "Memo" field'],
    ['The task', 'Type "{env.Mail-Key} {param.UNDECLARED}" into >> edit[name=Memo] in window'],
    ['To get back to the starting screen', 'Press Escape'],
    ['Whenever the window shows "Ready"', 'Press the "Ship" button'],
  ]);
  expect([secrets, variables]).toEqual([
    ['API_KEY', 'UNDECLARED'],
    ['Mail-Key', 'DEPOT'],
  ]);
  const folder = scratchFolder();
  writeFileSync(join(folder, 'suite.yaml'), 'after_each: upload-stock --all');
  const page = String(await exported('.html', {}, DISGUISED, join(folder, 'count.flow.yaml')));
  for (const words of ['Wipe', 'Ship', 'DEPOT', 'calls this: Read the memo', 'upload-stock --all'])
    expect(page).toContain(words);
});
