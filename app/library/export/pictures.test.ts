import { join } from 'node:path';
import sharp from 'sharp';
import { stringify } from 'yaml';
import { expect, it, vi } from 'vitest';
import { button, field, icon, pictured, pictureOf, rows, seek, text } from '../../locate/pictures/testing/drawings.ts';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { openReader } from '../../workers/reading.ts';
import { loadFlowText } from '../flows/flow-file.ts';
import { withChoices } from './choices.ts';
import { keepChoices, lastChoices } from './last-choices.ts';

vi.setConfig({ testTimeout: 60_000 });

const images = {
  async decode(png) {
    const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, data: new Uint8Array(data) };
  },
  encode: ({ data, width, height }) =>
    sharp(data, { raw: { width, height, channels: 4 } })
      .png()
      .toBuffer(),
};
const reader = await openReader();

/** Exports one step that was shown on this page, and reads what is left in its picture. */
async function exported(
  sentence,
  name,
  page,
  { isForRuns = true, dropValues = [], head = {}, among = undefined } = {},
) {
  const { bitmap, aim, box, origin, window, twins } = await pictureOf(name, page);
  const png = (await images.encode(bitmap)).toString('base64');
  const numbers = Object.entries({ aim, box, origin, window }).map(([key, value]) => [key, Object.values(value)]);
  const key = name.toLowerCase().replace(' ', '_');
  const pictures = { [key]: { ...Object.fromEntries(numbers), twins, among, png } };
  const written = stringify({ name: 'A', window: 'B', ...head, steps: [{ do: sentence, picture: key }], pictures });
  const engine = { desktop: { images }, reader };
  const { leaving, warnings } = await withChoices(loadFlowText(written, 'a'), { dropValues }, engine, isForRuns);
  const left = leaving.flow.pictures[leaving.flow.steps[0].picture];
  const picture = { ...left, bitmap: await images.decode(Buffer.from(left.png, 'base64')) };
  const words = (await reader.read(picture.bitmap)).map((line) => line.text).filter((line) => line.length > 1);
  return { picture, words, warnings, yaml: leaving.text.replace(left.png, '') };
}

const CLIENTS = [
  ['Nordkap Fish', '8,410'],
  ['Olsen Timber', '2,975'],
  ['Pike Motors', '6,330'],
];
const list = (last, clients = CLIENTS) =>
  rows(clients, ([name, owed], y) => [text(20, y, name), text(150, y, owed), last(y, name)]);
const bins = (clients = CLIENTS) => list((y, name) => icon(230, y, 'bin', { name }), clients);

it('leaves only the target and what its sentence says, and a run still finds it', async () => {
  const { words, warnings, picture } = await exported(
    'Click the icon in the row containing "Olsen Timber"',
    'Olsen Timber',
    bins(),
  );
  expect([words, warnings]).toEqual([['Olsen Timber'], []]);
  expect((await seek(pictured('icon', 'Pike Motors'), picture, bins())).outcome).toBe('Pike Motors');
});

it('keeps the row that alone tells a target from its twins, and says so, but not in a document', async () => {
  const { words, warnings, picture } = await exported('Click the icon', 'Olsen Timber', bins());
  expect([words, warnings]).toEqual([CLIENTS[1], [expect.stringContaining('"Olsen Timber", "2,975"')]]);
  const reordered = bins([CLIENTS[2], CLIENTS[0], CLIENTS[1]]);
  expect((await seek(pictured('icon'), picture, reordered)).outcome).toBe('Olsen Timber');
  expect(await exported('Click the icon', 'Olsen Timber', bins(), { isForRuns: false })).toMatchObject({
    words: [],
    warnings: [],
  });
});

it("takes a dropped value out of a picture, its name and its notes, and a field's old content too", async () => {
  const head = { params: [{ name: 'client', default: 'Olsen Timber' }] };
  const dropValues = ['client'];
  const among = { place: 2, count: 3, beside: CLIENTS[1], above: [] };
  const edits = list((y, name) => button(230, y, 'Edit', name));
  const form = [text(20, 60, 'Payee'), field(100, 60, 'payee', 'Pike Motors'), field(100, 100, 'next', 'Olsen Timber')];
  const all = [
    await exported('Click the icon', 'Olsen Timber', bins(), { head, dropValues }),
    await exported('Click the 2nd "Edit"', 'Olsen Timber', edits, { head, dropValues, among }),
    await exported('Click "${client}"', 'Olsen Timber', [text(20, 60, 'Olsen Timber')], { head, dropValues }),
    await exported('Type ${client} into the "Payee" field', 'payee', form, { head: { ...head, redact: ['Payee'] } }),
  ];
  expect(all.map(({ words }) => words)).toEqual([['2,975'], ['Edit'], [], ['Payee']]);
  for (const { yaml } of all) expect(yaml).not.toMatch(/olsen/i);
  expect(all[0].warnings[0]).toContain('pointed out again');
});

it('remembers what was left out, also when a default has changed since', async () => {
  const file = join(scratchFolder(), 'pay.flow.yaml');
  const load = (usual) =>
    loadFlowText(
      `name: A\nwindow: B\nparams: [{ name: who, default: ${usual} }]\nsteps: ['Type \${who}', Type 0042, Type kept]`,
      file,
    );
  expect((await lastChoices(load('Ann'))).dropValues).toEqual([]);
  await keepChoices(load('Ann'), { dropValues: ['Ann', '0042'], dropPictures: ['gone'], blackOut: {} });
  expect(await lastChoices(load('Bo'))).toEqual({ dropValues: ['Bo', '0042'], dropPictures: [], blackOut: {} });
});
