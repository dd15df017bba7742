import { BAR, GAP, ICON } from './alphabet.ts';
import type { Glyph } from './glyphs.ts';
import { columnsOf, INKED, sliceInk } from '../ink.ts';
import type { Ink } from '../ink.ts';

/** One text, free of the icons, carets and other texts that stood beside it. */
export interface Piece {
  readonly ink: Ink;
  readonly glyphs: readonly Glyph[];
}

export const isBlank = ({ text }: Glyph): boolean => text === ' ' || text === GAP;
const isMark = ({ text }: Glyph): boolean => text === ICON || text === BAR;

export const confidenceOf = (glyphs: readonly Glyph[]): number =>
  glyphs.reduce((least, { probability }) => Math.min(least, probability), 1);

/** The column at which to part two glyphs: the middle of the widest clearing between them, or else the faintest. */
export function partingOf(columns: Uint8Array, left: number, right: number): number {
  const from = Math.max(0, Math.floor(left));
  const to = Math.min(columns.length, Math.ceil(right));
  const middle = (left + right) / 2;
  let [best, score, clear] = [Math.round(middle), -Infinity, 0];
  for (let x = from; x < to; x++) {
    clear = columns[x]! < INKED ? clear + 1 : 0;
    const at = x + 1 - clear / 2;
    const value = (clear > 0 ? clear * 100 : -columns[x]!) - Math.abs(at - middle) * 30;
    if (value > score) [best, score] = [Math.floor(at), value];
  }
  return Math.max(0, Math.min(columns.length, best));
}

/** The glyphs of each text in a line. A caret within a text is dropped. */
function textsOf(glyphs: readonly Glyph[]): Glyph[][] {
  const texts: Glyph[][] = [[]];
  for (const glyph of glyphs) {
    const text = texts.at(-1)!;
    if (glyph.text === GAP || glyph.text === ICON) texts.push([]);
    else if (glyph.text !== BAR && (glyph.text !== ' ' || (text.length > 0 && text.at(-1)!.text !== ' ')))
      text.push(glyph);
  }
  return texts.map((text) => (text.at(-1)?.text === ' ' ? text.slice(0, -1) : text)).filter((text) => text.length > 0);
}

/** A | is text only between two spaces and no taller than the letters. A bar that stands clear on both sides divides two texts. */
function withBars(ink: Ink, glyphs: readonly Glyph[]): readonly Glyph[] {
  if (!glyphs.some(({ text }) => text === '|' || text === BAR)) return glyphs;
  const columns = columnsOf(ink);
  const lettersReachTop =
    ink.data.subarray(3 * ink.width, 4 * ink.width).filter((strength) => strength >= INKED).length > 5;
  return glyphs.map((glyph, at) => {
    if (glyph.text !== '|' && glyph.text !== BAR) return glyph;
    const spaced = [glyphs[at - 1], glyphs[at + 1]].every((beside) => beside && isBlank(beside));
    if (glyph.text === '|' && spaced && lettersReachTop) return glyph;
    const bar = barOf(ink, glyph.centre) ?? { from: Math.floor(glyph.centre), to: Math.floor(glyph.centre) + 1 };
    const room = Math.max(1, Math.round(ink.height / 12));
    const isClear = (from: number): boolean =>
      from >= 0 && columns.subarray(from, from + 2).every((strength) => strength < INKED);
    const inside = at > 0 && at < glyphs.length - 1;
    const divides = spaced || (inside && isClear(bar.from - 2 - room) && isClear(bar.to + room));
    return { ...glyph, text: divides ? ICON : BAR };
  });
}

/** A mark that may have been a character makes the text that it touches as doubtful. */
function withDoubtsOfMarks(read: readonly Glyph[]): readonly Glyph[] {
  const glyphs = [...read];
  for (const [at, mark] of read.entries()) {
    const rival = isMark(mark) && mark.alternatives.find(({ text }) => /^[\p{L}\d]$/u.test(text));
    if (!rival || rival.probability < 0.03) continue;
    const side = [at + 1, at - 1].find((beside) => read[beside] && !isBlank(read[beside]) && !isMark(read[beside]));
    if (side === undefined) continue;
    const { text, probability, alternatives } = glyphs[side]!;
    const other = { text: side > at ? rival.text + text : text + rival.text, probability: rival.probability };
    const all = [other, ...alternatives].sort((a, b) => b.probability - a.probability);
    glyphs[side] = {
      ...glyphs[side]!,
      probability: probability * (1 - rival.probability),
      alternatives: all,
      besideMark: true,
    };
  }
  return glyphs;
}

export function piecesOf(ink: Ink, read: readonly Glyph[]): Piece[] {
  const glyphs = withDoubtsOfMarks(withBars(ink, read));
  const texts = textsOf(glyphs);
  if (!glyphs.some((glyph) => glyph.text === GAP || isMark(glyph))) return texts.map((text) => ({ ink, glyphs: text }));
  const columns = columnsOf(ink);
  const drawn = glyphs.filter((glyph) => !isBlank(glyph));
  const parting = (left: Glyph, right: Glyph): number => {
    const near = partingOf(columns, left.centre, right.centre);
    if (right.text === BAR) return Math.min(barOf(ink, right.centre)?.from ?? near, Math.ceil(right.centre) + 1);
    if (left.text === BAR) return barOf(ink, left.centre)?.to ?? near;
    return near;
  };
  return texts.flatMap((text) => {
    const [first, last] = [text[0]!, text.at(-1)!];
    const before = drawn[drawn.indexOf(first) - 1];
    const after = drawn[drawn.indexOf(last) + 1];
    const slice = sliceInk(ink, before ? parting(before, first) : 0, after ? parting(last, after) : ink.width);
    if (!slice) return [];
    const shift = slice.box.x - ink.box.x;
    return { ink: slice, glyphs: text.map((glyph) => ({ ...glyph, centre: glyph.centre - shift })) };
  });
}

/** The columns of a caret: those near its centre that are inked from top to bottom. */
function barOf({ width, height, data }: Ink, centre: number): { from: number; to: number } | undefined {
  const full: number[] = [];
  for (let x = Math.max(0, Math.floor(centre) - 2); x < Math.min(width, centre + 2.5); x++) {
    let inked = 0;
    for (let y = 1; y < height - 1; y++) if (data[y * width + x]! >= INKED / 2) inked++;
    if (inked >= (height - 2) * 0.92) full.push(x);
  }
  return full.length > 0 ? { from: full[0]!, to: full.at(-1)! + 1 } : undefined;
}
