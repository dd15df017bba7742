import { createHash } from 'node:crypto';
import type { Glyph } from './glyphs.ts';
import type { Ink } from '../ink.ts';
import { withLikelyCase } from '../correction/letter-case.ts';
import { foreignCount, isOpenToMerging, mergeReadings, withoutForeign } from './merge.ts';
import { withOtherScripts } from './other-scripts.ts';
import { confidenceOf, piecesOf } from './pieces.ts';
import type { Piece } from './pieces.ts';
import type { OcrEngine } from '../reading.ts';
import { Recent } from '../recent.ts';
import type { Recogniser } from './recogniser.ts';
import { resize } from './resize.ts';
import { withDottedStems } from '../correction/stems.ts';

export interface Engines {
  readonly own: Recogniser;
  readonly cyrillicAndGreek: Recogniser;
  readonly ppocr: Recogniser;
}

/** Gives the texts in each line of ink. With `mixed`, any line with letters may be Cyrillic or Greek. */
export type LineReader = (inks: readonly Ink[], zoom: number, mixed: boolean) => Promise<Piece[][]>;

const CACHE_BYTES = 24 * 2 ** 20;
const BYTES_A_GLYPH = 200;
/** PP-OCR takes as long for one line as ours for thirty, so a look asks it about the most doubtful only. */
const MAX_SECOND_OPINIONS = 12;
/** The recogniser sees anything taller at its full height already. */
const TALLEST_TO_ENLARGE = 9;
const OPERATOR_WIDTH = 12;

const keyOf = ({ width, data }: Ink, zoom: number, mixed: boolean): string =>
  `${zoom} ${mixed} ${width} ${createHash('sha1').update(data).digest('base64')}`;

function moved(pieces: readonly Piece[], x: number, y: number): Piece[] {
  return pieces.map(({ ink, glyphs }) => ({
    glyphs,
    ink: { ...ink, box: { ...ink.box, x: ink.box.x + x, y: ink.box.y + y } },
  }));
}

/** Remembers lines by the hash of their ink, so the same text costs nothing wherever and in whatever colours it turns up. */
export function lineReader(engines: Engines, engine: OcrEngine): LineReader {
  const cache = new Recent<Piece[]>(CACHE_BYTES);

  async function readAfresh(inks: readonly Ink[], zoom: number, mixed: boolean): Promise<Piece[][]> {
    const asks = mixed ? 'letters' : zoom > 1 ? 'foreignLetters' : 'foreignWords';
    const recognise =
      engine === 'ppocr' ? engines.ppocr : withOtherScripts(engines.own, engines.cyrillicAndGreek, asks);
    const glyphs = await withLargeOperators(inks, await recognise(inks), engines.own);
    let lines = inks.map((ink, at) => piecesOf(ink, glyphs[at]!));
    // What stood beside a text shrank it in the recogniser's eye, so it is read again alone.
    const shrunk = lines.flatMap((pieces, at) => pieces.filter((piece) => wasCrowded(piece, inks[at]!)));
    lines = replaced(lines, await readAgain(shrunk, recognise, 1, 1.5));
    if (zoom > 1) {
      const small = lines
        .flat()
        .filter(
          ({ ink, glyphs }) =>
            ink.box.height >= 4 && ink.box.height <= TALLEST_TO_ENLARGE && confidenceOf(glyphs) < 0.9,
        );
      lines = replaced(lines, await readAgain(small, recognise, zoom, 1));
    }
    if (engine === 'auto') lines = replaced(lines, await secondOpinions(lines.flat(), engines.ppocr, zoom));
    return lines.map((pieces) =>
      pieces.map(({ ink, glyphs }) => ({ ink, glyphs: withLikelyCase(withDottedStems(ink, withoutForeign(glyphs))) })),
    );
  }

  return async (inks, zoom, mixed) => {
    const keys = inks.map((ink) => keyOf(ink, zoom, mixed));
    const known = new Map(keys.map((key) => [key, cache.get(key)]));
    const fresh = new Map(inks.flatMap((ink, at) => (known.get(keys[at]!) ? [] : [[keys[at]!, ink] as const])));
    const read = fresh.size > 0 ? await readAfresh([...fresh.values()], zoom, mixed) : [];
    for (const [at, [key, { box }]] of [...fresh].entries()) {
      const pieces = moved(read[at]!, -box.x, -box.y);
      known.set(key, pieces);
      cache.set(
        key,
        pieces,
        pieces.reduce(
          (bytes, { ink, glyphs }) => bytes + ink.data.length + (glyphs.length + 2) * BYTES_A_GLYPH,
          BYTES_A_GLYPH,
        ),
      );
    }
    return inks.map(({ box }, at) => moved(known.get(keys[at]!)!, box.x, box.y));
  };
}

