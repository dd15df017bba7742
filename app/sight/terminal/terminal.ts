import type { Bitmap } from '../../desktop/frame.ts';
import { grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, overlapX, overlapY, unionOf } from '../../desktop/spans.ts';
import type { Control, Terminal, TerminalField } from '../scene.ts';
import { inReadingOrder } from '../text/lines.ts';
import type { Character, TextLine, TextReader } from '../text/reading.ts';
import { isSureWord } from '../text/sureness.ts';
import { alignedToFills } from './align.ts';
import { cellsOf, runsWhere } from './cells.ts';
import type { Cell } from './cells.ts';
import { layoutOf } from './fields.ts';
import type { FieldCells, Stretch } from './fields.ts';
import { areaOfGrid, cellsBox, gridOf } from './grid.ts';
import type { Grid } from './grid.ts';
import { spell } from './spelling.ts';

/** A form in a window's own monospaced font may have this many margins, and lie on a grid by chance. */
const MAX_CHANCE_MARGINS = 2;
/** In cells. A few bold letters in a row may look like a shorter line. */
const MIN_BORDER = 6;
const TOGGLE = /(?<=^| )[[(][ *xX/•\uFFFD][\])](?= +\S)/g;
const BUTTON = /(?<=^| )(?:< *[\p{L}\d]+(?: [\p{L}\d]+)* *>|\[( +)\p{L}+(?: \p{L}+)*\1\])(?= |$)/gu;

type Spelling = ReadonlyMap<Cell, Character>;

export interface TerminalReading {
  readonly terminal: Terminal;
  /** With those of the window around it. */
  readonly lines: TextLine[];
  readonly controls: Control[];
  closer(zoom: 2 | 3): Promise<TextLine[]>;
}

const isIn = (stretches: readonly Stretch[], row: number, column: number) =>
  stretches.some((each) => each.row === row && column >= each.from && column < each.to);

function lineFrom(characters: readonly (Character | undefined)[]): TextLine {
  const words = runsWhere(characters.length, (at) => characters[at] !== undefined).map(([from, to]) => {
    const own = characters.slice(from, to).filter((character) => character !== undefined);
    const box = unionOf(own.map((character) => character.box));
    return { text: own.map(({ text }) => text).join(''), box, characters: own, sure: isSureWord(own) };
  });
  return {
    text: words.map(({ text }) => text).join(' '),
    box: unionOf(words.map(({ box }) => box)),
    words,
    confidence: Math.min(...words.flatMap((word) => word.characters.map(({ probability }) => probability))),
    sure: words.every(({ sure }) => sure),
  };
}

/** A text ends at two blanks, and at the edge of a field, unless it is the field's own. */
function linesOfRow(
  cells: readonly Cell[],
  spelling: Spelling,
  fields: readonly FieldCells[],
  skipped: (column: number) => boolean,
): TextLine[] {
  const fieldAt = (column: number) => fields.find(({ from, to }) => column >= from && column < to);
  const characters = cells.map((cell, at): Character | undefined => {
    const joins = cell.underline > 0 && [cells[at - 1], cells[at + 1]].every((next) => next?.glyph && !next.underline);
    const underscore = {
      text: '_',
      box: { ...cell.box, y: cells[at - 1]?.glyph?.box.y ?? 0, height: cells[at - 1]?.glyph?.box.height ?? 0 },
      probability: 1,
      alternatives: [],
    };
    return skipped(at) ? undefined : (spelling.get(cell) ?? (joins ? underscore : undefined));
  });
  const runs: [from: number, to: number][] = [];
  for (const at of characters.keys()) {
    const last = runs.at(-1);
    if (!characters[at]) continue;
    const goesOn = last && fieldAt(at) === fieldAt(last[0]) && (at - last[1] < 2 || fieldAt(at)?.isMarked);
    if (goesOn) last[1] = at + 1;
    else runs.push([at, at + 1]);
  }
  return runs.flatMap(([from, to]) => {
    const line = lineFrom(characters.slice(from, to));
    // A scrollbar or a status symbol is no text, but a field must not pass for empty.
    return /[^\uFFFD ]/.test(line.text) || fieldAt(from) ? [line] : [];
  });
}

/** Checkboxes, radio buttons and buttons are spelt with brackets. */
function bracketed(grid: Grid, rows: readonly (readonly Cell[])[], spelling: Spelling) {
  return rows.flatMap((cells, row) => {
    const spelt = cells.map((cell) => spelling.get(cell)?.text[0] ?? ' ').join('');
    const shapeAt = (at: number) => {
      const shape = cells[at]?.glyph?.shape;
      return (shape === '[' || shape === '(') && !/[\p{L}\d]/u.test(spelt[at]!) ? shape : undefined;
    };
    // A reader often drops one of a pair of brackets with nothing between them.
    const outlined = cells
      .map((_, at) => (shapeAt(at) && (shapeAt(at - 2) ? ')' : shapeAt(at + 2) && shapeAt(at))) ?? spelt[at])
      .join('');
    const found = [...outlined.matchAll(TOGGLE), ...spelt.matchAll(BUTTON)];
    return found.map(({ index: from, 0: text }) => {
      const isToggle = text.length === 3 && !text.startsWith('<');
      const to = from + text.length;
      const kind = !isToggle ? 'box' : text.startsWith('(') ? 'radio' : 'checkbox';
      const control: Control = { kind, box: cellsBox(grid, row, from, to) };
      const signs = isToggle ? [{ row, from, to }] : [from, to - 1].map((at) => ({ row, from: at, to: at + 1 }));
      return { control, signs, isChecked: isToggle && text[1] !== ' ' };
    });
  });
}

