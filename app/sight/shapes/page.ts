import type { Bitmap } from '../../desktop/frame.ts';
import { oncePer } from '../../desktop/once.ts';
import { median } from '../../desktop/spans.ts';
import { greyOf } from '../pixels/grey.ts';
import type { Grey } from '../pixels/grey.ts';
import { isNoisy } from '../pixels/luma.ts';
import type { Scene } from '../scene.ts';
import type { TextLine } from '../text/reading.ts';

/** What every detector of shapes starts from. */
export interface Page {
  readonly bitmap: Bitmap;
  readonly luma: Grey;
  readonly lines: readonly TextLine[];
  /** The height of ordinary text. Every distance is measured in it, so that scale does not matter. */
  readonly unit: number;
  /** Lossy compression has left ripples. */
  readonly noisy: boolean;
}

const USUAL_TEXT_HEIGHT = 12;

export const pageOf = oncePer(({ bitmap, lines }: Scene): Page => {
  const luma = greyOf(bitmap);
  const worded = lines.filter(({ text }) => /[\p{L}\d]{2}/u.test(text));
  const boxes = (worded.length > 0 ? worded : lines).map(({ box }) => box);
  // Capitals and digits are about 0.8 of the height of a line with a descender.
  const heights = worded.map(({ text, box }) => box.height * (/[gjpqy(),]/.test(text) ? 1 : 1.22));
  const unit = Math.max(8, median(heights) ?? median(boxes.map(({ height }) => height)) ?? USUAL_TEXT_HEIGHT);
  return { bitmap, luma, lines, unit, noisy: isNoisy(luma, boxes) };
});
