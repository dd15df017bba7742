import { blackOut, toFrameBox } from '../desktop/frame.ts';
import type { Bitmap } from '../desktop/frame.ts';
import { grow } from '../desktop/geometry.ts';
import { holdsCentre } from '../desktop/spans.ts';
import { flattenTree } from '../desktop/tree.ts';
import { isSecretLabel } from '../flow/secrets/secret-labels.ts';
import { isContainer } from '../screen/element.ts';
import type { Element } from '../screen/element.ts';
import { elementsOf, inputsOf } from '../screen/elements.ts';
import { phrasesOf } from '../screen/text/phrases.ts';
import type { View } from '../screen/view.ts';
import { readScene } from '../sight/read-scene.ts';
import type { TextReader } from '../sight/text/reading.ts';

const MAX_ELEMENTS = 600;
const MASKED = /[•●]{2}|\*{3}/;

/** All that can be read or acted on, in reading order. */
export const listedElements = (view: View): Element[] =>
  elementsOf(view)
    .filter((element) => !isContainer(element))
    .slice(0, MAX_ELEMENTS);

export const wordsOn = ({ label }: Element): string => label?.text ?? '';

/** Read anew from pixels in which every password is black, so that nothing taken from it can hold one. */
export async function withoutPasswords(view: View, reader: TextReader): Promise<View> {
  const { scene, origin, window, captionHeight, overlays, tree } = view;
  const fields = [
    ...inputsOf(view).flatMap((input) => (isSecretLabel(wordsOn(input)) ? [input.box] : [])),
    ...(tree ? flattenTree(tree) : []).flatMap(({ password, box }) => (password && box ? [toFrameBox(view, box)] : [])),
  ];
  const secret = phrasesOf(scene).filter(
    ({ text, box }) => MASKED.test(text) || fields.some((field) => holdsCentre(field, box)),
  );
  const bitmap = blackOut(
    scene.bitmap,
    secret.map(({ box }) => grow(box, 3)),
  );
  return {
    scene: secret.length > 0 ? await readScene(bitmap, reader) : scene,
    origin,
    window,
    captionHeight,
    overlays,
  };
}

/** A view of a picture from which a run has already taken its secrets. */
export async function safeViewOf(bitmap: Bitmap, reader: TextReader, layout: Partial<View> = {}): Promise<View> {
  return withoutPasswords({ origin: { x: 0, y: 0 }, ...layout, scene: await readScene(bitmap, reader) }, reader);
}
