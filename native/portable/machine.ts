import { release } from 'node:os';
import type { Limit, MachinePort } from '../../app/desktop/machine.ts';
import { promised } from './promised.ts';
import { portableRegion } from './region.ts';
import { displayServerOf } from './display-server.ts';
import type { DisplayServer } from './display-server.ts';

const NAMES: Record<DisplayServer, string> = {
  windows: 'Windows',
  macos: 'macOS',
  x11: 'Linux with X11',
  wayland: 'Linux with Wayland',
  none: 'Linux',
};

const X11_SESSION =
  'Log out and choose an X11 (Xorg) session on the login screen. To use a nested X server such as Xvfb, unset WAYLAND_DISPLAY.';

export const WAYLAND_LIMITS: readonly Limit[] = [
  {
    check: 'capture',
    blocking: true,
    message: 'Wayland does not let one program list or see the windows of another.',
    advice: X11_SESSION,
  },
  {
    check: 'input',
    blocking: true,
    message: 'Wayland does not let one program click or type into the windows of another.',
    advice: X11_SESSION,
  },
  {
    check: 'hooks',
    blocking: true,
    message: 'Wayland does not let Reprise hear the keyboard, so it can neither record nor be stopped by key.',
    advice: X11_SESSION,
  },
];

export function openMachine(limits: () => readonly Limit[] = () => []): MachinePort {
  const name = NAMES[displayServerOf(process.platform, process.env)];
  return promised<MachinePort>({
    region: portableRegion,
    describe: () => ({ system: `${name} (${release()}, ${process.arch})`, limits: limits() }),
  });
}
