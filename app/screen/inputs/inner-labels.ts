import { bottomOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { inLines, median, middleY } from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import { drawnAs } from '../boxes.ts';
import { isHint, isMuted } from '../text/appearance.ts';
import { isWorded, phrasesWithin, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';

const rowsIn = (scene: Scene, box: FrameBox): Phrase[][] => inLines(phrasesWithin(scene, box).filter(isWorded));

/** The small label that floats over the value inside a field. */
export function floatingLabel(scene: Scene, box: FrameBox): Phrase | undefined {
  const rows = rowsIn(scene, box);
  const [top, value] = [rows[0]?.[0], rows[1]?.[0]];
  const unit = unitOf(scene);
  if (!top || rows.length > 2 || box.height > 5.6 * unit || middleY(top.box) > middleY(box) - unit * 0.4)
    return undefined;
  const faint = isHint(scene, top.box);
  return faint ||
    (value &&
      top.box.height / top.text.length < value.box.height &&
      top.box.width / top.text.length < (0.9 * value.box.width) / value.text.length)
    ? top
    : undefined;
}

/** The grey label of an empty field, which has room to float up when a value comes. */
export function restingLabel(scene: Scene, box: FrameBox): Phrase | undefined {
  const [label, other] = rowsIn(scene, box).flat();
  const unit = unitOf(scene);
  const hasRoom =
    box.height > 3.2 * unit ||
    (label && bottomOf(box) - bottomOf(label.box) > label.box.height * 1.1 && drawnAs(scene, box)?.underlined);
  const isAtStart = label && label.box.x - box.x < 4.5 * unit && label.box.y - box.y < 3 * unit;
  return isAtStart && !other && hasRoom && /\p{L}{2}/u.test(label.text) && isMuted(scene, label.box)
    ? label
    : undefined;
}

/** Whether a field is high enough for several lines. A field of one line may be as high, but centres its text. */
export function holdsSeveralLines(scene: Scene, field: FrameBox): boolean {
  const lineHeight = median(scene.lines.filter(isWorded).map(({ box }) => box.height)) ?? Infinity;
  if (field.height <= 4 * lineHeight) return false;
  const rows = rowsIn(scene, field).map(([first]) => first!.box);
  const inner = rows.filter((row) => row.y > field.y);
  const isCentred = inner.length === 1 && Math.abs(middleY(inner[0]!) - middleY(field)) < lineHeight / 2;
  return !isCentred && !(rows.length === 2 && floatingLabel(scene, field));
}
