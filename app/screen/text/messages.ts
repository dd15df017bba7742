import { bottomOf, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, inReadingOrder, middleX, overlapX, unionOf } from '../../desktop/spans.ts';
import type { TextLine } from '../../sight/text/reading.ts';

type Line = Pick<TextLine, 'text' | 'box' | 'sure'>;

/** Lines that are read as one: a banner, a toast or a dialog's text, however it wraps. */
export interface Message<L extends Line = TextLine> extends Line {
  readonly lines: readonly L[];
}

/** Whether `next` goes on from `line`: after a wide space, or on the line below with the same alignment. */
export function followsOn(line: FrameBox, next: FrameBox): boolean {
  const unit = Math.max(line.height, next.height);
  if (areLevel(line, next)) return next.x > line.x && next.x - rightOf(line) < 1.5 * unit;
  const drop = next.y - bottomOf(line);
  // An icon before the first line indents it.
  const aligned = Math.abs(line.x - next.x) < 3 * unit || Math.abs(middleX(line) - middleX(next)) < unit;
  const flushRight = Math.abs(rightOf(line) - rightOf(next)) < unit;
  return next.y > line.y && drop < 1.25 * unit && overlapX(line, next) > 0 && (aligned || flushRight);
}

/** Groups lines into messages, in reading order. */
export function messagesIn<L extends Line>(lines: readonly L[]): Message<L>[] {
  const groups: L[][] = [];
  for (const line of inReadingOrder(lines)) {
    const group = groups.findLast((earlier) => earlier.slice(-3).some(({ box }) => followsOn(box, line.box)));
    if (group) group.push(line);
    else groups.push([line]);
  }
  return groups.map((group) => ({
    lines: group,
    text: group.map(({ text }) => text).join(' '),
    box: unionOf(group.map(({ box }) => box)),
    sure: group.every(({ sure }) => sure),
  }));
}
