import { expect, test } from 'vitest';
import { overlapsOf } from './join.ts';

const view = (texts) => [...texts].map((text, at) => ({ y: at * 20, cells: [{ text, sure: true }] }));

test.each([
  ['abcdef', 'cdefgh', [2]],
  // The rows at the edges are cut through, and misread.
  ['abcde?', '?defgh', [2]],
  ['abxxcd', 'xxcdef', [2]],
  ['abxxxx', 'xxxxcd', [1, 2, 3]],
  ['abcdef', 'hijklm', []],
  ['abcdef', 'bcXefg', []],
])('%s goes on as %s after %j rows', (earlier, later, wanted) => {
  expect(overlapsOf(view(earlier), view(later)).map(({ advance }) => advance)).toEqual(wanted);
});
