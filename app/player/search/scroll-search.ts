import { toScreen } from '../../desktop/frame.ts';
import { areaOf, centreOf, contains, intersection } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { boxesAround } from '../../screen/boxes.ts';
import type { ScrollArea } from '../../screen/scrolling/areas.ts';
import { shiftBetween } from '../../screen/scrolling/shift.ts';
import { isPastTheData } from '../../screen/tables/empty-sheet.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';

export const MAX_TURNS = 400;
export const MAX_NOTCHES = 30;
/** A turn moves this much of the area, so that a row cut off by one page is whole on the next. */
export const PAGE_SHARE = 0.7;
const SCROLL_LIMIT_MS = 500;

export interface Search<T> {
  /** Asked again on every page, since a turn may bring a dropdown under the pointer. */
  areas(snapshot: Snapshot): readonly ScrollArea[];
  find(snapshot: Snapshot): Promise<T | undefined>;
}

const textsIn = (snapshot: Snapshot, box: FrameBox) =>
  snapshot.scene.lines.filter((line) => contains(box, centreOf(line.box)));

/** The wheel would change a dropdown or a spinner. */
export const isSafeToWheel = ({ scene }: Snapshot, point: FramePoint): boolean =>
  !boxesAround(scene, { ...point, width: 1, height: 1 }).some(({ arrows }) => arrows);

/** The same area on a later page. Rows cut off at its edges can hide it, and then its old spot serves while that is safe. */
export function sameArea(
  areas: readonly ScrollArea[],
  earlier: ScrollArea,
  snapshot: Snapshot,
): ScrollArea | undefined {
  const { box } = earlier;
  const shared = (other: FrameBox) => areaOf(intersection(box, other) ?? { width: 0, height: 0 });
  const likeness = (other: FrameBox) => shared(other) / Math.max(areaOf(box), areaOf(other));
  const [alike] = areas.filter((area) => likeness(area.box) > 0.4).sort((a, b) => likeness(b.box) - likeness(a.box));
  return alike ?? (isSafeToWheel(snapshot, earlier.wheelAt) ? earlier : undefined);
}

/** The next page, or undefined when the area is at its end. */
export async function turn(
  call: Call,
  snapshot: Snapshot,
  area: ScrollArea,
  notches: number,
): Promise<Snapshot | undefined> {
  const { win, progress } = call;
  await call.gate.wheel(toScreen(snapshot.frame, area.wheelAt), notches);
  const layout = (seen: Snapshot) =>
    textsIn(seen, area.box)
      .map(({ text, box }) => `${text}@${Math.round(box.y / 3)}`)
      .join();
  const moved = async () => {
    if (looksStill(snapshot.frame, (await win.capture(progress)).frame, area.box)) return undefined;
    // A row that lights up under the pointer has changed the picture without scrolling it.
    const next = await win.settledSnapshot(progress);
    const blank = textsIn(snapshot, area.box).length === 0;
    return blank || layout(next) !== layout(snapshot) ? next : undefined;
  };
  return progress.until('the page to scroll', moved, SCROLL_LIMIT_MS + win.pace.allowanceMs);
}

/** Turns the wheel a page at a time in each area, to the bottom and then back to the top, until something is found. */
export async function searchByScrolling<T>(call: Call, start: Snapshot, search: Search<T>): Promise<T | undefined> {
  let snapshot = start;
  let turns = 0;
  for (const first of search.areas(start)) {
    let notches = 1;
    for (const direction of [1, -1]) {
      while (turns < MAX_TURNS) {
        const area = sameArea(search.areas(snapshot), first, snapshot);
        const next = area && (await turn(call, snapshot, area, direction * notches));
        if (!next) break;
        turns++;
        call.progress.renew();
        call.progress.log(`Scrolled ${direction > 0 ? 'down' : 'up'} to search`);
        // The first turn is a single notch, and measures how many make a page.
        const shift = notches === 1 ? shiftBetween(textsIn(snapshot, area.box), textsIn(next, area.box)) : undefined;
        snapshot = next;
        const found = await search.find(snapshot);
        if (found) return found;
        if (direction > 0 && isPastTheData(start.scene, snapshot.scene, area.box)) break;
        if (shift && direction > 0)
          notches = Math.max(
            1,
            Math.min(MAX_NOTCHES, Math.floor((PAGE_SHARE * area.box.height) / Math.abs(shift.distance))),
          );
      }
    }
  }
  return undefined;
}
