import { dialogOver } from '../../screen/layers.ts';
import { toFrameBox } from '../../desktop/frame.ts';
import { centreOf, contains, encloses, intersection } from '../../desktop/geometry.ts';
import type { ScreenBox } from '../../desktop/geometry.ts';
import type { TreeCommand, TreeNode } from '../../desktop/tree.ts';
import { describeWindow, familyOf } from '../../desktop/window-family.ts';
import { didYouMean } from '../../flow/suggest.ts';
import { capitalised } from '../../flow/words.ts';
import { choosesOne, printSelector } from '../../flow/workflow/selector.ts';
import type { Selector } from '../../flow/workflow/selector.ts';
import type { Located } from '../../locate/place.ts';
import { nameNode } from '../../locate/selectors/describe.ts';
import { describeDialog } from '../window/dialogs.ts';
import { blocked, Disturbed, Halt, notResponding } from '../halt.ts';
import { Obstacles } from '../search/obstacles.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { AnchorScope } from './anchors.ts';
import type { Context, Sought } from './context.ts';
import type { Element, Finding } from './finder.ts';
import { abortable, isSilence } from './patience.ts';

const MAX_CANDIDATES = 20;
const MAX_BEGINNINGS = 4;
/** These may be drawn in a popup window, though the tree lists them under their menu bar or dropdown. */
const POPUP_ROLES = new Set(['menu', 'menu item', 'list', 'list item', 'data item', 'tool tip', 'text']);
/** These hide whatever of their content lies outside them. */
const CLIPPING_ROLES = new Set(['window', 'dialog', 'document', 'list', 'tree', 'table', 'pane']);

/** How the element is to be reached, which decides what stands in the way. */
export type Reach = 'pointer' | 'hover' | 'keys' | 'command' | 'any';

export interface Aim extends Element {
  /** The part of it that shows. */
  readonly box?: ScreenBox;
  readonly snapshot: Snapshot;
  readonly name: string;
}

/** Gives a command through the tree. False when the element does not support it, and then nothing was sent. */
export async function command(call: Call, { node, window, inTree }: Element, order: TreeCommand): Promise<boolean> {
  if (!inTree) return false;
  const { gate } = call;
  const { sent } = gate;
  const known = call.win.lastCapture?.family ?? [];
  const done = await abortable(call, gate.command(node.handle, order)).catch(async (error: unknown) => {
    if (!isSilence(error)) throw error;
    // A command that opens a modal dialog may return only when that closes.
    const family = familyOf(call.win.root, await call.session.engine.desktop.windows.list());
    if (family.some(({ id, kind }) => kind === 'dialog' && !known.some((old) => old.id === id))) return true;
    throw notResponding(describeWindow(window));
  });
  if (done) call.win.expectChange();
  else gate.sent = sent;
  if (!done && !(await call.session.engine.desktop.tree.read(node.handle, 0))) throw rebuilt(node);
  return done;
}

export const rebuilt = (node: TreeNode) => new Disturbed('missing', `The program rebuilt ${nameNode(node)}.`);

/** For an action that sets a state and verifies it, so that beginning again does no harm. */
export async function untilUndisturbed(call: Call, action: () => Promise<void>): Promise<void> {
  for (let beginning = 1; ; beginning++) {
    try {
      return await action();
    } catch (error) {
      const isSentCommit = call.gate.beforeSending !== undefined && call.gate.sent;
      if (!(error instanceof Disturbed) || isSentCommit || beginning === MAX_BEGINNINGS) throw error;
      call.degrade(`${error.message} Beginning the step again`);
    }
  }
}

/** Scrolling and focusing change no data, so they are not the sending of a commit. */
export async function prepare(call: Call, element: Element, kind: 'focus' | 'scroll-into-view'): Promise<boolean> {
  const { gate } = call;
  const { sent, beforeSending } = gate;
  gate.beforeSending = undefined;
  try {
    return await command(call, element, { kind });
  } finally {
    Object.assign(gate, { sent, beforeSending });
  }
}

