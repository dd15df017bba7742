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
const MIN_FIT = 0.6;
/** With a free pitch, one stray line can always be fitted too. */
const WHOLE_BONUS = 0.15;
/** In cell widths: how far from its place a character's middle or a line's baseline may be read. */
const SLACK = 0.22;
type Range = readonly [least: number, likely: number, most: number];
/** A cell's height in widths. */
const ASPECT: Range = [1.4, 2, 2.8];
/** The share of the room beside the capitals that lies under the baseline, where no filled cell shows it. */
const DESCENT_SHARE = 0.62;
const MIN_CELL_WIDTH = 4;
const MAX_SAMPLES = 120;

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
  /** From 0 to 1: the share of the values that lie on it, each counting for less the further off it is. */
  readonly fit: number;
}

const signedOff = ({ pitch, phase }: Omit<Lattice, 'fit'>, value: number): number =>
  value - phase - Math.round((value - phase) / pitch) * pitch;

const offLattice = (lattice: Lattice, value: number): number => Math.abs(signedOff(lattice, value));

function latticeOf(values: readonly number[], pitch: number, slack: number): Lattice {
  let [sin, cos] = [0, 0];
  for (const value of values) {
    sin += Math.sin((2 * Math.PI * value) / pitch);
    cos += Math.cos((2 * Math.PI * value) / pitch);
  }
  // The mean phase is pulled aside by a title or a misread line, and the median is not.
  const mean = { pitch, phase: (Math.atan2(sin, cos) / (2 * Math.PI)) * pitch };
  const lattice = { pitch, phase: mean.phase + (median(values.map((value) => signedOff(mean, value))) ?? 0) };
  const weights = values.map((value) => Math.max(0, 1 - (signedOff(lattice, value) / slack) ** 2));
  return { ...lattice, fit: weights.reduce((sum, weight) => sum + weight, 0) / values.length };
}

/** Of those that fit about as well, a whole number of pixels wins, and then the one nearest to `likely`. */
function bestLattice(all: readonly number[], [least, likely, most]: Range, slack: number): Lattice | undefined {
  if (all.length < 2) return undefined;
  const values = all.filter((_, at) => at % Math.ceil(all.length / MAX_SAMPLES) === 0);
  const span = Math.max(...values) - Math.min(...values);
  const perPixel = Math.ceil((3 * span) / (least * slack)) + 1;
  let [best, top]: [Lattice | undefined, number] = [undefined, 0];
  for (let step = Math.ceil(least * perPixel); step <= most * perPixel; step++) {
    const lattice = latticeOf(values, step / perPixel, slack);
    const score = lattice.fit + (step % perPixel === 0 ? WHOLE_BONUS : 0) - 0.05 * Math.abs(lattice.pitch / likely - 1);
    if (lattice.fit >= MIN_FIT && score > top) [best, top] = [lattice, score];
  }
  return best;
}

const charactersOf = ({ words }: Pick<TextLine, 'words'>, pattern: RegExp) =>
  words.flatMap(({ characters }) => characters.filter(({ text }) => pattern.test(text)));

const centresOf = (line: Pick<TextLine, 'words'>) => charactersOf(line, /[\p{L}\d]/u).map(({ box }) => middleX(box));

const baselineOf = (line: TextLine) =>
  median(charactersOf(line, /[^\P{L}Qgjpqyдруфцщ]|\d/u).map(({ box }) => bottomOf(box))) ?? bottomOf(line.box);

/** Digits are of one width in any font, so only words of letters tell. */
function monospacedPitch(lines: readonly TextLine[]): number | undefined {
  const words = lines
    .flatMap((line) => line.words)
    .filter(({ text }) => /^\P{L}?\p{L}+\P{L}?$/u.test(text))
    .map((word) => centresOf({ words: [word] }))
    .filter(({ length }) => length >= MIN_WORD_LENGTH);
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
  const slack = rough * SLACK;
  const steady = worded.filter((line) => latticeOf(centresOf(line), rough, slack).fit > 0.5);
  const across = bestLattice(steady.flatMap(centresOf), [rough * 0.94, rough, rough * 1.06], slack);
  if (!across) return undefined;
  const { pitch: cellWidth } = across;
  const isInColumns = (line: TextLine) => median(centresOf(line).map((x) => offLattice(across, x)))! < cellWidth * 0.17;
  const inColumns = worded.filter(isInColumns);
  const down = bestLattice(
    inColumns.map(baselineOf),
    [ASPECT[0] * cellWidth, ASPECT[1] * cellWidth, ASPECT[2] * cellWidth],
    slack,
  );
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
  // An underline or a cursor can move the baseline that is read, but not by half a row.
  const isInside = (line: TextLine) =>
    bottomOf(line.box) > first &&
    line.box.y < last &&
    !(isInColumns(line) && offLattice(down, baselineOf(line)) < cellHeight / 4);
  // An emulator's status line is in the terminal's font, and off its grid.
  const inSameFont = strays.filter(
    (line) =>
      steady.includes(line) && /\p{L}{4}/u.test(line.text) && (line.box.y >= last || bottomOf(line.box) <= first),
  );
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
  const top = startAfter(Math.min(from, first - baseline + capHeight) - 3, down.phase - baseline, cellHeight);
  const [columns, rows] = [Math.floor((size.width + 1 - left) / cellWidth), Math.floor((to + 3 - top) / cellHeight)];
  return { grid: { left, top, cellWidth, cellHeight, columns, rows, baseline, capHeight }, lines };
}
