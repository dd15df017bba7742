import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { installedFile } from '../../../app/desktop/installation.ts';
import { runScript, SetupError } from '../../../resources/scripts/setup-error.js';
import { FOR_A_PRIVATE_DISPLAY, installPackages } from '../../../resources/scripts/system-packages.js';
import { installWine, SYSTEM } from './install.ts';
import { stageReprise } from './wine.ts';

const env = { ...process.env, MINGW_HEADERS: join(SYSTEM, 'usr/share/mingw-w64/include') };
const run = (...args: string[]) => spawnSync('npm', args, { cwd: installedFile(), env, stdio: 'inherit' }).status ?? 1;

await runScript(() => {
  if (process.getuid?.() !== 0)
    throw new SetupError('The Wine suite sets up a Debian system in a folder, so it must run as root.');
  installPackages([...FOR_A_PRIVATE_DISPLAY, 'imagemagick', 'debootstrap', 'bubblewrap', 'gcc-mingw-w64-x86-64-win32']);
  if (spawnSync('micromamba', ['--version']).error)
    throw new SetupError("Install micromamba: it fetches conda-forge's Windows builds of Node and Tk.");
  installWine();
  if (run('run', 'build', '--', 'cli', 'workers', 'order-desk') !== 0) return 1;
  stageReprise();
  const headers = run('exec', '--', 'vitest', 'run', 'native/win32');
  return run('exec', '--', 'playwright', 'test', '--config', 'e2e/platform/wine', ...process.argv.slice(2)) || headers;
});
