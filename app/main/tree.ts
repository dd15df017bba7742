import * as z from 'zod';
import { readWindowTree } from '../desktop/tree.ts';
import { familyOf } from '../desktop/window-family.ts';
import { parseSelector } from '../flow/workflow/selector.ts';
import { selectorFor } from '../locate/selectors/describe.ts';
import { TreeIndex } from '../locate/selectors/match.ts';
import { call } from './ipc/call.ts';
import { pickedWindow } from './picked-window.ts';
import type { Services } from './services.ts';

/** The selector tester. A selector is tried on the tree that was last read, so typing asks the program nothing. */
export function treeCalls({ engine: { desktop } }: Services) {
  let last: TreeIndex | undefined;

  return {
    /** Null when the window has no tree. */
    'tree.read': call(z.string(), async (windowId) => {
      const all = await desktop.windows.list();
      const window = pickedWindow(all, windowId);
      const root = await readWindowTree(desktop.tree, window, familyOf(window, all));
      last = root && new TreeIndex(root);
      return root ?? null;
    }),

    /** The page has already checked the selector's syntax. */
    'tree.select': call(
      z.string(),
      (selector) => last?.select(parseSelector(selector)).map(({ node }) => node.handle) ?? [],
    ),

    'tree.selectorFor': call(z.string(), (handle) => {
      const node = last?.find(handle);
      return last && node && selectorFor(last, node);
    }),
  };
}
