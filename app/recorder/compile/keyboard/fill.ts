import { centreOf, contains, grow, intersection } from '../../../desktop/geometry.ts';
import type { ScreenBox } from '../../../desktop/geometry.ts';
import { same } from '../../../flow/same.ts';
import { isSecretLabel } from '../../../flow/secrets/secret-labels.ts';
import { typedInto } from '../../../locate/sentence.ts';
import { holdsSeveralLines } from '../../../screen/inputs/inner-labels.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import { isChord } from '../../capture/gestures.ts';
import type { Gesture, Keystroke } from '../../capture/gestures.ts';
import { ActionEffects } from '../outcome/effects.ts';
import { aimAt, aimOf, labelOf, nounOf, shownAt } from '../targets/aim.ts';
import type { PointedTarget } from '../targets/aim.ts';
import { findEcho } from './echo.ts';
import type { Echo } from './echo.ts';
import { wentIntoPassword } from '../targets/elements.ts';
import type { Entry, Meaning } from '../entry.ts';
import { sameWindows } from '../screenshot-reader.ts';
import { revealsText, holds, keptOldText } from '../targets/legibility.ts';
import { edits, holdsUnreadPaste, typedBy, writes } from './line-editor.ts';
import { evidenceOf } from '../targets/evidence.ts';
import type { CompileContext } from '../context.ts';
import { nameFor } from '../targets/value-names.ts';
import { concern } from '../flags.ts';
import { waitAfter } from '../outcome/waiting.ts';

const MAX_PLACES_TRIED = 4;
const MAX_WORDS_OF_A_LABEL = 8;

export const UNREAD_PASTE = concern(
  'record-again',
  'What was pasted here could not be read, so each run asks for this text. To save it with the flow, record the step again and type it.',
);

export const UNREAD_TEXT = concern(
  'not-secret',
  'This text could not be read on the screen, so it is kept as a secret.',
);

export const isTab = (gesture: Gesture): boolean =>
  gesture.kind === 'key' && gesture.key === 'Tab' && gesture.modifiers.every((held) => held === 'Shift');

export const takesText = (aim: PointedTarget | undefined): aim is PointedTarget =>
  nounOf(aim?.target) === 'field' || nounOf(aim?.target) === 'dropdown';

export function keysOf(context: CompileContext, first: number, end: number): Keystroke[] {
  return Array.from({ length: end - first }, (_, index) => context.gesture(first + index)).filter(
    (gesture) => gesture?.kind === 'key',
  );
}

/** A copy that no `Remember` could stand for carries the program's own data, so its paste stays a key press. */
export function isWriting(context: CompileContext, gesture: Gesture): gesture is Keystroke {
  if (!edits(gesture)) return false;
  const copies = ({ action }: Entry) =>
    typeof action !== 'string' && action.kind === 'press' && /^[cx]$/.test(action.key) && action.modifiers.length === 1;
  const copy = gesture.pasted && context.earlier.findLast((entry) => entry.copied ?? copies(entry));
  return !copy || copy.copied !== undefined;
}

/** Letters in a menu choose from it, and are no part of the text that is typed into whatever that opens. */
export function staysWith({ screencast }: CompileContext, first: Gesture | undefined, gesture: Gesture): boolean {
  const focus = first && screencast.before(first.at).focus;
  return focus?.kind !== 'popup' || screencast.before(gesture.at).focus?.id === focus.id;
}

/** The clicks in one field, or the tabs, that led to the typing. */
interface Lead {
  readonly length: number;
  readonly clicked?: PointedTarget;
}

export async function leadOf(context: CompileContext): Promise<Lead | undefined> {
  const first = context.gesture(0);
  if (first?.kind !== 'click' && first?.kind !== 'drag') return { length: context.endOfRun(0, isTab) };
  const clicked = first.button === 'left' ? await aimOf(context, first) : undefined;
  if (!takesText(clicked)) return undefined;
  return {
    clicked,
    length:
      context.endOfRun(
        0,
        (gesture) =>
          (gesture.kind === 'click' || gesture.kind === 'drag') &&
          gesture.button === 'left' &&
          contains(grow(clicked.box, 2), gesture.point),
      ) || 1,
  };
}

