import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { installedFile } from '../../../app/desktop/installation.ts';

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'reprise', 'wine');
/** Debian 13, for Wine 10: Debian 12's Wine 8 has no UI Automation. */
export const SYSTEM = join(CACHE, 'debian');
/** conda-forge's Windows builds of Node and Tk. */
export const PROGRAMS = join(CACHE, 'programs');
/** Reprise's dependencies, the tests' too, as npm installs them on Windows. */
export const PACKAGES = join(CACHE, 'packages');

const run = (command: string, args: string[], cwd?: string) => execFileSync(command, args, { cwd, stdio: 'inherit' });

/** Fills a folder unless it was already filled from the same recipe. */
function once(folder: string, recipe: string, fill: () => void) {
  const [stamp, digest] = [`${folder}.done`, createHash('sha256').update(recipe).digest('hex')];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  fill();
  writeFileSync(stamp, digest);
}

export function installWine() {
  const packages =
    'wine,wine64,fonts-liberation,fonts-wine,libxi6,libxrandr2,libxrender1,libxcursor1,libxfixes3,mingw-w64-common';
  once(SYSTEM, packages, () => {
    const sources = execFileSync('apt-get', ['indextargets', '--format', '$(REPO_URI)'], { encoding: 'utf8' });
    const mirror = sources.split('\n').filter((address) => /\/debian\/?$/.test(address));
    run('debootstrap', ['--variant=minbase', 'trixie', SYSTEM, ...mirror.slice(0, 1)]);
    const install = `apt-get install -y --no-install-recommends ${packages.replaceAll(',', ' ')} && apt-get clean`;
    run('chroot', [SYSTEM, 'sh', '-c', install]);
  });

  const programs = ['nodejs=22', 'tk=8.6', 'vc14_runtime'];
  once(PROGRAMS, programs.join(), () =>
    run('micromamba', ['create', '-y', '--platform', 'win-64', '-p', PROGRAMS, '-c', 'conda-forge', ...programs]),
  );

  const ci = ['ci', '--include=dev', '--os=win32', '--cpu=x64', '--ignore-scripts', '--no-audit'];
  once(PACKAGES, ci.join() + readFileSync(installedFile('package-lock.json'), 'utf8'), () => {
    mkdirSync(PACKAGES);
    for (const file of ['package.json', 'package-lock.json']) copyFileSync(installedFile(file), join(PACKAGES, file));
    run('npm', ci, PACKAGES);
  });
}
