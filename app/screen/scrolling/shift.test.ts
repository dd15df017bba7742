import { expect, it } from 'vitest';
import { follow, shiftBetween } from './shift.ts';

const PITCH = 20;
const at = (text, x, y, height = 10) => ({ text, sure: true, box: { x, y, width: 40, height } });

/** Eight rows of a list under a heading, from the row `top` on. */
const pageOf = (rows, top) => [
  at('Due', 100, 5),
  ...rows
    .slice(top, top + 8)
    .flatMap((cells, row) => cells.map((text, column) => at(text, column * 100, 30 + row * PITCH))),
];
const numbered = Array.from({ length: 30 }, (_, row) => [`L${700 + row}`, row % 3 === 0 ? 'Due' : 'Done']);

it('measures a scroll by the rows that two pages share, though a column repeats', () => {
  expect(shiftBetween(pageOf(numbered, 0), pageOf(numbered, 5))).toMatchObject({ distance: 100, isAmbiguous: false });
  expect(shiftBetween(pageOf(numbered, 9), pageOf(numbered, 2))).toMatchObject({ distance: -140 });
});

it('finds no distance between pages that share no row', () => {
  expect(shiftBetween(pageOf(numbered, 0), pageOf(numbered, 9))).toBeUndefined();
});

it('says so when the rows repeat and several distances fit', () => {
  const repeating = numbered.map(([, state]) => [state]);
  expect(shiftBetween(pageOf(repeating, 0), pageOf(repeating, 1), 20)).toMatchObject({ isAmbiguous: true });
});

it.each([[[0, 5, 10, 15, 20, 22]], [[0, 3, 6, 12, 18, 22]], [[22, 16, 10, 4, 0]]])(
  'counts each of several equal rows once, and the heading once, over the pages %j',
  (tops) => {
    const pages = tops.map((top) => pageOf(numbered, top));
    const due = (page) => page.filter(({ text }) => text === 'Due');
    const later = pages.slice(1).map((page, index) => ({ found: due(page), shift: shiftBetween(pages[index], page) }));
    expect(follow(due(pages[0]), later).filter(({ item }) => item)).toHaveLength(11);
  },
);

it('drops what a row was misread as while the edge cut through it', () => {
  const shift = { distance: -40, region: { x: 0, y: 30, width: 200, height: 160 }, isAmbiguous: false };
  const pages = [[at('Due', 100, 22, 5)], []].map((found) => ({ found, shift }));
  expect(follow([], pages).map(({ item }) => item)).toEqual([undefined]);
});
