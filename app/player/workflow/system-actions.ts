import { runCommand } from '../../desktop/commands.ts';
import type { CommandResult } from '../../desktop/commands.ts';
import { messageOf } from '../../desktop/errors.ts';
import { excerpt } from '../../flow/suggest.ts';
import { EXIT_CODE_LOCAL } from '../../flow/workflow/lint.ts';
import { moveWithoutReplacing } from '../files/changes.ts';
import { changeFiles } from '../files/paths.ts';
import { failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Context } from './context.ts';
import type { ActionOf } from './pointing.ts';

/** A longer `timeout` on the step raises it. */
const EXEC_LIMIT_MS = 600_000;
const MAX_EXEC_OUTPUT = 16 * 2 ** 20;

async function runProgram(call: Call, command: string, args: readonly string[]): Promise<CommandResult> {
  const { signal, remainingMs } = call.progress;
  const limitMs = Math.ceil(Math.max(EXEC_LIMIT_MS, remainingMs));
  const timeout = AbortSignal.timeout(limitMs);
  const { engine, options } = call.session;
  const environment = options.bareEnvironment ?? { ...process.env, ...options.environment };
  const request = { command, args, environment, cwd: process.cwd(), maxOutput: MAX_EXEC_OUTPUT, endsPastMax: true };
  const result = await runCommand(engine.desktop.commands, request, AbortSignal.any([signal, timeout])).catch(
    (error: unknown) => failed('system', messageOf(error)),
  );
  signal.throwIfAborted();
  if (result instanceof Error) throw result;
  const why = timeout.aborted
    ? `ran for more than ${Math.round(limitMs / 1000)} s`
    : result.truncated && 'printed more than 16 MB';
  if (why) throw failed('limit', `${command} was ended, because it ${why}.`);
  return result;
}

export async function exec({ tokens, memory }: Context, call: Call, action: ActionOf<'Exec'>): Promise<void> {
  const [command = '', ...args] = await Promise.all(
    [action.command, ...(action.args ?? [])].map((text) => tokens.fill(text)),
  );
  // The arguments may hold what has not yet proved to be a secret.
  call.noteInput(`Run ${command}`);
  memory.setLocal(EXIT_CODE_LOCAL, '-1');
  const { stdout, stderr, ...ending } = await call.gate.effect(() => runProgram(call, command, args));
  const code = ending.code ?? -1;
  memory.setLocal(EXIT_CODE_LOCAL, String(code));
  const said = excerpt(call.session.privacy.scrub(stderr.trim().split('\n').at(-1) ?? ''));
  if (code !== 0) throw failed('system', `${command} ended with code ${code}.${said && ` It said: ${said}`}`);
  if (action.key && stdout.includes('\ufffd'))
    throw failed('system', `${command} printed letters that cannot be read.`, 'Have it print UTF-8.');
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
  await changeFiles(call, `Write ${path}`, () => call.disk.write(path, lines.join('')));
}

export async function moveFile({ tokens }: Context, call: Call, action: ActionOf<'MoveFile'>): Promise<void> {
  const [source, destination] = await Promise.all([tokens.fill(action.source), tokens.fill(action.destination)]);
  await moveWithoutReplacing(call, source, destination);
}
