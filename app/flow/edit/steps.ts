import { isMap, isNode, visit, YAMLMap } from 'yaml';
import type { EachSource } from '../model.ts';
import { LOOP_KEYS } from '../reading/loops.ts';
import { toNode } from '../yaml/write.ts';
import {
  dropIfEmpty,
  EditError,
  editFlow,
  handOverHeading,
  listIn,
  pairOf,
  setKey,
  textOf,
  valueOf,
} from './document.ts';
import { releaseParams } from './params.ts';
import { bodyOf, changeStep, droppingPictures, keyFor, slotAt, stepAt, stepsInside } from './step-nodes.ts';
import type { Place, Slot } from './step-nodes.ts';

const KEY_ORDER =
  'intent do assert precondition expect opens commit verify responds timeout retry fallback on_failure picture onto_picture disabled steps'.split(
    ' ',
  );

export type NewStep = string | { readonly manual: string } | { readonly assert_screenshot: string };

/** A sentence is not checked here: reading the result reports it, with its place. */
export function insertStep(text: string, place: Place, step: NewStep): string {
  return editFlow(text, (root) => {
    const { list, index } = slotAt(root, place);
    list.items.splice(
      index,
      0,
      toNode(typeof step === 'string' && keyFor(step) === 'assert' ? { assert: step } : step),
    );
  });
}

export function duplicateStep(text: string, path: string): string {
  return editFlow(text, (root) => {
    const { list, index, node } = stepAt(root, path);
    list.items.splice(index + 1, 0, node.clone());
  });
}

function rewordBlock(step: YAMLMap, sentence: string): boolean {
  const loop = valueOf(step, 'repeat');
  const key = ['manual', 'when', 'in'].find((name) => pairOf(step, name));
  if (isMap(loop)) setKey(loop, 'until', sentence);
  else if (key) setKey(step, key, sentence);
  return isMap(loop) || key !== undefined;
}

/** Sets a step's sentence, a manual step's words, a block's condition, or else the `intent` of a step that has no sentence. */
export function setSentence(text: string, path: string, sentence: string): string {
  return editFlow(text, (root) => {
    let old = '';
    changeStep(root, path, (step) => {
      if (rewordBlock(step, sentence)) return;
      const pair = ['do', 'rules', 'action', 'assert'].map((key) => pairOf(step, key)).find(Boolean);
      if (!pair || isMap(pair.value)) return setKey(step, 'intent', sentence, KEY_ORDER);
      // Half a sentence, as it is while being typed, stays under the key that it had.
      const isAssert = textOf(pair.key)?.toLowerCase() === 'assert';
      const staysCheck =
        isAssert &&
        !/^\s*(type|replace|clear|press|click|double|right|hover|drag|check|uncheck|select|choose|remember|save|move|rename|run)\b/i.test(
          sentence,
        );
      const key = staysCheck ? 'assert' : step.items.length > 1 && !isAssert ? 'do' : keyFor(sentence);
      old = textOf(pair.value) ?? '';
      pair.key = toNode(key);
      setKey(step, key, sentence);
      setKey(step, 'intent', undefined);
    });
    releaseParams(root, old);
  });
}

/** Keys of the long form, as they are written. Undefined removes one. */
export interface StepOptions {
  readonly intent?: string;
  readonly expect?: string;
  readonly precondition?: string;
  readonly commit?: boolean;
  readonly verify?: boolean;
  readonly responds?: boolean;
  readonly opens?: string;
  /** A duration, such as `20s`. */
  readonly timeout?: string;
  readonly retry?: number;
  readonly fallback?: string;
  readonly on_failure?: 'continue';
  readonly picture?: string;
  readonly onto_picture?: string;
  readonly disabled?: boolean;
  /** Of a `repeat` block. */
  readonly max?: number;
}

