import { holdsCentre } from '../../desktop/spans.ts';
import { scrollAreas } from '../../screen/scrolling/areas.ts';
import type { Found } from '../search/found.ts';
import type { Call } from '../run/run.ts';
import { MAX_NOTCHES, MAX_TURNS, sameArea, turn } from '../search/scroll-search.ts';
import { outOfView } from './sweep.ts';

/** The first row in view is the table's first only once the table scrolls no further. True when it had to be scrolled. */
export async function scrollToEnd(call: Call, found: Found, end: 'first' | 'last'): Promise<boolean> {
  const own = scrollAreas(found.snapshot).find(({ box }) => holdsCentre(box, found.place.box));
  let { snapshot } = found;
  for (let turns = 0; own; turns++) {
    if (turns === MAX_TURNS) throw outOfView('it is too long to go through');
    const area = sameArea(scrollAreas(snapshot), own, snapshot);
    if (!area) throw outOfView('it could not be followed to its end');
    const next = await turn(call, snapshot, area, end === 'first' ? -MAX_NOTCHES : MAX_NOTCHES);
    if (!next) break;
    call.progress.renew();
    snapshot = next;
  }
  return snapshot !== found.snapshot;
}
