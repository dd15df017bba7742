import type { Bitmap } from '../../desktop/frame.ts';
import { boundsOf, intersection, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { stepsBetween } from './level-steps.ts';

/** A pixel has changed when a channel moves further than this. Less is codec noise or a faint hover. */
const NOISE_LEVELS = 20;
/** Changed pixels in the same or neighbouring tiles form one region. */
const TILE = 8;
const ALPHA = 3;
const ROWS_AT_ONCE = 16;
const MIN_PIXELS = 3;
const WIDEST_CARET = 4;
const SHORTEST_CARET = 7;
const TALLEST_CARET = 72;

interface Tile {
  left: number;
  top: number;
  right: number;
  bottom: number;
  pixels: number;
}

const bytesOf = ({ data }: Bitmap) => Buffer.from(data.buffer, data.byteOffset, data.byteLength);

function changedTiles(before: Bitmap, after: Bitmap, area: FrameBox, stride: number): Map<number, Tile> {
  const tiles = new Map<number, Tile>();
  const a = bytesOf(before);
  const b = bytesOf(after);
  const rowBytes = before.width * 4;
  const isSame = (start: number, end: number) => a.compare(b, start, end, start, end) === 0;
  for (let y = area.y; y < area.y + area.height; y++) {
    if (y % ROWS_AT_ONCE === 0 && isSame(y * rowBytes, Math.min(a.length, (y + ROWS_AT_ONCE) * rowBytes))) {
      y += ROWS_AT_ONCE - 1;
      continue;
    }
    const start = y * rowBytes + area.x * 4;
    const end = start + area.width * 4;
    if (isSame(start, end)) continue;
    let x = -1;
    for (const channel of stepsBetween(a.subarray(start, end), b.subarray(start, end), NOISE_LEVELS + 1)) {
      if (area.x + (channel >> 2) === x || (channel & 3) === ALPHA) continue;
      x = area.x + (channel >> 2);
      const key = Math.floor(y / TILE) * stride + Math.floor(x / TILE);
      const tile = tiles.get(key);
      if (!tile) {
        tiles.set(key, { left: x, top: y, right: x, bottom: y, pixels: 1 });
        continue;
      }
      if (x < tile.left) tile.left = x;
      if (x > tile.right) tile.right = x;
      tile.bottom = y;
      tile.pixels++;
    }
  }
  return tiles;
}

const boxOf = ({ left, top, right, bottom }: Tile): FrameBox => ({
  x: left,
  y: top,
  width: right - left + 1,
  height: bottom - top + 1,
});

/**
 * Where two pictures differ, as tight boxes. Moved pixels are counted rather than averaged, so a small menu that
 * opens in a large window is a change. Pictures of different sizes differ everywhere.
 */
export function changedRegions(before: Bitmap, after: Bitmap, within: FrameBox = boundsOf(after)): FrameBox[] {
  if (before.width !== after.width || before.height !== after.height) return [boundsOf(after)];
  const area = intersection(boundsOf(after), within);
  if (!area || before.data === after.data) return [];
  // One spare column keeps the last tile of a row from neighbouring the first of the next.
  const stride = Math.ceil(after.width / TILE) + 1;
  const neighbours = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1];
  const tiles = changedTiles(before, after, area, stride);
  const regions: FrameBox[] = [];
  for (const [first, seed] of tiles) {
    tiles.delete(first);
    let box = boxOf(seed);
    let pixels = seed.pixels;
    const queue = [first];
    for (const key of queue) {
      for (const offset of neighbours) {
        const tile = tiles.get(key + offset);
        if (!tile) continue;
        tiles.delete(key + offset);
        queue.push(key + offset);
        box = union(box, boxOf(tile));
        pixels += tile.pixels;
      }
    }
    if (pixels >= MIN_PIXELS) regions.push(box);
  }
  return regions;
}

export function isCaret({ width, height }: FrameBox): boolean {
  return width <= WIDEST_CARET && height >= Math.max(SHORTEST_CARET, 4 * width) && height <= TALLEST_CARET;
}

/** The changes that a blinking caret does not explain. */
export function realChanges(before: Bitmap, after: Bitmap, within?: FrameBox): FrameBox[] {
  return changedRegions(before, after, within).filter((region) => !isCaret(region));
}

export function looksStill(before: Bitmap, after: Bitmap, within?: FrameBox): boolean {
  return realChanges(before, after, within).length === 0;
}

export function samePixels(a: Bitmap, b: Bitmap): boolean {
  return a.width === b.width && a.height === b.height && (a.data === b.data || bytesOf(a).equals(bytesOf(b)));
}

/** The share of pixels that changed, from 0 to 1. */
export function changedShare(before: Bitmap, after: Bitmap): number {
  if (before.width !== after.width || before.height !== after.height) return 1;
  const tiles = changedTiles(before, after, boundsOf(after), Math.ceil(after.width / TILE));
  return [...tiles.values()].reduce((sum, tile) => sum + tile.pixels, 0) / (after.width * after.height);
}