export function setStepOptions(text: string, path: string, options: StepOptions): string {
  return editFlow(text, (root) =>
    droppingPictures(root, () =>
      changeStep(root, path, (step) => {
        for (const [key, value] of Object.entries<unknown>({ ...options })) {
          const holder = key === 'max' ? (bodyOf(step) ?? step) : step;
          setKey(holder, key, key === 'disabled' && !value ? undefined : value, KEY_ORDER);
        }
      }),
    ),
  );
}

/** An empty `verify` or `else` would be an error, and an empty `setup` or `reset` says nothing. */
function dropEmptyLists(root: YAMLMap): void {
  for (const key of ['setup', 'verify', 'reset']) dropIfEmpty(root, key);
  visit(root, { Map: (_, map) => void (pairOf(map, 'when') && dropIfEmpty(map, 'else')) });
}

/** Its pictures go with it, unless another step uses them. */
export function removeStep(text: string, path: string): string {
  return editFlow(text, (root) =>
    droppingPictures(root, () => {
      const { list, index } = stepAt(root, path);
      list.items.splice(index, 1);
      dropEmptyLists(root);
    }),
  );
}

function rangeAt(root: YAMLMap, first: string, last: string): Slot & { readonly count: number } {
  const [from, to] = [stepAt(root, first), stepAt(root, last)];
  if (from.list !== to.list || from.index > to.index) throw new EditError('Choose steps that follow one another.');
  return { ...from, count: to.index - from.index + 1 };
}

/** Moves the steps from `first` to `last`. The paths and the place are as they stand before the move. */
export function moveStep(text: string, first: string, place: Place, last = first): string {
  return editFlow(text, (root) => {
    const from = rangeAt(root, first, last);
    const moved = Array.from({ length: from.count }, (_, at) => first.replace(/\d+$/, `${from.index + at}.`));
    if (Object.values(place).some((other) => moved.some((path) => other.startsWith(path))))
      throw new EditError('Steps cannot be moved into one of themselves. Choose another place.');
    const to = slotAt(root, place);
    const passed = to.list === from.list ? Math.max(0, Math.min(from.count, to.index - from.index)) : 0;
    to.list.items.splice(to.index - passed, 0, ...from.list.items.splice(from.index, from.count));
    dropEmptyLists(root);
  });
}

export type Wrapper =
  { readonly when: string } | { readonly in: string } | { readonly until: string; readonly max: number } | EachSource;

/** Puts the steps from `first` to `last`, which stand in one list, into a block. */
export function wrapSteps(text: string, first: string, last: string, wrapper: Wrapper): string {
  return editFlow(text, (root) => {
    const { list, index, count } = rangeAt(root, first, last);
    const block = new YAMLMap();
    if ('when' in wrapper) setKey(block, 'when', wrapper.when);
    else if ('in' in wrapper) setKey(block, 'in', wrapper.in);
    else setKey(block, 'until' in wrapper ? 'repeat' : 'foreach', wrapper);
    listIn(bodyOf(block) ?? block, 'steps').items = list.items.splice(index, count, block);
  });
}

/** Changes what a `foreach` block goes through. */
export function setLoop(text: string, path: string, source: EachSource): string {
  return editFlow(text, (root) => {
    const body = valueOf(stepAt(root, path).node, 'foreach');
    if (!isMap(body)) throw new EditError('This step does not repeat other steps.');
    const given: Readonly<Record<string, unknown>> = source;
    for (const key of LOOP_KEYS) if (key !== 'steps') setKey(body, key, given[key], LOOP_KEYS);
  });
}

/** Removes a block and keeps its steps. */
export function unwrapBlock(text: string, path: string): string {
  return editFlow(text, (root) => {
    const { list, index, node } = stepAt(root, path);
    if (!valueOf(bodyOf(node), 'steps')) throw new EditError('This step holds no other steps.');
    const inside = stepsInside(node);
    if (isNode(inside[0]) && !inside[0].commentBefore) handOverHeading(node, inside[0]);
    list.items.splice(index, 1, ...inside);
  });
}
