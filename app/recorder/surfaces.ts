import { isAbsolute } from 'node:path';
import type { Desktop } from '../desktop/desktop.ts';
import type { WindowInfo } from '../desktop/windows.ts';
import type { Surface } from '../flow/model.ts';
import { literal } from '../flow/template.ts';
import { steadyTitle } from '../flow/window-title.ts';

export function titleFor(window: WindowInfo, open: readonly WindowInfo[]): string {
  const others = open.filter(({ id, kind }) => id !== window.id && kind === 'main');
  return steadyTitle(
    window.title,
    others.map(({ title }) => title),
  );
}

/** Only the program and the files that it opened. Any other argument may hold a password, or be good for one start only. */
function commandLineOf(disk: Desktop['disk'], [program, ...args]: readonly string[]): string | undefined {
  const words = program ? [program, ...args.filter((arg) => isAbsolute(arg) && disk.exists(arg))] : [];
  if (words.length === 0 || words.some((word) => word.includes('"'))) return undefined;
  return words.map((word) => (/[\s']/.test(word) ? `"${word}"` : word)).join(' ');
}

/** How a flow finds a further window, and opens it if the analyst did. */
export async function surfaceFor(
  { windows, programs, disk }: Desktop,
  window: WindowInfo,
  wasOpened: boolean,
): Promise<Surface> {
  const title = literal(titleFor(window, await windows.list()));
  const command = wasOpened && window.pid !== 0 ? commandLineOf(disk, await programs.commandOf(window.pid)) : undefined;
  return command ? { title, command: literal(command), reuse: true } : { title };
}
