import type { Finding } from '../model.ts';

const WIDEST = 110;

/** The place and the message, then the line itself with a caret under the place. */
export function describeFinding(
  file: string,
  lines: readonly string[],
  { line, column, severity, message }: Finding,
): string {
  const heading = `${file}:${line}:${column}: ${severity}: ${message}`;
  const start = Math.max(0, column - WIDEST + 30);
  const shown = lines[line - 1]?.slice(start, start + WIDEST).replaceAll('\t', ' ');
  if (!shown?.trim()) return heading;
  const gutter = `  ${line} | `;
  return [heading, gutter + shown, `${'| '.padStart(gutter.length)}${' '.repeat(column - 1 - start)}^`].join('\n');
}
