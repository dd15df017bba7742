import { app } from 'electron';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { rm } from '../../desktop/file-changes.ts';
import { installedFile } from '../../desktop/installation.ts';
import { writeWhole } from '../../trace/files.ts';

const IN_TRAY = '--in-tray';

/** A portable build and an AppImage run from a temporary copy of themselves. */
const command = () => ({
  path: process.env.PORTABLE_EXECUTABLE_FILE ?? process.env.APPIMAGE ?? process.execPath,
  args: [
    ...(app.isPackaged ? [] : [installedFile('dist', 'main.js')]),
    ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
    IN_TRAY,
  ],
});

const autostartFile = () => join(app.getPath('appData'), 'autostart', 'reprise.desktop');

/** As the Desktop Entry Specification quotes an argument. */
const quoted = (word: string) =>
  `"${word
    .replace(/["`$\\]/g, '\\$&')
    .replaceAll('\\', '\\\\')
    .replaceAll('%', '%%')}"`;

export const wasStartedAtSignIn = (): boolean =>
  process.argv.includes(IN_TRAY) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin);

export const startsAtSignIn = (): boolean =>
  process.platform === 'linux' ? existsSync(autostartFile()) : app.getLoginItemSettings(command()).openAtLogin;

/** Electron has no login items on Linux. */
export async function setStartAtSignIn(isOn: boolean): Promise<void> {
  const { path, args } = command();
  if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin: isOn, path, args });
  if (!isOn) return rm(autostartFile(), { force: true });
  const entry = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Reprise',
    `Exec=${[path, ...args].map(quoted).join(' ')}`,
  ];
  await writeWhole(autostartFile(), `${entry.join('\n')}\n`);
}
