import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installPackages } from '../../../../resources/scripts/system-packages.js';
import type { FrameBox } from '../../../../app/desktop/geometry.ts';
import { startDesktop } from '../../../support/desktop.ts';
import type { TestDesktop } from '../../../support/desktop.ts';
import { until } from '../../../support/until.ts';
import { questionsFrom } from '../answer-key.ts';
import { dice } from '../dice.ts';
import { inkIn } from '../ink.ts';
import { withRows } from '../layout.ts';
import { bitmapOf, rolesBut } from '../sample.ts';
import type { Element, Order, Sample } from '../sample.ts';
import { COLUMNS, greenScreen, ROWS } from './green-screen.ts';
import { startHost } from './host.ts';
import { dialogScreen, whiptailScreen } from './text-dialogs.ts';
import type { TextDialog } from './text-dialogs.ts';

/** The window's picture once it shows the elements and stays the same, with their cells turned into pixels. */
async function pictureOf(
  desktop: TestDesktop,
  title: string,
  inCells: Element[],
  rows: number,
  marginFor = (_down: number) => ({ x: 0, y: 0 }),
) {
  const window = String(await desktop.waitForWindow(title));
  const file = join(desktop.folder, 'terminal.png');
  let last: Buffer;
  return until(`a still picture of ${title}`, async () => {
    await desktop.run('import', ['-silent', '-window', window, '-strip', `PNG24:${file}`]);
    const [before, png] = [last, (last = await readFile(file))];
    if (!before?.equals(png)) return undefined;
    const picture = await bitmapOf(png);
    const [across, down] = [Math.floor(picture.width / COLUMNS), Math.floor(picture.height / rows)];
    const margin = marginFor(down);
    const inPixels = (box?: FrameBox) =>
      box && {
        x: margin.x + box.x * across,
        y: margin.y + box.y * down,
        width: box.width * across,
        height: box.height * down,
      };
    const elements = withRows(
      inCells.map((one) => ({ ...one, box: inPixels(one.box), labelBox: inPixels(one.labelBox) })),
    );
    return inkIn(picture, elements[0].box) && { png, elements };
  });
}

async function in3270(desktop: TestDesktop, seed: number) {
  const random = dice(seed);
  const { stream, elements } = greenScreen(random, seed);
  const host = await startHost(stream);
  const font = random.pick(['3270-20', '3270', '9x15', '10x20', '8x13']);
  const scheme = random.pick(['default', 'default', 'GreenScreen', 'reverse']);
  const options = [
    '-model',
    '3279-2-E',
    '-efont',
    font,
    '-scheme',
    scheme,
    '-title',
    `host-${seed}`,
    '-xrm',
    'x3270.menuBar: false',
    '+sb',
  ];
  const terminal = desktop.start('x3270', [...options, `127.0.0.1:${host.port}`], { HOME: desktop.folder });
  try {
    // The status line is one more row, and the grid starts lower by the font's descent.
    return await pictureOf(desktop, `host-${seed}`, elements, ROWS + 1, (down) => ({
      x: 2,
      y: 1 + Math.round(down / 5),
    }));
  } finally {
    await terminal.stop();
    host.close();
  }
}

function xtermOptions(seed: number, rows: number): string[] {
  const font = dice(seed + 1).pick([
    ['-fn', '9x15'],
    ['-fa', 'DejaVu Sans Mono', '-fs', '11'],
    ['-fa', 'Liberation Mono', '-fs', '13'],
  ]);
  return ['-T', `box-${seed}`, '-geometry', `${COLUMNS}x${rows}`, '-b', '0', '-bw', '0', ...font];
}

