import { bottomOf } from '../../../desktop/geometry.ts';
import { UNKNOWN } from '../recognition/alphabet.ts';
import type { TextLine } from '../reading.ts';

const STEM = /^[Il|!ı]$/;
/** Marks that mean nothing alone, and that specks and corners of borders read as. */
const SPECKS = new RegExp(`^[ '\`‘’“”„"·°^_~¡|${UNKNOWN}]{1,2}$`);
const FULL_HEIGHT = /[A-Z0-9bdhk]/;

function isStem({ text, box }: TextLine): boolean {
  return STEM.test(text) && box.width <= Math.max(3, box.height / 5);
}

/** What only looked like text. */
export function isNoise({ text, words, box }: TextLine): boolean {
  const characters = words.flatMap((word) => word.characters).filter((character) => character.text !== UNKNOWN);
  if (SPECKS.test(text)) return true;
  const mean = characters.reduce((sum, { probability }) => sum + probability, 0) / characters.length;
  if (box.height < 5) return !/^[-−–—.,•…=_ ]+$/.test(text);
  return !text.includes(UNKNOWN) && mean < (characters.length <= 2 ? 0.4 : 0.5);
}

/** A lone stem is a caret or a border, unless it stands on a neighbour's baseline at a capital's height. */
function isLetterAmong(stem: TextLine, lines: readonly TextLine[]): boolean {
  const { y } = stem.box;
  const bottom = bottomOf(stem.box);
  return lines.some(
    (line) =>
      line.box.y <= y + 1 &&
      bottomOf(line.box) >= bottom &&
      !isStem(line) &&
      line.words.some(({ characters }) =>
        characters.some(
          ({ text, box }) => FULL_HEIGHT.test(text) && Math.abs(box.y - y) <= 1 && bottomOf(box) === bottom,
        ),
      ),
  );
}

export function withoutLoneStems(lines: readonly TextLine[], neighbours: readonly TextLine[]): TextLine[] {
  return lines.filter((line) => !isStem(line) || isLetterAmong(line, neighbours));
}
