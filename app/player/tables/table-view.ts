import { toScreen } from '../../desktop/frame.ts';
import { bottomOf, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { boxBetween, unionOf } from '../../desktop/spans.ts';
import { scrollAreas } from '../../screen/scrolling/areas.ts';
import { bodyOf } from '../../screen/tables/body.ts';
import type { Body } from '../../screen/tables/body.ts';
import { layoutNow, layoutsWith } from '../../screen/tables/layout.ts';
import type { Layout } from '../../screen/tables/layout.ts';
import { countAround } from '../../screen/tables/row-count.ts';
import type { RowCount } from '../../screen/tables/row-count.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import { showsBusy } from '../../values/wording.ts';
import { blocked } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { isSafeToWheel, searchByScrolling } from '../search/scroll-search.ts';
import type { Capture, Snapshot } from '../window/snapshot.ts';

/** How long the wheel is given to move a table: one that is likely to, and one that is likely not to. */
const RESPONSE_MS = { likely: 1000, unlikely: 300 };
/** A smooth scroll may pause between two frames for nearly this long. */
const AT_REST_MS = 60;
/** A table with no rows may be about to get them. */
const EMPTY_FOR_MS = 1500;
const MAX_BURST = 100;

/** The part of a table that one snapshot shows. */
export interface Page extends Body {
  readonly snapshot: Snapshot;
  readonly layout: Layout;
  /** The headings, if they are in view, and the rows. */
  readonly box: FrameBox;
  readonly count?: RowCount;
}

/** One table on the screen, known by a heading: looks at it, and turns the wheel over it. */
export class TableView {
  private layout?: Layout;
  private slowestMs = 0;

  constructor(
    private readonly call: Call,
    private readonly heading: string,
  ) {}

  /** Waits for the table, and for its rows to have loaded. */
  async find(): Promise<Page> {
    const { win, progress } = this.call;
    let [hasScrolled, twins] = [false, 0];
    this.layout = undefined;
    const probe = async () => {
      const snapshot = await win.settledSnapshot(progress);
      twins = layoutsWith(snapshot, this.heading).length;
      const page = twins === 1 ? this.pageIn(snapshot, true) : undefined;
      if (page) return (page.rows.length > 0 ? !isLoading(page) : win.stillMs >= EMPTY_FOR_MS) && page;
      if (twins > 0 || hasScrolled || win.stillMs < EMPTY_FOR_MS) return undefined;
      hasScrolled = true;
      const find = (seen: Snapshot) => Promise.resolve(layoutsWith(seen, this.heading)[0]);
      return void (await searchByScrolling(this.call, snapshot, { areas: scrollAreas, find }));
    };
    const page = await progress.until(`the table with the "${this.heading}" column`, probe);
    if (page) return page;
    if (win.lastSnapshot) await this.call.show('before', win.lastSnapshot);
    throw twins > 1
      ? blocked(
          'ambiguous',
          `${twins} tables have a "${this.heading}" column.`,
          'Name a column that only one of the tables has.',
        )
      : blocked(
          'missing',
          `No table with a "${this.heading}" column is on the screen.`,
          'Name a column that is in view.',
        );
  }

  /** As it is now, once it has loaded. `anew` measures its columns again, as each page of a table may size them. */
  async snapshot(anew = false): Promise<Page> {
    const { win, progress } = this.call;
    const page = await progress.until('the rows to load', async () => {
      const seen = this.pageIn(await win.settledSnapshot(progress), anew);
      return seen && !isLoading(seen) && seen;
    });
    if (page) return page;
    throw blocked('busy', `The table with the "${this.heading}" column did not finish loading.`);
  }

  /** Turns the wheel. False when no pixel of the table answers. */
  async turn(page: Page, down: number, right: number, isLikely: boolean): Promise<boolean> {
    const { win, progress, gate } = this.call;
    const before: Capture = await win.capture(progress);
    const area = boxBetween(page.box.x, page.box.y, rightOf(page.box), bottomOf(page.box));
    const point = wheelPointIn(page);
    await gate.wheel(toScreen(before.frame, point), down, right);
    const sentAt = Date.now();
    const hasChanged = async () => !looksStill(before.frame, (await win.capture(progress)).frame, area);
    const limitMs = RESPONSE_MS[isLikely ? 'likely' : 'unlikely'] + 2 * this.slowestMs + win.pace.allowanceMs;
    if (!(await progress.until('the table to scroll', hasChanged, limitMs))) {
      // A dialog takes the wheel away, and the table would seem to end.
      const dialog = win.dialogs.objection(await win.snapshot(progress), point);
      if (dialog) throw dialog;
      return false;
    }
    this.slowestMs = Math.max(this.slowestMs, Date.now() - sentAt);
    const rests = async () => (await win.capture(progress)) && win.stillMs >= AT_REST_MS + win.pace.latencyMs;
    await progress.until('the table to stop', rests, 2 * RESPONSE_MS.likely);
    progress.renew();
    return true;
  }

  /** Turns the wheel up or left until the table shows the same as before. */
  async rewind(from: Page, axis: 'up' | 'left', notches = 30): Promise<Page> {
    const burst = -Math.min(MAX_BURST, Math.max(30, notches));
    for (let page = from; ;) {
      if (!(await this.turn(page, axis === 'up' ? burst : 0, axis === 'left' ? burst : 0, false))) return page;
      const next = await this.snapshot();
      if (signatureOf(next) === signatureOf(page)) return next;
      page = next;
    }
  }

  private pageIn(snapshot: Snapshot, anew: boolean): Page | undefined {
    const { scene } = snapshot;
    const inView = (!anew && this.layout && layoutNow(scene, this.layout)) || layoutsWith(snapshot, this.heading)[0];
    const layout = (this.layout = inView ?? this.layout);
    if (!layout) return undefined;
    const body = bodyOf(scene, layout, inView && bottomOf(inView.header));
    // A column that was empty so far has only been as wide as its heading.
    if (!anew && inView && body.rows.some(({ stray }) => stray)) return this.pageIn(snapshot, true);
    const rows = [...body.rows, ...(body.total ? [body.total] : [])].map(({ box }) => box);
    const box = unionOf(inView || rows.length === 0 ? [layout.header, ...rows] : rows);
    return { ...body, snapshot, layout, box, count: countAround(scene, box) };
  }
}

const isLoading = ({ rows }: Page) =>
  rows.some(({ cells }) => cells.some(({ text }) => /…|\.\./.test(text) && showsBusy(text)));

export const signatureOf = ({ rows }: Pick<Page, 'rows'>): string =>
  JSON.stringify(rows.map(({ y, cells }) => [Math.round(y / 4), ...cells.map(({ text }) => text)]));

/** Between two columns, where no tooltip opens and no dropdown turns. */
function wheelPointIn({ layout: { columns }, rows, box, snapshot }: Page): FramePoint {
  const y = Math.round(rows[rows.length >> 1]?.y ?? bottomOf(box) - 2);
  const points = columns.slice(1).map(({ left }, at) => ({ x: Math.round((left + columns[at]!.right) / 2) - 2, y }));
  return points.find((point) => isSafeToWheel(snapshot, point)) ?? { x: box.x + 2, y };
}
