import type { Bitmap } from '../../desktop/frame.ts';
import { oncePer } from '../../desktop/once.ts';
import { least, middleX, middleY } from '../../desktop/spans.ts';
import { groupBy } from '../../values/groups.ts';
import type { Character, TextReader } from '../text/reading.ts';
import type { Cell } from './cells.ts';
import type { Grid } from './grid.ts';
import type { Rows } from './stretch.ts';

export type Spelling = ReadonlyMap<Cell, Character>;

/** In pixels: around the copy that is read, and between its rows, whose tails and capitals may otherwise touch. */
const MARGIN = 8;
const UNREAD = { text: '\uFFFD', probability: 0, alternatives: [] };

/** The glyphs alone, black on white. */
function cleanCopy(grid: Grid, rows: Rows, rowHeight: number): Bitmap {
  const [width, height] = [Math.ceil(grid.columns * grid.cellWidth) + 2 * MARGIN, rows.length * rowHeight + MARGIN];
  const data = new Uint8Array(width * height * 4).fill(255);
  for (const [row, cells] of rows.entries()) {
    for (const { box, glyph } of cells) {
      const corner = (MARGIN + row * rowHeight) * width + MARGIN + box.x - Math.round(grid.left);
      glyph?.coverage.forEach((ink, at) => {
        const pixel = (corner + Math.floor(at / box.width) * width + (at % box.width)) * 4;
        if (ink > 0) data.fill(255 - ink, pixel, pixel + 3);
      });
    }
  }
  return { width, height, data };
}

const patternOf = oncePer((coverage: Uint8Array) => String.fromCharCode(...coverage.map((ink) => ink >> 6)));

/** Characters that differ only in their width are one glyph in a monospaced font. */
function inOneWidth(character: Character): Character {
  const folded = (text: string) => text.replace(/[−–—]/, '-').replace('×', 'x');
  const text = folded(character.text);
  const same = character.alternatives.filter((other) => folded(other.text) === text);
  const probability = same.reduce((sum, other) => sum + other.probability, character.probability);
  return {
    ...character,
    text,
    probability,
    alternatives: character.alternatives.filter((other) => !same.includes(other)),
  };
}

/** Cells that are drawn alike hold the same character, so all their readings vote, and the middle one says how surely. */
function elected(readings: readonly Character[]): Character | undefined {
  const support = (text: string) =>
    readings.map((each) => [each, ...each.alternatives].find((other) => other.text === text)?.probability ?? 0);
  const winner = least(
    readings,
    ({ text, probability }) => -support(text).reduce((sum, each) => sum + each, probability),
  );
  return winner && { ...winner, probability: support(winner.text).sort((a, b) => a - b)[(readings.length - 1) >> 1]! };
}

/** The character in each cell that has a glyph. */
export async function spell(grid: Grid, rows: Rows, reader: TextReader, zoom: 1 | 2 | 3): Promise<Spelling> {
  const rowHeight = Math.ceil(grid.cellHeight) + MARGIN;
  const lines = await reader.read(cleanCopy(grid, rows, rowHeight), { zoom });
  const read = groupBy(
    lines.flatMap(({ words }) => words.flatMap(({ characters }) => characters.map(inOneWidth))),
    ({ box }) =>
      rows[Math.floor((middleY(box) - MARGIN / 2) / rowHeight)]?.[Math.floor((middleX(box) - MARGIN) / grid.cellWidth)],
  );
  const spelt = new Map<Cell, Character>();
  const inked = rows.flat().filter(({ glyph }) => glyph);
  for (const alike of groupBy(inked, ({ glyph }) => patternOf(glyph!.coverage)).values()) {
    const readings = alike.flatMap((cell) => (read.get(cell)?.length === 1 ? read.get(cell)! : []));
    const shape = alike[0]!.glyph!.shape;
    const winner = elected(readings);
    const isTold = shape === '=' || ((shape === '.' || shape === ':') && !winner);
    const character = isTold ? { text: shape, probability: 1, alternatives: [] } : (winner ?? UNREAD);
    for (const cell of alike) spelt.set(cell, { ...character, box: cell.glyph!.box });
  }
  return spelt;
}
