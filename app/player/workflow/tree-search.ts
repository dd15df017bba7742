import { flattenTree } from '../../desktop/tree.ts';
import type { NodeHandle, TreeNode } from '../../desktop/tree.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import { choosesOne } from '../../flow/workflow/selector.ts';
import type { Selector } from '../../flow/workflow/selector.ts';
import type { SelectorMatch } from '../../locate/selectors/match.ts';
import type { AnchorScope } from './anchors.ts';
import type { FamilyTree, Mirrors } from './mirror.ts';

/** `first` trusts a match that is still there; `only` must also know that it has no twin; `all` reads afresh. */
export type Need = 'first' | 'only' | 'all';

export interface TreeSearch {
  readonly tree: FamilyTree;
  readonly matches: readonly SelectorMatch[];
  /** An anchor on the way that several elements fit. */
  readonly twins?: { readonly anchor: string; readonly nodes: readonly TreeNode[] };
  /** The element below which a reading settles the question. */
  readonly within: NodeHandle;
}

/** A link and the text inside it are one thing to click. */
function withoutCaptions(matches: readonly SelectorMatch[]): SelectorMatch[] {
  const captions = new Set(
    matches.length > 50
      ? []
      : matches.flatMap(({ node }) =>
          flattenTree(node)
            .slice(1)
            .filter((inner) => inner.role === 'text' && inner.name === node.name),
        ),
  );
  return matches.filter(({ node }) => !captions.has(node));
}

function search(tree: FamilyTree, { links }: AnchorScope, selector: Selector): TreeSearch {
  const { index } = tree;
  let scope = index.root.handle;
  let within = scope;
  let trail: TreeNode[] = [];
  let twins: TreeSearch['twins'];
  for (const link of links) {
    const matches = index.select(link.selector, scope);
    const known = matches.find(({ node }) => node.handle === link.binding.handle);
    const [first] = matches;
    const chosen = known ?? first;
    if (!chosen) return { tree, matches: [], within };
    const nested = matches.slice(1).every(({ node }) => index.ancestorsOf(node.handle).includes(chosen.node));
    if (known || nested || choosesOne(link.selector)) link.binding.handle = chosen.node.handle;
    else twins ??= { anchor: link.name, nodes: matches.map(({ node }) => node) };
    if (within === scope && !choosesOne(link.selector)) within = chosen.node.handle;
    scope = chosen.node.handle;
    trail = [...trail, ...chosen.trail];
  }
  const matches = withoutCaptions(index.select(selector, scope)).map((match) => ({
    node: match.node,
    trail: [...trail, ...match.trail],
  }));
  return { tree, matches, twins, within: selector.some((step) => step.climb > 0) ? index.root.handle : within };
}

/** Reads again just the elements that the match rests on. False when one has gone or been hidden. */
async function stillThere(mirrors: Mirrors, tree: FamilyTree, { node, trail }: SelectorMatch): Promise<boolean> {
  const nodes = [...new Map([...trail, node].map((each) => [each.handle, each])).values()];
  const alive = await Promise.all(
    nodes.map(async ({ handle, visible }) => {
      const mirror = mirrors.of(tree.windowOf(handle));
      const fresh = mirror.index && (await mirror.reread(handle));
      return !mirror.index || (fresh !== undefined && (fresh.visible || !visible));
    }),
  );
  return alive.every(Boolean);
}

/** Answers from the shadow DOM where that is safe, and else heals it from the nearest live anchor. */
export async function searchTree(
  mirrors: Mirrors,
  family: readonly WindowInfo[],
  scope: AnchorScope,
  selector: Selector,
  need: Need,
): Promise<TreeSearch> {
  const snapshot = () => search(mirrors.treeOf(scope.window, family), scope, selector);
  const readings = family.map((window) => mirrors.of(window).readings);
  await mirrors.catchUp(family);
  const stale = family.filter((window, at) => mirrors.of(window).readings === readings[at]);
  let found = snapshot();
  if (stale.length === 0) return found;

  const [match] = found.matches;
  const positional = [selector, ...scope.links.map((link) => link.selector)].some(choosesOne);
  const settled =
    need === 'first' || (need === 'only' && found.tree.watched && found.matches.length === 1 && !found.twins);
  if (match && settled && !positional && (await stillThere(mirrors, found.tree, match))) {
    found = snapshot();
    if (found.matches[0]?.node.handle === match.node.handle) return found;
  }
  const { within, tree } = found;
  const window = tree.windowOf(within);
  if (mirrors.of(window).index?.ancestorsOf(within).length) {
    const healed = await mirrors.of(window).heal(within);
    found = snapshot();
    if (found.within === healed || found.tree.index.ancestorsOf(found.within).some(({ handle }) => handle === healed))
      return found;
  }
  await Promise.all(stale.map((member) => mirrors.of(member).readAll()));
  return snapshot();
}
