import type { Bitmap } from '../../desktop/frame.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { greyOf } from '../../sight/pixels/grey.ts';
import { align, strayInk } from '../../sight/pictures/compare.ts';
import { likenessOf } from '../../sight/pictures/correlate.ts';
import { boldnessOf, tintOf } from '../../sight/pictures/ink.ts';
import { edgesOf, rangeOf } from '../../sight/pictures/plane.ts';
import { atScale } from '../../sight/pictures/resample.ts';
import { search } from '../../sight/pictures/search.ts';
import type { PictureMatch } from '../../sight/pictures/search.ts';
import type { Scene } from '../../sight/scene.ts';
import { partsOf, placed, placementOf, rounded } from './parts.ts';
import type { DecodedPicture, Placement } from './parts.ts';

/** A place that looks like the pictured control. */
export interface Sighting {
  readonly at: Placement;
  /** The control, on the frame. */
  readonly box: FrameBox;
  readonly score: number;
  /** What it was matched on, for the trace. */
  readonly by: 'grey levels' | 'inverted contrast' | 'another background' | 'edges' | 'outline' | 'size' | 'words';
  /** It is greyed out. */
  readonly faded?: boolean;
  readonly recoloured?: boolean;
  /** Why it is only a look-alike. */
  readonly unlike?: string;
  /** It fits well at just this size, so whatever makes it unlike is really there. */
  readonly plainlySeen?: boolean;
}

/** `background` is grey levels, with the picture put on another background. */
export type Domain = 'grey' | 'background' | 'edges';

/** A match this good gets a closer look. */
const ROUGH = 0.7;
const LEAST = 0.87;
/** Another scale draws strokes a little aside and with other soft edges. These three are set by the icons benchmark. */
const SOFTNESS = 1.7;
const GIVE = { across: 0.3, down: 0.3, radius: 1 };
const MAX_STRAY = { grey: 0.27, background: 0.27, edges: 0.22 };
const SEEN_BY = { grey: 'grey levels', background: 'another background', edges: 'edges' } as const;
const FADED_BELOW = 0.66;
const COLOURFUL = 30;
/** Past this many, only matches that may be twins of the best are worth a closer look. */
const CLOSER_LOOKS = 4;

function colourChange(picture: DecodedPicture, target: FrameBox, frame: Bitmap, box: FrameBox, contrast: number) {
  const [then, now] = [tintOf(picture.bitmap, target), tintOf(frame, rounded(box))];
  const [strengthThen, strengthNow] = [Math.hypot(...then), Math.hypot(...now)];
  const colourKept = strengthThen > COLOURFUL ? strengthNow / strengthThen : 0;
  return {
    faded: (contrast < FADED_BELOW && colourKept < FADED_BELOW) || (strengthThen > COLOURFUL && colourKept < 0.25),
    recoloured: Math.hypot(then[0] - now[0], then[1] - now[1]) > COLOURFUL,
  };
}

function lookCloser(
  picture: DecodedPicture,
  target: FrameBox,
  frame: Bitmap,
  match: PictureMatch,
  scale: number,
  domain: Domain,
): Sighting {
  const { grey } = partsOf(picture);
  // Both are compared at the smaller of their two sizes.
  const shrink = Math.min(1, scale);
  const then = atScale(grey, target, shrink, SOFTNESS);
  const start = { ...match.box, width: (then.width * scale) / shrink, height: (then.height * scale) / shrink };
  const { box, patch: now } = align(greyOf(frame), start, then, SOFTNESS, domain === 'edges' ? edgesOf : undefined);
  const [a, b] = domain === 'edges' ? [edgesOf(then), edgesOf(now)] : [then, now];
  const [score, stray] = [
    Math.min(1, Math.abs(likenessOf(a, b))),
    strayInk(a, b, scale === 1 ? { ...GIVE, radius: 3 } : GIVE),
  ];
  const at = placementOf(
    target,
    { x: box.x + (box.width - start.width) / 2, y: box.y + (box.height - start.height) / 2 },
    scale,
  );
  return {
    at,
    box: rounded(placed(at, picture.box)),
    score,
    plainlySeen: score >= LEAST && Math.abs(box.width / start.width - 1) < 0.08,
    by: match.inverted ? 'inverted contrast' : SEEN_BY[domain],
    ...colourChange(
      picture,
      target,
      frame,
      box,
      Math.max(rangeOf(now) / rangeOf(then), boldnessOf(now) / boldnessOf(then)),
    ),
    unlike:
      score < LEAST
        ? 'It looks too little like the picture.'
        : stray > MAX_STRAY[domain]
          ? 'It differs from the picture by a line or a mark.'
          : undefined,
  };
}

/** Everything in the region that looks like what is drawn on the pictured control, the best first. */
export function sight(
  picture: DecodedPicture,
  { bitmap: frame }: Pick<Scene, 'bitmap'>,
  region: FrameBox,
  scale: number,
  domain: Domain,
): Sighting[] {
  const { grey, target } = partsOf(picture);
  if (!target) return [];
  const [template, least] = [atScale(grey, target, scale), ROUGH];
  const matches =
    domain === 'edges'
      ? search(edgesOf(greyOf(frame)), edgesOf(template), { region, least })
      : search(greyOf(frame), template, { region, least, eitherContrast: domain === 'grey' });
  const best = matches[0]?.score ?? 0;
  const worthALook = matches.filter(({ score }, rank) => rank < CLOSER_LOOKS || (score > LEAST && score > best - 0.1));
  return worthALook
    .map((match) => lookCloser(picture, target, frame, match, scale, domain))
    .sort((a, b) => b.score - a.score);
}

export function isSamePlace({ box: a }: Pick<Sighting, 'box'>, { box: b }: Pick<Sighting, 'box'>): boolean {
  const isNear = (from: number, length: number, otherFrom: number, otherLength: number) =>
    Math.abs(from + length / 2 - otherFrom - otherLength / 2) < Math.min(length, otherLength) / 2;
  return isNear(a.x, a.width, b.x, b.width) && isNear(a.y, a.height, b.y, b.height);
}
