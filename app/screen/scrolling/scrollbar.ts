import { bottomOf, contains, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { holdsCentre, inLines, median, overlapY, unionOf } from '../../desktop/spans.ts';
import { levelAt } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import { panelsOf } from '../../sight/shapes/panels.ts';
import type { Scene } from '../../sight/scene.ts';
import { buttonAround } from '../boxes.ts';
import { formFieldsOf } from '../inputs/form.ts';
import { phrasesOf, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';

const MIN_ROWS = 3;
const FAINTEST_THUMB = 6;
/** In text heights: a bar reaches past the rows by their heading or its own arrows, and is no wider than this. */
const [OVERHANG, WIDEST_BAR] = [3.5, 2.2];

const wordsOf = (scene: Scene): Phrase[] => phrasesOf(scene).filter(({ text }) => /[\p{L}\d]{2}/u.test(text));

/** Whether something narrow moved in the point's column, too far from it to be a hover. */
function thumbMoved(before: Scene, after: Scene, { x, y }: FramePoint, span: FrameBox): boolean {
  const unit = unitOf(before);
  const changed = (column: number, row: number) =>
    Math.abs(levelAt(pageOf(before).luma, column, row) - levelAt(pageOf(after).luma, column, row)) >= FAINTEST_THUMB;
  const beside = x + WIDEST_BAR * unit;
  for (let row = Math.max(0, Math.round(span.y)); row < bottomOf(span); row++) {
    if (Math.abs(row - y) > unit && changed(x, row) && (beside >= after.bitmap.width || !changed(beside, row)))
      return true;
  }
  return false;
}

/**
 * Whether a press at this point worked an upright scrollbar. Bars are drawn in too many ways to know one at rest, so it
 * is told by its effect: other rows came into view on its left, and a thumb moved in its column.
 */
export function scrolledByBar(before: Scene, after: Scene, point: FramePoint, dragged: boolean): boolean {
  const unit = unitOf(before);
  const [old, now] = [wordsOf(before), wordsOf(after)];
  // A press that is taken for scrolling gets no step, so words under it or a dialog that goes rule that out.
  const isOnWords = old.some(
    ({ box }) => contains(grow(box, unit / 2), point) || contains(buttonAround(before, box)?.box ?? box, point),
  );
  if (isOnWords || panelsOf(pageOf(before)).length !== panelsOf(pageOf(after)).length) return false;
  const namesakes = ({ text, box }: Phrase) =>
    old.filter((other) => other.text === text && Math.abs(other.box.x - box.x) <= 2);
  const arrived = now.filter((phrase) => !namesakes(phrase).some(({ box }) => Math.abs(box.y - phrase.box.y) <= 2));
  const moved = arrived.filter(({ box }) => rightOf(box) < point.x);
  // What an arrow or an icon opens under itself reaches past it. A field of one line has no bar.
  if (arrived.some(({ box }) => box.x > point.x && box.x - point.x < 6 * unit)) return false;
  if (formFieldsOf(before).some((field) => contains(field, point))) return false;
  if (inLines(moved).length < MIN_ROWS || moved.every((phrase) => namesakes(phrase).length > 0)) return false;
  const rows = unionOf(moved.map(({ box }) => box));
  const stays = ({ text, box }: Phrase) =>
    now.some(
      (other) => other.text === text && Math.abs(other.box.y - box.y) <= 2 && Math.abs(other.box.x - box.x) <= 2,
    );
  if (
    inLines(old.filter((phrase) => holdsCentre(grow(rows, unit), phrase.box) && !stays(phrase))).length <
    MIN_ROWS - 1
  )
    return false;
  const span = grow({ ...rows, x: point.x - 1, width: 2 }, 0, OVERHANG * unit);
  const crosses = ({ box }: Phrase) => overlapY(box, rows) > 0 && box.x <= point.x && point.x <= rightOf(box);
  if (!contains(span, point) || [...old, ...now].some(crosses)) return false;
  const shifts = moved.flatMap((phrase) => {
    const [only, second] = namesakes(phrase);
    return only && !second ? [phrase.box.y - only.box.y] : [];
  });
  // An icon that deletes its row also moves rows up, but none above itself.
  const mayHaveDeleted = !dragged && (median(shifts) ?? 0) <= 0 && rows.y > point.y - 1.5 * unit;
  return !mayHaveDeleted && thumbMoved(before, after, point, span);
}
