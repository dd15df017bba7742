import { bottomOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { boxBetween, inLines, median, middleY, overlapX, overlapY, unionOf } from '../../desktop/spans.ts';
import { inkIn, levelAround, medianLevel } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Scene } from '../../sight/scene.ts';
import { hasShortThumb } from '../../sight/shapes/thumb.ts';
import { boxesAround } from '../boxes.ts';
import { isWorded, phrasesOf, phrasesWithin, unitOf } from '../text/phrases.ts';
import type { ScrollArea } from './areas.ts';

/**
 * Whether an area holds more than it shows. A scrollbar says `more`. Many are drawn only while they move, so one that
 * is not seen leaves it `unknown`, unless there is room to spare.
 */
export type Overflow = 'fits' | 'unknown' | 'more';

/** Fewer lines than this, with nothing under them, are a short table and not a window onto a long one. */
const MIN_SCROLLING_LINES = 5;

function pageOverflow(scene: Scene, page: FrameBox): Overflow {
  const unit = unitOf(scene);
  const strip = boxBetween(rightOf(page) - 2.5 * unit, page.y, rightOf(page), bottomOf(page));
  if (hasShortThumb(pageOf(scene), strip)) return 'more';
  const lowest = Math.max(page.y, ...phrasesWithin(scene, page).map(({ box }) => bottomOf(box)));
  return bottomOf(page) - lowest < 4 * unit ? 'unknown' : 'fits';
}

function listOverflow(scene: Scene, list: FrameBox, page: FrameBox): Overflow {
  const { luma, unit } = pageOf(scene);
  const lines = inLines(phrasesWithin(scene, list).filter(isWorded)).map((line) => unionOf(line.map(({ box }) => box)));
  if (lines.length < 2) return 'unknown';
  const rows = unionOf(lines);
  const pitch = median(lines.slice(1).map((line, at) => middleY(line) - middleY(lines[at]!))) ?? 0;
  const neighbours = phrasesOf(scene).filter(
    (phrase) => isWorded(phrase) && phrase.box.x > rightOf(rows) + unit && overlapY(phrase.box, rows) > 0,
  );
  // Buttons that repeat from row to row are part of the list.
  const apart = neighbours.filter(({ box }) => neighbours.filter((other) => overlapX(other.box, box) > 0).length < 3);
  const frame = boxesAround(scene, rows).find(({ cell }) => !cell)?.box;
  const right = Math.min(
    frame ? rightOf(frame) + 2.5 * unit : Infinity,
    rightOf(page),
    ...apart.map(({ box }) => box.x),
  );
  const span = unionOf([grow(rows, 0, pitch / 2), frame ?? rows]);
  // A shaded heading that runs on past the last column looks like a thumb at the top of its track.
  const [first = rows, second = rows] = lines;
  const top = Math.abs(levelAround(luma, first) - levelAround(luma, second)) > 6 ? second.y : span.y;
  if (hasShortThumb(pageOf(scene), boxBetween(rightOf(rows), top, right, bottomOf(span)))) return 'more';
  const isOwnFrame = frame && rows.y - frame.y < 2 * pitch && bottomOf(frame) < bottomOf(page) - unit;
  const spare = bottomOf(rows) + 1.5 * pitch;
  const room = boxBetween(
    rows.x,
    bottomOf(rows) + pitch / 2 + 2,
    rightOf(rows),
    isOwnFrame ? bottomOf(frame) - 4 : spare,
  );
  const isBlank = phrasesWithin(scene, room).length === 0 && inkIn(luma, room, medianLevel(luma, room)).contrast < 30;
  // A list that was scrolled to its end has no room for a whole row either.
  if (isOwnFrame) return spare < bottomOf(frame) && isBlank ? 'fits' : 'unknown';
  return lines.length < MIN_SCROLLING_LINES && spare < bottomOf(page) && isBlank ? 'fits' : 'unknown';
}

export const overflowOf = (scene: Scene, { box, isPage }: ScrollArea, page: FrameBox): Overflow =>
  isPage ? pageOverflow(scene, box) : listOverflow(scene, box, page);
