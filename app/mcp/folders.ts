import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { RepriseError } from '../desktop/errors.ts';
import { demand, SwitchedOff } from './permissions.ts';
import type { Context } from './tool.ts';

type Bounds = Pick<Context, 'grants' | 'home'>;

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** With every link followed, though its last parts need not exist yet. */
async function realPathOf(path: string): Promise<string> {
  const real = await realpath(path).catch(() => undefined);
  if (real) return real;
  if (await lstat(path).catch(() => undefined))
    throw new RepriseError('NOT_ALLOWED', `${path} is a link that leads nowhere, so it is not followed.`);
  return dirname(path) === path ? path : join(await realPathOf(dirname(path)), basename(path));
}

/** Where a path really leads, if that is in a folder that the user named. A relative one starts at the first. */
export async function allowedPath({ grants, home }: Bounds, path: string): Promise<string> {
  demand(grants, ['files'], 'This uses a file');
  const [first] = grants.folders;
  if (first === undefined) throw new SwitchedOff(['files'], 'No folder has been named, and this uses a file');
  const [real, library, ...folders] = await Promise.all([
    realPathOf(resolve(first, path)),
    realPathOf(resolve(home)),
    ...grants.folders.map(realPathOf),
  ]);
  if (!folders.some((folder) => isInside(folder, real))) {
    const named = grants.folders.join(', ');
    throw new RepriseError('NOT_ALLOWED', `${path} leads outside the folders of the "files" switch: ${named}.`);
  }
  if (isInside('/proc', real)) demand(grants, ['secrets'], `${path} may show a program's environment`);
  if (isInside(library, real) && !isInside(join(library, 'flows'), real))
    throw new RepriseError('NOT_ALLOWED', `${path} is in Reprise's own folder, which holds the switches and the log.`);
  return real;
}

/** For what is moved or deleted: a link itself and not its target, and never a named folder or the library. */
export async function removablePath(bounds: Bounds, path: string): Promise<string> {
  const real = await allowedPath(bounds, path);
  const kept = await Promise.all([resolve(bounds.home), ...bounds.grants.folders].map(realPathOf));
  if (kept.some((folder) => isInside(real, folder)))
    throw new RepriseError('NOT_ALLOWED', `${path} is, or holds, a named folder or Reprise's own.`);
  const written = resolve(bounds.grants.folders[0] ?? '', path);
  return join(await allowedPath(bounds, dirname(written)), basename(written));
}
