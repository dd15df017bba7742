import { union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { Glyph } from './recognition/glyphs.ts';
import { columnsOf, INKED } from './ink.ts';
import type { Ink } from './ink.ts';
import { confidenceOf, partingOf } from './recognition/pieces.ts';
import type { Piece } from './recognition/pieces.ts';
import type { Character, TextLine, Word } from './reading.ts';
import { isSureSpace, isSureWord } from './sureness.ts';

function boxBetween({ width, height, data, box }: Ink, from: number, to: number): FrameBox {
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let y = 1; y < height - 1; y++) {
    for (let x = Math.max(1, from); x < Math.min(width - 1, to); x++) {
      if (data[y * width + x]! < INKED) continue;
      if (x < left) left = x;
      if (x >= right) right = x + 1;
      if (y < top) top = y;
      bottom = y + 1;
    }
  }
  if (right === 0) return { ...box, x: box.x + Math.max(0, Math.min(box.width - 1, from - 1)), width: 1 };
  return { x: box.x + left - 1, y: box.y + top - 1, width: right - left, height: bottom - top };
}

const boxed = new WeakMap<Piece, ReadonlyMap<Glyph, FrameBox>>();

/** The box of each glyph that is not a space. */
export function boxesOf(piece: Piece): ReadonlyMap<Glyph, FrameBox> {
  if (!boxed.has(piece)) boxed.set(piece, measureBoxes(piece));
  return boxed.get(piece)!;
}

function measureBoxes({ ink, glyphs }: Piece): Map<Glyph, FrameBox> {
  const columns = columnsOf(ink);
  const drawn = glyphs.filter(({ text }) => text !== ' ');
  const boxes = new Map<Glyph, FrameBox>();
  let from = 0;
  for (const [at, glyph] of drawn.entries()) {
    const next = drawn[at + 1];
    const to = next ? Math.max(from + 1, partingOf(columns, glyph.centre, next.centre)) : ink.width;
    boxes.set(glyph, boxBetween(ink, from, to));
    from = to;
  }
  return boxes;
}

function wordOf(characters: Character[]): Word {
  const text = characters.map((character) => character.text).join('');
  return { text, box: characters.map(({ box }) => box).reduce(union), characters, sure: isSureWord(characters) };
}

/** `glyphs` are what the piece's own have since turned out to be. */
export function lineOf(piece: Piece, glyphs: readonly Glyph[]): TextLine {
  const boxes = boxesOf(piece);
  const spelt: Character[][] = [[]];
  for (const [at, { text, probability, alternatives, indistinct }] of glyphs.entries()) {
    const box = boxes.get(piece.glyphs[at]!);
    if (box) spelt.at(-1)!.push({ text, box, probability, alternatives, ...(indistinct && { indistinct }) });
    else spelt.push([]);
  }
  const words = spelt.filter((characters) => characters.length > 0).map(wordOf);
  const sure =
    words.every((word) => word.sure) && piece.glyphs.every((glyph) => glyph.text !== ' ' || isSureSpace(glyph));
  return {
    text: words.map(({ text }) => text).join(' '),
    box: piece.ink.box,
    words,
    confidence: confidenceOf(glyphs),
    sure,
  };
}

/** The line with only the given words. */
export function narrowedTo(line: TextLine, words: readonly Word[]): TextLine {
  if (words.length === line.words.length) return line;
  return {
    ...line,
    words,
    text: words.map(({ text }) => text).join(' '),
    box: words.map(({ box }) => box).reduce(union),
  };
}

/** Row by row, each from left to right. */
export function inReadingOrder(lines: readonly TextLine[]): TextLine[] {
  const middleOf = ({ box }: TextLine): number => box.y + box.height / 2;
  const rows: TextLine[][] = [];
  for (const line of lines.toSorted((a, b) => middleOf(a) - middleOf(b) || a.box.x - b.box.x)) {
    const first = rows.at(-1)?.[0];
    const reach = first ? Math.max(4, Math.min(first.box.height, line.box.height) * 0.6) : 0;
    if (first && middleOf(line) - middleOf(first) <= reach) rows.at(-1)!.push(line);
    else rows.push([line]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.box.x - b.box.x));
}