/** A figure beside a cell that is being edited is data, and no label. */
const isLabelledField = (aim: PointedTarget | undefined): aim is PointedTarget =>
  takesText(aim) && aim.target.kind === 'label' && /\p{L}/u.test(aim.target.label);

/** Names the field from before the focus hid its placeholder, unless the page has changed since. */
async function fieldAround(
  context: CompileContext,
  box: ScreenBox,
  earlier: readonly Screenshot[],
  echo: Echo,
): Promise<PointedTarget | undefined> {
  const point = centreOf(box);
  for (const shot of earlier.filter((other) => sameWindows(other, echo.shot))) {
    const aim = await aimAt(context, shot, point);
    if (!isLabelledField(aim)) continue;
    const label = labelOf(aim);
    const isReplaced =
      label &&
      !intersection(label, aim.box) &&
      (await context.shotReader.appeared(echo.shot, shot)).some((gone) => intersection(gone.box, label));
    if (!isReplaced) return aim;
  }
  const aim = await aimAt(context, echo.shot, point);
  return isLabelledField(aim) ? aim : undefined;
}

async function fieldOfEcho(
  context: CompileContext,
  echo: Echo,
  earlier: readonly Screenshot[],
): Promise<PointedTarget | undefined> {
  const previous = context.earlier.at(-1)?.box;
  const boxes =
    echo.kind === 'none' ? echo.boxes.filter((box) => !previous || !intersection(box, previous)) : echo.boxes;
  const fields: PointedTarget[] = [];
  for (const box of boxes.slice(0, MAX_PLACES_TRIED)) {
    const aim = await fieldAround(context, box, earlier, echo);
    if (aim && !fields.some(({ target }) => same(target, aim.target))) fields.push(aim);
  }
  const isOneRow = boxes.length > 1 && boxes.every((box) => Math.abs(box.y - boxes[0]!.y) < box.height / 2);
  const [only, ...others] = isOneRow ? fields.slice(0, 1) : fields;
  // A spreadsheet repeats a cell's text in a bar whose "label" is a symbol.
  const isMirror = boxes.length > 1 && only?.target.kind === 'label' && !/\p{L}{3}/u.test(only.target.label);
  // A document has no label, whatever notice stands above it.
  const isProse = only?.target.kind === 'label' && only.target.label.split(' ').length > MAX_WORDS_OF_A_LABEL;
  return others.length > 0 || isMirror || isProse ? undefined : only;
}

/** What the field holds after the keys, or undefined if part of that was there before and is not the flow's own. */
async function contentOf(
  context: CompileContext,
  aim: PointedTarget,
  keys: readonly Keystroke[],
  typed: string,
  echo: Echo,
): Promise<string | undefined> {
  const before = await shownAt(context, aim, context.screencast.before(keys[0]?.at ?? 0));
  if (before.text === '' || before.masked || echo.kind === 'masked' || keys.some((key) => isChord(key, 'a')))
    return typed;
  const after = await shownAt(context, aim, echo.shot);
  if (typed === '' ? after.text === '' : !keptOldText(before.text, after.text, typed)) return typed;
  const { target } = await evidenceOf(context, aim);
  const own = context.earlier.findLast(
    ({ action }) => typeof action !== 'string' && action.kind === 'fill' && same(action.target, typedInto(target)),
  )?.typed;
  if (!own) return undefined;
  const { text } = await typedBy(keys, own.text);
  if (holds(after.text, text) && holds(text, after.text)) return text;
  return after.sure && !after.truncated && !own.secret ? after.text : undefined;
}

const isEnter = (gesture: Gesture | undefined) =>
  gesture?.kind === 'key' && gesture.key === 'Enter' && gesture.modifiers.length === 0;

export const endOfWriting = (context: CompileContext, first: number, withBreaks: boolean): number =>
  context.endOfRun(
    first,
    (gesture) =>
      (isWriting(context, gesture) || (withBreaks && isEnter(gesture))) &&
      staysWith(context, context.gesture(0), gesture),
  );

