import { boundsOf, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { greyOf, partOf } from '../../sight/pixels/grey.ts';
import { commonLevels, onBackground } from '../../sight/pictures/background.ts';
import { backgroundOf } from '../../sight/pictures/ink.ts';
import type { Scene } from '../../sight/scene.ts';
import { partsOf } from './parts.ts';
import type { DecodedPicture } from './parts.ts';

const MAX_GROUNDS = 3;
const OTHER_GROUND = 40;

/**
 * The picture as it would look on each of the frame's main backgrounds. A dark theme inverts an icon of one colour,
 * but leaves a painted one as it is and changes only what lies behind it.
 */
export function onOtherBackgrounds(
  picture: DecodedPicture,
  { bitmap: frame }: Pick<Scene, 'bitmap'>,
  region: FrameBox,
): DecodedPicture[] {
  const { grey, target } = partsOf(picture);
  if (!target) return [];
  const background = backgroundOf(partOf(grey, target));
  const area = intersection(boundsOf(grey), grow(target, 3)) ?? target;
  const levels = commonLevels(partOf(greyOf(frame), region)).slice(0, MAX_GROUNDS);
  return levels
    .filter((level) => Math.abs(level - background) > OTHER_GROUND)
    .map((level) => ({ ...picture, bitmap: onBackground(picture.bitmap, area, level) }));
}
