import { toFrame, toFrameBox, toScreen } from '../../desktop/frame.ts';
import { centreOf, contains } from '../../desktop/geometry.ts';
import type { ScreenPoint } from '../../desktop/geometry.ts';
import type { TreeNode } from '../../desktop/tree.ts';
import { describeWindow } from '../../desktop/window-family.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { literal } from '../../flow/template.ts';
import { capitalised } from '../../flow/words.ts';
import type { WorkflowAction } from '../../flow/workflow/model.ts';
import { holdsSeveralLines } from '../../screen/inputs/inner-labels.ts';
import { isFieldNode } from '../../screen/tree.ts';
import { setChecked } from '../actions/checkbox.ts';
import { clickAt as clickPoint } from '../actions/pointing.ts';
import type { Click } from '../actions/pointing.ts';
import { beforePress } from '../entered/before-press.ts';
import type { EnteredValue } from '../entered/entry.ts';
import { blocked, failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { aimAt, command, prepare, rebuilt } from './aim.ts';
import type { Aim } from './aim.ts';
import type { Context, Sought } from './context.ts';
import { patiently } from './patience.ts';

export type ActionOf<Type extends WorkflowAction['type']> = Extract<WorkflowAction, { type: Type }>;

const STATE_LIMIT_MS = 3000;
/** For these a click does what invoking does. A list item, say, is selected by one and opened by the other. */
const PRESSED_ROLES = new Set(['button', 'link', 'menu item']);

const middleOf = ({ seen, box, window }: Aim): ScreenPoint =>
  seen ? toScreen(seen.snapshot.frame, seen.place.point) : centreOf(box ?? window.box);

export async function clickOn(call: Call, aim: Aim, kind: Click = 'single', point = middleOf(aim)): Promise<void> {
  const { snapshot, seen, box, isWindow, node, name } = aim;
  const target = seen?.place ?? { box: box && !isWindow ? toFrameBox(snapshot.frame, box) : undefined };
  call.session.entered.blur();
  await clickPoint(
    call,
    snapshot,
    toFrame(snapshot.frame, point),
    kind,
    { ...target, isField: isFieldNode(node) },
    name,
  );
}

/** A click that is the step's own action, and so may send what was entered. */
export async function pressOn(call: Call, aim: Aim, kind: Click = 'single', point = middleOf(aim)): Promise<void> {
  if (!isFieldNode(aim.node))
    await beforePress(call, aim.snapshot, toFrame(aim.snapshot.frame, point), aim.node.role === 'tab item');
  await clickOn(call, aim, kind, point);
}

export async function click(context: Context, call: Call, sought: Sought, kind: Click): Promise<void> {
  await pressOn(call, await aimAt(context, call, sought, 'pointer'), kind);
}

export async function clickAt(context: Context, call: Call, action: ActionOf<'ClickAt'>): Promise<void> {
  const aim = await aimAt(context, call, action, 'pointer');
  const { x, y, width, height } = aim.node.box ?? aim.window.box;
  const along = (start: number, length: number, percent: number) => start + Math.round(((length - 1) * percent) / 100);
  const point = { x: along(x, width, action.x_pct), y: along(y, height, action.y_pct) };
  if (!aim.box || !contains(aim.box, point))
    throw blocked('missing', `That point of ${aim.name} is not on the screen.`, 'Scroll to it first.');
  await pressOn(call, aim, action.kind === 'left' ? 'single' : action.kind, point);
}

export async function hover(context: Context, call: Call, sought: Sought): Promise<void> {
  const aim = await aimAt(context, call, sought, 'hover');
  call.noteInput(`Hover over ${aim.name}`, toFrame(aim.snapshot.frame, middleOf(aim)));
  await call.gate.move(middleOf(aim));
}

const unsupported = (aim: Aim, what: string) =>
  blocked('unclear', `${capitalised(aim.name)} cannot be ${what}.`, 'Use Click instead.');

/** Where there is no tree, a click is the only way to invoke something. It is the better way where invoking blocks. */
export async function invoke(context: Context, call: Call, sought: Sought): Promise<void> {
  const aim = await aimAt(context, call, sought, 'command');
  if (aim.seen) return pressOn(call, aim);
  if (aim.node.invokeBlocks && aim.box && PRESSED_ROLES.has(aim.node.role))
    return click(context, call, sought, 'single');
  await beforePress(call, aim.snapshot, toFrame(aim.snapshot.frame, middleOf(aim)), aim.node.role === 'tab item');
  call.noteInput(`Invoke ${aim.name}`);
  if (!(await command(call, aim, { kind: 'invoke' })) && !(await command(call, aim, { kind: 'select' })))
    throw unsupported(aim, 'invoked');
  call.gate.afterSending?.();
}

export async function scrollIntoView(context: Context, call: Call, sought: Sought): Promise<void> {
  const aim = await aimAt(context, call, sought, 'any');
  // Most toolkits scroll to what takes the focus.
  const asked =
    (await prepare(call, aim, 'scroll-into-view')) || aim.box !== undefined || (await prepare(call, aim, 'focus'));
  if (!asked)
    throw blocked('unclear', `${capitalised(aim.name)} cannot be scrolled to.`, 'Scroll with PressKey instead.');
}

/** Waits until the element, read again, passes the test. */
export async function comesTo(
  context: Context,
  call: Call,
  aim: Aim,
  awaited: string,
  test: (node: TreeNode) => boolean,
  limitMs = STATE_LIMIT_MS,
): Promise<boolean> {
  const passes = async () => {
    const node = await patiently(call, describeWindow(aim.window), () => context.finder.port.read(aim.node.handle, 1));
    if (!node) throw rebuilt(aim.node);
    return test(node);
  };
  return (await call.progress.until(`${aim.name} ${awaited}`, passes, limitMs)) ?? false;
}

/** The element holds this value, so it is read again before the commit. */
export async function noteInTree(call: Call, aim: Aim, value: EnteredValue, wasTyped = false): Promise<void> {
  const snapshot = await call.win.snapshot(call.progress);
  const box = toFrameBox(snapshot.frame, aim.box ?? aim.window.box);
  const into = aim.box && !holdsSeveralLines(snapshot.scene, box) ? 'field' : 'other field';
  const typing = wasTyped ? ({ before: aim.snapshot, into } as const) : undefined;
  await call.session.entered.note(call, { name: aim.name, value, snapshot, place: { box, node: aim.node }, typing });
}

export async function setToggle(context: Context, call: Call, action: ActionOf<'SetToggle'>): Promise<void> {
  const aim = await aimAt(context, call, action, 'command');
  if (aim.seen)
    return setChecked(call, { kind: 'set-checked', target: literalTarget(aim.seen.target), checked: action.state }, {});
  const wanted = action.state ? 'checked' : 'unchecked';
  if (aim.node.checked === action.state) return call.progress.log(`It is already ${wanted}`);
  if (aim.node.checked === undefined && !aim.node.mixed) throw unsupported(aim, 'toggled');
  let { checked } = aim.node;
  // A box that can be partly checked may need a second toggle.
  for (let toggles = call.gate.isCommit ? 1 : 2; toggles > 0; toggles--) {
    const before = checked;
    call.noteInput(`Toggle ${aim.name}`);
    if (!(await command(call, aim, { kind: 'toggle' }))) throw unsupported(aim, 'toggled');
    if (!(await comesTo(context, call, aim, `to be ${wanted}`, (node) => (checked = node.checked) !== before))) break;
    if (checked === action.state) return noteInTree(call, aim, { kind: 'toggle', checked });
  }
  throw failed('no-response', `${capitalised(aim.name)} was toggled, but is not ${wanted}.`);
}

export async function expandOrCollapse(
  context: Context,
  call: Call,
  action: ActionOf<'ExpandCollapse'>,
): Promise<void> {
  const aim = await aimAt(context, call, action, 'command');
  const isOpen =
    aim.node.expanded ??
    (aim.seen
      ? aim.snapshot.family.some(({ kind }) => kind === 'popup')
      : aim.node.children.some(
          (child) =>
            child.visible && (child.role !== 'menu' || child.children.length > 0) && child.role.startsWith('menu'),
        ));
  const hasPopup = ['combo box', 'menu item'].includes(aim.node.role);
  if (aim.seen && !hasPopup)
    throw blocked('needs-tree', `Whether ${aim.name} is open cannot be seen on the screen.`, 'Use Click instead.');
  if (isOpen === (action.state === 'expand')) return call.progress.log(`It is already ${isOpen ? 'open' : 'closed'}`);
  call.noteInput(`${capitalised(action.state)} ${aim.name}`);
  if (hasPopup && isOpen) return call.gate.press({ key: 'Escape', modifiers: [] });
  if (aim.seen) return clickOn(call, aim);
  if (!(await command(call, aim, { kind: action.state }))) throw unsupported(aim, 'opened or closed');
}

/** The same target, with nothing in its words that a sentence would fill in. */
export function literalTarget(target: Target & { kind: 'label' }): Target {
  const { label, within } = target;
  return {
    ...target,
    label: literal(label),
    within: within && { ...within, containing: within.containing.map(literal) },
  };
}
