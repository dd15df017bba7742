import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { mkdir, open, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { messageOf, RepriseError } from '../desktop/errors.ts';
import { retryWhileHeld, writeAtomically } from '../desktop/file-changes.ts';

export const MEGABYTE = 1024 * 1024;
const IN_USE = 'another program has it open, or it is protected';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a file is in the way',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: IN_USE,
  EBUSY: IN_USE,
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full',
  ENAMETOOLONG: 'its name is too long',
};
const WRONG_PATH = ['ENOENT', 'ENOTDIR', 'EEXIST', 'EISDIR', 'ENAMETOOLONG'];

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException | undefined)?.code ?? '';
export const isMissing = (error: unknown): boolean => codeOf(error) === 'ENOENT';

/** When Node cannot make several levels of folders it reports only that one is missing. */
function whyUnwritable(path: string): string | undefined {
  if (!existsSync(path) && dirname(path) !== path) return whyUnwritable(dirname(path));
  try {
    accessSync(path, constants.W_OK);
    return undefined;
  } catch (error) {
    return codeOf(error);
  }
}

/** The OS's complaint about a file, in words for the analyst. */
export function fileError(verb: 'read' | 'write', file: string, error: unknown): RepriseError {
  if (error instanceof RepriseError) return error;
  const why = (verb === 'write' && isMissing(error) && whyUnwritable(resolve(file))) || codeOf(error);
  const code = verb === 'read' || WRONG_PATH.includes(why) ? 'INVALID_ARGS' : 'SYSTEM';
  return new RepriseError(code, `Cannot ${verb} ${file}: ${CAUSES[why] ?? messageOf(error)}.`, { cause: error });
}

/** For `.catch`: a missing file gives the fallback. */
export function ifMissing<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (isMissing(error) || (error instanceof RepriseError && isMissing(error.cause))) return fallback;
    throw error;
  };
}

/** Refuses a larger file without reading it all, so a device or an endless pipe is safe too. */
export async function readLimited(file: string, megabytes: number): Promise<Buffer> {
  const tooLarge = () => new RepriseError('INVALID_ARGS', `${file} is larger than the limit of ${megabytes} MB.`);
  try {
    const handle = await retryWhileHeld(() => open(file));
    try {
      const stats = await handle.stat();
      if (stats.size > megabytes * MEGABYTE) throw tooLarge();
      if (stats.isFile()) return await handle.readFile();
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of handle.createReadStream({ autoClose: false }) as AsyncIterable<Buffer>) {
        if ((size += chunk.length) > megabytes * MEGABYTE) throw tooLarge();
        chunks.push(chunk);
      }
      return Buffer.concat(chunks);
    } finally {
      await handle.close();
    }
  } catch (error) {
    throw fileError('read', file, error);
  }
}

/** The file holds either all of its old content or all of the new. Missing folders are made. */
export async function writeWhole(file: string, content: string | Uint8Array, { flush = true } = {}): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeAtomically(file, content, { flush });
  } catch (error) {
    throw fileError('write', file, error);
  }
}

/** What a kill in the middle of `writeWhole` leaves beside the file. */
export const isLeftOver = (name: string): boolean => /\.(json|yaml|png|values)\.\d+$/.test(name);

export function newerFormat(file: string, version: number, known: number): RepriseError {
  return new RepriseError(
    'NEWER_FORMAT',
    `${file} was saved by a newer Reprise (format ${version}; this one reads up to ${known}). Update Reprise to open it.`,
  );
}

/** An output must not land on an input, by the same name or through a link. */
export async function refuseToOverwrite(output: string, inputs: readonly string[]): Promise<void> {
  const identify = (file: string) =>
    stat(file, { bigint: true }).then(
      ({ dev, ino }) => (ino ? `${dev} ${ino}` : resolve(file)),
      () => resolve(file),
    );
  const [written, ...read] = await Promise.all([output, ...inputs].map(identify));
  if (read.some((input) => input === written)) {
    throw new RepriseError(
      'INVALID_ARGS',
      `${output} is one of the files that this command needs, so it is not written over. Choose another name.`,
    );
  }
}

/** One name for a file, whichever link or spelling led to it. */
export function truePath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return resolve(file);
  }
}
