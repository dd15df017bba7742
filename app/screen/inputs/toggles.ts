import { grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, least, overlapY, shareIn } from '../../desktop/spans.ts';
import { inkIn, levelAround } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Scene } from '../../sight/scene.ts';
import { isToggle } from '../boxes.ts';
import { isHeading } from '../text/appearance.ts';
import { isWorded, phrasesOf, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';

/** How far a box stands before its label, at most, in text heights. */
const REACH = 2.2;

const STATE_WORD = /^(?:on|off|yes|no|enabled|disabled|ein|aus|an|ja|nein|oui|non|activé|désactivé)$/i;

const labelAbove = (scene: Scene, { x, y }: FrameBox): Phrase | undefined =>
  least(phrasesOf(scene).filter(isWorded), ({ box }) =>
    Math.abs(box.x - x) < unitOf(scene) && box.y < y && y - box.y < 3.5 * unitOf(scene) ? y - box.y : Infinity,
  );

/** Checkboxes, radio buttons and switches. */
export const togglesIn = (scene: Scene): FrameBox[] =>
  scene
    .controls()
    .filter(isToggle)
    .map(({ box }) => box);

/** The words that go with a box: those just after it, or else the nearest before it. */
export function labelOfToggle(scene: Scene, toggle: FrameBox): Phrase | undefined {
  const { luma, unit } = pageOf(scene);
  const level = phrasesOf(scene).filter(
    (phrase) => isWorded(phrase) && overlapY(phrase.box, toggle) > Math.min(phrase.box.height, toggle.height) * 0.3,
  );
  const gapAfter = ({ box }: Phrase, own = toggle): number =>
    rightOf(box) > rightOf(own) + 3 && box.x >= own.x - 2 ? box.x - rightOf(own) : Infinity;
  const gapBefore = ({ box }: Pick<Phrase, 'box'>): number =>
    rightOf(box) <= toggle.x ? toggle.x - rightOf(box) : Infinity;
  const [after, before] = [least(level, (phrase) => gapAfter(phrase)), least(level, gapBefore)];
  const others = scene.controls().filter(({ box }) => areLevel(box, toggle) && shareIn(grow(toggle, 2), box) === 0);
  // Packed close, a box may be nearer to the label before it than to its own. The row's last box shows which side is meant.
  const last = least([toggle, ...others.filter(isToggle).map(({ box }) => box)], ({ x }) => -x);
  const wordsFollow = after && level.some((phrase) => Math.abs(gapAfter(phrase, last) - gapAfter(after)) <= 3);
  const isTaken = ({ box }: Phrase): boolean =>
    others.some(
      (other) =>
        (other.box.x >= rightOf(box) - 1 && rightOf(other.box) <= toggle.x + 1 && !other.cell) ||
        (isToggle(other) &&
          other.box.x < box.x &&
          box.x - rightOf(other.box) < Math.min(REACH * unit, wordsFollow ? Infinity : gapBefore({ box }) * 2)),
    );
  // The heading of a bar does not name the icon at its other end.
  const isFarHeading =
    before && gapBefore(before) > 8 * unit && isHeading(scene, before) && before.box.height > 1.5 * unit;
  const free = before && !isTaken(before) && !isFarHeading ? before : undefined;
  // The box of the label before may be one that was not made out.
  const standsAlone = ({ box }: Phrase): boolean =>
    !wordsFollow ||
    inkIn(luma, { ...box, x: box.x - unit * 1.5, width: unit * 1.5 - 2 }, levelAround(luma, box)).contrast < 40;
  const isNearer = after && free && gapBefore(free) < gapAfter(after) * 0.6 && standsAlone(free);
  // "Off" beside a switch is its state, and another word once it is clicked.
  if (after && STATE_WORD.test(after.text) && toggle.width > 1.5 * toggle.height)
    return free ?? labelAbove(scene, toggle);
  if (after && gapAfter(after) < REACH * unit && !isNearer) return after;
  return free ?? (toggle.width > 1.5 * toggle.height ? labelAbove(scene, toggle) : undefined);
}

/** `Express: [x] Yes`: a form's label before its row's only checkbox, which has words of its own. */
export function besideCaption(scene: Scene, { box, text }: Phrase, toggles: readonly FrameBox[]): FrameBox | undefined {
  const level = toggles.filter((toggle) => areLevel(toggle, box));
  const [only] = level;
  if (!only || level.length > 1 || only.x < rightOf(box) || !text.endsWith(':')) return undefined;
  const between = phrasesOf(scene).some(
    (other) => areLevel(other.box, box) && other.box.x > rightOf(box) && other.box.x < only.x,
  );
  const stacked = toggles.some(
    (other) => other !== only && Math.abs(other.x - only.x) < 3 && Math.abs(other.y - only.y) < 2.6 * unitOf(scene),
  );
  return between || stacked ? undefined : only;
}
