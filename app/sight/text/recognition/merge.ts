import { FOREIGN, UNKNOWN } from './alphabet.ts';
import type { Glyph } from './glyphs.ts';
import { isBlank } from './pieces.ts';

const BEYOND_LATIN = /(?!\p{Script=Latin})\p{L}/u;
const PLAIN_LETTER = /^[0-9A-Za-z]$/;
const DOUBTFUL = 0.8;
/** Enough for a letter of a word, and never for an identifier. */
const NEARLY_SURE = 0.9;
/** How much of a say a reading keeps when PP-OCR does not see it at all. It is the weaker engine on Latin text. */
const OWN_SAY = 0.25;
/** Two engines that agree on hard pixels can still both be wrong, so agreement never makes a doubtful glyph sure. */
const MAX_BY_AGREEMENT = 0.89;

export const foreignCount = (glyphs: readonly Glyph[]): number => glyphs.filter(({ text }) => text === FOREIGN).length;

/** Only among plain letters and digits: PP-OCR cannot spell accents or currency signs, and drops spaces. */
export const isOpenToMerging = (glyph: Glyph): boolean =>
  glyph.probability < NEARLY_SURE &&
  !glyph.indistinct &&
  PLAIN_LETTER.test(glyph.text) &&
  PLAIN_LETTER.test(glyph.alternatives[0]?.text ?? '');

/** Makes another of a glyph's readings weigh more or less, and leads with the likeliest. */
export function reweighed(glyph: Glyph, weightOf: (text: string) => number, most = 1): Glyph {
  const readings = [glyph, ...glyph.alternatives].map(({ text, probability }) => ({
    text,
    probability: probability * weightOf(text),
  }));
  const total = readings.reduce((sum, { probability }) => sum + probability, 0);
  const scaled = readings
    .map(({ text, probability }) => ({ text, probability: probability / total }))
    .sort((a, b) => b.probability - a.probability);
  const best = scaled.find(({ text }) => text.length === 1)!;
  return {
    ...glyph,
    text: best.text,
    probability: Math.min(most, best.probability),
    alternatives: scaled.filter((other) => other !== best),
  };
}

export function withoutForeign(glyphs: readonly Glyph[]): Glyph[] {
  return glyphs.map((glyph) =>
    glyph.text === FOREIGN ? { ...glyph, text: UNKNOWN, probability: 0, alternatives: [] } : glyph,
  );
}

/** PP-OCR's reading where the script is one that ours lacks; otherwise ours, with its doubts put to PP-OCR. */
export function mergeReadings(own: readonly Glyph[], second: readonly Glyph[], height: number): Glyph[] {
  if (foreignCount(own) > 0) {
    const mean = second.reduce((sum, { probability }) => sum + probability, 0) / second.length;
    const known = mean > 0.6 && second.some(({ text }) => BEYOND_LATIN.test(text));
    return known
      ? second.map((glyph) => ({ ...glyph, probability: Math.min(glyph.probability, MAX_BY_AGREEMENT) }))
      : [...own];
  }
  const [ours, theirs] = [own, second].map((glyphs) => glyphs.filter((glyph) => !isBlank(glyph))) as [Glyph[], Glyph[]];
  return own.map((glyph) => {
    if (!isOpenToMerging(glyph)) return glyph;
    const other =
      ours.length === theirs.length
        ? theirs[ours.indexOf(glyph)]
        : theirs.find(({ centre }) => Math.abs(centre - glyph.centre) < height / 5);
    if (!other) return glyph;
    const says = (text: string): number =>
      [other, ...other.alternatives].find((reading) => reading.text === text)?.probability ?? 0;
    if (glyph.probability >= DOUBTFUL)
      return says(glyph.text) >= NEARLY_SURE ? { ...glyph, probability: NEARLY_SURE } : glyph;
    return reweighed(glyph, (text) => OWN_SAY + says(text), MAX_BY_AGREEMENT);
  });
}
