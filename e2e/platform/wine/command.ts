import { join } from 'node:path';
import { person } from '../../support/person.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { until } from '../../support/until.ts';
import { NODE, REPRISE, windowsPath } from './wine.ts';
import type { Wine } from './wine.ts';

const start = (wine: Wine, args: readonly string[]) =>
  wine.start(NODE, [windowsPath(join(REPRISE, 'dist', 'cli.js')), ...args, '--json']);

/** Runs the Windows build of the command to its end, and gives what it printed. */
export async function reprise(wine: Wine, ...args: string[]) {
  const running = start(wine, args);
  await running.ended;
  if (running.stdout() === '') throw new Error(running.stderr());
  return JSON.parse(running.stdout());
}

/** Records for as long as `show` takes, and ends with the stop key. */
export async function record(
  wine: Wine,
  desktop: TestDesktop,
  window: string,
  flow: string,
  show: () => Promise<void>,
) {
  const recorder = start(wine, ['record', '--window', window, '--out', windowsPath(flow)]);
  await until('the recorder to listen', () => {
    if (recorder.child.exitCode !== null) throw new Error(recorder.stderr());
    return /^Recording/m.test(recorder.stderr());
  });
  await show();
  await person(desktop, 'clerk').press('ctrl+shift+F12');
  if ((await recorder.ended).code !== 0) throw new Error(recorder.stderr());
  return JSON.parse(recorder.stdout());
}
