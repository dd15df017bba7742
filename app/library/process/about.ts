import { stat } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { formatDay } from '../../trace/wording.ts';
import { stemOf } from '../flows/flow-file.ts';
import type { LoadedFlow } from '../flows/flow-file.ts';
import { isInLibrary, partsOf } from '../flows/flow-parts.ts';
import { readSettings } from '../settings.ts';
import { revisionOf, Versions } from '../flows/versions.ts';
import type { Process } from './model.ts';

export const authorIn = async (home: string): Promise<string> =>
  (await readSettings(home)).author ?? userInfo().username;

/** Who wrote the document, when, and of which text of the flow. */
export async function aboutDocument(
  { file, text }: LoadedFlow,
  home: string,
): Promise<Pick<Process, 'author' | 'date' | 'version'>> {
  const versions = isInLibrary(home, file) ? new Versions(partsOf(home, stemOf(file)).versions) : undefined;
  const number = await versions?.numberOf(text);
  const changedAt = (await stat(file).catch(() => undefined))?.mtime;
  const parts = [
    number,
    `revision ${revisionOf(text).slice(0, 8)}`,
    changedAt && `last changed ${formatDay(changedAt)}`,
  ];
  return { author: await authorIn(home), date: formatDay(new Date()), version: parts.filter(Boolean).join(', ') };
}
