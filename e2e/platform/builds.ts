// Installs the last commit in each way that a user can, outside the checkout, and runs a flow with each.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installedFile } from '../../app/desktop/installation.ts';
import { FOR_A_PRIVATE_DISPLAY, installPackages, TO_OPEN_THE_APP } from '../../resources/scripts/system-packages.js';
import { startDesktop } from '../support/desktop.ts';
import { launchForm } from '../support/form.ts';
import { score } from '../support/score.ts';
import { BLANK_ORDER } from '../support/task.ts';

const FLOW = `name: Installed
window: Order Desk
steps:
  - Type Müller into the "Customer" field
  - Type 3 into the "Quantity" field
  - Press the "Submit" button
  - assert: page shows Order saved
`;

const scratch = mkdtempSync(join(tmpdir(), 'reprise-builds-'));
/** `npm run` exports this checkout's settings, which a user would not have. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/onnxruntime|^npm_(package|lifecycle|config_(local_prefix|omit))/i.test(name),
  ),
);
const run = (cwd: string, [command, ...args]: string[], extra = {}) =>
  execFileSync(command, args, {
    cwd,
    env: { ...env, ...extra },
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
const megabytes = (folder: string) => parseInt(run(scratch, ['du', '-sm', folder]));

async function installAndRun(name: string, source: string) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  writeFileSync(join(folder, 'order.flow.yaml'), FLOW);
  run(folder, ['npm', 'install', source]);
  const desktop = await startDesktop();
  try {
    const form = await launchForm(desktop, 'tk');
    await desktop.run(join(folder, 'node_modules/.bin/reprise'), ['run', join(folder, 'order.flow.yaml')]);
    const { verdict, reason } = score(form, { ...BLANK_ORDER, customer: 'Müller', quantity: '3' }, 'passed');
    if (verdict !== 'correct') throw new Error(`${name}: ${reason}`);
    await desktop.run(join(folder, 'node_modules/.bin/reprise'), ['doctor', '--self-test']);
    console.log(`${name}: installed ${megabytes(folder)} MB, ran the flow correctly and passed the self-test.`);
  } finally {
    await desktop.close();
  }
}

const WAYS = {
  async pack() {
    const file = join(
      scratch,
      run(installedFile(), ['npm', 'pack', '--pack-destination', scratch]).trim().split('\n').at(-1),
    );
    console.log(`pack: the archive has ${Math.round(statSync(file).size / 2 ** 20)} MB.`);
    await installAndRun('pack', file);
  },
  git: () => installAndRun('git', `git+${pathToFileURL(installedFile()).href}`),
  async app() {
    run(installedFile(), ['npm', 'run', 'dist', '--', '--dir']);
    const app = join(scratch, 'app');
    cpSync(installedFile('release', 'linux-unpacked'), app, { recursive: true });
    console.log(`app: the Linux folder has ${megabytes(app)} MB.`);
    // Playwright attaches through the inspector, which the release's fuses forbid.
    const { flipFuses, FuseV1Options, FuseVersion } = createRequire(
      installedFile('node_modules/app-builder-lib/package.json'),
    )('@electron/fuses');
    await flipFuses(join(app, 'reprise'), {
      version: FuseVersion.V1,
      [FuseV1Options.EnableNodeCliInspectArguments]: true,
    });
    const offline = ['unshare', '--net', '--map-root-user', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
    const specs = ['app/journey', 'batch/batch-screen', 'app/sharing', 'app/self-test'].map(
      (name) => `e2e/${name}.spec.ts`,
    );
    const journey = ['npx', 'playwright', 'test', ...specs, '--workers', '1'];
    console.log(run(installedFile(), [...offline, ...journey], { REPRISE_PACKAGED_APP: join(app, 'reprise') }));
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS);
try {
  if (chosen.some((name) => !WAYS[name])) throw new Error(`The ways to install are ${Object.keys(WAYS).join(', ')}.`);
  installPackages([...TO_OPEN_THE_APP, ...FOR_A_PRIVATE_DISPLAY, 'tk', 'chromium', 'iproute2']);
  for (const name of chosen) await WAYS[name]();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