function showingPart(
  { node, isWindow, window }: Element,
  { tree }: Finding,
  snapshot: Snapshot,
): ScreenBox | undefined {
  if (isWindow) return node.box ?? window.box;
  const { box } = node;
  if (!box || !node.visible) return undefined;
  if (
    POPUP_ROLES.has(node.role) &&
    snapshot.family.some((member) => member.kind === 'popup' && contains(member.box, centreOf(box)))
  )
    return box;
  const own = tree.index
    .ancestorsOf(node.handle)
    .filter((above) => tree.windowOf(above.handle) === window && CLIPPING_ROLES.has(above.role));
  const frames = [window.box, ...own.flatMap((above) => above.box ?? [])];
  return frames.reduce<ScreenBox | undefined>((part, frame) => part && intersection(part, frame), box);
}

/** A dialog that is drawn inside the window, over the element. */
function overlayOn({ node, box, name, window, seen }: Aim, { tree }: Finding): Halt | undefined {
  if (seen && dialogOver(seen.snapshot, seen.place.box))
    return blocked('dialog', `A dialog is in the way of ${name}.`, 'Add a recovery handler for it.');
  const own = new Set([node, ...tree.index.ancestorsOf(node.handle)].map(({ handle }) => handle));
  const covers = (other: TreeNode) => other.visible && other.box && box && contains(other.box, centreOf(box));
  const overlay = tree.index.nodes.find(
    (other) =>
      other.role === 'dialog' && covers(other) && !own.has(other.handle) && tree.windowOf(other.handle) === window,
  );
  return overlay && blocked('dialog', `The ${nameNode(overlay)} lies over ${name}.`, 'Add a recovery handler for it.');
}

class Aiming {
  private scrolled = false;
  private readonly obstacles: Obstacles;
  private last?: { snapshot: Snapshot; nodes: readonly TreeNode[]; aim?: Aim };

  constructor(
    private readonly context: Context,
    private readonly call: Call,
    private readonly scopeOf: () => Promise<AnchorScope | Halt>,
    private readonly selector: Selector,
    private readonly reach: Reach,
  ) {
    this.obstacles = new Obstacles(call);
  }

  async aim(): Promise<Aim> {
    const sought = printSelector(this.selector);
    try {
      const aim = await this.call.progress.until(sought, () => this.probe());
      if (aim) return aim;
      throw this.obstacles.current ?? blocked('missing', `Nothing fits ${sought}.`);
    } finally {
      if (this.last) await this.call.decide(sought, this.located(this.last), this.last.snapshot);
    }
  }

  private async probe(): Promise<Aim | undefined> {
    const outcome = await this.attempt();
    this.obstacles.note(outcome instanceof Halt ? outcome : undefined);
    this.obstacles.giveUpIfLasting();
    return outcome instanceof Halt ? undefined : outcome;
  }

  private async attempt(): Promise<Aim | Halt> {
    const { call, selector, reach } = this;
    const scope = await this.scopeOf();
    if (scope instanceof Halt) return scope;
    const win = call.run.lock(scope.window);
    const usesPointer = reach === 'pointer' || reach === 'hover';
    // A command does not queue behind input events, so it could overtake a click that is still pending.
    const before = await (reach === 'keys' ? win.snapshot(call.progress) : win.settledSnapshot(call.progress));
    const finding = await this.context.finder.find(call, scope, selector, 'only');
    const { elements, twins } = finding;
    const [element] = elements;
    const snapshot = element?.seen?.snapshot ?? before;
    this.last = { snapshot, nodes: twins?.nodes ?? elements.map(({ node }) => node) };
    if (twins) return this.ambiguous(`the anchor "${twins.anchor}"`, twins.nodes);
    if (!element) return this.missing(finding, snapshot);
    const isStar = selector.every((step) => step.predicates.length === 0);
    if (elements.length > 1 && !choosesOne(selector) && !isStar)
      return this.ambiguous(printSelector(selector), this.last.nodes);
    const aim = { ...element, snapshot, box: showingPart(element, finding, snapshot), name: nameNode(element.node) };
    this.last.aim = aim;
    return (await this.obstacleTo(aim)) ?? (usesPointer ? overlayOn(aim, finding) : undefined) ?? aim;
  }

  private ambiguous(what: string, nodes: readonly TreeNode[]): Halt {
    const some = nodes.slice(0, 4).map(nameNode).join(', ');
    return blocked(
      'ambiguous',
      `${nodes.length} elements fit ${what}: ${some}.`,
      'Narrow the selector, or choose one with :nth(0).',
    );
  }

