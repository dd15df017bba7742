import { isScalar, visit } from 'yaml';
import type { YAMLMap } from 'yaml';
import { messageOf, RepriseError } from '../../desktop/errors.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { editFlow, sectionOf, setKey, textOf } from '../../flow/edit/document.ts';
import { putParam } from '../../flow/edit/params.ts';
import { dropPicture } from '../../flow/edit/sections.ts';
import type { Flow } from '../../flow/model.ts';
import { writtenPasswordsOf } from '../../flow/secrets/passwords.ts';
import { pictureData } from '../../flow/print.ts';
import { same } from '../../flow/same.ts';
import { literal, nameFromLabel, reference } from '../../flow/template.ts';
import type { Engine } from '../../sight/engine.ts';
import { replaceWhole } from '../../trace/secrets.ts';
import { loadFlowText } from '../flows/flow-file.ts';
import type { LoadedFlow } from '../flows/flow-file.ts';
import { contentsOf, isFlowPicture } from './contents.ts';
import type { SharedValue } from './contents.ts';
import { sharedPictures, showsAny } from './pictures.ts';
import type { SharedPicture } from './pictures.ts';

export interface ExportChoices {
  /** By picture. With no boxes, all of it. */
  readonly blackOut?: Readonly<Record<string, readonly FrameBox[]>>;
  readonly dropPictures?: readonly string[];
  /** Each becomes a parameter with no default, wherever it stands. */
  readonly dropValues?: readonly string[];
}

const SENTENCE_FREE_KEYS = [
  'name',
  'pictures',
  'picture',
  'onto_picture',
  'window',
  'title',
  'default',
  'type',
  'scope',
  'timeout',
  'max',
  'version',
  'locale',
  'key',
  'flows',
];

function dropValue(root: YAMLMap, flow: Flow, { value, param, secret }: SharedValue): void {
  const standIn = flow.workflow ? `{param.${param}}` : reference(param);
  // Inside a sentence's quotes, a quote is written twice.
  const spellings = [value, literal(value), literal(value).replaceAll('"', '""')];
  visit(root, {
    Pair: (_, { key }) => (SENTENCE_FREE_KEYS.includes(textOf(key)?.toLowerCase() ?? '') ? visit.SKIP : undefined),
    Scalar(place, node) {
      if (place !== 'key' && typeof node.value === 'string') node.value = replaceValue(node.value, spellings, standIn);
    },
  });
  visit(root, {
    Node(_, node) {
      for (const key of ['comment', 'commentBefore'] as const)
        node[key] &&= replaceWhole(node[key], spellings, standIn);
    },
  });
  const holders = flow.params.filter((declared) => declared.default === value);
  for (const holder of holders.length > 0 ? holders : [{ name: param }])
    putParam(root, { ...holder, default: undefined, ...(secret && { secret }) });
}

