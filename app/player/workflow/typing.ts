import { toFrameBox } from '../../desktop/frame.ts';
import { flattenTree } from '../../desktop/tree.ts';
import type { TreeNode } from '../../desktop/tree.ts';
import { printKeyPress } from '../../flow/keys.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { literal } from '../../flow/template.ts';
import { capitalised } from '../../flow/words.ts';
import { parseKeySequence } from '../../flow/workflow/key-sequence.ts';
import { nameNode } from '../../locate/selectors/describe.ts';
import { sameValue } from '../../values/compare.ts';
import { exactly } from '../../values/reading.ts';
import { glyphKey } from '../../values/text.ts';
import { shortcut } from '../actions/clipboard.ts';
import { fill } from '../actions/fill.ts';
import { select } from '../actions/select.ts';
import { pressChord } from '../actions/shortcuts.ts';
import { type } from '../actions/type.ts';
import { isCompleted, partsToReadBack } from '../checks/read-back.ts';
import { blocked, Disturbed, failed } from '../halt.ts';
import { hideBox, redactIfCovered } from '../secrets/redaction.ts';
import type { Call } from '../run/run.ts';
import { aimAt, command, prepare } from './aim.ts';
import type { Aim } from './aim.ts';
import type { Context, Sought } from './context.ts';
import { clickOn, comesTo, literalTarget, noteInTree } from './pointing.ts';
import type { ActionOf } from './pointing.ts';
import { joined } from '../store/values.ts';
import { asTemplate } from './tokens.ts';
import type { Piece } from '../store/values.ts';

const FOCUS_LIMIT_MS = 1500;
const MAX_INTERRUPTIONS = 4;
const MAX_TYPINGS = 2;
/** A field this tall takes line breaks as text. */
const TALL = 60;

const takesText = ({ role }: TreeNode) => ['edit', 'spinner', 'combo box'].includes(role);
const hasFocus = (node: TreeNode) => flattenTree(node).some((inner) => inner.focused);

/** How much of its text a step had typed when it was interrupted, so that a retry does not type that part twice. */
const interrupted = new WeakMap<Call, { readonly action: object; readonly typed: number }>();

const isFocused = (context: Context, call: Call, aim: Aim) =>
  aim.inTree && comesTo(context, call, aim, '', hasFocus, 0);

async function takeFocus(context: Context, call: Call, sought: Sought, aim: Aim): Promise<void> {
  if (aim.seen) return clickOn(call, aim);
  const focused = () => comesTo(context, call, aim, 'to take the focus', hasFocus, FOCUS_LIMIT_MS);
  if ((await isFocused(context, call, aim)) || ((await prepare(call, aim, 'focus')) && (await focused()))) return;
  // A click on anything else would press it.
  if (takesText(aim.node)) await clickOn(call, await aimAt(context, call, sought, 'pointer'));
  if (!(await focused())) throw blocked('unclear', `${capitalised(aim.name)} did not take the keyboard focus.`);
}

export async function focus(context: Context, call: Call, sought: Sought): Promise<void> {
  const aim = await aimAt(context, call, sought, 'command');
  if (aim.seen && !takesText(aim.node))
    throw blocked(
      'needs-tree',
      `${capitalised(aim.name)} cannot be given the focus from the screen alone.`,
      'Use Click instead.',
    );
  if (!aim.isWindow) await takeFocus(context, call, sought, aim);
}

/** Keys meant for a field go to that field. For anything else they go to whatever has the focus. */
async function aimKeys(context: Context, call: Call, sought: Sought): Promise<Aim> {
  const aim = await aimAt(context, call, sought, 'keys');
  if (!takesText(aim.node) || aim.snapshot.focus.kind === 'popup' || (await isFocused(context, call, aim))) return aim;
  await takeFocus(context, call, sought, aim);
  // Taking the focus selects a field's content, or puts the caret in the middle of it.
  if (aim.seen || aim.node.password || (aim.node.value && !aim.node.value.includes('\n')))
    await call.gate.press({ key: 'End', modifiers: [] });
  return aim;
}