/** The text before a field in its row, or else a prompt that stands over it. */
function labelOf(
  box: FrameBox,
  texts: readonly TextLine[],
  fields: readonly FrameBox[],
  cellHeight: number,
): TextLine | undefined {
  const before = texts.findLast((line) => holdsCentre({ ...box, x: 0, width: box.x }, line.box));
  const isTaken =
    before && fields.some((other) => other.y === box.y && other.x < box.x && rightOf(other) > before.box.x);
  if (before && !isTaken) return before;
  const above = { ...box, y: box.y - 2 * cellHeight, height: 2 * cellHeight };
  const prompt = texts.findLast(
    (line) => holdsCentre({ ...above, x: line.box.x }, line.box) && overlapX(line.box, box) > 0,
  );
  const isAlone =
    prompt &&
    !fields.some(
      (other) =>
        other !== box &&
        holdsCentre(
          { ...other, x: prompt.box.x, width: prompt.box.width, height: other.height + box.y - other.y },
          prompt.box,
        ),
    );
  const isColumn = fields.some(
    (other) =>
      other !== box && other.x === box.x && other.width === box.width && Math.abs(other.y - box.y) <= cellHeight + 1,
  );
  return isAlone && !isColumn ? prompt : undefined;
}

/** Reads a picture again, cell by cell, if its text stands on a character grid with a block cursor or a form. */
export async function readTerminal(
  bitmap: Bitmap,
  first: readonly TextLine[],
  reader: TextReader,
): Promise<TerminalReading | undefined> {
  const fitted = gridOf(bitmap, first);
  if (!fitted) return undefined;
  const grid = alignedToFills(bitmap, fitted.grid);
  const cells = cellsOf(bitmap, grid);
  const textRows = unionOf(fitted.lines.map(({ box }) => box));
  const hasBorder = (row: readonly Cell[]) =>
    runsWhere(row.length, (at) => row[at]!.isCrossed === true && !row[at]!.glyph?.shape).some(
      ([from, to]) => to - from >= MIN_BORDER && overlapY(row[from]!.box, grow(textRows, 0, 2)) > 0,
    );
  if (cells.some(hasBorder)) return undefined;
  const { fields, leaders, cursor, hasBlock } = layoutOf(cells);
  const margins = new Set(fitted.lines.map(({ box }) => Math.floor((box.x + 1 - grid.left) / grid.cellWidth)));
  const hasForm =
    leaders.length > 0 ||
    fields.some(({ isMarked, row, from }) => isMarked && cells[row]!.slice(0, from).some(({ glyph }) => glyph));
  if (!hasBlock && !(hasForm && margins.size > MAX_CHANCE_MARGINS)) return undefined;

  const area = areaOfGrid(grid);
  const rows = cells.map((own, row) =>
    own.map((cell, at) => (isIn(leaders, row, at) ? { ...cell, glyph: undefined } : cell)),
  );
  const spelling = await spell(grid, rows, reader, 1);
  const brackets = bracketed(grid, rows, spelling).filter(
    ({ signs: [sign] }) =>
      !isIn(
        fields.filter(({ isMarked }) => isMarked),
        sign!.row,
        sign!.from,
      ),
  );
  const signs = brackets.flatMap((each) => each.signs);
  const linesBy = (spelt: Spelling) =>
    rows.flatMap((own, row) =>
      linesOfRow(
        own,
        spelt,
        fields.filter((field) => field.row === row),
        (at) => isIn(signs, row, at),
      ),
    );
  const lines = linesBy(spelling);
  const boxOf = ({ row, from, to }: Stretch) => cellsBox(grid, row, from, to);
  const boxes = fields.map(boxOf);
  const texts = lines.filter((line) => /\p{L}/u.test(line.text) && !boxes.some((box) => holdsCentre(box, line.box)));
  const inputs = fields.map(({ isMarked }, at): TerminalField => ({
    kind: 'box',
    box: boxes[at]!,
    isMarked,
    label: labelOf(boxes[at]!, texts, boxes, grid.cellHeight),
  }));
  return {
    terminal: {
      area,
      cellWidth: grid.cellWidth,
      cursor: cursor && boxOf(cursor),
      fields: inputs,
      checked: brackets.filter(({ isChecked }) => isChecked).map(({ control }) => control.box),
    },
    lines: inReadingOrder([...lines, ...first.filter(({ box }) => !holdsCentre(area, box))]),
    controls: [...inputs, ...brackets.map(({ control }) => control)],
    closer: async (zoom) => linesBy(await spell(grid, rows, reader, zoom)),
  };
}
