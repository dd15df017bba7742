import { boundsOf, encloses, grow, intersection, rightOf, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { linesIn } from '../../locate/pictures/words-there.ts';
import { outlinesIn } from '../../screen/boxes.ts';
import { partsOf } from '../../screen/pictures/parts.ts';
import type { DecodedPicture } from '../../screen/pictures/parts.ts';
import type { Scene } from '../../sight/scene.ts';

/** A frame or a focus ring reaches this far from its control. */
const RIM = 4;

const nounOf = (target: Target) => ('noun' in target ? target.noun : undefined);
export const holdsText = (target: Target): boolean => ['field', 'dropdown'].includes(nounOf(target) ?? '');
/** Its label stands beside it and not on it. */
export const hasLabelBeside = (target: Target): boolean => holdsText(target) || nounOf(target) === 'checkbox';

/** The control with its frame, where the picture's box holds only its caption. */
export function controlIn(picture: DecodedPicture, scene: Scene): FrameBox {
  const { box } = picture;
  const own = union(grow(box, RIM - 1), partsOf(picture).target ?? box);
  const holdsOthers = (frame: FrameBox) =>
    scene.lines.some((line) => holdsCentre(frame, line.box) && !holdsCentre(own, line.box));
  const frame = outlinesIn(scene).find(
    (control) => encloses(control.box, box) && control.box.height < 3 * box.height && !holdsOthers(control.box),
  );
  return frame ? union(own, grow(frame.box, 2)) : own;
}

/** Whether a run tells this target from its look-alikes by what stands around it, and not by its sentence. */
function restsOnSurroundings(picture: DecodedPicture, target: Target): boolean {
  if (target.kind === 'cell' || target.kind === 'guessed') return false;
  const hasFace = partsOf(picture).target !== undefined && !hasLabelBeside(target);
  const hasTwins = picture.twins === true && !('within' in target && target.within);
  if (target.kind !== 'label' || picture.element?.wordless) return !hasFace || hasTwins;
  return hasFace && hasTwins && target.ordinal === undefined;
}

/** The part around the target without which a run would not find it. */
export function surroundingsNeeded(picture: DecodedPicture, scene: Scene, target: Target): FrameBox | undefined {
  const { box, bitmap, among } = picture;
  if (target.kind === 'label' && target.ordinal !== undefined && !among) return boundsOf(bitmap);
  if (!restsOnSurroundings(picture, target)) return undefined;
  const { strip } = partsOf(picture);
  const sides = [
    { ...strip, width: box.x - RIM },
    ...(hasLabelBeside(target) ? [] : [{ ...strip, x: rightOf(box) + RIM }]),
  ];
  // Words in its own row decide alone.
  const hasWords = sides.some((side) => side.width > 0 && linesIn(scene, side).length > 0);
  return hasWords ? intersection(boundsOf(bitmap), grow(strip, 0, RIM)) : boundsOf(bitmap);
}
