import { bottomOf, rightOf } from '../../desktop/geometry.ts';
import { areLevel, least, overlapX } from '../../desktop/spans.ts';
import { inkIn } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Scene } from '../../sight/scene.ts';
import { hasDigit } from '../../values/text.ts';
import { buttonAround } from '../boxes.ts';
import { formOf } from '../inputs/form.ts';
import { areAligned, isInRow, rowAround } from '../tables/rows.ts';
import { isHeading } from './appearance.ts';
import { isWorded, phrasesOf, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';

/** How unlike two texts are drawn: a value seldom looks like its label, and a neighbouring label does. */
function unlikeness(scene: Scene, a: Phrase, b: Phrase): number {
  const { luma } = pageOf(scene);
  const [ours, theirs] = [inkIn(luma, a.box), inkIn(luma, b.box)];
  const tones = (Math.abs(ours.level - theirs.level) + Math.abs(ours.background - theirs.background) * 2) / 40;
  return tones + (isHeading(scene, a) === isHeading(scene, b) ? 0 : 1) + (hasDigit(b.text) ? 1 : 0);
}

export function valueNear(scene: Scene, label: Phrase): Phrase | undefined {
  const unit = unitOf(scene);
  const row = rowAround(scene, label.box);
  const isValue = (phrase: Phrase | undefined): phrase is Phrase =>
    phrase !== undefined &&
    !/^[^:]*\p{L}:(?: |$)/u.test(phrase.text) &&
    !buttonAround(scene, phrase.box) === !buttonAround(scene, label.box) &&
    !formOf(scene).settled.some((claim) => claim.label === phrase && !claim.field.cell && claim.cost < 2);
  const words = phrasesOf(scene).filter(isWorded);
  const right = least(words, ({ box }) =>
    box.x >= rightOf(label.box) && areLevel(box, label.box) && isInRow(row, box) ? box.x : Infinity,
  );
  const below = least(words, ({ box }) =>
    box.y >= bottomOf(label.box) && overlapX(box, label.box) > 0 ? box.y : Infinity,
  );
  const beside =
    isValue(right) && (right.box.x - rightOf(label.box) < 30 * unit || hasDigit(right.text)) ? right : undefined;
  const under =
    isValue(below) && below.box.y - bottomOf(label.box) < 1.8 * unit && areAligned(below.box, label.box, unit * 0.5)
      ? below
      : undefined;
  if (!beside)
    return under && (label.text.endsWith(':') || unlikeness(scene, label, under) >= 0.8) && !isHeading(scene, label)
      ? under
      : undefined;
  if (!under || label.text.endsWith(':')) return beside;
  return unlikeness(scene, label, under) > unlikeness(scene, label, beside) + 0.6 ? under : beside;
}
