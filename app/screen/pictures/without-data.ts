import type { Bitmap } from '../../desktop/frame.ts';
import { bottomOf, boundsOf, grow, intersection, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import { wireframeOf } from '../../sight/shapes/wireframe.ts';
import { hasDigit, looseKey } from '../../values/text.ts';
import { isCheckable } from '../element.ts';
import type { Element } from '../element.ts';
import { elementsOf } from '../elements.ts';
import { isWorded, phrasesOf, unitOf } from '../text/phrases.ts';
import type { View } from '../view.ts';

/** A window with its data hidden, and where in it a step acts. */
export interface SafePicture {
  readonly png: Uint8Array;
  readonly target: FrameBox;
}

export interface Hiding {
  readonly target: FrameBox;
  /** The words that the step calls its target by. */
  readonly label?: string;
  /** Whether a text is known to be a value, whatever it is drawn as. */
  readonly isValue: (text: string) => boolean;
}

const MAX_CAPTION_WORDS = 4;
const MAX_CAPTION_UNITS = 16;
const BAR_COLOUR = [160, 166, 178, 255];

const isInList = ({ parent }: Element) => ['row', 'table', 'list', 'tree'].includes(parent?.role ?? '');

/** A list with no headings has a record on top, and a pair of columns may be a form. Headings are words above numbers. */
function hasHeadings(table: Element | undefined, elements: readonly Element[]): boolean {
  const headings = elements.filter(({ role, parent }) => role === 'header' && parent === table);
  const cells = elements.filter(({ role, parent }) => role === 'cell' && parent?.parent === table);
  const isNumbered = ({ label }: Element) => hasDigit(label?.text ?? '');
  return headings.length > 2 && !headings.some(isNumbered) && cells.some(isNumbered);
}

/** Its words are the program's own: a table's heading or, outside any list, a form's label or a caption. */
function hasOwnWords(element: Element, elements: readonly Element[], unit: number): boolean {
  const { role, isInForm, box } = element;
  if (role === 'header') return hasHeadings(element.parent, elements);
  // A title bar or a status bar may be drawn like a button, and name a record.
  const isCaption = ['button', 'tab'].includes(role) && box.width < MAX_CAPTION_UNITS * unit;
  return role === 'menu-item' || ((isCaption || isInForm === true) && !isInList(element));
}

const readsLikeCaption = (text: string) =>
  !hasDigit(text) && !text.includes('@') && text.split(' ').length <= MAX_CAPTION_WORDS;

function paint(onto: Bitmap, wanted: FrameBox, pixelAt: (offset: number) => ArrayLike<number>): void {
  const box = intersection(boundsOf(onto), wanted);
  if (!box) return;
  for (let y = Math.floor(box.y); y < bottomOf(box); y++) {
    for (let x = Math.floor(box.x); x < rightOf(box); x++) {
      const offset = 4 * (y * onto.width + x);
      onto.data.set(pixelAt(offset), offset);
    }
  }
}

/**
 * The window with only its layout, its labels and its captions left, and a grey bar for each other text. Only what is
 * known to be the program's own is put back, so that what was never read is hidden too.
 */
export function withoutData(view: View, { target, label, isValue }: Hiding): Bitmap {
  const { scene } = view;
  const unit = unitOf(scene);
  const elements = elementsOf(view);
  const captions = elements.flatMap((element) =>
    element.label?.box && hasOwnWords(element, elements, unit) ? element.label.box : [],
  );
  const isNamed = (text: string, box: FrameBox) =>
    label !== undefined && looseKey(text) === looseKey(label) && intersection(grow(target, 30 * unit, unit), box);
  const phrases = phrasesOf(scene).filter(isWorded);
  const shown = phrases.filter(
    ({ text, box }) =>
      !isValue(text) &&
      (isNamed(text, box) || (readsLikeCaption(text) && captions.some((caption) => holdsCentre(caption, box)))),
  );
  const hidden = phrases.filter((phrase) => !shown.includes(phrase));
  const symbols = [
    ...elements.filter((element) => isCheckable(element) || (element.role === 'button' && !element.label)),
    { box: target },
  ].filter(
    ({ box }) => Math.max(box.width, box.height) < 5 * unit && !scene.lines.some((line) => intersection(line.box, box)),
  );

  const result = wireframeOf(scene.bitmap, Math.round(1.5 * unit));
  const original = (offset: number) => scene.bitmap.data.subarray(offset, offset + 4);
  const wireframe = new Uint8Array(result.data);
  for (const { box } of [...symbols, ...shown]) paint(result, grow(box, 2), original);
  for (const { box } of hidden) {
    paint(result, box, (offset) => wireframe.subarray(offset, offset + 4));
    paint(result, grow(box, 0, -Math.floor(box.height / 5)), () => BAR_COLOUR);
  }
  return result;
}
