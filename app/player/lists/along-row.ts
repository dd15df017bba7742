import { centreOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel } from '../../desktop/spans.ts';
import type { Scope } from '../../flow/sentence-model.ts';
import { locate } from '../../locate/locate.ts';
import type { HeldRow, Place, Query } from '../../locate/place.ts';
import { holdRow, onlyHolder } from '../../locate/scopes/scopes.ts';
import { isRefusal, Search } from '../../locate/search.ts';
import { blocked } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { searchByScrolling } from '../search/scroll-search.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { rivalOutOfView } from './rivals.ts';
import { Sideways } from './sideways.ts';
import { areasOf, listAround } from './whole-view.ts';

/** The text that names a row, where it names just one of those in view. */
async function anchorIn(snapshot: Snapshot, scope: Scope): Promise<FrameBox | undefined> {
  const chosen = await onlyHolder(
    new Search(snapshot, true),
    scope,
    () => undefined,
    (holder) => [holder],
  );
  return isRefusal(chosen) ? undefined : chosen.holder.anchor.box;
}

const placeOf = (box: FrameBox): Place => ({
  status: 'found',
  box,
  anchor: box,
  point: centreOf(box),
  source: 'text',
  degraded: false,
  candidates: [],
  notes: [],
});

const rowsMoved = () =>
  blocked('changed', 'The rows changed while the table was scrolled sideways.', 'Make the window wider.');

/**
 * Scrolls sideways to a target in a row whose name is in view. The name scrolls away meanwhile, so the row is held by
 * its height on the page. The way is gone twice, and the row must read the same at both ends each time.
 */
export async function searchAlongRow(
  call: Call,
  query: Query,
  start: Snapshot,
): Promise<HeldRow | 'no row' | 'not there'> {
  const scope = 'within' in query.target ? query.target.within : undefined;
  const first = scope?.kind === 'row' ? await anchorIn(start, scope) : undefined;
  const area = first && (listAround(start, first) ?? areasOf(start).find(({ isPage }) => isPage));
  if (!scope || !first || !area) return 'no row';
  const table = new Sideways(call, start, area);
  let anchor = first;
  const find = async (snapshot: Snapshot) => {
    const row = holdRow(snapshot, anchor);
    const located = row && (await locate({ ...query, row }, await call.win.withTree(snapshot, call.progress)));
    return row && located?.status !== 'missing' ? row : undefined;
  };
  const goTo = async (direction: 1 | -1) => {
    const row = await table.search(direction, find);
    // A column that has only just come into view is cut off by the edge.
    if (!row || !(await table.turn(direction, 0.6))) return row;
    return (
      (await find(table.snapshot)) ??
      ((await table.turn(direction > 0 ? -1 : 1, 0.6)) ? find(table.snapshot) : undefined)
    );
  };
  const comeBack = (direction: 1 | -1) => table.search(direction > 0 ? -1 : 1, (snapshot) => anchorIn(snapshot, scope));

  for (const direction of [1, -1] as const) {
    const seen = await goTo(direction);
    const back = (await anchorIn(table.snapshot, scope)) ?? (await comeBack(direction));
    if (!back || !areLevel(back, anchor)) throw rowsMoved();
    if (!seen) continue;
    const rival = await rivalOutOfView(call, query, table.snapshot, placeOf(back));
    if (rival.kind === 'twin') throw rival.halt;
    if (rival.kind === 'better')
      throw blocked('ambiguous', 'Another row, out of view, fits better.', 'Add another value of the row.');
    const after = await call.win.settledSnapshot(call.progress);
    // The look for a second such row may end a notch from where it began.
    const again =
      (await anchorIn(after, scope)) ??
      (await searchByScrolling(call, after, { areas: () => [area], find: (snapshot) => anchorIn(snapshot, scope) }));
    if (!again) throw rowsMoved();
    table.snapshot = await call.win.settledSnapshot(call.progress);
    anchor = again;
    const row = (await find(table.snapshot)) ?? (await goTo(direction));
    if (!row || !table.keptRows || !row.texts.some((text) => seen.texts.includes(text))) throw rowsMoved();
    call.win.scrolledSideways = { area, direction };
    return row;
  }
  return 'not there';
}
