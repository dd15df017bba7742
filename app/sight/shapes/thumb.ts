import { bottomOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { clip, levelAt } from '../pixels/luma.ts';
import type { Page } from './page.ts';

/** In text heights. Arrows and grips are shorter than any part of a thumb or its track. */
const SHORTEST_PART = 1.1;
const WIDEST_BAR = 2.2;
const NARROWEST_BAR_PX = 5;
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
  const stepsAt = (x: number, y: number) =>
    x >= 0 &&
    x < luma.width &&
    Math.abs(levelAt(luma, x, y + unit * 0.35) - levelAt(luma, x, y - unit * 0.9)) >= FAINTEST_THUMB / 2;
  for (let x = strip.x; x < strip.x + strip.width; x++) {
    const y = thumbEndIn(page, x, strip);
    if (y === undefined) continue;
    // A selected row, a panel or a border has such an end too, but a wider or a narrower one.
    let [left, right] = [x, x];
    // A heading's lower edge goes on past the line between two columns.
    while (stepsAt(left - 1, y) || stepsAt(left - 2, y)) left--;
    while (stepsAt(right + 1, y)) right++;
    const width = right - left + 1;
    if (
      width >= NARROWEST_BAR_PX &&
      width <= WIDEST_BAR * unit &&
      thumbEndIn(page, left + 1, strip) !== undefined &&
      thumbEndIn(page, right - 1, strip) !== undefined
    )
      return true;
  }
  return false;
}