const replaced = (lines: Piece[][], changes: Map<Piece, Piece[]>): Piece[][] =>
  lines.map((pieces) => pieces.flatMap((piece) => changes.get(piece) ?? piece));

/** The recogniser knows a lone operator best at the size of ordinary text, so a large doubtful one is shrunk to that. */
async function withLargeOperators(inks: readonly Ink[], read: Glyph[][], recognise: Recogniser): Promise<Glyph[][]> {
  const large = [...inks.entries()].filter(([at, { box }]) => {
    const glyphs = read[at]!;
    const square = box.width >= 12 && box.width >= box.height * 0.9 && box.width <= box.height * 2.5;
    return square && glyphs.length <= 2 && (glyphs.length === 0 || confidenceOf(glyphs) < 0.7);
  });
  const shrunk = await recognise(
    large.map(([, ink]) =>
      resize(ink, { width: OPERATOR_WIDTH, height: Math.round((ink.height * OPERATOR_WIDTH) / ink.width) }),
    ),
  );
  for (const [index, [at, ink]] of large.entries()) {
    const [glyph, ...more] = shrunk[index]!;
    if (glyph && more.length === 0 && '+×÷=±'.includes(glyph.text) && glyph.probability >= 0.8)
      read[at] = [{ ...glyph, centre: ink.width / 2 }];
  }
  return read;
}

function wasCrowded({ ink, glyphs }: Piece, line: Ink): boolean {
  if (glyphs.some(({ besideMark, probability }) => besideMark && probability < 0.85)) return false;
  return (
    ink !== line && (line.height - ink.height >= 4 || ink.contrast < line.contrast * 0.7 || confidenceOf(glyphs) < 0.97)
  );
}

/** New readings of the pieces, where they are surer. `favour` is how much the new one's confidence counts. */
async function readAgain(
  pieces: readonly Piece[],
  recognise: Recogniser,
  zoom: number,
  favour: number,
): Promise<Map<Piece, Piece[]>> {
  const read = await recognise(
    pieces.map(({ ink }) => (zoom === 1 ? ink : resize(ink, { width: ink.width * zoom, height: ink.height * zoom }))),
  );
  const changes = new Map<Piece, Piece[]>();
  for (const [at, piece] of pieces.entries()) {
    const glyphs = read[at]!.map((glyph) => ({ ...glyph, centre: glyph.centre / zoom }));
    if (glyphs.length > 0 && confidenceOf(glyphs) * favour > confidenceOf(piece.glyphs))
      changes.set(piece, piecesOf(piece.ink, glyphs));
  }
  return changes;
}

async function secondOpinions(pieces: readonly Piece[], ppocr: Recogniser, zoom: number): Promise<Map<Piece, Piece[]>> {
  // At first sight one foreign letter alone is far more often an icon.
  const foreign = pieces.filter(({ glyphs }) => foreignCount(glyphs) >= (zoom > 1 ? 1 : 2));
  const doubtful = pieces
    .filter(({ glyphs }) => zoom > 1 && foreignCount(glyphs) === 0 && glyphs.some(isOpenToMerging))
    .sort((a, b) => confidenceOf(a.glyphs) - confidenceOf(b.glyphs));
  const asked = [...foreign, ...doubtful.slice(0, MAX_SECOND_OPINIONS)];
  const read = await ppocr(asked.map(({ ink }) => ink));
  return new Map(
    asked.map((piece, at) => [piece, piecesOf(piece.ink, mergeReadings(piece.glyphs, read[at]!, piece.ink.height))]),
  );
}
