import { Console } from 'node:console';
import { messageOf, RepriseError } from '../desktop/errors.ts';

/** Every command's options hold this. */
export interface OutputOptions {
  readonly json?: boolean;
}

export const EXIT = { passed: 0, failed: 1, usage: 2, stopped: 130 } as const;

let jsonIsOwed = false;

/** From here on stdout gets exactly one JSON value, whatever a library prints and however the command ends. */
export function reserveStdoutForJson(): void {
  jsonIsOwed = true;
  globalThis.console = new Console(process.stderr);
}

/** Text from a screen or a file must not be able to move the cursor or retitle the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/** The command's one result: the value with `--json`, and else the text. */
export function print(options: OutputOptions, value: unknown, text: () => string): void {
  if (options.json) {
    jsonIsOwed = false;
    process.stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);
  } else {
    printLine(text());
  }
}

/** A line of a result that is printed as it grows. Never call it with `--json`. */
export function printLine(text: string): void {
  if (text) process.stdout.write(`${printable(text)}\n`);
}

/** Progress and remarks, on stderr. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** A note with the time, for a command that runs until it is stopped. */
export const logLine = (text: string): void => note(`${new Date().toLocaleString('sv')}  ${text}`);

/** Columns padded to their widest cell. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map((cell) => cell.replace(/\s*[\r\n]\s*/g, ' ')));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const padded = cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)));
  return padded.map((row) => row.join('  ').trimEnd()).join('\n');
}

export function exitCodeOfStatus(status: string): number {
  if (status === 'passed') return EXIT.passed;
  return status === 'stopped' ? EXIT.stopped : EXIT.failed;
}

/** Prints the message with no stack, and sets the exit code. `fields` join the JSON, so that it keeps its usual keys. */
export function reportError(error: unknown, fields: object = {}): void {
  const code = error instanceof RepriseError ? error.code : 'SYSTEM';
  const message = messageOf(error);
  process.exitCode = code === 'INVALID_ARGS' || code === 'NEWER_FORMAT' ? EXIT.usage : EXIT.failed;
  note(process.env.REPRISE_DEBUG && error instanceof Error ? (error.stack ?? message) : message);
  if (jsonIsOwed)
    print({ json: true }, { status: 'error', ...fields, reason: message, error: { code, message } }, () => '');
}

export function reportStop(): void {
  process.exitCode ??= EXIT.stopped;
  if (jsonIsOwed) print({ json: true }, { status: 'stopped' }, () => '');
}

/** Ends the process once its output has been taken, whatever handles a library left open. */
export async function finish(): Promise<never> {
  const drained = (stream: NodeJS.WriteStream) => new Promise((resolve) => stream.write('', resolve));
  await Promise.all([drained(process.stdout), drained(process.stderr)]);
  process.exit();
}
