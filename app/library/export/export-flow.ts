import { extname } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import type { ImagesPort } from '../../desktop/images.ts';
import type { Engine } from '../../sight/engine.ts';
import { refuseToOverwrite, writeWhole } from '../../trace/files.ts';
import type { LoadedFlow } from '../flow-file.ts';
import { hooksAround } from '../suite.ts';
import { withChoices } from './choices.ts';
import type { ExportChoices } from './choices.ts';
import { processHtml } from './process-html.ts';
import { processOf } from './process.ts';

type Writer = (loaded: LoadedFlow, images: ImagesPort) => string | Promise<string | Uint8Array>;

const asFlow: Writer = ({ text }) => text;
const documentOf = async ({ flow, file }: LoadedFlow, images: ImagesPort) =>
  processOf(flow, images, await hooksAround(file));
const asPage: Writer = async (loaded, images) => processHtml(await documentOf(loaded, images));
const asWord: Writer = async (loaded, images) =>
  (await import('./process-word.ts')).processWord(await documentOf(loaded, images));

const WRITERS: Readonly<Record<string, Writer>> = {
  '.yaml': asFlow,
  '.yml': asFlow,
  '.html': asPage,
  '.htm': asPage,
  '.docx': asWord,
};

/** Writes the flow itself, or its process document, as the file's ending says. Gives warnings about its pictures. */
export async function exportFlow(
  loaded: LoadedFlow,
  out: string,
  engine: Engine,
  choices: ExportChoices = {},
): Promise<string[]> {
  const write = WRITERS[extname(out).toLowerCase()];
  if (!write) throw new RepriseError('INVALID_ARGS', `${out}: an export must end in .yaml, .html or .docx.`);
  await refuseToOverwrite(out, [loaded.file]);
  const { leaving, warnings } = await withChoices(loaded, choices, engine, write === asFlow);
  await writeWhole(out, await write(leaving, engine.desktop.images));
  return warnings;
}
