import { bottomOf, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, boxBetween, holdsCentre, least, overlapX, shareIn } from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import { boxesAround } from '../boxes.ts';
import { isWorded, phrasesOf, phrasesWithin, unitOf } from '../text/phrases.ts';
import { areAligned, phrasesOfRow, rowAround, shareColumns } from './rows.ts';

/** A card: the smallest drawn box around a text that holds more than the text, or else the block that it heads. */
export function itemAround(scene: Scene, anchor: FrameBox): FrameBox {
  const unit = unitOf(scene);
  const row = rowAround(scene, anchor);
  const boxes = boxesAround(scene, anchor).filter(
    ({ box, cell }) => !(cell && box.height < 4 * unit) && phrasesWithin(scene, box).length > 1,
  );
  const card = boxes[0]?.box;
  const isLikeCard = (other: FrameBox): boolean =>
    card !== undefined &&
    shareIn(card, other) < 0.2 &&
    Math.abs(other.width - card.width) < unit &&
    other.height > 2 * unit;
  const repeats =
    card &&
    phrasesWithin(scene, card).some(
      (a, i, all) => a.text.length > 2 && all.findIndex((b) => b.text === a.text && overlapX(a.box, b.box) > 0) < i,
    );
  if (card && !repeats && (card.height < 14 * unit || scene.controls().some(({ box }) => isLikeCard(box)))) return card;
  const ruled = row.height > anchor.height + 1.2 * unit;
  return ruled || phrasesOfRow(scene, row).some(({ box }) => !areLevel(box, anchor))
    ? row
    : blockUnder(scene, anchor, row);
}

/** With nothing drawn around it, an item is its lines down to the first gap that is wider than those before it. */
function blockUnder(scene: Scene, anchor: FrameBox, row: FrameBox): FrameBox {
  const unit = unitOf(scene);
  const phrases = phrasesOf(scene).filter(isWorded);
  const below = phrases.filter(
    ({ box }) =>
      box.y > bottomOf(anchor) &&
      Math.abs(box.x - anchor.x) < 1.5 * unit &&
      holdsCentre({ ...row, height: 14 * unit }, box),
  );
  const next = below[0];
  if (
    !next ||
    shareColumns(scene, row, { ...row, y: next.box.y, height: next.box.height }) ===
      (phrasesOfRow(scene, row).length > 1 && !hasTwinBeside(scene, next.box))
  )
    return row;
  let bottom = bottomOf(anchor);
  for (const { box } of below) {
    const own = boxesAround(scene, box)[0]?.box;
    const drawn = own && own.height < 4 * unit ? own : box;
    if (
      drawn.y - bottom > 1.5 * unit ||
      (drawn === box && areAligned(box, anchor) && box.height >= anchor.height && bottom > bottomOf(anchor))
    )
      break;
    bottom = bottomOf(drawn);
    if (drawn !== box) break;
  }
  const neighbour = least(
    phrases.filter(
      ({ box }) => areLevel(box, anchor) && box.x > rightOf(anchor) && below.some((b) => hasTwinBeside(scene, b.box)),
    ),
    ({ box }) => box.x,
  );
  return boxBetween(
    anchor.x - 1.5 * unit,
    row.y,
    neighbour ? neighbour.box.x - unit : rightOf(row),
    Math.max(bottom, bottomOf(row)),
  );
}

/** Whether the same words stand again on the same line, as under cards side by side. */
function hasTwinBeside(scene: Scene, box: FrameBox): boolean {
  const level = phrasesOf(scene).filter((phrase) => areLevel(phrase.box, box));
  const own = level.find((phrase) => overlapX(phrase.box, box) > 0);
  return level.some((phrase) => phrase !== own && phrase.text === own?.text);
}
