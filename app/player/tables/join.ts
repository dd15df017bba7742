import type { SeenRow } from '../../screen/tables/body.ts';
import { glyphKey } from '../../values/text.ts';

const SLACK_PX = 3;

/** How one view of a table follows from the one before. */
export interface Overlap {
  /** The first row of the later view has this index in the earlier one. */
  readonly advance: number;
  /** In pixels. */
  readonly distance: number;
}

/** No cell speaks against it, and some speak for it. A row under the pointer may show buttons that others do not. */
export function isSameRow(a: SeenRow, b: SeenRow): boolean {
  const pairs = a.cells
    .map((cell, at) => [cell, b.cells[at]] as const)
    .filter(([one, other]) => one.text && other?.text);
  const differing = pairs.filter(([one, other]) => glyphKey(one.text) !== glyphKey(other?.text ?? ''));
  return differing.length < pairs.length && differing.every(([one, other]) => !one.sure || !other?.sure);
}

/**
 * Every way in which the later view can go on from the earlier, by the rows that both show. Rows are matched by their
 * place, so equal rows stay two. The earlier view's last row and the later one's first may be cut through, and are left out.
 */
export function overlapsOf(earlier: readonly SeenRow[], later: readonly SeenRow[]): Overlap[] {
  const overlaps: Overlap[] = [];
  for (let advance = -1; advance < earlier.length - 2; advance++) {
    const pairs = later
      .slice(1, -1)
      .map((row, at) => [earlier[advance + at + 1], row] as const)
      .filter((pair, at): pair is [SeenRow, SeenRow] => advance + at + 1 < earlier.length - 1 && advance + at >= 0);
    const distances = pairs.map(([a, b]) => a.y - b.y);
    const [distance] = distances;
    if (distance === undefined || distance < -SLACK_PX) continue;
    if (pairs.every(([a, b], at) => Math.abs(distances[at]! - distance) <= SLACK_PX && isSameRow(a, b)))
      overlaps.push({ advance, distance: distance > SLACK_PX ? distance : 0 });
  }
  return overlaps;
}

export const isInPlace = (earlier: readonly SeenRow[], later: readonly SeenRow[]): boolean =>
  earlier.length === later.length &&
  earlier.every(
    (row, at) =>
      Math.abs(row.y - later[at]!.y) <= SLACK_PX &&
      (isSameRow(row, later[at]!) || at === 0 || at === earlier.length - 1),
  );
