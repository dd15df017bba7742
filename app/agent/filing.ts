import { existsSync } from 'node:fs';
import { mkdir, readdir, rmdir } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { hashOf } from '../batch/ledger/digests.ts';
import { rename } from '../desktop/file-changes.ts';
import { newRunId } from '../library/runs/history.ts';
import { fileError, ifMissing } from '../trace/files.ts';

export const DONE = 'done';
export const NEEDS_ATTENTION = 'needs attention';
const IN_PROGRESS = 'in progress';

/** A file that has been moved into a folder of its own, where nothing can overwrite it and no other desktop takes it. */
export interface TakenFile {
  readonly key: string;
  readonly file: string;
}

const stemOf = (name: string) => basename(name, extname(name));
/** Ends the key, so that the file is never confused with its results. */
const markOf = (name: string) => hashOf(name.normalize()).slice(0, 6);
const isResultsOf = (name: string, data: string) =>
  name.startsWith(`${stemOf(data)}.results`) && name !== basename(data);

async function move(from: string, to: string): Promise<void> {
  try {
    await mkdir(dirname(to), { recursive: true });
    await rename(from, to);
  } catch (error) {
    throw fileError('write', from, error);
  }
}

/** Removes the file's own folder, and "in progress", where they are empty. */
async function removeFolders({ file }: TakenFile): Promise<void> {
  for (const folder of [dirname(file), dirname(dirname(file))]) await rmdir(folder).catch(() => undefined);
}

/** The file's name in that folder, with a number if a file there has the name or its results would. */
export async function freeNameIn(folder: string, file: string): Promise<string> {
  const names = await readdir(folder).catch(ifMissing([]));
  const stems = new Set(
    names.flatMap((name) => [stemOf(name), stemOf(name).replace(/\.results$/, '')]).map((stem) => stem.toLowerCase()),
  );
  for (let number = 1; ; number++) {
    const stem = number === 1 ? stemOf(file) : `${stemOf(file)} (${number})`;
    if (!stems.has(stem.toLowerCase())) return join(folder, stem + extname(file));
  }
}

export async function takeFile(scheduleId: string, file: string): Promise<TakenFile> {
  const key = `${scheduleId}-${newRunId(new Date())}-${markOf(basename(file))}`;
  const taken = { key, file: join(dirname(file), IN_PROGRESS, key, basename(file)) };
  await move(file, taken.file).catch(async (error: unknown) => {
    await removeFolders(taken);
    throw error;
  });
  return taken;
}

/** The files that this schedule took and has not finished with, oldest first. */
export async function takenFiles(scheduleId: string, folder: string): Promise<TakenFile[]> {
  const keys = (await readdir(join(folder, IN_PROGRESS)).catch(ifMissing([]))).filter((key) =>
    key.startsWith(`${scheduleId}-`),
  );
  const taken: TakenFile[] = [];
  for (const key of keys.sort()) {
    const own = join(folder, IN_PROGRESS, key);
    const name = (await readdir(own)).find((other) => key.endsWith(markOf(other)));
    if (name) taken.push({ key, file: join(own, name) });
    else await removeFolders({ key, file: join(own, 'none') });
  }
  return taken;
}

async function moveResults(file: string, beside: string): Promise<void> {
  for (const name of (await readdir(dirname(file))).filter((other) => isResultsOf(other, file)))
    await move(join(dirname(file), name), join(dirname(beside), stemOf(beside) + name.slice(stemOf(file).length)));
}

/** The file goes last, so that after a crash it is found where it was. */
export async function moveWithResults(file: string, to: string): Promise<void> {
  await moveResults(file, to);
  await move(file, to);
}

export async function fileAway(taken: TakenFile, to: string): Promise<void> {
  await moveWithResults(taken.file, to);
  await removeFolders(taken);
}

/** Puts a file back where it arrived. Its results go to `done`, since notes may have been added to them. */
export async function putBack(file: string, folder: string): Promise<void> {
  const same = join(folder, basename(file));
  await moveResults(file, await freeNameIn(join(folder, DONE), file));
  await move(file, existsSync(same) ? await freeNameIn(folder, file) : same);
}

/** For a schedule that is removed, or that watches another folder now. */
export async function returnTakenFiles(scheduleId: string, folder: string): Promise<void> {
  for (const taken of await takenFiles(scheduleId, folder)) {
    await putBack(taken.file, folder);
    await removeFolders(taken);
  }
}
