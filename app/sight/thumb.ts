import { bottomOf, rightOf } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { clip, levelAt } from './luma.ts';
import type { Page } from './page.ts';

/** In text heights. Arrows and grips are shorter than any part of a thumb or its track. */
const SHORTEST_PART = 1.1;
const WIDEST_BAR = 2.2;
const NARROWEST_BAR_PX = 3;
const FAINTEST_THUMB = 10;

/** Where a column of pixels goes from track to thumb or back, if it holds little else. */
function thumbEndIn({ luma, unit, noisy }: Page, x: number, strip: FrameBox): number | undefined {
  const runs: { from: number; to: number; level: number }[] = [];
  for (let y = strip.y; y < bottomOf(strip); y++) {
    const [level, last] = [levelAt(luma, x, y), runs.at(-1)];
    if (last && Math.abs(level - last.level) <= (noisy ? 8 : 4)) last.to = y + 1;
    else runs.push({ from: y, to: y + 1, level });
  }
  const long = runs.filter(({ from, to }) => to - from >= SHORTEST_PART * unit);
  const covered = long.reduce((sum, { from, to }) => sum + to - from, 0);
  if (long.length > 4 || covered < strip.height * 0.7) return undefined;
  const next = long.find(
    (run, at) =>
      at > 0 && Math.abs(run.level - long[at - 1]!.level) >= FAINTEST_THUMB && run.from - long[at - 1]!.to < unit * 0.7,
  );
  return next?.from;
}

/** Whether an upright scrollbar in this strip has a thumb that is shorter than its track. */
export function hasShortThumb(page: Page, within: FrameBox): boolean {
  const { luma, unit } = page;
  const strip = clip(luma, within);
  if (!strip) return false;
  const ends = Array.from({ length: strip.width }, (_, at) => thumbEndIn(page, strip.x + at, strip));
  const looksAlike = (x: number, other: number, y: number) =>
    [y + unit * 0.35, y - unit * 0.7].every(
      (row) => Math.abs(levelAt(luma, other, row) - levelAt(luma, x, row)) < FAINTEST_THUMB / 2,
    );
  return ends.some((y, at) => {
    if (y === undefined) return false;
    const isSame = (other: number | undefined) => other !== undefined && Math.abs(other - y) <= 3;
    const x = strip.x + at;
    if (x + NARROWEST_BAR_PX > rightOf(strip) || !ends.slice(at, at + NARROWEST_BAR_PX).every(isSame)) return false;
    // A selected row, a panel or a button has such an edge too, but it goes on sideways.
    const beside = [-1, -1.4, 1, 1.4].map((side) => x + side * WIDEST_BAR * unit);
    return !beside.some((other) => other >= 0 && other < luma.width && looksAlike(x, other, y));
  });
}