/** Whether the text is to be kept out of the trace, which it then is. */
async function concealIfSecret(
  call: Call,
  aim: Aim,
  field: TreeNode | undefined,
  pieces: readonly Piece[],
): Promise<boolean> {
  const { session } = call;
  const secrets = pieces
    .filter((piece) => piece.secretName ?? (field?.password && piece.isValue))
    .map((piece) => piece.text);
  for (const secret of field?.password ? [joined(pieces).trim(), ...secrets] : secrets) session.discoverSecret(secret);
  const isSecret = secrets.length > 0 || field?.password === true || session.privacy.holdsSecret(joined(pieces));
  const box = field?.box && toFrameBox(aim.snapshot.frame, field.box);
  if (box && isSecret) hideBox(call.win, aim.snapshot, box);
  else if (box) await redactIfCovered(call.run, aim.snapshot, [box], { text: joined(pieces) });
  return isSecret;
}

function refuseStrayKeys(aim: Aim, field: TreeNode | undefined, texts: readonly string[]): void {
  if ((field?.box?.height ?? 0) >= TALL || !texts.some((text) => /[\t\r\n]/.test(text))) return;
  throw blocked(
    'value',
    `A value for ${aim.name} holds a tab or a line break, which would leave the field or submit the form.`,
    'Take it out of the value.',
  );
}

async function focusedField(context: Context, call: Call, { scope }: Sought): Promise<TreeNode | undefined> {
  const fields = await context.elements(call, { scope, selector: '>> [role=edit|spinner]' }, 'all');
  return fields.find(({ node }) => node.focused)?.node;
}

export async function typeText(context: Context, call: Call, action: ActionOf<'TypeText'>): Promise<void> {
  const pieces = await context.tokens.pieces(action.text);
  const values = pieces.filter((piece) => piece.isValue).map((piece) => piece.text);
  const aim = await aimKeys(context, call, action);
  const field = takesText(aim.node) ? aim.node : aim.inTree ? await focusedField(context, call, action) : undefined;
  refuseStrayKeys(aim, field, values);
  const isSecret = await concealIfSecret(call, aim, field, pieces);
  if (!aim.inTree) return void (await type(call, { kind: 'type', text: asTemplate(pieces) }));
  if (isSecret && !field)
    throw blocked('unclear', 'The secret was not typed, because no field has the focus.', 'Select the field itself.');
  const characters = [...joined(pieces).normalize().replace(/\r\n?/g, '\n')];
  const earlier = interrupted.get(call);
  let typed = earlier?.action === action ? earlier.typed : 0;
  call.noteInput(isSecret ? 'Typed a secret' : `Typed "${joined(pieces)}"`);
  for (let interruptions = 1; typed < characters.length; interruptions++) {
    try {
      for (; typed < characters.length; typed++) await call.gate.type(characters[typed] ?? '');
    } catch (error) {
      interrupted.set(call, { action, typed });
      if (!(error instanceof Disturbed) || error.why !== 'covered' || interruptions === MAX_INTERRUPTIONS) throw error;
      call.degrade(`${error.message} Going on where the typing stopped`);
      await aimKeys(context, call, action);
    }
  }
  interrupted.delete(call);
  const text = joined(pieces);
  if (/[\t\r\n]/.test(text)) return call.session.entered.notePress({ before: aim.snapshot, replaces: false });
  if (
    isSecret ||
    field?.value === undefined ||
    text.trim() === '' ||
    (partsToReadBack(text).join() !== text.trim() && text.trim().length >= 3)
  )
    return;
  const typedIn = { ...aim, node: field, box: field === aim.node ? aim.box : field.box, name: nameNode(field) };
  const old = glyphKey(field.value);
  // It was added to what stood there, or replaced a part of it that was selected.
  const isAdded = (now: string) =>
    glyphKey(now).includes(glyphKey(text)) &&
    glyphKey(now)
      .split(glyphKey(text))
      .every((rest) => old.includes(rest));
  const holds = (now: string) =>
    sameValue(text, exactly(now)) || sameValue(field.value + text, exactly(now)) || isAdded(now);
  const shown = await awaitValue(context, call, typedIn, text, holds);
  if (shown === undefined) throw notHeld(typedIn);
  await noteInTree(call, typedIn, { kind: 'text', text: shown, shown, old: field.value }, true);
}

const notHeld = ({ name }: Aim) =>
  failed(
    'mistyped',
    `${capitalised(name)} does not hold what was typed.`,
    'The field may limit or change what it accepts.',
  );

