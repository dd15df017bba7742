import * as fs from 'node:fs/promises';
import pRetry from 'p-retry';
import writeFileAtomic from 'write-file-atomic';

/** What Windows answers while a virus scanner, an indexer or a sync client has a file open. */
const HELD = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_MS = 2000;

export function retryWhileHeld<T>(change: () => Promise<T>): Promise<T> {
  return pRetry(change, {
    retries: Infinity,
    minTimeout: 10,
    maxTimeout: 250,
    maxRetryTime: RETRY_MS,
    shouldRetry: ({ error }) => HELD.includes((error as NodeJS.ErrnoException).code ?? ''),
  });
}

export const rename: typeof fs.rename = (from, to) => retryWhileHeld(() => fs.rename(from, to));
export const rm: typeof fs.rm = (path, options) => retryWhileHeld(() => fs.rm(path, options));
export const unlink: typeof fs.unlink = (path) => retryWhileHeld(() => fs.unlink(path));

/** The file holds either all of its old content or all of the new. */
export function writeAtomically(file: string, content: string | Uint8Array, { flush = true } = {}): Promise<void> {
  const data = typeof content === 'string' ? content : Buffer.from(content.buffer, content.byteOffset, content.length);
  return retryWhileHeld(() => writeFileAtomic(file, data, { fsync: flush }));
}
