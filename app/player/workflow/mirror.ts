import { sameBox } from '../../desktop/geometry.ts';
import { flattenTree, MAX_TREE_DEPTH, withoutRepeats } from '../../desktop/tree.ts';
import type { NodeHandle, TreeNode, TreePort } from '../../desktop/tree.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import { TreeIndex } from '../../locate/selectors/match.ts';

/** Past this many changes, reading the window again is cheaper than fixing the copy. */
const MAX_PATCHES = 12;

function replace(node: TreeNode, fresh: TreeNode): TreeNode {
  if (node.handle === fresh.handle) return fresh;
  const children = node.children.map((child) => replace(child, fresh));
  return children.every((child, at) => child === node.children[at]) ? node : { ...node, children };
}

/** The copy of one window's tree. */
class WindowMirror {
  index?: TreeIndex;
  /** Set while the program announces its changes. */
  revision?: number;
  /** Counts whole readings, so that a caller can tell that one has just been made. */
  readings = 0;

  constructor(
    private readonly port: TreePort,
    public window: WindowInfo,
  ) {}

  async catchUp(window: WindowInfo): Promise<void> {
    const moved = !sameBox(window.box, this.window.box);
    this.window = window;
    if (!this.index || moved) return this.readAll();
    if (this.revision === undefined) return;
    const { revision, changed } = (await this.port.changes?.(this.index.root.handle, this.revision)) ?? {};
    const known = changed?.filter(({ handle }) => this.index?.find(handle));
    if (!known || known.length > MAX_PATCHES) return this.readAll();
    const rebuilt = new Set(known.flatMap(({ handle, below }) => (below ? [handle] : [])));
    const covered = (handle: NodeHandle) => this.index?.ancestorsOf(handle).some((above) => rebuilt.has(above.handle));
    for (const handle of new Set(known.map((change) => change.handle).filter((handle) => !covered(handle)))) {
      if (rebuilt.has(handle) || !(await this.reread(handle))) await this.heal(handle);
    }
    this.revision = revision;
  }

  /** The element alone, as it is now. Undefined when it has gone. */
  async reread(handle: NodeHandle): Promise<TreeNode | undefined> {
    const fresh = await this.port.read(handle, 0);
    const kept = this.index?.find(handle);
    return fresh && kept && this.patch({ ...fresh, children: kept.children, truncated: kept.truncated });
  }

  /** Reads again all below the element or, if it has gone, below its nearest live ancestor, which it gives. */
  async heal(handle: NodeHandle): Promise<NodeHandle | undefined> {
    const upwards = [handle, ...(this.index?.ancestorsOf(handle) ?? []).map((node) => node.handle)];
    for (const candidate of upwards.slice(0, -1)) {
      const fresh = await this.port.read(candidate, MAX_TREE_DEPTH);
      // What has been cut out of the window may still answer, but is no longer shown.
      if (fresh && (fresh.visible || !this.index?.find(candidate)?.visible)) return this.patch(fresh).handle;
    }
    await this.readAll();
    return this.index?.root.handle;
  }

  async readAll(): Promise<void> {
    const handle = await this.port.rootOf(this.window);
    const changes = handle === undefined ? undefined : await this.port.changes?.(handle);
    const root = handle === undefined ? undefined : await this.port.read(handle, MAX_TREE_DEPTH);
    this.index = root && !isOpaque(root) ? new TreeIndex(root) : undefined;
    this.revision = changes?.revision;
    this.readings++;
  }

  private patch(fresh: TreeNode): TreeNode {
    this.index &&= new TreeIndex(replace(this.index.root, fresh));
    return fresh;
  }
}

/** A remote session's client has a tree, but it is one blank pane in a frame. */
function isOpaque(root: TreeNode): boolean {
  const content = root.children.filter((child) => child.role !== 'title bar').flatMap(flattenTree);
  return content.every((node) => ['pane', 'window', 'scroll bar'].includes(node.role));
}

/** The node that stands for a window by itself. */
export function windowNode({ id, title, kind, box, minimized }: WindowInfo): TreeNode {
  const role = { main: 'window', dialog: 'dialog', popup: 'pane' }[kind];
  const states = { enabled: true, visible: !minimized, focused: false, password: false };
  return { handle: `window ${id}`, role, name: title, id: '', box, ...states, children: [] };
}

/** One window and its dialogs and popups, as one tree. */
export interface FamilyTree {
  readonly index: TreeIndex;
  /** Those that have no tree, and stand in it as bare nodes. */
  readonly treeless: readonly WindowInfo[];
  /** Whether changes are being announced, so that nothing new can be missing from the copy. */
  readonly watched: boolean;
  readonly readings: number;
  windowOf(handle: NodeHandle): WindowInfo;
}

/** The shadow DOM: copies of the windows' trees, kept current by what their programs announce. */
export class Mirrors {
  private readonly mirrors = new Map<string, WindowMirror>();
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(private readonly port: TreePort) {}

  /** A call that outlived its step's deadline must not patch the copy under the next one. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.lastTurn.then(work, work);
    this.lastTurn = turn;
    return turn;
  }

  forgetAllBut(windows: readonly WindowInfo[]): void {
    for (const id of this.mirrors.keys()) if (!windows.some((window) => window.id === id)) this.mirrors.delete(id);
  }

  async catchUp(family: readonly WindowInfo[]): Promise<void> {
    await Promise.all(family.map((window) => this.of(window).catchUp(window)));
  }

  of(window: WindowInfo): WindowMirror {
    const mirror = this.mirrors.get(window.id) ?? new WindowMirror(this.port, window);
    this.mirrors.set(window.id, mirror);
    return mirror;
  }

  /** Dialogs are the children of the window that owns them, as in UI Automation. */
  treeOf(root: WindowInfo, family: readonly WindowInfo[]): FamilyTree {
    const owners = new Map<NodeHandle, WindowInfo>();
    const ownerOf = (window: WindowInfo) =>
      family.find((other) => other.id === window.ownerId && other !== window) ?? root;
    const graft = (window: WindowInfo): TreeNode => {
      const own = this.of(window).index?.root ?? windowNode(window);
      const owned = family.filter((other) => other.id !== root.id && ownerOf(other).id === window.id).reverse();
      const dialogs = owned
        .filter((other) => other.kind !== 'popup')
        .map(graft)
        .filter((node) => !this.of(window).index?.find(node.handle));
      const popups = withoutRepeats(own, owned.filter((other) => other.kind === 'popup').map(graft));
      const bare = windowNode(window);
      // The selector that names a window sees the same role and title whether or not it has a tree.
      const identity =
        window.kind === 'popup' ? {} : { role: own.role === 'dialog' ? own.role : bare.role, name: window.title };
      owners.set(own.handle, window);
      return { ...own, ...identity, children: [...own.children, ...dialogs, ...popups] };
    };
    const index = new TreeIndex(graft(root));
    const mirrors = family.map((window) => this.of(window));
    return {
      index,
      treeless: family.filter((window) => !this.of(window).index),
      watched: mirrors.every((mirror) => !mirror.index || mirror.revision !== undefined),
      readings: mirrors.reduce((sum, mirror) => sum + mirror.readings, 0),
      windowOf: (handle) =>
        [handle, ...index.ancestorsOf(handle).map((node) => node.handle)].flatMap(
          (each) => owners.get(each) ?? [],
        )[0] ?? root,
    };
  }
}
