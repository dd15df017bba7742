import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startEngine } from '../../../../app/workers/engine.ts';
import { clerk } from '../../../support/clerk.ts';
import type { TestDesktop } from '../../../support/desktop.ts';
import { demonstrator } from '../../programs/demonstrator.ts';
import type { Task } from '../task.ts';

export interface DesktopTask extends Omit<Task, 'open'> {
  /** Written into the program's folder first, which is also its home. */
  files?: Record<string, string>;
  prepare?(desktop: TestDesktop, scale: number): Promise<unknown>;
  command(folder: string, scale: number): string[];
  /** Its size at 100%. */
  size?: [number, number];
  stored(folder: string, desktop: TestDesktop): unknown[] | Promise<unknown[]>;
}

export const textOf = (...path: string[]) => (existsSync(join(...path)) ? readFileSync(join(...path), 'utf8') : '');

/** The person's own eyes start only when they are first needed, so that a replay has the machine to itself. */
function userAt(local: TestDesktop) {
  let engine;
  const user = () => demonstrator(local, (engine ??= startEngine({ env: local.env })), clerk(local));
  return { user: new Proxy({}, { get: (_, name) => user()[name] }), close: () => engine?.close() };
}

export const onDesktop = ({ files = {}, prepare, command, size, stored, ...task }: DesktopTask): Task => ({
  ...task,
  async open(desktop, scale, local) {
    const { folder } = desktop;
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    Object.assign(desktop.env, {
      HOME: folder,
      NO_AT_BRIDGE: '1',
      GSETTINGS_BACKEND: 'keyfile',
      SAL_USE_VCLPLUGIN: 'gtk3',
      GDK_DPI_SCALE: String(scale),
      QT_SCALE_FACTOR: String(scale),
    });
    await prepare?.(desktop, scale);
    desktop.start('env', ['-C', folder, ...command(folder, scale)]);
    // A splash screen may bear the same title.
    await desktop.waitForWindow(task.window);
    await sleep(2000);
    const window = String(await desktop.waitForWindow(task.window));
    const sides = size?.map((side) => String(Math.round(side * (desktop === local ? scale : 1))));
    if (sides) await desktop.run('xdotool', ['windowsize', window, ...sides, 'windowmove', window, '10', '10']);
    const { user, close } = userAt(local);
    return { user, stored: async () => stored(folder, desktop), close: async () => close() };
  },
});

export const throughRdp = (task: Task): Task => ({ ...task, name: `${task.name}-rdp`, isRemote: true });

/** Gives the desktop a Wine prefix of its own, at this scale. A first prefix is slow to make, so one is kept to copy. */
export async function prepareWine(desktop: TestDesktop, scale: number): Promise<void> {
  const kept = resolve(`.cache/field/wine-${scale}`);
  const WINEDLLOVERRIDES = 'mscoree,mshtml,winemenubuilder.exe,winedbg.exe=';
  Object.assign(desktop.env, { WINEPREFIX: kept, WINEDEBUG: '-all', WINEDLLOVERRIDES });
  if (!existsSync(kept)) {
    mkdirSync(kept, { recursive: true });
    const setting = `reg add 'HKCU\\Control Panel\\Desktop' /v LogPixels /t REG_DWORD /d ${96 * scale} /f`;
    // It links the user's folders to the home that it was made in.
    await desktop.run('env', [`HOME=${kept}`, 'sh', '-c', `wine ${setting} && wineserver --wait`]);
  }
  desktop.env.WINEPREFIX = join(desktop.folder, 'wine');
  await desktop.run('sh', [
    '-c',
    'cp -as "$0" "$1" && cp --remove-destination "$0"/*.reg "$1"',
    kept,
    desktop.env.WINEPREFIX,
  ]);
}
