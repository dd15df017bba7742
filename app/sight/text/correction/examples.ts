import { shapeOf, unlikeness } from './glyph-shapes.ts';
import type { Shape } from './glyph-shapes.ts';
import type { Glyph } from '../recognition/glyphs.ts';
import { boxesOf } from '../lines.ts';
import { reweighed } from '../recognition/merge.ts';
import type { Piece } from '../recognition/pieces.ts';

export const CERTAIN = 0.995;
/** The weight left to a reading that an example speaks against. */
export const RULED_OUT = 0.002;
export const SAME_PIXELS = 0.07;
/** The same glyph, placed between two pixels. It counts only where the examples of its rivals are far less alike. */
const SHIFTED = { own: 0.12, rivals: 0.3 };
const MAX_EXAMPLES = 24;
/** A glyph that is read with this much needs no example. */
const SURE = 0.98;
/** An example does not make the recogniser read what it thought less likely than this. */
const PLAUSIBLE = 0.2;
/** These may be drawn alike, or differ only in their height on the line. */
const LOOK_ALIKES = ['O0', 'Il1|', '.·', ",'’‘", '-_–—−'];

const shapes = new WeakMap<Piece, Map<Glyph, Shape>>();

function shapeIn(piece: Piece, glyph: Glyph): Shape {
  const known = shapes.get(piece) ?? new Map<Glyph, Shape>();
  shapes.set(piece, known);
  if (!known.has(glyph)) known.set(glyph, shapeOf(piece.ink, boxesOf(piece).get(glyph)!));
  return known.get(glyph)!;
}

/** Tells how unlike a glyph is to the nearest that was read for certain as this text, if the window has any. */
export function examplesIn(window: readonly Piece[], counts: (glyphs: readonly Glyph[], at: number) => boolean) {
  let examples: Map<string, [Piece, Glyph][]> | undefined;
  function gather() {
    const found = new Map<string, [Piece, Glyph][]>();
    for (const piece of window)
      for (const [at, glyph] of piece.glyphs.entries()) {
        if (glyph.probability < CERTAIN || !counts(piece.glyphs, at)) continue;
        const others = found.get(glyph.text) ?? [];
        found.set(glyph.text, others);
        if (others.length < MAX_EXAMPLES) others.push([piece, glyph]);
      }
    return found;
  }
  return (piece: Piece, glyph: Glyph, text: string): number | undefined => {
    const shape = shapeIn(piece, glyph);
    examples ??= gather();
    const others = (examples.get(text) ?? []).flatMap((example) => (example[0] === piece ? [] : shapeIn(...example)));
    const distances = others.map((other) =>
      Math.abs(other.height - shape.height) < 0.15 ? unlikeness(other, shape) : 1,
    );
    return others.length > 0 ? Math.min(...distances) : undefined;
  };
}

/** Settles a doubtful glyph that is drawn like an example of just one of its readings. */
export function exampleTeller(window: readonly Piece[]): (piece: Piece) => Piece {
  const distanceTo = examplesIn(window, (glyphs, at) => glyphs[at]?.text !== ' ');
  function settled(piece: Piece, glyph: Glyph): Glyph {
    if (glyph.text === ' ' || glyph.probability > SURE || glyph.indistinct) return glyph;
    const all = [glyph, ...glyph.alternatives];
    const readings = all.filter(({ text }) => /^\S$/.test(text));
    if (readings.length < 2) return glyph;
    const distances = readings.map(({ text }) => distanceTo(piece, glyph, text));
    const isNearest = (own: number | undefined, at: number) => {
      const rivals = distances.toSpliced(at, 1);
      if (own === undefined || rivals.some((rival = 1) => rival < SAME_PIXELS)) return false;
      return own < SAME_PIXELS || (own < SHIFTED.own && rivals.every((rival = 0) => rival > SHIFTED.rivals));
    };
    const only = readings[distances.findIndex(isNearest)];
    if (!only || only.probability < PLAUSIBLE) return glyph;
    const alike = LOOK_ALIKES.find((group) => group.includes(only.text)) ?? only.text;
    const revised = reweighed(glyph, (text) => (/^\S$/.test(text) && !alike.includes(text) ? RULED_OUT : 1));
    // What the recogniser gave to readings that it did not list stays as doubt.
    const listed = all.reduce((sum, { probability }) => sum + probability, 0);
    return { ...revised, probability: revised.probability * Math.min(1, listed) };
  }
  return (piece) => ({ ink: piece.ink, glyphs: piece.glyphs.map((glyph) => settled(piece, glyph)) });
}
