import type { Glyph } from '../recognition/glyphs.ts';
import { boxesOf } from '../lines.ts';
import { reweighed } from '../recognition/merge.ts';
import type { Piece } from '../recognition/pieces.ts';
import { sameType, shapeOf, unlikeness } from './glyph-shapes.ts';
import type { Shape } from './glyph-shapes.ts';

interface Measured {
  /** The shapes of its other letters and digits, found when asked for. */
  readonly others: Map<string, () => Shape>;
}

interface Ring extends Shape {
  readonly glyph: Glyph;
  readonly line: Measured;
  readonly amongDigits: boolean;
  /** Its neighbours are digits and small letters, and there are both. */
  readonly amongSmall: boolean;
  /** What its word shows it to be, where the word does. */
  readonly known: 'O' | '0' | undefined;
}

const MAX_EXAMPLES = 9;
const SAME_FONT = 0.21;
const SAME_PIXELS = 0.06;
/** Zeros with this much ink in their middle have a dot or a slash, which is then all that tells them from O. */
const DOTTED = 0.06;
const DECISIVE = 1000;
const measured = new WeakMap<Piece, Ring[]>();

/** `part` is a stretch of letters and digits, such as 1001 in M-1001. */
function knownFrom(part: string, at: number, { probability }: Glyph): Ring['known'] {
  // At either end of a long number it may be a letter, as in O1234.
  const inside = part.length <= 2 || (at > 0 && at < part.length - 1);
  if (/^\d[\d.,]+$/.test(part)) return inside && probability >= 0.98 ? '0' : undefined;
  return at === 0 && /^.(['’]\p{Lu})?\p{Ll}{2}\D*$/u.test(part) && /[^a-f]/.test(part.slice(1)) ? 'O' : undefined;
}

function ringsOf(piece: Piece): Ring[] {
  let rings = measured.get(piece);
  if (rings) return rings;
  rings = [];
  measured.set(piece, rings);
  const text = piece.glyphs.map((glyph) => glyph.text).join('');
  if (!/[O0]/.test(text)) return rings;
  const boxes = boxesOf(piece);
  const line: Measured = { others: new Map() };
  for (const [glyph, box] of boxes) {
    let shape: Shape | undefined;
    if (/[1-9A-HJ-NP-Za-hm-z]/.test(glyph.text)) line.others.set(glyph.text, () => (shape ??= shapeOf(piece.ink, box)));
  }
  for (const word of text.matchAll(/(?:[\p{L}\d'’]|(?<=[\dO])[.,](?=[\dO]))+/gu)) {
    // A number is one word with its separators, so the 0 of 0.75 is among digits.
    for (const { index } of word[0].matchAll(/[O0]/g)) {
      const glyph = piece.glyphs[word.index + index];
      const box = glyph && boxes.get(glyph);
      const shape = box && box.height >= 6 && box.width >= 3 && shapeOf(piece.ink, box);
      if (shape && shape.height > 0)
        rings.push({
          glyph,
          line,
          ...shape,
          known: knownFrom(word[0], index, glyph),
          amongDigits: /^\d[\d.,]+$/.test(word[0]),
          amongSmall: /^(?=.*[1-9])(?=.*[a-z])[a-z\dO]+$/.test(word[0]),
        });
    }
  }
  return rings;
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1]!;

/** Judged by the other characters that two lines share, since one window may hold many fonts. */
function sameFont(a: Measured, b: Measured): boolean {
  const distances: number[] = [];
  for (const [text, shapeIn] of a.others) {
    const other = b.others.get(text);
    if (other && distances.push(sameType(shapeIn(), other(), 0.06) ? unlikeness(shapeIn(), other()) : 1) === 3) break;
  }
  return distances.length > 0 && Math.max(...distances) < SAME_FONT;
}

/** The first few of the examples that are in the ring's own font. */
function inSameFont(ring: Ring, examples: readonly Ring[]): Ring[] {
  const found: Ring[] = [];
  for (const other of examples.slice(0, 3 * MAX_EXAMPLES)) {
    if (sameFont(ring.line, other.line) && found.push(other) === MAX_EXAMPLES) break;
  }
  return found;
}

/** How many times likelier the ring is a 0 than an O, by the rings of other lines whose words give them away. */
function oddsByOtherLines(ring: Ring, examples: readonly Ring[]): number {
  const alike = examples.filter((other) => other.line !== ring.line && sameType(ring, other, 0.12));
  const nearest = (others: readonly Ring[]): number =>
    Math.min(...others.slice(0, 3 * MAX_EXAMPLES).map((other) => unlikeness(ring, other)));
  const allZeros = alike.filter(({ known }) => known === '0');
  const zeros = inSameFont(ring, allZeros);
  const core = zeros.length >= 2 ? median(zeros.map((zero) => zero.core)) : 0;
  if (core >= DOTTED) return ring.core < core * 0.35 ? 1 / DECISIVE : ring.core > core * 0.55 ? DECISIVE : 1;
  const [toZero, toLetter] = [nearest(allZeros), nearest(alike.filter(({ known }) => known === 'O'))];
  if (toZero < SAME_PIXELS !== toLetter < SAME_PIXELS) return toZero < toLetter ? DECISIVE : 1 / DECISIVE;
  if (zeros.length < 2) return ring.core >= DOTTED ? DECISIVE : toZero < Math.min(0.13, toLetter) ? 40 : 1;
  const breadth = ring.breadth / median(zeros.map((zero) => zero.breadth));
  if (breadth >= 1.085 && toZero > 0.12) return breadth >= 1.15 ? 1 / DECISIVE : 10 / DECISIVE;
  return breadth <= 1.04 && toZero < Math.min(0.17, toLetter) ? DECISIVE / 4 : 1;
}

/** Other rings in its own line have a dot or a slash. */
function lacksDot(ring: Ring, piece: Piece): boolean {
  const dot = Math.max(...ringsOf(piece).map(({ glyph, core }) => (glyph.text === '0' ? core : 0)));
  return dot >= 2 * DOTTED && ring.core < dot * 0.2;
}

function oddsOfZero(ring: Ring, piece: Piece, examples: readonly Ring[]): number {
  if (lacksDot(ring, piece)) return 1 / DECISIVE;
  // A capital among small letters and digits is odd, and small letters crowd a ring and make it look wider.
  if (ring.amongSmall) return 30 * Math.max(0.03, oddsByOtherLines(ring, examples));
  const opposite = ringsOf(piece).find(({ glyph }) => glyph.text !== ring.glyph.text && glyph.probability >= 0.99);
  const wider = opposite ? ring.breadth / opposite.breadth : 1;
  // No zero is this round. And where one line has both, the wider is the letter.
  if (ring.glyph.text === 'O' && (ring.breadth >= ring.height * 0.9 || wider >= 1.15))
    return oddsByOtherLines(ring, examples) / 10;
  if (ring.glyph.text === '0' && wider <= 1 / 1.15) return oddsByOtherLines(ring, examples) * 10;
  if (ring.known === 'O') return oddsByOtherLines(ring, examples) / 100;
  if (!ring.amongDigits && piece.glyphs.length > 1) return oddsByOtherLines(ring, examples);
  // Fonts can share their digits and differ in their zeros, so other lines may put a number in doubt but not rewrite it.
  return 8 * Math.max(ring.glyph.probability >= 0.98 ? 0.05 : 0, oddsByOtherLines(ring, examples));
}

function weighed(glyph: Glyph, odds: number): Glyph {
  const other = glyph.text === '0' ? 'O' : '0';
  // The recogniser sees one line and guesses its font, so even its certainty here is worth only so much.
  const seen = Math.max(0.035, glyph.alternatives.find(({ text }) => text === other)?.probability ?? 0);
  const alternatives = [...glyph.alternatives.filter(({ text }) => text !== other), { text: other, probability: seen }];
  const weight = Math.sqrt(odds);
  const pair =
    (glyph.probability + seen) /
    (glyph.text === '0' ? glyph.probability * weight + seen / weight : glyph.probability / weight + seen * weight);
  return reweighed({ ...glyph, alternatives }, (text) =>
    text === '0' ? weight * pair : text === 'O' ? pair / weight : 1,
  );
}

function isOpen({ glyph, amongDigits }: Ring, { glyphs }: Piece): boolean {
  if (glyph.probability < 0.99) return true;
  const has = (kind: RegExp): boolean => glyphs.some(({ text }) => kind.test(text));
  return glyph.text === 'O' ? has(/\d/) : !amongDigits || has(/\p{Lu}/u);
}

/** Tells O from 0 by the same glyphs elsewhere in the window. Gives the piece itself where there is nothing to tell. */
export function zeroTeller(window: readonly Piece[]): (piece: Piece) => Piece {
  let examples: Ring[] | undefined;
  return (piece) => {
    const open = ringsOf(piece).filter((ring) => isOpen(ring, piece) || lacksDot(ring, piece));
    if (open.length === 0) return piece;
    examples ??= window.flatMap(ringsOf).filter(({ known }) => known);
    const changes = new Map(open.map((ring) => [ring.glyph, weighed(ring.glyph, oddsOfZero(ring, piece, examples!))]));
    return { ink: piece.ink, glyphs: piece.glyphs.map((glyph) => changes.get(glyph) ?? glyph) };
  };
}
