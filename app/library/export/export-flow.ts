import { extname } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import type { ImagesPort } from '../../desktop/images.ts';
import { editFlow, setKey } from '../../flow/edit/document.ts';
import type { CalledFlow } from '../../flow/model.ts';
import { FLOW_KEYS } from '../../flow/reading/sentence-flow.ts';
import { withCalledFlows } from '../../flow/walk.ts';
import type { Engine } from '../../sight/engine.ts';
import { refuseToOverwrite, writeWhole } from '../../trace/files.ts';
import { linked } from '../called-flows.ts';
import type { LoadedFlow } from '../flow-file.ts';
import { loadFlowText } from '../flow-file.ts';
import { defaultHome } from '../home.ts';
import { hooksAround } from '../suite.ts';
import { withChoices } from './choices.ts';
import type { ExportChoices } from './choices.ts';
import { contentsOf } from './contents.ts';
import { lastChoices } from './last-choices.ts';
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

/** The flows that it runs, each as it would leave by itself, and without the values that are dropped from its caller. */
async function carriedBy(loaded: LoadedFlow, home: string, { dropValues = [] }: ExportChoices, engine: Engine) {
  const dropped = contentsOf(loaded.flow).values.filter(
    ({ value, param }) => dropValues.includes(value) || dropValues.includes(param),
  );
  const calls = new Map<string, CalledFlow>();
  for (const [name, called] of withCalledFlows((await linked(loaded, home)).flow).flatMap(({ flows = {} }) =>
    Object.entries(flows),
  )) {
    if ((calls.get(name) ?? called).text !== called.text)
      throw new RepriseError(
        'INVALID_ARGS',
        `Two different flows are run as "${name}", so one file cannot carry both. Rename one.`,
      );
    calls.set(name, called);
  }
  const leaving = [];
  for (const [name, { text, file }] of calls) {
    const own = loadFlowText(
      editFlow(text, (root) => setKey(root, 'flows', undefined)),
      file ?? loaded.file,
    );
    const last = file === undefined ? undefined : await lastChoices(own);
    const same = contentsOf(own.flow).values.filter(({ value }) => dropped.some((other) => other.value === value));
    const choices = { ...last, dropValues: [...(last?.dropValues ?? []), ...same.map(({ value }) => value)] };
    leaving.push([name, await withChoices(own, choices, engine, true)] as const);
  }
  return leaving;
}

/** Writes the flow itself, or its process document, as the file's ending says. Gives warnings about its pictures. */
export async function exportFlow(
  loaded: LoadedFlow,
  out: string,
  engine: Engine,
  choices: ExportChoices = {},
  home = defaultHome(),
): Promise<string[]> {
  const write = WRITERS[extname(out).toLowerCase()];
  if (!write) throw new RepriseError('INVALID_ARGS', `${out}: an export must end in .yaml, .html or .docx.`);
  await refuseToOverwrite(out, [loaded.file]);
  const { leaving, warnings } = await withChoices(loaded, choices, engine, write === asFlow);
  const carried = write === asFlow ? await carriedBy(loaded, home, choices, engine) : [];
  const texts = Object.fromEntries(carried.map(([name, called]) => [name, called.leaving.text]));
  const text =
    carried.length > 0 ? editFlow(leaving.text, (root) => setKey(root, 'flows', texts, FLOW_KEYS)) : leaving.text;
  await writeWhole(out, await write({ ...leaving, text }, engine.desktop.images));
  return [
    ...warnings,
    ...carried.flatMap(([name, called]) => called.warnings.map((warning) => `In "${name}": ${warning}`)),
  ];
}
