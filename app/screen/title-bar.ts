import { bottomOf, rightOf } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { oncePer } from '../desktop/once.ts';
import { boxBetween, holdsCentre, middleX } from '../desktop/spans.ts';
import { inkIn, medianLevel } from '../sight/pixels/luma.ts';
import { pageOf } from '../sight/shapes/page.ts';
import { lengthOf, rulesOf } from '../sight/shapes/rules.ts';
import { buttonAround } from './boxes.ts';
import { phrasesWithin, unitOf } from './text/phrases.ts';
import type { View } from './view.ts';

/** In pixels: a window manager's bar does not grow with the program's text. */
const LOWEST_TITLE_BAR = 13;

/** The title bar. On a saved picture it is a band at the top that ends in the window's buttons. */
export const captionOf = oncePer(({ scene, window, captionHeight }: View): FrameBox => {
  const frame = window ?? { x: 0, y: 0, width: scene.bitmap.width, height: scene.bitmap.height };
  if (captionHeight) return { ...frame, height: captionHeight };
  const page = pageOf(scene);
  const { unit, luma } = page;
  const edge = rulesOf(page).across.find(
    (rule) =>
      lengthOf(rule) > frame.width * 0.9 && rule.near - frame.y > LOWEST_TITLE_BAR && rule.near - frame.y < unit * 4.2,
  );
  const band = { ...frame, height: edge ? edge.near - frame.y : Math.round(unit * 2.6) };
  const corner = boxBetween(rightOf(band) - 3.6 * unit, band.y + 2, rightOf(band) - 2, bottomOf(band) - 2);
  const hasButtons = inkIn(luma, corner, medianLevel(luma, corner)).contrast > 30;
  const worded = phrasesWithin(scene, corner).some(({ text }) => /[\p{L}\d]{2}/u.test(text) && !/[xX]$/.test(text));
  if (edge && hasButtons && !worded) return band;
  // With no bar drawn, only the corner where those buttons would stand is suspect.
  return boxBetween(rightOf(band) - 11 * unit, band.y, rightOf(band), band.y + unit * 2.2);
});

/** Whether a glyph is, or may be, a minimize, maximize or close button. */
export function isCaptionGlyph(view: View, box: FrameBox, text: string): boolean {
  const caption = captionOf(view);
  if (!holdsCentre(caption, box)) return false;
  const certain =
    Boolean(view.captionHeight) || (middleX(box) > middleX(caption) && caption.width > 11.5 * unitOf(view.scene));
  return certain || /^[-−–—_xX×*+=oO0□]$/.test(text);
}

export const isTitle = (view: View, box: FrameBox): boolean =>
  captionOf(view).width > 11.5 * unitOf(view.scene) &&
  holdsCentre(captionOf(view), box) &&
  !buttonAround(view.scene, box);
