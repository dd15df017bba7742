import { RepriseError } from '../../desktop/errors.ts';
import { crop } from '../../desktop/frame.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { boundsOf, centreOf, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox, Size } from '../../desktop/geometry.ts';
import type { ImagesPort } from '../../desktop/images.ts';
import type { StepPicture } from '../export/step-pictures.ts';

const MARK = [225, 29, 72, 255];
const MARK_WIDTH = 4;
/** More of a window than this would be too small to read on a page. */
const MAX_AREA = { width: 1100, height: 660 };
/** A 500-step recording has about 10 MB of pictures, and 360 million pixels. */
const MAX_PICTURE_MEGABYTES = 50;
const MAX_PIXELS = 500_000_000;

export interface MarkedPicture extends Size {
  readonly png: Uint8Array;
}

function outlined(bitmap: Bitmap, target: FrameBox): Bitmap {
  const data = new Uint8Array(bitmap.data);
  const outer = intersection(boundsOf(bitmap), grow(target, MARK_WIDTH + 2)) ?? boundsOf(bitmap);
  for (let y = 0; y < outer.height; y++) {
    for (let x = 0; x < outer.width; x++) {
      const inset = Math.min(x, y, outer.width - 1 - x, outer.height - 1 - y);
      if (inset < MARK_WIDTH) data.set(MARK, (Math.floor(outer.y + y) * bitmap.width + Math.floor(outer.x + x)) * 4);
    }
  }
  return { ...bitmap, data };
}

function areaAround(target: FrameBox, whole: Size): FrameBox {
  const [width, height] = [Math.min(whole.width, MAX_AREA.width), Math.min(whole.height, MAX_AREA.height)];
  const start = (middle: number, length: number, limit: number) =>
    Math.round(Math.max(0, Math.min(limit - length, middle - length / 2)));
  const { x, y } = centreOf(target);
  return { x: start(x, width, whole.width), y: start(y, height, whole.height), width, height };
}

/** Gives a function that outlines a picture's target, until one document would grow past its limits. */
export function markerOf(images: ImagesPort): (picture: StepPicture) => Promise<MarkedPicture> {
  let [bytes, pixels] = [0, 0];
  return async ({ bitmap, target }) => {
    const marked = crop(outlined(bitmap, target), areaAround(target, bitmap));
    const { width, height } = marked;
    const png = await images.encode(marked, { format: 'png' });
    bytes += png.length;
    pixels += width * height;
    if (bytes <= MAX_PICTURE_MEGABYTES * 2 ** 20 && pixels <= MAX_PIXELS) return { width, height, png };
    throw new RepriseError(
      'INVALID_ARGS',
      `The document's pictures would pass the limit of ${MAX_PICTURE_MEGABYTES} MB or ${MAX_PIXELS / 1e6} million pixels. Leave some out, or split the flow.`,
    );
  };
}
