import type { Desktop } from '../app/desktop/desktop.ts';
import { RepriseError } from '../app/desktop/errors.ts';
import type { SystemHooks } from '../app/desktop/hooks.ts';
import type { MachinePort } from '../app/desktop/machine.ts';
import type { PresencePort } from '../app/desktop/presence.ts';
import type { SystemOcrPort } from '../app/desktop/system-ocr.ts';
import type { TreePort } from '../app/desktop/tree.ts';
import { openMachine, WAYLAND_LIMITS } from './portable/machine.ts';
import { NO_DISPLAY_MESSAGE, displayServerOf } from './portable/display-server.ts';
import type { DisplayServer } from './portable/display-server.ts';

type Ports = Omit<Desktop, 'hooks' | 'disk'> & {
  readonly hooks: SystemHooks;
  readonly machine: MachinePort;
  readonly presence: PresencePort;
  readonly systemOcr: SystemOcrPort;
};
type Openers = { readonly [Name in keyof Ports]: () => Promise<Ports[Name]> };

const NO_TREE: TreePort = {
  rootOf: () => Promise.resolve(undefined),
  read: () => Promise.resolve(undefined),
  perform: () => Promise.resolve(false),
};

const portable: Openers = {
  screen: async () => (await import('./portable/screen.ts')).openScreen(),
  windows: async () => (await import('./portable/windows.ts')).openWindows(),
  input: async () => (await import('./portable/input.ts')).openInput(),
  hooks: async () => (await import('./portable/hooks.ts')).openHooks(),
  tree: () => Promise.resolve(NO_TREE),
  images: async () => (await import('./portable/images.ts')).openImages(),
  secrets: async () => (await import('./portable/secrets.ts')).openSecrets(),
  programs: async () => (await import('./portable/programs.ts')).openPrograms(),
  commands: async () => (await import('./portable/commands.ts')).openCommands(),
  clipboard: async () => (await import('./portable/input.ts')).openClipboard(),
  browser: async () => (await import('./portable/browser/browser.ts')).openBrowser(),
  machine: () => Promise.resolve(openMachine()),
  presence: async () => (await import('./portable/presence.ts')).openPresence(),
  systemOcr: () => Promise.reject(new RepriseError('UNSUPPORTED', "Windows' own OCR is on Windows only.")),
};

const x11: Partial<Openers> = {
  screen: async () => (await import('./x11/screen.ts')).openScreen(),
  windows: async () => (await import('./x11/windows.ts')).openWindows(),
  input: async () => (await import('./x11/input.ts')).openInput(),
  hooks: async () => (await import('./x11/hooks.ts')).openHooks(),
  tree: async () => (await import('./x11/atspi/tree.ts')).openAtspiTree(),
  presence: async () => (await import('./x11/presence.ts')).openPresence(),
};

const win32: Partial<Openers> = {
  screen: async () => (await import('./win32/screen.ts')).openScreen(),
  windows: async () => (await import('./win32/windows.ts')).openWindows(),
  input: async () => (await import('./win32/input.ts')).openInput(),
  hooks: async () => (await import('./win32/hooks.ts')).openHooks(),
  tree: async () => (await import('./win32/tree.ts')).openTree(),
  programs: async () => (await import('./win32/programs.ts')).openPrograms(),
  presence: async () => (await import('./win32/presence.ts')).openPresence(),
  commands: async () => (await import('./win32/commands.ts')).openCommands(),
  clipboard: async () => (await import('./win32/clipboard.ts')).openClipboard(),
  machine: async () => (await import('./win32/machine.ts')).openMachine(),
  systemOcr: async () => (await import('./win32/ocr.ts')).openSystemOcr(),
};

const macos: Partial<Openers> = {
  async screen() {
    (await import('./macos/permissions.ts')).requirePermission('capture');
    return portable.screen();
  },
  hooks: async () => (await import('./macos/hooks.ts')).openHooks(),
  windows: async () => (await import('./macos/windows.ts')).openWindows(),
  input: async () => (await import('./macos/input.ts')).openInput(),
  machine: async () => openMachine((await import('./macos/permissions.ts')).macLimits),
  presence: async () => (await import('./macos/presence.ts')).openPresence(),
};

function refusing(error: RepriseError, ...names: (keyof Ports)[]): Partial<Openers> {
  return Object.fromEntries(names.map((name) => [name, () => Promise.reject(error)]));
}

/** Under Wayland an X11 client cannot tell which window is in front, so input could reach the wrong one. */
const wayland: Partial<Openers> = {
  ...refusing(
    new RepriseError(
      'UNSUPPORTED',
      'Wayland does not let Reprise find windows, hear keys or send input. Log in with an X11 (Xorg) session.',
    ),
    'windows',
    'input',
    'hooks',
  ),
  machine: () => Promise.resolve(openMachine(() => WAYLAND_LIMITS)),
};

const replacements: Record<DisplayServer, Partial<Openers>> = {
  x11,
  windows: win32,
  macos,
  wayland,
  none: refusing(
    new RepriseError('NO_DISPLAY', NO_DISPLAY_MESSAGE),
    'screen',
    'windows',
    'input',
    'hooks',
    'clipboard',
  ),
};

const session = displayServerOf(process.platform, process.env);
const baseOnly = process.env.REPRISE_NATIVE === 'portable' && (session === 'x11' || session === 'windows');

/** The one place that chooses how each port is implemented. A library is loaded only when its port is opened. */
export const nativePorts: Openers = { ...portable, ...(baseOnly ? {} : replacements[session]) };
