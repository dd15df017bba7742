import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { unionOf } from '../../desktop/spans.ts';
import type { Phrase } from '../../screen/text/phrases.ts';
import { isKey } from '../../screen/text/wording.ts';
import type { Character, Word } from '../../sight/text/reading.ts';
import { cutsAmount } from '../../values/amount.ts';
import { inOneScript, isSameLetter } from '../../values/scripts.ts';
import { hasDigit, normalise } from '../../values/text.ts';

/** Best first: `Amount:`, `Amount (EUR)`, `Net Amount`, `Amount/Unit`. */
export const EXTENTS = ['whole', 'qualified', 'words', 'prefix'] as const;
export type Extent = (typeof EXTENTS)[number];

export interface Match {
  /** The words that matched. */
  readonly box: FrameBox;
  /** All of the phrase that they stand in. */
  readonly text: string;
  readonly phrase: Phrase;
  readonly extent: Extent;
  /** The reader's probability for the least likely of the wanted characters. */
  readonly likelihood: number;
  /** How many characters the reader took for something else. */
  readonly misread: number;
  readonly otherCase: boolean;
  /** Glyphs that read alike, or a closer look, were needed. */
  readonly degraded: boolean;
}

export const isPartial = ({ extent }: Match): boolean => extent === 'words' || extent === 'prefix';

interface Glyph {
  readonly text: string;
  readonly character: Character;
  readonly word: Word;
  readonly startsWord: boolean;
}

interface Wanted {
  readonly text: string;
  readonly startsWord: boolean;
  /** It is part of a number or an identifier. */
  readonly strict: boolean;
}

/** In most interface fonts these are the same pixels. */
const SAME_STROKE = 'Il|';
const ALIKE_IN_WORDS = ['Il|1', 'O0', 'o0', '.,•'];
/** Their capitals differ only in size. */
const CASELESS = 'cosuvwxz';
const FAINTEST_CHANCE = 0.02;

function glyphsOf({ words }: Phrase): Glyph[] {
  return words.flatMap((word) =>
    word.characters
      .flatMap((character) => [...normalise(character.text).trim()].map((text) => ({ text, character })))
      .map((glyph, index) => ({ ...glyph, word, startsWord: index === 0 })),
  );
}

const glyphsIn = oncePer(glyphsOf);

/** The 1 of `Sheet1` is read as an l, and no other word is spelt so. */
const isStrict = (word: string): boolean => hasDigit(word) && !/^\p{L}\p{Ll}{2,}1$/u.test(word);

const wantedOf = (label: string): Wanted[] =>
  label
    .split(' ')
    .flatMap((word) => [...word].map((text, index) => ({ text, startsWord: index === 0, strict: isStrict(word) })));

const inOneOf = (sets: readonly string[], a: string, b: string): boolean =>
  a.length === 1 && sets.some((set) => set.includes(a) && set.includes(b));

function chanceOf({ text, strict }: Wanted, { character }: Glyph): number {
  const reads = (reading: string): boolean =>
    isSameLetter(normalise(reading), text) || inOneOf(strict ? [SAME_STROKE] : ALIKE_IN_WORDS, reading, text);
  const readings = [character, ...character.alternatives.filter((other) => other.text !== character.text)];
  return Math.min(
    1,
    readings.reduce((sum, reading) => sum + (reads(reading.text) ? reading.probability : 0), 0),
  );
}

type Fit = Pick<Match, 'likelihood' | 'misread' | 'otherCase' | 'degraded'>;

function fitAt(wanted: readonly Wanted[], glyphs: readonly Glyph[], start: number): Fit | undefined {
  let [likelihood, misread, otherCase, degraded] = [1, 0, false, false];
  for (const [index, want] of wanted.entries()) {
    const glyph = glyphs[start + index]!;
    // On a key, i is not I and a comma is no point.
    if (wanted.length === 1 && glyph.text !== want.text && /^(?:[iI]{2}|[.,]{2})$/.test(glyph.text + want.text))
      return undefined;
    const sameLetter = isSameLetter(glyph.text, want.text);
    // Few fonts tell O from 0, or a lone 1 from l, so doubt between just those does not count against the reader's first choice.
    const isAlone = want.startsWord && wanted[index + 1]?.startsWord !== false;
    const excused = sameLetter && ('O0'.includes(want.text) || (want.text === '1' && isAlone));
    let chance = chanceOf(excused ? { ...want, strict: false } : want, glyph);
    if (!sameLetter) {
      if (chance < FAINTEST_CHANCE) return undefined;
      degraded = true;
      // The dot of an i is the first thing to blur.
      if (!want.strict && inOneOf(['il'], glyph.text, want.text)) chance = Math.max(chance, 0.5);
      if (!inOneOf(want.strict ? [SAME_STROKE] : ALIKE_IN_WORDS, glyph.text, want.text)) misread++;
    } else if (inOneScript(glyph.text) !== inOneScript(want.text) && !CASELESS.includes(want.text.toLowerCase()))
      otherCase = true;
    if (index > 0 && glyph.startsWord !== want.startsWord) {
      if (hasDigit(want.text) && hasDigit(wanted[index - 1]!.text)) return undefined;
      degraded = true;
    }
    // Doubt about a letter of a plain word that reads as wanted changes nothing.
    if (want.strict || !sameLetter) likelihood = Math.min(likelihood, chance);
  }
  return misread <= 1 + wanted.length / 8 ? { likelihood, misread, otherCase, degraded } : undefined;
}

