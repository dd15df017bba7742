import { grow, intersection } from '../../desktop/geometry.ts';
import { greyOf } from '../../sight/pixels/grey.ts';
import { commonLevels } from '../../sight/pictures/background.ts';
import { withClearBackground } from '../../sight/pictures/ink.ts';
import { edgesOf } from '../../sight/pictures/plane.ts';
import { atScale } from '../../sight/pictures/resample.ts';
import { search } from '../../sight/pictures/search.ts';
import type { Scene } from '../../sight/scene.ts';
import { partsOf, placed, placementOf, rounded } from './parts.ts';
import type { DecodedPicture } from './parts.ts';
import { scalesNear } from './scales.ts';
import type { Sighting } from './sightings.ts';

/** At a scale that nothing suggests, the control's frame or its context must fit as well. */
const MIN_SUPPORT = { wide: 0.6, close: 0.7 };

/** A background that has changed by this many levels belongs to another theme. */
const OTHER_THEME = 80;

/** A small drawing fits several scales almost alike. Its context is wide enough to tell which is true. */
export function atBestScale(
  picture: DecodedPicture,
  scene: Scene,
  sighting: Sighting,
): { scale: number; isSupported: boolean } {
  const { grey, context, outline } = partsOf(picture);
  const surround = withClearBackground(grey, outline, { x: 4, y: 4 });
  const [[backgroundThen = 0], [backgroundNow = 0]] = [commonLevels(grey), commonLevels(greyOf(scene.bitmap))];
  // Unless the theme has changed, a small filled shape with a sign cut out passes for a dark button that bears the sign.
  const mayBeCutOut = sighting.by === 'inverted contrast' && Math.abs(backgroundThen - backgroundNow) < OTHER_THEME;
  const fits = scalesNear(sighting.at.scale, 1.15).map((scale) => {
    const at = placementOf(picture.aim, placed(sighting.at, { ...picture.aim, width: 0, height: 0 }), scale);
    const [wide = 0, close = 0] = [context, intersection(context, surround) ?? outline].map((part) => {
      const region = grow(rounded(placed(at, part)), 3);
      return (
        search(edgesOf(greyOf(scene.bitmap)), edgesOf(atScale(grey, part, scale)), { region, least: 0.2 })[0]?.score ??
        0
      );
    });
    return {
      scale,
      total: wide + close,
      isSupported: wide >= MIN_SUPPORT.wide || (close >= MIN_SUPPORT.close && !mayBeCutOut),
    };
  });
  return fits.sort((a, b) => b.total - a.total)[0] ?? { scale: sighting.at.scale, isSupported: false };
}
