#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { RepriseError } from '../desktop/errors.ts';
import { installedVersion } from '../library/release.ts';
import { COMMANDS, defineCommands } from './command-list.ts';
import { finish, print, reportError, reportStop, reserveStdoutForJson } from './output.ts';

function usageError(error: CommanderError, name: string): RepriseError {
  const mistake = error.code === 'commander.help' ? 'name a command.' : error.message.replace(/^error: /, '');
  const help = COMMANDS.has(name) ? `reprise ${name} --help` : 'reprise --help';
  return new RepriseError('INVALID_ARGS', `${mistake.charAt(0).toUpperCase()}${mistake.slice(1)}\nSee "${help}".`);
}

async function main(given: readonly string[]): Promise<void> {
  const json = (given.includes('--') ? given.slice(0, given.indexOf('--')) : given).includes('--json');
  if (json) reserveStdoutForJson();
  // `--json` belongs to each command, but may stand before it.
  const args = given[0] === '--json' && given[1] ? [given[1], '--json', ...given.slice(2)] : given;
  const [asked = ''] = args;
  let help = '';
  const program = new Command('reprise')
    .description('Show a desktop task once; replay it from what is on the screen.')
    .version(installedVersion())
    .exitOverride()
    .configureOutput({ outputError: () => undefined, ...(json && { writeOut: (text) => (help += text) }) });
  await defineCommands(program, asked);

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw usageError(error, asked);
    if (json) print({ json }, help.trimEnd(), () => help);
  }
}

// A reader that has seen enough, such as `head`, must not end a run in mid-step.
process.stdout.on('error', () => undefined);
process.stderr.on('error', () => undefined);
process.on('uncaughtException', (error) => {
  reportError(error);
  void finish();
});
process.on('SIGINT', () => {
  // A command that has work to wind up listens for itself.
  if (process.listenerCount('SIGINT') > 1) return;
  reportStop();
  void finish();
});
await main(process.argv.slice(2)).catch(reportError);
await finish();
