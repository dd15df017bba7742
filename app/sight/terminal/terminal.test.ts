import sharp from 'sharp';
import { expect, it } from 'vitest';
import { aim } from '../../locate/testing/sketch.ts';
import { elementsOf } from '../../screen/elements.ts';
import { openReader } from '../../workers/reading.ts';
import { readScene } from '../read-scene.ts';

const reader = openReader({ engine: 'reprise' });
const [WIDTH, HEIGHT, BASELINE] = [10, 20, 15];
const cells = (row, from, count) => ({ x: from * WIDTH, y: row * HEIGHT, width: count * WIDTH, height: HEIGHT });

/** Green on black, and black on a fill. */
async function screen(rows, { underlined = [], filled = [], scale = 1, extra = '' } = {}) {
  const rect = ({ x, y, width, height }) => `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="#3d3"/>`;
  const isFilled = (row, at) =>
    filled.some(({ x, y, width }) => y === row * HEIGHT && at * WIDTH >= x && at * WIDTH < x + width);
  const glyphs = rows.flatMap((text, row) =>
    [...text].map(
      (glyph, at) =>
        `<text x="${at * WIDTH}" y="${row * HEIGHT + BASELINE}" fill="${isFilled(row, at) ? '#000' : '#3d3'}">&#${glyph.charCodeAt(0)};</text>`,
    ),
  );
  const marks = [...filled, ...underlined.map((box) => ({ ...box, y: box.y + HEIGHT - 2, height: 1 }))].map(rect);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="240" font-family="DejaVu Sans Mono" font-size="16">
    <rect width="640" height="240"/>${marks.join('')}${glyphs.join('')}${extra}</svg>`;
  const png = await sharp(Buffer.from(svg)).png().toBuffer();
  const { data, info } = await sharp(png)
    .resize(640 * scale)
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return {
    scene: await readScene({ width: info.width, height: info.height, data }, await reader),
    origin: { x: 0, y: 0 },
  };
}

const inputsOf = (view) =>
  elementsOf(view)
    .filter(({ role }) => ['field', 'checkbox', 'radio', 'button'].includes(role))
    .map(({ role, label, value, state }) => [
      role,
      label?.text,
      value ?? state.checked,
      ...(state.focused ? ['focused'] : []),
    ]);

const FORM = [
  '                  Maintain Carrier',
  '',
  '  Carrier . . . . :  DB Cargo',
  '  Depot   . . . . :  Harwich',
  '  Region..........:  North_______',
  '  Zone    ===>',
  '  Limit: [4500      ]',
  '',
  '  [*] Bonded    ( ) Weekly     < Save >',
  '',
  '  Error: no such depot',
];
const MARKS = { underlined: [cells(2, 21, 14)], filled: [cells(3, 21, 12), cells(5, 16, 1)] };

it.each([1, 1.5])('reads each way to mark a field, a toggle and a button, at a scale of %s', async (scale) => {
  const view = await screen(FORM, { ...MARKS, scale });
  expect(inputsOf(view)).toEqual([
    ['field', 'Carrier', 'DB Cargo'],
    ['field', 'Depot', 'Harwich'],
    ['field', 'Region', 'North'],
    ['field', 'Zone', '', 'focused'],
    ['field', 'Limit', '4500'],
    ['checkbox', 'Bonded', true],
    ['radio', 'Weekly', false],
    ['button', 'Save', undefined],
  ]);
  expect(view.scene.lines.at(-1).text).toBe('Error: no such depot');
});

it("names a list's option field by its row, and by no heading alone", async () => {
  const list = ['            Work with Parcels', '  Position to . . .  ______', '', '  Opt  Parcel   Carrier'];
  const view = await screen([...list, '  __   61207    Maersk', '  __   61214    Hapag', '  __   61221    Evergreen']);
  expect(await aim('Type 5 into the "Opt" field in the row containing "61214"', view, cells(5, 2, 2))).toBe('hit');
  expect(await aim('Type 5 into the "Opt" field', view)).toBe('missing');
});

it('takes neither plain monospaced text nor a form with borders for a terminal', async () => {
  const prose = ['Dear customer,', '   your parcels have left', '      the depot today.', 'Kind regards'];
  expect((await screen(prose)).scene.terminal).toBeUndefined();
  const extra = '<rect x="204.5" y="34.5" width="160" height="30" fill="none" stroke="#fff"/>';
  expect((await screen(FORM, { extra })).scene.terminal).toBeUndefined();
});

it('reads a hyphen as wide as its cell, and no line of a frame', async () => {
  const line = (row, from, count) =>
    `<rect x="${from * WIDTH}" y="${row * HEIGHT + 10}" width="${count * WIDTH}" height="1" fill="#3d3"/>`;
  const rows = FORM.with(3, '  Depot   . . . . :  2026 07 13');
  const view = await screen(rows, {
    underlined: [cells(2, 21, 14), cells(3, 21, 14)],
    extra: line(3, 25, 1) + line(3, 28, 1) + line(7, 2, 40),
  });
  expect(inputsOf(view)[1]).toEqual(['field', 'Depot', '2026-07-13']);
  expect(view.scene.lines.map(({ text }) => text).join()).not.toContain('--');
});

it('names a filled field after the prompt over it', async () => {
  const rows = [
    '            Book a Parcel',
    '',
    '  Carrier . . . . :  DB Cargo',
    '     Name of the depot:',
    '',
    '     Harwich_________',
  ];
  const view = await screen(rows, { underlined: [cells(2, 21, 14)], filled: [cells(5, 5, 16)] });
  expect(await aim('Type Cork into the "Name of the depot" field', view, cells(5, 5, 16))).toBe('hit');
});
