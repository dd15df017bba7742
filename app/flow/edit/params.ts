import { isMap, isScalar, visit } from 'yaml';
import type { YAMLMap } from 'yaml';
import { escapeRegExp } from '../../values/text.ts';
import type { Param } from '../model.ts';
import { namesUsedBy } from '../names.ts';
import { paramData } from '../print.ts';
import { readFlow } from '../read.ts';
import { FLOW_KEYS } from '../reading/sentence-flow.ts';
import { messageIn } from '../references.ts';
import { meaningOf } from '../sentences/parse.ts';
import { freeTextOf, printAction, printCheck } from '../sentences/print.ts';
import {
  ANY_TEXT,
  nameFromLabel,
  namesIn,
  PARAM_NAME,
  plainText,
  reference,
  splitTemplate,
  withNamesChanged,
} from '../template.ts';
import { flowCalledBy } from '../traits/table.ts';
import { allSteps } from '../walk.ts';
import { toNode } from '../yaml/write.ts';
import { dropIfEmpty, EditError, editFlow, listIn, replacement, setKey, textOf, valueOf } from './document.ts';
import { changeStep } from './step-nodes.ts';

const PARAM_KEYS = ['name', 'default', 'secret', 'description'] as const;

const nameOf = (item: unknown) => textOf(item) ?? textOf(valueOf(item, 'name'));
const paramNode = (root: YAMLMap, name: string) =>
  listIn(root, 'params', FLOW_KEYS).items.find((item) => nameOf(item) === name);

function checkName(name: string): void {
  if (!PARAM_NAME.test(name) || name === 'each')
    throw new EditError(`A name is made of letters, digits and "_", such as "${nameFromLabel(name)}".`);
}

export function putParam(root: YAMLMap, param: Param): void {
  checkName(param.name);
  const list = listIn(root, 'params', FLOW_KEYS);
  const old = paramNode(root, param.name);
  const written = { ...param, default: param.secret ? undefined : param.default, secret: param.secret || undefined };
  if (isMap(old)) for (const key of PARAM_KEYS) setKey(old, key, written[key], PARAM_KEYS);
  else if (old) list.items[list.items.indexOf(old)] = replacement(old, paramData(written));
  else list.items.push(toNode(paramData(written)));
}

/** Adds the parameter, or replaces the one of that name. A secret loses its default. */
export function setParam(text: string, param: Param): string {
  return editFlow(text, (root) => putParam(root, param));
}

export function removeParam(text: string, name: string): string {
  return editFlow(text, (root) => {
    const list = listIn(root, 'params');
    list.items = list.items.filter((item) => nameOf(item) !== name);
    dropIfEmpty(root, 'params');
  });
}

/** Drops the parameters whose last use an edit took away, so that no run asks for them. */
export function withoutUnusedParams(before: string, after: string): string {
  const [was, is] = [before, after].map((text) => readFlow(text).partial);
  // A called flow takes its caller's parameters without naming them.
  if (!was || !is || allSteps(is).some(flowCalledBy)) return after;
  const unused = namesUsedBy(was).filter((name) => !namesUsedBy(is).includes(name));
  return unused.reduce((text, name) => removeParam(text, name), after);
}

function rewriteTexts(root: YAMLMap, rewrite: (text: string) => string): void {
  visit(root, {
    Scalar: (place, node) => {
      const text = place === 'key' ? undefined : textOf(node);
      const rewritten = text === undefined ? text : rewrite(text);
      if (rewritten !== text) node.value = rewritten;
    },
  });
}

function rename(root: YAMLMap, from: string, to: string): void {
  checkName(to);
  if (from === to) return;
  if (paramNode(root, to)) throw new EditError(`There is a parameter called "${to}" already.`);
  const declared = paramNode(root, from);
  if (isMap(declared)) setKey(declared, 'name', to);
  else if (isScalar(declared)) declared.value = to;
  rewriteTexts(root, (text) =>
    withNamesChanged(text, (name) => (name === from ? to : name)).replaceAll(`{param.${from}}`, `{param.${to}}`),
  );
  dropIfEmpty(root, 'params');
}

/** Every use follows. */
export function renameParam(text: string, from: string, to: string): string {
  return editFlow(text, (root) => rename(root, from, to));
}

