import { areaOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre, least, overlapX } from '../../desktop/spans.ts';
import type { Scope } from '../../flow/sentence-model.ts';
import { isInLoneField } from '../../screen/inputs/pairing.ts';
import { layerOf } from '../../screen/layers.ts';
import { headingsOfRow } from '../../screen/tables/headings.ts';
import { itemAround } from '../../screen/tables/items.ts';
import { areAligned, phrasesOfRow, rowAround, shareColumns } from '../../screen/tables/rows.ts';
import { tablesOf } from '../../screen/tables/tables.ts';
import { isWorded, phrasesOf } from '../../screen/text/phrases.ts';
import { isKey } from '../../screen/text/wording.ts';
import { isCaptionGlyph, isTitle } from '../../screen/title-bar.ts';
import type { View } from '../../screen/view.ts';
import type { Scene } from '../../sight/scene.ts';
import { exactMatch, findAnchor, mayBeCutFrom } from './anchors.ts';
import { EXTENTS } from '../text/match-text.ts';
import type { Match } from '../text/match-text.ts';
import type { HeldRow, Refusal } from '../place.ts';
import { quoted } from '../search.ts';
import type { Limit, Search } from '../search.ts';

/** A row or an item that holds every anchor. */
export interface Holder {
  readonly box: FrameBox;
  readonly anchor: Match;
  readonly text: string;
  /** The worst of its anchors' extents. */
  readonly rank: number;
  readonly degraded: boolean;
}

/** The first or last row in view, of each table on the topmost layer that has one. */
function endRows(search: Search, end: 'first' | 'last', limit: Limit): Holder[] | Refusal {
  const { view } = search;
  const holders = tablesOf(view.scene).flatMap(({ rows }): Holder[] => {
    const row = rows.at(end === 'first' ? 0 : -1);
    const [phrase] = row ? phrasesOfRow(view.scene, row).filter(isWorded) : [];
    if (!phrase || limit(phrase.box)) return [];
    const box = rowAround(view.scene, phrase.box);
    const text = phrasesOfRow(view.scene, box).map((cell) => cell.text);
    return [{ box, anchor: exactMatch(phrase, phrase.text), text: text.join(' | '), rank: 0, degraded: false }];
  });
  const top = Math.min(...holders.map(({ anchor }) => layerOf(view, anchor.box)));
  const shown = holders.filter(({ anchor }) => layerOf(view, anchor.box) === top);
  return shown.length > 0 ? shown : search.refuse('missing', 'No table with headings and rows is on the screen.');
}

/** Every row or item that holds all of a scope's anchors, best matched first. */
export async function holdersOf(
  search: Search,
  { kind, containing, end }: Scope,
  limit: Limit,
): Promise<Holder[] | Refusal> {
  const { view } = search;
  if (end) return endRows(search, end, limit);
  const found: Match[][] = [];
  for (const anchor of containing) {
    const matches = search.keep(await findAnchor(search, anchor, limit), ({ box, text }) =>
      isTitle(view, box) || (isKey(text) && isCaptionGlyph(view, box, text))
        ? "It is in the window's title bar."
        : limit(box),
    );
    if (matches.length === 0) {
      const [cut] = mayBeCutFrom(view, anchor);
      const unknown = cut ? ` "${cut.text}" is cut off, so it cannot be compared: make its column wider.` : '';
      return search.refuse('missing', `No ${kind} on the screen contains "${anchor}".${unknown}`);
    }
    found.push(matches);
  }
  const rankOf = ({ extent }: Match): number => EXTENTS.indexOf(extent);
  const holders: Holder[] = [];
  for (const anchor of (found[0] ?? []).toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const box = (kind === 'row' ? rowAround : itemAround)(view.scene, anchor.phrase.box);
    const inside = found.map((matches) =>
      least(
        matches.filter((match) => holdsCentre(box, match.box)),
        rankOf,
      ),
    );
    const lacking = containing.filter((_, index) => !inside[index]);
    if (lacking.length > 0) search.lose(anchor, `Its ${kind} does not contain ${quoted(lacking)}.`);
    if (
      lacking.length > 0 ||
      holders.some((other) => holdsCentre(other.box, anchor.box) && holdsCentre(box, other.anchor.box))
    )
      continue;
    const matches = inside.filter((match) => match !== undefined);
    const text = phrasesOfRow(view.scene, box)
      .map((phrase) => phrase.text)
      .join(' | ');
    holders.push({
      box,
      anchor,
      text,
      rank: Math.max(...matches.map(rankOf)),
      degraded: matches.some((match) => match.degraded),
    });
  }
  if (holders.length === 0) return search.refuse('missing', `No ${kind} contains both ${quoted(containing)}.`);
  const top = Math.min(...holders.map(({ anchor }) => layerOf(view, anchor.box)));
  return search
    .prefer(holders, ({ anchor }) => layerOf(view, anchor.box) === top, 'A dialog or a menu in front shows it too.')
    .sort((a, b) => a.rank - b.rank);
}

