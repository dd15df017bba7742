import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { installedFile } from '../../../app/desktop/installation.ts';
import { carryRuntime } from '../../../resources/scripts/carry-runtime.js';
import type { TestDesktop } from '../../support/desktop.ts';
import { CACHE, PACKAGES, PROGRAMS, SYSTEM } from './install.ts';

const PREFIX = join(CACHE, 'prefix');
/** Reprise as it is installed on Windows. */
export const REPRISE = join(CACHE, 'reprise');

export const windowsPath = (path: string) => `Z:${path.replaceAll('/', '\\')}`;
export const NODE = windowsPath(join(PROGRAMS, 'node.exe'));
export const WISH = windowsPath(join(PROGRAMS, 'Library', 'bin', 'wish86t.exe'));

export function stageReprise() {
  rmSync(REPRISE, { recursive: true, force: true });
  mkdirSync(REPRISE);
  for (const part of ['package.json', 'dist', 'resources'])
    cpSync(installedFile(part), join(REPRISE, part), { recursive: true });
  carryRuntime(join(REPRISE, 'dist'), ['win32/x64']);
  symlinkSync(join(PACKAGES, 'node_modules'), join(REPRISE, 'node_modules'));
  buildSync({
    entryPoints: [installedFile('e2e/platform/wine/relay.ts')],
    bundle: true,
    platform: 'node',
    format: 'esm',
    // Bundled CommonJS libraries call require.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    outfile: join(REPRISE, 'dist', 'relay.js'),
  });
}

/** Windows programs on this desktop. Closing it ends them all. */
export async function startWine(desktop: TestDesktop) {
  const shared = [...new Set([tmpdir(), '/tmp', CACHE, installedFile()])].flatMap((folder) => [
    '--bind',
    folder,
    folder,
  ]);
  const inDebian = ['--bind', SYSTEM, '/', '--dev-bind', '/dev', '/dev', '--proc', '/proc', ...shared];
  const env = {
    WINEPREFIX: PREFIX,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe,winedbg.exe=',
    PATH: '/usr/bin:/bin',
    XDG_CACHE_HOME: join(CACHE, 'fonts'),
    REPRISE_HOME: windowsPath(desktop.home),
  };
  let started = 0;

  /** Node cannot use a Unix pipe under Wine, so output goes to files. */
  function start(command: string[], extra: Record<string, string> = {}, folder = '/') {
    const files = join(desktop.folder, `wine-${++started}`);
    for (const stream of ['out', 'err']) writeFileSync(`${files}.${stream}`, '');
    const running = desktop.start(
      'bwrap',
      [...inDebian, '--chdir', folder, 'sh', '-c', 'exec "$@" </dev/null >"$0.out" 2>"$0.err"', files, ...command],
      { ...env, ...extra },
    );
    return {
      ...running,
      stdout: () => readFileSync(`${files}.out`, 'utf8'),
      stderr: () => readFileSync(`${files}.err`, 'utf8'),
    };
  }

  const isNew = !existsSync(PREFIX);
  mkdirSync(PREFIX, { recursive: true });
  start(['wineserver', '--foreground', '--persistent']);
  if (isNew) await start(['wine', 'winecfg', '-v', 'win10']).ended;

  return {
    start: (program: string, args: readonly string[] = [], extra?: Record<string, string>, folder?: string) =>
      start(['wine', program, ...args], extra, folder),
    /** Ends the programs of this prefix, which only these tests use. */
    close: async () => void (await start(['sh', '-c', 'wineserver --kill; wineserver --wait']).ended),
  };
}

export type Wine = Awaited<ReturnType<typeof startWine>>;
