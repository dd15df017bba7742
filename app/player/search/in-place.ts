import { centreOf, contains, distance, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { unionOf } from '../../desktop/spans.ts';
import { phrasesWithin } from '../../screen/text/phrases.ts';
import { realChanges } from '../../sight/pixels/change.ts';
import type { Found } from './found.ts';
import type { Capture } from '../window/snapshot.ts';

/** The band across the window that holds the target, its label and the text that chose its row. */
function bandOf({ snapshot, place }: Found): FrameBox {
  const { y, height } = unionOf([place.box, place.label ?? place.box, place.anchor ?? place.box]);
  return { x: 0, y, width: snapshot.frame.width, height };
}

const lettersIn = (found: Found): string =>
  phrasesWithin(found.snapshot.scene, bandOf(found))
    .flatMap(({ text }) => text.match(/\p{L}{3,}/gu) ?? [])
    .join();

/**
 * Whether the target's row still looks as it did when it was found. Only what was already seen to change while the
 * same target stayed put, as a clock or a spinner does, may change again, and never the text that chose the target.
 */
export function stillInPlace(found: Found, now: Capture, previous: Found | undefined): boolean {
  const { snapshot, place } = found;
  if (distance(snapshot.frame.origin, now.frame.origin) > 0) return false;
  const changes = realChanges(snapshot.frame, now.frame, bandOf(found));
  if (changes.length === 0) return true;
  if (!previous || !contains(place.box, centreOf(previous.place.box))) return false;
  if (lettersIn(previous) !== lettersIn(found)) return false;
  const ticking = realChanges(previous.snapshot.frame, snapshot.frame, bandOf(found)).map((box) =>
    grow(box, 2 * box.height),
  );
  const naming = [place.anchor, place.label].filter((box) => box !== undefined);
  return changes.every(
    (change) => ticking.some((box) => intersection(box, change)) && !naming.some((box) => intersection(box, change)),
  );
}
