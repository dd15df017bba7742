import { median } from '../../desktop/spans.ts';
import { blocked, failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { ColumnsAcross } from './columns-across.ts';
import { isInPlace, isSameRow, overlapsOf } from './join.ts';
import type { Overlap } from './join.ts';
import { signatureOf } from './table-view.ts';
import type { Page, TableView } from './table-view.ts';

export const MAX_ROWS = 100_000;
/** Each view shares this many rows with the one before: one at each edge, which may be cut through, and two to join by. */
const SHARED_ROWS = 4.5;
const SLACK_PX = 4;
const MAX_ATTEMPTS = 3;

/** The table is no longer what it was when its reading began. */
export class TableChanged extends Error {}

export const tooAlike = () =>
  blocked(
    'unclear',
    "The table's rows are too alike to tell how far it has scrolled.",
    'Show a column that tells them apart.',
  );

/** A view, and the index in the table of its first row. */
interface Place {
  readonly page: Page;
  readonly first: number;
}

export interface TableScan {
  readonly last: Page;
  /** How far the wheel was turned. 0 where the table does not scroll. */
  readonly notches: number;
  /** Equal rows left it open how far the last turn went. */
  readonly isGuess: boolean;
}

/** Scrolls a table from its top to its end, and adds each row to `rows` once. */
export class Descender {
  private perNotch = 0;

  constructor(
    private readonly call: Call,
    private readonly view: TableView,
    private readonly across: ColumnsAcross,
    private readonly rows: string[][],
  ) {}

  async read(top: Page, mayScroll: boolean): Promise<TableScan> {
    let place: Place = { page: top, first: this.rows.length };
    let [notches, isGuess] = [0, false];
    while (mayScroll && place.page.rows.length > 0) {
      place = await this.take(place, -1);
      const next = await this.nextPage(place.page, notches > 0);
      // Rows may have been drawn late.
      place = next ? { page: next.page, first: place.first + next.advance } : await this.lookAgain(place);
      if (!next) break;
      notches += next.notches;
      isGuess = next.isGuess;
    }
    const { page } = await this.take(place);
    const [one] = page.rows;
    const isUniform =
      one !== undefined && page.rows.length > SHARED_ROWS && page.rows.every((row) => isSameRow(row, one));
    return { last: page, notches, isGuess: isGuess || (isUniform && mayScroll) };
  }

  /** The table as it is now, which may have gone on scrolling by itself. */
  private async lookAgain({ page, first }: Place): Promise<Place> {
    const now = await this.view.snapshot();
    const [only, other] = isInPlace(page.rows, now.rows) ? [{ advance: 0 }] : overlapsOf(page.rows, now.rows);
    if (!only || other) throw new TableChanged();
    return { page: now, first: first + only.advance };
  }

  /** Adds the page's rows that are new, up to `end`. */
  private async take(start: Place, end?: number): Promise<Place> {
    const { rows, call } = this;
    for (let [place, attempt] = [start, 1]; attempt <= MAX_ATTEMPTS; place = await this.lookAgain(place), attempt++) {
      if (rows.length < place.first) break;
      const fresh = place.page.rows.slice(rows.length - place.first, end);
      if (rows.length + fresh.length > MAX_ROWS)
        throw failed(
          'limit',
          `The table has more than the limit of ${MAX_ROWS.toLocaleString('en')} rows.`,
          'Filter it first.',
        );
      const cells = await this.across.read(place.page, fresh, rows.length + 1);
      call.progress.renew();
      rows.push(...(cells ?? []));
      if (cells) return place;
    }
    throw new TableChanged();
  }

  /** Undefined at the table's end. Where two views cannot be joined in just one way, it turns back until they can. */
  private async nextPage(page: Page, hasMoved: boolean) {
    const { view } = this;
    const pitch = median(page.rows.slice(1).map(({ y }, at) => y - page.rows[at]!.y)) ?? 0;
    let notches = Math.max(1, Math.floor(((page.rows.length - SHARED_ROWS) * pitch) / (this.perNotch || Infinity)));
    const isLikely =
      (hasMoved || (page.count?.total ?? 0) > this.rows.length + 1) && page.count?.to !== this.rows.length + 1;
    if (!(await view.turn(page, notches, 0, isLikely))) return undefined;
    for (let retries = 0; ;) {
      const next = await view.snapshot();
      const all =
        signatureOf(next) === signatureOf(page) ? [{ advance: 0, distance: 0 }] : overlapsOf(page.rows, next.rows);
      const expected = notches * this.perNotch;
      const near = all.filter(({ distance }) => !expected || distance <= expected + SLACK_PX);
      const possible = near.length > 0 ? near : all;
      const overlap: Overlap | undefined =
        possible.length === 1
          ? possible[0]
          : notches === 1
            ? possible.find(({ distance }) => expected > 0 && Math.abs(distance - expected) <= SLACK_PX)
            : undefined;
      if (overlap?.distance === 0 || (!overlap && isInPlace(page.rows, next.rows))) {
        // A row that lit up under the pointer, or a scrollbar that showed itself, may have come before the scroll.
        if (retries++ > 0 || !(await view.turn(next, 1, 0, false))) return undefined;
        notches++;
      } else if (overlap) {
        this.perNotch = Math.max(this.perNotch, overlap.distance / notches);
        return { page: next, advance: overlap.advance, notches, isGuess: possible.length > 1 };
      } else if (notches > 1) {
        const back = Math.floor(notches / 2);
        await view.turn(next, -back, 0, true);
        notches -= back;
      } else if (possible.length > 1) throw tooAlike();
      else if (page.rows.length <= SHARED_ROWS + 3)
        throw blocked('unclear', 'The table shows too few rows at a time to be followed.', 'Make the window higher.');
      else throw new TableChanged();
    }
  }
}
