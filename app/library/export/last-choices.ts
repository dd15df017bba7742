import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { FrameBox } from '../../desktop/geometry.ts';
import { writeWhole } from '../../trace/files.ts';
import { stemOf } from '../flows/flow-file.ts';
import type { LoadedFlow } from '../flows/flow-file.ts';
import { readSideFile } from '../flows/side-file.ts';
import { contentsOf, WINDOW_PICTURE } from './contents.ts';

const number = z.coerce.number();
const keptSchema = z.object({
  version: z.literal('1'),
  /** Parameters stay left out when their defaults change. */
  params: z.array(z.string()),
  /** Other values have no name, and the file should not hold what is not to be shared. */
  digests: z.array(z.string()),
  dropPictures: z.array(z.string()),
  blackOut: z.record(z.string(), z.array(z.object({ x: number, y: number, width: number, height: number }))),
});

export interface Choices {
  readonly blackOut: Record<string, FrameBox[]>;
  readonly dropPictures: string[];
  readonly dropValues: string[];
}

const fileBeside = ({ file }: LoadedFlow) => join(dirname(file), `${stemOf(file)}.export.json`);
const digestOf = (value: string) => createHash('sha256').update(value).digest('hex').slice(0, 8);

/** What the analyst left out of this flow's last export, as far as the flow still has it. */
export async function lastChoices(loaded: LoadedFlow): Promise<Choices> {
  const { flow } = loaded;
  const kept = await readSideFile(fileBeside(loaded), keptSchema);
  const { params = [], digests = [], dropPictures = [], blackOut = {} } = kept ?? {};
  const defaults = flow.params.filter(({ name }) => params.includes(name)).map((param) => param.default);
  const hasPicture = (name: string) => Object.hasOwn(flow.pictures, name) || name.startsWith(WINDOW_PICTURE);
  return {
    dropValues: contentsOf(flow)
      .values.map(({ value }) => value)
      .filter((value) => defaults.includes(value) || digests.includes(digestOf(value))),
    dropPictures: dropPictures.filter(hasPicture),
    blackOut: Object.fromEntries(Object.entries<FrameBox[]>(blackOut).filter(([name]) => hasPicture(name))),
  };
}

export function keepChoices(loaded: LoadedFlow, choices: Choices): Promise<void> {
  const { dropValues, dropPictures, blackOut } = choices;
  const params = loaded.flow.params.filter((param) => dropValues.includes(param.default ?? '')).map(({ name }) => name);
  const kept = { version: 1, params, digests: dropValues.map(digestOf), dropPictures, blackOut };
  return writeWhole(fileBeside(loaded), JSON.stringify(kept));
}
