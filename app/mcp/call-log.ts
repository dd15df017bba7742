import { appendFile, mkdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { rename } from '../desktop/file-changes.ts';
import { fileError } from '../trace/files.ts';

const MAX_BYTES = 10 * 2 ** 20;
const LONGEST_VALUE = 300;
/** Any other text may be a password, so only its length is kept. */
const PLAIN = new Set(['action', 'window', 'name', 'app', 'path', 'to', 'pattern', 'selector', 'runId', 'tab']);

function loggable(key: string, value: unknown): unknown {
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  if (typeof value === 'string' && PLAIN.has(key)) return value.slice(0, LONGEST_VALUE);
  if (typeof value === 'string' && key === 'url' && URL.canParse(value)) return new URL(value).origin;
  if (typeof value === 'string' && key === 'command') return /^[\w./\\:-]+(?=\s|$)/.exec(value)?.[0] ?? '…';
  return `(${JSON.stringify(value)?.length ?? 0} characters)`;
}

export const loggableArguments = (given: object) =>
  Object.fromEntries(Object.entries(given).map(([key, value]) => [key, loggable(key, value)]));

export async function logCall(home: string, entry: object): Promise<void> {
  const file = join(home, 'logs', 'mcp.jsonl');
  try {
    await mkdir(dirname(file), { recursive: true });
    if (((await stat(file).catch(() => undefined))?.size ?? 0) > MAX_BYTES) await rename(file, `${file}.1`);
    await appendFile(file, `${JSON.stringify({ at: new Date().toISOString(), pid: process.pid, ...entry })}\n`);
  } catch (error) {
    throw fileError('write', file, error);
  }
}
