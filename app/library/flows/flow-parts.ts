import { mkdir, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import { rename } from '../../desktop/file-changes.ts';
import { fileError, ifMissing, isMissing, truePath } from '../../trace/files.ts';

export const FLOW_ENDING = '.flow.yaml';
const LONGEST_ID = 60;

/** All that belongs to one flow on disk, and so moves with it. */
export type FlowParts = Readonly<Record<'file' | 'values' | 'choices' | 'baselines' | 'versions' | 'runs', string>>;

/** The id of the flow that a name in the folder of flows stands for. */
export const idOfFile = (name: string): string | undefined =>
  name.endsWith(FLOW_ENDING) ? name.slice(0, -FLOW_ENDING.length) : undefined;

export const isInLibrary = (home: string, flowFile: string): boolean =>
  truePath(dirname(flowFile)) === truePath(join(home, 'flows'));

export function partsOf(home: string, id: string): FlowParts {
  if (/^\.*$|[/\\\0]/.test(id))
    throw new RepriseError('INVALID_ARGS', `"${id}" is not the name of a flow in the library.`);
  return {
    file: join(home, 'flows', id + FLOW_ENDING),
    values: join(home, 'flows', `${id}.values.yaml`),
    choices: join(home, 'flows', `${id}.export.json`),
    baselines: join(home, 'flows', `${id}.baselines`),
    versions: join(home, 'versions', id),
    runs: join(home, 'runs', id),
  };
}

export function partsInTrash(home: string, token: string): FlowParts {
  if (!/^[\w-]+ [^/\\]+$/.test(token)) throw new RepriseError('INVALID_ARGS', 'That flow is not in the trash.');
  const part = (name: string) => join(home, 'trash', token, name);
  return {
    file: part('flow.yaml'),
    values: part('values.yaml'),
    choices: part('export.json'),
    baselines: part('baselines'),
    versions: part('versions'),
    runs: part('runs'),
  };
}

/** Only the flow's file must exist. If a part cannot be moved, those that were go back. */
export async function moveParts(from: FlowParts, to: FlowParts): Promise<void> {
  const moved: (keyof FlowParts)[] = [];
  for (const part of Object.keys(from) as (keyof FlowParts)[]) {
    try {
      await mkdir(dirname(to[part]), { recursive: true });
      await rename(from[part], to[part]);
      moved.push(part);
    } catch (error) {
      if (part !== 'file' && isMissing(error)) continue;
      await Promise.allSettled(moved.map((done) => rename(to[done], from[done])));
      throw fileError('write', from[part], error);
    }
  }
}

/** A file name that every OS accepts. */
function idFor(name: string): string {
  const cleaned = name.normalize().replace(/[\p{Cc}<>:"/\\|?*\s]+/gu, ' ');
  const id =
    [...cleaned]
      .slice(0, LONGEST_ID)
      .join('')
      .replace(/^[\s._]+|[\s.]+$/g, '') || 'Flow';
  return id.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1 flow');
}

/** Case is ignored, as Windows ignores it. The versions and runs of a file that was deleted by hand keep their name. */
export async function freeId(home: string, name: string, own?: string): Promise<string> {
  const lists = await Promise.all(
    ['flows', 'versions', 'runs'].map((folder) => readdir(join(home, folder)).catch(ifMissing([]))),
  );
  const ids = lists.flat().map((entry) => idOfFile(entry) ?? entry);
  const taken = new Set(ids.filter((id) => id !== own).map((id) => id.toLowerCase()));
  for (let number = 1; ; number++) {
    const id = number === 1 ? idFor(name) : `${idFor(name)} ${number}`;
    if (!taken.has(id.toLowerCase())) return id;
  }
}
