import type { FramePoint } from '../../../desktop/geometry.ts';
import type { Grey } from '../../pixels/grey.ts';
import { heightOf } from './blobs.ts';
import type { Extent } from './blobs.ts';
import { UPRIGHT } from './edges.ts';

export interface Surface {
  readonly grey: Grey;
  readonly edges: Uint8Array;
  /** Set wherever some line lies. */
  readonly taken: Uint8Array;
  /** Where the first pixel lies in the frame. */
  readonly origin: FramePoint;
}

/** How a line's ink differs from its background. */
export interface Colours {
  readonly background: number;
  /** 1 for light ink, -1 for dark. */
  readonly sign: number;
  readonly contrast: number;
}

const INKED = 0.42;

/**
 * The last column of a line's ink in one direction. Edges miss a letter that touches a border, or a faint one beside
 * a strong line, and half an identifier must never pass for the whole.
 */
export function lastInkedColumn(
  { grey, edges, taken }: Surface,
  extent: Extent,
  colours: Colours,
  direction: 1 | -1,
): number {
  const { width, height, data } = grey;
  const inked = (x: number, y: number): boolean =>
    y >= 0 && y < height && (data[y * width + x]! - colours.background) * colours.sign >= colours.contrast * INKED;
  const middle = ((extent.top + extent.bottom) >> 1) * width;
  const widestGap = Math.max(2, heightOf(extent) * 0.28);
  const farthest = Math.min(40, heightOf(extent) * 3);
  let last = direction > 0 ? extent.right - 2 : extent.left;
  let pending = last;
  for (let x = last + direction; x >= 0 && x < width && Math.abs(x - pending) <= widestGap + 1; x += direction) {
    if (x < extent.left - farthest || x > extent.right + farthest) break;
    if ((x < extent.left || x >= extent.right) && taken[middle + x]) break;
    const dotted =
      edges[(extent.top - 1) * width + x] === UPRIGHT &&
      [-1, 1].every((dy) => inked(x, extent.top + dy) !== inked(x, extent.top));
    if (dotted && edges[(extent.bottom - 1) * width + x] === UPRIGHT) break;
    let rows = 0;
    for (let y = extent.top; y < extent.bottom - 1; y++) if (inked(x, y)) rows++;
    const solid = rows >= heightOf(extent) - 1 && inked(x, extent.top - 1) && inked(x, extent.bottom);
    const above = solid || (inked(x, extent.top - 1) && inked(x, extent.top - 2));
    const below = solid || (inked(x, extent.bottom) && inked(x, extent.bottom + 1));
    // A border or another fill. What leads up to it is a letter only if the border is straight, and it is no speck.
    if (above || below)
      return above && below && rows >= heightOf(extent) - 2 && Math.abs(pending - last) !== 2 ? pending : last;
    if (rows > 0) pending = x;
    else last = pending;
  }
  return last;
}
