import type { Bitmap } from '../../desktop/frame.ts';
import { boundsOf, intersection } from '../../desktop/geometry.ts';
import type { FrameBox, Size } from '../../desktop/geometry.ts';
import { workspace } from '../../desktop/kernels/workspace.ts';
import { oncePer } from '../../desktop/once.ts';

/** One byte a pixel, with no row padding. Never changed once made. */
export interface Grey extends Size {
  readonly data: Uint8Array;
}

/** Luma, since that is what JPEG and remote desktops keep sharp. The box must lie inside the bitmap. */
export function toGrey({ data: rgba, width: stride }: Bitmap, { x, y, width, height }: FrameBox): Grey {
  const data = new Uint8Array(width * height);
  const { kernels, bytes, starts } = workspace(width * 4, width);
  const [from, to] = starts;
  const converted = bytes.subarray(to, to + width);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * stride + x) * 4;
    bytes.set(rgba.subarray(start, start + width * 4), from);
    kernels.grey(from, to, width);
    data.set(converted, row * width);
  }
  return { width, height, data };
}

export const greyOf = oncePer((bitmap: Bitmap): Grey => toGrey(bitmap, boundsOf(bitmap)));

/** The part of the box that lies outside the picture is left out. */
export function partOf(grey: Grey, box: FrameBox): Grey {
  const { x, y, width, height } = intersection(boundsOf(grey), box) ?? { x: 0, y: 0, width: 0, height: 0 };
  if (width === grey.width && height === grey.height) return grey;
  const data = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * grey.width + x;
    data.set(grey.data.subarray(start, start + width), row * width);
  }
  return { width, height, data };
}
