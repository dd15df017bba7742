import { holdsCentre, least } from '../../desktop/spans.ts';
import { groupBy } from '../../values/groups.ts';
import type { Character, TextLine } from '../text/reading.ts';
import type { Cell } from './cells.ts';
import { difference } from './colours.ts';
import type { Colour } from './colours.ts';
import type { Spelling } from './spelling.ts';
import type { Rows } from './stretch.ts';

/** Summed over the channels: how far compression moves the background of a cell with text. */
const GROUND_NOISE = 150;
/** Ripples have less than this share of the contrast of the letter that causes them. */
const RIPPLE_SHARE = 0.6;
/** What a character counts for when the two readings differ. It is below every bar for sureness. */
const DISPUTED = 0.7;

function readingAt(lines: readonly TextLine[]): (cell: Cell) => Character | undefined {
  const characters = lines.flatMap(({ words }) => words.flatMap((word) => word.characters));
  return (cell) => characters.find(({ box }) => holdsCentre(cell.box, box));
}

/** The commonest backgrounds that differ plainly from each other. */
function paletteOf(rows: Rows): Colour[] {
  const grounds = [...groupBy(rows.flat(), ({ ground }) => ground)].sort((a, b) => b[1].length - a[1].length);
  const palette: Colour[] = [];
  for (const [ground] of grounds)
    if (palette.every((known) => difference(known, ground) > GROUND_NOISE)) palette.push(ground);
  return palette;
}

/** The cells of a compressed picture, with even backgrounds and without the ripples in which `lines` read nothing. */
export function withoutNoise(rows: Rows, lines: readonly TextLine[]): Rows {
  const [palette, readAt] = [paletteOf(rows), readingAt(lines)];
  const contrastOf = (cell: Cell | undefined) => (cell?.glyph ? difference(cell.glyph.colour, cell.ground) : 0);
  return rows.map((cells, row) =>
    cells.map((cell, at) => {
      const around = [cells[at - 1], cells[at + 1], rows[row - 1]?.[at], rows[row + 1]?.[at]];
      const isRipple =
        cell.glyph && contrastOf(cell) < RIPPLE_SHARE * Math.max(...around.map(contrastOf)) && !readAt(cell);
      const ground = least(palette, (known) => difference(known, cell.ground)) ?? cell.ground;
      return { ...cell, ground, glyph: isRipple ? undefined : cell.glyph };
    }),
  );
}

/** In a compressed picture, a character is sure only where the first reading agrees. */
export function confirmedBy(lines: readonly TextLine[], spelling: Spelling): Spelling {
  const readAt = readingAt(lines);
  return new Map(
    [...spelling].map(([cell, character]) => {
      const most = readAt(cell)?.text === character.text ? 1 : DISPUTED;
      return [cell, { ...character, probability: Math.min(most, character.probability) }];
    }),
  );
}
