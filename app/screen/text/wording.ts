import { parseAmount } from '../../values/amount.ts';
import { oneLine } from '../../values/text.ts';

/** A label without what only decorates it: a colon, an ellipsis, a required field's asterisk. */
export function bare(text: string): string {
  const label = oneLine(text);
  return /[\p{L}\d]/u.test(label)
    ? label.replace(/^(?:\* ?|[-~]+ )(?=\p{L})/u, '').replace(/(?: ?(?:[:*]|\.{2,}))+$/, '')
    : label;
}

/** A character or two, as on a keypad. */
export const isKey = (text: string): boolean => [...text].length <= 2;

export const isAmount = (text: string): boolean => parseAmount(text) !== undefined;

const KEY_NAMES: readonly (readonly string[])[] = [
  ...['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'].map((name, digit) => [
    `${digit}`,
    name,
  ]),
  ['=', 'equals', 'equal'],
  ['+', 'plus', 'add'],
  ['-', 'minus', 'subtract'],
  ['×', '*', 'times', 'multiply', 'multiply by'],
  ['÷', '/', 'divide', 'divide by'],
  ['.', 'decimal separator', 'decimal point', 'point'],
  ['%', 'percent'],
  ['(', 'left parenthesis', 'open parenthesis'],
  [')', 'right parenthesis', 'close parenthesis'],
];

/** The other ways to write or say a key: `=` is Equals, and `*` is `×`. */
export const spokenNames = (key: string): readonly string[] =>
  KEY_NAMES.find((names) => isKey(key) && names.includes(key)) ?? [];

/** The small ring of `N°` is read as any raised mark. */
export const withNumberSign = (text: string): string =>
  text.replace(/(?<=\b[Nn])(?:["*•º](?= |$)|\S(?= d[eu'’]))/, (mark) => (/[a-z.]/.test(mark) ? mark : '°'));
