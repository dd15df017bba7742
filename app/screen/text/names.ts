import type { Character } from '../../sight/text/reading.ts';
import type { Phrase } from './phrases.ts';
import { bare, withNumberSign } from './wording.ts';

/** Without a doubtful mark at either end, which is the corner of something beside it. */
export function spelt({ text, words }: Phrase): string {
  const isScrap = (character?: Character): boolean =>
    text.length > 3 && character !== undefined && /[.,;:']/.test(character.text) && character.probability < 0.9;
  const [first, last] = [words[0]?.characters[0], words.at(-1)?.characters.at(-1)];
  return withNumberSign(bare(text.slice(Number(isScrap(first)), isScrap(last) ? -1 : undefined)));
}

/** A lone doubtful character is likelier an icon than a word, and a sentence cannot hold a quote. */
export const names = (phrase: Phrase | undefined): phrase is Phrase =>
  phrase !== undefined &&
  !/["•]/.test(spelt(phrase)) &&
  (phrase.sure || /[\p{L}\d]{2}|^\d$|^\S{3,}$/u.test(phrase.text));

export const labelsOf = (...phrases: (Phrase | undefined)[]): string[] => phrases.filter(names).map(spelt);
