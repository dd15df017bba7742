import { bottomOf, centreOf, grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { lazy } from '../../desktop/once.ts';
import { boxBetween, holdsCentre, shareIn } from '../../desktop/spans.ts';
import { isToggle, pointIn } from '../boxes.ts';
import { parentOf } from '../containers.ts';
import { plainElement } from '../element.ts';
import type { Element } from '../element.ts';
import { toggleElement } from '../inputs/inputs.ts';
import { firstReadingAt } from '../inputs/value.ts';
import { layerOf } from '../layers.ts';
import { isWorded, phrasesWithin, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { bare } from '../text/wording.ts';
import type { View } from '../view.ts';
import { columnUnder } from './columns.ts';

/** The cell of a row that stands under a heading, or the checkbox that is all of it. */
export function cellElement(view: View, heading: Phrase, row: FrameBox): Element {
  const { scene } = view;
  const [left, right] = columnUnder(scene, heading.box, row);
  const box = boxBetween(left, row.y, right, bottomOf(row));
  const words = phrasesWithin(scene, box).filter(isWorded);
  const control = scene
    .controls()
    .find(
      (other) =>
        !other.cell &&
        holdsCentre(box, other.box) &&
        shareIn(grow(box, 3, unitOf(scene)), other.box) > 0.9 &&
        (isToggle(other) || words.every((word) => holdsCentre(other.box, word.box))),
    );
  if (control && isToggle(control) && words.length === 0) return toggleElement(view, control);
  return lazy(
    {
      ...plainElement('cell', box, layerOf(view, box)),
      point: control ? pointIn(control) : centreOf(words[0]?.box ?? box),
      label: { text: bare(heading.text), box: heading.box },
      value: words.map(({ text }) => text).join(' '),
    },
    { truncated: () => firstReadingAt({ box }, view).truncated, parent: () => parentOf(view, box) },
  );
}
