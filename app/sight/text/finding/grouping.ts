import type { Size } from '../../../desktop/geometry.ts';
import { heightOf, widthOf } from './blobs.ts';
import type { Blob, Extent } from './blobs.ts';
import { UPRIGHT } from './edges.ts';

/** Blobs that stand side by side. Generous: the recogniser tells a wide space from a gap between two texts. */
export interface Group extends Extent {
  readonly blobs: Blob[];
  /** The blob that was added last in the sweep from left to right. */
  last: Extent;
  tallest: number;
  absorbed: boolean;
}

const SMALLEST_LETTER = 6;
const CELL_BITS = 5;

const rowsShared = (a: Extent, b: Extent): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
const gapBetween = (a: Extent, b: Extent): number => Math.max(a.left, b.left) - Math.min(a.right, b.right);

const isOneRow = (a: Extent, b: Extent): boolean => rowsShared(a, b) >= Math.max(heightOf(a), heightOf(b)) * 0.6;

/** Whether either is the thick bar of a large operator, and the two are centred on each other. */
function isBar(a: Group, b: Group): boolean {
  const wide = widthOf(a) > widthOf(b) ? a : b;
  return widthOf(wide) > wide.tallest * 3 && Math.abs(a.left + a.right - b.left - b.right) <= 2;
}

/** Beside something far taller, such as a tree's column of icons that touch, a word is as small as a comma would be. */
const isSmallWord = (group: Group, size: number): boolean =>
  group.tallest >= SMALLEST_LETTER &&
  group.tallest * 3 < size &&
  widthOf(group) > group.tallest * 1.5 &&
  (group.blobs.length > 3 || !group.blobs.every(({ plain }) => plain));

/** Finds the groups near a place without looking at the rest, so that time grows with the amount of text. */
class Neighbours {
  private readonly cells = new Map<number, Group[]>();

  add(group: Group, extent: Extent = group): void {
    for (let y = extent.top >> CELL_BITS; y <= extent.bottom >> CELL_BITS; y++) {
      for (let x = extent.left >> CELL_BITS; x <= extent.right >> CELL_BITS; x++) {
        const cell = this.cells.get(y * 4096 + x);
        if (!cell) this.cells.set(y * 4096 + x, [group]);
        else if (!cell.includes(group)) cell.push(group);
      }
    }
  }

  /** The group of least cost. An undefined cost rules it out. */
  best(extent: Extent, reach: number, cost: (group: Group) => number | undefined): Group | undefined {
    let best: Group | undefined;
    let least = Infinity;
    for (let y = (extent.top - 8) >> CELL_BITS; y <= (extent.bottom + 8) >> CELL_BITS; y++) {
      for (let x = (extent.left - reach) >> CELL_BITS; x <= (extent.right + reach) >> CELL_BITS; x++) {
        for (const group of this.cells.get(y * 4096 + x) ?? []) {
          const value = group === extent || group.absorbed ? undefined : cost(group);
          if (value === undefined || value >= least) continue;
          best = group;
          least = value;
        }
      }
    }
    return best;
  }
}

function groupOf(blob: Blob): Group {
  const { left, top, right, bottom } = blob;
  return { left, top, right, bottom, blobs: [blob], last: blob, tallest: bottom - top, absorbed: false };
}

function absorb(host: Group, guest: Group, neighbours: Neighbours): void {
  if (guest.right > host.right && heightOf(guest.last) >= host.tallest * 0.45) host.last = guest.last;
  host.left = Math.min(host.left, guest.left);
  host.top = Math.min(host.top, guest.top);
  host.right = Math.max(host.right, guest.right);
  host.bottom = Math.max(host.bottom, guest.bottom);
  host.tallest = Math.max(host.tallest, guest.tallest);
  for (const blob of guest.blobs) host.blobs.push(blob);
  guest.absorbed = true;
  neighbours.add(host, guest);
}

