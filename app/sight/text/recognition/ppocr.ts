import { decodeGlyphs } from './glyphs.ts';
import type { Glyph } from './glyphs.ts';
import type { Grey } from '../../pixels/grey.ts';
import type { Model, Recogniser } from './recogniser.ts';
import { resize } from './resize.ts';

const HEIGHT = 48;
const TEXT_HEIGHT = 38;
const SIDE = 12;
/** Its attention layers grow with the square of the width. */
const WIDEST = 3200;

/** PP-OCR's classes are a blank, the lines of its dictionary and a space. */
export function ppocrClasses(dictionary: string): string[] {
  return ['', ...dictionary.split(/\r?\n/).filter((line) => line !== ''), ' '];
}

/** The second engine. It is loaded when first needed: most windows never need it. */
export function ppocrRecogniser(load: () => Promise<Model>): Recogniser {
  let model: Promise<Model> | undefined;
  return async (lines) => {
    const read: Glyph[][] = [];
    for (const line of lines) read.push(await readLine(await (model ??= load()), line));
    return read;
  };
}

async function readLine({ network, classes }: Model, line: Grey): Promise<Glyph[]> {
  const scale = TEXT_HEIGHT / Math.max(line.height, 11);
  const picture = resize(line, {
    width: Math.min(WIDEST, Math.ceil(line.width * scale)),
    height: Math.round(line.height * scale),
  });
  const width = Math.ceil((picture.width + 2 * SIDE) / 8) * 8;
  const plane = HEIGHT * width;
  const data = new Float32Array(3 * plane).fill(1);
  const corner = ((HEIGHT - picture.height) >> 1) * width + SIDE;
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++)
      data[corner + y * width + x] = 1 - picture.data[y * picture.width + x]! / 127.5;
  }
  data.copyWithin(plane, 0, plane).copyWithin(2 * plane, 0, plane);
  const output = await network.run({ data, shape: [1, 3, HEIGHT, width] });
  const step = width / output.shape[1]!;
  return decodeGlyphs({
    probabilities: output.data,
    classes,
    fine: false,
    columnAt: (frame) => (((frame + 0.5) * step - SIDE) * line.width) / picture.width,
  });
}
