import { execFile, spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { parseArgsStringToArgv } from 'string-argv';
import { RepriseError } from '../../app/desktop/errors.ts';
import type { ProgramsPort } from '../../app/desktop/programs.ts';

/** Set for Reprise's own workers, and no business of the programs that they start. */
const PRIVATE_VARIABLES = /^(ELECTRON_RUN_AS_NODE|ORT_DISABLE_TELEMETRY|NODE_CHANNEL_.*)$/;

/** Qt and Chromium publish an accessibility tree on Linux only when asked to. */
const WITH_A_TREE =
  process.platform === 'linux' ? { QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1', ACCESSIBILITY_ENABLED: '1' } : {};

export const isUri = (app: string): boolean => /^[a-z][a-z0-9+.-]+:/i.test(app);

export function publicEnvironment(environment: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => !PRIVATE_VARIABLES.test(name)));
}

export const NOT_STARTED: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such program',
  EACCES: 'it may not be run',
};

export const whyNotStarted = ({ code = '', message }: NodeJS.ErrnoException): string => NOT_STARTED[code] ?? message;

export const notStarted = (command: string, cause: string): RepriseError =>
  new RepriseError('SYSTEM', `"${command}" could not be started: ${cause}.`);

function startProgram(command: string, args: readonly string[], environment?: NodeJS.ProcessEnv) {
  return new Promise<number | undefined>((resolve, reject) => {
    const env = { ...WITH_A_TREE, ...publicEnvironment(environment) };
    const child = spawn(command, args, { env, detached: true, stdio: 'ignore' });
    child.unref();
    child.on('spawn', () => resolve(child.pid));
    child.on('error', (error) => reject(notStarted(command, whyNotStarted(error))));
  });
}

function openerOf(app: string): [string, string[]] {
  if (process.platform === 'darwin') return ['open', isUri(app) ? [app] : ['-a', app]];
  return [isUri(app) ? 'xdg-open' : 'gtk-launch', [app]];
}

async function readCommand(pid: number): Promise<string[]> {
  if (process.platform === 'linux') return (await readFile(`/proc/${pid}/cmdline`, 'utf8')).split('\0').filter(Boolean);
  const run = async (program: string, ...args: string[]) =>
    (await promisify(execFile)(program, args, { windowsHide: true })).stdout.trim();
  // ps does not quote arguments, so only the program is taken.
  if (process.platform === 'darwin') return [await run('ps', '-o', 'comm=', '-p', String(pid))];
  const query = `[Console]::OutputEncoding = 'utf-8'; (Get-CimInstance Win32_Process -Filter 'ProcessId = ${pid}').CommandLine`;
  return parseArgsStringToArgv(await run('powershell.exe', '-NoProfile', '-NonInteractive', '-Command', query));
}

export const commandOf = (pid: number): Promise<string[]> => readCommand(pid).catch(() => []);

export function openPrograms(): ProgramsPort {
  return {
    commandOf,
    async launch(request) {
      if ('command' in request) return startProgram(request.command, request.args, request.environment);
      // The opener's pid is not the app's.
      await startProgram(...openerOf(request.app));
      return undefined;
    },
  };
}
