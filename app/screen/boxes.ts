import { bottomOf, centreOf, grow, rightOf } from '../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../desktop/geometry.ts';
import { areLevel, boxBetween, middleX, middleY, overlapX, shareIn, unionOf } from '../desktop/spans.ts';
import { inkIn, levelAround, medianLevel } from '../sight/pixels/luma.ts';
import { pageOf } from '../sight/shapes/page.ts';
import { lengthOf, rulesOf } from '../sight/shapes/rules.ts';
import type { Control, Scene } from '../sight/scene.ts';
import { isWorded, phrasesWithin, unitOf } from './text/phrases.ts';

export const isToggle = ({ kind }: Control): boolean => kind === 'checkbox' || kind === 'radio';

/** Every drawn box that holds a place, smallest first. */
export const boxesAround = (scene: Scene, box: FrameBox): Control[] =>
  scene
    .controls()
    .filter((control) => !isToggle(control) && shareIn(control.box, box) > 0.8)
    .sort((a, b) => a.box.width * a.box.height - b.box.width * b.box.height);

/** A box whose one caption stands in its middle, perhaps after an icon. */
export function isButton(scene: Scene, { kind, box, underlined, cell }: Control, caption?: FrameBox): boolean {
  const unit = unitOf(scene);
  if (kind !== 'box' || underlined || box.height > 8 * unit) return false;
  const words = phrasesWithin(scene, box).filter(isWorded);
  const boxes = caption ? [caption, ...words.map((phrase) => phrase.box)] : words.map((phrase) => phrase.box);
  if (boxes.length === 0 || words.length > 3) return false;
  if (boxes.some((a) => boxes.some((b) => overlapX(a, b) < -2 * unit))) return false;
  const text = unionOf(boxes);
  const [left, right] = [text.x - box.x, rightOf(box) - rightOf(text)];
  if (
    Math.abs(middleY(text) - middleY(box)) > unit * 1.6 ||
    (cell &&
      (text.width > 4 * unit ||
        box.width > box.height * 2.2 ||
        words.some((word) => /\d[.,]\d|[1-9]\d\d/.test(word.text))))
  )
    return false;
  if (Math.abs(left - right) <= Math.max(4, unit * 0.45)) return true;
  const margin = boxBetween(box.x + 3, text.y, text.x - 2, bottomOf(text));
  const { luma } = pageOf(scene);
  return left > right && left - right <= unit * 2.4 && inkIn(luma, margin, levelAround(luma, text)).contrast > 40;
}

export function buttonAround(scene: Scene, text: FrameBox): Control | undefined {
  const [nearest] = boxesAround(scene, text);
  // A bar across the window with a title in its middle is no button.
  const isBar =
    nearest !== undefined &&
    nearest.box.y < 8 &&
    nearest.box.width > scene.bitmap.width * 0.6 &&
    nearest.box.width > text.width * 2;
  return nearest && !isBar && isButton(scene, nearest, text) ? nearest : undefined;
}

/** A column's heading touches the next one, whose words also start at its left. Its sort arrow makes it look like a dropdown. */
export function isAmongHeadings(scene: Scene, control: Control): boolean {
  const { luma } = pageOf(scene);
  const headingsBeside = ({ box }: Control) =>
    scene
      .controls()
      .filter(
        (other) =>
          other.box !== box &&
          (other.kind === 'box' || other.kind === 'dropdown') &&
          areLevel(other.box, box) &&
          Math.abs(overlapX(other.box, box)) < 4 &&
          !isButton(scene, other) &&
          Math.abs(medianLevel(luma, other.box) - medianLevel(luma, box)) < 6 &&
          phrasesWithin(scene, other.box).some(({ text }) => /\p{L}{3}/u.test(text)),
      );
  // One dropdown may well touch a field, as a currency does its amount.
  return headingsBeside(control).some(
    (other) => other.kind === 'box' || headingsBeside(other).some(({ box }) => box !== control.box),
  );
}

/** Whether a text whose box was not made out has the fill of a button, or the top and bottom of one that size. */
export function resembles(scene: Scene, text: FrameBox, button: FrameBox): boolean {
  const page = pageOf(scene);
  const fill = medianLevel(page.luma, button);
  if (Math.abs(levelAround(page.luma, text) - fill) > 12) return false;
  if (Math.abs(levelAround(page.luma, grow(button, 2), 3) - fill) > 24) return true;
  const borders = rulesOf(page).across.filter(
    (rule) =>
      rule.from < middleX(text) &&
      rule.to > middleX(text) &&
      lengthOf(rule) < button.width * 1.3 &&
      Math.abs(Math.abs(rule.near - middleY(text)) - button.height / 2) < page.unit * 0.4,
  );
  return borders.some(({ near }) => near < text.y) && borders.some(({ near }) => near > bottomOf(text));
}

/** Whether a box is as bright as paper, or in a dark theme darker than what surrounds it. */
export function hasInputFill(scene: Scene, box: FrameBox): boolean {
  const { luma } = pageOf(scene);
  const [fill, around] = [medianLevel(luma, box), levelAround(luma, grow(box, 2), 3)];
  return around > 128 ? fill >= 250 : fill <= around + 2;
}

/** The drawn box, of a field or a cell, that lies at about this place. */
export const drawnAs = (scene: Scene, box: FrameBox, share = 0.6): Control | undefined =>
  scene
    .controls()
    .find((control) => !isToggle(control) && shareIn(box, control.box) > share && shareIn(control.box, box) > share);

/** Every control's outline, for the search by pictures. */
export const outlinesIn = (scene: Scene): readonly Control[] => scene.controls();

/** A click here only focuses, since it stays clear of arrows. */
export const pointIn = ({ box, arrows }: Control): FramePoint =>
  centreOf(arrows ? { ...box, width: arrows.x - box.x } : box);

export const opensAt = ({ box, arrows, kind }: Control): FramePoint | undefined =>
  arrows && kind === 'dropdown' ? { x: centreOf(arrows).x, y: centreOf(box).y } : undefined;

/** In grey levels. */
const FAINTEST_BORDER = 24;

/**
 * Whether a box is only its text's background, as behind a Win32 label on a page of another colour. A field, a cell
 * and a button have a border, or leave room beside their text.
 */
export function isBackgroundOf(scene: Scene, { kind, box, cell, underlined }: Control, text: FrameBox): boolean {
  const isFlush = Math.min(text.x - box.x, rightOf(box) - rightOf(text)) <= 2;
  if (!isFlush || kind !== 'box' || cell || underlined || box.height >= 3 * unitOf(scene)) return false;
  const { luma } = pageOf(scene);
  const fill = medianLevel(luma, box);
  const rows = [box.y - 1, box.y, box.y + 1, bottomOf(box) - 2, bottomOf(box) - 1, bottomOf(box)];
  const hasBorder = rows.some((y) => Math.abs(medianLevel(luma, { ...box, y, height: 1 }) - fill) >= FAINTEST_BORDER);
  return !hasBorder && !hasInputFill(scene, box);
}
