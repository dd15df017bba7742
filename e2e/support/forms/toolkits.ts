import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installedFile } from '../../../app/desktop/installation.ts';
import { FIELD_LABELS, SHIPPING, WINDOW } from '../../../resources/order-desk/scenario.ts';
import type { Scenario } from '../../../resources/order-desk/scenario.ts';
import { printSwitches } from '../../../resources/order-desk/switches.ts';
import type { Switches } from '../../../resources/order-desk/switches.ts';
import type { TestDesktop } from '../desktop.ts';
import { electronArguments, electronPath } from '../electron.ts';
import type { Running } from '../processes.ts';

export interface Launch {
  desktop: TestDesktop;
  switches: Switches & { record: string; layout: string; profile: string };
  scenario: Scenario;
  /** Publishes an accessibility tree, in a toolkit that has one. */
  accessible: boolean;
}

const BROWSER_BARS_HEIGHT = 90;

function tclWord(value: unknown): string {
  if (Array.isArray(value)) return `[list ${value.map(tclWord).join(' ')}]`;
  return `"${String(value).replace(/[\\"$[\]]/g, '\\$&')}"`;
}

async function tk({ desktop, switches, scenario }: Launch): Promise<Running> {
  const { position, fields, rows } = scenario;
  const settings = {
    ...scenario,
    ...WINDOW,
    record: switches.record,
    layout: switches.layout,
    shipping: SHIPPING,
    position: position ? `+${position.x}+${position.y}` : '',
    fields: fields.flatMap((name) => [name, FIELD_LABELS[name]]),
    rows: rows.map((row) => Object.values(row)),
  };
  const file = join(switches.profile, 'scenario.tcl');
  await writeFile(file, `array set S ${tclWord(Object.entries(settings).flat())}\n`);
  return desktop.start('wish', [installedFile('e2e/support/forms/order-desk.tcl'), file]);
}

async function builtFile(desktop: TestDesktop, path: string) {
  const file = installedFile('dist/order-desk', path);
  if (!existsSync(file))
    await desktop.run(process.execPath, [installedFile('resources/scripts/build.js'), 'order-desk']);
  return file;
}

function startChromiumKind({ desktop, accessible }: Launch, program: string, args: string[]) {
  const tree = accessible ? ['--force-renderer-accessibility'] : [];
  return desktop.start(
    program,
    [...args, ...tree, ...electronArguments()],
    accessible ? { ACCESSIBILITY_ENABLED: '1' } : {},
  );
}

async function electron(launch: Launch): Promise<Running> {
  return startChromiumKind(launch, electronPath(), [
    await builtFile(launch.desktop, 'main.js'),
    ...printSwitches(launch.switches),
  ]);
}

async function chromium(launch: Launch): Promise<Running> {
  const { profile } = launch.switches;
  const { scale, position } = launch.scenario;
  const { servePage } = await import(await builtFile(launch.desktop, 'serve.js'));
  const server = await servePage(printSwitches(launch.switches), launch.scenario);
  const preferences = {
    browser: { custom_chrome_frame: false },
    credentials_enable_service: false,
    autofill: { profile_enabled: false },
    translate: { enabled: false },
  };
  await mkdir(join(profile, 'Default'));
  await writeFile(join(profile, 'Default', 'Preferences'), JSON.stringify(preferences));
  const running = startChromiumKind(launch, 'chromium', [
    `--user-data-dir=${profile}`,
    `--force-device-scale-factor=${scale}`,
    `--window-size=${WINDOW.width},${WINDOW.height + BROWSER_BARS_HEIGHT}`,
    `--window-position=${Math.round((position?.x ?? 40) / scale)},${Math.round((position?.y ?? 40) / scale)}`,
    ...['--test-type', '--no-first-run', '--no-default-browser-check', '--disable-extensions', '--disable-sync'],
    ...['--disable-background-networking', '--disable-component-update', '--no-proxy-server'],
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    server.url,
  ]);
  void running.ended.then(() => server.close());
  return running;
}

export const TOOLKITS = { tk, electron, chromium };
export type Toolkit = keyof typeof TOOLKITS;
