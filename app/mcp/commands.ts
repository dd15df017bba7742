import { runCommand } from '../desktop/commands.ts';
import { RepriseError } from '../desktop/errors.ts';
import type { Context } from './tool.ts';

const QUERY_TIMEOUT_MS = 60_000;
const MAX_QUERY_OUTPUT = 16 * 2 ** 20;

/** The lines that one of the OS's own tools prints. */
export async function outputOf({ engine }: Context, command: string, args: readonly string[]): Promise<string[]> {
  const { code, stdout, stderr } = await runCommand(
    engine.desktop.commands,
    { command, args, maxOutput: MAX_QUERY_OUTPUT },
    AbortSignal.timeout(QUERY_TIMEOUT_MS),
  );
  if (code !== 0) throw new RepriseError('SYSTEM', stderr.trim() || `${command} did not finish`);
  return stdout.split(/\r?\n/).filter(Boolean);
}
