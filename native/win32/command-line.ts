import { RepriseError } from '../../app/desktop/errors.ts';

/** cmd reads a script's arguments as commands, and no quoting makes all of these plain text. */
const SCRIPT_SIGNS = /["%!^&|<>\r\n]/;

/** As the C runtime splits a command line, in which backslashes are special only before a quote. */
function quoted(word: string): string {
  return /^[^\s"]+$/.test(word) ? word : `"${word.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, '$1$1')}"`;
}

export function commandLineOf(args: readonly string[], { mayBeScript = false } = {}): string {
  const sign = mayBeScript ? SCRIPT_SIGNS.exec(args.join(' '))?.[0] : undefined;
  if (sign)
    throw new RepriseError(
      'INVALID_ARGS',
      `A script or a shortcut could take ${JSON.stringify(sign)} in its arguments for a command, so it was not started. Start the program itself.`,
    );
  return args.map(quoted).join(' ');
}
