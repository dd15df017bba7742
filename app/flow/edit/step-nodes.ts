import { isMap, isNode, isSeq, Pair, visit, YAMLMap } from 'yaml';
import type { Node, YAMLSeq } from 'yaml';
import { FLOW_KEYS } from '../reading/sentence-flow.ts';
import { meaningOf } from '../sentences/parse.ts';
import { textNode } from '../yaml/write.ts';
import { dropIfEmpty, EditError, handOverHeading, listIn, pairOf, setKey, textOf, valueOf } from './document.ts';

/** Beside the step with this path, or at the end of `steps`, `setup`, `reset` or a block's `PATH.steps`. */
export type Place = { readonly before: string } | { readonly after: string } | { readonly endOf: string };

export interface Slot {
  readonly list: YAMLSeq;
  readonly index: number;
}

/** A loop keeps its steps one level further in than its path says. */
export function bodyOf(node: unknown): YAMLMap | undefined {
  const body = valueOf(node, 'repeat') ?? valueOf(node, 'foreach') ?? node;
  return isMap(body) ? body : undefined;
}

const noStepAt = (path: string) => new EditError(`The flow has no step at ${path}.`);

function listAt(root: YAMLMap, path: string): YAMLSeq {
  const names = path.split('.');
  const key = names.pop() ?? '';
  if (names.length === 0 && ['setup', 'steps', 'verify', 'reset', 'phases'].includes(key))
    return listIn(root, key, FLOW_KEYS);
  const body = key === 'steps' || key === 'else' ? bodyOf(stepAt(root, names.join('.')).node) : undefined;
  if (!body || !pairOf(body, key === 'else' ? 'when' : key)) throw noStepAt(path);
  return listIn(body, key);
}

export function stepAt(root: YAMLMap, path: string): Slot & { readonly node: Node } {
  const [, listPath, place] = /^(.+)\.(\d+)$/.exec(path) ?? [];
  if (listPath === undefined) throw noStepAt(path);
  const list = listAt(root, listPath);
  const node = list.items[Number(place)];
  if (!isNode(node)) throw noStepAt(path);
  return { list, index: Number(place), node };
}

export function slotAt(root: YAMLMap, place: Place): Slot {
  if ('before' in place) return stepAt(root, place.before);
  const list = 'after' in place ? stepAt(root, place.after).list : listAt(root, place.endOf);
  return { list, index: 'after' in place ? stepAt(root, place.after).index + 1 : list.items.length };
}

/** The key that a sentence stands under in the long form. */
export function keyFor(sentence: string): 'do' | 'assert' {
  return meaningOf(sentence)?.kind === 'assert' && !/^\s*wait\s/i.test(sentence) ? 'assert' : 'do';
}

/** Edits the step in its long form, and shortens it again if only its sentence is left. */
export function changeStep(root: YAMLMap, path: string, change: (step: YAMLMap) => void): void {
  const { list, index, node } = stepAt(root, path);
  const step = isMap(node) ? node : handOverHeading(node, new YAMLMap());
  if (step !== node) step.items.push(new Pair(textNode(keyFor(textOf(node) ?? '')), node));
  change(step);
  const sentence = valueOf(step, 'do');
  const isBare = step.items.length === 1 && isNode(sentence) && textOf(sentence) !== undefined && !step.comment;
  list.items[index] = isBare ? handOverHeading(step, sentence) : step;
}

export const PICTURE_KEYS = ['picture', 'onto_picture'];

export function picturesUsedIn(node: Node): Set<string> {
  const names = new Set<string>();
  visit(node, {
    Pair: (_, { key, value }) => {
      const name = textOf(value);
      if (name !== undefined && PICTURE_KEYS.includes(textOf(key)?.toLowerCase() ?? '')) names.add(name);
    },
  });
  return names;
}

/** Makes the change, then drops the pictures whose last step it took away. */
export function droppingPictures(root: YAMLMap, change: () => void): void {
  const before = picturesUsedIn(root);
  change();
  const pictures = valueOf(root, 'pictures');
  const after = picturesUsedIn(root);
  if (!isMap(pictures)) return;
  for (const name of before) if (!after.has(name)) setKey(pictures, name, undefined);
  dropIfEmpty(root, 'pictures');
}

export function stepsInside(node: unknown): unknown[] {
  return ['steps', 'else'].map((key) => valueOf(bodyOf(node), key)).flatMap((list) => (isSeq(list) ? list.items : []));
}