/** Waits for the field to hold the typed text, deleting a completion as a person would. Gives its value then. */
async function awaitValue(
  context: Context,
  call: Call,
  aim: Aim,
  text: string,
  holds: (value: string) => boolean,
): Promise<string | undefined> {
  let value = '';
  const comesToValue = (test: (value: string) => boolean) =>
    comesTo(context, call, aim, 'to hold the value', (node) => test((value = node.value ?? '')));
  if (!(await comesToValue((now) => holds(now) || isCompleted(text, now)))) return undefined;
  if (holds(value)) return value;
  call.progress.log('The program completed the text, so the completion is deleted');
  await call.gate.press({ key: 'Delete', modifiers: [] });
  return (await comesToValue(holds)) ? value : undefined;
}

export async function pressKey(context: Context, call: Call, action: ActionOf<'PressKey'>): Promise<void> {
  const pieces = await context.tokens.pieces(action.key);
  const strokes = parseKeySequence(joined(pieces));
  const aim = await aimAt(context, call, action, 'keys');
  if (pieces.some((piece) => piece.secretName))
    throw blocked('value', 'PressKey does not take a secret.', 'Use TypeText.');
  if (aim.inTree && takesText(aim.node) && aim.snapshot.focus.kind !== 'popup')
    await takeFocus(context, call, action, aim);
  for (const stroke of strokes) {
    call.noteInput(typeof stroke === 'string' ? 'Press a key' : `Press ${printKeyPress(stroke)}`);
    if (typeof stroke === 'string') call.session.entered.forget(call.session.entered.focusedIn(call));
    await (typeof stroke === 'string' ? call.gate.type(stroke) : pressChord(call, stroke));
  }
}

/** Sets the value through the tree. A field that does not allow that, as in a web page, is typed into. */
export async function setValue(context: Context, call: Call, action: ActionOf<'SetValue'>): Promise<void> {
  const pieces = await context.tokens.pieces(action.value);
  const value = joined(pieces);
  const aim = await aimAt(context, call, action, 'command');
  const { node, seen } = aim;
  const isSecret = await concealIfSecret(call, aim, node, pieces);
  const choose = async (target: Target) =>
    void (await select(call, { kind: 'select', target, option: asTemplate(pieces) }, {}));
  if (seen && node.role === 'combo box') return choose(literalTarget(seen.target));
  if (seen && takesText(node))
    return fill(call, { kind: 'fill', target: literalTarget(seen.target), text: asTemplate(pieces) }, {});
  call.noteInput(isSecret ? `Set ${aim.name} to a secret` : `Set ${aim.name} to "${value}"`);
  const holds = (now: string) => sameValue(value, exactly(now));
  const entered = { kind: 'text', text: value, shown: value, old: node.value } as const;
  if (await command(call, aim, { kind: 'set-value', value })) {
    if (isSecret || node.value === undefined || call.gate.isCommit) return;
    if (!(await comesTo(context, call, aim, 'to hold the value', (now) => holds(now.value ?? '')))) throw notHeld(aim);
    return noteInTree(call, aim, entered);
  }
  if (!takesText(node)) throw blocked('unclear', `${capitalised(aim.name)} takes no value.`, 'Select a field.');
  if (node.role === 'combo box' && !node.children.some(takesText) && node.name) {
    return node.value === value ? undefined : choose({ kind: 'label', label: literal(node.name), noun: 'dropdown' });
  }
  refuseStrayKeys(aim, node, [value]);
  for (let typing = 1; typing <= MAX_TYPINGS; typing++) {
    if (typing > 1) {
      call.degrade('The field does not hold the value, so it is typed again');
      // After a popup, a page can give a field its focus back with no caret in it.
      await clickOn(call, await aimAt(context, call, action, 'pointer'));
    }
    await takeFocus(context, call, action, aim);
    await call.gate.press(shortcut('a'));
    await (value === '' ? call.gate.press({ key: 'Backspace', modifiers: [] }) : call.gate.type(value));
    if (node.password) return;
    if ((await awaitValue(context, call, aim, value, holds)) === undefined) continue;
    return isSecret ? undefined : noteInTree(call, aim, entered, true);
  }
  throw notHeld(aim);
}
