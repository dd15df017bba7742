import type { Cell } from './cells.ts';
import { areAlike } from './colours.ts';
import type { Rows, Stretch } from './stretch.ts';

export interface Cursor extends Stretch {
  readonly isBlock: boolean;
}

const isAlone = (cells: readonly Cell[], at: number): boolean =>
  [at - 1, at + 1].every((next) => cells[at] && cells[next] && !areAlike(cells[at].ground, cells[next].ground));

/** The cells that look like a cursor: filled unlike both neighbours, hollow, a bar, or underlined more heavily. */
export function cursorsIn(rows: Rows): Cursor[] {
  return rows.flatMap((cells, row) =>
    cells.flatMap(({ ground, uprights, underline }, at) => {
      const [left, right] = [cells[at - 1], cells[at + 1]];
      if (!left || !right) return [];
      // Inside a filled field the cursor has the screen's colour, and may leave one cell of the fill alone beside it.
      const isBesideHole = [at - 1, at + 1].some((next) => isAlone(cells, next) && !areAlike(ground, cells[1]!.ground));
      const isShadow = [rows[row - 1], rows[row + 1]].some(
        (next) => next && isAlone(next, at) && areAlike(next[at]!.ground, ground),
      );
      const isBlock = isAlone(cells, at) && !isBesideHole && !isShadow;
      const neighbours = [left, right, rows[row - 1]?.[at], rows[row + 1]?.[at]];
      const isBar = uprights === 1 && neighbours.every((cell) => !cell?.uprights);
      const isHeavy = underline > Math.max(1, left.underline, right.underline);
      return isBlock || isBar || isHeavy || uprights === 2 ? [{ row, from: at, to: at + 1, isBlock }] : [];
    }),
  );
}

/** A block cursor turns the first cell of a filled field back to the screen's colour, so the field seems to begin late. */
export function hiddenCursor(rows: Rows, fields: readonly Stretch[]): Stretch | undefined {
  const startingAt = (column: number) => fields.filter(({ from }) => from === column).length;
  const [late, other] = fields.filter(({ row, from }) => {
    const cells = rows[row]!;
    const before = cells[from - 1];
    if (!before || areAlike(before.ground, cells[from]!.ground)) return false;
    const holdsFirstLetter = before.glyph !== undefined && !cells[from - 2]?.glyph;
    return holdsFirstLetter || (startingAt(from) === 1 && startingAt(from - 1) > 0);
  });
  return late && !other ? { row: late.row, from: late.from - 1, to: late.from } : undefined;
}
