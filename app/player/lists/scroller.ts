import { toScreen } from '../../desktop/frame.ts';
import { grow } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import type { ScrollArea } from '../../screen/scrolling/areas.ts';
import { goneFrom, shiftBetween } from '../../screen/scrolling/shift.ts';
import type { Shift, Text } from '../../screen/scrolling/shift.ts';
import { isWorded } from '../../screen/text/phrases.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import type { Call } from '../run/run.ts';
import { isSafeToWheel, sameArea } from '../search/scroll-search.ts';
import type { Snapshot } from '../window/snapshot.ts';

/** How long the wheel is given to move an area: one that is likely to, and one that is likely not to. */
const RESPONSE_MS = { likely: 700, unlikely: 250 };
/** On a busy machine the program is as slow as the captures are, so the wait also lasts this many of them. */
const MIN_CAPTURES = 10;
/** A smooth scroll may pause between two frames for nearly this long. */
const AT_REST_MS = 80;
/** A browser keeps the wheel on what it last scrolled until the pointer has moved this far. */
const NUDGE_PX = 12;

export const textsOf = (snapshot: Snapshot): Text[] => snapshot.scene.lines.filter(isWorded);

/** Turns the wheel over one area, and tells whether that moved it. */
export class Scroller {
  private nudged = false;
  private slowestMs = 0;
  /** The area as it is now. */
  snapshot: Snapshot;

  constructor(
    private readonly call: Call,
    start: Snapshot,
    readonly area: ScrollArea,
    private readonly areas: (snapshot: Snapshot) => readonly ScrollArea[],
  ) {
    this.snapshot = start;
  }

  /** False when the area is at its end, or does not scroll. */
  async turn(notches: number, isLikely: boolean): Promise<boolean> {
    const { win, progress, gate } = this.call;
    const before = this.snapshot;
    await gate.wheel(toScreen(before.frame, this.wheelPoint()), notches);
    const sentAt = Date.now();
    let tookMs: number | undefined;
    let captures = 0;
    const moved = async () => {
      captures++;
      if (looksStill(before.frame, (await win.capture(progress)).frame, this.area.box)) return false;
      tookMs ??= Date.now() - sentAt;
      if (!this.hasMoved(before, await win.settledSnapshot(progress))) return false;
      this.slowestMs = Math.max(this.slowestMs, tookMs);
      return true;
    };
    const limitMs = RESPONSE_MS[isLikely ? 'likely' : 'unlikely'] + 2 * this.slowestMs + win.pace.allowanceMs;
    let hasMoved = (await progress.until('the list to scroll', moved, limitMs)) === true;
    while (!hasMoved && captures < MIN_CAPTURES)
      hasMoved = (await progress.until('the list to scroll', moved, limitMs / 4)) === true;
    const rests = async () => (await win.capture(progress)) && win.stillMs >= AT_REST_MS;
    if (hasMoved) await progress.until('the list to stop', rests, RESPONSE_MS.likely);
    this.snapshot = await win.snapshot(progress);
    return hasMoved;
  }

  shiftFrom(earlier: Snapshot, expected?: number): Shift | undefined {
    return shiftBetween(textsOf(earlier), textsOf(this.snapshot), expected);
  }

  /** Whether the area shows what it did. A row that lights up or shows its buttons has not scrolled. */
  isAt(earlier: Snapshot): boolean {
    return !this.hasMoved(earlier, this.snapshot);
  }

  private hasMoved(before: Snapshot, after: Snapshot): boolean {
    const inside = (snapshot: Snapshot, box: FrameBox) =>
      textsOf(snapshot).filter((text) => holdsCentre(box, text.box));
    const shown = inside(before, this.area.box);
    const gone = goneFrom(shown, textsOf(after));
    if (shown.length === 0) return inside(after, this.area.box).length > 0;
    return gone.length > shown.length / 2 || (gone.length > 1 && shiftBetween(shown, textsOf(after)) !== undefined);
  }

  private wheelPoint(): FramePoint {
    const { snapshot, area } = this;
    const { wheelAt } = sameArea(this.areas(snapshot), area, snapshot) ?? this.areas(snapshot).at(-1) ?? area;
    const aside = { ...wheelAt, y: wheelAt.y + NUDGE_PX };
    this.nudged = !this.nudged;
    const isInside = holdsCentre(grow(area.box, 0, -2), { ...aside, width: 1, height: 1 });
    return this.nudged && isInside && isSafeToWheel(snapshot, aside) ? aside : wheelAt;
  }
}
