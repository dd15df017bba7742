import type { ScreenBox } from './geometry.ts';
import type { WindowInfo } from './windows.ts';

/** Names one live element. It goes stale when the program rebuilds that part of its interface. */
export type NodeHandle = string;

export interface TreeNode {
  readonly handle: NodeHandle;
  /** Lower case, in UI Automation's words: `button`, `edit`, `check box`, `combo box`, `list item`. */
  readonly role: string;
  readonly name: string;
  /** The automation id, or empty. */
  readonly id: string;
  readonly help?: string;
  /** Never set for a password. */
  readonly value?: string;
  /** In physical pixels. Absent when the element has no place on the screen. */
  readonly box?: ScreenBox;
  readonly enabled: boolean;
  readonly visible: boolean;
  readonly focused: boolean;
  readonly password: boolean;
  /** Absent where the element has no such state. */
  readonly checked?: boolean;
  /** Partly checked. `checked` is then absent. */
  readonly mixed?: boolean;
  readonly selected?: boolean;
  readonly expanded?: boolean;
  /** `invoke` would return only when the program has done all that a press starts, a modal dialog included. */
  readonly invokeBlocks?: boolean;
  /** It has children that were left unread, because there are too many. */
  readonly truncated?: boolean;
  /** Only as deep as was asked for. */
  readonly children: readonly TreeNode[];
}

export type TreeCommand =
  | { readonly kind: 'invoke' | 'focus' | 'select' | 'toggle' | 'expand' | 'collapse' | 'scroll-into-view' }
  | { readonly kind: 'set-value'; readonly value: string };

export interface ReadOptions {
  /** Leaves out what is scrolled away, and the cells of a large grid. Much quicker on a long page. */
  readonly onScreen?: boolean;
}

export interface TreeChange {
  readonly handle: NodeHandle;
  /** What lies below the element changed, and not only its name. */
  readonly below: boolean;
}

export interface TreeChanges {
  /** To ask with next time. */
  readonly revision: number;
  /** Absent when anything may have changed. */
  readonly changed?: readonly TreeChange[];
}

/** One reading stops at these limits. As a depth, the first means "all of it". */
export const MAX_TREE_DEPTH = 100;
export const MAX_TREE_NODES = 20_000;

/** When the program hangs, a call rejects after a few seconds. */
export interface TreePort {
  /** Undefined when the window has no tree, as a remote session has none. */
  rootOf(window: WindowInfo): Promise<NodeHandle | undefined>;
  /** The element and `depth` levels below it. Undefined when the handle is stale. */
  read(handle: NodeHandle, depth: number, options?: ReadOptions): Promise<TreeNode | undefined>;
  /** What the element's program has announced since that revision. Undefined where programs announce nothing. */
  changes?(handle: NodeHandle, since?: number): Promise<TreeChanges | undefined>;
  /** False when the element does not support the command. Only the player's gate may call it. */
  perform(handle: NodeHandle, command: TreeCommand): Promise<boolean>;
}

/** The node and all below it, parents before children. */
export function flattenTree(root: TreeNode): TreeNode[] {
  const nodes: TreeNode[] = [];
  const visit = (node: TreeNode) => {
    nodes.push(node);
    node.children.forEach(visit);
  };
  visit(root);
  return nodes;
}

/**
 * The whole tree of a window, with those of its dialogs and popups as its last children, as UI Automation has them.
 * Undefined when the window has no tree.
 */
export async function readWindowTree(
  port: TreePort,
  window: WindowInfo,
  family: readonly WindowInfo[],
  options?: ReadOptions,
): Promise<TreeNode | undefined> {
  const readOne = async (member: WindowInfo) => {
    const handle = await port.rootOf(member);
    return handle === undefined ? undefined : port.read(handle, MAX_TREE_DEPTH, options);
  };
  const members = [window, ...family.filter((member) => member.id !== window.id)];
  const [root, ...others] = await Promise.all(members.map(readOne));
  if (!root) return undefined;
  return {
    ...root,
    children: [
      ...root.children,
      ...withoutRepeats(
        root,
        others.filter((node) => node !== undefined),
      ),
    ],
  };
}

/** A menu's popup window may repeat what the tree already holds under the menu bar. */
export function withoutRepeats(root: TreeNode, others: readonly TreeNode[]): TreeNode[] {
  if (others.length === 0) return [];
  const identity = ({ role, name, box }: TreeNode) => JSON.stringify([role, name, box]);
  const known = new Set(flattenTree(root).map(identity));
  return others.filter(
    (other) => !flattenTree(other).some((node) => node.name && node.visible && known.has(identity(node))),
  );
}
