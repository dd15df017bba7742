import { CERTAIN, examplesIn, RULED_OUT, SAME_PIXELS } from './examples.ts';
import type { Glyph } from '../recognition/glyphs.ts';
import { reweighed } from '../recognition/merge.ts';
import type { Piece } from '../recognition/pieces.ts';

/** Letters that a digit is taken for when it stands between letters. For O, see zeros.ts. */
const TWINS: Readonly<Record<string, string>> = { l: '1', I: '1', S: '5', B: '8', Z: '2', G: '6' };

const isDigit = (glyph: Glyph | undefined): boolean => glyph !== undefined && glyph.text >= '0' && glyph.text <= '9';

const isInNumber = (glyphs: readonly Glyph[], at: number): boolean =>
  isDigit(glyphs[at]) && (isDigit(glyphs[at - 1]) || isDigit(glyphs[at + 1]));

/** The digits that a glyph of an identifier may be, if it may be anything but what was read. */
function candidatesFor(glyph: Glyph): string[] {
  const twin = TWINS[glyph.text];
  const rivals = glyph.probability < CERTAIN ? glyph.alternatives.filter(({ text }) => /^[^O\s]$/.test(text)) : [];
  if (/[\sO0]/.test(glyph.text) || (!twin && rivals.length === 0)) return [];
  return [...new Set([glyph.text, twin ?? '', ...rivals.map(({ text }) => text)])].filter((text) =>
    /^[1-9]$/.test(text),
  );
}

function asDigit(glyph: Glyph, digit: string): Glyph {
  const listed =
    glyph.text === digit || glyph.alternatives.some(({ text, probability }) => text === digit && probability >= 0.02);
  const alternatives = listed
    ? glyph.alternatives
    : [...glyph.alternatives.filter(({ text }) => text !== digit), { text: digit, probability: 0.02 }];
  // Whether something was missed beside it, or it is not there at all, is not what the example shows.
  return {
    ...reweighed({ ...glyph, alternatives }, (text) => (text.length === 1 && text !== digit ? RULED_OUT : 1)),
    indistinct: false,
  };
}

/** A doubtful glyph is a digit if the very same pixels stand in a plain number elsewhere in the window. */
export function digitTeller(window: readonly Piece[]): (piece: Piece) => Piece {
  const distanceTo = examplesIn(window, isInNumber);
  return (piece) => {
    if (!piece.glyphs.some(isDigit)) return piece;
    const glyphs = piece.glyphs.map((glyph) => {
      const matching = candidatesFor(glyph).filter((digit) => (distanceTo(piece, glyph, digit) ?? 1) < SAME_PIXELS);
      return matching.length === 1 ? asDigit(glyph, matching[0]!) : glyph;
    });
    return glyphs.every((glyph, at) => glyph === piece.glyphs[at]) ? piece : { ink: piece.ink, glyphs };
  };
}