/** The row at the height where its anchor stood before the table was scrolled sideways. */
export function holdRow({ scene }: View, anchor: FrameBox): HeldRow | undefined {
  const level = phrasesOf(scene).filter((phrase) => isWorded(phrase) && areLevel(phrase.box, anchor));
  const nearest = least(level, ({ box }) => -overlapX(box, anchor));
  const box = nearest && rowAround(scene, nearest.box);
  return box && { box, anchor: nearest, texts: phrasesOfRow(scene, box).map(({ text }) => text) };
}

/** Whether the anchor is what somebody typed into a lone field, such as the search box over a table. */
export const isSearchText = (scene: Scene, { anchor, box }: Holder): boolean => isInLoneField(scene, anchor.box, box);

/** Whether two holders are rows of one table, or items of one list. */
export function areSiblings(scene: Scene, kind: Scope['kind'], a: Holder, b: Holder): boolean {
  // A search box and its button may line up with the columns below by chance.
  const [upper, lower] = a.box.y < b.box.y ? [a, b] : [b, a];
  if (isSearchText(scene, upper) && headingsOfRow(scene, lower.box).some(({ box }) => box.y > upper.anchor.box.y))
    return false;
  const [ours, theirs] = [phrasesOfRow(scene, a.box).length, phrasesOfRow(scene, b.box).length];
  if (
    Math.min(ours, theirs) > 1 &&
    areAligned(a.anchor.phrase.box, b.anchor.phrase.box) &&
    shareColumns(scene, a.box, b.box)
  )
    return true;
  if (isSearchText(scene, a) || isSearchText(scene, b)) return false;
  const ratio = areaOf(a.box) / areaOf(b.box);
  if (Math.min(ours, theirs) * 2 < Math.max(ours, theirs)) return false;
  return shareColumns(scene, a.box, b.box) || (kind === 'item' && ratio > 0.6 && ratio < 1.6);
}

/** The one holder in which `find` finds something. A sibling that matches as well is a refusal, even if it lacks the target. */
export async function onlyHolder<T>(
  search: Search,
  scope: Scope,
  limit: Limit,
  find: (holder: Holder) => Promise<T[]> | T[],
): Promise<{ holder: Holder; found: T[] } | Refusal> {
  const holders = await holdersOf(search, scope, limit);
  if (!Array.isArray(holders)) return holders;
  const { scene } = search.view;
  const tried: { holder: Holder; found: T[] }[] = [];
  for (const holder of holders) tried.push({ holder, found: await find(holder) });
  const fruitful = tried.filter(({ found }) => found.length > 0);
  const proper = fruitful.filter(({ holder }) => !isSearchText(scene, holder));
  const [best] = proper.length > 0 ? proper : fruitful;
  if (!best) return tried[0]!;
  const isRival = (other: (typeof tried)[number]): boolean =>
    other !== best &&
    other.holder.rank <= best.holder.rank &&
    (proper.includes(other) || areSiblings(scene, scope.kind, other.holder, best.holder));
  const rivals = tried.filter(isRival);
  const better = rivals.find(({ holder }) => holder.rank < best.holder.rank);
  if (better) return better;
  for (const other of tried) {
    if (other !== best && !rivals.includes(other))
      search.lose({ ...other.holder.anchor, score: 0.6 }, `Another ${scope.kind} fits the sentence better.`);
  }
  if (rivals.length === 0) return best;
  for (const { holder } of [best, ...rivals])
    search.lose({ ...holder, score: 0.95 }, `It is one of ${rivals.length + 1} ${scope.kind}s that match.`);
  return search.refuse(
    'ambiguous',
    scope.end
      ? `${rivals.length + 1} tables have such a ${scope.end} row.`
      : `${rivals.length + 1} ${scope.kind}s contain ${quoted(scope.containing)}; add another value that tells them apart.`,
  );
}
