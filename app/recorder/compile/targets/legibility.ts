import search from 'approx-string-match';
import { looseKey } from '../../../values/text.ts';
import type { Entry } from '../entry.ts';

/** Only this much of a long text is compared, from its end, which is what a field shows while it is typed. */
const LONGEST_COMPARED = 400;

const nearlyIn = (needle: string, haystack: string) =>
  needle !== '' && search(haystack, needle, Math.floor(needle.length / 4)).length > 0;
const tailOf = (text: string) => looseKey(text).slice(-LONGEST_COMPARED);

export const isMask = (text: string): boolean => /^[•●*·∙]+\|?$/.test(text.replace(/\s/g, '')) || /[•●*]{4}/.test(text);

/** Whether the whole text can be read in what is shown, give or take a misread character. */
export function holds(shown: string, text: string): boolean {
  return !isMask(shown) && nearlyIn(tailOf(text), tailOf(shown));
}

/** Whether what is shown is the text, or so much of it that it is plainly not masked. */
export function revealsText(shown: string, text: string): boolean {
  const [seen, typed] = [tailOf(shown), tailOf(text)];
  const isEnough = seen.length >= Math.min(8, Math.max(2, 0.6 * typed.length));
  return holds(shown, text) || (!isMask(shown) && isEnough && nearlyIn(seen, typed));
}

/** Whether a field that showed `before` and now shows `after` kept some of it beside what was typed. */
export function keptOldText(before: string, after: string, typed: string): boolean {
  const [old, now, written] = [looseKey(before), looseKey(after), looseKey(typed)];
  const at = now.lastIndexOf(written);
  if (at < 0) return now.length > written.length + 1 && nearlyIn(old.slice(0, 4), now);
  // A program pads numbers with zeros by itself.
  const kept = [now.slice(0, at), now.slice(at + written.length)].filter((part) => /[^0]/.test(part));
  return kept.length > 0 && kept.every((part) => nearlyIn(part, old));
}

export const showsTyped = (entries: readonly Entry[], text: string): boolean =>
  entries.some(
    ({ typed }) =>
      typed && (typed.text.length >= 3 ? revealsText(text, typed.text) : looseKey(text) === looseKey(typed.text)),
  );
