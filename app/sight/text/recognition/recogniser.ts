import type { Network } from '../../../desktop/networks.ts';
import { decodeGlyphs } from './glyphs.ts';
import type { Glyph } from './glyphs.ts';
import type { Grey } from '../../pixels/grey.ts';
import { resize } from './resize.ts';

/** Reads lines of ink. */
export type Recogniser = (lines: readonly Grey[]) => Promise<Glyph[][]>;

export interface Model {
  readonly network: Network;
  /** What each output class stands for. The first is CTC's blank. */
  readonly classes: readonly string[];
}

// The network's input, as resources/recogniser/recipe prepares it for training.
const HEIGHT = 24;
const MAX_ENLARGED = 2;
const SIDE = 4;
const BETWEEN = 16;
const PIXELS_A_FRAME = 2;
/** Short enough for the network's features to stay in the processor's cache. */
const STRIP_WIDTH = 2048;

interface Placed {
  readonly picture: Grey;
  readonly scale: number;
  readonly start: number;
  readonly width: number;
}

/** Our own engine. Lines of any width are laid end to end in strips, so no time goes on padding. */
export function ownRecogniser(model: Model): Recogniser {
  return async (lines) => {
    const read: Glyph[][] = [];
    let strip: Placed[] = [];
    let start = SIDE;
    for (const [index, line] of lines.entries()) {
      const scale = Math.min(MAX_ENLARGED, HEIGHT / line.height);
      const picture = resize(line, {
        width: Math.max(1, Math.round(line.width * scale)),
        height: Math.round(line.height * scale),
      });
      const width = Math.ceil((picture.width + 2 * SIDE) / 4) * 4;
      strip.push({ picture, scale: picture.width / line.width, start, width });
      start += width + BETWEEN;
      if (start < STRIP_WIDTH && index < lines.length - 1) continue;
      read.push(...(await readStrip(model, strip, start - BETWEEN + SIDE)));
      [strip, start] = [[], SIDE];
    }
    return read;
  };
}

async function readStrip({ network, classes }: Model, strip: readonly Placed[], total: number): Promise<Glyph[][]> {
  // The network keeps lines apart wherever it finds -1, so a line reads the same whatever its neighbours.
  const data = new Float32Array(HEIGHT * total).fill(-1, 0, total);
  for (const { picture, start, width } of strip) {
    data.fill(0, start, start + width);
    const corner = ((HEIGHT - picture.height) >> 1) * total + start + SIDE;
    for (let y = 0; y < picture.height; y++) {
      for (let x = 0; x < picture.width; x++) data[corner + y * total + x] = picture.data[y * picture.width + x]! / 255;
    }
  }
  const output = await network.run({ data, shape: [1, 1, HEIGHT, total] });
  const offsetOf = (x: number): number => (x / PIXELS_A_FRAME) * classes.length;
  return strip.map(({ scale, start, width }) =>
    decodeGlyphs({
      probabilities: output.data.subarray(offsetOf(start), offsetOf(start + width)),
      classes,
      fine: true,
      columnAt: (frame) => ((frame + 0.5) * PIXELS_A_FRAME - SIDE) / scale,
    }),
  );
}
