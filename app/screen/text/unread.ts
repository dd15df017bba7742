import { grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { holdsCentre, shareIn } from '../../desktop/spans.ts';
import { clip, inkIn, medianLevel } from '../../sight/pixels/luma.ts';
import { clustered, marksOf } from '../../sight/shapes/marks.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Scene } from '../../sight/scene.ts';
import { phrasesIn, phrasesWithin, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';
import { isKey } from './wording.ts';

/** Ink that the reader passed over. */
export const unreadInk = oncePer((scene: Scene): readonly FrameBox[] => {
  const page = pageOf(scene);
  const taken = [...scene.lines, ...scene.controls().filter(({ kind }) => kind === 'checkbox' || kind === 'radio')];
  const marks = marksOf(page).filter(
    (mark) =>
      mark.height >= page.unit * 0.45 &&
      mark.height <= page.unit * 2.4 &&
      !taken.some(({ box }) => shareIn(grow(box, 2), mark) > 0.5 || holdsCentre(mark, box)),
  );
  return marks.length <= 400 ? clustered(marks, page.unit * 0.5, 0) : [];
});

/** The unread patches that are about as wide as the label would be. */
export function unreadPatches(scene: Scene, label: string): FrameBox[] {
  const misfit = ({ width, height }: FrameBox): number => Math.abs(Math.log(width / (height * label.length * 0.6)));
  return unreadInk(scene)
    .filter((patch) => misfit(patch) < (isKey(label) ? 1.6 : 0.6))
    .sort((a, b) => misfit(a) - misfit(b));
}

/** Whether ink stands just before a text, as where the reader has lost its first word. */
export function hasInkBefore(scene: Scene, box: FrameBox): boolean {
  const { luma, unit } = pageOf(scene);
  const own = inkIn(luma, box);
  return (
    inkIn(luma, { ...box, x: box.x - unit * 0.7, width: unit * 0.7 - 1 }, own.background).contrast > own.contrast * 0.5
  );
}

/** The texts in and near a box, read at a larger size. */
export async function phrasesCloser(scene: Scene, box: FrameBox, zoom: 2 | 3): Promise<Phrase[]> {
  const unit = unitOf(scene);
  const region = clip(scene.bitmap, grow(box, unit * 0.6, unit * 0.4));
  return phrasesIn(region ? await scene.closer(zoom, region) : [], scene);
}

const MAX_BUTTONS_READ = 48;

/** A caption that nearly fills a small coloured button may be lost in the button's own shape, so each is read alone. */
export async function phrasesOnUnreadButtons(
  scene: Scene,
  length: number,
  isAllowed: (box: FrameBox) => boolean,
): Promise<Phrase[]> {
  const { luma, unit } = pageOf(scene);
  const faces = scene
    .controls()
    .filter(
      ({ kind, box }) =>
        kind === 'box' &&
        box.height < 3 * unit &&
        box.width > length * unit * 0.4 &&
        box.width < (length + 4) * unit &&
        isAllowed(box),
    )
    .filter(({ box }) => !phrasesWithin(scene, box).some(({ sure }) => sure))
    .flatMap(({ box }) => clip(luma, grow(box, -box.height * 0.25, -2)) ?? [])
    .filter((face) => inkIn(luma, face, medianLevel(luma, face)).contrast > 60);
  const lines = await Promise.all(
    faces.slice(0, MAX_BUTTONS_READ).map(async (face) => (await scene.alone?.(face)) ?? []),
  );
  return phrasesIn(lines.flat(), scene);
}
