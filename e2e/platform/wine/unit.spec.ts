import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installedFile } from '../../../app/desktop/installation.ts';
import { PACKAGES } from './install.ts';
import { expect, test } from './test.ts';
import { NODE, REPRISE, windowsPath } from './wine.ts';

/** A lock is the first instance of a named pipe, and Wine lets a second be made where Windows refuses. */
const BUT_THE_LOCKS = '^(?!.*(one run at a time have a desktop|if it would double another))';

test('the unit tests pass with the Windows build of Node', async ({ wine }) => {
  test.setTimeout(1_800_000);
  const tracked = execFileSync('git', ['ls-tree', '--name-only', 'HEAD'], { cwd: installedFile(), encoding: 'utf8' });
  for (const name of tracked.trim().split('\n')) {
    rmSync(join(PACKAGES, name), { recursive: true, force: true });
    cpSync(installedFile(name), join(PACKAGES, name), { recursive: true });
  }
  cpSync(join(REPRISE, 'dist'), join(PACKAGES, 'dist'), { recursive: true });
  const vitest = windowsPath(join(PACKAGES, 'node_modules/vitest/vitest.mjs'));
  const running = wine.start(
    NODE,
    [vitest, 'run', '--maxWorkers=2', '-t', BUT_THE_LOCKS],
    { FORCE_COLOR: '0' },
    PACKAGES,
  );
  const { code } = await running.ended;
  console.log(running.stdout().trim().split('\n').slice(-5).join('\n'));
  expect(code, running.stderr().split('Failed Tests').at(-1)).toBe(0);
});
