import type { Chord, Key, Modifier } from '../../desktop/input.ts';
import { FlowSyntaxError } from '../syntax-error.ts';

const MODIFIERS = new Map<string, Modifier>([
  ['ctrl', 'Ctrl'],
  ['control', 'Ctrl'],
  ['alt', 'Alt'],
  ['shift', 'Shift'],
  ['win', 'Meta'],
  ['windows', 'Meta'],
  ['meta', 'Meta'],
]);

const SHORT_NAMES = {
  ...{ return: 'Enter', esc: 'Escape', back: 'Backspace', bs: 'Backspace', del: 'Delete', ins: 'Insert' },
  ...{ pgup: 'PageUp', pgdn: 'PageDown', prior: 'PageUp', next: 'PageDown', apps: 'ContextMenu', plus: '+' },
  ...{ up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' },
};

const NAMES = new Map<string, Key>([
  ...Object.entries(SHORT_NAMES),
  ...[
    ...Object.values(SHORT_NAMES),
    'Tab',
    'Space',
    'Home',
    'End',
    'Pause',
    ...Array.from({ length: 12 }, (_, n) => `F${n + 1}`),
  ].map((key) => [key.toLowerCase(), key] as const),
]);

/** A chord to press, or a character to type as it is. */
export type Keystroke = Chord | string;

function keyNamed(name: string): Key {
  if ([...name].length === 1) return name === ' ' ? 'Space' : name.toLowerCase();
  const key = NAMES.get(name.toLowerCase().replace(/[_ ]/g, '')) ?? MODIFIERS.get(name.toLowerCase());
  if (!key) throw new FlowSyntaxError(`"${name}" is not a key. Write one such as {ENTER}, {TAB}, {F5} or ctrl+s.`);
  return key;
}

/** `ctrl+shift+s` */
function parseChord(text: string): Chord | undefined {
  const [, held = '', key] = /^((?:[a-z]+\s*\+\s*)+)(.+)$/i.exec(text) ?? [];
  const modifiers = held
    .split('+')
    .slice(0, -1)
    .map((name) => MODIFIERS.get(name.trim().toLowerCase()));
  if (!key || !modifiers.every((modifier) => modifier !== undefined)) return undefined;
  return { key: keyNamed(key.replace(/^\{(.+)\}$/, '$1')), modifiers };
}

/** `{ENTER}`, `{ctrl}a`, `{alt}(fx)` */
function parseBraces(text: string): Keystroke[] {
  const strokes: Keystroke[] = [];
  let held: Modifier[] = [];
  let grouped = false;
  for (const { 0: whole, 1: name, index } of text.matchAll(/\{(\}|[^}]+)\}|[^]/gu)) {
    const modifier = MODIFIERS.get(name?.toLowerCase() ?? '');
    if (whole === '{') throw new FlowSyntaxError('This "{" is never closed. Write {{} for a brace.', index);
    if (modifier) held = [...held, modifier];
    else if (whole === '(' && held.length > 0 && !grouped) grouped = true;
    else if (whole === ')' && grouped) [held, grouped] = [[], false];
    else {
      const plain = held.length === 0 && [...(name ?? whole)].length === 1;
      strokes.push(plain ? (name ?? whole) : { key: keyNamed(name ?? whole), modifiers: held });
      if (!grouped) held = [];
    }
  }
  if (grouped) throw new FlowSyntaxError('This "(" is never closed.', text.lastIndexOf('('));
  const last = held.at(-1);
  return last ? [...strokes, { key: last, modifiers: held.slice(0, -1) }] : strokes;
}

/** What a `PressKey` sends. A key's bare name, such as `Enter`, is that key and not its letters. */
export function parseKeySequence(text: string): Keystroke[] {
  const chord = parseChord(text.trim());
  if (chord) return [chord];
  const named = NAMES.get(text.toLowerCase());
  return named && text.length > 1 ? [{ key: named, modifiers: [] }] : parseBraces(text);
}
