import { createHash } from 'node:crypto';
import type { Bitmap } from '../../../desktop/frame.ts';
import type { Grey } from '../../../sight/pixels/grey.ts';
import { samePixels } from '../../../sight/pixels/change.ts';
import type { Glyph } from '../../../sight/text/recognition/glyphs.ts';
import type { Engines } from '../../../sight/text/recognition/line-reader.ts';
import { createReader } from '../../../sight/text/reader.ts';
import type { TextLine, TextReader } from '../../../sight/text/reading.ts';
import { Recent } from '../../../sight/text/recent.ts';
import type { Recogniser } from '../../../sight/text/recognition/recogniser.ts';
import { openEngines } from '../../../workers/reading.ts';
import type { Clock } from './clock.ts';

const MAX_LINES = 50_000;
const MAX_PICTURES = 12;

const keyOf = ({ width, data }: Grey) => `${width} ${createHash('sha1').update(data).digest('base64')}`;

/** Each line is put to the network alone, so its reading cannot depend on which seeds ran before. */
function memoised(recognise: Recogniser): Recogniser {
  const known = new Recent<Glyph[]>(MAX_LINES);
  return async (lines) => {
    const read: Glyph[][] = [];
    for (const line of lines) {
      const key = keyOf(line);
      const glyphs = known.get(key) ?? (await recognise([line]))[0]!;
      known.set(key, glyphs, 1);
      read.push(glyphs);
    }
    return read;
  };
}

let loading: Promise<Engines> | undefined;

/** The real recognisers, which remember every line of ink for the life of the process. */
export const loadEngines = (): Promise<Engines> =>
  (loading ??= openEngines().then(({ own, cyrillicAndGreek, ppocr }) => ({
    own: memoised(own),
    cyrillicAndGreek: memoised(cyrillicAndGreek),
    ppocr: memoised(ppocr),
  })));

/** The real reader, new for each trial. A reading takes simulated time, and a picture that comes back is read once. */
export function simulatedReader(engines: Engines, clock: Clock, readMs: number): TextReader {
  const reader = createReader(engines);
  const recent: { bitmap: Bitmap; options: string; lines: TextLine[] }[] = [];
  return {
    async read(bitmap, wanted) {
      const options = JSON.stringify(wanted ?? {});
      const known = recent.find((other) => other.options === options && samePixels(other.bitmap, bitmap));
      const lines = known?.lines ?? (await clock.hold(reader.read(bitmap, wanted)));
      if (!known && recent.unshift({ bitmap, options, lines }) > MAX_PICTURES) recent.pop();
      await clock.sleep(known ? 1 : readMs);
      return lines;
    },
  };
}