const spell = (glyphs: readonly Glyph[]): string =>
  glyphs.map(({ text, startsWord }) => (startsWord ? ` ${text}` : text)).join('');

/** What is left of a phrase once icons that were read as a character, and punctuation, are taken away. */
function substance(glyphs: readonly Glyph[]): string {
  const isIcon = ({ word, character }: Glyph): boolean =>
    word.characters.length === 1 && !hasDigit(word.text) && character.probability < 0.8;
  return spell(glyphs.filter((glyph) => !isIcon(glyph)))
    .replace(/^[^\p{L}\d]*$/u, '')
    .trim();
}

function extentAt(label: string, glyphs: readonly Glyph[], start: number, end: number): Extent | undefined {
  const before = spell(glyphs.slice(0, start)) + (glyphs[start]!.startsWord ? ' ' : '');
  const after = spell(glyphs.slice(end));
  const [opening, closing] = [/\S*$/.exec(before)![0], /^\S*/.exec(after)![0]];
  const own = spell(glyphs.slice(start, end)).trimStart();
  if (hasDigit(label) && cutsAmount(before + own + after, before.length, before.length + own.length)) return undefined;
  // The border that a floating label stands on may be read as a dash.
  const afterBorder = /^ ?-+$/.test(before) && /^\p{L}{2}/u.test(label) && !hasDigit(label.split(' ')[0]!);
  if (!afterBorder && !/^[("'[#*$€£•]*$|^\p{L}+[:#]$/u.test(opening)) return undefined;
  const [lead, rest] = [substance(glyphs.slice(0, start)), substance(glyphs.slice(end))];
  if (isKey(label)) {
    if (opening !== '' || !/^[:*]*$|^\.{2,}$/.test(closing)) return undefined;
    return before.trim() === '' && /^[ :*.]*$/.test(after) ? 'whole' : 'words';
  }
  if (!/^[:.,;*)\]"'?!$€£]*$/.test(closing)) {
    const atBreak = /^[(:]/.test(closing) || (closing.startsWith('/') && !hasDigit(label));
    if (lead !== '' || !atBreak) return undefined;
    return /^\(.*\)[ :*]*$/.test(rest) ? 'qualified' : 'prefix';
  }
  if (lead !== '') return 'words';
  if (rest === '') return 'whole';
  return /^[ :*]*[([].*[)\]][ :*]*$/.test(rest) ? 'qualified' : 'words';
}

/** Every place in some phrases where a bare label stands as whole words, or may do so by the reader's second thoughts. */
export function matchesIn(phrases: readonly Phrase[], label: string): Match[] {
  const wanted = wantedOf(label);
  return phrases.flatMap((phrase) => matchesInOne(phrase, label, wanted));
}

function matchesInOne(phrase: Phrase, label: string, wanted: readonly Wanted[]): Match[] {
  const glyphs = glyphsIn(phrase);
  const matches: Match[] = [];
  for (let start = 0; wanted.length > 0 && start + wanted.length <= glyphs.length; start++) {
    if (!glyphs[start]!.startsWord && /[\p{L}\d]/u.test(glyphs[start - 1]!.text)) continue;
    const end = start + wanted.length;
    const fit = fitAt(wanted, glyphs, start);
    const extent = fit && extentAt(label, glyphs, start, end);
    if (!fit || !extent) continue;
    const boxes = glyphs
      .slice(start, end)
      .map(({ character, word }) => (word.text.length <= wanted.length ? word.box : character.box));
    matches.push({ ...fit, extent, box: unionOf(boxes), text: phrase.text, phrase });
    start = end - 1;
  }
  return matches;
}
