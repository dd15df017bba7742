import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { RepriseError } from '../../../app/desktop/errors.ts';

const BROWSERS = [
  {
    name: 'msedge',
    commands: ['microsoft-edge', 'microsoft-edge-stable'],
    windows: 'Microsoft/Edge/Application/msedge.exe',
    mac: 'Microsoft Edge',
  },
  {
    name: 'chrome',
    commands: ['google-chrome', 'google-chrome-stable'],
    windows: 'Google/Chrome/Application/chrome.exe',
    mac: 'Google Chrome',
  },
  {
    name: 'chromium',
    commands: ['chromium', 'chromium-browser'],
    windows: 'Chromium/Application/chrome.exe',
    mac: 'Chromium',
  },
];

/** For every browser that Reprise starts. */
export const COMMON_SWITCHES = [
  '--disable-background-networking',
  '--disable-component-update',
  '--no-default-browser-check',
  // On Windows a browser may restart itself to shed a compatibility layer or an administrator's rights, and is then lost.
  '--edge-skip-compat-layer-relaunch',
  '--do-not-de-elevate',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

function placesOf({ commands, windows, mac }: (typeof BROWSERS)[number]): string[] {
  const { env, platform } = process;
  if (platform === 'darwin') return [`/Applications/${mac}.app/Contents/MacOS/${mac}`];
  if (platform === 'win32') {
    return [env['ProgramFiles(x86)'], env.ProgramFiles, env.LOCALAPPDATA].flatMap((folder) =>
      folder ? [join(folder, windows)] : [],
    );
  }
  return (env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => (folder ? commands.map((command) => join(folder, command)) : []));
}

/** The program that REPRISE_BROWSER names, else the preferred browser, else any that is installed. */
export function findBrowser(preferred = ''): string {
  const chosen = process.env.REPRISE_BROWSER;
  if (chosen && !existsSync(chosen))
    throw new RepriseError('INVALID_ARGS', `REPRISE_BROWSER names ${chosen}, which does not exist.`);
  const first = BROWSERS.filter(({ name }) => name === preferred.toLowerCase().replace(/\.exe$/, ''));
  const found = chosen || [...first, ...BROWSERS].flatMap(placesOf).find((file) => existsSync(file));
  if (found) return found;
  throw new RepriseError(
    'UNSUPPORTED',
    "No Edge, Chrome or Chromium was found. Install one, or set REPRISE_BROWSER to its program's path.",
  );
}
