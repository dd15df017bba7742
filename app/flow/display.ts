import { ANY_TEXT, splitTemplate, TODAY } from './template.ts';
import type { TemplatePart } from './template.ts';
import { capitalised } from './words.ts';

/** A stretch of a sentence as a person reads it, with no `${…}`. */
export interface Piece {
  readonly kind: 'text' | 'label' | 'value';
  readonly text: string;
  /** What a value is called, where `text` is the value itself. */
  readonly name?: string;
}

/** Values to show in place of their names. */
export type ShownValues = Readonly<Record<string, string | undefined>>;

/** What the recorder calls a value that nothing on the screen names. */
const GENERIC_NAME = /^(text|value|note|code|number|amount|date)(_\d+)?$/;

/** "Order number" for `order_number`. */
export const labelFor = (name: string): string => capitalised(name.replaceAll('_', ' '));

/** The usual values of the parameters whose names say nothing. */
export const examplesOf = (params: readonly { name: string; default?: string }[]): ShownValues =>
  Object.fromEntries(params.filter(({ name }) => GENERIC_NAME.test(name)).map((param) => [param.name, param.default]));

function pieceOf(part: Exclude<TemplatePart, { kind: 'text' }>, values: ShownValues): Piece {
  if (part.kind === 'each') return { kind: 'value', text: part.key ? `${part.key} of the row` : 'Each value' };
  if (part.kind === 'expression')
    return { kind: 'value', text: labelFor(part.source.replace(/\b(captured|each)\./g, '')) };
  const name = part.name === TODAY ? "Today's date" : labelFor(part.name);
  const value = Object.hasOwn(values, part.name) ? values[part.name] : undefined;
  return value ? { kind: 'value', text: value, name } : { kind: 'value', text: name };
}

export function piecesOf(sentence: string, values: ShownValues = {}): Piece[] {
  return sentence.split(/("[^"]+")/).flatMap((stretch, index) => {
    const kind = index % 2 === 0 ? 'text' : 'label';
    const parts = splitTemplate(stretch.replaceAll(ANY_TEXT, '…'));
    return parts.map((part): Piece => (part.kind === 'text' ? { kind, text: part.text } : pieceOf(part, values)));
  });
}

/** For places that cannot set a value off by its look. */
export const plainWords = (sentence: string): string =>
  piecesOf(sentence)
    .map(({ kind, text }) => (kind === 'value' ? `[${text}]` : text))
    .join('');

/** A message's first sentence, and the rest. A full stop inside quotes ends nothing. */
export function splitFirstSentence(message: string): [first: string, rest: string] {
  const [first = message] = /^(?:"[^"]*"|[^"])*?(?:[.?!]|"[^"]*[.?!]")(?=\s+[\p{Lu}"\d])/u.exec(message) ?? [];
  return [first, message.slice(first.length).trim()];
}

/** A message for someone who has no command line: "Choose the encoding (--encoding)" loses its flag. */
export const withoutFlags = (message: string): string => message.replace(/ \(--[a-z](?:"[^"]*"|[^)"])*\)/g, '');
