import { bottomOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, inLines, middleY, shareIn } from '../../desktop/spans.ts';
import { colourfulness, inkIn, levelAround, medianLevel } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Control, Scene } from '../../sight/scene.ts';
import { boxesAround, isButton, hasInputFill, isToggle } from '../boxes.ts';
import { isHint } from '../text/appearance.ts';
import { isWorded, phrasesOf, phrasesWithin, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { isTag, tagsIn } from './tags.ts';

/** The highlight of selected text in a one-line box: another fill, with none of a button's room around the words. */
function isSelectionIn(scene: Scene, outer: FrameBox, inner: FrameBox): boolean {
  const { luma, unit } = pageOf(scene);
  return (
    outer.height < 4 * unit &&
    Math.abs(medianLevel(luma, inner) - medianLevel(luma, outer)) > 30 &&
    phrasesWithin(scene, inner).some(({ box }) => inner.width - box.width < 1.2 * unit)
  );
}

/** A panel, a list or a toolbar: it holds other controls, or text in several columns. */
export function holdsOthers(scene: Scene, control: Control): boolean {
  const { box } = control;
  const unit = unitOf(scene);
  if (tagsIn(scene, control).length > 0) return false;
  // The grip of a text area, or a round button that clears the field.
  const isPart = (mark: FrameBox): boolean =>
    (rightOf(box) - rightOf(mark) < unit * 0.5 && bottomOf(box) - bottomOf(mark) < unit * 0.5) ||
    (rightOf(box) - rightOf(mark) < unit * 4 && box.height < 6 * unit && Math.abs(middleY(mark) - middleY(box)) < 3);
  const holds = (other: Control): boolean =>
    other !== control &&
    shareIn(box, other.box) > 0.9 &&
    !isSelectionIn(scene, box, other.box) &&
    (other.box.width > 3.2 * unit || (isToggle(other) && box.height > 4 * unit && !isPart(other.box)));
  if (scene.controls().some(holds)) return true;
  const rows = inLines(phrasesWithin(scene, box).filter(({ text }) => /[\p{L}\d]{2}/u.test(text)));
  const columned = rows.filter((row) => row.length > 1 && row[1]!.box.x - rightOf(row[0]!.box) > 1.5 * unit);
  // A field may end in a unit or a hint, but has nothing more.
  const isSuffix = ({ text, box: words }: Phrase): boolean =>
    rightOf(box) - rightOf(words) < 3 * unit && (text.length <= 4 || isHint(scene, words));
  return (
    columned.length > (box.height > 4 * unit ? 0 : 1) || columned.some((row) => row.length > 2 || !isSuffix(row[1]!))
  );
}

/** A title bar, a banner or a toolbar: strongly coloured, or shaded and as wide as the window. */
function isBand(scene: Scene, box: FrameBox): boolean {
  const { luma } = pageOf(scene);
  const fill = medianLevel(luma, box);
  const selected = phrasesWithin(scene, box).some((phrase) => Math.abs(levelAround(luma, phrase.box) - fill) > 30);
  if (
    fill < 190 &&
    !selected &&
    colourfulness(scene.bitmap, { ...box, x: rightOf(box) - box.width / 4, width: box.width / 4 }) > 60
  )
    return true;
  return (
    box.width > scene.bitmap.width - unitOf(scene) * 0.8 && box.height < 6 * unitOf(scene) && !hasInputFill(scene, box)
  );
}

/** Whether a box has the edge, height and fill of another that is plainly no button. */
export function standsAmongFields(scene: Scene, { box }: Control, sameWidth = false): boolean {
  const { luma } = pageOf(scene);
  return scene
    .controls()
    .some(
      (other) =>
        !isToggle(other) &&
        !other.cell &&
        Math.abs(other.box.x - box.x) <= 2 &&
        Math.abs(other.box.height - box.height) <= 3 &&
        other.box.width >= box.width - 2 &&
        (!sameWidth || other.box.width <= box.width + 2) &&
        Math.abs(medianLevel(luma, other.box) - medianLevel(luma, box)) <= 3 &&
        !isButton(scene, other),
    );
}

/** A long value reaches from padding to padding of its field, and has a label before it, as a button seldom does. */
function fillsLabelledBox(scene: Scene, text: FrameBox, box: FrameBox): boolean {
  const unit = unitOf(scene);
  const before = phrasesOf(scene).filter((other) => areLevel(other.box, text) && rightOf(other.box) <= box.x);
  const [label] = before;
  const isLabel =
    before.length === 1 &&
    label !== undefined &&
    !boxesAround(scene, label.box).some((own) => own.box.height < 4 * unit);
  return isLabel && text.x - box.x < unit * 0.85 && text.width > 6 * unit;
}

/** One of a stepper's two buttons: it shows its sign, or has a twin at the other end of the field that it touches. */
function isStepButton(scene: Scene, box: FrameBox): boolean {
  const row = scene
    .controls()
    .map((other) => other.box)
    .filter((other) => Math.abs(other.y - box.y) <= 2 && Math.abs(other.height - box.height) <= 2);
  const after = (one: FrameBox) => row.find((other) => Math.abs(other.x - rightOf(one)) <= 2);
  const field = after(box);
  const twin = field && field.width > 1.5 * box.width ? after(field) : undefined;
  const hasSign = (one: FrameBox) => phrasesWithin(scene, one).some(({ text }) => /^[-−+]$/.test(text));
  return (
    hasSign(box) ||
    (twin !== undefined && Math.abs(twin.width - box.width) <= 2 && !phrasesWithin(scene, box).some(isWorded))
  );
}

/** Centred text makes a box a button, unless it stands in a column of fields or its text simply fills it. */
export function takesText(scene: Scene, control: Control): boolean {
  const { box } = control;
  const unit = unitOf(scene);
  if (isToggle(control) || box.width < unit * 1.3 || holdsOthers(scene, control) || isTag(scene, control)) return false;
  const { luma } = pageOf(scene);
  if (control.kind === 'box' && isBand(scene, box)) return false;
  const inner = grow(box, -Math.max(3, unit * 0.3));
  const isSmall = box.width < 3.4 * unit && control.kind === 'box';
  if (isSmall && isStepButton(scene, box)) return false;
  const isBare = isSmall && phrasesWithin(scene, box).length === 0;
  // An icon's button, or a sliver between two others.
  if (
    isBare &&
    (inkIn(luma, inner, medianLevel(luma, inner)).contrast > 60 ||
      (box.width < 2.2 * unit && !hasInputFill(scene, box)))
  )
    return false;
  if (!isButton(scene, control)) return true;

  const text = phrasesWithin(scene, box)[0];
  const filled = text !== undefined && (text.box.x - box.x < unit * 0.5 || fillsLabelledBox(scene, text.box, box));
  return standsAmongFields(scene, control) || (hasInputFill(scene, box) && (filled || /\d/.test(text?.text ?? '')));
}
