import { isSameLetter } from '../../../values/scripts.ts';
import type { Glyph } from '../recognition/glyphs.ts';
import { reweighed } from '../recognition/merge.ts';
import type { Alternative } from '../reading.ts';

const LOWER = /\p{Ll}/u;
const UPPER = /\p{Lu}/u;
/** Enough to settle a doubt, and not to overrule a capital that is plainly there, as in McDonald. */
const AGAINST_CASE = 0.03;

const isCased = (glyph: Glyph | undefined, kind: RegExp): boolean =>
  glyph !== undefined && !glyph.indistinct && kind.test(glyph.text);

const hasDigit = (word: readonly Glyph[]): boolean => word.some(({ text }) => /\d/.test(text));

/** The case that a letter's neighbours lead one to expect. */
function expectedAt(word: readonly Glyph[], at: number, beforeVowel: RegExp | undefined): RegExp | undefined {
  const [before, after] = [word[at - 1], word[at + 1]];
  const later = word.slice(at + 1).find((glyph) => !glyph.indistinct);
  if (before && /\p{L}/u.test(before.text) && (isCased(before, LOWER) || isCased(later, LOWER))) {
    // Of two capitals before small letters the second may start a word, as in XMLFile.
    return isCased(word[at - 2], UPPER) && isCased(before, UPPER) ? undefined : LOWER;
  }
  if (at === 0 && word[0]!.indistinct && (word.length === 1 || (isCased(after, LOWER) && !hasDigit(word)))) {
    // Few words start with l and a consonant, or with I and a vowel.
    return after && /[aeiouy]/.test(after.text.normalize('NFD')) ? beforeVowel : UPPER;
  }
  const capitals = word.filter((glyph) => isCased(glyph, UPPER)).length;
  const allCapitals = capitals >= 2 && !word.some((glyph, other) => other !== at && isCased(glyph, LOWER));
  return allCapitals && (isCased(before, UPPER) || isCased(after, UPPER)) ? UPPER : undefined;
}

/** Chooses between letters that differ only in size, and between I and l, by the case of their neighbours. */
export function withLikelyCase(glyphs: readonly Glyph[]): Glyph[] {
  const words: Glyph[][] = [[]];
  for (const glyph of glyphs) {
    if (glyph.text === ' ') words.push([glyph], []);
    else words.at(-1)!.push(glyph);
  }
  // A line whose second word has a capital is a name or a title, so its first has one too.
  const atStart = isCased(words[2]?.[0], UPPER) ? UPPER : undefined;
  return words.flatMap((word) =>
    word.map((glyph, at) => {
      const isTwin = ({ text }: Alternative): boolean =>
        glyph.indistinct
          ? text === (glyph.text === 'I' ? 'l' : 'I')
          : LOWER.test(text) !== LOWER.test(glyph.text) && isSameLetter(text, glyph.text);
      const twin = glyph.alternatives.find(isTwin)?.text;
      if (!twin) return glyph;
      // In an identifier, any case may follow any other.
      const expected =
        glyph.indistinct || !hasDigit(word) ? expectedAt(word, at, word === words[0] ? atStart : LOWER) : undefined;
      if (!expected) return glyph;
      return reweighed(glyph, (text) =>
        (text === twin || text === glyph.text) && !expected.test(text) ? AGAINST_CASE : 1,
      );
    }),
  );
}
