import { intersection } from '../../desktop/geometry.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { formFieldsOf } from '../../screen/inputs/form.ts';
import { compareSide, showsSomething, sidesOf } from '../../screen/pictures/sides.ts';
import type { View } from '../../screen/view.ts';
import { differenceFrom } from '../scopes/among.ts';
import { locateAll } from '../locate.ts';
import type { Located, Place } from '../place.ts';
import { questFor } from './picture-search.ts';
import type { PicturedQuery } from './picture-search.ts';
import { sightingAt } from './tie-break.ts';

type Labelled = Extract<Target, { kind: 'label' }>;

/** Whether all that the picture shows around the control is still there. */
function looksAsPictured(query: PicturedQuery, place: Place, view: View): boolean {
  const { picture } = query;
  const sides = [...sidesOf(picture, 'strip'), ...sidesOf(picture, 'context')].filter((side) =>
    showsSomething(picture, side),
  );
  return [...new Set([...questFor(query, view).scales.likely, 1])].some((scale) => {
    const { at } = sightingAt(query, view.scene, place, scale);
    return sides.every((side) => compareSide(picture, side, view.scene, at, formFieldsOf(view.scene)).agrees);
  });
}

/** A picture that does not say how many there were must fit this one and no other. */
function differenceFromPicture(query: PicturedQuery, place: Place, places: readonly Place[], view: View) {
  if (!looksAsPictured(query, place, view)) return 'its surroundings differ from its picture';
  const rivals = places.filter((other) => !intersection(other.box, place.box) && looksAsPictured(query, other, view));
  return rivals.length > 0 ? `its picture fits ${rivals.length + 1} of them` : undefined;
}

/** A recorded place among look-alikes holds only while they stand as they did. */
export async function confirmOrdinal(
  query: PicturedQuery,
  target: Labelled,
  place: Place,
  view: View,
): Promise<Located> {
  const { among } = query.picture;
  // An ordinal that was changed by hand since is not the one that was pictured.
  if (among && among.place !== target.ordinal) return place;
  const places = await locateAll({ ...query, purpose: target.noun ? query.purpose : 'act' }, view);
  const difference = among ? differenceFrom(among, view, places) : differenceFromPicture(query, place, places, view);
  if (difference === undefined) return place;
  const reason = `${capitalised(printTarget(target))} may not be the one that was recorded: ${difference}.`;
  return {
    status: 'ambiguous',
    reason,
    candidates: place.candidates.map((candidate) => ({ ...candidate, lost: candidate.lost ?? reason })),
    notes: place.notes,
  };
}
