import { spawn } from 'node:child_process';
import { constants, existsSync } from 'node:fs';
import { copyFile, link, mkdir, rename, stat, unlink } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf } from '../../desktop/errors.ts';
import { excerpt } from '../../flow/suggest.ts';
import { EXIT_CODE_LOCAL } from '../../flow/workflow/lint.ts';
import type { Call } from '../call.ts';
import { failed, Halt } from '../halt.ts';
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

export async function exec({ variables }: Context, call: Call, action: ActionOf<'Exec'>): Promise<void> {
  const [command = '', ...args] = await Promise.all(
    [action.command, ...(action.args ?? [])].map((text) => variables.fill(text)),
  );
  // The arguments may hold what has not yet proved to be a secret.
  call.noteInput(`Run ${command}`);
  variables.setLocal(EXIT_CODE_LOCAL, '-1');
  const { code, stdout, stderr } = await call.gate.effect(() => runProgram(call, command, args));
  variables.setLocal(EXIT_CODE_LOCAL, String(code));
  const said = excerpt(call.session.privacy.scrub(stderr.trim().split('\n').at(-1) ?? ''));
  if (code !== 0) throw failed('system', `${command} ended with code ${code}.${said && ` It said: ${said}`}`);
  if (action.key && stdout !== '') variables.append(action.key, stdout.replace(/\r?\n$/, '').split(/\r?\n/));
}

async function changeFiles(call: Call, what: string, change: () => Promise<void>): Promise<void> {
  call.noteInput(what);
  await call.gate.effect(change).catch((error: unknown) => {
    throw error instanceof Halt || !(error instanceof Error && 'code' in error)
      ? error
      : failed('system', `${what} failed: ${messageOf(error)}`);
  });
}

export async function writeOutput({ variables }: Context, call: Call, action: ActionOf<'WriteOutput'>): Promise<void> {
  const path = await variables.fill(action.path);
  const lines = variables
    .valuesOf(action.key)
    .map((value) => `"${call.session.privacy.scrubOutput(value).replaceAll('"', '""')}"\n`);
  await changeFiles(call, `Write ${path}`, async () => {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, lines.join(''));
  });
}

export async function moveFile({ variables }: Context, call: Call, action: ActionOf<'MoveFile'>): Promise<void> {
  const [source, destination] = await Promise.all([variables.fill(action.source), variables.fill(action.destination)]);
  if (existsSync(destination)) throw failed('system', `${destination} exists already, so ${source} was not moved.`);
  await changeFiles(call, `Move ${source} to ${destination}`, async () => {
    const isFolder = (await stat(source)).isDirectory();
    await mkdir(dirname(destination), { recursive: true });
    if (isFolder) return rename(source, destination);
    // Unlike renaming, these never replace a file that has appeared meanwhile.
    await link(source, destination).catch(() => copyFile(source, destination, constants.COPYFILE_EXCL));
    await unlink(source);
  });
}
