import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { reprise } from './command.ts';
import { compile } from './compile.ts';
import { expect, test } from './test.ts';
import { windowsPath } from './wine.ts';

test("the self-test passes, but for the tree that Wine's controls lack", async ({ desktop, wine }) => {
  const env = { REPRISE_BROWSER: windowsPath(compile('practice', desktop.folder, ['-lgdi32'])) };
  const withBrowser = { ...wine, start: (program, args) => wine.start(program, args, env) };
  const { status, findings } = await reprise(withBrowser, 'doctor', '--self-test');
  const report = readFileSync(join(desktop.home, 'self-test.txt'), 'utf8');
  const faults = findings.filter((finding) => finding.status !== 'ok').map(({ check }) => check);
  expect([status, faults], report).toEqual(['passed', ['tree']]);
  expect(report).toMatch(/^system: Windows[^]*^keyboardLayout: 04090409$/m);
});
