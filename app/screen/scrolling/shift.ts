import { bottomOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, overlapX, overlapY, unionOf } from '../../desktop/spans.ts';

export interface Text {
  readonly text: string;
  readonly box: FrameBox;
  readonly sure: boolean;
}

/** How a scroll moved the text of a window. */
export interface Shift {
  /** In pixels. Positive when scrolled down. */
  readonly distance: number;
  /** Where the text moved. */
  readonly region: FrameBox;
  /** The rows repeat, so another distance fits as well. */
  readonly isAmbiguous: boolean;
}

export const SLACK_PX = 3;
/** A row that is lit by the pointer may read differently. */
const MIN_AGREEMENT = 0.6;

const isSame = (a: Text, b: Text): boolean => a.text === b.text && Math.abs(a.box.x - b.box.x) <= SLACK_PX;
const isAt = (a: Text, b: Text, distance: number): boolean =>
  isSame(a, b) && Math.abs(a.box.y - distance - b.box.y) <= SLACK_PX;

/** The texts that are no longer where they were. */
export const goneFrom = <T extends Text>(before: readonly T[], after: readonly Text[]): T[] =>
  before.filter((text) => !after.some((other) => isAt(text, other, 0)));

/**
 * How far the text moved between two pictures, judged by the rows that are in both. A text counts for less the more
 * often its column repeats it. `expected` only chooses between distances that fit equally well.
 */
export function shiftBetween(before: readonly Text[], after: readonly Text[], expected?: number): Shift | undefined {
  const [gone, come] = [goneFrom(before, after), goneFrom(after, before)];
  const weights = new Map(before.map((text) => [text, 1 / before.filter((other) => isSame(text, other)).length]));
  const weigh = (texts: readonly Text[]) => texts.reduce((sum, text) => sum + (weights.get(text) ?? 0), 0);
  const isCut = (text: Text, page: readonly Text[], whole: Text) =>
    [page[0], page.at(-1)].some((edge) => edge && areLevel(edge.box, text.box)) &&
    (!text.sure || text.box.height < whole.box.height - 1);
  // A row that the list's edge runs through is misread, which says nothing against a distance.
  const mayBeCut = (earlier: Text, later: Text) => isCut(earlier, gone, later) || isCut(later, come, earlier);
  const distances: number[] = [];
  for (const text of gone) {
    for (const other of come.filter((each) => isSame(text, each))) {
      const distance = text.box.y - other.box.y;
      if (!distances.some((known) => Math.abs(known - distance) <= SLACK_PX)) distances.push(distance);
    }
  }
  const fits = distances.flatMap((distance) => {
    const movedBox = ({ box }: Text) => ({ ...box, y: box.y - distance });
    const matched = before.filter((text) => after.some((other) => isAt(text, other, distance)));
    const contradicted = gone.filter(
      (text) =>
        !matched.includes(text) &&
        come.some(
          (other) => overlapX(other.box, text.box) > 0 && areLevel(other.box, movedBox(text)) && !mayBeCut(text, other),
        ),
    );
    const evidence = weigh(matched);
    const agreement = evidence / (evidence + weigh(contradicted));
    const region = unionOf(matched.flatMap((text) => [text.box, movedBox(text)]));
    return agreement < MIN_AGREEMENT ? [] : [{ distance, region, evidence, agreement }];
  });
  const [best, ...others] = fits.sort((a, b) => b.evidence * b.agreement ** 4 - a.evidence * a.agreement ** 4);
  if (!best) return undefined;
  const rivals = others.filter(
    ({ evidence, agreement }) => agreement >= best.agreement - 0.05 && evidence > best.evidence / 2,
  );
  const isExpected = ({ distance }: typeof best) => expected !== undefined && Math.abs(distance - expected) <= SLACK_PX;
  const { distance, region } = [best, ...rivals].find(isExpected) ?? best;
  return { distance, region, isAmbiguous: rivals.length > 0 || best.evidence < 1 };
}

const transposed = (texts: readonly Text[]): Text[] =>
  texts
    .map(({ box: { x, y, width, height }, ...text }) => ({
      ...text,
      box: { x: y, y: x, width: height, height: width },
    }))
    .sort((a, b) => a.box.y - b.box.y);

/** How far the text moved to the left, with every row at its old height. */
export const sidewaysShift = (before: readonly Text[], after: readonly Text[]): number | undefined =>
  shiftBetween(transposed(before), transposed(after))?.distance;

/** What was found on one page of a scroll, and how that page follows from the one before. */
export interface Sightings<T> {
  readonly found: readonly T[];
  readonly shift: Shift;
}

/** One thing, followed from page to page. */
export interface Track<T> {
  /** Its best reading. Undefined once a row that was misread at the list's edge has been seen whole without it. */
  item: T | undefined;
  /** Where it is on the latest page, in view or not. */
  box: FrameBox;
  /** It has been seen only at the list's edge or beyond, where a row may be cut through. */
  isAtEdge: boolean;
}

/**
 * Follows what was found through the pages of a scroll: those of the first page, and then the others in the order in
 * which they came into view. A thing that is on two pages is one thing, and equal things in different rows stay two.
 */
export function follow<T extends Pick<Text, 'box'>>(first: readonly T[], pages: readonly Sightings<T>[]): Track<T>[] {
  const tracks: Track<T>[] = first.map((item) => ({ item, box: item.box, isAtEdge: false }));
  for (const [index, { found, shift }] of pages.entries()) {
    const { distance, region } = shift;
    const isInside = (box: FrameBox) => box.y >= region.y && bottomOf(box) <= bottomOf(region);
    const scrolls = ({ box }: Track<T>) => overlapX(region, box) > 0 && overlapY(region, box) > 0;
    const previous: readonly (T | undefined)[] = pages[index - 1]?.found ?? first;
    const fresh = new Set(found);
    const claim = (box: FrameBox): T | undefined => {
      const same = [...fresh].find((each) => overlapX(each.box, box) > 0 && areLevel(each.box, box));
      if (same) fresh.delete(same);
      return same;
    };
    for (const track of [...tracks.filter(scrolls), ...tracks.filter((each) => !scrolls(each))]) {
      if (index === 0) track.isAtEdge = !isInside(track.box);
      const moved = { ...track.box, y: track.box.y - distance };
      // A heading or a total stays where it is.
      const again = (scrolls(track) ? undefined : claim(track.box)) ?? claim(moved);
      const comesIn =
        distance < 0
          ? track.box.y < region.y && moved.y < bottomOf(region)
          : bottomOf(track.box) > bottomOf(region) && moved.y > region.y;
      const wasSeen = track.isAtEdge && previous.includes(track.item);
      track.box = again?.box ?? moved;
      if (wasSeen && comesIn && overlapX(region, moved) > 0) Object.assign(track, { item: again, isAtEdge: false });
      else track.item ??= again;
    }
    const added = [...fresh].map((item) => ({ item, box: item.box, isAtEdge: !isInside(item.box) }));
    tracks.push(...(distance < 0 ? added.reverse() : added));
  }
  return tracks;
}
