import { parseArgsStringToArgv } from 'string-argv';
import { RepriseError } from '../../desktop/errors.ts';
import { describeWindow, findWindow } from '../../desktop/window-family.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import type { Surface } from '../../flow/model.ts';
import { namesIn } from '../../flow/template.ts';
import { rehearseLaunch } from '../commit/rehearsed.ts';
import type { FlowContext } from '../run/flow-context.ts';
import { blocked } from '../halt.ts';
import type { Progress } from '../run/progress.ts';

const APPEAR_LIMIT_MS = 2000;
const LAUNCH_LIMIT_MS = 30_000;
const RESIZE_LIMIT_MS = 2000;

async function awaitWindow(
  run: FlowContext,
  title: string,
  progress: Progress,
  limitMs: number,
  older: readonly WindowInfo[] = [],
) {
  const { windows } = run.session.engine.desktop;
  const newer = async () => (await windows.list()).filter((window) => !older.some((old) => old.id === window.id));
  const found = await progress.until(
    `a window with "${title}" in its title`,
    async () => {
      try {
        return findWindow(await newer(), title);
      } catch (error) {
        if (error instanceof RepriseError && error.code === 'WINDOW_NOT_FOUND') return undefined;
        throw error;
      }
    },
    limitMs,
  );
  // A program that allows one instance only answers a launch with the window that it already has.
  return found ?? findWindow(await windows.list(), title);
}

async function launch(run: FlowContext, commandLine: string, title: string, progress: Progress): Promise<WindowInfo> {
  const { windows, programs } = run.session.engine.desktop;
  // Split first, so that a value with spaces or quotes stays one argument.
  const [command = '', ...args] = await Promise.all(
    parseArgsStringToArgv(commandLine).map((word) => run.values.text(word)),
  );
  const names = namesIn(commandLine);
  rehearseLaunch(run, command, names);
  const older = await windows.list();
  run.session.stop.check();
  progress.log(`Starting ${command}`);
  await programs.launch({ command, args });
  return awaitWindow(run, title, progress, LAUNCH_LIMIT_MS, older);
}

const isOwnSurface = (run: FlowContext, surface: Surface) => surface === run.flow.surface && !run.parent;

async function windowOf(run: FlowContext, surface: Surface, progress: Progress): Promise<WindowInfo> {
  const { engine, options } = run.session;
  if (options.windowId !== undefined && isOwnSurface(run, surface)) {
    const window = (await engine.desktop.windows.list()).find(({ id }) => id === options.windowId);
    if (!window)
      throw blocked('window', `The window "${surface.title}" was closed.`, 'Open it again and start a new run.');
    return window;
  }
  const title = await run.values.sought(surface.title);
  const isOpen =
    surface.reuse &&
    (await engine.desktop.windows.list()).some((window) => window.title.toLowerCase().includes(title.toLowerCase()));
  return surface.command && !isOpen
    ? launch(run, surface.command, title, progress)
    : awaitWindow(run, title, progress, APPEAR_LIMIT_MS);
}

/** Finds or launches a surface's window, and gives it the size and place that the flow asks for. */
export async function attach(run: FlowContext, surface: Surface, progress: Progress): Promise<WindowInfo> {
  const { windows } = run.session.engine.desktop;
  const window = await windowOf(run, surface, progress);
  progress.log(`Driving ${describeWindow(window)}`);
  if (isOwnSurface(run, surface)) run.session.options.onWindow?.(window.id);
  const { size, position } = surface;
  if (size) {
    run.session.stop.check();
    await windows.place(window.id, { ...window.box, ...position, ...size });
    const resized = async () =>
      (await windows.list()).some(
        ({ id, box }) => id === window.id && box.width === size.width && box.height === size.height,
      );
    if (!(await progress.until('the window to take its size', resized, RESIZE_LIMIT_MS)))
      progress.log('The window kept a size of its own');
  }
  progress.renew();
  return window;
}
