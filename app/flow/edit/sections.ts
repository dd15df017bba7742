import { visit } from 'yaml';
import type { YAMLMap } from 'yaml';
import type { Flow, Handler, Picture, Step } from '../model.ts';
import { stepData } from '../print-steps.ts';
import { pictureData, surfaceData } from '../print.ts';
import { readFlow } from '../read.ts';
import { FLOW_KEYS } from '../reading/sentence-flow.ts';
import { same } from '../same.ts';
import { nameFromLabel, withNamesChanged } from '../template.ts';
import { toNode } from '../yaml/write.ts';
import { dropIfEmpty, editFlow, listIn, sectionOf, setKey, textOf } from './document.ts';
import { putParam } from './params.ts';
import { changeStep, droppingPictures, PICTURE_KEYS, slotAt } from './step-nodes.ts';
import type { Place } from './step-nodes.ts';

export function renameFlow(text: string, name: string): string {
  return editFlow(text, (root) => setKey(root, 'name', name, FLOW_KEYS));
}

export function setDescription(text: string, description: string): string {
  return editFlow(text, (root) => setKey(root, 'description', description || undefined, FLOW_KEYS));
}

export function setLocale(text: string, locale: string | undefined): string {
  return editFlow(text, (root) => setKey(root, 'locale', locale || undefined, FLOW_KEYS));
}

/** Sets a value such as `defaults.timeout` or one of the `exports`. Undefined removes it. */
export function setEntry(text: string, section: 'defaults' | 'exports', name: string, value?: string): string {
  return editFlow(text, (root) => setNamed(root, section, name, value));
}

/** Adds an item to a top-level list. */
export function addItem(text: string, key: 'redact' | 'skip_unless_env', item: string): string {
  return editFlow(text, (root) => void listIn(root, key, FLOW_KEYS).items.push(toNode(item)));
}

export function removeItem(text: string, key: 'redact' | 'skip_unless_env', index: number): string {
  return editFlow(text, (root) => {
    listIn(root, key).items.splice(index, 1);
    dropIfEmpty(root, key);
  });
}

export interface WrittenHandler {
  readonly trigger: string;
  readonly actions: readonly string[];
  readonly resume?: Handler['resume'];
}

function setNamed(root: YAMLMap, section: string, name: string, data: unknown): void {
  setKey(sectionOf(root, section), name, data);
  dropIfEmpty(root, section);
}

/** Adds or replaces the handler. Undefined removes it. */
export function setHandler(text: string, name: string, handler: WrittenHandler | undefined): string {
  return editFlow(text, (root) => setNamed(root, 'handlers', name, handler));
}

function addPicture(root: YAMLMap, wanted: string, picture: Picture): string {
  const pictures = sectionOf(root, 'pictures');
  const name = nameFromLabel(
    wanted,
    pictures.items.map(({ key }) => textOf(key) ?? ''),
  );
  setKey(pictures, name, pictureData(picture));
  return name;
}

/** Gives one step a picture of its own, named after `label`. Other steps keep the one that it had. */
export function setStepPicture(
  text: string,
  path: string,
  picture: Picture,
  label = 'target',
  key: 'picture' | 'onto_picture' = 'picture',
): string {
  return editFlow(text, (root) =>
    changeStep(root, path, (step) => {
      droppingPictures(root, () => setKey(step, key, undefined));
      setKey(step, key, addPicture(root, label, picture));
    }),
  );
}

/** Its steps go on by their words alone. One that has no words is then an error, until it is recorded again. */
export function dropPicture(text: string, name: string): string {
  return editFlow(text, (root) => {
    setNamed(root, 'pictures', name, undefined);
    visit(root, {
      Pair: (_, { key, value }) =>
        PICTURE_KEYS.includes(textOf(key)?.toLowerCase() ?? '') && textOf(value) === name ? visit.REMOVE : undefined,
    });
  });
}

function renamed(step: Step, params: ReadonlyMap<string, string>, pictures: ReadonlyMap<string, string>): Step {
  return JSON.parse(JSON.stringify(step), (key, value: unknown) => {
    if (typeof value !== 'string') return value;
    if (key === 'picture' || key === 'ontoPicture') return pictures.get(value) ?? value;
    return withNamesChanged(value, (name) => params.get(name) ?? name);
  }) as Step;
}

/** Inserts another flow's steps with their pictures and parameters. A name that is taken by something else is changed. */
export function appendFlow(text: string, other: Flow, place: Place = { endOf: 'steps' }): string {
  const own = readFlow(text).partial;
  const declared = own?.params ?? [];
  return editFlow(text, (root) => {
    const { list, index } = slotAt(root, place);
    const params = new Map<string, string>();
    for (const param of other.params) {
      const namesake = declared.find(({ name }) => name === param.name);
      if (namesake && same([namesake.default, !namesake.secret], [param.default, !param.secret])) continue;
      const taken = [...declared, ...other.params].map(({ name }) => name);
      const name = namesake ? nameFromLabel(param.name, [...taken, ...params.values()]) : param.name;
      params.set(param.name, name);
      putParam(root, { ...param, name });
    }
    const pictures = new Map(
      Object.entries(other.pictures).map(([name, picture]) => [name, addPicture(root, name, picture)]),
    );
    for (const [name, surface] of Object.entries(other.surfaces))
      if (!Object.hasOwn(own?.surfaces ?? {}, name)) setNamed(root, 'apps', name, surfaceData(surface));
    list.items.splice(index, 0, ...other.steps.map((step) => toNode(stepData(renamed(step, params, pictures)))));
  });
}
