import { createHash } from 'node:crypto';
import type { Bitmap } from '../../../desktop/frame.ts';
import { boundsOf, grow, intersection, union } from '../../../desktop/geometry.ts';
import type { FrameBox } from '../../../desktop/geometry.ts';
import type { SystemOcrPort, SystemWord } from '../../../desktop/system-ocr.ts';
import { toGrey } from '../../pixels/grey.ts';
import type { Grey } from '../../pixels/grey.ts';
import { clip, medianLevel } from '../../pixels/luma.ts';
import { UNKNOWN } from './alphabet.ts';
import type { TextLine, TextReader, Word } from '../reading.ts';
import { Recent } from '../recent.ts';
import { resize } from './resize.ts';

/** Windows reads small text badly, and no picture under 40 pixels a side. */
const LINE_HEIGHT = 40;
const MARGIN = 20;
const LINES_REMEMBERED = 5_000;
/** The system gives no odds, so each character gets these, at which no word is sure and no identifier leads by a margin. */
const GUESS = { probability: 0.6, alternatives: [{ text: UNKNOWN, probability: 0.4 }] };
const BEYOND_LATIN = /(?!\p{Script=Latin})\p{L}/u;
/** Windows makes a word of each such character. */
const UNSPACED = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}ー]+$/u;

/** The line enlarged, dark on light, with a margin. */
function sheetOf(line: Grey, scale: number): Bitmap {
  const large = resize(line, { width: Math.round(line.width * scale), height: Math.round(line.height * scale) });
  const paper = medianLevel(line, boundsOf(line));
  const pixelOf = (level: number) => 0xff000000 | (0x010101 * (paper < 128 ? 255 - level : level));
  const [width, height] = [large.width + 2 * MARGIN, large.height + 2 * MARGIN];
  const pixels = new Int32Array(width * height).fill(pixelOf(paper));
  for (const [at, level] of large.data.entries())
    pixels[(MARGIN + Math.floor(at / large.width)) * width + MARGIN + (at % large.width)] = pixelOf(level);
  return { width, height, data: new Uint8Array(pixels.buffer) };
}

function joinUnspaced(words: readonly SystemWord[]): SystemWord[] {
  const joined: SystemWord[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    if (last && UNSPACED.test(last.text + word.text))
      joined[joined.length - 1] = { text: last.text + word.text, box: union(last.box, word.box) };
    else joined.push(word);
  }
  return joined;
}

function wordOf(text: string, box: FrameBox): Word {
  const letters = [...text];
  const width = box.width / letters.length;
  const characters = letters.map((letter, at) => ({
    ...GUESS,
    text: letter,
    box: { ...box, x: box.x + at * width, width },
  }));
  return { text, box, characters, sure: false };
}

/** Gives a line as the system reads it, or undefined where it reads nothing. */
function lineRereader(system: SystemOcrPort) {
  const known = new Recent<SystemWord[]>(LINES_REMEMBERED);
  return async (bitmap: Bitmap, line: TextLine): Promise<TextLine | undefined> => {
    const area = clip(bitmap, grow(line.box, 2));
    if (!area) return undefined;
    const [grey, scale] = [toGrey(bitmap, area), Math.min(4, LINE_HEIGHT / area.height)];
    const key = `${grey.width} ${createHash('sha1').update(grey.data).digest('base64')}`;
    const read = known.get(key) ?? joinUnspaced(await system.read(sheetOf(grey, scale)));
    known.set(key, read, 1);
    const words = read.flatMap(({ text, box }) => {
      const columns = { x: Math.round(area.x + (box.x - MARGIN) / scale), width: Math.round(box.width / scale) };
      const inLine = intersection(line.box, { ...line.box, ...columns });
      return inLine && text !== '' ? wordOf(text, inLine) : [];
    });
    const text = words.map((word) => word.text).join(' ');
    return text ? { text, box: line.box, words, confidence: GUESS.probability, sure: false } : undefined;
  };
}

/** Finds lines with the reader, and has the system read every one of them. */
export function systemReader(reader: TextReader, system: SystemOcrPort): TextReader {
  const reread = lineRereader(system);
  return {
    async read(bitmap, options) {
      const lines: (TextLine | undefined)[] = [];
      for (const line of await reader.read(bitmap, options)) lines.push(await reread(bitmap, line));
      return lines.filter((line) => line !== undefined);
    },
  };
}

/** Puts to the system only the lines in a script that the reader lacks. After one fault it is never asked again. */
export function withSystemScripts(reader: TextReader, system: SystemOcrPort): TextReader {
  const reread = lineRereader(system);
  let works = true;

  async function improved(bitmap: Bitmap, line: TextLine): Promise<TextLine> {
    // One unknown letter alone is far more often an icon.
    if (!works || line.text.split(UNKNOWN).length <= 2) return line;
    const other = await reread(bitmap, line).catch(() => void (works = false));
    return other && BEYOND_LATIN.test(other.text) ? other : line;
  }

  return {
    async read(bitmap, options) {
      const lines: TextLine[] = [];
      for (const line of await reader.read(bitmap, options)) lines.push(await improved(bitmap, line));
      return lines;
    },
  };
}
