import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { PresencePort } from '../../app/desktop/presence.ts';
import { promised } from '../portable/promised.ts';
import { connectToSessionBus } from './atspi/bus.ts';
import type { Bus } from './atspi/bus.ts';
import { Connection } from './connection.ts';

const ScreenSaver = { QueryInfo: 1, Suspend: 5 };
const IDLE_OFFSET = 16;
const INHIBITORS = [
  ['org.freedesktop.ScreenSaver', '/org/freedesktop/ScreenSaver', 'org.freedesktop.ScreenSaver'],
  [
    'org.freedesktop.PowerManagement',
    '/org/freedesktop/PowerManagement/Inhibit',
    'org.freedesktop.PowerManagement.Inhibit',
  ],
] as const;

/** A notice's body is markup. */
const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export function openPresence(): PresencePort {
  const x = new Connection();
  const opcode = x.extension('MIT-SCREEN-SAVER');
  let bus: Bus | undefined;
  let isAwake = false;

  return promised<PresencePort>({
    idleMs: () => (opcode === undefined ? 0 : x.get(opcode, ScreenSaver.QueryInfo, x.root).readUInt32LE(IDLE_OFFSET)),
    keepAwake(isOn) {
      // The server counts suspensions.
      if (isOn === isAwake) return;
      isAwake = isOn;
      if (opcode !== undefined) x.tell(opcode, ScreenSaver.Suspend, Number(isOn));
      x.sync();
      // GNOME, KDE and Xfce keep timers of their own. An inhibition lasts as long as its connection.
      bus?.close();
      bus = isOn ? connectToSessionBus() : undefined;
      for (const [peer, path, face] of INHIBITORS)
        bus?.call([peer, path], `${face}.Inhibit`, 'ss', 'Reprise', 'A flow is running').catch(() => undefined);
    },
    async notify({ title, body }) {
      await promisify(execFile)(
        'notify-send',
        ['--app-name=Reprise', '--', title, escaped(body).replaceAll('\\', '\\\\')],
        {
          timeout: 5000,
        },
      );
    },
  });
}
