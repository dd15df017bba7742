import { boundsOf, encloses, grow } from '../desktop/geometry.ts';
import type { FrameBox, FramePoint, Size } from '../desktop/geometry.ts';
import { median } from '../desktop/spans.ts';
import { looseKey, wordsOf } from '../values/text.ts';
import type { TraceLine } from './model.ts';

export type ReadText = Pick<TraceLine, 'text' | 'box'>;

/** Texts are compared, and not pixels, which a hover, a theme or a remote session changes everywhere. */
export interface Difference {
  /** Where the earlier picture's corner lies in the later one. */
  readonly offset: FramePoint;
  /** In the earlier picture. */
  readonly gone: readonly ReadText[];
  /** In the later picture. */
  readonly added: readonly ReadText[];
}

export interface Earlier {
  readonly lines: readonly ReadText[];
  /** Set where it is only a part of its window: where that was cut, and how large. */
  readonly cut?: FrameBox;
}

/** A text this near a picture's edge may have lost letters. */
const EDGE = 3;

const keysOf = ({ text }: ReadText) => wordsOf(text).map(looseKey);
const isLegible = (line: ReadText) => keysOf(line).join('').length > 1;

function offsetBetween(earlier: readonly ReadText[], later: readonly ReadText[], usual: FramePoint): FramePoint {
  const only = (lines: readonly ReadText[], text: string) => {
    const [first, second] = lines.filter((line) => line.text === text);
    return second ? undefined : first;
  };
  const moves = earlier.flatMap(({ text, box }) => {
    const now = only(earlier, text) && only(later, text);
    return now ? [{ x: now.box.x - box.x, y: now.box.y - box.y }] : [];
  });
  const [x = usual.x, y = usual.y] = [median(moves.map((move) => move.x)), median(moves.map((move) => move.y))];
  return { x: Math.round(x), y: Math.round(y) };
}

function missingFrom(others: readonly ReadText[], values: readonly string[]): (line: ReadText) => boolean {
  const known = new Set([...others.flatMap(keysOf), ...values.flatMap(wordsOf).map(looseKey)]);
  return (line) => isLegible(line) && keysOf(line).some((key) => !known.has(key));
}

/** `values` are what the runs typed, which is meant to differ. */
export function differenceOf(
  { lines, cut }: Earlier,
  later: readonly ReadText[],
  values: readonly string[] = [],
): Difference {
  const within = (size: Size, corner: FramePoint) => (line: ReadText) =>
    encloses(grow({ ...boundsOf(size), ...corner }, -EDGE), line.box);
  const whole = cut ? lines.filter(within(cut, { x: 0, y: 0 })) : lines;
  const offset = offsetBetween(whole.filter(isLegible), later, cut ?? { x: 0, y: 0 });
  return {
    offset,
    gone: whole.filter(missingFrom(later, values)),
    added: (cut ? later.filter(within(cut, offset)) : later).filter(missingFrom(lines, values)),
  };
}
