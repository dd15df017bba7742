import type { Grey } from '../../pixels/grey.ts';
import { stepsIn } from '../../pixels/level-steps.ts';

/** What a pixel of the edge map is. Edges lie between a pixel and its left or upper neighbour. */
export const FLAT = 0;
export const EDGE = 1;
/** Part of a long level line, or of the top or bottom of a box. */
export const LEVEL = 2;
/** The first or last pixels of a level line, where a border turns its corner. */
export const LEVEL_END = 3;
/** Part of an upright line or of a border's side. No text runs across it. */
export const UPRIGHT = 4;

export function markLevel(edges: Uint8Array, start: number, end: number): void {
  edges.fill(LEVEL, start, end);
  edges.fill(LEVEL_END, start, start + 2).fill(LEVEL_END, end - 2, end);
}

export function markUpright(edges: Uint8Array, width: number, x: number, top: number, bottom: number): void {
  if (x < width) for (let y = top; y < bottom; y++) edges[y * width + x] = UPRIGHT;
}

const TILE_BITS = 3;
const RIPPLE = 14;
/** Of a tile's 64 pixels. Antialiasing alone gives fewer. */
const RIPPLES_OF_COMPRESSION = 12;
const RESTLESS = 58;
/** JPEG's ringing stays under this share of the edge that caused it. */
const RINGING = 0.26;
const SMOOTHING = 0.08;

/** Every pixel that differs at all from its left or upper neighbour: where it is, its tile, and by how much. */
interface Changes {
  readonly places: Int32Array;
  readonly tiles: Int32Array;
  readonly sizes: Uint8Array;
}

const tilesAlong = (pixels: number) => ((pixels - 1) >> TILE_BITS) + 1;

function changesIn({ width, data }: Grey): Changes {
  const places = stepsIn(data, 1, 1, width);
  const tiles = new Int32Array(places.length);
  const sizes = new Uint8Array(places.length);
  const columns = tilesAlong(width);
  for (let index = 0; index < places.length; index++) {
    const at = places[index]!;
    const y = (at / width) | 0;
    const x = at - y * width;
    if (x === 0) continue;
    tiles[index] = (y >> TILE_BITS) * columns + (x >> TILE_BITS);
    sizes[index] = Math.max(Math.abs(data[at]! - data[at - 1]!), y > 0 ? Math.abs(data[at]! - data[at - width]!) : 0);
  }
  return { places, tiles, sizes };
}

/** Marks every change of brightness that is more than compression noise, whether the ink is dark or light. */
export function findEdges(grey: Grey, faintest: number): Uint8Array {
  const changes = changesIn(grey);
  const { places, tiles, sizes } = changes;
  const thresholds = thresholdsOf(grey, changes, faintest);
  const edges = new Uint8Array(grey.data.length);
  for (let index = 0; index < places.length; index++) {
    const threshold = thresholds[tiles[index]!]!;
    if (threshold > 0 && sizes[index]! >= threshold) edges[places[index]!] = EDGE;
  }
  return edges;
}

/** For each tile, the least step that counts as an edge; 0 where it has none. */
function thresholdsOf({ width, height }: Grey, { tiles, sizes }: Changes, faintest: number): Uint8Array {
  const [columns, rows] = [tilesAlong(width), tilesAlong(height)];
  const steepest = new Uint8Array(columns * rows);
  const ripples = new Uint8Array(columns * rows);
  const steps = new Uint8Array(columns * rows);
  for (let index = 0; index < tiles.length; index++) {
    const tile = tiles[index]!;
    const step = sizes[index]!;
    if (step === 0) continue;
    if (step > steepest[tile]!) steepest[tile] = step;
    if (step < RIPPLE) ripples[tile]!++;
    steps[tile]!++;
  }
  const noise = steepest.map(
    (steep, tile) =>
      steep * (ripples[tile]! >= RIPPLES_OF_COMPRESSION || steps[tile]! >= RESTLESS ? RINGING : SMOOTHING),
  );
  const thresholds = new Uint8Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (steepest[row * columns + column]! < faintest) continue;
      let threshold = faintest;
      for (let y = Math.max(0, row - 1); y <= Math.min(rows - 1, row + 1); y++) {
        for (let x = Math.max(0, column - 1); x <= Math.min(columns - 1, column + 1); x++)
          threshold = Math.max(threshold, noise[y * columns + x]!);
      }
      thresholds[row * columns + column] = threshold;
    }
  }
  return thresholds;
}
