import { toScreen } from '../../desktop/frame.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { overlapY } from '../../desktop/spans.ts';
import type { ScrollArea } from '../../screen/scrolling/areas.ts';
import { goneFrom, sidewaysShift } from '../../screen/scrolling/shift.ts';
import { isPastTheData } from '../../screen/tables/empty-sheet.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import type { Call } from '../run/run.ts';
import { isSafeToWheel, MAX_NOTCHES, MAX_TURNS } from '../search/scroll-search.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { textsOf } from './scroller.ts';

/** Most areas do not scroll sideways, so the wheel is not given long. */
const RESPONSE_MS = 300;
/** A turn moves this much of the area, so that a column cut off by one page is whole on the next. */
const PAGE_SHARE = 0.5;

/** Turns the wheel sideways over one area. */
export class Sideways {
  /** False once a turn has ended on a page that does not follow from the one before, row for row. */
  keptRows = true;
  private notches = 1;

  constructor(
    private readonly call: Call,
    public snapshot: Snapshot,
    private readonly area: ScrollArea,
  ) {}

  /** A page to the right or to the left. False at the end, or where the area does not scroll that way. */
  async turn(direction: 1 | -1, share = 1): Promise<boolean> {
    const { win, progress, gate } = this.call;
    const { snapshot: before, area } = this;
    if (!isSafeToWheel(before, area.wheelAt)) return false;
    const notches = Math.ceil(this.notches * share);
    await gate.wheel(toScreen(before.frame, area.wheelAt), 0, direction * notches);
    const moved = async () => {
      if (looksStill(before.frame, (await win.capture(progress)).frame, area.box)) return false;
      const now = await win.settledSnapshot(progress);
      return goneFrom(this.textsIn(before), this.textsIn(now)).length > 1;
    };
    const limitMs = RESPONSE_MS * (this.notches > 1 ? 2 : 1) + win.pace.allowanceMs;
    const hasMoved = (await progress.until('the page to scroll sideways', moved, limitMs)) === true;
    this.snapshot = await win.settledSnapshot(progress);
    if (!hasMoved) return false;
    progress.renew();
    progress.log(`Scrolled ${direction > 0 ? 'right' : 'left'} to search`);
    const distance = sidewaysShift(this.textsIn(before), this.textsIn(this.snapshot));
    this.keptRows &&= distance !== undefined && distance * direction > 0;
    // The first turn is a single notch, and measures how many make a page.
    if (distance && this.notches === 1)
      this.notches = Math.max(1, Math.min(MAX_NOTCHES, Math.floor((PAGE_SHARE * area.box.width) / Math.abs(distance))));
    return true;
  }

  /** Turns until something is found, or to the end. */
  async search<T>(direction: 1 | -1, find: (snapshot: Snapshot) => Promise<T | undefined>): Promise<T | undefined> {
    const start = this.snapshot.scene;
    for (let turns = 0; turns < MAX_TURNS && (await this.turn(direction)); turns++) {
      const found = await find(this.snapshot);
      if (found) return found;
      if (direction > 0 && isPastTheData(start, this.snapshot.scene, this.area.box)) break;
    }
    return undefined;
  }

  private textsIn(snapshot: Snapshot) {
    const band: FrameBox = this.area.box;
    return textsOf(snapshot).filter(({ box }) => overlapY(band, box) > 0);
  }
}

/** Brings back the names of the rows, if an earlier step has scrolled them out of view. */
export async function scrollBack(call: Call, snapshot: Snapshot): Promise<Snapshot> {
  const { scrolledSideways: earlier } = call.win;
  if (!earlier) return snapshot;
  call.win.scrolledSideways = undefined;
  const table = new Sideways(call, snapshot, earlier.area);
  await table.search(earlier.direction > 0 ? -1 : 1, () => Promise.resolve(undefined));
  return table.snapshot;
}
