import { readdir, readFile } from 'node:fs/promises';
import { availableParallelism, freemem, release, totalmem } from 'node:os';
import * as z from 'zod';
import { runCommand } from '../../desktop/commands.ts';
import { messageOf, RepriseError } from '../../desktop/errors.ts';
import { installedVersion } from '../../library/release.ts';
import { checkMachine } from '../../workers/doctor/checks.ts';
import { unlessStopped } from '../acting.ts';
import { outputOf } from '../commands.ts';
import { bareEnvironment } from '../environment.ts';
import { action } from '../tool.ts';
import type { Context, Tool } from '../tool.ts';

const MAX_OUTPUT = 2 ** 20;

async function linuxProcesses() {
  const named = (await readdir('/proc')).filter(Number).map(async (pid) => ({
    pid: Number(pid),
    name: (await readFile(`/proc/${pid}/comm`, 'utf8').catch(() => '')).trim(),
  }));
  return (await Promise.all(named)).filter(({ name }) => name);
}

/** Names only: a command line may hold a password. */
async function processes(context: Context) {
  if (process.platform === 'linux') return linuxProcesses();
  const [lines, columns] =
    process.platform === 'win32'
      ? [await outputOf(context, 'tasklist', ['/FO', 'CSV', '/NH']), /^"(?<name>[^"]*)","(?<pid>\d+)"/]
      : [await outputOf(context, 'ps', ['-A', '-o', 'pid=', '-o', 'comm=']), /^\s*(?<pid>\d+)\s+(?<name>.*)/];
  return lines.flatMap((line) => {
    const { pid, name } = columns.exec(line)?.groups ?? {};
    return pid ? [{ pid: Number(pid), name }] : [];
  });
}

/** On Windows any signal ends a process at once, while taskkill asks its windows to close. */
async function endProcess(context: Context, pid: number, force = false): Promise<void> {
  if (process.platform === 'win32' && !force) await outputOf(context, 'taskkill', ['/PID', String(pid)]);
  else process.kill(pid, force ? 'SIGKILL' : 'SIGTERM');
}

export const system: Tool = {
  about: 'The machine, its processes and its shell.',
  actions: {
    info: action('The system, its displays, and the switches that are on.', [], {}, async (_, { engine, grants }) => ({
      reprise: installedVersion(),
      platform: process.platform,
      release: release(),
      cores: availableParallelism(),
      memory: { total: totalmem(), free: freemem() },
      displays: await engine.desktop.screen.displays().catch(() => []),
      ...grants,
    })),
    diagnostics: action('Checks capture, input, hooks and text reading.', [], {}, async (_, { engine }) => ({
      findings: await checkMachine(engine),
    })),
    list_processes: action('Their ids and names.', [], {}, async (_, context) => ({
      processes: await processes(context),
    })),
    kill_process: action(
      'Asks one to end, or with "force" ends it at once.',
      ['shell'],
      { pid: z.int().min(2), force: z.boolean().optional() },
      (input, context) =>
        unlessStopped(context, async () => {
          try {
            await endProcess(context, input.pid, input.force);
            return { signalled: true };
          } catch (error) {
            throw new RepriseError('INVALID_ARGS', `Process ${input.pid} could not be ended: ${messageOf(error)}.`);
          }
        }),
    ),
    exec: action(
      'Runs a command line in the shell, for 60 s unless told.',
      ['shell'],
      {
        command: z.string().min(1),
        cwd: z.string().optional(),
        timeoutMs: z.int().min(1).max(3_600_000).default(60_000),
      },
      ({ command, cwd, timeoutMs }, context) =>
        unlessStopped(context, async (stop) => {
          const timeout = AbortSignal.timeout(timeoutMs);
          const ending = await runCommand(
            context.engine.desktop.commands,
            { command, cwd, environment: bareEnvironment(context.grants), maxOutput: MAX_OUTPUT },
            AbortSignal.any([stop, timeout]),
          );
          stop.throwIfAborted();
          const late = { code: 'TIMEOUT', message: `The command was ended after ${timeoutMs} ms.` };
          return { ...ending, error: timeout.aborted ? late : undefined };
        }),
    ),
  },
};
