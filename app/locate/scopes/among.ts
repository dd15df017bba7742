import { bottomOf, grow, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, overlapX } from '../../desktop/spans.ts';
import type { Among } from '../../flow/model.ts';
import { ANY_TEXT } from '../../flow/template.ts';
import { formFieldsOf } from '../../screen/inputs/form.ts';
import { layerOf } from '../../screen/layers.ts';
import { rowAround } from '../../screen/tables/rows.ts';
import { entriesOf } from '../../screen/text/outline.ts';
import { unitOf } from '../../screen/text/phrases.ts';
import type { Phrase } from '../../screen/text/phrases.ts';
import { isTitle } from '../../screen/title-bar.ts';
import type { View } from '../../screen/view.ts';
import { digitsOf, looseKey } from '../../values/text.ts';
import type { Place } from '../place.ts';

/** In heights of text: how far to the side a text above a control may begin, and how far up. */
const REACH = { sideways: 6, up: 30 };

export const extentOf = ({ box, label }: Place): FrameBox => union(box, label ?? box);

/** All the texts in one look-alike's row, and those above it up to the one before, nearest first. */
function textsAround(view: View, places: readonly Place[], index: number): Pick<Among, 'beside' | 'above'> {
  const { scene } = view;
  const unit = unitOf(scene);
  const own = extentOf(places[index]!);
  const skipped = [...formFieldsOf(scene), ...places.map(extentOf)];
  const texts = entriesOf(scene).filter(
    ({ box, text }) =>
      /[\p{L}\d].*[\p{L}\d]/u.test(text) &&
      layerOf(view, box) === layerOf(view, own) &&
      !isTitle(view, box) &&
      !skipped.some((other) => holdsCentre(grow(other, 2), box)),
  );
  const row = rowAround(scene, places[index]!.box);
  const column = grow(own, REACH.sideways * unit, 0);
  const earlier = places.map(extentOf).filter((box) => bottomOf(box) <= own.y && overlapX(box, column) > 0);
  const top = Math.max(own.y - REACH.up * unit, ...earlier.map(bottomOf));
  const isAbove = ({ box }: Phrase) =>
    box.y >= top && bottomOf(box) <= own.y && !holdsCentre(row, box) && overlapX(box, column) > 0;
  return {
    beside: texts.filter(({ box }) => holdsCentre(row, box)).map(({ text }) => text),
    above: texts
      .filter(isAbove)
      .map(({ text }) => text)
      .reverse(),
  };
}

const isSame = (recorded: string, shown: string) =>
  recorded === ANY_TEXT || (looseKey(recorded) === looseKey(shown) && digitsOf(recorded) === digitsOf(shown));

/** What a run needs to tell that the look-alike at this index is still the same one. */
export function amongOf(view: View, places: readonly Place[], index: number): Among {
  const { beside, above } = textsAround(view, places, index);
  const others = places.flatMap((_, at) => (at === index ? [] : textsAround(view, places, at).above));
  const telling = above.find((text) => !others.some((other) => isSame(text, other)));
  const kept = above.filter((text, at) => at === 0 || text === telling);
  return { place: index + 1, count: places.length, beside, above: [...new Set(kept)] };
}

/** How the look-alikes differ from the recording's, as the end of a sentence. Undefined when they do not. */
export function differenceFrom(among: Among, view: View, places: readonly Place[]): string | undefined {
  if (places.length !== among.count) return `there were ${among.count} then, and there are ${places.length} now`;
  const { beside, above } = textsAround(view, places, among.place - 1);
  const gone = among.above.find((text) => text !== ANY_TEXT && !above.some((shown) => isSame(text, shown)));
  if (gone !== undefined) return `"${gone}" stood above it, and does not now`;
  const isSameRow =
    beside.length === among.beside.length && among.beside.every((text, at) => isSame(text, beside[at]!));
  return isSameRow ? undefined : 'its row reads differently now';
}

/** Without the texts that will be others on the next run, or that must not be written down. */
export function withoutValues(among: Among, isValue: (text: string) => boolean): Among {
  const marked = (texts: readonly string[]) => texts.map((text) => (isValue(text) ? ANY_TEXT : text));
  return { ...among, beside: marked(among.beside), above: marked(among.above) };
}
