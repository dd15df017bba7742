import { centreOf } from '../../desktop/geometry.ts';
import { counted } from '../../flow/words.ts';
import { placeOf } from '../../locate/place.ts';
import { overflowOf } from '../../screen/scrolling/overflow.ts';
import { windowOf } from '../../screen/view.ts';
import { Decimal, notationOf, readNumber } from '../../values/notation.ts';
import type { Notation } from '../../values/notation.ts';
import type { Table } from '../../values/table.ts';
import type { ActionOf, Pictures } from '../actions/pointing.ts';
import { blocked } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { ColumnsAcross } from './columns-across.ts';
import { isSameRow } from './join.ts';
import { Pager } from './pager.ts';
import { Descender, TableChanged, tooAlike } from './read-down.ts';
import type { TableScan } from './read-down.ts';
import { TableView } from './table-view.ts';
import type { Page } from './table-view.ts';

const MAX_READINGS = 3;

const showsSameRows = (a: Page, b: Page) =>
  Math.abs(a.rows.length - b.rows.length) <= 1 &&
  a.rows.slice(0, -1).every((row, at) => b.rows[at] && isSameRow(row, b.rows[at]));

const showsScrollbar = ({ snapshot, box, rows }: Page) =>
  rows.length > 0 && overflowOf(snapshot.scene, { box, wheelAt: centreOf(box) }, windowOf(snapshot)) === 'more';

/** A total may be of all rows or of the last page's, and its other columns may hold averages. So one column must add up. */
function wrongTotal(
  { total }: Page,
  rows: readonly string[][],
  lastPageFrom: number,
  notation: Notation,
): string | undefined {
  const stated = (total?.cells ?? []).flatMap(({ text, sure }, at) => {
    const number = sure ? readNumber(text, notation) : undefined;
    const cells = number ? rows.map((row) => (row[at] ? readNumber(row[at], notation) : new Decimal(0))) : [];
    return number && cells.every((cell) => cell !== undefined) ? [{ text, number, cells }] : [];
  });
  const addsUp = ({ number, cells }: (typeof stated)[number]) =>
    number.eq(rows.length) ||
    [0, lastPageFrom].some((from) =>
      cells
        .slice(from)
        .reduce((sum, cell) => sum.plus(cell), new Decimal(0))
        .eq(number),
    );
  return stated.length === 0 || stated.some(addsUp)
    ? undefined
    : `Its total is ${stated[0]?.text}, and the rows that were read do not add up to that.`;
}

/** One reading of a whole table. It throws `TableChanged` where that does not hold together. */
class Reading {
  private readonly rows: string[][] = [];

  constructor(
    private readonly call: Call,
    private readonly view: TableView,
    private readonly pager?: Pager,
  ) {}

  async read(isAgain: boolean): Promise<Table> {
    const { call, view, pager, rows } = this;
    let top = await view.rewind(await view.rewind(await view.find(), 'left'), 'up');
    if (pager && (isAgain || top.count?.from !== 1)) {
      const first = await pager.first(call, view, top);
      if (!first && (isAgain || top.count?.from !== undefined))
        throw blocked(
          'changed',
          `The table ${isAgain ? 'changed while it was read' : 'is not on its first page'}, and shows no way back to that page.`,
          'Go to its first page, and continue from this step.',
        );
      top = await view.rewind(await view.snapshot(true), 'up');
    }
    await call.decide('the table', placeOf(top.box, 'text'), top.snapshot);
    const across = await ColumnsAcross.measure(call, view, top);
    top = await view.snapshot();
    const descender = new Descender(call, view, across, rows);

    let [pageFrom, end] = [0, await descender.read(top, true)];
    const [scrolls, fullPage] = [end.notches > 0, rows.length];
    if (!scrolls && !top.count && showsScrollbar(top))
      throw blocked(
        'unclear',
        'The table has a scrollbar, and does not scroll with the mouse wheel.',
        'Make the window high enough for all its rows.',
      );
    let isGuess = end.isGuess;
    while (pager && rows.length > 0) {
      this.checkRange(end, top);
      const next = await pager.next(call, view, end.last, pageFrom === 0, rows.length - pageFrom < fullPage);
      const page = next && scrolls ? await view.rewind(next, 'up') : next;
      // A pager may go round to the first page.
      if (!page || (showsSameRows(page, top) && page.count?.from === top.count?.from)) break;
      pageFrom = rows.length;
      end = await descender.read(page, scrolls || page.rows.length !== fullPage);
      isGuess ||= end.isGuess;
      call.progress.log(`Read ${counted(rows.length, 'row')}`);
    }
    await call.show('after', end.last.snapshot);
    if (pageFrom === 0 && scrolls && !showsSameRows(top, await view.rewind(end.last, 'up', end.notches)))
      throw new TableChanged();
    this.checkWhole(top, end.last, pageFrom, isGuess);
    return {
      columns: across.names,
      rows: rows.map((cells) => Object.fromEntries(across.names.map((name, at) => [name, cells[at] ?? '']))),
    };
  }

  private checkRange({ last: { count } }: TableScan, top: Page): void {
    if (count?.to !== undefined && (count.to !== this.rows.length || count.total !== top.count?.total) && top.count)
      throw new TableChanged(`It says "${count.text}", and ${counted(this.rows.length, 'row')} had been read.`);
  }

  private checkWhole(top: Page, last: Page, pageFrom: number, isGuess: boolean): void {
    const { rows, pager, call } = this;
    const count = last.count ?? top.count;
    if (count && !pager && count.to === rows.length && count.total > rows.length)
      throw blocked(
        'unclear',
        `The table says "${count.text}", so it has more pages.`,
        'End the step with: , paging with "Next"',
      );
    if (count && count.total !== rows.length)
      throw new TableChanged(
        `It says "${count.text}", and ${counted(rows.length, 'row')} ${rows.length === 1 ? 'was' : 'were'} read.`,
      );
    if (isGuess && !count) throw tooAlike();
    const wrong = wrongTotal(last, rows, pageFrom, notationOf(call.run.flow.locale));
    if (wrong) throw new TableChanged(wrong);
  }
}

export async function rememberTable(
  call: Call,
  action: ActionOf<'remember-table'>,
  { picture }: Pictures,
): Promise<void> {
  const { run, progress } = call;
  const heading = await run.values.sought(action.column);
  const view = new TableView(call, heading);
  const pager = action.pager && new Pager(heading, action.pager, picture);
  for (let reading = 1; ; reading++) {
    try {
      const table = await new Reading(call, view, pager).read(reading > 1);
      run.values.memory.remember(action.name, table);
      return progress.log(
        `Remembered ${action.name}: ${counted(table.rows.length, 'row')} of ${table.columns.join(', ')}`,
      );
    } catch (error) {
      if (!(error instanceof TableChanged)) throw error;
      const why = error.message || 'It changed while it was being read.';
      if (reading === MAX_READINGS)
        throw blocked(
          'changed',
          `The table with the "${heading}" column could not be read whole. ${why}`,
          'Let it finish loading or refreshing first.',
        );
      progress.log(`${why} Reading it again`);
      progress.renew();
    }
  }
}
