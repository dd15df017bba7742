import { rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, overlapX } from '../../desktop/spans.ts';
import type { TextLine } from '../text/reading.ts';

/** In rows: how far over its field a prompt may stand. */
const MAX_RISE = 2;

/** The text before a field in its row, or else a prompt that stands over it alone. `texts` are in reading order. */
export function labelOf(
  field: FrameBox,
  texts: readonly TextLine[],
  fields: readonly FrameBox[],
): TextLine | undefined {
  const others = fields.filter((other) => other !== field);
  const before = texts.findLast(({ box }) => areLevel(box, field) && box.x < field.x);
  const isBetween = (other: FrameBox) => areLevel(other, field) && other.x < field.x && rightOf(other) > before!.box.x;
  if (before && !others.some(isBetween)) return before;
  const above = { ...field, y: field.y - MAX_RISE * field.height, height: MAX_RISE * field.height };
  const prompt = texts.findLast(({ box }) => areLevel(box, above) && overlapX(box, field) > 0);
  // The heading of a column of fields labels none of them.
  const isRival = (other: FrameBox) =>
    areLevel(other, prompt!.box) || (other.x === field.x && Math.abs(other.y - field.y) <= field.height + 1);
  return prompt && !others.some(isRival) ? prompt : undefined;
}
