import { spawn } from 'node:child_process';
import type { CommandRequest, CommandResult, CommandsPort } from '../../app/desktop/commands.ts';
import { RepriseError } from '../../app/desktop/errors.ts';
import { promised } from './promised.ts';
import { publicEnvironment, whyNotStarted } from './programs.ts';

/** What a command leaves running may hold its output open for ever. */
const DRAIN_MS = 300;

type Commands = CommandsPort & { close(): Promise<void> };

function endTree(pid: number | undefined): void {
  if (pid === undefined) return;
  if (process.platform === 'win32')
    return void spawn('taskkill', ['/T', '/F', '/PID', String(pid)], { stdio: 'ignore', windowsHide: true }).on(
      'error',
      () => {},
    );
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It has just ended by itself.
  }
}

/** With `sharesConsole`, a command on Windows gets this process's console instead of a new, hidden one. */
export function openCommands({ sharesConsole = false } = {}): Commands {
  const running = new Map<string, number | undefined>();

  function run(id: string, { command, args, cwd, environment, maxOutput, endsPastMax }: CommandRequest) {
    return new Promise<CommandResult>((resolve, reject) => {
      const child = spawn(command, args ?? [], {
        cwd,
        env: publicEnvironment(environment),
        shell: args === undefined,
        detached: process.platform !== 'win32',
        windowsHide: !sharesConsole,
        stdio: ['ignore', 'pipe', 'pipe'],
      });
      running.set(id, child.pid);
      const output = { stdout: '', stderr: '', truncated: false };
      for (const name of ['stdout', 'stderr'] as const) {
        child[name].setEncoding('utf8').on('data', (text: string) => {
          const isPastMax = output[name].length + text.length > maxOutput;
          if (isPastMax && endsPastMax && !output.truncated) endTree(child.pid);
          output.truncated ||= isPastMax;
          output[name] += text.slice(0, maxOutput - output[name].length);
        });
        child.on('exit', () => setTimeout(() => child[name].destroy(), DRAIN_MS).unref());
      }
      child.on('error', (error) =>
        reject(
          new RepriseError('SYSTEM', `${args ? command : 'The command'} could not be run: ${whyNotStarted(error)}.`),
        ),
      );
      child.on('close', (code) => resolve({ code, ...output }));
    }).finally(() => running.delete(id));
  }

  return promised<Commands>({
    run,
    cancel: (id: string) => endTree(running.get(id)),
    close: () => running.forEach(endTree),
  });
}
