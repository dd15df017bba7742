import { expect, test } from 'vitest';
import { flattenTree, MAX_TREE_DEPTH } from '../../app/desktop/tree.ts';
import { timedOut, treeReader } from './tree-walk.ts';

const element = (name, more = {}) => ({ name, visible: true, box: {}, children: [], ...more });

test('a tree that times out as a whole is walked from then on, without its grid and what is scrolled away', () => {
  const below = element('Below', { visible: false, children: [element('Far')] });
  const book = element('Book', { children: [element('Save'), element('Grid', { cells: 1e6 }), below] });
  const asked = [];
  const read = treeReader({
    fetch(_, scope) {
      asked.push(scope);
      if (scope === 'subtree') throw timedOut();
      return book;
    },
    fetchChildren: (parent) => (asked.push(parent.name), [...parent.children]),
    adopt: ({ name, visible, box }) => ({ handle: name, name, visible, box }),
    cellCount: ({ cells = 0 }) => cells,
    release() {},
  });
  const outline = (options) =>
    flattenTree(read('Book', MAX_TREE_DEPTH, options)).map(({ name, truncated }) => name + (truncated ? '…' : ''));
  expect(outline({ onScreen: true })).toEqual(['Book', 'Save', 'Grid…']);
  expect(asked.splice(0)).toEqual(['subtree', 'element', 'Book', 'Save']);
  expect(outline()).toEqual(['Book', 'Save', 'Grid…', 'Below', 'Far']);
  expect(asked).not.toContain('subtree');
});
