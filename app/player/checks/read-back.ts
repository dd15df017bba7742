import { distance } from 'fastest-levenshtein';
import { parseAmount } from '../../values/amount.ts';
import { sameValue } from '../../values/compare.ts';
import { exactly } from '../../values/reading.ts';
import type { Reading } from '../../values/reading.ts';
import { digitsOf, foldLookAlikes, glyphKey } from '../../values/text.ts';

/** Fewer characters than this say too little about a value that runs out of its field. */
const MIN_VISIBLE = 4;

/** What a field shows, less the characters that its edges may have cut in half. */
function visibleParts(shown: string, cutsAtEnd: readonly number[]): string[] {
  const visible = glyphKey(shown);
  return [0, 1, 2]
    .flatMap((start) => cutsAtEnd.map((end) => visible.slice(start, visible.length - end)))
    .filter((part) => part.length >= MIN_VISIBLE);
}

/** The field scrolled to follow the caret. */
const showsTail = (typed: string, shown: string): boolean =>
  visibleParts(shown, [0]).some((part) => glyphKey(typed).endsWith(part));

export const showsPartOf = (typed: string, { text }: Reading): boolean =>
  visibleParts(text.replace(/(?:…|\.{2,})$/, ''), [0, 1, 2]).some((part) => glyphKey(typed).includes(part));

/** Whether a field shows what was just typed into it, or its end. Text that only just fits counts as whole. */
export function readsBack(typed: string, shown: Reading): boolean {
  return sameValue(typed, { ...shown, truncated: false }) || (shown.truncated && showsTail(typed, shown.text));
}

/** The program added to the text: `Leeds` became `Leeds LS1 4AB`. */
export function isCompleted(typed: string, shown: string): boolean {
  const [key, seen] = [glyphKey(typed), glyphKey(shown)];
  return (
    key !== '' && seen.startsWith(key) && /[\p{L}\d]/u.test(seen.slice(key.length)) && !sameValue(typed, exactly(shown))
  );
}

/** The program made another value of the typed one, by completing it or by reading its separators or sign another way. */
export function isDistorted(typed: string, shown: string): boolean {
  if (sameValue(typed, exactly(shown))) return false;
  const significant = (text: string) => digitsOf(text).replace(/^0+|0+$/g, '');
  if (parseAmount(typed) && parseAmount(shown))
    return significant(typed) !== '' && significant(typed) === significant(shown);
  return isCompleted(typed, shown);
}

/** A space that does not show may be narrow, or taken out by the program, or a lost key. */
export function lacksASpace(typed: string, { text }: Reading): boolean {
  const seen = foldLookAlikes(text).trim();
  const wanted = foldLookAlikes(typed).trim();
  return [...wanted.matchAll(/(?<=(\S{1,3}))\s+(?=(\S{1,3}))/g)].some(([, before = '', after = '']) => {
    const joined = before + after;
    return seen.split(joined).length > wanted.split(joined).length;
  });
}

/** A border may cut the tail off a g or a j, and a small S, B or Z passes for a digit. In a glyph key, i is 1. */
const SHAPES: Record<string, string> = { g: 'q', j: '1', s: '5', b: '8', z: '2' };
const byShape = (text: string) => text.replace(/[gjsbz]/g, (letter) => SHAPES[letter] ?? letter);

/**
 * Whether the difference could be the reader's own. It counts only when a lost key is ruled out, as by two typings that
 * drew the same thing, and never for a value that was cut short or has other digits, signs or separators.
 */
export function couldBeMisread(typed: string, shown: Reading): boolean {
  const seen = glyphKey(shown.text);
  const wanted = shown.truncated ? glyphKey(typed).slice(-seen.length) : glyphKey(typed);
  if (seen !== '' && byShape(wanted) === byShape(seen)) return true;
  if (shown.sure || seen === '' || (wanted !== seen && wanted.startsWith(seen)) || isCompleted(typed, shown.text))
    return false;
  if (parseAmount(typed) && parseAmount(shown.text)) return false;
  const figures = (text: string) => text.replace(/(?<=\d)[^\p{L}\d](?=\d)/gu, '2').replace(/[^2-9]/g, '');
  const sameFigures = [String, byShape].some((as) => figures(as(wanted)) === figures(as(seen)));
  return sameFigures && distance(wanted, seen) <= Math.max(1, wanted.length / 4);
}

/** What a keypad entry such as `12+30=` leaves on screen cannot be known, so only its longer operands are sought. */
export function partsToReadBack(typed: string): string[] {
  const isSum = /^[\d\s.,()]*([-+*/×÷=%][\d\s.,()]*)+$/.test(typed) && /[+*×÷=]/.test(typed);
  if (isSum && typed.includes('=')) return [];
  const parts = isSum ? typed.split(/[-+*/×÷%()]/).slice(-1) : typed.split(/[\n\t]/);
  return parts.map((part) => part.trim()).filter((part) => part.length >= 3);
}

/** Whether one of these lines shows the typed text, perhaps after what was there already, or its end. */
export function appearsIn(lines: readonly string[], typed: string): boolean {
  const wanted = glyphKey(typed);
  const isTail = (line: string) =>
    glyphKey(line).length >= Math.min(wanted.length, 2 * MIN_VISIBLE) && showsTail(typed, line);
  return (
    glyphKey(lines.join('')).includes(wanted) || lines.some((text) => isTail(text) || sameValue(typed, exactly(text)))
  );
}
