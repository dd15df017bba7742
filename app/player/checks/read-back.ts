import { distance } from 'fastest-levenshtein';
import { sameValue } from '../../values/compare.ts';
import type { Reading as Shown } from '../../values/reading.ts';
import { foldLookAlikes, glyphKey as squeezed } from '../../values/text.ts';

/** Fewer characters than this say too little about a value that runs out of its field. */
const SHORTEST_TAIL = 4;

/** The field scrolled to follow the caret, and its first visible character may be cut in half. */
function showsTail(typed: string, seen: string): boolean {
  const visible = squeezed(seen);
  return [0, 1, 2].some((cut) => visible.length - cut >= SHORTEST_TAIL && squeezed(typed).endsWith(visible.slice(cut)));
}

/** Whether a field that shows this holds what was typed into it. */
export function readsBack(typed: string, shown: Shown): boolean {
  return sameValue(typed, { ...shown, truncated: false }) || (shown.truncated && showsTail(typed, shown.text));
}

/** Whether it reads back only because the start may have scrolled out of view. */
export const showsOnlyTail = (typed: string, shown: Shown): boolean =>
  readsBack(typed, shown) && !readsBack(typed, { ...shown, truncated: false });

/** The same field scrolled to its start, where the last visible character may be cut in half. */
export function showsHead(typed: string, { text }: Shown): boolean {
  const visible = squeezed(text);
  return [0, 1, 2].some(
    (cut) =>
      visible.length - cut >= SHORTEST_TAIL && squeezed(typed).startsWith(visible.slice(0, visible.length - cut)),
  );
}

/** A space that does not show may be narrow, or taken out by the program, or a lost key. */
export function lacksASpace(typed: string, { text }: Shown): boolean {
  const seen = foldLookAlikes(text).trim();
  const wanted = foldLookAlikes(typed).trim();
  return [...wanted.matchAll(/(?<=(\S{1,3}))\s+(?=(\S{1,3}))/g)].some(([, before = '', after = '']) => {
    const joined = before + after;
    return seen.split(joined).length > wanted.split(joined).length;
  });
}

/** A field's border may cut the tail off a g or a j, and a small S, B or Z passes for a digit. */
const SHAPES: Record<string, string> = { g: 'q', j: 'i', s: '5', b: '8', z: '2' };
const byShape = (text: string) => text.replace(/[gjsbz]/g, (letter) => SHAPES[letter] ?? letter);

/**
 * Whether the difference could be the reader's own. It counts only when two separate typings drew the same thing,
 * which rules out a lost key, and never for a value that was cut short or has other digits.
 */
export function couldBeMisread(typed: string, shown: Shown): boolean {
  const seen = squeezed(shown.text);
  const wanted = shown.truncated ? squeezed(typed).slice(-seen.length) : squeezed(typed);
  if (seen !== '' && byShape(wanted) === byShape(seen)) return true;
  if (shown.sure || seen === '' || (wanted !== seen && wanted.startsWith(seen))) return false;
  const plainDigits = (text: string) => text.replace(/[^2-9]/g, '');
  const sameDigits = [String, byShape].some((as) => plainDigits(as(wanted)) === plainDigits(as(seen)));
  return sameDigits && distance(wanted, seen) <= Math.max(1, wanted.length / 4);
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
  const wanted = squeezed(typed);
  const isTail = (line: string) =>
    squeezed(line).length >= Math.min(wanted.length, 2 * SHORTEST_TAIL) && showsTail(typed, line);
  return (
    squeezed(lines.join('')).includes(wanted) ||
    lines.some((text) => isTail(text) || readsBack(typed, { text, sure: true, truncated: false }))
  );
}