  private missing({ tree }: Finding, snapshot: Snapshot): Halt {
    const name = this.selector.at(-1)?.predicates.find(({ attribute }) => attribute === 'name')?.values[0];
    const names = [
      ...tree.index.nodes.map((node) => node.name),
      ...snapshot.scene.lines.map((line) => line.text),
    ].filter((other) => other && other !== name);
    const reason = `Nothing in ${describeWindow(snapshot.root)} fits ${printSelector(this.selector)}.${name ? didYouMean(name, names) : ''}`;
    return (
      this.dialogInFront(snapshot, undefined)?.adding(reason) ??
      blocked('missing', reason, 'Try the selector with "reprise tree --selector".')
    );
  }

  private dialogInFront(snapshot: Snapshot, aim: Aim | undefined): Halt | undefined {
    const { focus, root } = snapshot;
    if (focus.kind !== 'dialog' || focus.id === root.id || focus.id === aim?.window.id || aim?.window.kind === 'popup')
      return undefined;
    const mayTakeIt = !aim || (aim.isWindow && this.reach === 'keys');
    if (mayTakeIt && this.context.finder.noticed.has(focus.id)) return undefined;
    const halt = blocked(
      'dialog',
      `A dialog is in the way: ${describeDialog(snapshot, focus)}.`,
      'Add a recovery handler for it, or a step that expects it.',
    );
    return aim ? halt : new Halt('blocked', 'missing', halt.message, halt.advice);
  }

  private async obstacleTo(aim: Aim): Promise<Halt | undefined> {
    const { reach, call } = this;
    const { node, snapshot, box, name } = aim;
    if (reach === 'any') return undefined;
    const dialog = this.dialogInFront(snapshot, aim);
    if (dialog) return dialog;
    if (!node.enabled && reach !== 'hover')
      return blocked(
        'disabled',
        `${capitalised(name)} is disabled.`,
        'Something that it needs may be missing from the form.',
      );
    if (reach === 'keys' || reach === 'command') return undefined;
    const isCut = !box || (node.box && !encloses(box, node.box) && !contains(box, centreOf(node.box)));
    if (isCut && !this.scrolled) {
      this.scrolled = true;
      if (await prepare(call, aim, 'scroll-into-view'))
        return blocked('missing', `${capitalised(name)} is being scrolled into view.`);
    }
    if (!box)
      return blocked('missing', `${capitalised(name)} is not on the screen.`, 'Use Invoke, or scroll to it first.');
    const top = snapshot.family.find((member) => contains(member.box, centreOf(box)));
    if (!top || top.id === aim.window.id || (top.kind === 'popup' && POPUP_ROLES.has(node.role))) return undefined;
    // A tooltip goes when the pointer leaves what it explains.
    if (top.kind === 'popup' && top.id !== snapshot.focus.id)
      await call.gate.move({ x: aim.window.box.x + 2, y: aim.window.box.y + 2 });
    return blocked(
      top.kind === 'dialog' ? 'dialog' : 'covered',
      `${capitalised(describeWindow(top))} lies over ${name}.`,
    );
  }

  private located({ snapshot, nodes, aim }: NonNullable<Aiming['last']>): Located {
    if (aim?.seen && !this.obstacles.current) return aim.seen.place;
    const lost = this.obstacles.current?.message;
    const candidates = nodes.slice(0, MAX_CANDIDATES).flatMap((node) =>
      node.box
        ? [
            {
              box: toFrameBox(snapshot.frame, node.box),
              text: nameNode(node),
              source: 'tree',
              score: 1,
              lost,
            } as const,
          ]
        : [],
    );
    if (!aim || lost)
      return { status: nodes.length > 1 ? 'ambiguous' : 'missing', reason: lost ?? '', candidates, notes: [] };
    const box = toFrameBox(snapshot.frame, aim.box ?? aim.window.box);
    return { status: 'found', point: centreOf(box), box, source: 'tree', degraded: false, candidates, notes: [] };
  }
}

/** Waits until exactly one element fits and can be reached, with its window in front. Otherwise it halts the step. */
export async function aimAt(context: Context, call: Call, { scope, selector }: Sought, reach: Reach): Promise<Aim> {
  return aimWithin(
    context,
    call,
    () => context.anchors.scopeOf(scope, call),
    await context.tokens.selector(selector),
    reach,
  );
}

export function aimWithin(
  context: Context,
  call: Call,
  scopeOf: () => Promise<AnchorScope | Halt>,
  selector: Selector,
  reach: Reach,
): Promise<Aim> {
  return new Aiming(context, call, scopeOf, selector, reach).aim();
}
