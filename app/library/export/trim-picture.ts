import { crop } from '../../desktop/frame.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { bottomOf, boundsOf, grow, intersection, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { linesIn } from '../../locate/pictures/words-there.ts';
import { HiddenValues } from '../../player/secrets/hidden-values.ts';
import type { DecodedPicture } from '../../screen/pictures/parts.ts';
import { readScene } from '../../sight/read-scene.ts';
import type { Scene } from '../../sight/scene.ts';
import type { TextLine, TextReader, Word } from '../../sight/text/reading.ts';
import { Letters } from '../../values/pieces.ts';
import { looseKey } from '../../values/text.ts';
import { controlIn, hasLabelBeside, holdsText, surroundingsNeeded } from './picture-needs.ts';

/** How a step names the target of a picture. A text that is not known until a run is left out. */
export interface PictureUse {
  readonly target: Target;
  readonly label?: string;
  /** The texts that name its row, its section or its column. */
  readonly anchors: readonly string[];
  /** The step takes the target's text, which is therefore data. */
  readonly reads: boolean;
}

export interface Trimming {
  readonly uses: readonly PictureUse[];
  /** The values that the export leaves out. */
  readonly dropped: readonly string[];
  /** A run must still find the target by it. */
  readonly isForRuns: boolean;
}

export interface Trimmed {
  readonly bitmap: Bitmap;
  /** The other texts that it still shows, if it has to show more than its target. */
  readonly beside?: readonly string[];
  /** It lost surroundings that a run finds its target by. */
  readonly isWeakened: boolean;
}

const pixelsOf = ({ data }: Bitmap) => new Uint32Array(new Uint8Array(data).buffer);

function commonestColour(bitmap: Bitmap, box: FrameBox): number {
  const counts = new Map<number, number>();
  for (const colour of pixelsOf(crop(bitmap, box))) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  return [...counts].reduce((most, entry) => (entry[1] > most[1] ? entry : most), [0, 0])[0];
}

/** Black would be a feature that a run looks for, so what goes is painted in the colour of its background. */
function repainted(bitmap: Bitmap, layers: readonly (readonly ['keep' | 'erase', readonly FrameBox[]])[]): Bitmap {
  const [original, whole] = [pixelsOf(bitmap), boundsOf(bitmap)];
  const pixels = new Uint32Array(original.length).fill(commonestColour(bitmap, whole));
  for (const [what, boxes] of layers) {
    for (const box of boxes.flatMap((wanted) => intersection(whole, wanted) ?? [])) {
      const background = what === 'erase' ? commonestColour(bitmap, box) : undefined;
      for (let y = box.y; y < bottomOf(box); y++) {
        const [start, end] = [y * bitmap.width + box.x, y * bitmap.width + rightOf(box)];
        if (background === undefined) pixels.set(original.subarray(start, end), start);
        else pixels.fill(background, start, end);
      }
    }
  }
  return { ...bitmap, data: new Uint8Array(pixels.buffer) };
}

/** The words of the line that spell this text. */
function wordsSpelling({ text, words }: TextLine, sought: string): Word[] {
  const spans = new Letters(text).piecesOf(new Letters(sought), Infinity);
  let end = -1;
  return words.filter((word) => {
    const start = end + 1;
    end = start + word.text.length;
    return looseKey(word.text) === looseKey(sought) || spans.some((span) => span.start < end && span.end > start);
  });
}

function linesShowing(lines: readonly TextLine[], values: readonly string[], width: number): TextLine[] {
  const hidden = new HiddenValues();
  for (const value of values) hidden.add(value);
  // The picture's edge may leave only a few letters.
  const isCutFrom = ({ text, box }: TextLine, value: string) =>
    (box.x < box.height || rightOf(box) > width - box.height) && looseKey(value).includes(looseKey(text));
  const shows = (line: TextLine) =>
    values.some((value) => wordsSpelling(line, value).length > 0 || isCutFrom(line, value));
  return [...new Set([...hidden.linesShowing(lines), ...lines.filter(shows)])];
}

/** The same, with a closer look for small print. */
async function unwantedIn(scene: Scene, values: readonly string[]): Promise<TextLine[]> {
  const closer = values.length > 0 ? await scene.closer(2) : [];
  return [scene.lines, closer].flatMap((read) => linesShowing(read, values, scene.bitmap.width));
}

/** The bitmap without any line that shows one of the values. */
export async function withoutValuesShown(
  bitmap: Bitmap,
  reader: TextReader,
  values: readonly string[],
): Promise<Bitmap> {
  const unwanted = values.length > 0 ? await unwantedIn(await readScene(bitmap, reader), values) : [];
  if (unwanted.length === 0) return bitmap;
  return repainted(bitmap, [
    ['keep', [boundsOf(bitmap)]],
    ['erase', unwanted.map(({ box }) => grow(box, 2))],
  ]);
}

/** What the target holds, as against what it is called. */
function contentOf({ box }: DecodedPicture, lines: readonly TextLine[], use: PictureUse): FrameBox[] {
  const { target, label, reads } = use;
  const inside = lines.filter((line) => holdsCentre(box, line.box));
  const boxesOf = (some: readonly TextLine[]) => some.map((line) => grow(line.box, 2));
  if (holdsText(target)) {
    const arrow = 'noun' in target && target.noun === 'dropdown' ? box.height : 0;
    const text = boxesOf(inside).flatMap((ink) => intersection(ink, box) ?? []);
    return [...text, grow({ ...box, width: box.width - arrow }, -2)];
  }
  if (hasLabelBeside(target)) return [];
  if (reads || target.kind === 'cell' || (target.kind === 'label' && label === undefined))
    return [...boxesOf(inside), box];
  const named = inside.filter((line) => label !== undefined && wordsSpelling(line, label).length > 0);
  return named.length > 0 ? boxesOf(inside.filter((line) => !named.includes(line))) : [];
}

/** The picture with only its target, and the words that the step itself says, left in it. */
export async function trimPicture(picture: DecodedPicture, reader: TextReader, trimming: Trimming): Promise<Trimmed> {
  const { uses, dropped, isForRuns } = trimming;
  const scene = await readScene(picture.bitmap, reader);
  const { lines } = scene;
  const control = controlIn(picture, scene);
  const needed = isForRuns ? uses.flatMap(({ target }) => surroundingsNeeded(picture, scene, target) ?? []) : [];
  const names = uses.flatMap(({ target, label, anchors, reads }) =>
    label !== undefined && (reads || hasLabelBeside(target)) ? [label, ...anchors] : anchors,
  );
  const named = lines.flatMap((line) => names.flatMap((name) => wordsSpelling(line, name)));
  const unwanted = await unwantedIn(scene, dropped);
  const bitmap = repainted(picture.bitmap, [
    ['keep', [control, ...needed]],
    ['erase', uses.flatMap((use) => contentOf(picture, lines, use))],
    ['keep', named.map(({ box }) => grow(box, 3, 2))],
    ['erase', unwanted.map(({ box }) => grow(box, 2))],
  ]);
  const around = [...new Set(needed.flatMap((area) => linesIn(scene, area)))].filter(
    ({ box }) => !holdsCentre(control, box),
  );
  const isErased = ({ box }: TextLine) => unwanted.some((line) => intersection(line.box, box));
  return {
    bitmap,
    beside: needed.length > 0 ? around.filter((line) => !isErased(line)).map(({ text }) => text) : undefined,
    isWeakened: around.some(isErased),
  };
}
