import type { MachinePort } from '../../app/desktop/machine.ts';
import { openMachine as openPortableMachine } from '../portable/machine.ts';
import { WIN32 } from './abi/constants.ts';
import { hungWindowFromGhost, kernel32, shell32, user32 } from './abi/functions.ts';
import { focusedLayout } from './keyboard.ts';
import { windowsRegion } from './region.ts';

const facts = () => ({
  administrator: shell32.IsUserAnAdmin() !== 0,
  remoteSession: user32.GetSystemMetrics(WIN32.SM_REMOTESESSION) !== 0,
  swappedButtons: user32.GetSystemMetrics(WIN32.SM_SWAPBUTTON) !== 0,
  keyboardLayout: (Number(focusedLayout()) >>> 0).toString(16).padStart(8, '0'),
  codePage: String(kernel32.GetACP()),
  mapsGhostWindows: hungWindowFromGhost() !== undefined,
});

export function openMachine(): MachinePort {
  const portable = openPortableMachine();
  return {
    region: () => Promise.resolve(windowsRegion()),
    describe: async () => ({ ...(await portable.describe()), facts: facts() }),
  };
}
