import { bottomOf } from '../../desktop/geometry.ts';
import { overlapX } from '../../desktop/spans.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { Letters, replaceSpans } from '../../values/pieces.ts';
import type { Span } from '../../values/pieces.ts';
import { glyphKey } from '../../values/text.ts';

/** Anything shorter would blot out ordinary words. */
export const SHORTEST_SOUGHT = 3;
/** Words that spell this much of a value give a part of it away. */
const SHORTEST_PIECE = 5;
/** Data such as a date or a company's name shares that much with a password by chance, and must not be lost for it. */
const SHORTEST_PIECE_OF_DATA = 10;

type Line = Pick<TextLine, 'text' | 'box'>;

/** The lines as text may run on: in reading order, and down each column. */
function sequencesOf<L extends Line>(lines: readonly L[]): (readonly L[])[] {
  const columns: L[][] = [];
  for (const line of [...lines].sort((a, b) => a.box.y - b.box.y)) {
    const goesOn = ({ box }: L) =>
      overlapX(box, line.box) > 0 && line.box.y - bottomOf(box) < 2 * Math.max(box.height, line.box.height);
    const column = columns.findLast((above) => goesOn(above.at(-1)!));
    if (column) column.push(line);
    else columns.push([line]);
  }
  return [lines, columns.flat()];
}

/** Values that must not be shown, and the places where a text shows one: whole, wrapped, cut short or misread. */
export class HiddenValues {
  private readonly values = new Map<string, { readonly letters: Letters; ownWords?: string }>();

  /** `wording` is what the flow itself says. That a password holds the word "Invoice" does not hide the Invoice field. */
  constructor(private readonly wording: () => string = () => '') {}

  get all(): string[] {
    return [...this.values.keys()];
  }

  has(value: string): boolean {
    return this.values.has(value);
  }

  add(value: string): void {
    if (value.trim() === '' || this.has(value)) return;
    this.values.set(value, { letters: new Letters(value) });
  }

  delete(value: string): void {
    this.values.delete(value);
  }

  /** In `data`, only a large piece counts. */
  hideIn(text: string, standIn: string, kind: 'prose' | 'data'): string {
    return replaceSpans(text, this.spansIn(text, kind), standIn);
  }

  /** A line counts for however little, when the value runs on in the next. */
  linesShowing<L extends Line>(lines: readonly L[]): L[] {
    if (this.values.size === 0) return [];
    const keys = this.all.map(glyphKey).filter((key) => key.length >= SHORTEST_SOUGHT);
    // A value may be mostly punctuation, which has no letters to be found by.
    const marks = keys.filter((key) => new Letters(key).key.length < key.length);
    const showing = new Set(lines.filter(({ text }) => marks.some((key) => glyphKey(text).includes(key))));
    for (const sequence of sequencesOf(lines)) {
      const spans = this.spansIn(sequence.map(({ text }) => text).join('\n'), 'prose');
      let start = 0;
      for (const line of sequence) {
        const end = start + line.text.length;
        if (spans.some((span) => span.start < end && span.end > start)) showing.add(line);
        start = end + 1;
      }
    }
    return [...showing];
  }

  private spansIn(text: string, kind: 'prose' | 'data'): Span[] {
    if (this.values.size === 0) return [];
    const seen = new Letters(text);
    return [...this.values].flatMap(([value, known]) => {
      const { letters } = known;
      const half = Math.max(SHORTEST_PIECE, letters.key.length / 2);
      const pieces = seen.piecesOf(letters, kind === 'data' ? Math.min(half, SHORTEST_PIECE_OF_DATA) : SHORTEST_PIECE);
      return pieces.filter(({ start, end }) => {
        const piece = text.slice(start, end);
        if (piece === value) return true;
        const { key } = new Letters(piece);
        known.ownWords ??= new Letters(this.wording().replaceAll(value, '')).key;
        // The amount 12.34 is not the PIN 1234.
        return !known.ownWords.includes(key) && (kind === 'prose' || key.length >= SHORTEST_PIECE);
      });
    });
  }
}
