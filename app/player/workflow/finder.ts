import { toFrameBox } from '../../desktop/frame.ts';
import { centreOf, contains } from '../../desktop/geometry.ts';
import type { TreeNode, TreePort } from '../../desktop/tree.ts';
import { describeWindow, familyOf } from '../../desktop/window-family.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import { choosesOne, printSelector } from '../../flow/workflow/selector.ts';
import type { Selector } from '../../flow/workflow/selector.ts';
import { selectOnScene } from '../../locate/selectors/on-scene.ts';
import type { NeedsTree, SceneMatch } from '../../locate/selectors/on-scene.ts';
import { blocked } from '../halt.ts';
import { rivalOutOfView } from '../lists/rivals.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { AnchorScope } from './anchors.ts';
import { Mirrors } from './mirror.ts';
import type { FamilyTree } from './mirror.ts';
import { patiently } from './patience.ts';
import { searchTree } from './tree-search.ts';
import type { Need, TreeSearch } from './tree-search.ts';

export interface Element {
  readonly node: TreeNode;
  /** The window, dialog or popup that it is in. */
  readonly window: WindowInfo;
  /** Whether it is that window itself. */
  readonly isWindow: boolean;
  /** Whether commands can be given to it through a tree. */
  readonly inTree: boolean;
  /** Present when it was found in the pixels. */
  readonly seen?: Omit<SceneMatch, 'node'> & { readonly snapshot: Snapshot };
}

export interface Finding extends Pick<TreeSearch, 'tree' | 'twins'> {
  readonly elements: readonly Element[];
  /** Present when pixels were searched: the snapshot, and the same search in another. */
  readonly drawn?: { readonly snapshot: Snapshot; find(snapshot: Snapshot): Promise<Element[]> };
}

/** Finds elements in a window's tree or, where it has none, in its pixels. One serves a run and its subflows. */
export class Finder {
  /** Dialogs that the workflow has seen. Keys meant for a window may go to these. */
  readonly noticed = new Set<string>();
  /** The tree that was last searched. */
  last?: { readonly window: WindowInfo; readonly tree: FamilyTree };
  private readonly mirrors: Mirrors;

  constructor(readonly port: TreePort) {
    this.mirrors = new Mirrors(port);
  }

  async find(call: Call, scope: AnchorScope, selector: Selector, need: Need): Promise<Finding> {
    for (;;) {
      const found = await this.findOnce(call, scope, selector, need);
      if (!('needsTree' in found)) {
        for (const { window } of found.elements) this.noticed.add(window.id);
        return found;
      }
      // A program that has just started may not have published its tree yet.
      const lack = `${describeWindow(scope.window)} has no accessibility tree`;
      if (call.progress.remainingMs === 0) {
        throw blocked(
          'needs-tree',
          `${lack}, and ${printSelector(selector)} cannot be found from the screen alone: ${found.needsTree}.`,
          'Select by role and name.',
        );
      }
      call.progress.log(`Waiting, because ${lack}`);
      await call.progress.pause(100);
    }
  }

  private async findOnce(call: Call, scope: AnchorScope, selector: Selector, need: Need): Promise<Finding | NeedsTree> {
    const { mirrors } = this;
    const { desktop } = call.session.engine;
    const tab = scope.links.find((link) => link.binding.tab)?.binding.tab;
    const { tree, matches, twins, family } = await patiently(call, describeWindow(scope.window), () =>
      mirrors.inTurn(async () => {
        // Only the tab in front is in the browser's tree.
        if (tab) await desktop.browser.showTab(tab.id);
        const windows = await desktop.windows.list();
        const window = windows.find(({ id }) => id === scope.window.id) ?? scope.window;
        const members = familyOf(window, windows.includes(window) ? windows : [window]);
        mirrors.forgetAllBut(windows);
        return { ...(await searchTree(mirrors, members, { ...scope, window }, selector, need)), family: members };
      }),
    );
    this.last = { window: scope.window, tree };
    if (matches.length === 0) return this.findInPixels(call, scope, selector, { tree, family, need });
    const elements = matches.map(({ node }) => {
      const window = tree.windowOf(node.handle);
      const own = mirrors.of(window).index?.root;
      return { node, window, isWindow: !own || own.handle === node.handle, inTree: own !== undefined };
    });
    return { tree, twins, elements };
  }

  private async findInPixels(
    call: Call,
    scope: AnchorScope,
    selector: Selector,
    { tree, family, need }: { tree: FamilyTree; family: readonly WindowInfo[]; need: Need },
  ): Promise<Finding | NeedsTree> {
    const path = [...scope.links.flatMap((link) => link.selector), ...selector];
    const { index } = tree;
    const nothing = { tree, elements: [] };
    // The longest start of the path that leads to a window says where to look for the rest.
    let taken = path.length;
    let origin: TreeNode | undefined;
    while (!origin && taken-- > 0) origin = index.select(path.slice(0, taken))[0]?.node;
    const rest = path.slice(taken);
    if (!origin || rest[0]?.axis === 'self') return nothing;
    const below = new Set(
      index
        .select([{ axis: 'descendant', predicates: [], climb: 0 }], origin.handle)
        .map(({ node }) => tree.windowOf(node.handle).id),
    );
    const start = tree.windowOf(origin.handle);
    const blind = tree.treeless.filter(
      ({ id, kind }) => id === start.id || (below.has(id) && (kind !== 'popup' || tree.treeless.includes(start))),
    );
    const [only, ...others] = blind;
    if (!only) return nothing;
    const win = call.run.lock(scope.window);
    const snapshot = await win.settledSnapshot(call.progress);
    const isWhole = others.length > 0 || only.id === scope.window.id;
    const select = (page: Snapshot) =>
      selectOnScene(rest, page, isWhole ? undefined : toFrameBox(page.frame, only.box));
    const elementsOf = (matches: readonly SceneMatch[], page: Snapshot): Element[] =>
      matches.flatMap(({ node, ...match }) => {
        const window = family.find(({ box }) => node.box && contains(box, centreOf(node.box)));
        return window && blind.includes(window)
          ? [{ node, window, isWindow: false, inTree: false, seen: { ...match, snapshot: page } }]
          : [];
      });
    const find = async (page: Snapshot) => {
      const matches = await select(page);
      return 'needsTree' in matches ? [] : elementsOf(matches, page);
    };
    const seen = await select(snapshot);
    if ('needsTree' in seen) return blind.includes(start) ? seen : nothing;
    const [match, second] = seen;
    if (need === 'only' && match && !second && !choosesOne(selector)) {
      const rival = await rivalOutOfView(call, { target: match.target, purpose: 'act' }, snapshot, match.place);
      if (rival.kind === 'twin') throw rival.halt;
      if (rival.kind === 'better')
        throw blocked('ambiguous', `A row out of view fits ${printSelector(selector)} better.`, 'Scroll to it first.');
      if (rival.hasLooked) return { tree, elements: await find(await win.settledSnapshot(call.progress)) };
    }
    return { tree, elements: elementsOf(seen, snapshot), drawn: { snapshot, find } };
  }
}
