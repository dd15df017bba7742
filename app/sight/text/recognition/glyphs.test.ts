import { expect, test } from 'vitest';
import { decodeGlyphs } from './glyphs.ts';
import { withLikelyCase } from '../correction/letter-case.ts';
import { mergeReadings } from './merge.ts';

const classes = ['', ...'135.,IlaenvBuUC€\ue004\ue005'];

/** Each frame lists its readings; the rest of it is blank. */
function decode(...frames) {
  const probabilities = frames.flatMap((frame) => {
    const blank = 1 - Object.values(frame).reduce((sum, probability) => sum + probability, 0);
    return classes.map((text) => (text ? (frame[text] ?? 0) : blank));
  });
  return decodeGlyphs({
    probabilities: Float32Array.from(probabilities),
    classes,
    fine: true,
    columnAt: (frame) => frame * 3,
  });
}

const spaced = (...frames) => decode(...frames.flatMap((frame) => [frame, {}]));
const textOf = (glyphs) => glyphs.map(({ text }) => text).join('');

test('a repeated character needs a blank frame between', () => {
  expect(textOf(decode({ 1: 1 }, { 1: 1 }, {}, { 1: 1 }))).toBe('11');
});

test('a glyph that wavers between two readings is one doubtful character', () => {
  const glyphs = decode({ 3: 0.9 }, { 5: 0.6 });
  expect(glyphs).toMatchObject([{ text: '3', alternatives: [{ text: '5' }, { text: '' }] }]);
  expect(glyphs[0].probability).toBeLessThan(0.7);
});

test('a point that was nearly read makes its neighbour doubtful', () => {
  const [one] = spaced({ 1: 1 }, { '.': 0.4 }, { 5: 1 });
  expect(one).toMatchObject({ probability: expect.closeTo(0.6), alternatives: [{ text: '1.' }] });
});

test("a plain stem takes its neighbours' case, and stays marked", () => {
  const stem = (capital) => ({ '\ue004': capital, '\ue005': 1 - capital });
  const bell = withLikelyCase(spaced({ B: 1 }, { e: 1 }, stem(0.7), stem(0.7), { a: 1 }));
  expect(textOf(bell)).toBe('Bella');
  expect(bell.map(({ indistinct }) => indistinct)).toEqual([false, false, true, true, false]);
  expect(textOf(withLikelyCase(spaced(stem(0.3), { n: 1 }, { v: 1 })))).toBe('Inv');
  expect(textOf(withLikelyCase(spaced({ B: 1 }, stem(0.3), { C: 1 })))).toBe('BIC');
});

test('case settles a doubt in a word, and never in an identifier', () => {
  const u = { U: 0.7, u: 0.3 };
  expect(textOf(withLikelyCase(spaced({ a: 1 }, u, { e: 1 })))).toBe('aue');
  expect(textOf(withLikelyCase(spaced({ a: 1 }, u, { e: 1 }, { 1: 1 })))).toBe('aUe1');
});

test('the second engine only chooses among our own doubts, and never makes them sure', () => {
  const own = spaced({ 1: 1 }, { 5: 0.6, 3: 0.4 }, { '€': 0.6, C: 0.4 });
  const merged = mergeReadings(own, spaced({ I: 1 }, { 3: 1 }, { C: 1 }), 12);
  expect(textOf(merged)).toBe('13€');
  expect(merged[1].probability).toBeLessThanOrEqual(0.9);
});
