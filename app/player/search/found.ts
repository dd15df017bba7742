import type { Place } from '../../locate/place.ts';
import { carried } from '../window/appeared.ts';
import type { Snapshot } from '../window/snapshot.ts';

export interface Found {
  readonly snapshot: Snapshot;
  readonly place: Place;
}

/** Where the same place is in a later snapshot of a window that has not scrolled. */
export function carriedPlace(
  { snapshot, place }: Found,
  now: Snapshot,
): Pick<Place, 'box' | 'label' | 'anchor' | 'node'> {
  const [label, anchor] = [place.label, place.anchor].map((box) => box && carried(box, snapshot, now));
  return { box: carried(place.box, snapshot, now), label, anchor, node: place.node };
}
