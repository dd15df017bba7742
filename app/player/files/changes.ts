import { basename, dirname, extname, join } from 'node:path';
import { mapTable } from '../../values/table.ts';
import type { ActionOf } from '../actions/pointing.ts';
import { blocked, failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { changeFiles, fileNameOf, filesOf, pathOf } from './paths.ts';

/** A file that the run has made is no download. */
async function noteOwn({ session, disk }: Call, file: string): Promise<void> {
  session.ownFiles.set(file, (await disk.stat(file))?.changedAt ?? 0);
}

export async function moveWithoutReplacing(call: Call, source: string, destination: string): Promise<void> {
  if (call.disk.exists(destination))
    throw failed('system', `${destination} exists already, so ${source} was not moved.`);
  await changeFiles(call, `Move ${source} to ${destination}`, async () => {
    await call.disk.move(source, destination);
    await noteOwn(call, destination);
  });
}

/** Into a folder, or to a path that has the file's own ending. */
export async function moveFile(call: Call, { kind, file, to }: ActionOf<'move-file' | 'rename-file'>): Promise<void> {
  const source = await pathOf(call, file);
  const hasEnding = (path: string) => extname(path).toLowerCase() === extname(source).toLowerCase();
  let destination: string;
  if (kind === 'rename-file') {
    const name = await fileNameOf(call, to);
    destination = join(dirname(source), hasEnding(name) || /\.[a-z]{2,4}$/i.test(to) ? name : name + extname(source));
  } else {
    const place = await pathOf(call, to);
    destination = extname(source) !== '' && hasEnding(place) ? place : join(place, basename(source));
  }
  await moveWithoutReplacing(call, source, destination);
  // So that a later step can still name it as it was remembered.
  const name = /^\$\{captured\.(\w+)\}$/.exec(file)?.[1];
  if (name) call.remember(name, destination);
}

export async function saveTable(call: Call, { table: written, file, overwrite }: ActionOf<'save'>): Promise<void> {
  const table = call.run.values.table(written);
  if (!table) throw blocked('value', `${written} is not a table.`, 'Remember a table, and save that.');
  const path = await pathOf(call, file);
  if (!overwrite && call.disk.exists(path))
    throw blocked(
      'system',
      `${path} exists already, and was not written over.`,
      'Choose another name, or end the step with ", replacing it".',
    );
  const safe = mapTable(table, (cell) => call.session.privacy.scrubOutput(cell));
  await changeFiles(call, `Write ${path}`, async () => {
    await filesOf(call).writeTable(path, safe, call.run.flow.locale);
    await noteOwn(call, path);
  });
}