/** c3270 in xterm, or in PuTTY's terminal. */
async function inCurses3270(desktop: TestDesktop, seed: number, emulator: 'xterm' | 'pterm') {
  const { stream, elements } = greenScreen(dice(seed), seed);
  const host = await startHost(stream);
  const command = ['c3270', '-model', '3279-2-E', '-xrm', 'c3270.menuBar: false', `127.0.0.1:${host.port}`];
  const font = dice(seed + 1).pick(['Liberation Mono 10', 'Liberation Mono 13', 'DejaVu Sans Mono 11']);
  const settings = ['WindowBorder: 0', 'NoRemoteWinTitle: 1'].flatMap((setting) => ['-xrm', `pterm.${setting}`]);
  const options = {
    xterm: [...xtermOptions(seed, ROWS + 1), '-xrm', '*allowTitleOps: false'],
    pterm: ['-T', `box-${seed}`, '-geometry', `${COLUMNS}x${ROWS + 1}`, '+sb', '-fn', `client:${font}`, ...settings],
  };
  const terminal = desktop.start(emulator, [...options[emulator], '-e', ...command], { HOME: desktop.folder });
  try {
    return await pictureOf(desktop, `box-${seed}`, elements, ROWS + 1);
  } finally {
    await terminal.stop();
    host.close();
  }
}

/** tmux stands between the program and xterm, and tells what each cell holds. */
async function inXterm(desktop: TestDesktop, seed: number, { command, elementsIn }: TextDialog) {
  const tmux = ['-u', '-f', '/dev/null', '-S', join(desktop.folder, `tmux-${seed}`)];
  const terminal = desktop.start('xterm', [
    ...xtermOptions(seed, ROWS),
    '-e',
    'tmux',
    ...tmux,
    'set',
    '-g',
    'status',
    'off',
    ';',
    'new',
    ...command,
  ]);
  try {
    let last = '';
    const grid = await until(`${command[0]} to draw`, async () => {
      const text = await desktop.run('tmux', [...tmux, 'capture-pane', '-p']).catch(() => '');
      const isDone = text.includes('Cancel') && text === last;
      last = text;
      return isDone && text.split('\n');
    });
    return await pictureOf(desktop, `box-${seed}`, elementsIn(grid), ROWS);
  } finally {
    await desktop.run('tmux', [...tmux, 'kill-session']).catch(() => undefined);
    await terminal.stop();
  }
}

const PROGRAMS = [
  { program: 'x3270', share: 3, show: in3270 },
  { program: 'c3270', share: 1, show: (desktop: TestDesktop, seed: number) => inCurses3270(desktop, seed, 'xterm') },
  {
    program: 'pterm',
    share: 1,
    heldOut: true,
    show: (desktop: TestDesktop, seed: number) => inCurses3270(desktop, seed, 'pterm'),
  },
  {
    program: 'dialog',
    share: 1,
    show: (desktop: TestDesktop, seed: number) => inXterm(desktop, seed, dialogScreen(dice(seed), seed)),
  },
  {
    program: 'whiptail',
    share: 2,
    show: (desktop: TestDesktop, seed: number) => inXterm(desktop, seed, whiptailScreen(dice(seed), seed)),
  },
];

/** Seeded screens in terminals, with the character grid as their answer key. */
export async function* terminalSamples({ set, seeds, firstSeed, wants }: Order): AsyncGenerator<Sample> {
  const chosen = PROGRAMS.filter(
    ({ program, heldOut = false }) => heldOut === (set === 'held-out') && wants('terminal', program),
  );
  if (chosen.length === 0) return;
  installPackages(['x3270', 'c3270', 'xfonts-x3270-misc', 'xterm', 'pterm', 'tmux', 'dialog', 'whiptail']);
  const desktop = await startDesktop();
  try {
    await desktop.run('xdotool', ['mousemove', '0', '0']);
    for (const { program, share, show } of chosen) {
      for (let seed = firstSeed; seed < firstSeed + seeds * share; seed++) {
        const { png, elements } = await show(desktop, seed);
        const key = { elements, complete: rolesBut('text', 'list', 'dialog'), questions: questionsFrom(elements) };
        yield {
          name: `${program}-${seed}`,
          group: set,
          toolkit: 'terminal',
          program,
          look: 'plain',
          png,
          origin: { x: 0, y: 0 },
          ...key,
        };
      }
    }
  } finally {
    await desktop.close();
  }
}
