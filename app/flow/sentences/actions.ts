import { defined } from '../lint/defined.ts';
import { parseKeyPress } from '../keys.ts';
import type { SentenceAction, Target } from '../sentence-model.ts';
import { SentenceError } from './cursor.ts';
import type { Cursor } from './cursor.ts';
import { checkedName, DATA_VERBS } from './data-steps.ts';
import { readTarget } from './targets.ts';

type Read = (cursor: Cursor) => SentenceAction | undefined;

const readField = (cursor: Cursor) => readTarget(cursor, { noun: 'field', bareId: 'field' });

/** A mistyped target must not turn the whole sentence into text that is typed wherever the focus is. */
const AIMS_AT_A_TARGET =
  /(?:^|\s)into\s+(?:the\b|["“„«'])|\s(?:in|in\s+to|to|on|onto|[into]{3,5})\s+(?:the|teh)\s+(?:\d+\w\w\s+)?["“„«]|["”“»']\s+(?:field|box)\.?$/i;

function readType(cursor: Cursor): SentenceAction | undefined {
  const filled = cursor.textBefore(/\sinto\s/gi, (tail) => tail.take('into') && readField(tail));
  if (filled) return { kind: 'fill', target: filled[1], text: filled[0] };
  const isQuoted = cursor.restIsQuoted;
  const text = cursor.text();
  return text && (isQuoted || !AIMS_AT_A_TARGET.test(text)) ? { kind: 'type', text } : undefined;
}

function readReplace(cursor: Cursor): SentenceAction | undefined {
  const target = readField(cursor);
  const text = cursor.take('with') && cursor.text();
  return target && text !== undefined ? { kind: 'fill', target, text } : undefined;
}

function readClick(cursor: Cursor, how: 'single' | 'double' | 'right'): SentenceAction | undefined {
  cursor.take('on');
  const target = readTarget(cursor);
  const percent = cursor.take('at (-?\\d+(?:\\.\\d+)?)\\s*%\\s*,\\s*(-?\\d+(?:\\.\\d+)?)\\s*%');
  const at = percent && { x: Number(percent[1]), y: Number(percent[2]) };
  if (at && [at.x, at.y].some((share) => share < 0 || share > 100))
    throw new SentenceError('A point inside a target is given from 0% to 100%.');
  return target && defined({ kind: 'click', target, how, at });
}

function readPress(cursor: Cursor): SentenceAction | undefined {
  const target = cursor.whole(() => readTarget(cursor, { noun: 'button', bareId: 'button' }));
  if (target) return { kind: 'click', target, how: 'single' };
  const keys = cursor.text() ?? '';
  const press = parseKeyPress(keys) ?? parseKeyPress(keys.replace(/(?<=\w)\.$/, ''));
  return press && { kind: 'press', ...press };
}

function readDrag(cursor: Cursor): SentenceAction | undefined {
  const target = readTarget(cursor);
  const onto = cursor.take('onto|on to|to') && readTarget(cursor);
  return target && onto && { kind: 'drag', target, onto };
}

function readSelect(cursor: Cursor): SentenceAction | undefined {
  const found = cursor.textBefore(
    /\s(?:from|in)\s/gi,
    (tail) => tail.take('from|in') && readTarget(tail, { noun: 'dropdown' }),
  );
  if (!found?.[0]) return undefined;
  return { kind: 'select', target: found[1], option: found[0] };
}

function readChoose(cursor: Cursor): SentenceAction | undefined {
  const found = cursor.textBefore(/\sin\s/gi, (tail) => tail.take('in') && readTarget(tail, { noun: 'field' }));
  return found?.[0] ? { kind: 'select', target: found[1], option: found[0], suggested: true } : undefined;
}

function readRemember(cursor: Cursor): SentenceAction | undefined {
  const counts = cursor.take('how many') !== undefined;
  const target = readTarget(cursor, { bareId: 'field' });
  const name = cursor.take(counts ? 'appears? as' : 'as') && cursor.text()?.replace(/\.$/, '');
  return target && name ? { kind: counts ? 'remember-count' : 'remember', target, name: checkedName(name) } : undefined;
}

function withTarget(read: (cursor: Cursor) => Target | undefined, make: (target: Target) => SentenceAction): Read {
  return (cursor) => {
    const target = read(cursor);
    return target && make(target);
  };
}

const readCheckbox = (cursor: Cursor) => readTarget(cursor, { noun: 'checkbox' });

const VERBS: readonly (readonly [string, Read])[] = [
  ['type', readType],
  ['replace', readReplace],
  ['clear', withTarget(readField, (target) => ({ kind: 'fill', target, text: '' }))],
  ['press', readPress],
  ['click', (cursor) => readClick(cursor, 'single')],
  ['double(?:[-–‑]| )click', (cursor) => readClick(cursor, 'double')],
  ['right(?:[-–‑]| )click', (cursor) => readClick(cursor, 'right')],
  ['hover over', withTarget(readTarget, (target) => ({ kind: 'hover', target }))],
  ['drag', readDrag],
  ['check', withTarget(readCheckbox, (target) => ({ kind: 'set-checked', target, checked: true }))],
  ['uncheck', withTarget(readCheckbox, (target) => ({ kind: 'set-checked', target, checked: false }))],
  ['select', readSelect],
  ['choose', readChoose],
  ['remember', readRemember],
];

export function readAction(cursor: Cursor): SentenceAction | undefined {
  for (const [verb, read] of DATA_VERBS) {
    const action = cursor.whole(() => cursor.take(verb) && read(cursor));
    if (action) return action;
  }
  return VERBS.find(([verb]) => cursor.take(verb))?.[1](cursor);
}
