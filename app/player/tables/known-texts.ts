import type { SeenCell, SeenRow } from '../../screen/tables/body.ts';
import { hasDigit } from '../../values/text.ts';

const MAX_TEXTS = 20_000;

/** The texts that a table has shown clearly. Figures are left out, since another number is just as wide. */
export class KnownTexts {
  private readonly widths = new Map<string, number>();

  learn(rows: readonly SeenRow[]): void {
    for (const { text, sure, ink } of rows.flatMap(({ cells }) => cells))
      if (sure && ink && !hasDigit(text) && this.widths.size < MAX_TEXTS) this.widths.set(text, ink.width);
  }

  /** A doubtful cell is sure if it reads as one of them, and is exactly as wide. */
  settled(cell: SeenCell): SeenCell {
    return !cell.sure && cell.ink && this.widths.get(cell.text) === cell.ink.width ? { ...cell, sure: true } : cell;
  }
}
