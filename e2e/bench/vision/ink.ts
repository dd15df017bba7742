import type { Bitmap } from '../../../app/desktop/frame.ts';
import { boundsOf, intersection } from '../../../app/desktop/geometry.ts';
import type { FrameBox } from '../../../app/desktop/geometry.ts';

/** Programs give a widget's whole place. What is drawn in it is whatever differs from its commonest grey. */
export function inkIn(picture: Bitmap, place: FrameBox, contrast = 40) {
  const box = intersection(boundsOf(picture), place);
  if (!box) return undefined;
  const greys = new Uint8Array(box.width * box.height).map((_, index) => {
    const at = ((box.y + Math.floor(index / box.width)) * picture.width + box.x + (index % box.width)) * 4;
    return (picture.data[at] + 2 * picture.data[at + 1] + picture.data[at + 2]) / 4;
  });
  const counts = new Array(256).fill(0);
  for (const grey of greys) counts[grey]++;
  const paper = counts.indexOf(Math.max(...counts));

  const [columns, rows] = [new Array(box.width).fill(0), new Array(box.height).fill(0)];
  greys.forEach((grey, index) => {
    if (Math.abs(grey - paper) < contrast) return;
    columns[index % box.width] = rows[Math.floor(index / box.width)] = 1;
  });
  const [left, right, top, bottom] = [columns.indexOf(1), columns.lastIndexOf(1), rows.indexOf(1), rows.lastIndexOf(1)];
  if (left < 0) return undefined;
  const all = { x: box.x + left, y: box.y + top, width: right + 1 - left, height: bottom + 1 - top };
  return {
    all,
    /** How wide the first shape is. */
    firstWidth: [...columns, 0].indexOf(0, left) - left,
    /** How high the last line is. */
    lastHeight: bottom - rows.lastIndexOf(0, bottom),
  };
}
