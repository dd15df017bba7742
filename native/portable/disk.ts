import { constants, existsSync } from 'node:fs';
import { copyFile, link, mkdir, readdir, readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import type { DiskPort } from '../../app/desktop/disk.ts';
import { rename, unlink, writeAtomically } from '../../app/desktop/file-changes.ts';

export const disk: DiskPort = {
  get home() {
    return homedir();
  },
  exists: existsSync,
  async stat(path) {
    const found = await stat(path).catch(() => undefined);
    return (
      found && {
        size: found.size,
        isFolder: found.isDirectory(),
        changedAt: found.ctimeMs,
        createdAt: found.birthtimeMs,
      }
    );
  },
  list: (folder) => readdir(folder),
  read: (path) => readFile(path),
  async write(path, content) {
    await mkdir(dirname(path), { recursive: true });
    await writeAtomically(path, content);
  },
  async move(source, destination) {
    const isFolder = (await stat(source)).isDirectory();
    await mkdir(dirname(destination), { recursive: true });
    if (isFolder) return rename(source, destination);
    // Unlike renaming, these never replace a file that has appeared meanwhile.
    await link(source, destination).catch(() => copyFile(source, destination, constants.COPYFILE_EXCL));
    await unlink(source).catch(async (error: unknown) => {
      if (existsSync(source)) await unlink(destination);
      throw error;
    });
  },
};
