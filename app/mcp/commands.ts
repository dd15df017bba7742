import { execFile, spawn } from 'node:child_process';
import type { SpawnOptions } from 'node:child_process';
import { promisify } from 'node:util';
import { RepriseError } from '../desktop/errors.ts';

const MOST_OUTPUT = 2 ** 20;
const QUERY_LIMIT_MS = 60_000;
/** What a command leaves running may hold its output open for ever. */
const DRAIN_MS = 300;

/** The lines that one of the OS's own tools prints. */
export async function outputOf(command: string, args: readonly string[]): Promise<string[]> {
  const options = { timeout: QUERY_LIMIT_MS, windowsHide: true, maxBuffer: 16 * MOST_OUTPUT };
  return (await promisify(execFile)(command, args, options)).stdout.split(/\r?\n/).filter(Boolean);
}

function endTree(pid: number): void {
  if (process.platform === 'win32') return void outputOf('taskkill', ['/T', '/F', '/PID', String(pid)]).catch(() => []);
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It has just ended by itself.
  }
}

/** The signal ends the command together with all that it started. */
export function runInShell(command: string, place: Pick<SpawnOptions, 'cwd' | 'env'>, signal: AbortSignal) {
  return new Promise<{ code: number | null; stdout: string; stderr: string; truncated: boolean }>((resolve, reject) => {
    const child = spawn(command, {
      ...place,
      shell: true,
      detached: process.platform !== 'win32',
      windowsHide: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const output = { stdout: '', stderr: '', truncated: false };
    const end = () => child.pid !== undefined && endTree(child.pid);
    signal.addEventListener('abort', end);
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        output.truncated ||= output[name].length + text.length > MOST_OUTPUT;
        output[name] += text.slice(0, MOST_OUTPUT - output[name].length);
      });
      child.on('exit', () => setTimeout(() => child[name].destroy(), DRAIN_MS).unref());
    }
    child.on('error', ({ message }) => reject(new RepriseError('SYSTEM', `The command did not start: ${message}.`)));
    child.on('close', (code) => {
      signal.removeEventListener('abort', end);
      resolve({ code, ...output });
    });
  });
}
