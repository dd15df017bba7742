import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startAccessibilityBus } from '../../../locate/accessibility.ts';
import type { TestDesktop } from '../../../support/desktop.ts';
import { launchForm } from '../../../support/form.ts';
import type { Running } from '../../../support/processes.ts';
import { openGnuCash } from '../../gnucash/gnucash.ts';
import { records } from '../business.ts';
import { dice } from '../dice.ts';
import { CACHE } from '../sample.ts';
import type { Look } from '../sample.ts';
import type { Program } from './programs.ts';

export interface Launched {
  /** Prints the front window's controls for each line on its stdin, and then `end`. */
  reader: Running;
  close?(): Promise<unknown>;
}

type Launcher = (desktop: TestDesktop, program: Program, look: Look) => Promise<Launched>;

export const SCALES = { gtk: 2, qt: 1.5, chromium: 1.25, swing: 2, win32: 1.5, tk: 1 };
export const LOOKS: Record<Program['toolkit'], Look[]> = {
  gtk: ['plain', 'scaled', 'dark'],
  qt: ['plain', 'scaled', 'dark', 'classic'],
  chromium: ['plain', 'scaled', 'dark'],
  swing: ['plain', 'scaled', 'classic'],
  win32: ['plain', 'scaled', 'classic'],
  tk: ['plain'],
};

const readerFile = (name: string) => fileURLToPath(new URL(`readers/${name}`, import.meta.url));
const isStale = (made: string, source: string) =>
  !existsSync(made) || statSync(made).mtimeMs < statSync(source).mtimeMs;
/** Starts a program in the desktop's scratch folder, which is its home too. */
const startAtHome = (desktop: TestDesktop, command: string[], env = {}) =>
  desktop.start('env', ['-C', desktop.folder, ...command], { HOME: desktop.folder, ...env });

async function writeOrders(desktop: TestDesktop) {
  const { headers, rows } = records(dice(1), 12);
  const values = rows.map((row) => `(${row.map((cell) => `'${cell}'`)})`);
  const sql = `create table orders(${headers}); insert into orders values ${values}`;
  const script = 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])';
  await desktop.run('/usr/bin/python3', ['-c', script, join(desktop.folder, 'orders.db'), sql]);
}

const withAtspi: Launcher = async (desktop, { name, toolkit, command }, look) => {
  await startAccessibilityBus(desktop);
  const looks = {
    scaled: { GDK_SCALE: `${SCALES.gtk}`, QT_SCALE_FACTOR: `${SCALES.qt}` },
    dark: { GTK_THEME: 'Adwaita:dark', QT_STYLE_OVERRIDE: 'adwaita-dark' },
    classic: { QT_STYLE_OVERRIDE: 'windows' },
  };
  Object.assign(
    desktop.env,
    { QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1', GTK_OVERLAY_SCROLLING: '0' },
    toolkit !== 'chromium' && looks[look],
  );
  if (command.includes('orders.db')) await writeOrders(desktop);
  const scale = look === 'scaled' ? SCALES.chromium : 1;
  if (toolkit === 'chromium')
    await launchForm(desktop, 'chromium', { scale, theme: look === 'dark' ? 'dark' : 'light', accessible: true });
  else if (name === 'gnucash') await openGnuCash(desktop, { tree: true });
  else startAtHome(desktop, command);
  return { reader: desktop.start('/usr/bin/python3', [readerFile('atspi.py')]) };
};

const swing: Launcher = async (desktop, { command: [demo] }, look) => {
  const folder = join(CACHE, 'java');
  const jar = join(folder, 'usr/share/doc/openjdk-17-jre-headless/demo/jfc', demo, `${demo}.jar`);
  if (!existsSync(jar)) {
    // Unpacked and not installed, because installing the demos would upgrade the system's Java.
    mkdirSync(folder, { recursive: true });
    execFileSync('apt-get', ['download', 'openjdk-17-demo'], { cwd: folder });
    execFileSync('dpkg', ['-x', readdirSync(folder).find((file) => file.endsWith('.deb')), '.'], { cwd: folder });
  }
  if (isStale(join(folder, 'Controls.class'), readerFile('Controls.java')))
    await desktop.run('javac', ['-d', folder, readerFile('Controls.java')]);
  const looks = {
    scaled: [`-Dsun.java2d.uiScale=${SCALES.swing}`],
    classic: ['-Dswing.defaultlaf=javax.swing.plaf.nimbus.NimbusLookAndFeel', '-Dawt.useSystemAAFontSettings=lcd'],
  };
  const options = [
    '-XX:TieredStopAtLevel=1',
    '-XX:+UseSerialGC',
    `-Duser.home=${desktop.folder}`,
    ...(looks[look] ?? []),
  ];
  return { reader: startAtHome(desktop, ['java', ...options, '-cp', `${folder}:${jar}`, 'Controls', jar]) };
};

const win32: Launcher = async (desktop, { command }, look) => {
  const [prefix, source] = [join(CACHE, 'wine'), readerFile('controls.c')];
  const [reader, hook, settings] = ['controls.exe', 'controls.dll', 'look.reg'].map((file) => join(prefix, file));
  mkdirSync(prefix, { recursive: true });
  if (isStale(reader, source)) {
    await desktop.run('x86_64-w64-mingw32-gcc', ['-DHOOK', '-shared', '-o', hook, source, '-lgdi32']);
    await desktop.run('x86_64-w64-mingw32-gcc', ['-o', reader, source]);
  }
  const dpi = look === 'scaled' ? 96 * SCALES.win32 : 96;
  const lines = [
    'REGEDIT4',
    '[HKEY_CURRENT_USER\\Control Panel\\Desktop]',
    `"LogPixels"=dword:${dpi.toString(16)}`,
    '[HKEY_CURRENT_USER\\Software\\Microsoft\\Windows\\CurrentVersion\\ThemeManager]',
    `"ThemeActive"="${look === 'classic' ? 0 : 1}"`,
  ];
  writeFileSync(settings, `${lines.join('\n')}\n`);
  Object.assign(desktop.env, {
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe,winedbg.exe=',
  });
  await desktop.run('wine', ['regedit', '/S', settings]);
  startAtHome(desktop, ['wine', ...command]);
  // Ends the programs of this prefix, which only this benchmark uses.
  return {
    reader: desktop.start('wine', [reader]),
    close: () => desktop.run('sh', ['-c', 'wineserver --kill; wineserver --wait']),
  };
};

const tk: Launcher = async (desktop, { command }) => {
  const git = ['-C', desktop.folder, '-c', 'user.name=Kim Larsen', '-c', 'user.email=kim@example.com'];
  await desktop.run('git', [...git, 'init', '-q']);
  await desktop.run('git', [...git, 'commit', '--allow-empty', '-m', 'Open the books']);
  return { reader: startAtHome(desktop, ['wish', readerFile('controls.tcl'), ...command]) };
};

export const LAUNCHERS = { gtk: withAtspi, qt: withAtspi, chromium: withAtspi, swing, win32, tk };
