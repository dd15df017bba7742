import { bottomOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { boxBetween, middleX, middleY } from '../../desktop/spans.ts';
import { inkIn, levelAround, medianLevel } from '../pixels/luma.ts';
import { clustered, marksIn, stencilOf } from './marks.ts';
import type { Page } from './page.ts';

const PANE = { least: 3, most: 28 };
const GAP = { least: 1, most: 6 };
/** A taskbar is at most this high, at 200%. */
const TASKBAR_HEIGHT = 110;

function isWhiteOrBlue({ bitmap }: Page, pane: FrameBox): boolean {
  const i = (Math.floor(middleY(pane)) * bitmap.width + Math.floor(middleX(pane))) * 4;
  const [red = 0, green = 0, blue = 0] = bitmap.data.subarray(i, i + 3);
  return Math.min(red, green, blue) > 190 || (blue > 150 && blue > red + 50 && blue >= green - 10);
}

function isLogo(page: Page, mark: FrameBox): boolean {
  const stencil = stencilOf(page.luma, mark);
  if (stencil?.parts.length !== 4) return false;
  const { box, parts } = stencil;
  const pane = (right: boolean, lower: boolean): FrameBox | undefined =>
    parts.find((part) => middleX(part) > middleX(box) === right && middleY(part) > middleY(box) === lower);
  const [a, b, c, d] = [pane(false, false), pane(true, false), pane(false, true), pane(true, true)];
  if (!a || !b || !c || !d) return false;
  const sizes = parts.flatMap(({ width, height }) => [width, height]);
  const gaps = [b.x - rightOf(a), d.x - rightOf(c), c.y - bottomOf(a), d.y - bottomOf(b)];
  const background = levelAround(page.luma, box);
  const whole = (part: FrameBox): boolean => {
    // Windows 10 draws the logo in perspective, so a pane's rim is not quite square.
    const core = grow(part, part.width > 4 ? -1 : 0, part.height > 4 ? -Math.ceil(part.height * 0.15) : 0);
    const level = medianLevel(page.luma, core);
    return inkIn(page.luma, core, level).contrast < Math.abs(level - background) * 0.55;
  };
  return (
    sizes.every((size) => size >= PANE.least && size <= PANE.most) &&
    Math.max(...sizes) <= Math.min(...sizes) * 1.6 &&
    gaps.every((gap) => gap >= GAP.least && gap <= Math.min(GAP.most, Math.max(...sizes) * 0.5)) &&
    parts.every((part) => whole(part) && isWhiteOrBlue(page, part))
  );
}

/** Every whole four-pane Windows logo in a taskbar along the bottom of an area. */
export function startLogosIn(page: Page, area: FrameBox): FrameBox[] {
  const height = Math.min(TASKBAR_HEIGHT, Math.max(64, area.height * 0.12));
  const taskbar = boxBetween(area.x, Math.max(area.y, bottomOf(area) - height), rightOf(area), bottomOf(area));
  const largest = 2 * PANE.most + GAP.most;
  const marks = marksIn(page.luma, taskbar, 30).filter(
    ({ width, height: high }) => width <= largest && high <= largest,
  );
  const logos = [2, 4, GAP.most + 1].flatMap((gap) => clustered(marks, gap).filter((mark) => isLogo(page, mark)));
  return clustered(logos, 0);
}
