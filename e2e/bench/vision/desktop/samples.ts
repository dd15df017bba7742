import { fileURLToPath } from 'node:url';
import { installPackages } from '../../../../resources/scripts/system-packages.js';
import { toScreen } from '../../../../app/desktop/frame.ts';
import { centreOf } from '../../../../app/desktop/geometry.ts';
import { readWindowTree } from '../../../../app/desktop/tree.ts';
import { findWindow } from '../../../../app/desktop/window-family.ts';
import type { WindowInfo } from '../../../../app/desktop/windows.ts';
import { looksStill } from '../../../../app/sight/pixels/change.ts';
import type { Engine } from '../../../../app/sight/engine.ts';
import { startEngine } from '../../../../app/workers/engine.ts';
import { startDesktop } from '../../../support/desktop.ts';
import { startProcess } from '../../../support/processes.ts';
import type { Running } from '../../../support/processes.ts';
import { until } from '../../../support/until.ts';
import { nameOf, questionsFrom } from '../answer-key.ts';
import { rolesBut } from '../sample.ts';
import type { Look, Order, Role, Sample } from '../sample.ts';
import { elementsFrom } from './controls.ts';
import { LAUNCHERS, LOOKS, SCALES } from './launch.ts';
import { HELD_OUT, PACKAGES, TUNED } from './programs.ts';
import type { Program } from './programs.ts';

/** What a toolkit's reader does not list. None lists all captions and icons, or a title bar's buttons. */
const UNLISTED: Partial<Record<Program['toolkit'], Role[]>> = {
  qt: ['scroll-area'],
  chromium: ['scroll-area', 'dialog'],
  win32: ['scroll-area', 'link'],
  tk: ['scroll-area', 'menu-item', 'list', 'list-item', 'tree', 'tree-node'],
};
const completeIn = (toolkit: Program['toolkit']) => rolesBut('text', 'icon', 'message', ...(UNLISTED[toolkit] ?? []));

async function readControls(reader: Running, title: string) {
  reader.output.stdout = '';
  reader.child.stdin.write(`${title}\n`);
  return until('the list of controls', () => {
    if (reader.child.exitCode !== null) throw new Error(reader.output.stderr.slice(-400));
    return /^end\r?$/m.test(reader.output.stdout) && reader.output.stdout;
  });
}

/** The window's picture and elements, once the picture stays the same while they are read. */
async function viewOf({ desktop }: Engine, reader: Running, windowNow: () => Promise<WindowInfo>, scale: number) {
  let tries = 0;
  return until(
    'a still window with controls',
    async () => {
      const window = await windowNow();
      if (!window) return undefined;
      const before = await desktop.screen.capture(window.box);
      const lines = await readControls(reader, window.title);
      await new Promise((done) => setTimeout(done, 250));
      const frame = await desktop.screen.capture(window.box);
      const elements = elementsFrom(lines, frame, scale);
      const isDrawn = elements.some(({ role, label }) => label && role !== 'icon');
      // A program with a progress bar is never still.
      return isDrawn && (looksStill(before, frame) || ++tries > 3) && { window, frame, elements };
    },
    40_000,
  );
}

async function keyed({ desktop }: Engine, { window, frame, elements }: Awaited<ReturnType<typeof viewOf>>) {
  return {
    png: Buffer.from(await desktop.images.encode(frame, { format: 'png' })),
    origin: frame.origin,
    tree: await readWindowTree(desktop.tree, window, [], { onScreen: true }).catch(() => undefined),
    elements,
    questions: questionsFrom(elements),
  };
}

async function* tour(program: Program, look: Look, { set }: Order): AsyncGenerator<Sample> {
  const { name, toolkit } = program;
  const desktop = await startDesktop(look === 'scaled' ? { width: 3000, height: 1800 } : {});
  const engine = startEngine({ env: desktop.env });
  const xdotool = (...words: (string | number)[]) => desktop.run('xdotool', words.map(String));
  let launched, title: RegExp, view: Awaited<ReturnType<typeof viewOf>>;
  let count = 0;

  async function frontWindow() {
    const { windows } = engine.desktop;
    const window = (await windows.list()).find((one) => one.kind !== 'popup' && title.test(one.title));
    const front = await windows.foreground();
    if (window && front?.id !== window.id && front?.kind !== 'popup') return void (await windows.activate(window.id));
    return window;
  }
  const see = async () =>
    (view ??= await viewOf(engine, launched.reader, frontWindow, look === 'scaled' ? SCALES[toolkit] : 1));

  async function act(action: string) {
    const find = async () => {
      const named = (await see()).elements.filter(
        ({ role, label }) => role !== 'text' && `>${nameOf(label)}` === action,
      );
      const found = named.find(({ role }) => role === 'menu-item') ?? named.at(-1);
      return found ? toScreen(view.frame, centreOf(found.box)) : (view = undefined);
    };
    const point = action.startsWith('>') && (await until(action, find, 15_000));
    if (point) await xdotool('mousemove', point.x, point.y, 'click', 1, 'sleep', 0.3, 'mousemove', 0, 0, 'sleep', 0.3);
    else await xdotool('key', action, 'sleep', 0.4);
    view = undefined;
  }

  async function picture(): Promise<Sample> {
    const key = await keyed(engine, await see());
    return {
      ...key,
      name: `${name}-${++count}`,
      group: set,
      toolkit,
      program: name,
      look,
      complete: completeIn(toolkit),
    };
  }

  try {
    await xdotool('mousemove', 0, 0);
    launched = await LAUNCHERS[toolkit](desktop, program, look);
    for (const stop of program.stops) {
      for (const action of stop.do ?? []) await act(action);
      if (stop.title) title = new RegExp(stop.title);
      const { elements } = await see();
      if (stop.unpictured) continue;
      yield await picture();
      const { pages = [] } = stop;
      const tabs = elements.filter(({ role }) => role === 'tab').map(({ label }) => nameOf(label));
      for (const page of typeof pages === 'number' ? tabs.slice(1, 1 + pages) : pages) {
        await act(`>${page}`);
        yield await picture();
      }
    }
  } catch (error) {
    const titles = (await engine.desktop.windows.list()).map((window) => window.title);
    console.error(`${name} (${look}) gave only ${count} pictures. ${error.message} Open windows: ${titles.join(', ')}`);
  } finally {
    await engine.close();
    await launched?.close?.();
    await desktop.close();
  }
}

/** Other people's desktop programs, with each toolkit's own list of controls as the answer key. */
export async function* desktopSamples(order: Order): AsyncGenerator<Sample> {
  installPackages(PACKAGES.split(' '));
  for (const program of order.set === 'held-out' ? HELD_OUT : TUNED) {
    const looks = LOOKS[program.toolkit].filter((look) => (look === program.look) !== (order.set === 'train'));
    for (const look of looks) if (order.wants(program.toolkit, program.name, look)) yield* tour(program, look, order);
  }
}

/** Windows that are open on this Linux desktop and have a tree. */
export async function* ownWindows(titles: readonly string[]): AsyncGenerator<Sample> {
  const engine = startEngine();
  const reader = startProcess('/usr/bin/python3', [fileURLToPath(new URL('readers/atspi.py', import.meta.url))]);
  try {
    for (const name of titles) {
      const window = findWindow(await engine.desktop.windows.list(), name);
      await engine.desktop.windows.activate(window.id);
      const key = await keyed(engine, await viewOf(engine, reader, async () => window, 1));
      yield { ...key, name, group: 'own', toolkit: 'own', program: name, look: 'plain', complete: [] };
    }
  } finally {
    await Promise.all([engine.close(), reader.stop()]);
  }
}
