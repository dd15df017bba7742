import { bottomOf, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { middleX, middleY } from '../../desktop/spans.ts';
import { levelAround, levelAt } from '../pixels/luma.ts';
import type { Page } from './page.ts';

type Side = 'left' | 'right';

/** In heights of the switch: how far off its middle line a round knob has plainly curved away, within the track. */
const OFF_MIDDLE = 0.27;
/** In heights of the switch: how far it curves there. */
const BULGE = { least: 0.04, most: 0.3 };
/** In levels of one channel. A white knob on a pale track has only its shadow. */
const FAINTEST_EDGE = 7;

function colourAt({ bitmap }: Page, x: number, y: number): Uint8Array {
  const at = (Math.floor(y) * bitmap.width + Math.floor(x)) * 4;
  return bitmap.data.subarray(at, at + 3);
}

const apart = (a: Uint8Array, b: Uint8Array): number => Math.max(...a.map((value, at) => Math.abs(value - b[at]!)));

/** Where the knob meets the track in one row of pixels, to a fraction of a pixel. */
function edgeAt(page: Page, box: FrameBox, y: number): number | undefined {
  const from = Math.round(box.x + box.height * 0.5);
  const steps = Array.from({ length: Math.round(box.width - box.height) + 1 }, (_, at) =>
    apart(colourAt(page, from + at - 1, y), colourAt(page, from + at + 1, y)),
  );
  const peak = steps.indexOf(Math.max(...steps));
  const [before = 0, step = 0, after = 0] = [steps[peak - 1], steps[peak], steps[peak + 1]];
  return step < FAINTEST_EDGE ? undefined : from + peak + (after - before) / (before + step + after);
}

/** A round knob bulges into its track, whatever their colours. */
function roundKnobOf(page: Page, box: FrameBox): Side | undefined {
  const [above, middle, below] = [-OFF_MIDDLE, 0, OFF_MIDDLE].map((off) =>
    edgeAt(page, box, middleY(box) - 0.5 + off * box.height),
  );
  if (above === undefined || middle === undefined || below === undefined) return undefined;
  const bulge = (middle - (above + below) / 2) / box.height;
  const isArc =
    Math.abs(bulge) > BULGE.least && Math.abs(bulge) < BULGE.most && Math.abs(above - below) < box.height * 0.2;
  return isArc ? (bulge > 0 ? 'left' : 'right') : undefined;
}

/** Which end of a switch its knob is at. Undefined for anything else. */
export function knobOf(page: Page, box: FrameBox): Side | undefined {
  const [y, reach] = [middleY(box), box.height * 0.15];
  const ends = [box.x + box.height * 0.45, rightOf(box) - box.height * 0.45];
  const isFlat = (x: number) =>
    [-reach, reach].every((by) =>
      [colourAt(page, x + by, y), colourAt(page, x, y + by)].every((near) => apart(near, colourAt(page, x, y)) < 40),
    );
  if (!ends.every(isFlat)) return undefined;
  const [left, right] = ends.map((x) => colourAt(page, x, y)) as [Uint8Array, Uint8Array];
  const round = roundKnobOf(page, box);
  if (round || apart(left, right) < 18) return round;
  // A square knob leaves the track showing along the top.
  const track = colourAt(page, middleX(box), box.y + box.height * 0.22);
  return apart(track, left) > apart(track, right) ? 'left' : 'right';
}

/** A track with round ends, and a knob that lies in it or stands out of it. */
export function isSwitch(page: Page, mark: FrameBox): boolean {
  const { luma, unit, noisy } = page;
  const { x, y, width, height } = mark;
  if (height < unit * 0.9 || height > unit * 2.6 || width > height * 2.5 || !knobOf(page, mark)) return false;
  const outside = levelAround(luma, mark);
  const isInk = (across: number, down: number): boolean => Math.abs(levelAt(luma, across, down) - outside) >= 10;
  const isRounded = [x, rightOf(mark) - 1].every((end) => !isInk(end, y) && !isInk(end, bottomOf(mark) - 1));
  const hasTrack = [0.4, 0.6].every((share) =>
    [1, 2].some((inset) => isInk(x + width * share, bottomOf(mark) - inset)),
  );
  return (isRounded || noisy) && (hasTrack || roundKnobOf(page, mark) !== undefined);
}
