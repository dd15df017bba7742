import type { Cell } from './cells.ts';

/** Some neighbouring cells of one row. `to` is past the last. */
export interface Stretch {
  readonly row: number;
  readonly from: number;
  readonly to: number;
}

export type Rows = readonly (readonly Cell[])[];

export const covers = (stretches: readonly Stretch[], row: number, column: number): boolean =>
  stretches.some((each) => each.row === row && column >= each.from && column < each.to);

export const beginsIn = (stretches: readonly Stretch[], { row, from }: Stretch): boolean =>
  covers(stretches, row, from);

export const stretchesOf = (row: number, text: string, pattern: RegExp): Stretch[] =>
  [...text.matchAll(pattern)].map(({ index, 0: { length } }) => ({ row, from: index, to: index + length }));

function signOf({ glyph, underline, uprights }: Cell): string {
  if (glyph) return glyph.shape && '.:='.includes(glyph.shape) ? glyph.shape : 'a';
  return underline ? '_' : uprights === 1 ? '|' : ' ';
}

/** One character a cell: a dot, a colon, `=`, `a` for any other glyph, `_` for a bare underline and `|` for a border. */
export const outlineOf = (cells: readonly Cell[]): string => cells.map(signOf).join('');