export function groupBlobs(blobs: readonly Blob[], edges: Uint8Array, { width }: Size): Group[] {
  const divided = (a: Extent, b: Extent): boolean => {
    const row = ((Math.max(a.top, b.top) + Math.min(a.bottom, b.bottom)) >> 1) * width;
    const [from, to] = [Math.min(a.right, b.right), Math.max(a.left, b.left)];
    for (let x = from; x < to; x++) {
      if (!edges[row + x]) continue;
      // A border whose corners are too faint to see still reaches further up and down than a caret.
      const beyond = [Math.max(a.top, b.top) - 4, Math.min(a.bottom, b.bottom) + 4];
      if (
        x > from &&
        x < to - 2 &&
        beyond.every((y) => edges[y * width + x] && edges[((y + row / width) >> 1) * width + x])
      )
        return true;
      if (
        edges[row + x] === UPRIGHT &&
        edges[row + x - 2 * width] === UPRIGHT &&
        edges[row + x + 2 * width] === UPRIGHT
      )
        return true;
    }
    return false;
  };

  const asNeighbour = (host: Group, guest: Group): number | undefined => {
    const low = Math.min(host.tallest, guest.tallest);
    const high = Math.max(host.tallest, guest.tallest);
    const gap = gapBetween(host, guest);
    if (high > low * 2.2 || gap > Math.min(high * 1.15, low * 1.8)) return undefined;
    if (rowsShared(host, guest) < Math.min(heightOf(host), heightOf(guest)) * 0.6) return undefined;
    if (rowsShared(host.last, guest) < Math.min(heightOf(host.last), heightOf(guest)) * 0.4) return undefined;
    return divided(host, guest) ? undefined : gap - rowsShared(host, guest);
  };

  /** Punctuation, accents, the dot of an i and the hole of a large o. */
  const asMark = (host: Group, mark: Group): number | undefined => {
    const size = host.tallest;
    const gap = gapBetween(host, mark);
    if (size < SMALLEST_LETTER || gap > size * 1.05) return undefined;
    const over = host.top - mark.top;
    const under = mark.bottom - host.bottom;
    if (mark.blobs[0]!.suspect) {
      // A J or a g may hang as far as the rule below, but starts no higher than its neighbours.
      const lowest = over <= 1 && mark.tallest >= size * 0.7 ? size * 0.4 : 1;
      // A capital with an access key's underline reaches down to the focus rectangle around it.
      const isCapital =
        widthOf(mark) >= size * 0.7 &&
        mark.tallest > size &&
        over <= size * 0.45 &&
        under <= 3 &&
        gap <= 2 &&
        mark.blobs[0]!.contrast >= host.blobs[0]!.contrast * 0.9;
      return (isCapital || (over <= 2 && under <= lowest && gap <= 4)) && !divided(host, mark) ? gap : undefined;
    }
    if (isSmallWord(mark, size)) return undefined;
    const inside = mark.left >= host.left && mark.right <= host.right;
    if (inside && Math.max(over, under) <= (widthOf(mark) <= size ? Math.min(5, heightOf(mark) - 2) : 0)) return -1;
    if (
      mark.tallest >= SMALLEST_LETTER &&
      (mark.tallest > size * (widthOf(mark) <= size / 2 ? 0.75 : 0.5) || widthOf(mark) > size)
    )
      return undefined;
    const apart = -rowsShared(host, mark);
    if (over > size * 0.6 || under > Math.max(4, size * 0.45) || apart > Math.max(1, size * (over > 0 ? 0.15 : 0.28)))
      return undefined;
    // Only an accent stands clear above its line, and only an underscore is wide and clear below it.
    if (apart >= 0 && (over > 0 ? gap > 0 || widthOf(mark) > size * 1.2 : widthOf(mark) > size * 2.5)) return undefined;
    return divided(host, mark) ? undefined : Math.max(0, gap) + Math.max(0, over) * 2 + Math.max(0, under) * 4;
  };

  /** The strokes of = and ÷, and a row of dots. */
  const asStroke = (host: Group, mark: Group): number | undefined => {
    const gap = gapBetween(host, mark);
    const apart = -rowsShared(host, mark);
    const stacked = gap < 0 && apart <= Math.max(widthOf(host), widthOf(mark)) * 0.5 && widthOf(host) < 40;
    const small = [host, mark].every(
      ({ tallest, blobs }) =>
        tallest < SMALLEST_LETTER ||
        (blobs.length <= 3 && tallest <= 9 && blobs.every(({ plain }) => plain) && isBar(host, mark)),
    );
    return small && (stacked || (apart < 0 && gap <= 5)) ? gap + apart : undefined;
  };

  const sweep = (groups: Group[], cost: typeof asMark): [Group[], Neighbours] => {
    const neighbours = new Neighbours();
    for (const group of groups.sort((a, b) => a.left - b.left || a.top - b.top)) {
      const host = neighbours.best(group, Math.max(6, group.tallest * 1.8), (other) => cost(other, group));
      if (host) absorb(host, group, neighbours);
      else neighbours.add(group);
    }
    return [groups.filter((group) => !group.absorbed), neighbours];
  };

  const isLetter = (blob: Blob): boolean => heightOf(blob) >= SMALLEST_LETTER && !blob.suspect;
  const [words, neighbours] = sweep(blobs.filter(isLetter).map(groupOf), asNeighbour);
  const marks = [...blobs.filter((blob) => !isLetter(blob)).map(groupOf), ...words].sort((a, b) => a.left - b.left);
  // There and back, since a mark may reach its line only through the next mark.
  for (const mark of [...marks, ...marks.toReversed()]) {
    const host = mark.absorbed ? undefined : neighbours.best(mark, 32, (other) => asMark(other, mark));
    if (host) absorb(host, mark, neighbours);
  }
  const left = marks.filter((group) => !group.absorbed && !group.blobs[0]!.suspect);
  const [lines] = sweep(left, (host, guest) =>
    Math.min(host.tallest, guest.tallest) >= SMALLEST_LETTER && (gapBetween(host, guest) >= -2 || isOneRow(host, guest))
      ? asNeighbour(host, guest)
      : asStroke(host, guest),
  );
  return lines;
}
