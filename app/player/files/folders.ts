import { basename, dirname, join } from 'node:path';
import type { DiskPort, FileFacts } from '../../desktop/disk.ts';
import { escapeRegExp } from '../../values/text.ts';
import { blocked } from '../halt.ts';

export const MAX_FILES = 100_000;

/** What browsers call a download until it is whole. */
export const isPartial = (name: string): boolean => /\.(crdownload|part|partial|download|opdownload|tmp)$/i.test(name);
/** Hidden files, Office's lock files, and what Windows keeps in a folder. */
export const isClutter = (name: string): boolean => /^(\.|~\$|(thumbs\.db|desktop\.ini)$)/i.test(name);

export interface FolderEntry {
  readonly name: string;
  readonly path: string;
  readonly stats: FileFacts;
}

/** By name, with numbers in their order. */
export async function entriesOf(disk: DiskPort, folder: string): Promise<FolderEntry[]> {
  const names = await disk.list(folder).catch(() => {
    throw blocked('missing', `There is no folder ${folder} that can be read.`);
  });
  if (names.length > MAX_FILES) throw blocked('limit', `${folder} holds more than the limit of ${MAX_FILES} files.`);
  const entries = names
    .filter((name) => !isClutter(name))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map(async (name) => {
      const path = join(folder, name);
      const stats = await disk.stat(path);
      return stats && !stats.isFolder ? [{ name, path, stats }] : [];
    });
  return (await Promise.all(entries)).flat();
}

/** The whole files in a folder, or those that fit a last part such as `*.pdf`, in any case. */
export async function filesIn(disk: DiskPort, place: string): Promise<FolderEntry[]> {
  const pattern = basename(place).includes('*') ? basename(place) : undefined;
  const fits = new RegExp(`^${(pattern ?? '*').split(/\*+/).map(escapeRegExp).join('.*')}$`, 'is');
  return (await entriesOf(disk, pattern ? dirname(place) : place)).filter(
    ({ name }) => fits.test(name) && !isPartial(name),
  );
}
