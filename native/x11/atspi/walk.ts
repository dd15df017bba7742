import { MAX_TREE_DEPTH, MAX_TREE_NODES } from '../../../app/desktop/tree.ts';
import type { NodeHandle, ReadOptions, TreeNode } from '../../../app/desktop/tree.ts';
import type { ChangeLog } from './changes.ts';
import type { Basics, Element } from './element.ts';
import { toBox } from './placement.ts';
import type { Placement } from './placement.ts';
import { checkedState, has, Role, roleName } from './vocabulary.ts';
import type { States } from './vocabulary.ts';

/** A spreadsheet claims a thousand million cells. Past these counts an element's children are left unread. */
const MAX_CHILDREN = 6000;
const MAX_CHILDREN_ON_SCREEN = 600;

const LABELLED_ROLES = new Set(['edit', 'combo box', 'spinner', 'slider', 'list', 'table', 'tree', 'check box']);

/** What is known of one window's toolkit. */
export interface Source extends Placement {
  readonly answersGetAll: boolean;
}

/** Where an element lives: its window, and whether it is web content, which is measured in device pixels. */
export interface Home {
  readonly windowId: string;
  readonly web: boolean;
}

export function handleOf({ reference }: Element, { windowId, web }: Home): NodeHandle {
  return [...reference, windowId, ...(web ? ['web'] : [])].join(' ');
}

export function parseHandle(handle: NodeHandle) {
  const [peer = '', path = '', windowId = '', web] = handle.split(' ');
  return { reference: [peer, path] as const, home: { windowId, web: web !== undefined } };
}

/** Toolkits keep a dropdown's choice in its entry, its own selection, its list's selection or its text. */
async function choiceOf(element: Element): Promise<string | undefined> {
  const [text, selected, parts] = await Promise.all([element.text(), element.selectedName(), element.children()]);
  const inside = await Promise.all(
    parts.map(async (part) =>
      (await part.role()) === Role.text ? { typed: await part.text() } : { chosen: await part.selectedName() },
    ),
  );
  const typed = inside.find((part) => part.typed !== undefined)?.typed;
  // U+FFFC stands for an embedded object.
  return (
    typed ?? selected ?? inside.find((part) => part.chosen !== undefined)?.chosen ?? text?.replaceAll('\uFFFC', '')
  );
}

function valueOf(element: Element, role: string): Promise<string | undefined> | undefined {
  if (role === 'edit' || role === 'spinner') return element.text();
  if (role === 'slider' || role === 'progress bar') return element.number();
  return role === 'combo box' ? choiceOf(element) : undefined;
}

/** One reading of a subtree. Every call that does not depend on another is in flight at once. */
export class Walk {
  private readonly seen = new Set<string>();
  private room = MAX_TREE_NODES;

  constructor(
    private readonly source: Source,
    private readonly options: ReadOptions,
    private readonly log: ChangeLog,
  ) {}

  async read(element: Element, home: Home, depth: number): Promise<TreeNode | undefined> {
    const states = await element.states();
    if (!states || has(states, 'defunct') || !this.exists(states)) return undefined;
    return this.describe(element, states, home, Math.min(depth, MAX_TREE_DEPTH));
  }

  /** UI Automation leaves out hidden elements, and keeps those that are only scrolled away. */
  private exists(states: States): boolean {
    return has(states, 'visible') || has(states, 'showing');
  }

  private shows(states: States): boolean {
    return has(states, this.source.reportsShowing ? 'showing' : 'visible');
  }

  private async describe(element: Element, states: States, parentHome: Home, depth: number) {
    const { origin, scale } = this.source;
    const [number, basics, extents] = await Promise.all([
      element.role(),
      element.basics(this.source.answersGetAll),
      element.extents(origin ? 'window' : 'screen'),
    ]);
    if (number === undefined) return undefined;
    const home = number === Role.webDocument ? { ...parentHome, web: true } : parentHome;
    const role = roleName(number, basics.name, states);
    const password = number === Role.password;
    const most = Math.min(this.room, this.options.onScreen ? MAX_CHILDREN_ON_SCREEN : MAX_CHILDREN);
    const truncated = depth > 0 && basics.childCount > most;
    // A password's children may spell it out.
    const descend = depth > 0 && basics.childCount > 0 && !truncated && !password;
    const reading = descend ? this.childrenOf(element, number, basics, home, depth - 1) : Promise.resolve([]);
    const [children, value, label, id] = await Promise.all([
      reading,
      password ? undefined : valueOf(element, role),
      LABELLED_ROLES.has(role) && !home.web && (!basics.name || number === Role.comboBox) ? element.label() : undefined,
      !basics.id && home.web && number !== Role.textRun ? element.attributes().then((all) => all.id) : basics.id,
    ]);
    const box = toBox(extents, { origin, scale: home.web ? 1 : scale });
    const checked = checkedState(number, states);
    const node: TreeNode = {
      handle: handleOf(element, home),
      role,
      name: (label || basics.name).trim(),
      id: id ?? '',
      help: basics.description || undefined,
      value,
      box,
      enabled: has(states, 'enabled') || has(states, 'sensitive'),
      visible: this.shows(states) && box !== undefined,
      focused: has(states, 'focused'),
      password,
      checked: checked === 'mixed' ? undefined : checked,
      mixed: checked === 'mixed' || undefined,
      selected: has(states, 'selectable') || has(states, 'selected') ? has(states, 'selected') : undefined,
      expanded: has(states, 'expandable') || has(states, 'expanded') ? has(states, 'expanded') : undefined,
      truncated: truncated || undefined,
      children,
    };
    this.log.handedOut(element, node.handle);
    return node;
  }

  private async childrenOf(parent: Element, role: number, { childCount }: Basics, home: Home, depth: number) {
    this.room -= childCount;
    // What a closed menu or a tab at the back holds is not there for the user.
    const onlyShowing = this.options.onScreen === true || role === Role.menu || role === Role.pageTab;
    const nodes = await Promise.all(
      (await parent.children()).map(async (child) => {
        const key = child.reference.join(' ');
        if (this.seen.has(key)) return undefined;
        this.seen.add(key);
        const states = await child.states();
        if (!states || has(states, 'defunct') || !(onlyShowing ? this.shows(states) : this.exists(states)))
          return undefined;
        return this.describe(child, states, home, depth);
      }),
    );
    return nodes.filter((node) => node !== undefined);
  }
}
