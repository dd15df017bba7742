import { toScreen } from '../../desktop/frame.ts';
import { grow } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import type { ScrollArea } from '../../screen/scrolling/areas.ts';
import { goneFrom, shiftBetween } from '../../screen/scrolling/shift.ts';
import type { Shift, Text } from '../../screen/scrolling/shift.ts';
import { isWorded } from '../../screen/text/phrases.ts';
import { looksStill } from '../../sight/change.ts';
import type { Call } from '../call.ts';
import { isSafeToWheel, sameArea } from '../scroll-search.ts';
import type { Look } from '../stage.ts';

/** How long the wheel is given to move an area: one that is likely to, and one that is likely not to. */
const RESPONSE_MS = { likely: 700, unlikely: 250 };
/** On a busy machine the program is as slow as the captures are, so the wait also lasts this many of them. */
const MIN_CAPTURES = 10;
/** A smooth scroll may pause between two frames for nearly this long. */
const AT_REST_MS = 80;
/** A browser keeps the wheel on what it last scrolled until the pointer has moved this far. */
const NUDGE_PX = 12;

export const textsOf = (look: Look): Text[] => look.scene.lines.filter(isWorded);

/** Turns the wheel over one area, and tells whether that moved it. */
export class Scroller {
  private nudged = false;
  private slowestMs = 0;
  /** The area as it is now. */
  look: Look;

  constructor(
    private readonly call: Call,
    start: Look,
    readonly area: ScrollArea,
    private readonly areas: (look: Look) => readonly ScrollArea[],
  ) {
    this.look = start;
  }

  /** False when the area is at its end, or does not scroll. */
  async turn(notches: number, isLikely: boolean): Promise<boolean> {
    const { stage, progress, gate } = this.call;
    const before = this.look;
    await gate.wheel(toScreen(before.frame, this.wheelPoint()), notches);
    const sentAt = Date.now();
    let tookMs: number | undefined;
    let captures = 0;
    const moved = async () => {
      captures++;
      if (looksStill(before.frame, (await stage.glance(progress)).frame, this.area.box)) return false;
      tookMs ??= Date.now() - sentAt;
      if (!this.hasMoved(before, await stage.settledLook(progress))) return false;
      this.slowestMs = Math.max(this.slowestMs, tookMs);
      return true;
    };
    const limitMs = RESPONSE_MS[isLikely ? 'likely' : 'unlikely'] + 2 * this.slowestMs + stage.pace.allowanceMs;
    let hasMoved = (await progress.until('the list to scroll', moved, limitMs)) === true;
    while (!hasMoved && captures < MIN_CAPTURES)
      hasMoved = (await progress.until('the list to scroll', moved, limitMs / 4)) === true;
    const rests = async () => (await stage.glance(progress)) && stage.stillMs >= AT_REST_MS;
    if (hasMoved) await progress.until('the list to stop', rests, RESPONSE_MS.likely);
    this.look = await stage.look(progress);
    return hasMoved;
  }

  shiftFrom(earlier: Look, expected?: number): Shift | undefined {
    return shiftBetween(textsOf(earlier), textsOf(this.look), expected);
  }

  /** Whether the area shows what it did. A row that lights up or shows its buttons has not scrolled. */
  isAt(earlier: Look): boolean {
    return !this.hasMoved(earlier, this.look);
  }

  private hasMoved(before: Look, after: Look): boolean {
    const inside = (look: Look, box: FrameBox) => textsOf(look).filter((text) => holdsCentre(box, text.box));
    const shown = inside(before, this.area.box);
    const gone = goneFrom(shown, textsOf(after));
    if (shown.length === 0) return inside(after, this.area.box).length > 0;
    return gone.length > shown.length / 2 || (gone.length > 1 && shiftBetween(shown, textsOf(after)) !== undefined);
  }

  private wheelPoint(): FramePoint {
    const { look, area } = this;
    const { wheelAt } = sameArea(this.areas(look), area, look) ?? this.areas(look).at(-1) ?? area;
    const aside = { ...wheelAt, y: wheelAt.y + NUDGE_PX };
    this.nudged = !this.nudged;
    const isInside = holdsCentre(grow(area.box, 0, -2), { ...aside, width: 1, height: 1 });
    return this.nudged && isInside && isSafeToWheel(look, aside) ? aside : wheelAt;
  }
}
