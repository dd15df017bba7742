import { hasCyrillicOrGreek } from '../../../values/scripts.ts';
import { hasDigit } from '../../../values/text.ts';
import { FOREIGN } from './alphabet.ts';
import type { Glyph } from './glyphs.ts';
import { foreignCount } from './merge.ts';
import type { Recogniser } from './recogniser.ts';
import { canBe, holdsOtherScript, needsOtherScript, textOf } from '../correction/word-scripts.ts';

const POSSIBLY_FOREIGN = 0.1;
const MAX_IF_DISPUTED = 0.89;

const mayBeForeign = (glyph: Glyph): boolean =>
  [glyph, ...glyph.alternatives].some(({ text, probability }) => text === FOREIGN && probability >= POSSIBLY_FOREIGN);

const meanOf = (glyphs: readonly Glyph[]): number =>
  glyphs.reduce((sum, { probability }) => sum + probability, 0) / glyphs.length;

/** The first network takes ЗАКАЗ for 3AKA3, and СЕТЬ for CETb, without a doubt. */
const DISGUISED = /(?:^| )(?=\w*[3b€])(?=[\w€]*[A-Z])[ABCEHKMOPTXY3b€]+(?![\p{L}\d])/u;

/** Also a code such as 35-2041, which may be ЗБ-2041. */
export const mayHaveLetters = (glyphs: readonly Glyph[]): boolean =>
  /[\p{L}\ue003\ufffd]|^[0356]{1,3}[-/]\d/u.test(textOf(glyphs));

const mayBeForeignWord = (glyphs: readonly Glyph[]): boolean =>
  (glyphs.length > 1 && glyphs.some(mayBeForeign)) || DISGUISED.test(textOf(glyphs));

/** Which lines go to the network for Cyrillic and Greek. */
const ASKED = {
  /** At first sight one foreign letter alone is far more often an icon. */
  foreignWords: mayBeForeignWord,
  foreignLetters: (glyphs: readonly Glyph[]): boolean => glyphs.some(mayBeForeign) || mayBeForeignWord(glyphs),
  /** In a window that has those scripts. */
  letters: mayHaveLetters,
};

/** The 3 or 6 of a Latin identifier may pass for З or б. A code in another script is all in its capitals. */
const isOddCode = (word: string): boolean =>
  hasDigit(word) &&
  hasCyrillicOrGreek(word) &&
  (/\p{Ll}/u.test(word) || !(canBe('Cyrillic', word) || canBe('Greek', word)));

function likelier(first: Glyph[], second: Glyph[]): Glyph[] {
  if (foreignCount(second) > 0 || !needsOtherScript(second)) return first;
  if (foreignCount(first) > 0) return meanOf(second) > 0.6 ? second : first;
  if (textOf(second).split(' ').some(isOddCode)) return first;
  if (holdsOtherScript(second)) return second;
  return first.map((glyph) => ({ ...glyph, probability: Math.min(glyph.probability, MAX_IF_DISPUTED) }));
}

/** The first network's reading, unless the second finds Cyrillic or Greek in the line. */
export function withOtherScripts(first: Recogniser, second: Recogniser, asks: keyof typeof ASKED): Recogniser {
  return async (lines) => {
    const read = await first(lines);
    const asked = [...read.keys()].filter((at) => ASKED[asks](read[at]!));
    if (asked.length === 0) return read;
    const again = await second(asked.map((at) => lines[at]!));
    for (const [index, at] of asked.entries()) read[at] = likelier(read[at]!, again[index]!);
    return read;
  };
}
