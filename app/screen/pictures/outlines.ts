import { centreOf, contains, grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { greyOf, partOf } from '../../sight/pixels/grey.ts';
import { edgesOf, isFeatureless } from '../../sight/pictures/plane.ts';
import { atScale } from '../../sight/pictures/resample.ts';
import { search } from '../../sight/pictures/search.ts';
import type { Control, Scene } from '../../sight/scene.ts';
import { partsOf, placed, placementOf, rounded } from './parts.ts';
import type { DecodedPicture } from './parts.ts';
import { showsSomething, sidesOf } from './sides.ts';
import { isSamePlace } from './sightings.ts';
import type { Sighting } from './sightings.ts';

const MIN_OUTLINE = 0.75;
/** The score of a control that has the right size. A poorer match of the picture may be some pixels aside. */
const RIGHT_SIZE = 0.85;

/**
 * Every control with the pictured one's shape. That says little about which one is meant, so their surroundings
 * decide. The scene's own controls count too, because a field's text, focus ring and theme all change its picture.
 */
export function outlines(
  picture: DecodedPicture,
  { bitmap: frame }: Pick<Scene, 'bitmap'>,
  controls: readonly Control[],
  region: FrameBox,
  scale: number,
): Sighting[] {
  const { grey, outline } = partsOf(picture);
  const template = edgesOf(atScale(grey, outline, scale));
  const matched = search(edgesOf(greyOf(frame)), template, { region: grow(region, 4), least: MIN_OUTLINE }).map(
    ({ box, score }): Sighting => {
      const at = placementOf(outline, box, scale);
      return { at, box: rounded(placed(at, picture.box)), score, by: 'outline' };
    },
  );

  const fits = (length: number, pictured: number) => Math.abs(length - pictured * scale) <= 4 + 0.03 * length;
  const sized = controls
    .filter(
      ({ box }) =>
        contains(region, centreOf(box)) && fits(box.width, picture.box.width) && fits(box.height, picture.box.height),
    )
    .map(({ box }): Sighting => ({
      at: placementOf(centreOf(picture.box), centreOf(box), scale),
      box,
      score: RIGHT_SIZE,
      by: matched.some((match) => isSamePlace(match, { box })) ? 'outline' : 'size',
    }));

  // A long frame also matches itself slid along, and the gap between two stacked frames looks like a third.
  const kept: Sighting[] = [];
  for (const sighting of [...matched, ...sized].sort((a, b) => b.score - a.score)) {
    const core = grow(sighting.box, -3);
    const clashes = ({ box }: Sighting) =>
      Math.abs(centreOf(box).x - centreOf(core).x) < core.width &&
      Math.abs(centreOf(box).y - centreOf(core).y) < core.height;
    if (!kept.some(clashes)) kept.push(sighting);
  }
  return kept;
}

/** Where the picture has no label, a field that has one is another field. */
export function withoutLabelled(
  picture: DecodedPicture,
  { bitmap: frame }: Pick<Scene, 'bitmap'>,
  shapes: readonly Sighting[],
): readonly Sighting[] {
  const [left] = sidesOf(picture, 'strip');
  if (left === undefined || showsSomething(picture, left)) return shapes;
  return shapes.filter(({ at }) => isFeatureless(partOf(greyOf(frame), rounded(placed(at, left)))));
}
