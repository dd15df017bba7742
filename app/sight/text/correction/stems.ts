import type { Glyph } from '../recognition/glyphs.ts';
import { INKED } from '../ink.ts';
import type { Ink } from '../ink.ts';
import { reweighed } from '../recognition/merge.ts';

/** Enough to settle a doubt, and not to overrule a plain reading. */
const AGAINST_STEM = 0.02;

/** The strongest ink of each row, in the column of a thin letter. */
function profileAt({ width, height, data }: Ink, centre: number): number[] {
  const [from, to] = [Math.max(0, Math.floor(centre - 0.5)), Math.min(width, Math.floor(centre - 0.5) + 2)];
  return Array.from({ length: height }, (_, y) => Math.max(...data.subarray(y * width + from, y * width + to)));
}

function hasDot(ink: Ink, centre: number): boolean {
  const rows = profileAt(ink, centre);
  const [top, bottom] = [rows.findIndex((level) => level >= INKED), rows.findLastIndex((level) => level >= INKED)];
  const upper = rows.slice(top, top + Math.ceil((bottom - top) * 0.4));
  const stem = Math.min(...rows.slice(top + upper.length + 1, bottom));
  return upper.some((level, at) => level < Math.min(stem, Math.max(...upper.slice(0, at))) * 0.75);
}

/** In small type the gap under the dot of an i is a pixel high, and the recogniser may take the letter for an l. */
export const withDottedStems = (ink: Ink, glyphs: readonly Glyph[]): Glyph[] =>
  glyphs.map((glyph) =>
    'lI'.includes(glyph.text) && glyph.alternatives.some(({ text }) => text === 'i') && hasDot(ink, glyph.centre)
      ? { ...reweighed(glyph, (text) => (text === 'l' || text === 'I' ? AGAINST_STEM : 1), 0.89), indistinct: false }
      : glyph,
  );
