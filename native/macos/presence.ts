import { execFile } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { promisify } from 'node:util';
import type { PresencePort } from '../../app/desktop/presence.ts';
import { promised } from '../portable/promised.ts';
import { cg } from './frameworks.ts';

const COMBINED_SESSION = 0;
const ANY_INPUT = 0xffffffff;
const SHOW_NOTICE = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];

export function openPresence(): PresencePort {
  let caffeinate: ChildProcess | undefined;
  return promised<PresencePort>({
    idleMs: () => 1000 * cg.secondsSinceInput(COMBINED_SESSION, ANY_INPUT),
    keepAwake(isOn) {
      caffeinate?.kill();
      caffeinate = isOn
        ? execFile('/usr/bin/caffeinate', ['-di', '-w', String(process.pid)], () => undefined)
        : undefined;
    },
    async notify({ title, body }) {
      await promisify(execFile)('/usr/bin/osascript', [
        ...SHOW_NOTICE.flatMap((line) => ['-e', line]),
        '--',
        title,
        body,
      ]);
    },
  });
}
