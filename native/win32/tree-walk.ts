import { RepriseError } from '../../app/desktop/errors.ts';
import { MAX_TREE_DEPTH, MAX_TREE_NODES } from '../../app/desktop/tree.ts';
import type { NodeHandle, ReadOptions, TreeNode } from '../../app/desktop/tree.ts';

export const TIMEOUT_MS = 4_000;
/** A selector has no pixels to fall back on, so its walk may take longer. */
const SELECTOR_TIMEOUT_MS = 20_000;
/** With `onScreen`, a grid or list with more children than this is left to the pixels. */
const MAX_CHILDREN_ON_SCREEN = 400;

export const timedOut = (ms = TIMEOUT_MS): RepriseError =>
  new RepriseError('SYSTEM', `The program did not answer UI Automation in ${ms / 1000} s.`);

/** UI Automation's elements. Each one that is given must be adopted or released. The fetches throw when they time out. */
export interface ElementSource<Element> {
  fetch(handle: NodeHandle, scope: 'element' | 'subtree'): Element | undefined;
  fetchChildren(parent: Element): Element[];
  cachedChildren(parent: Element): Element[];
  adopt(element: Element, handle?: NodeHandle): Omit<TreeNode, 'children'>;
  /** The cells of a grid, or 0. */
  cellCount(element: Element): number;
  release(element: Element): void;
}

/**
 * One call fetches a whole tree, which is quickest by far. A workbook, a mailbox or a long page takes too long that way,
 * so from then on it is walked a parent at a time, without its large grids and what is scrolled away.
 */
export function treeReader<Element>(source: ElementSource<Element>) {
  const tooLarge = new Set<NodeHandle>();

  function fetchSubtree(handle: NodeHandle): Element | undefined {
    try {
      return source.fetch(handle, 'subtree');
    } catch {
      tooLarge.add(handle);
      return undefined;
    }
  }

  return (handle: NodeHandle, depth: number, { onScreen = false }: ReadOptions = {}): TreeNode | undefined => {
    const whole = depth >= MAX_TREE_DEPTH && !tooLarge.has(handle) ? fetchSubtree(handle) : undefined;
    const top = whole ?? source.fetch(handle, 'element');
    const timeoutMs = onScreen ? TIMEOUT_MS : SELECTOR_TIMEOUT_MS;
    const deadline = performance.now() + timeoutMs;
    let room = MAX_TREE_NODES;

    function childrenOf(element: Element, { box, visible }: Omit<TreeNode, 'children'>, most: number) {
      if (whole) return source.cachedChildren(element);
      if (onScreen && box && !visible) return [];
      if (source.cellCount(element) > most) return undefined;
      if (performance.now() > deadline) throw timedOut(timeoutMs);
      return source.fetchChildren(element);
    }

    function visit(element: Element, levels: number, ownHandle?: NodeHandle): TreeNode {
      const node = source.adopt(element, ownHandle);
      const most = Math.min(--room, onScreen ? MAX_CHILDREN_ON_SCREEN : Infinity);
      const found = levels <= 0 ? [] : childrenOf(element, node, most);
      const truncated = !found || found.length > most;
      const children: TreeNode[] = [];
      try {
        while (!truncated && found.length > 0) children.push(visit(found.shift()!, levels - 1));
      } finally {
        found?.forEach((child) => source.release(child));
      }
      const shown = children.filter((child) => !onScreen || child.visible || child.children.length > 0);
      return { ...node, ...(truncated && { truncated }), children: shown };
    }

    return top === undefined ? undefined : visit(top, Math.min(depth, MAX_TREE_DEPTH), handle);
  };
}
