import { grow } from '../../desktop/geometry.ts';
import { holdsCentre, middleX } from '../../desktop/spans.ts';
import { sidewaysShift } from '../../screen/scrolling/shift.ts';
import { rowIn } from '../../screen/tables/body.ts';
import type { SeenRow } from '../../screen/tables/body.ts';
import { hasFittedColumns } from '../../screen/tables/fit.ts';
import { layoutAt } from '../../screen/tables/layout.ts';
import type { Column, Layout } from '../../screen/tables/layout.ts';
import { phrasesOfRow } from '../../screen/tables/rows.ts';
import { blocked } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { cellText } from './cell-text.ts';
import { isInPlace } from './join.ts';
import { KnownTexts } from './known-texts.ts';
import type { Page, TableView } from './table-view.ts';

export const MAX_COLUMNS = 200;
/** A turn moves this much of the table's width, so that a column cut off by one view is whole in the next. */
const TURN_SHARE = 0.35;

/** The columns that are read at one sideways position, which is so many notches from the one before. */
interface Strip {
  readonly notches: number;
  readonly layout: Layout;
  /** Indexes into the layout's columns. */
  readonly taken: readonly number[];
}

const lost = (why: string) =>
  blocked('unclear', `The table goes on sideways, and ${why}.`, 'Make the window wider, or hide some columns.');

/** Reads rows across all of a table's columns, scrolling sideways where it must. */
export class ColumnsAcross {
  private readonly known = new KnownTexts();

  private constructor(
    private readonly call: Call,
    private readonly view: TableView,
    /** Empty where all columns are in view. */
    private readonly strips: readonly Strip[],
    readonly names: readonly string[],
  ) {}

  /** Goes from the table's left edge to its right one and back. */
  static async measure(call: Call, view: TableView, page: Page): Promise<ColumnsAcross> {
    const { header } = page.layout;
    const textsIn = ({ scene }: Snapshot) => scene.lines.filter(({ box }) => holdsCentre(grow(page.box, 0, 2), box));
    const views = [{ notches: 0, offset: 0, layout: page.layout }];
    for (let [snapshot, notches] = [page.snapshot, 1]; await view.turn(page, 0, notches, views.length > 1);) {
      const now = await call.win.settledSnapshot(call.progress);
      const distance = sidewaysShift(textsIn(snapshot), textsIn(now));
      const headings = phrasesOfRow(now.scene, header);
      const middle = headings[headings.length >> 1];
      if (
        !distance &&
        headings.every(({ box }) =>
          phrasesOfRow(snapshot.scene, header).some((old) => Math.abs(old.box.x - box.x) <= 1),
        )
      )
        break;
      const layout = middle && layoutAt(now.scene, middle.box);
      if (!distance || distance < 0 || !layout) throw lost('it could not be followed from one view to the next');
      if (views.length > 2 * MAX_COLUMNS) throw lost(`it is wider than the limit of ${MAX_COLUMNS} columns`);
      views.push({ notches, offset: views.at(-1)!.offset + distance, layout });
      if (views.length === 2) notches = Math.max(1, Math.floor((TURN_SHARE * header.width) / distance));
      snapshot = now;
    }
    if (views.length === 1)
      return new ColumnsAcross(
        call,
        view,
        [],
        page.layout.columns.map(({ name }) => name),
      );

    const strips: Strip[] = [];
    const names: string[] = [];
    let [reached, skipped] = [-Infinity, 0];
    views.forEach(({ notches, offset, layout }, at) => {
      const isFrozen = ({ name, heading }: Column) =>
        at > 0 &&
        page.layout.columns.some((first) => first.name === name && Math.abs(first.heading.x - heading.x) <= 1);
      // The last column in view may be cut off, unless the table ends there.
      const whole = at < views.length - 1 ? layout.columns.slice(0, -1) : layout.columns;
      const fresh = whole.filter((column) => !isFrozen(column) && middleX(column.heading) + offset > reached);
      const edge = Math.max(header.x, ...layout.columns.filter(isFrozen).map(({ right }) => right));
      if (fresh.length > 0 && at > 0 && reached - offset < edge - 2)
        throw lost('one of its columns is never wholly in view');
      skipped += notches;
      if (fresh.length === 0) return;
      strips.push({ notches: skipped, layout, taken: fresh.map((column) => layout.columns.indexOf(column)) });
      for (const { name } of fresh) names.push(names.includes(name) ? `${name} ${names.length + 1}` : name);
      [reached, skipped] = [fresh.at(-1)!.right + offset, 0];
    });
    await view.turn(page, 0, -views.reduce((sum, { notches }) => sum + notches, 2), true);
    return new ColumnsAcross(call, view, strips, names);
  }

  /** The cells of these rows of the page. `first` is the first one's number in the table. Undefined if the rows moved meanwhile. */
  async read(page: Page, rows: readonly SeenRow[], first: number): Promise<string[][] | undefined> {
    const { call, view, strips, names } = this;
    const cells = rows.map((): string[] => []);
    if (rows.length === 0) return cells;
    const whole = { notches: 0, layout: page.layout, taken: [...page.layout.columns.keys()] };
    if (strips.length === 0 && whole.taken.length !== names.length)
      throw blocked('changed', "The table's columns changed while it was being read.");
    for (const { notches, layout, taken } of strips.length > 0 ? strips : [whole]) {
      if (notches > 0 && !(await view.turn(page, 0, notches, true))) throw lost('it stopped scrolling that way');
      const snapshot = notches > 0 ? await call.win.settledSnapshot(call.progress) : page.snapshot;
      const all = notches > 0 ? page.rows.map(({ box }) => rowIn(snapshot.scene, layout, box)) : page.rows;
      const holdsText = layout.columns.map((_, at) => all.some((row) => row.cells[at]?.ink));
      this.known.learn(all);
      const isFitted = hasFittedColumns(snapshot.scene, layout, all);
      for (const [index, row] of rows.entries()) {
        const seen = notches > 0 ? rowIn(snapshot.scene, layout, row.box) : row;
        const own = cells[index]!;
        if (seen.stray && strips.length === 0)
          throw blocked(
            'unclear',
            `In row ${first + index}, "${call.session.privacy.quotable(seen.stray)}" is not under any column heading.`,
          );
        for (const at of taken)
          own.push(
            await cellText(
              call,
              snapshot,
              this.known.settled(seen.cells[at]!),
              `The "${names[own.length]}" of row ${first + index}`,
              { holdsText: holdsText[at] ?? false, hasFittedColumns: isFitted },
            ),
          );
      }
    }
    const turned = strips.reduce((sum, { notches }) => sum + notches, 0);
    if (turned === 0) return cells;
    await view.turn(page, 0, -turned - 2, true);
    // Cells were joined by their height, which holds only if the same rows are still in their places.
    return isInPlace(page.rows, (await view.snapshot()).rows) ? cells : undefined;
  }
}
