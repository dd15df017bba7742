import { toFrameBox } from '../../desktop/frame.ts';
import { boundsOf, grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, inLines, overlapY } from '../../desktop/spans.ts';
import { scrollAreas } from '../../screen/scrolling/areas.ts';
import type { ScrollArea } from '../../screen/scrolling/areas.ts';
import { overflowOf } from '../../screen/scrolling/overflow.ts';
import type { Overflow } from '../../screen/scrolling/overflow.ts';
import { follow } from '../../screen/scrolling/shift.ts';
import type { Sightings, Track } from '../../screen/scrolling/shift.ts';
import { phrasesWithin, unitOf } from '../../screen/text/phrases.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { LockedWindow } from '../window/locked-window.ts';
import { Scroller } from './scroller.ts';
import { outOfView, Sweep } from './sweep.ts';
import type { Visit } from './sweep.ts';

export interface OpenArea extends ScrollArea {
  readonly overflow: Exclude<Overflow, 'fits'>;
}

/** By window: what the areas showed when the wheel did not move them. */
const unmoved = new WeakMap<LockedWindow, Set<string>>();

/** A tooltip lies in front of the window, but hides none of its lists. */
export function areasOf(snapshot: Snapshot): ScrollArea[] {
  const isTooltip = (index: number, box: FrameBox) =>
    snapshot.family[index]?.kind === 'popup' && inLines(phrasesWithin(snapshot.scene, box)).length < 3;
  return scrollAreas({ ...snapshot, overlays: snapshot.overlays?.filter((box, index) => !isTooltip(index, box)) });
}

export const listAround = (snapshot: Snapshot, box: FrameBox): ScrollArea | undefined =>
  areasOf(snapshot).findLast((area) => !area.isPage && holdsCentre(grow(area.box, unitOf(snapshot.scene), 0), box));

/** In a dialog, or level with no list. A list's buttons stand beside its text. */
export const isOutsideLists = (snapshot: Snapshot, box: FrameBox): boolean =>
  snapshot.overlays?.some((overlay) => holdsCentre(overlay, box)) ||
  !areasOf(snapshot).some((area) => !area.isPage && overlapY(area.box, box) > 0);

/** The areas that may hold more than they show. */
export function openAreas(snapshot: Snapshot, areas: readonly ScrollArea[] = areasOf(snapshot)): OpenArea[] {
  return areas.flatMap((area) => {
    const windows = snapshot.family.map(({ box }) => toFrameBox(snapshot.frame, box));
    const page = windows.find((box) => holdsCentre(box, area.box)) ?? boundsOf(snapshot.frame);
    const overflow = overflowOf(snapshot.scene, area, page);
    return overflow === 'fits' ? [] : [{ ...area, overflow }];
  });
}

/** Visits all that these areas hold out of view, and leaves them as they were. True when a visit ended it. */
async function sweepAreas(
  call: Call,
  start: Snapshot,
  areas: readonly OpenArea[],
  visitor: () => Visit,
): Promise<boolean> {
  const known = unmoved.get(call.win) ?? new Set();
  unmoved.set(call.win, known);
  const covered: FrameBox[] = [];
  let snapshot = start;
  for (const area of areas) {
    const shows = JSON.stringify([area.box, phrasesWithin(snapshot.scene, area.box).map(({ text }) => text)]);
    if (area.overflow === 'unknown' && known.has(shows)) continue;
    // A list that fills the window shares its scrollbar with the page, and has been through it.
    const overflow = area.isPage && covered.length > 0 ? 'unknown' : area.overflow;
    const scroller = new Scroller(call, snapshot, area, areasOf);
    const sweep = new Sweep(call, scroller, overflow, [...covered]);
    if (await sweep.run(visitor())) return true;
    if (!sweep.hasScrolled) known.add(shows);
    covered.push(...sweep.regions);
    snapshot = scroller.snapshot;
  }
  return false;
}

export interface Gathered<T> {
  readonly above: T[];
  /** Without what proved to be a misreading of a row that the list's edge ran through. */
  readonly inView: T[];
  readonly below: T[];
}

export interface Gathering<T> {
  readonly areas: readonly OpenArea[];
  /** What is in view at the start. */
  readonly inView: readonly T[];
  find(snapshot: Snapshot, direction: 1 | -1): Promise<readonly T[]>;
  /** Ends the search early, given what has been found out of view so far. */
  isEnough?(found: readonly T[]): boolean;
}

/** Everything that `find` finds in the whole of the areas, each thing once and from top to bottom. */
export async function gather<T extends { readonly box: FrameBox }>(
  call: Call,
  start: Snapshot,
  gathering: Gathering<T>,
): Promise<Gathered<T>> {
  const { areas, inView } = gathering;
  const runs: Record<1 | -1, Sightings<T>[]>[] = [];
  const gathered = (withEdges: boolean): Gathered<T> => {
    const [up = [], down = []] = ([-1, 1] as const).map((way) => runs.map((run) => follow(inView, run[way])));
    const added = (tracks: Track<T>[]) =>
      tracks.slice(inView.length).flatMap(({ item, isAtEdge }) => (item && (withEdges || !isAtEdge) ? [item] : []));
    const revised = (item: T, at: number) => {
      const other = [...up, ...down].find((tracks) => tracks[at]?.item !== item);
      return other ? (other[at]?.item ?? []) : item;
    };
    return {
      above: up.flatMap((each) => added(each).reverse()),
      inView: inView.flatMap(revised),
      below: down.flatMap(added),
    };
  };
  await sweepAreas(call, start, areas, () => {
    const run: (typeof runs)[number] = { [1]: [], [-1]: [] };
    runs.push(run);
    return async ({ snapshot, shift, direction }) => {
      const found = await gathering.find(snapshot, direction);
      run[direction].push({ found, shift });
      const { above, below } = gathered(false);
      if (gathering.isEnough?.([...above, ...below])) return true;
      if (shift.isAmbiguous && found.length > 0)
        throw outOfView('its rows are too alike to tell how far it has scrolled');
      return false;
    };
  });
  return gathered(true);
}
