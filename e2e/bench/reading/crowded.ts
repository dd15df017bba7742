import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDesktop } from '../../support/desktop.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { until } from '../../support/until.ts';
import type { Picture } from './pictures.ts';
import { records } from './records.ts';
import type { Random } from './records.ts';
import { familiesOf, fontSettings } from './supplies.ts';

const MONTHS = 'January February March April May June July August September October November'.split(' ');
const BORDERS = [
  {},
  { borderwidth: 0, highlightthickness: 0 },
  { relief: 'solid', highlightthickness: 0 },
  { borderwidth: 2, selectbackground: '#0078d7', selectforeground: 'white' },
  { borderwidth: 0, highlightbackground: '#7a7a7a', selectbackground: '#0a246a', selectforeground: 'white' },
];
const DARK = { background: '#1e1e1e', foreground: '#d4d4d4' };

/** Font, text, background. */
const TERMINALS = [
  [['-fn', 'fixed'], 'black', 'white'],
  [['-fn', 'fixed'], '#00ff00', 'black'],
  [['-fa', 'JetBrains Mono', '-fs', '10'], '#00ff00', 'black'],
  [['-fa', 'DejaVu Sans Mono', '-fs', '11'], '#33ff33', 'black'],
  [['-fa', 'Liberation Mono', '-fs', '10'], '#ffb000', 'black'],
  [['-fa', 'Liberation Mono', '-fs', '13'], 'white', '#000080'],
] as const;
/** A column's look, and its escape codes row by row. */
const STYLES = {
  plain: ['0', '0', '1'],
  underlined: ['4'],
  inverse: ['7', '0', '7', '7', '0'],
  coloured: ['31;40', '34;40', '35;40', '36;40', '94;40'],
};
const [ROWS, FIELD, COLUMN] = [20, 22, 24];

const someText = (random: Random): string => random.pick(records(random, 1)[0]);
const program = (name: string): string => join(import.meta.dirname, 'programs', name);

async function listBoxes(desktop: TestDesktop, file: string, random: Random, dark: boolean): Promise<Picture> {
  const lists = Array.from({ length: 18 }, (_, at) => ({
    font: random.pick([...familiesOf(false), ...familiesOf(true)]),
    size: random.pick([11, 12, 13, 14, 16]),
    options: {
      ...BORDERS[at % BORDERS.length],
      ...(dark && { ...DARK, selectbackground: '#264f78', selectforeground: 'white' }),
    },
    lines: MONTHS.map((month) => (at % 3 ? someText(random) : month)),
  }));
  const job = join(desktop.folder, 'job.json');
  writeFileSync(job, JSON.stringify({ lists, around: dark ? '#333333' : '#dcdad5' }));
  const running = desktop.start('/usr/bin/python3', [program('lists.py'), job], {
    FONTCONFIG_FILE: fontSettings(false),
  });
  const boxes = JSON.parse(await until('Tk to show its lists', () => /^.+\n/.exec(running.output.stdout)?.[0]));
  await desktop.screenshot(file);
  await running.stop();
  const cells = lists
    .flatMap(({ lines }) => lines)
    .map((text, at) => {
      const [x, y, width, height] = boxes[at];
      return { text, box: { x, y, width, height } };
    });
  return { name: file, kind: 'grid', program: dark ? 'dark lists' : 'lists', file, cells };
}

async function terminal(desktop: TestDesktop, file: string, random: Random, at: number): Promise<Picture[]> {
  const [font, ink, paper] = TERMINALS[at];
  const fields = Object.entries(STYLES).flatMap(([look, styles], column) =>
    Array.from({ length: ROWS }, (_, row) => {
      const text = someText(random)
        .normalize('NFD')
        .replace('−', '-')
        .replace(/[^ -~]/g, '')
        .trim();
      return { look, row, column: column * COLUMN, width: FIELD, style: styles[row % styles.length], text };
    }),
  );
  const job = join(desktop.folder, 'job.json');
  writeFileSync(job, JSON.stringify({ fields, file }));
  const options = [...font, '-fg', ink, '-bg', paper, '-b', '2', '-geometry', `${4 * COLUMN}x${ROWS + 1}`];
  await desktop.start('xterm', [...options, '-e', '/usr/bin/python3', program('terminal.py'), job], {
    FONTCONFIG_FILE: fontSettings(false),
  }).ended;
  const [width, height] = JSON.parse(readFileSync(job, 'utf8'));
  return Object.keys(STYLES).map((look) => ({
    name: file,
    kind: 'grid',
    program: look,
    file,
    cells: fields
      .filter((field) => field.look === look)
      .map(({ text, row, column }) => ({
        text,
        box: { x: 2 + column * width, y: 2 + row * height, width: FIELD * width, height },
      })),
  }));
}

/** Lines that touch each other and their borders: Tk's list boxes, and xterm's character cells. */
export async function crowdedPictures(folder: string, random: Random): Promise<Picture[]> {
  const desktop = await startDesktop({ width: 1500, height: 900 });
  try {
    const pictures: Picture[] = [];
    for (const dark of [false, true])
      pictures.push(await listBoxes(desktop, join(folder, `lists-${Number(dark)}.png`), random, dark));
    for (const at of TERMINALS.keys())
      pictures.push(...(await terminal(desktop, join(folder, `terminal-${at}.png`), random, at)));
    return pictures;
  } finally {
    await desktop.close();
  }
}
