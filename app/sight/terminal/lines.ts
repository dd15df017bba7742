import { unionOf } from '../../desktop/spans.ts';
import type { Character, TextLine } from '../text/reading.ts';
import { isSureWord } from '../text/sureness.ts';
import { runsWhere } from './cells.ts';
import type { Cell } from './cells.ts';
import type { Layout } from './layout.ts';
import type { Spelling } from './spelling.ts';
import { covers } from './stretch.ts';
import type { Rows, Stretch } from './stretch.ts';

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

/** An underscore is a character only between two that are not underlined. */
function underscoreAt(cells: readonly Cell[], at: number): Character | undefined {
  const [before, { box, underline }, after] = [cells[at - 1], cells[at]!, cells[at + 1]];
  if (!underline || !before?.glyph || !after?.glyph || before.underline || after.underline) return undefined;
  return { text: '_', box: { ...before.glyph.box, x: box.x, width: box.width }, probability: 1, alternatives: [] };
}

/** A text ends at the edge of a field, and outside a marked one at two blanks. `signs` are left out. */
export function linesOf(
  rows: Rows,
  spelling: Spelling,
  { marked, unmarked }: Layout,
  signs: readonly Stretch[],
): TextLine[] {
  const fields = [...marked, ...unmarked];
  return rows.flatMap((cells, row) => {
    const fieldAt = (column: number) => fields.find((field) => covers([field], row, column));
    const characters = cells.map((cell, at) =>
      covers(signs, row, at) ? undefined : (spelling.get(cell) ?? underscoreAt(cells, at)),
    );
    const runs: [from: number, to: number][] = [];
    for (const at of characters.keys()) {
      if (!characters[at]) continue;
      const last = runs.at(-1);
      if (last && fieldAt(at) === fieldAt(last[0]) && (at - last[1] < 2 || covers(marked, row, at))) last[1] = at + 1;
      else runs.push([at, at + 1]);
    }
    return runs.flatMap(([from, to]) => {
      const line = lineFrom(characters.slice(from, to));
      // A status symbol is no text, but a field must not pass for empty.
      return /[^\uFFFD ]/.test(line.text) || fieldAt(from) ? [line] : [];
    });
  });
}
