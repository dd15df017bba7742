import { bottomOf } from '../../desktop/geometry.ts';
import type { FrameBox, Size } from '../../desktop/geometry.ts';
import { boxBetween, median, middleX } from '../../desktop/spans.ts';
import type { TextLine } from '../text/reading.ts';

/** Where a terminal's character cells are. A scaled remote session has cells of a fractional size. */
export interface Grid {
  readonly left: number;
  readonly top: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly columns: number;
  readonly rows: number;
  /** In pixels below a cell's top. */
  readonly baseline: number;
  readonly capHeight: number;
}

const [MIN_COLUMNS, MIN_ROWS, MIN_WORDS, MIN_WORD_LENGTH] = [40, 2, 3, 4];
/** Of 1, for values that all lie exactly on a lattice. */
const MIN_COHERENCE = 0.75;
/** A cell's height in widths. */
const ASPECT = { least: 1.4, usual: 2, most: 2.8 };
/** The share of the room beside the capitals that lies under the baseline, where no filled cell shows it. */
const DESCENT_SHARE = 0.62;
const MIN_CELL_WIDTH = 4;
const MAX_SAMPLES = 240;

export function cellsBox({ left, top, cellWidth, cellHeight }: Grid, row: number, from: number, to: number): FrameBox {
  return boxBetween(
    left + from * cellWidth,
    top + row * cellHeight,
    left + to * cellWidth,
    top + (row + 1) * cellHeight,
  );
}

export const areaOfGrid = (grid: Grid): FrameBox => ({
  ...cellsBox(grid, 0, 0, grid.columns),
  height: Math.round(grid.rows * grid.cellHeight),
});

interface Lattice {
  readonly pitch: number;
  readonly phase: number;
  readonly coherence: number;
}

function latticeOf(values: readonly number[], pitch: number): Lattice {
  let [sin, cos] = [0, 0];
  for (const value of values) {
    sin += Math.sin((2 * Math.PI * value) / pitch);
    cos += Math.cos((2 * Math.PI * value) / pitch);
  }
  return {
    pitch,
    phase: (Math.atan2(sin, cos) / (2 * Math.PI)) * pitch,
    coherence: Math.hypot(sin, cos) / values.length,
  };
}

/** Of those that fit about as well, a whole number of pixels wins, and then the one nearest to `likely`. */
function bestLattice(all: readonly number[], least: number, most: number, likely: number): Lattice | undefined {
  if (all.length < 2) return undefined;
  const values = all.filter((_, at) => at % Math.ceil(all.length / MAX_SAMPLES) === 0);
  const span = Math.max(...values) - Math.min(...values);
  const perPixel = Math.ceil((12 * span) / least ** 2) + 1;
  let [best, top]: [Lattice | undefined, number] = [undefined, 0];
  for (let step = Math.ceil(least * perPixel); step <= most * perPixel; step++) {
    const lattice = latticeOf(values, step / perPixel);
    const score = lattice.coherence + (step % perPixel === 0 ? 0.02 : 0) - 0.03 * Math.abs(lattice.pitch / likely - 1);
    if (lattice.coherence >= MIN_COHERENCE && score > top) [best, top] = [lattice, score];
  }
  return best;
}

const signedOff = ({ pitch, phase }: Lattice, value: number): number =>
  value - phase - Math.round((value - phase) / pitch) * pitch;

const offLattice = (lattice: Lattice, value: number): number => Math.abs(signedOff(lattice, value));

const charactersOf = ({ words }: Pick<TextLine, 'words'>, pattern: RegExp) =>
  words.flatMap(({ characters }) => characters.filter(({ text }) => pattern.test(text)));

const centresOf = (line: Pick<TextLine, 'words'>) => charactersOf(line, /[\p{L}\d]/u).map(({ box }) => middleX(box));

const baselineOf = (line: TextLine) =>
  median(charactersOf(line, /[^\P{L}Qgjpqyдруфцщ]|\d/u).map(({ box }) => bottomOf(box))) ?? bottomOf(line.box);

