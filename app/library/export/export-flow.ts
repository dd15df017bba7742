import { extname } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import { editFlow, setKey } from '../../flow/edit/document.ts';
import type { CalledFlow } from '../../flow/model.ts';
import { FLOW_KEYS } from '../../flow/reading/sentence-flow.ts';
import { withCalledFlows } from '../../flow/walk.ts';
import type { Engine } from '../../sight/engine.ts';
import { refuseToOverwrite, writeWhole } from '../../trace/files.ts';
import { linked } from '../flows/called-flows.ts';
import type { LoadedFlow } from '../flows/flow-file.ts';
import { loadFlowText } from '../flows/flow-file.ts';
import { summarize } from '../flows/flow-summary.ts';
import { defaultHome } from '../home.ts';
import { aboutDocument } from '../process/about.ts';
import { blocksOf, purposeOf } from '../process/blocks.ts';
import type { DocumentedFlow } from '../process/blocks.ts';
import { processHtml } from '../process/html.ts';
import { markerOf } from '../process/marked-pictures.ts';
import type { MarkedPicture } from '../process/marked-pictures.ts';
import type { Process } from '../process/model.ts';
import { hooksAround } from '../flows/suite.ts';
import { withChoices } from './choices.ts';
import type { ExportChoices } from './choices.ts';
import { contentsOf, isFlowPicture } from './contents.ts';
import { lastChoices } from './last-choices.ts';
import { stepPictures } from './step-pictures.ts';
import type { PictureSources } from './step-pictures.ts';

type DocumentWriter = (process: Process) => string | Promise<Uint8Array>;

const asWord: DocumentWriter = async (process) => (await import('../process/word.ts')).processWord(process);
const DOCUMENT_WRITERS: Readonly<Record<string, DocumentWriter>> = {
  '.html': processHtml,
  '.htm': processHtml,
  '.docx': asWord,
};

interface Leaving extends PictureSources {
  readonly text: string;
  readonly warnings: readonly string[];
}

async function leavingOf(
  original: LoadedFlow,
  choices: ExportChoices,
  engine: Engine,
  isForRuns: boolean,
): Promise<Leaving> {
  const { leaving, ...rest } = await withChoices(original, choices, engine, isForRuns);
  return { ...rest, original, choices, leaving: leaving.flow, text: leaving.text };
}

/** The flows that it runs, each as it would leave by itself, and without the values that are dropped from its caller. */
async function carriedBy(
  loaded: LoadedFlow,
  home: string,
  { dropValues = [] }: ExportChoices,
  engine: Engine,
  isForRuns: boolean,
) {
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
    leaving.push([name, await leavingOf(own, choices, engine, isForRuns)] as const);
  }
  return leaving;
}

async function processOf(
  own: Leaving,
  called: readonly (readonly [string, Leaving])[],
  engine: Engine,
  home: string,
): Promise<Process> {
  const mark = markerOf(engine.desktop.images);
  async function documented(sources: Leaving): Promise<DocumentedFlow> {
    const pictures = new Map<string, MarkedPicture>();
    for await (const [path, picture] of stepPictures(sources, engine, home)) pictures.set(path, await mark(picture));
    return { flow: sources.leaving, pictures };
  }
  const others = [];
  for (const [, sources] of called) others.push(await documented(sources));
  const flows = Object.fromEntries(called.map(([name, { leaving, text }]) => [name, { flow: leaving, text }]));
  const summary = summarize({ ...own.leaving, flows });
  return {
    title: own.leaving.name,
    purpose: purposeOf(own.leaving, summary),
    ...(await aboutDocument(own.original, home)),
    blocks: blocksOf(await documented(own), others, summary, await hooksAround(own.original.file)),
  };
}

/** The pictures of its process document, before any of those is blacked out or dropped. */
export async function* documentPictures(loaded: LoadedFlow, choices: ExportChoices, engine: Engine, home: string) {
  const blackOut = Object.fromEntries(Object.entries(choices.blackOut ?? {}).filter(([name]) => isFlowPicture(name)));
  const ofFlow = { ...choices, blackOut, dropPictures: choices.dropPictures?.filter(isFlowPicture) };
  yield* stepPictures(await leavingOf(loaded, ofFlow, engine, false), engine, home);
}

/** Writes the flow itself, or its process document, as the file's ending says. Gives warnings about its pictures. */
export async function exportFlow(
  loaded: LoadedFlow,
  out: string,
  engine: Engine,
  choices: ExportChoices = {},
  home = defaultHome(),
): Promise<string[]> {
  const ending = extname(out).toLowerCase();
  const writeDocument = DOCUMENT_WRITERS[ending];
  if (!writeDocument && !['.yaml', '.yml'].includes(ending))
    throw new RepriseError('INVALID_ARGS', `${out}: an export must end in .yaml, .html or .docx.`);
  await refuseToOverwrite(out, [loaded.file]);
  const own = await leavingOf(loaded, choices, engine, !writeDocument);
  const called = await carriedBy(loaded, home, choices, engine, !writeDocument);
  const texts = Object.fromEntries(called.map(([name, { text }]) => [name, text]));
  const asFlow = () =>
    called.length > 0 ? editFlow(own.text, (root) => setKey(root, 'flows', texts, FLOW_KEYS)) : own.text;
  await writeWhole(out, writeDocument ? await writeDocument(await processOf(own, called, engine, home)) : asFlow());
  return [
    ...own.warnings,
    ...called.flatMap(([name, { warnings }]) => warnings.map((warning) => `In "${name}": ${warning}`)),
  ];
}
