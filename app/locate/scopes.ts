import { areaOf, bottomOf, rightOf } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import type { Scope } from '../flow/sentence-model.ts';
import type { Scene } from '../sight/scene.ts';
import { areLevel, boxBetween, holdsCentre, least, overlapX, overlapY, shareIn } from '../sight/spans.ts';
import { findAnchor, mayBeCutFrom } from './anchors.ts';
import { formOf } from './field-labels.ts';
import { boxesAround, isCaptionGlyph, isTitle, layerOf } from './looks.ts';
import { EXTENTS } from './match-text.ts';
import type { Match } from './match-text.ts';
import { isWorded, phrasesOf, phrasesWithin, unitOf } from './phrases.ts';
import type { Refusal } from './place.ts';
import { areAligned, phrasesOfRow, rowAround, shareColumns } from './rows.ts';
import { quoted } from './search.ts';
import type { Limit, Search } from './search.ts';
import { isKey } from './wording.ts';

/** A row or an item that holds every anchor. */
export interface Holder {
  readonly box: FrameBox;
  readonly anchor: Match;
  readonly text: string;
  /** The worst of its anchors' extents. */
  readonly rank: number;
  readonly degraded: boolean;
}

/** A card: the smallest drawn box around a text that holds more than the text, or else the block that it heads. */
function itemAround(scene: Scene, anchor: FrameBox): FrameBox {
  const unit = unitOf(scene);
  const row = rowAround(scene, anchor);
  const boxes = boxesAround(scene, anchor).filter(
    ({ box, cell }) => !(cell && box.height < 4 * unit) && phrasesWithin(scene, box).length > 1,
  );
  const card = boxes[0]?.box;
  const isLikeCard = (other: FrameBox): boolean =>
    card !== undefined &&
    shareIn(card, other) < 0.2 &&
    Math.abs(other.width - card.width) < unit &&
    other.height > 2 * unit;
  const repeats =
    card &&
    phrasesWithin(scene, card).some(
      (a, i, all) => a.text.length > 2 && all.findIndex((b) => b.text === a.text && overlapX(a.box, b.box) > 0) < i,
    );
  if (card && !repeats && (card.height < 14 * unit || scene.controls().some(({ box }) => isLikeCard(box)))) return card;
  const ruled = row.height > anchor.height + 1.2 * unit;
  return ruled || phrasesOfRow(scene, row).some(({ box }) => !areLevel(box, anchor))
    ? row
    : blockUnder(scene, anchor, row);
}

/** With nothing drawn around it, an item is its lines down to the first gap that is wider than those before it. */
function blockUnder(scene: Scene, anchor: FrameBox, row: FrameBox): FrameBox {
  const unit = unitOf(scene);
  const phrases = phrasesOf(scene).filter(isWorded);
  const below = phrases.filter(
    ({ box }) =>
      box.y > bottomOf(anchor) &&
      Math.abs(box.x - anchor.x) < 1.5 * unit &&
      holdsCentre({ ...row, height: 14 * unit }, box),
  );
  const next = below[0];
  if (
    !next ||
    shareColumns(scene, row, { ...row, y: next.box.y, height: next.box.height }) ===
      (phrasesOfRow(scene, row).length > 1 && !hasTwinBeside(scene, next.box))
  )
    return row;
  let bottom = bottomOf(anchor);
  for (const { box } of below) {
    const own = boxesAround(scene, box)[0]?.box;
    const drawn = own && own.height < 4 * unit ? own : box;
    if (
      drawn.y - bottom > 1.5 * unit ||
      (drawn === box && areAligned(box, anchor) && box.height >= anchor.height && bottom > bottomOf(anchor))
    )
      break;
    bottom = bottomOf(drawn);
    if (drawn !== box) break;
  }
  const neighbour = least(
    phrases.filter(
      ({ box }) => areLevel(box, anchor) && box.x > rightOf(anchor) && below.some((b) => hasTwinBeside(scene, b.box)),
    ),
    ({ box }) => box.x,
  );
  return boxBetween(
    anchor.x - 1.5 * unit,
    row.y,
    neighbour ? neighbour.box.x - unit : rightOf(row),
    Math.max(bottom, bottomOf(row)),
  );
}

/** Whether the same words stand again on the same line, as under cards side by side. */
function hasTwinBeside(scene: Scene, box: FrameBox): boolean {
  const level = phrasesOf(scene).filter((phrase) => areLevel(phrase.box, box));
  const own = level.find((phrase) => overlapX(phrase.box, box) > 0);
  return level.some((phrase) => phrase !== own && phrase.text === own?.text);
}

/** Every row or item that holds all of a scope's anchors, best matched first. */
export async function holdersOf(
  search: Search,
  { kind, containing }: Scope,
  limit: Limit,
): Promise<Holder[] | Refusal> {
  const { view } = search;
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

/** Whether the anchor is what somebody typed into a lone field, such as the search box over a table. */
export function isSearchText(scene: Scene, { anchor, box }: Holder): boolean {
  const [around] = boxesAround(scene, anchor.box);
  if (!around || around.cell || !formOf(scene).fields.includes(around) || around.box.width > box.width * 0.9)
    return false;
  if (phrasesWithin(scene, around.box).filter(isWorded).length > 1) return false;
  const isTwin = (other: FrameBox): boolean =>
    other !== around.box &&
    areAligned(other, around.box) &&
    Math.abs(other.width - around.box.width) < 3 &&
    overlapY(other, around.box) > -2 * other.height;
  return !scene.controls().some((other) => isTwin(other.box));
}

/** Whether two holders are rows of one table, or items of one list. */
export function areSiblings(scene: Scene, kind: Scope['kind'], a: Holder, b: Holder): boolean {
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
    `${rivals.length + 1} ${scope.kind}s contain ${quoted(scope.containing)}; add another value that tells them apart.`,
  );
}