/** Digits are of one width in any font, so only words of letters tell. */
function monospacedPitch(lines: readonly TextLine[]): number | undefined {
  const words = lines
    .flatMap((line) => line.words)
    .filter(({ text }) => text.length >= MIN_WORD_LENGTH && /^\p{L}+:?$/u.test(text))
    .map((word) => centresOf({ words: [word] }));
  const pitches = words.map((centres) => (centres.at(-1)! - centres[0]!) / (centres.length - 1));
  const pitch = median(pitches) ?? 0;
  const even = words.filter((centres) =>
    centres.every((x, at) => Math.abs(x - centres[0]! - at * pitch) <= 1 + pitch * 0.15),
  );
  return even.length >= Math.max(MIN_WORDS, words.length / 2) ? pitch : undefined;
}

/** The grid that a picture's text stands on, and the lines that stand on it. Other text may only lie above or below. */
export function gridOf(size: Size, all: readonly TextLine[]): { grid: Grid; lines: TextLine[] } | undefined {
  const rough = monospacedPitch(all);
  if (!rough || rough < MIN_CELL_WIDTH || size.width < MIN_COLUMNS * rough) return undefined;
  const worded = all.filter((line) => centresOf(line).length >= 2);
  const steady = worded.filter((line) => latticeOf(centresOf(line), rough).coherence > 0.5);
  const across = bestLattice(steady.flatMap(centresOf), rough * 0.94, rough * 1.06, rough);
  if (!across) return undefined;
  const { pitch: cellWidth } = across;
  const isInColumns = (line: TextLine) => median(centresOf(line).map((x) => offLattice(across, x)))! < cellWidth * 0.17;
  const inColumns = worded.filter(isInColumns);
  const [least, most, usual] = [ASPECT.least * cellWidth, ASPECT.most * cellWidth, ASPECT.usual * cellWidth];
  const down = bestLattice(inColumns.map(baselineOf), least, most, usual);
  if (!down) return undefined;
  const { pitch: cellHeight } = down;
  const lines = inColumns.filter((line) => offLattice(down, baselineOf(line)) <= 1 + cellHeight * 0.03);
  const capHeight = median(lines.flatMap((line) => charactersOf(line, /[A-PR-Zbdhkl\d]/).map(({ box }) => box.height)));
  if (!capHeight || capHeight > cellHeight * 0.85) return undefined;

  const [first, last] = [
    Math.min(...lines.map(({ box }) => box.y)),
    Math.max(...lines.map(({ box }) => bottomOf(box))),
  ];
  const others = worded.filter((line) => !lines.includes(line));
  const strays = others.filter((line) => line.sure && centresOf(line).length >= MIN_WORD_LENGTH);
  const isInside = ({ box }: TextLine) => bottomOf(box) > first && box.y < last;
  // An emulator's status line is in the terminal's font, and off its grid.
  const inSameFont = strays.filter((line) => steady.includes(line) && /\p{L}{4}/u.test(line.text));
  if (last - first < MIN_ROWS * cellHeight || strays.some(isInside) || inSameFont.length > lines.length / 3)
    return undefined;
  const from = Math.max(0, ...others.map(({ box }) => bottomOf(box)).filter((bottom) => bottom <= first));
  const to = Math.min(size.height, ...others.map(({ box }) => box.y).filter((y) => y >= last));

  const tails = lines.flatMap((line) =>
    charactersOf(line, /[gpqy]/).map(({ box }) => bottomOf(box) - baselineOf(line)),
  );
  const baseline = Math.round(cellHeight - Math.max(median(tails) ?? 0, (cellHeight - capHeight) * DESCENT_SHARE));
  const startAfter = (edge: number, start: number, pitch: number) => start + Math.ceil((edge - start) / pitch) * pitch;
  const left = startAfter(-1, across.phase - cellWidth / 2, cellWidth);
  const phase = down.phase + median(lines.map((line) => signedOff(down, baselineOf(line))))!;
  const top = startAfter(Math.min(from, first - baseline + capHeight) - 3, phase - baseline, cellHeight);
  const [columns, rows] = [Math.floor((size.width + 1 - left) / cellWidth), Math.floor((to + 3 - top) / cellHeight)];
  return { grid: { left, top, cellWidth, cellHeight, columns, rows, baseline, capHeight }, lines };
}
