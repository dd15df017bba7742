import { areaOf, intersection } from '../../../app/desktop/geometry.ts';
import type { ScreenBox } from '../../../app/desktop/geometry.ts';
import type { WindowInfo } from '../../../app/desktop/windows.ts';

/** x, y, width and height in the toolkit's own pixels. */
export type Extents = readonly [number, number, number, number];

/** How one window's extents become physical pixels. */
export interface Placement {
  readonly scale: number;
  /** Set where the toolkit knows only places inside its window, as GTK 4 does. */
  readonly origin?: { readonly x: number; readonly y: number };
  /** GTK 4 never says that an element is showing. */
  readonly reportsShowing: boolean;
}

/** Toolkits put what is scrolled away at the far end of the number range. */
const FARTHEST = 1_000_000;
/** Borders, and the shadow around a window that draws its own frame. */
const MAX_DECORATION = 130;

export function toBox(extents: Extents | undefined, { scale, origin }: Omit<Placement, 'reportsShowing'>) {
  if (!extents) return undefined;
  const [x, y, width, height] = extents.map((length) => Math.round(length * scale)) as unknown as Extents;
  if (width <= 0 || height <= 0 || Math.abs(x) > FARTHEST || Math.abs(y) > FARTHEST) return undefined;
  const box: ScreenBox = { x: x + (origin?.x ?? 0), y: y + (origin?.y ?? 0), width, height };
  return box;
}

function scaleOf(window: WindowInfo, [x, y, width, height]: Extents): number {
  const { box, captionHeight } = window;
  const sizeError = (scale: number) =>
    Math.abs(width * scale - box.width) +
    Math.min(Math.abs(height * scale - box.height), Math.abs(height * scale - box.height + captionHeight));
  const scales = Array.from({ length: 13 }, (_, quarter) => 1 + quarter / 4);
  const error = (scale: number) => sizeError(scale) + (x === 0 && y === 0 ? 0 : Math.abs(x * scale - box.x));
  return scales.reduce((best, scale) => (error(scale) < error(best) ? scale : best));
}

export function placementOf(window: WindowInfo, extents: Extents, reportsShowing: boolean): Placement {
  const scale = scaleOf(window, extents);
  const { box, captionHeight } = window;
  const [x, y, width] = extents;
  if (x !== 0 || y !== 0 || (reportsShowing && Math.max(box.x, box.y) <= MAX_DECORATION)) {
    return { scale, reportsShowing };
  }
  const border = Math.max(0, Math.round((box.width - width * scale) / 2));
  return { scale, reportsShowing, origin: { x: box.x + border, y: box.y + captionHeight } };
}

/** From 0 to 1: how well a top-level element covers the window. */
export function overlapWith(window: WindowInfo, extents: Extents, placement: Placement): number {
  const box = toBox(extents, placement);
  const shared = box && intersection(box, window.box);
  return shared ? areaOf(shared) / (areaOf(box) + areaOf(window.box) - areaOf(shared)) : 0;
}