/** Where a message repeats this text among other words, it now takes any text. */
function markAsChanging(root: YAMLMap, part: string): void {
  const whole = new RegExp(`(?<![\\p{L}\\d{])${escapeRegExp(part)}(?![\\p{L}\\d}])`, 'gu');
  rewriteTexts(root, (sentence) => {
    const meaning = sentence.includes(part) ? meaningOf(sentence) : undefined;
    const message = meaning?.kind === 'assert' ? messageIn(meaning.check.condition) : undefined;
    const marked = message?.replace(whole, () => ANY_TEXT);
    return message && marked && /\p{L}/u.test(marked) ? sentence.replace(message, () => marked) : sentence;
  });
}

function enteredBy(sentence: string): string | undefined {
  return meaningOf(sentence)?.kind === 'act' ? freeTextOf(sentence) : undefined;
}

/** After a step was reworded: a message cannot repeat a parameter that no step enters any more. */
export function releaseParams(root: YAMLMap, oldSentence: string): void {
  const names = namesIn(enteredBy(oldSentence) ?? '');
  for (const mark of names.map(reference)) {
    let isEntered = false;
    visit(root, {
      Scalar: (_, node) => {
        const text = textOf(node) ?? '';
        isEntered ||= namesIn(text).map(reference).includes(mark) && meaningOf(text)?.kind !== 'assert';
      },
    });
    if (!isEntered) markAsChanging(root, mark);
  }
}

/** The sentence with its typed, chosen or expected text exchanged, if that text is `from`. */
function exchanged(sentence: string, from: string, to: string): string {
  const meaning = meaningOf(sentence);
  if (meaning?.kind === 'assert') {
    const { condition } = meaning.check;
    return 'text' in condition && condition.text === from
      ? printCheck({ ...meaning.check, condition: { ...condition, text: to } })
      : sentence;
  }
  const action = meaning?.action;
  if (action && 'text' in action && action.text === from) return printAction({ ...action, text: to });
  return action?.kind === 'select' && action.option === from ? printAction({ ...action, option: to }) : sentence;
}

/** Changes what a step types, chooses or expects. */
export function setValue(text: string, path: string, value: string): string {
  return editFlow(text, (root) => {
    let sentence = '';
    changeStep(root, path, (step) => {
      const key = ['do', 'rules', 'action', 'assert'].find((name) => textOf(valueOf(step, name))) ?? 'do';
      sentence = textOf(valueOf(step, key)) ?? '';
      const old = freeTextOf(sentence);
      if (!old) throw new EditError('This step has no value to change.');
      setKey(step, key, exchanged(sentence, old, value));
    });
    releaseParams(root, sentence);
  });
}

/**
 * Turns what a step types, chooses or expects into a parameter, with that value as its default.
 * A secret keeps no default, and its value is taken out of every other sentence too.
 */
export function makeParameter(text: string, path: string, name: string, { secret = false } = {}): string {
  return editFlow(text, (root) =>
    changeStep(root, path, (step) => {
      const key = ['do', 'rules', 'action', 'assert'].find((name) => textOf(valueOf(step, name))) ?? 'do';
      const sentence = textOf(valueOf(step, key)) ?? '';
      const value = freeTextOf(sentence);
      if (!value) throw new EditError('This step has no value to make a parameter of.');
      const [only, ...others] = splitTemplate(value);
      const present = only?.kind === 'name' && others.length === 0 ? only.name : undefined;
      if (present) rename(root, present, name);
      const declared = paramNode(root, name);
      const known = textOf(valueOf(declared, 'default'));
      const written = present ? known : plainText(value);
      if (!present && written === undefined) throw new EditError('This value holds a parameter already.');
      if (!present && declared && known !== written)
        throw new EditError(`There is a parameter called "${name}" already.`);
      putParam(root, { name, default: written, secret, description: textOf(valueOf(declared, 'description')) });
      setKey(step, key, exchanged(sentence, value, reference(name)));
      if (!secret) return;
      if (written) rewriteTexts(root, (other) => exchanged(other, written, reference(name)));
      markAsChanging(root, reference(name));
      if (written) markAsChanging(root, written);
    }),
  );
}
