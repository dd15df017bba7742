import { expect, it } from 'vitest';
import { differenceOf } from './difference.ts';

const at = (text, x, y) => ({ text, box: { x, y, width: 40, height: 10 } });
const texts = (lines) => lines.map(({ text }) => text);

it('lines two pictures up, and names the texts that differ besides the values', () => {
  const earlier = [at('Customer', 10, 10), at('Acme', 90, 10), at('Submit', 10, 40)];
  const later = [at('Customer', 30, 60), at('Fjord', 110, 60), at('Send', 30, 90)];
  const { offset, gone, added } = differenceOf({ lines: earlier }, later, ['Acme', 'Fjord']);
  expect([offset, texts(gone), texts(added)]).toEqual([{ x: 20, y: 50 }, ['Submit'], ['Send']]);
});

it('says nothing of what lies outside a cut picture, or is cut by its edge', () => {
  const cut = { x: 100, y: 100, width: 200, height: 60 };
  const lines = [at('omer', 0, 10), at('Submit', 60, 30)];
  const { gone, added } = differenceOf({ lines, cut }, [at('Send', 160, 130), at('Help', 400, 400)]);
  expect([texts(gone), texts(added)]).toEqual([['Submit'], ['Send']]);
});
