import { spawn } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { excerpt } from '../../flow/suggest.ts';
import { EXIT_CODE_LOCAL } from '../../flow/workflow/lint.ts';
import type { Call } from '../call.ts';
import { moveWithoutReplacing } from '../files/changes.ts';
import { changeFiles } from '../files/paths.ts';
import { failed } from '../halt.ts';
import type { Context } from './context.ts';
import type { ActionOf } from './pointing.ts';

/** A longer `timeout` on the step raises it. */
export const EXEC_LIMIT_MS = 600_000;
export const MOST_EXEC_OUTPUT = 16 * 2 ** 20;
/** What the program leaves running may hold its output open for ever. */
const DRAIN_MS = 300;

interface Ending {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

function runProgram(call: Call, command: string, args: readonly string[]): Promise<Ending> {
  const { signal, remainingMs } = call.progress;
  const limitMs = Math.ceil(Math.max(EXEC_LIMIT_MS, remainingMs));
  const { bareEnvironment, environment } = call.session.options;
  const env = bareEnvironment ?? { ...process.env, ...environment };
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { env, signal, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
    const output = { stdout: '', stderr: '' };
    const giveUp = (reason: string) => {
      child.kill('SIGKILL');
      reject(failed('limit', `${command} was ended, because it ${reason}.`));
    };
    const timer = setTimeout(() => giveUp(`ran for more than ${Math.round(limitMs / 1000)} s`), limitMs).unref();
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        if (output[name].length > MOST_EXEC_OUTPUT) giveUp('printed more than 16 MB');
        else output[name] += text;
      });
    }
    child.on('error', (error: NodeJS.ErrnoException) => {
      const why = error.code === 'ENOENT' ? 'there is no such program' : error.message;
      reject(signal.aborted ? (signal.reason as Error) : failed('system', `${command} could not be run: ${why}.`));
    });
    child.on('exit', () =>
      setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), DRAIN_MS).unref(),
    );
    child.on('close', (code) => {
      clearTimeout(timer);
      resolve({ code: code ?? -1, ...output });
    });
  });
}

export async function exec({ tokens, memory }: Context, call: Call, action: ActionOf<'Exec'>): Promise<void> {
  const [command = '', ...args] = await Promise.all(
    [action.command, ...(action.args ?? [])].map((text) => tokens.fill(text)),
  );
  // The arguments may hold what has not yet proved to be a secret.
  call.noteInput(`Run ${command}`);
  memory.setLocal(EXIT_CODE_LOCAL, '-1');
  const { code, stdout, stderr } = await call.gate.effect(() => runProgram(call, command, args));
  memory.setLocal(EXIT_CODE_LOCAL, String(code));
  const said = excerpt(call.session.privacy.scrub(stderr.trim().split('\n').at(-1) ?? ''));
  if (code !== 0) throw failed('system', `${command} ended with code ${code}.${said && ` It said: ${said}`}`);
  if (action.key && stdout !== '') memory.append(action.key, stdout.replace(/\r?\n$/, '').split(/\r?\n/));
}

export async function writeOutput(
  { tokens, memory }: Context,
  call: Call,
  action: ActionOf<'WriteOutput'>,
): Promise<void> {
  const path = await tokens.fill(action.path);
  const lines = memory
    .listed(action.key)
    .map((value) => `"${call.session.privacy.scrubOutput(value).replaceAll('"', '""')}"\n`);
  await changeFiles(call, `Write ${path}`, async () => {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, lines.join(''));
  });
}

export async function moveFile({ tokens }: Context, call: Call, action: ActionOf<'MoveFile'>): Promise<void> {
  const [source, destination] = await Promise.all([tokens.fill(action.source), tokens.fill(action.destination)]);
  await moveWithoutReplacing(call, source, destination);
}
