import type { FrameBox } from '../../desktop/geometry.ts';
import type { DecodedPicture } from '../../screen/pictures/parts.ts';
import { scalesToTry } from '../../screen/pictures/scales.ts';
import type { Scales } from '../../screen/pictures/scales.ts';
import type { Sighting } from '../../screen/pictures/sightings.ts';
import { pictureBoundsOf } from '../../screen/view.ts';
import type { View } from '../../screen/view.ts';
import type { Scene } from '../../sight/scene.ts';
import type { Place, Query } from '../place.ts';
import type { Findings } from './verdict.ts';

export type PicturedQuery = Query & { readonly picture: DecodedPicture };

/** One search for one picture. */
export interface PictureSearch {
  readonly picture: DecodedPicture;
  readonly scene: Scene;
  readonly window: FrameBox;
  readonly region: FrameBox;
  /** Words have already chosen the row, so twins in other rows do not matter. */
  readonly inRow: boolean;
  readonly scales: Scales;
  /** Names the winner, and keeps its scale for the run's next search. */
  choose(findings: Findings, winner: Sighting): Place;
}

export function questFor(
  { picture, scaleHint = {}, quick }: PicturedQuery,
  view: View,
  region?: FrameBox,
  inRow = false,
): PictureSearch {
  const whole = pictureBoundsOf(view);
  const window = view.window ?? whole;
  const { likely, others } = scalesToTry(picture.window, window, scaleHint.scale);
  return {
    picture,
    scene: view.scene,
    window,
    region: region ?? whole,
    inRow,
    scales: { likely, others: quick ? others.filter((scale) => scale === 1) : others },
    choose(findings, winner) {
      scaleHint.scale ??= winner.at.scale;
      return findings.choose(picture, winner);
    },
  };
}
