import { areaOf, bottomOf, boundsOf, grow, intersection, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { greyOf, partOf } from '../../sight/pixels/grey.ts';
import type { Grey } from '../../sight/pixels/grey.ts';
import { align, strayInk } from '../../sight/pictures/compare.ts';
import { correlate } from '../../sight/pictures/correlate.ts';
import { edgesOf, isFeatureless } from '../../sight/pictures/plane.ts';
import { atScale, resample } from '../../sight/pictures/resample.ts';
import type { Scene } from '../../sight/scene.ts';
import { partsOf, placed } from './parts.ts';
import type { DecodedPicture, Placement } from './parts.ts';

export type Surrounding = 'strip' | 'band' | 'context';

export interface Resemblance {
  readonly score: number;
  readonly agrees: boolean;
}

/** A focus ring or a shadow reaches this far from its control. */
const HALO = 4;
const SLACK = 3;
/** At the recording's scale text is the same pixel for pixel. At another it is laid out anew, so it is compared smaller. */
const SAME_SCALE = { shrink: 1, softness: 1, least: 0.85, stray: 0.42, give: { across: 0, down: 0, radius: 0 } };
const OTHER_SCALE = {
  shrink: 0.6,
  softness: 1.5,
  least: 0.8,
  stray: 0.34,
  give: { across: 1.6, down: 0.4, radius: 2 },
};

/** The two sides of the control in one of its surroundings. The control itself is the same in every twin, so it is left out. */
export function sidesOf(picture: DecodedPicture, surrounding: Surrounding): (FrameBox | undefined)[] {
  const whole = partsOf(picture)[surrounding];
  const control = grow(picture.box, HALO);
  const sides =
    surrounding === 'context'
      ? [
          { ...whole, height: control.y - whole.y },
          { ...whole, y: bottomOf(control) },
        ]
      : [
          { ...whole, width: control.x - whole.x },
          { ...whole, x: rightOf(control) },
        ];
  return sides
    .map((side) => intersection(whole, side))
    .map((side) => (side && Math.min(side.width, side.height) >= 8 ? side : undefined));
}

export const showsSomething = (picture: DecodedPicture, side: FrameBox | undefined): side is FrameBox =>
  side !== undefined && !isFeatureless(partOf(partsOf(picture).grey, side));

/** Copies what the picture has in these boxes over the patch, so that they count as unchanged. */
function overlooking(patch: Grey, then: Grey, on: FrameBox, overlooked: readonly FrameBox[]): [Grey, Grey] {
  const copies = [patch, then].map((plane) => ({ ...plane, data: plane.data.slice() })) as [Grey, Grey];
  const zoom = patch.width / on.width;
  for (const box of overlooked) {
    const inPatch = {
      x: Math.floor((box.x - on.x) * zoom),
      y: Math.floor((box.y - on.y) * zoom),
      width: Math.ceil(box.width * zoom),
      height: Math.ceil(box.height * zoom),
    };
    const area = intersection(boundsOf(patch), inPatch);
    for (const { data, width } of area ? copies : []) {
      const level = data[Math.max(0, area!.y - 1) * width + Math.max(0, area!.x - 1)]!;
      for (let y = area!.y; y < bottomOf(area!); y++) data.fill(level, y * width + area!.x, y * width + rightOf(area!));
    }
  }
  return copies;
}

/** How like the picture's side the frame is, beside this candidate. What the overlooked boxes hold does not count. */
export function compareSide(
  picture: DecodedPicture,
  side: FrameBox,
  { bitmap: frame }: Pick<Scene, 'bitmap'>,
  at: Placement,
  overlooked: readonly FrameBox[],
): Resemblance {
  const { shrink: wanted, softness, least, stray, give } = at.scale === 1 ? SAME_SCALE : OTHER_SCALE;
  const shrink = Math.min(wanted, at.scale);
  const pictured = atScale(partsOf(picture).grey, side, shrink, softness);
  const unit = at.scale / shrink;
  const corner = placed(at, side);
  const expected = {
    x: Math.round(corner.x),
    y: Math.round(corner.y),
    width: pictured.width * unit,
    height: pictured.height * unit,
  };
  const inFrame = intersection(boundsOf(frame), expected);
  if (!inFrame || areaOf(inFrame) < areaOf(expected) / 2) return { score: 0, agrees: false };

  const around = resample(greyOf(frame), grow(expected, SLACK * unit), grow(boundsOf(pictured), SLACK), softness);
  const attempts = [(plane: Grey) => plane, edgesOf].map((seenAs): Resemblance => {
    const { data, width } = correlate(seenAs(around), boundsOf(around), seenAs(pictured));
    const best = data.reduce(
      (top, score, index) => (Math.abs(score) > Math.abs(data[top]!) ? index : top),
      data.length >> 1,
    );
    const found = {
      ...expected,
      x: expected.x + ((best % width) - SLACK) * unit,
      y: expected.y + (Math.floor(best / width) - SLACK) * unit,
    };
    const isPromising = at.scale !== 1 && Math.abs(data[best]!) > 0.6;
    const patch = isPromising
      ? align(greyOf(frame), found, pictured, softness, seenAs).patch
      : resample(greyOf(frame), found, pictured, softness);
    const [now, then] = overlooking(patch, pictured, found, overlooked).map((plane) => seenAs(plane)) as [Grey, Grey];
    const score = Math.min(1, Math.abs(correlate(now, boundsOf(now), then).data[0]!));
    return { score, agrees: score >= least && strayInk(then, now, give) <= stray };
  });
  const [inGrey, onEdges] = attempts as [Resemblance, Resemblance];
  // Edges rescue a side whose colours have changed, never one whose grey levels fit but for a stroke.
  return inGrey.score < least && onEdges.agrees ? onEdges : inGrey;
}
