import { areaOf, intersection, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, inLines } from '../../desktop/spans.ts';
import type { Overflow } from '../../screen/scrolling/overflow.ts';
import { SLACK_PX } from '../../screen/scrolling/shift.ts';
import type { Shift } from '../../screen/scrolling/shift.ts';
import { isPastTheData } from '../../screen/tables/empty-sheet.ts';
import { glyphKey } from '../../values/text.ts';
import { blocked } from '../halt.ts';
import type { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { MAX_NOTCHES, MAX_TURNS, PAGE_SHARE } from '../search/scroll-search.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { textsOf } from './scroller.ts';
import type { Scroller } from './scroller.ts';

const MAX_RETURN_TURNS = 8;

export interface ScrolledPage {
  readonly snapshot: Snapshot;
  /** From the page before it. The first page in each direction follows the one that the sweep began on. */
  readonly shift: Shift;
  readonly direction: 1 | -1;
}

/** True ends the sweep, because the answer is known. */
export type Visit = (page: ScrolledPage) => Promise<boolean>;

interface Stop {
  readonly snapshot: Snapshot;
  /** In pixels below the start. */
  readonly offset: number;
}

export const outOfView = (why: string): Halt =>
  blocked(
    'unclear',
    `A list goes on out of view, and ${why}.`,
    'Filter the list or make the window larger, so that all of it shows.',
  );

const isAlike = (a: FrameBox, b: FrameBox): boolean =>
  areaOf(intersection(a, b) ?? { width: 0, height: 0 }) > 0.6 * areaOf(union(a, b));

/** Shows every row of one area once, with each page overlapping the last, and comes back to where it began. */
export class Sweep {
  /** The parts of the window that it scrolled. At a list's end the wheel may go on to scroll the page. */
  readonly regions: FrameBox[] = [];
  private readonly start: Stop;
  private readonly stops: Stop[];
  private turns = 0;
  private offset = 0;
  private perNotch = 0;
  private height: number;

  constructor(
    private readonly call: Call,
    private readonly scroller: Scroller,
    private readonly overflow: Overflow,
    /** What earlier sweeps have been through. */
    private readonly covered: readonly FrameBox[],
  ) {
    this.start = { snapshot: scroller.snapshot, offset: 0 };
    this.stops = [this.start];
    this.height = scroller.area.box.height;
  }

  get hasScrolled(): boolean {
    return this.stops.length > 1;
  }

  /** True when a visit ended it. */
  async run(visit: Visit): Promise<boolean> {
    for (const direction of [1, -1] as const) {
      const ended = await this.follow(direction, visit);
      if (ended === 'reordered') return false;
      await this.comeBack();
      if (ended) return true;
      // Its very first turn moved what an earlier sweep has been through.
      if (this.hasScrolled && this.regions.length === 0) return false;
    }
    if (this.overflow === 'more' && !this.hasScrolled) {
      throw outOfView(
        this.rowsRepeat()
          ? 'its rows are too alike to tell how far it has scrolled'
          : 'the mouse wheel does not scroll it',
      );
    }
    return false;
  }

  private async follow(direction: 1 | -1, visit: Visit): Promise<boolean | 'reordered'> {
    const { scroller, call } = this;
    let last = this.start;
    let isLikely = this.overflow === 'more' && !this.hasScrolled;
    // Coming back by whole notches may have ended a little past the start.
    for (let isPast = this.offset * direction > SLACK_PX; ; isPast = false) {
      if (++this.turns > MAX_TURNS) throw outOfView('it is too long to go through');
      const notches = Math.max(
        1,
        Math.min(MAX_NOTCHES, Math.floor((PAGE_SHARE * this.height) / (this.perNotch || Infinity))),
      );
      if (!isPast && !(await scroller.turn(direction * notches, isLikely))) return false;
      if (this.overflow === 'unknown' && !this.hasScrolled && (await this.wasReordered(direction))) return 'reordered';
      const shift = await this.join(last, direction * notches);
      this.arriveAt(last.offset + (shift?.distance ?? 0), notches);
      if (
        isPastTheData(
          this.start.snapshot.scene,
          scroller.snapshot.scene,
          union(scroller.area.box, shift?.region ?? scroller.area.box),
        )
      )
        return false;
      if (!shift || shift.distance * direction < 0) continue;
      last = { snapshot: scroller.snapshot, offset: this.offset };
      this.stops.push(last);
      if (this.covered.some((region) => isAlike(region, shift.region))) return false;
      // The rows that were taken for the list may be only a part of it.
      if (this.regions.length === 0 && notches === 1) this.height = Math.max(this.height, shift.region.height);
      this.regions.push(shift.region);
      call.progress.log(`Scrolled ${direction > 0 ? 'down' : 'up'} to see the whole list: page ${this.stops.length}`);
      if (await visit({ snapshot: last.snapshot, shift, direction })) return true;
      // A turn that fell short has most likely reached the end.
      isLikely = Math.abs(shift.distance) >= notches * this.perNotch - SLACK_PX;
    }
  }

  /**
   * A list that is sorted anew as the wheel turns looks as if it had scrolled. But it shows the same rows as before, so
   * all are in view, and the wheel does not take the change back.
   */
  private async wasReordered(direction: 1 | -1): Promise<boolean> {
    const { scroller, start } = this;
    const shown = (snapshot: Snapshot) => textsOf(snapshot).filter(({ box }) => holdsCentre(scroller.area.box, box));
    const rowsOf = (snapshot: Snapshot) =>
      inLines(shown(snapshot)).map((line) => glyphKey(line.map(({ text }) => text).join('')));
    if (rowsOf(start.snapshot).sort().join() !== rowsOf(scroller.snapshot).sort().join()) return false;
    await scroller.turn(-direction, true);
    return !scroller.isAt(start.snapshot) || !(await scroller.turn(direction, true));
  }

  /** How the page in view follows from the last. Where they share no row, it turns back until they do. */
  private async join(last: Stop, notches: number): Promise<Shift | undefined> {
    const { scroller } = this;
    const expected = this.perNotch ? this.offset - last.offset + notches * this.perNotch : undefined;
    for (let left = notches; ;) {
      if (scroller.isAt(last.snapshot)) return undefined;
      const shift = scroller.shiftFrom(last.snapshot, expected);
      if (shift) return shift;
      if (
        expected !== undefined &&
        Math.abs(expected) < this.height &&
        this.isBlankWhereShared(last.snapshot, expected)
      )
        return { distance: expected, region: this.regions.at(-1) ?? scroller.area.box, isAmbiguous: false };
      const back = Math.trunc(left / 2);
      if (back === 0 || !(await scroller.turn(-back, true)))
        throw outOfView('it could not be followed from one page to the next');
      left -= back;
      this.height /= 2;
    }
  }

  /** A turn that ends at the list's end falls short, so the longest seen tells what a notch is. */
  private arriveAt(offset: number, notches: number): void {
    this.perNotch = Math.max(this.perNotch, Math.abs((offset - this.offset) / notches));
    this.offset = offset;
  }

  private isBlankWhereShared(earlier: Snapshot, distance: number): boolean {
    const { box } = this.scroller.area;
    const shared = intersection(box, { ...box, y: box.y + distance });
    return shared !== undefined && !textsOf(earlier).some((text) => holdsCentre(shared, text.box));
  }

  private async comeBack(): Promise<void> {
    const { scroller, start } = this;
    for (let turns = 0; turns < MAX_RETURN_TURNS && this.perNotch > 0; turns++) {
      if (scroller.isAt(start.snapshot)) return void (this.offset = 0);
      const exact = this.offset / this.perNotch;
      // A list cannot go past its end, so the first turn errs that way where the start may be one.
      const mayBeEnd = turns === 0 && this.stops.every(({ offset }) => offset * exact >= 0);
      const notches = mayBeEnd ? Math.sign(exact) * Math.ceil(Math.abs(exact) - 0.1) : Math.round(exact);
      if (notches === 0 || !(await scroller.turn(-notches, true))) return;
      this.arriveAt(this.offsetNear(this.offset - notches * this.perNotch), notches);
    }
  }

  /** Where the area is, by the known page that it shares rows with. */
  private offsetNear(guess: number): number {
    for (const { snapshot, offset } of this.stops.toSorted(
      (a, b) => Math.abs(a.offset - guess) - Math.abs(b.offset - guess),
    )) {
      if (this.scroller.isAt(snapshot)) return offset;
      const shift = this.scroller.shiftFrom(snapshot, guess - offset);
      if (shift) return offset + shift.distance;
    }
    return guess;
  }

  private rowsRepeat(): boolean {
    const inside = textsOf(this.start.snapshot).filter(({ box }) => holdsCentre(this.scroller.area.box, box));
    const rows = inLines(inside).map((line) => line.map(({ text }) => text).join());
    return new Set(rows).size <= rows.length / 2;
  }
}
