import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { mustRun, runToEnd } from './commands.js';
import { runScript, SetupError } from './setup-error.js';

/** Debian's names. */
export const TO_OPEN_THE_APP = [
  'libgtk-3-0',
  'libnss3',
  'libasound2',
  'libgbm1',
  'libxcb1',
  'libxtst6',
  'libxt6',
  'libxkbcommon0',
  'libx11-data',
  'xkb-data',
  'fonts-liberation',
];
export const FOR_A_PRIVATE_DISPLAY = ['xvfb', 'openbox', 'dbus', 'xdotool', 'x11-utils', 'x11-xkb-utils'];
export const FOR_TESTS = [
  ...['tk', 'chromium', 'mousepad', 'featherpad', 'galculator', 'zenity', 'at-spi2-core', 'imagemagick', 'xterm'],
  ...['fonts-dejavu-core', 'fonts-dejavu-extra', 'fonts-urw-base35'],
  ...['tigervnc-standalone-server', 'tigervnc-viewer', 'gcc-mingw-w64-x86-64-win32', 'postgresql', 'openssl'],
];

/** A package counts when another provides it, as `libasound2t64` does `libasound2` on later releases. */
export function missingFrom(names, dpkgListing) {
  const installed = dpkgListing
    .split('\n')
    .filter((line) => line.startsWith('installed '))
    .flatMap((line) =>
      line
        .replace(/\(.*?\)/g, '')
        .split(/[ ,]+/)
        .slice(1),
    );
  return [...new Set(names)].filter((name) => !installed.includes(name));
}

/** Later releases renamed some libraries, and more than one package provides the old name. */
const availableName = (name) =>
  spawnSync('apt-cache', ['show', `${name}t64`], { encoding: 'utf8' }).stdout ? `${name}t64` : name;
const withLaterNames = (names) => names.map((name) => (name.startsWith('lib') ? availableName(name) : name));

/** As root on Debian, installs those that are missing. Otherwise it says which line to run. */
export function installPackages(names) {
  if (process.platform !== 'linux') return;
  const listing = spawnSync('dpkg-query', ['-W', '-f', '${db:Status-Status} ${Package} ${Provides}\n'], {
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });
  if (listing.error)
    return console.error(`This is not Debian. If something fails, install your system's ${names.join(', ')}.`);
  const missing = missingFrom(names, listing.stdout);
  if (missing.length === 0) return;

  const install = ['install', '-y', '--no-install-recommends'];
  if (process.getuid() !== 0) {
    const line = `sudo apt-get update && sudo apt-get ${[...install, ...withLaterNames(missing)].join(' ')}`;
    throw new SetupError(`Some system packages are missing. Run this line, then try again:\n\n  ${line}\n`);
  }
  console.error(`Installing ${missing.join(', ')}.`);
  const patient = ['-qq', '-o', 'DPkg::Lock::Timeout=600', '-o', 'Acquire::Retries=3'];
  // One unreachable source fails the update, yet the others may have all that is needed.
  spawnSync('apt-get', [...patient, 'update'], { stdio: 'inherit' });
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  mustRun('apt-get', [...patient, ...install, ...withLaterNames(missing)], {
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

/** The same in a process of its own, since apt and npm both spend most of their time waiting. */
export function installPackagesMeanwhile(names) {
  if (process.getuid?.() !== 0) return Promise.resolve(installPackages(names));
  return runToEnd(process.execPath, [fileURLToPath(import.meta.url), ...names], { shown: true }).then(({ code }) => {
    if (code !== 0) throw new SetupError('The system packages could not be installed.');
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await runScript(() => installPackages(process.argv.slice(2)));
