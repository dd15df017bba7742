import { crop } from '../../desktop/frame.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { boundsOf, grow, intersection, union } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { greyOf, partOf } from '../../sight/pixels/grey.ts';
import { isFeatureless } from '../../sight/pictures/plane.ts';
import { outlines, withoutLabelled } from './outlines.ts';
import { partsOf } from './parts.ts';
import type { DecodedPicture } from './parts.ts';
import { isSamePlace, sight } from './sightings.ts';

export interface PictureTarget {
  readonly aim: FramePoint;
  /** The control: its frame, or the ink of one that has none. */
  readonly box: FrameBox;
  /** The window, when the bitmap shows more than it. */
  readonly window?: FrameBox;
}

/** How far the picture reaches from the control. One that cannot speak for itself takes its row's label along. */
const REACH = { left: 96, leftToLabel: 340, right: 64, vertical: 32 };
/** Of a larger control, only this much around the aim is kept, unless that is blank. */
const LARGEST = { width: 480, height: 120 };
/** A control this many times wider than high may be a field, whose content says nothing about which field it is. */
const FIELD_SHAPE = 3;

function cut(
  bitmap: Bitmap,
  { aim, box, window = boundsOf(bitmap) }: PictureTarget,
  reachLeft: number,
): DecodedPicture {
  const spot = { ...aim, width: 1, height: 1 };
  const nearAim = intersection(box, grow(spot, LARGEST.width, LARGEST.height / 2)) ?? spot;
  const kept = box.height > LARGEST.height && isFeatureless(partOf(greyOf(bitmap), grow(nearAim, -4))) ? box : nearAim;
  const wanted = {
    x: kept.x - reachLeft,
    y: kept.y - REACH.vertical,
    width: kept.width + reachLeft + REACH.right,
    height: kept.height + 2 * REACH.vertical,
  };
  // A menu or a dialog may hang out of its window.
  const limit = intersection(boundsOf(bitmap), union(window, grow(kept, 8))) ?? boundsOf(bitmap);
  const area = intersection(limit, union(wanted, spot)) ?? limit;
  return {
    bitmap: crop(bitmap, area),
    aim: { x: aim.x - area.x, y: aim.y - area.y },
    box: { x: box.x - area.x, y: box.y - area.y, width: box.width, height: box.height },
    origin: { x: area.x - window.x, y: area.y - window.y },
    window: { width: window.width, height: window.height },
  };
}

/** The one crop that a step keeps: the control, and as much around it as tells it from its twins. */
export function cutPicture(bitmap: Bitmap, aim: PictureTarget): DecodedPicture {
  const [close, wide] = [cut(bitmap, aim, REACH.left), cut(bitmap, aim, REACH.leftToLabel)];
  const isBlank = !partsOf(close).target;
  const alike = isBlank
    ? withoutLabelled(wide, { bitmap }, outlines(wide, { bitmap }, [], boundsOf(bitmap), 1))
    : sight(close, { bitmap }, boundsOf(bitmap), 1, 'grey').filter(({ unlike, faded }) => !unlike && !faded);
  if (alike.some((other) => !isSamePlace(other, aim))) return { ...wide, twins: true };
  return isBlank || aim.box.width > FIELD_SHAPE * aim.box.height ? wide : close;
}
