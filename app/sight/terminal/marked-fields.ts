import { isBracket, runsWhere } from './cells.ts';
import type { Cell } from './cells.ts';
import { areAlike } from './colours.ts';
import { covers, outlineOf } from './stretch.ts';
import type { Stretch } from './stretch.ts';

/** A field may stand this many cells from a label that has no leader. */
const LABEL_BEFORE = /[a.:] {0,30}$/;

/** Finds the fields of one row that a fill, brackets, an underline or underscores mark. */
export class MarkedFields {
  private readonly outline: string;

  constructor(
    private readonly cells: readonly Cell[],
    private readonly row: number,
    private readonly leaders: readonly Stretch[],
    private readonly cursors: readonly Stretch[],
  ) {
    this.outline = outlineOf(cells);
  }

  all(): Stretch[] {
    const found = [...this.filled(), ...this.bracketed(), ...this.underlined()];
    // Underscores may also stand in a fill, or between brackets.
    return found.filter(({ from, to }, at) => !found.slice(0, at).some((other) => other.from < to && from < other.to));
  }

  private isCursor(at: number): boolean {
    return covers(this.cursors, this.row, at);
  }

  private leaderEnd(at: number): number {
    return this.leaders.findLast(({ row, to }) => row === this.row && to <= at)?.to ?? 0;
  }

  private isLabelled(at: number): boolean {
    return LABEL_BEFORE.test(this.outline.slice(0, at));
  }

  /** A heading or a selected entry is marked like a field, but has no room left and follows no leader or colon. */
  private takesInput(from: number, to: number): boolean {
    const isLed =
      this.outline.slice(this.leaderEnd(from), from).trim() === '' || /: +$/.test(this.outline.slice(0, from));
    return !this.cells[to - 1]!.glyph || (isLed && this.isLabelled(from));
  }

  /** A fill with no label before it takes input if underscores follow its text, or the cursor does. A panel begins blank. */
  private showsRoom(from: number, to: number): boolean {
    const inside = this.outline.slice(from, to);
    const end = from + inside.replace(/[ _]+$/, '').length;
    return inside.endsWith('__') || (inside.startsWith('a') && end < to && this.isCursor(end));
  }

  private filled(): Stretch[] {
    const { cells, row } = this;
    const fields: Stretch[] = [];
    for (let from = 1; from < cells.length - 1; from++) {
      const around = cells[from - 1]!.ground;
      const fill = cells[this.isCursor(from) ? from + 1 : from]!.ground;
      if (areAlike(cells[from]!.ground, around) || areAlike(fill, around)) continue;
      let to = from + 1;
      while (to < cells.length - 1 && (areAlike(cells[to]!.ground, fill) || this.isCursor(to))) to++;
      const isNamed = this.isLabelled(from) || this.showsRoom(from, to);
      if (!isNamed || to - from < 2 || !areAlike(cells[to]!.ground, around) || !this.takesInput(from, to)) continue;
      fields.push({ row, from, to });
      from = to;
    }
    return fields;
  }

  /** A checkbox holds one cell, and a button's words stand off its bracket. */
  private bracketed(): Stretch[] {
    const { cells, row, outline } = this;
    const brackets = [...cells.keys()].filter((at) => isBracket(cells[at]));
    return brackets.flatMap((open, index) => {
      const [from, to = 0] = [open + 1, brackets[index + 1]];
      const isField = index % 2 === 0 && to - from > 1 && /^(?:[^ ].*)?[ _]+$/.test(outline.slice(from, to));
      return isField && !cells[open - 1]?.glyph && this.isLabelled(open) ? [{ row, from, to }] : [];
    });
  }

  private underlined(): Stretch[] {
    const { cells, row } = this;
    const isLined = (at: number) => Boolean(cells[at]?.underline) || this.isCursor(at);
    // A tail may hide the line under one letter, and half a field must not pass for all of it.
    const isBridged = (at: number) => cells[at]!.glyph !== undefined && isLined(at - 1) && isLined(at + 1);
    return runsWhere(cells.length, (at) => isLined(at) || isBridged(at)).flatMap(([from, to]) => {
      const own = cells.slice(from, to).filter(({ underline }, at) => underline > 0 && !this.isCursor(from + at));
      const isRule = from === 0 && to >= cells.length - 2;
      if (own.length === 0 || isRule || cells[to]?.glyph || !this.takesInput(from, to)) return [];
      return [{ row, from: own.some(({ glyph }) => glyph) ? from : this.startOfTextBefore(from), to }];
    });
  }

  /** Underscores stand only for what is still free, so the field also holds the text before them. */
  private startOfTextBefore(from: number): number {
    const { cells } = this;
    let start = from;
    for (let at = from - 1; at >= this.leaderEnd(from); at--) {
      const [{ glyph, underline }, next, previous] = [cells[at]!, cells[at + 1]?.glyph, cells[at - 1]?.glyph];
      if (glyph || underline) start = at;
      else if (!next || !previous || previous.shape === ':' || !areAlike(previous.colour, next.colour)) break;
    }
    return start;
  }
}