/** Whether Enter was part of the text: one line came to stand under another, or a tall field kept it and sent nothing. */
async function tookBreaks(context: CompileContext, aim: PointedTarget, end: number): Promise<boolean> {
  if (aim.target.kind !== 'label') return false;
  const { text } = await shownAt(context, aim, context.screencast.before(context.timeOf(end)));
  return (
    text.includes('\n') ||
    (text !== '' && holdsSeveralLines((await context.shotReader.see(aim.shot)).scene, aim.place.box))
  );
}

async function wasAwaited(context: CompileContext, index: number): Promise<boolean> {
  const tab: Entry = { action: { kind: 'press', key: 'Tab', modifiers: [] } };
  return (await waitAfter(context, tab, new ActionEffects(context, tab, index))).wait !== undefined;
}

/** A click or Tab, and the typing after it, as one `Type … into the "…" field`. */
export async function compileFill(context: CompileContext): Promise<Meaning | undefined> {
  const lead = await leadOf(context);
  if (!lead) return undefined;
  // A Tab whose answer the person waited for is a step of its own.
  if (!lead.clicked && lead.length > 0 && (await wasAwaited(context, lead.length - 1))) return undefined;
  const lineEnd = endOfWriting(context, lead.length, false);
  const line = await filling(context, lead, lineEnd);
  const aim = line?.aim ?? lead.clicked;
  if (!aim || !isEnter(context.gesture(lineEnd))) return line;
  const end = endOfWriting(context, lead.length, true);
  return (await tookBreaks(context, aim, end)) ? filling(context, { ...lead, clicked: aim }, end) : line;
}

export async function filling(
  context: CompileContext,
  lead: Lead,
  used: number,
): Promise<(Meaning & { aim: PointedTarget }) | undefined> {
  const { length: first, clicked } = lead;
  const keys = keysOf(context, first, used).map((key) => (key.key === 'Enter' ? { ...key, text: '\n' } : key));
  const erases = keys.some(({ key }) => key === 'Backspace' || key === 'Delete');
  const { text: typed } = await typedBy(keys);
  if (typed.trim() === '' && !(erases && (clicked || !keys.some(writes)))) return undefined;

  const echo = await findEcho(context, first, used, typed, clicked?.box);
  const isInClicked = clicked && (echo.kind === 'none' || echo.boxes.some((box) => intersection(box, clicked.box)));
  const earlier = [context.screencast.before(context.timeOf(0)), context.screencast.before(context.timeOf(first))];
  const aim = isInClicked ? clicked : clicked ? undefined : await fieldOfEcho(context, echo, earlier);
  if (!aim || (nounOf(aim.target) === 'dropdown' && echo.kind !== 'plain')) return undefined;
  const text = await contentOf(context, aim, keys, typed, echo);
  if (text === undefined) return undefined;

  // Typing what the field already held changes nothing on the screen.
  const isPlain =
    echo.kind === 'plain' ||
    text === '' ||
    (echo.kind === 'none' && revealsText((await shownAt(context, aim, echo.shot)).text, text));
  const { target, flags = [], ...evidence } = await evidenceOf(context, aim);
  const isPassword = await wentIntoPassword(context, first, used, [aim.box]);
  const isUnread = holdsUnreadPaste(text);
  const unknown = isUnread ? [UNREAD_PASTE] : !isPlain && echo.kind === 'none' ? [UNREAD_TEXT] : [];
  const secret =
    text !== '' && (isUnread || !isPlain || isPassword || (target.kind === 'label' && isSecretLabel(target.label)));
  const entry = {
    ...evidence,
    action: { kind: 'fill' as const, target: typedInto(target), text: '' },
    typed:
      text === ''
        ? undefined
        : { text, secret, hint: target.kind === 'label' ? undefined : await nameFor(context, aim.shot, [aim.box]) },
    exposes: secret && echo.kind !== 'masked',
    flags: [...flags, ...(isPassword ? [] : unknown)],
  };
  return { used, entries: [entry], aim };
}
