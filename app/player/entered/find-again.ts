import { toFrameBox, toScreenBox } from '../../desktop/frame.ts';
import {
  bottomOf,
  boundsOf,
  centreOf,
  contains,
  encloses,
  grow,
  intersection,
  rightOf,
} from '../../desktop/geometry.ts';
import type { FrameBox, Size } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre, least, overlapX } from '../../desktop/spans.ts';
import { isWorded } from '../../screen/text/phrases.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import { looseKey } from '../../values/text.ts';
import { textWithin } from '../window/appeared.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Entry, NewEntry } from './entry.ts';

/** A smaller change of size moves a field by too little to matter. */
const MIN_SCALING = 0.03;

/** The text that named the entry, or else the nearest to its left or above it. */
export function landmarkOf({ snapshot, place }: NewEntry): Entry['landmark'] {
  const { box } = place;
  const lines = snapshot.scene.lines.filter((line) => isWorded(line) && !holdsCentre(box, line.box));
  const named = [place.anchor, place.label].flatMap((words) =>
    lines.filter((line) => words && (holdsCentre(words, line.box) || holdsCentre(line.box, words))),
  );
  const gapTo = (other: FrameBox) => {
    if (areLevel(other, box)) return other.x < box.x ? (box.x - rightOf(other)) / 8 : Infinity;
    return other.y < box.y && overlapX(other, box) > 0 ? box.y - bottomOf(other) : Infinity;
  };
  return named[0] ?? least(lines, (line) => gapTo(line.box));
}

/** The topmost of the window's popups and dialogs at a place, or the window itself. */
const windowAt = ({ family, frame }: Snapshot, box: FrameBox) =>
  family.find((window) => contains(window.box, centreOf(toScreenBox(frame, box))));

/** A remote viewer that is resized scales what it shows, and a local window does not. Its text tells which. */
function scaleBetween(then: Size, now: Size, textScale: () => number): number {
  const scale = now.width / then.width;
  if (Math.abs(scale - 1) <= MIN_SCALING) return 1;
  const seen = textScale();
  return Math.abs(seen - scale) < Math.abs(seen - 1) ? scale : 1;
}

/** Where the entry stands in this snapshot. Undefined when it is scrolled away, covered or on another page. */
export function findAgain({ snapshot, place, landmark }: Entry, now: Snapshot): FrameBox | undefined {
  const then = windowAt(snapshot, place.box);
  const window = now.family.find(({ id }) => id === then?.id);
  if (!then || !window) return undefined;
  const follow = (box: FrameBox) =>
    toFrameBox(
      now.frame,
      toScreenBox({ origin: window.box }, toFrameBox({ origin: then.box }, toScreenBox(snapshot.frame, box))),
    );
  let box = follow(place.box);
  if (landmark) {
    const mark = follow(landmark.box);
    const key = looseKey(landmark.text);
    const isUnchanged =
      mark.x === landmark.box.x && mark.y === landmark.box.y && looksStill(snapshot.frame, now.frame, mark);
    const copies = ({ scene }: Snapshot) => scene.lines.filter((line) => looseKey(line.text) === key);
    const scale = scaleBetween(then.box, window.box, () => (copies(now)[0]?.box ?? mark).width / mark.width);
    if (scale !== 1 || (!isUnchanged && looseKey(textWithin(now.scene, grow(mark, 3))) !== key)) {
      const [moved, ...others] = copies(now);
      if (!moved || others.length > 0 || copies(snapshot).length > 1) return undefined;
      box = {
        x: Math.round(moved.box.x + (box.x - mark.x) * scale),
        y: Math.round(moved.box.y + (box.y - mark.y) * scale),
        width: Math.round(box.width * scale),
        height: Math.round(box.height * scale),
      };
    }
  }
  const above = now.family.slice(0, now.family.indexOf(window));
  const isCovered = [...above, ...now.covering].some((other) =>
    intersection(toFrameBox(now.frame, other.box), grow(box, -3)),
  );
  return !isCovered && encloses(boundsOf(now.frame), box) ? box : undefined;
}

/** Where its label stands, now that the entry is in this box. */
export const labelAt = ({ place }: Entry, box: FrameBox): FrameBox | undefined =>
  place.label && { ...place.label, x: place.label.x + box.x - place.box.x, y: place.label.y + box.y - place.box.y };
