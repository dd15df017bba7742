import { rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre, least, overlapX } from '../../desktop/spans.ts';
import type { Scope } from '../../flow/sentence-model.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { locateAll } from '../../locate/locate.ts';
import type { Place, Query } from '../../locate/place.ts';
import { holdersOf, isSearchText } from '../../locate/scopes/scopes.ts';
import { isRefusal, quoted, Search } from '../../locate/search.ts';
import { buttonAround } from '../../screen/boxes.ts';
import { areAligned } from '../../screen/tables/rows.ts';
import { phrasesOf, phrasesWithin, unitOf } from '../../screen/text/phrases.ts';
import { blocked } from '../halt.ts';
import type { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { LockedWindow } from '../window/locked-window.ts';
import { areasOf, gather, listAround, openAreas } from './whole-view.ts';
import type { OpenArea } from './whole-view.ts';

/** A row that a target may mean. A lower rank matches more of its cell. */
interface Row {
  readonly box: FrameBox;
  readonly rank: number;
  /** No word follows it in its cell. */
  readonly endsText?: boolean;
  /** The row from end to end. */
  readonly band: FrameBox;
}

export type RivalSearch =
  | { readonly kind: 'none'; readonly hasLooked: boolean }
  | { readonly kind: 'twin'; readonly halt: Halt }
  /** The row in view holds the text as part of a longer one, and another holds it whole. */
  | { readonly kind: 'better'; readonly rank: number };

/** By window: the last row that was found to be the only one, so that filling its cells scrolls the list once. */
const lastProved = new WeakMap<LockedWindow, string>();

const scopeOf = ({ target }: Query): Scope | undefined => ('within' in target ? target.within : undefined);

async function rowsIn(query: Query, snapshot: Snapshot): Promise<Row[]> {
  const scope = scopeOf(query);
  if (!scope) {
    const places = await locateAll({ target: query.target, purpose: 'act', quick: true }, snapshot);
    const ends = (box: FrameBox) =>
      phrasesOf(snapshot.scene).some((text) => holdsCentre(text.box, box) && rightOf(text.box) - rightOf(box) <= 2);
    return places.map(({ box, partial }) => ({ box, band: box, rank: partial ? 1 : 0, endsText: ends(box) }));
  }
  const holders = await holdersOf(new Search(snapshot, true), scope, () => undefined);
  return (isRefusal(holders) ? [] : holders)
    .filter((holder) => !isSearchText(snapshot.scene, holder))
    .map(({ anchor, box, rank }) => ({
      box: anchor.box,
      band: box,
      rank,
      endsText: rightOf(anchor.phrase.box) - rightOf(anchor.box) <= 2,
    }));
}

const rowAt = (rows: readonly Row[], { box, anchor = box }: Place): Row | undefined =>
  least(
    rows.filter(({ band }) => areLevel(band, anchor) && overlapX(band, anchor) > 0),
    ({ rank }) => rank,
  );

/** How well the row of a place matches. */
export const rankAt = async (query: Query, snapshot: Snapshot, place: Place): Promise<number> =>
  rowAt(await rowsIn(query, snapshot), place)?.rank ?? 0;

/** The part of the window in which another such row could lie out of view. */
function areasToSearch(query: Query, snapshot: Snapshot, place: Place, row: Row): OpenArea[] {
  const list = listAround(snapshot, row.box);
  const [own] = list ? openAreas(snapshot, [list]) : [];
  if (!scopeOf(query)) {
    // A lone column with no scrollbar is more often a menu than a list of records.
    const hasCells =
      own && phrasesWithin(snapshot.scene, own.box).filter(({ box }) => areLevel(box, row.box)).length > 1;
    return own && (own.overflow === 'more' || hasCells) ? [own] : [];
  }
  if (list) return own ? [own] : [];
  // Cards, and a table of which only a row or two show, scroll with the page.
  return openAreas(
    snapshot,
    areasOf(snapshot).filter(({ isPage, box }) => isPage && holdsCentre(box, place.box)),
  );
}

/** A plain text that is clicked in a list names its row too. A button, a field or a counted one does not. */
function namesRow(query: Query, snapshot: Snapshot, place: Place): boolean {
  const { target, purpose } = query;
  const scope = scopeOf(query);
  if (scope) return scope.kind !== 'section';
  const isPlain = target.kind === 'label' && !target.noun && target.ordinal === undefined && purpose === 'act';
  const isInMenu = snapshot.family[0]?.kind === 'popup';
  return isPlain && !isInMenu && place.source === 'text' && !buttonAround(snapshot.scene, place.box);
}

/** Looks through the rest of the list for another row that the target could mean, and comes back. */
export async function rivalOutOfView(call: Call, query: Query, snapshot: Snapshot, place: Place): Promise<RivalSearch> {
  const none = { kind: 'none', hasLooked: false } as const;
  const scope = scopeOf(query);
  if (!namesRow(query, snapshot, place) || (!scope && !listAround(snapshot, place.box))) return none;
  const inView = await rowsIn(query, snapshot);
  const own = rowAt(inView, place);
  const areas = own ? areasToSearch(query, snapshot, place, own) : [];
  if (!own || !areas[0]) return none;

  const name = scope
    ? `${scope.kind} containing ${quoted(scope.containing)}`
    : `row that shows ${printTarget(query.target).replace(/^the /, '')}`;
  const column = phrasesWithin(snapshot.scene, areas[0].box).filter(({ box }) => overlapX(box, own.box) > 0);
  const proof = JSON.stringify([name, call.session.commits.size, column.map(({ text }) => text)]);
  if (lastProved.get(call.win) === proof) return none;

  const isSibling = ({ box, band }: Row) =>
    areAligned(box, own.box, unitOf(snapshot.scene)) ||
    (scope !== undefined && overlapX(band, own.band) > own.band.width / 2);
  // On another page the same cell may be read as one text with the cell before it.
  const ranked = (row: Row) =>
    Math.abs(row.box.x - own.box.x) <= 2 && row.endsText ? { ...row, rank: Math.min(row.rank, own.rank) } : row;
  const candidates = (rows: readonly Row[]) => rows.map(ranked).filter((row) => row.rank <= own.rank && isSibling(row));
  const { above, below } = await gather(call, snapshot, {
    areas,
    inView: candidates(inView),
    find: async (page) => candidates(await rowsIn(query, await call.win.withTree(page, call.progress))),
    isEnough: (found) => found.some(({ rank }) => rank === 0),
  });
  const best = least([...above, ...below], ({ rank }) => rank);
  if (best && best.rank < own.rank) return { kind: 'better', rank: best.rank };
  if (best) {
    const reason = `There is a second ${name} further ${above.includes(best) ? 'up' : 'down'} the list.`;
    return { kind: 'twin', halt: blocked('ambiguous', reason, 'Add another value of the row that tells them apart.') };
  }
  lastProved.set(call.win, proof);
  return { kind: 'none', hasLooked: true };
}