/** A sentence's first word is its verb and a label names a control: neither is a value, though it may be spelt like one. */
function replaceValue(sentence: string, spellings: readonly string[], standIn: string): string {
  if (spellings.includes(sentence)) return standIn;
  const pieces = sentence.split(/(^\S+|"[^"]*" (?:field|button|dropdown|checkbox|column)\b)/i);
  return pieces.map((piece, index) => (index % 2 === 0 ? replaceWhole(piece, spellings, standIn) : piece)).join('');
}

function known<T>(found: T | undefined, what: string): T {
  if (found === undefined)
    throw new RepriseError('INVALID_ARGS', `The flow has no ${what}. "reprise export FLOW --list" shows what it has.`);
  return found;
}

function reloaded(text: string, file: string): LoadedFlow {
  try {
    return loadFlowText(text, file);
  } catch (error) {
    throw new RepriseError(
      'INVALID_ARGS',
      `The flow would not run without what you dropped, so nothing was written. A step that has no words needs its picture: black out a part of it instead.\n${messageOf(error)}`,
    );
  }
}

/** A picture is named after its target's words, which may be a value. */
function renamePictures(root: YAMLMap, flow: Flow, dropped: readonly string[]): void {
  const taken = Object.keys(flow.pictures);
  const givesAway = showsAny([...dropped, ...dropped.map((value) => nameFromLabel(value))]);
  const renamed = new Map<string | undefined, string>();
  for (const name of taken.filter(givesAway))
    renamed.set(name, nameFromLabel('target', [...taken, ...renamed.values()]));
  if (renamed.size === 0) return;
  const rename = (node: unknown) => isScalar(node) && (node.value = renamed.get(textOf(node)) ?? node.value);
  for (const { key } of sectionOf(root, 'pictures').items) rename(key);
  visit(root, { Pair: (_, { key, value }) => void (/^(onto_)?picture$/i.test(textOf(key) ?? '') && rename(value)) });
}

/** The flow less the values that were chosen, any password, and what goes into a redacted field. */
function withoutValues(loaded: LoadedFlow, chosen: readonly string[] = []): { rest: LoadedFlow; dropped: string[] } {
  const { flow, file, text } = loaded;
  const { values } = contentsOf(flow);
  const wanted = chosen.map((name) =>
    known(values.find(({ value }) => value === name) ?? values.find(({ param }) => param === name), `value "${name}"`),
  );
  const longestFirst = [...new Set([...wanted, ...values.filter(({ secret, redacted }) => secret || redacted)])].sort(
    (a, b) => b.value.length - a.value.length,
  );
  if (longestFirst.length === 0) return { rest: loaded, dropped: [] };
  const rest = reloaded(
    editFlow(text, (root) => longestFirst.forEach((value) => dropValue(root, flow, value))),
    file,
  );
  const [left] = writtenPasswordsOf(rest.flow);
  if (!left) return { rest, dropped: longestFirst.map(({ value }) => value) };
  throw new RepriseError(
    'INVALID_ARGS',
    `What goes into "${left.label}" could not be taken out, so nothing was written. Make it a secret first.`,
  );
}

/** The pictures as they would leave, before any is blacked out or dropped. */
export function picturesLeaving(
  loaded: LoadedFlow,
  engine: Engine,
  dropValues: readonly string[],
): Promise<SharedPicture[]> {
  const { rest, dropped } = withoutValues(loaded, dropValues);
  return sharedPictures(rest.flow, engine, { dropped, isForRuns: true });
}

/** The flow as it is to leave, and what its pictures show beside their targets. */
export async function withChoices(
  loaded: LoadedFlow,
  choices: ExportChoices,
  engine: Engine,
  isForRuns: boolean,
): Promise<{ leaving: LoadedFlow; dropped: string[]; warnings: string[] }> {
  const { blackOut = {} } = choices;
  const dropPictures = choices.dropPictures?.filter(isFlowPicture) ?? [];
  const { rest, dropped } = withoutValues(loaded, choices.dropValues);
  const { flow } = rest;
  for (const name of [...Object.keys(blackOut).filter(isFlowPicture), ...dropPictures])
    known(
      Object.keys(flow.pictures).find((own) => own === name),
      `picture "${name}"`,
    );
  const pictures = (await sharedPictures(flow, engine, { dropped, blackOut, isForRuns })).filter(
    ({ name }) => !dropPictures.includes(name),
  );
  const changed = pictures.filter(
    ({ name, picture }) => !same(pictureData(picture), pictureData(flow.pictures[name]!)),
  );
  let text = dropPictures.reduce((left, name) => dropPicture(left, name), rest.text);
  if (changed.length > 0 || (dropped.length > 0 && pictures.length > 0))
    text = editFlow(text, (root) => {
      for (const { name, picture } of changed) setKey(sectionOf(root, 'pictures'), name, pictureData(picture));
      renamePictures(root, flow, dropped);
    });
  return {
    leaving: text === rest.text ? rest : reloaded(text, loaded.file),
    dropped,
    warnings: pictures.flatMap(({ name, warning }) => (warning ? [`The picture "${name}": ${warning}`] : [])),
  };
}
