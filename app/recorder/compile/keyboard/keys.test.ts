import { expect, test } from 'vitest';
import { filmOf, shadeOf } from '../../testing/film.ts';
import { compileTabs } from './keys.ts';
import { CompileContext } from '../context.ts';

const row = (index) => ({ x: 0, y: index * 10, width: 40, height: 8 });
const tab = { kind: 'key', at: 1010, key: 'Tab', modifiers: [], text: '' };
const PICKED = { action: { kind: 'select' }, box: row(0), list: { openedAt: 500, pickedAt: 1000 } };

/** A Tab right after a pick, while the list still shows. Each page is its rows of words. */
async function isIncidental(pageAfter) {
  const pages = [['Week', 'Remind me'], ['Week', 'Day', 'Month'], pageAfter];
  const screencast = filmOf([100, 700, 1100].map((at, page) => [at, page]));
  const wordsOf = (shot) => pages[shadeOf(shot)];
  const appeared = async (a, b) =>
    wordsOf(b).flatMap((text, index) => (wordsOf(a)[index] === text ? [] : [{ box: row(index) }]));
  const context = new CompileContext({ screencast, shotReader: { appeared } }, [tab], 0, [PICKED], undefined, true);
  return (await compileTabs(context, tab)).entries[0].incidental;
}

test('what a closing list uncovers, and its choice, are not the work of the Tab after it', async () => {
  expect(await isIncidental(['Month', 'Remind me'])).toBe(true);
});

test('a Tab after a pick is kept when it brings up new words', async () => {
  expect(await isIncidental(['Month', 'Remind me', 'Due in January'])).toBe(false);
});
