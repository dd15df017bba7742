import { RepriseError } from '../../desktop/errors.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { areaOf, boundsOf, centreOf, contains, encloses, grow, intersection, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { differences } from './differences.ts';
import { digitTeller } from './correction/digits.ts';
import { exampleTeller } from './correction/examples.ts';
import { CONTEXT, findAround } from './finding/find-around.ts';
import { lineReader } from './recognition/line-reader.ts';
import type { Engines } from './recognition/line-reader.ts';
import { inReadingOrder, lineOf, narrowedTo } from './lines.ts';
import { mayHaveLetters } from './recognition/other-scripts.ts';
import type { Piece } from './recognition/pieces.ts';
import type { OcrEngine, ReadOptions, TextLine, TextReader } from './reading.ts';
import { Recent } from './recent.ts';
import { isNoise, withoutLoneStems } from './correction/scraps.ts';
import { holdsOtherScript, scriptTeller } from './correction/word-scripts.ts';
import { zeroTeller } from './correction/zeros.ts';

/** Three 4K screens side by side, with room to spare. */
export const MAX_PIXELS = 50_000_000;
const REMEMBERED_BYTES = 48 * 2 ** 20;
const BYTES_A_FIND = 4096;
/** The least step of brightness that counts as an edge, at each zoom. */
const FAINTEST = { 1: 16, 2: 10, 3: 7 };
/** A change may join a line, or part it, from this far to its side. */
const REACH = 24;
/** A closer look at this few lines, as at one field, is worth trying in every script. */
const CLOSE_UP = 2;

/** A line of ink, and the texts that it turned out to hold. */
interface Find {
  readonly box: FrameBox;
  readonly pieces: readonly Piece[];
  readonly lines: readonly TextLine[];
}

interface LastReading {
  readonly bitmap: Bitmap;
  readonly finds: readonly Find[];
}

type Zoom = NonNullable<ReadOptions['zoom']>;

export function createReader(engines: Engines, engine: OcrEngine = 'auto'): TextReader {
  const readInks = lineReader(engines, engine);
  // The last look at each size of picture, which in practice is each window.
  const lastReadings = new Recent<LastReading>(REMEMBERED_BYTES);

  /** `elsewhere` is what else the window is known to hold. */
  async function readPart(bitmap: Bitmap, part: FrameBox, zoom: Zoom, elsewhere: readonly Find[]): Promise<Find[]> {
    const inks = findAround(bitmap, part, FAINTEST[zoom]);
    const known = elsewhere.flatMap(({ pieces }) => pieces);
    const read = await readInks(inks, zoom, false);
    const hasOtherScript = (pieces: readonly Piece[]) => pieces.some(({ glyphs }) => holdsOtherScript(glyphs));
    const isCloseUp = zoom > 1 && inks.length <= CLOSE_UP;
    if (isCloseUp || read.some(hasOtherScript) || hasOtherScript(known)) {
      const latin = [...read.keys()].filter(
        (at) => !hasOtherScript(read[at]!) && read[at]!.some(({ glyphs }) => mayHaveLetters(glyphs)),
      );
      const again = await readInks(
        latin.map((at) => inks[at]!),
        zoom,
        true,
      );
      for (const [index, at] of latin.entries()) read[at] = again[index]!;
    }
    const settled = settler([...read.flat(), ...known]);
    return read.map((pieces, at) => ({
      box: inks[at]!.box,
      pieces,
      lines: pieces.map(settled).filter((line) => !isNoise(line)),
    }));
  }

  async function readWhole(bitmap: Bitmap, zoom: Zoom, last: LastReading | undefined): Promise<readonly Find[]> {
    const changes = last && differences(last.bitmap, bitmap).map((change) => grow(change, REACH, 3));
    const cost = changes?.reduce((area, change) => area + areaOf(grow(change, CONTEXT)), 0) ?? Infinity;
    if (!last || !changes || cost > areaOf(bitmap) * 0.8) return readPart(bitmap, boundsOf(bitmap), zoom, []);
    let { finds } = last;
    for (const change of changes) {
      const part = finds.reduce((all, { box }) => (intersection(box, change) ? union(all, box) : all), change);
      const kept = finds.filter(({ box }) => !intersection(box, part));
      const fresh = await readPart(bitmap, part, zoom, kept);
      const beyond = fresh.filter(({ box }) => !encloses(part, box));
      finds = [...kept.filter(({ box }) => !beyond.some((other) => contains(other.box, centreOf(box)))), ...fresh];
    }
    return finds;
  }

  return {
    async read(bitmap: Bitmap, { region, zoom = 1 }: ReadOptions = {}): Promise<TextLine[]> {
      checkBitmap(bitmap);
      if (!intersection(boundsOf(bitmap), region ?? boundsOf(bitmap))) return [];
      const key = `${bitmap.width}×${bitmap.height} ${zoom}`;
      const last = lastReadings.get(key);
      if (region) {
        const elsewhere = last?.finds.filter(({ box }) => !intersection(box, region)) ?? [];
        return linesOf(await readPart(bitmap, region, zoom, elsewhere), elsewhere).flatMap((line) => {
          const words = line.words.filter(({ box }) => contains(region, centreOf(box)));
          return words.length > 0 ? narrowedTo(line, words) : [];
        });
      }
      const finds = await readWhole(bitmap, zoom, last);
      lastReadings.set(key, { bitmap, finds }, bitmap.data.length + finds.length * BYTES_A_FIND);
      return linesOf(finds, []);
    },
  };
}

/** Makes a piece a line, with the doubts settled that the rest of the window can settle. */
function settler(window: readonly Piece[]): (piece: Piece) => TextLine {
  const tellers = [zeroTeller(window), digitTeller(window), exampleTeller(window)];
  const spelt = scriptTeller(window);
  return (piece) => {
    const told = tellers.map((tell) => tell(piece));
    const revised = piece.glyphs.map(
      (glyph, at) => told.find(({ glyphs }) => glyphs[at] !== glyph)?.glyphs[at] ?? glyph,
    );
    return lineOf(piece, spelt(revised));
  };
}

function linesOf(finds: readonly Find[], elsewhere: readonly Find[]): TextLine[] {
  const lines = finds.flatMap((find) => find.lines);
  return inReadingOrder(withoutLoneStems(lines, [...lines, ...elsewhere.flatMap((find) => find.lines)]));
}

function checkBitmap({ width, height, data }: Bitmap): void {
  const size = `${width}×${height}`;
  if (width * height > MAX_PIXELS) {
    throw new RepriseError(
      'INVALID_ARGS',
      `A picture of ${size} is too large to read. The limit is ${MAX_PIXELS / 1e6} million pixels.`,
    );
  }
  if (![width, height].every((side) => Number.isInteger(side) && side >= 0) || data.length !== width * height * 4) {
    throw new RepriseError(
      'INVALID_ARGS',
      `The picture is damaged: it should be ${size} but holds ${data.length} bytes.`,
    );
  }
}
