import { spawnSync } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runProcess, startProcess } from './processes.ts';
import type { Running } from './processes.ts';
import { until } from './until.ts';

export interface DesktopOptions {
  width?: number;
  height?: number;
  /** Another X server and its arguments, in place of Xvfb. It is given `-displayfd 1`. */
  server?: readonly string[];
}

export interface TestDesktop {
  /** Such as `:3`. */
  display: string;
  size: { width: number; height: number };
  /** The whole environment for a program on this desktop. */
  env: Record<string, string>;
  /** A scratch folder that goes with the desktop. */
  folder: string;
  /** REPRISE_HOME. */
  home: string;
  /** Starts a program here. It ends with the desktop. */
  start(command: string, args?: readonly string[], env?: Record<string, string>): Running;
  /** Runs a helper here and gives its stdout. Throws if it fails. */
  run(command: string, args?: readonly string[]): Promise<string>;
  /** Waits for a visible window whose title matches this regular expression, and gives its X id. */
  waitForWindow(title: string): Promise<number>;
  /** Points this process's own environment here, for an engine that starts in it. Undone by `close`. */
  adopt(): void;
  /** Saves the whole screen as a PNG. */
  screenshot(file: string): Promise<void>;
  close(): Promise<void>;
}

/** No key bindings, so that every chord reaches the program under test, and no animations. */
const OPENBOX_SETTINGS = `<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus><focusNew>yes</focusNew></focus>
  <desktops><number>1</number></desktops>
  <theme><animateIconify>no</animateIconify></theme>
  <mouse>
    <context name="Client">
      <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
      <mousebind button="Right" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
    </context>
    <context name="Titlebar">
      <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
      <mousebind button="Left" action="Drag"><action name="Move"/></mousebind>
    </context>
    <context name="Close"><mousebind button="Left" action="Click"><action name="Close"/></mousebind></context>
  </mouse>
</openbox_config>`;

const INHERITED_BY_MISTAKE = [
  'WAYLAND_DISPLAY',
  'XAUTHORITY',
  'AT_SPI_BUS_ADDRESS',
  'ELECTRON_RUN_AS_NODE',
  'NO_AT_BRIDGE',
];

async function firstLine(running: Running, name: string): Promise<string> {
  let ended;
  void running.ended.then((outcome) => (ended = outcome));
  return until(`${name} to start`, () => {
    if (ended) throw new Error(`${name} did not start. ${ended.stderr}`);
    return /^(.+)\n/.exec(running.output.stdout)?.[1];
  });
}

/** A private X display with a window manager, a session bus and an empty REPRISE_HOME. */
export async function startDesktop({ width = 1920, height = 1080, server }: DesktopOptions = {}): Promise<TestDesktop> {
  const folder = await mkdtemp(join(tmpdir(), 'reprise-desktop-'));
  const [home, runtime, settings] = ['home', 'runtime', 'openbox.xml'].map((name) => join(folder, name));
  await Promise.all([mkdir(home), mkdir(runtime, { mode: 0o700 }), writeFile(settings, OPENBOX_SETTINGS)]);

  const own: Record<string, string> = {
    REPRISE_HOME: home,
    XDG_RUNTIME_DIR: runtime,
    XDG_CONFIG_HOME: join(folder, 'config'),
    XDG_DATA_HOME: join(folder, 'data'),
    XDG_SESSION_TYPE: 'x11',
    LC_ALL: 'C.UTF-8',
    ORT_DISABLE_TELEMETRY: '1',
  };
  const env = { ...process.env, ...own } as Record<string, string>;
  for (const name of INHERITED_BY_MISTAKE) delete env[name];
  const started: Running[] = [];
  const replaced = new Map<string, string | undefined>();

  function start(command: string, args: readonly string[] = [], extra: Record<string, string> = {}) {
    const running = startProcess(command, args, { env: { ...env, ...extra } });
    started.push(running);
    return running;
  }

  async function run(command: string, args: readonly string[] = []) {
    const { code, stdout, stderr } = await runProcess(command, args, { env });
    if (code !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${code}. ${stderr}`);
    return stdout.trimEnd();
  }

  async function waitForWindow(title: string) {
    const search = () => runProcess('xdotool', ['search', '--onlyvisible', '--name', title], { env });
    return until(`a window titled ${title}`, async () => parseInt((await search()).stdout));
  }

  function adopt() {
    for (const name of [...Object.keys(own), ...INHERITED_BY_MISTAKE]) {
      if (!replaced.has(name)) replaced.set(name, process.env[name]);
      delete process.env[name];
    }
    Object.assign(process.env, own);
  }

  async function close() {
    for (const [name, value] of replaced) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
    const [xServer, ...clients] = started.splice(0);
    await Promise.all(clients.map((running) => running.stop()));
    await xServer?.stop();
    // Where the document portal is installed, it leaves a mount behind.
    spawnSync('fusermount3', ['-uz', join(runtime, 'doc')]);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    // With -displayfd the server itself picks a free display, so two desktops never race for one.
    const [program, ...args] = server ?? [
      'Xvfb',
      '-screen',
      '0',
      `${width}x${height}x24`,
      '-dpi',
      '96',
      '-nolisten',
      'tcp',
      '-noreset',
    ];
    env.DISPLAY = own.DISPLAY = `:${await firstLine(start(program, [...args, '-displayfd', '1']), program)}`;
    const bus = start('dbus-daemon', [
      '--session',
      '--nofork',
      '--print-address',
      `--address=unix:path=${join(runtime, 'bus')}`,
    ]);
    env.DBUS_SESSION_BUS_ADDRESS = own.DBUS_SESSION_BUS_ADDRESS = await firstLine(bus, 'dbus-daemon');
    await firstLine(
      start('openbox', ['--sm-disable', '--config-file', settings, '--startup', 'echo ready']),
      'openbox',
    );
  } catch (error) {
    await close();
    throw error;
  }

  const screenshot = async (file: string) =>
    void (await run('import', ['-silent', '-window', 'root', `PNG24:${file}`]));
  return {
    display: env.DISPLAY,
    size: { width, height },
    env,
    folder,
    home,
    start,
    run,
    waitForWindow,
    adopt,
    screenshot,
    close,
  };
}

/** A desktop for as long as the work takes. */
export async function onDesktop<T>(work: (desktop: TestDesktop) => Promise<T>, options?: DesktopOptions): Promise<T> {
  const desktop = await startDesktop(options);
  return work(desktop).finally(desktop.close);
}
