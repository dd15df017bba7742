import { constants } from 'node:fs';
import { copyFile, lstat, mkdir, readdir, rmdir, stat } from 'node:fs/promises';
import { dirname, join, matchesGlob, relative } from 'node:path';
import * as z from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import { rename, rm, unlink } from '../../desktop/file-changes.ts';
import { decodeText } from '../../flow/text-encoding.ts';
import { codeOf, fileError, readLimited, writeWhole } from '../../trace/files.ts';
import { unlessStopped } from '../acting.ts';
import { allowedPath, removablePath } from '../folders.ts';
import { action } from '../tool.ts';
import type { Context, Result, Tool } from '../tool.ts';

const MAX_MEGABYTES = 8;
const MAX_LISTED = 2000;
const MAX_VISITED = 200_000;

const path = z.string().min(1).describe('Inside a folder that the user named. A relative one starts at the first.');
const encoding = z.enum(['text', 'base64']).default('text');

const failing = (verb: 'read' | 'write', file: string) => (error: unknown) => {
  throw fileError(verb, file, error);
};

const changing = (context: Context, file: string, change: () => Promise<unknown>): Promise<Result> =>
  unlessStopped(context, () => change().then(() => ({ path: file }), failing('write', file)));

async function freePath(context: Context, to: string): Promise<string> {
  const target = await allowedPath(context, to);
  if (await lstat(target).catch(() => undefined))
    throw new RepriseError('INVALID_ARGS', `${to} exists already. Delete it first.`);
  return target;
}

async function copy(source: string, target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await copyFile(source, target, constants.COPYFILE_EXCL);
}

/** Links are listed and never entered. */
async function glob(context: Context, root: string, pattern: string): Promise<Result> {
  const [paths, folders] = [[] as string[], [root]];
  let visited = 0;
  for (const folder of folders) {
    context.signal.throwIfAborted();
    const entries = await allowedPath(context, folder)
      .then((real) => readdir(real, { withFileTypes: true }))
      .catch(folder === root ? failing('read', root) : () => []);
    for (const entry of entries) {
      const found = join(folder, entry.name);
      if (paths.length === MAX_LISTED || ++visited > MAX_VISITED) return { paths, truncated: true };
      if (matchesGlob(relative(root, found), pattern)) paths.push(found);
      if (entry.isDirectory() && /\/|\*\*/.test(pattern)) folders.push(found);
    }
  }
  return { paths: paths.sort(), truncated: false };
}

export const file: Tool = {
  about: 'Files inside the folders that the user named, with links resolved.',
  actions: {
    read: action('Up to 8 MB.', ['files'], { path, encoding }, async ({ path, encoding }, context) => {
      const bytes = await readLimited(await allowedPath(context, path), MAX_MEGABYTES);
      return { content: encoding === 'text' ? decodeText(bytes) : bytes.toString('base64') };
    }),
    write: action(
      'Creates or replaces.',
      ['files'],
      { path, content: z.string(), encoding },
      async (input, context) => {
        const target = await allowedPath(context, input.path);
        const bytes = Buffer.from(input.content, input.encoding === 'text' ? 'utf8' : 'base64');
        return changing(context, target, () => writeWhole(target, bytes));
      },
    ),
    copy: action(
      'One file. It never replaces another.',
      ['files'],
      { path, to: path },
      async ({ path, to }, context) => {
        const [source, target] = [await allowedPath(context, path), await freePath(context, to)];
        return changing(context, target, () => copy(source, target));
      },
    ),
    move: action('It never replaces a file.', ['files'], { path, to: path }, async ({ path, to }, context) => {
      const [source, target] = [await removablePath(context, path), await freePath(context, to)];
      return changing(context, target, async () => {
        await mkdir(dirname(target), { recursive: true });
        await rename(source, target).catch(async (error: unknown) => {
          if (codeOf(error) !== 'EXDEV') throw error;
          await copy(source, target);
          await unlink(source);
        });
      });
    }),
    delete: action(
      'A folder must be empty, unless "recursive".',
      ['files'],
      { path, recursive: z.boolean().optional() },
      async ({ path, recursive = false }, context) => {
        const target = await removablePath(context, path);
        return changing(context, target, async () =>
          !recursive && (await lstat(target)).isDirectory() ? rmdir(target) : rm(target, { recursive }),
        );
      },
    ),
    glob: action(
      'What fits a pattern, such as **/*.csv.',
      ['files'],
      { pattern: z.string().min(1).max(200), path: path.default('.') },
      async ({ pattern, path }, context) => glob(context, await allowedPath(context, path), pattern),
    ),
    stat: action('Its kind, size and time.', ['files'], { path }, async ({ path }, context) => {
      const real = await allowedPath(context, path);
      const facts = await stat(real).catch(failing('read', path));
      const kind = facts.isDirectory() ? 'folder' : 'file';
      return { path: real, kind, size: facts.size, modifiedAt: facts.mtime.toISOString() };
    }),
  },
};
