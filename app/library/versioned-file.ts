import * as z from 'zod';
import { RepriseError } from '../desktop/errors.ts';
import { ifMissing, newerFormat, readLimited, writeWhole } from '../trace/files.ts';

const MAX_MEGABYTES = 16;

export interface JsonFormat<T> {
  readonly version: number;
  readonly schema: z.ZodType<T>;
  /** What to do after deleting a damaged one, such as "add the schedules again". */
  readonly remedy: string;
}

/** A small JSON file with a `version`. Undefined if there is none. */
export async function readVersioned<T>(
  file: string,
  { version, schema, remedy }: JsonFormat<T>,
): Promise<T | undefined> {
  const bytes = await readLimited(file, MAX_MEGABYTES).catch(ifMissing(undefined));
  if (!bytes) return undefined;
  const damaged = (fault: string) =>
    new RepriseError('INVALID_ARGS', `${file} is damaged: ${fault}. Correct it, or delete it and ${remedy}.`);
  let stored: unknown;
  try {
    stored = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw damaged('it is not JSON');
  }
  const found = z.object({ version: z.int() }).safeParse(stored).data?.version;
  if (found === undefined) throw damaged('"version" is missing or wrong');
  if (found > version) throw newerFormat(file, found, version);
  const { data, error } = schema.safeParse(stored);
  if (error) throw damaged(`"${error.issues[0]?.path.join('.')}" is missing or wrong`);
  return data;
}

export const writeVersioned = <T extends object>(file: string, { version }: JsonFormat<T>, content: T): Promise<void> =>
  writeWhole(file, `${JSON.stringify({ version, ...content }, undefined, 2)}\n`);
