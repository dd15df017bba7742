import { app } from 'electron';
import { spawn } from 'node:child_process';
import { RepriseError } from '../desktop/errors.ts';
import { installedFile } from '../desktop/installation.ts';
import type { WindowInfo } from '../desktop/windows.ts';
import { waitFor } from '../workers/wait-for.ts';
import { call, nothing } from './ipc/call.ts';
import type { Services } from './services.ts';
import { bringForward } from './shell/main-window.ts';

const TITLE = 'Order Desk';
const OPENS_WITHIN_MS = 60_000;
const TAKES_FOCUS_MS = 2000;
const SWITCHES_PASSED_ON = ['no-sandbox', 'disable-gpu', 'password-store'];

/** The app's own program is Order Desk too. */
export function orderDeskCommand(switches: readonly string[] = []) {
  const passedOn = process.argv.filter((word) => SWITCHES_PASSED_ON.some((name) => word.startsWith(`--${name}`)));
  const script = app.isPackaged ? [] : [installedFile('dist', 'main.js')];
  return { command: process.execPath, args: [...passedOn, ...script, '--order-desk', ...switches] };
}

export function practiceCalls({ engine, window }: Services) {
  const find = async () =>
    (await engine.desktop.windows.list()).find(({ title, kind }) => title === TITLE && kind === 'main');

  async function open(): Promise<WindowInfo> {
    const { command, args } = orderDeskCommand();
    const child = spawn(command, args, { stdio: 'ignore' });
    let ended = false;
    for (const event of ['exit', 'error']) child.once(event, () => (ended = true));
    app.once('will-quit', () => child.kill());
    const outcome = await waitFor(async () => (ended ? ('ended' as const) : find()), OPENS_WITHIN_MS, { pollMs: 150 });
    if (outcome && outcome !== 'ended') return outcome;
    throw new RepriseError('WINDOW_NOT_FOUND', 'Order Desk did not open. Try again.');
  }

  return {
    'practice.open': call(nothing, async () => {
      const wasOpen = await find();
      const desk = wasOpen ?? (await open());
      // It opens on top of the instructions. It takes the focus a moment after it appears, so that is awaited.
      const isInFront = async () => (await engine.desktop.windows.foreground())?.id === desk.id;
      if (!wasOpen) await waitFor(isInFront, TAKES_FOCUS_MS, { pollMs: 50 });
      window.moveTop();
      bringForward(window);
      return desk;
    }),
  };
}
