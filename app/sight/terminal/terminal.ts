import type { Bitmap } from '../../desktop/frame.ts';
import { grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, overlapY, shareIn, unionOf } from '../../desktop/spans.ts';
import { greyOf } from '../pixels/grey.ts';
import { isNoisy } from '../pixels/luma.ts';
import type { Control, Scene, TerminalField } from '../scene.ts';
import { inReadingOrder } from '../text/lines.ts';
import type { TextLine, TextReader } from '../text/reading.ts';
import { alignedToFills } from './align.ts';
import { bracketedIn } from './brackets.ts';
import { cellsOf, isBracket, runsWhere } from './cells.ts';
import { withoutColour } from './colours.ts';
import { areaOfGrid, cellsBox, gridOf } from './grid.ts';
import type { Grid } from './grid.ts';
import { labelOf } from './labels.ts';
import { layoutOf } from './layout.ts';
import type { Layout } from './layout.ts';
import { linesOf } from './lines.ts';
import { confirmedBy, withoutNoise } from './noise.ts';
import { spell } from './spelling.ts';
import { beginsIn, covers } from './stretch.ts';
import type { Rows, Stretch } from './stretch.ts';

/** A form in a window's own monospaced font may have this many margins, and lie on a grid by chance. */
const MAX_CHANCE_MARGINS = 2;
/** In cells. A few bold letters in a row may look like a shorter line. */
const MIN_BORDER = 6;
/** In rows: the sides of a box that is drawn with characters. */
const MIN_FRAME = 3;

/** Monospaced text alone may be an editor's. A terminal also has a block cursor or a form, and no borders of its own. */
function isTerminal(grid: Grid, lines: readonly TextLine[], rows: Rows, { cursor, leaders, marked }: Layout): boolean {
  const written = grow(unionOf(lines.map(({ box }) => box)), 0, 2);
  const hasBorder = rows.some(
    (cells) =>
      overlapY(cells[0]!.box, written) > 0 &&
      runsWhere(cells.length, (at) => cells[at]!.isCrossed === true).some(([from, to]) => to - from >= MIN_BORDER),
  );
  const margins = new Set(lines.map(({ box }) => Math.floor((box.x + 1 - grid.left) / grid.cellWidth)));
  const isLabelled = ({ row, from }: Stretch) => rows[row]!.slice(0, from).some(({ glyph }) => glyph);
  const toggles = rows.filter((cells) =>
    cells.some((cell, at) => isBracket(cell) && !cells[at + 1]?.glyph && isBracket(cells[at + 2])),
  );
  const framed = rows.filter((cells) => cells.some(({ isUprightInside }) => isUprightInside));
  const hasForm =
    margins.size > MAX_CHANCE_MARGINS &&
    (leaders.length > 0 || toggles.length > 1 || framed.length > MIN_FRAME || marked.some(isLabelled));
  return !hasBorder && (hasForm || cursor?.isBlock === true);
}

/** The scene read again cell by cell, if it shows a terminal. The emulator's own menus and toolbars stay as they were. */
export async function withTerminal(scene: Scene, reader: TextReader): Promise<Scene> {
  const found = findTerminal(scene.bitmap, scene.lines);
  if (!found) return scene;
  const { grid, rows, layout, noisy } = found;
  const { marked, unmarked, cursor } = layout;
  const area = areaOfGrid(grid);
  const boxOf = ({ row, from, to }: Stretch) => cellsBox(grid, row, from, to);
  const isInside = ({ box }: { readonly box: FrameBox }) => holdsCentre(area, box);

  const spelt = await spell(grid, rows, reader, 1);
  const spelling = noisy ? confirmedBy(scene.lines, spelt) : spelt;
  const bracketed = rows
    .flatMap((cells, row) => bracketedIn(cells, row, spelling))
    .filter((one) => !beginsIn(marked, one));
  const around = marked.flatMap(({ row, from, to }) => [from - 1, to].map((at) => ({ row, from: at, to: at + 1 })));
  const signs = [
    ...bracketed.flatMap((one) => one.signs),
    ...around.filter(({ row, from }) => isBracket(rows[row]![from])),
  ];
  const lines = linesOf(rows, spelling, layout, signs);
  const boxes = [...marked, ...unmarked].map(boxOf);
  const texts = lines.filter(({ text, box }) => /\p{L}/u.test(text) && !boxes.some((field) => holdsCentre(field, box)));
  const fields = boxes.map((box, at): TerminalField => ({
    kind: 'box',
    box,
    isMarked: at < marked.length,
    label: labelOf(box, texts, boxes),
  }));
  const own = [...fields, ...bracketed.map((one): Control => ({ kind: one.kind, box: boxOf(one) }))];
  const checked = bracketed.filter(({ isChecked }) => isChecked).map(boxOf);

  const closerLooks: Partial<Record<2 | 3, Promise<TextLine[]>>> = {};
  let controls: readonly Control[] | undefined;
  return {
    bitmap: scene.bitmap,
    lines: inReadingOrder([...lines, ...scene.lines.filter((line) => !isInside(line))]),
    terminal: { area, cellWidth: grid.cellWidth, cursor: cursor && boxOf(cursor), fields, checked },
    controls: () => (controls ??= [...own, ...scene.controls().filter((control) => !isInside(control))]),
    async closer(zoom, region) {
      if (region && !isInside({ box: region })) return scene.closer(zoom, region);
      closerLooks[zoom] ??= spell(grid, rows, reader, zoom).then((again) => linesOf(rows, again, layout, signs));
      return (await closerLooks[zoom]).filter(({ box }) => !region || shareIn(region, box) > 0.5);
    },
  };
}

function findTerminal(
  bitmap: Bitmap,
  lines: readonly TextLine[],
): { grid: Grid; rows: Rows; layout: Layout; noisy: boolean } | undefined {
  const fitted = gridOf(bitmap, lines);
  if (!fitted) return undefined;
  const noisy = isNoisy(
    greyOf(bitmap),
    lines.map(({ box }) => box),
  );
  const picture = noisy ? withoutColour(bitmap) : bitmap;
  const grid = alignedToFills(picture, fitted.grid);
  const drawn = cellsOf(picture, grid, noisy);
  const all = noisy ? withoutNoise(drawn, lines) : drawn;
  const layout = layoutOf(all);
  if (!isTerminal(grid, fitted.lines, all, layout)) return undefined;
  const rows = all.map((cells, row) =>
    cells.map((cell, at) => (covers(layout.leaders, row, at) ? { ...cell, glyph: undefined } : cell)),
  );
  return { grid, rows, layout, noisy };
}
