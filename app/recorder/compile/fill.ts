import { centreOf, contains, grow, intersection } from '../../desktop/geometry.ts';
import type { ScreenBox } from '../../desktop/geometry.ts';
import { same } from '../../flow/same.ts';
import { isSecretLabel } from '../../flow/secret-labels.ts';
import { typedInto } from '../../locate/sentence.ts';
import { holdsSeveralLines } from '../../screen/inputs/inner-labels.ts';
import type { Shot } from '../capture/film.ts';
import { isChord } from '../capture/gestures.ts';
import type { Gesture, Keystroke } from '../capture/gestures.ts';
import { Aftermath } from './aftermath.ts';
import { aimAt, aimOf, labelOf, nounOf, shownAt } from './aim.ts';
import type { Aim } from './aim.ts';
import { findEcho } from './echo.ts';
import type { Echo } from './echo.ts';
import { wentIntoPassword } from './elements.ts';
import type { Entry, Meaning } from './entry.ts';
import { sameWindows } from './eyes.ts';
import { betrays, holds, keptOldText } from './legibility.ts';
import { edits, holdsUnreadPaste, typedBy, writes } from './line-editor.ts';
import { portraitOf } from './portrait.ts';
import type { Take } from './take.ts';
import { nameFor } from './value-names.ts';
import { concern } from './flags.ts';
import { waitAfter } from './waiting.ts';

const MOST_PLACES_TRIED = 4;
const MOST_WORDS_OF_A_LABEL = 8;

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

export const takesText = (aim: Aim | undefined): aim is Aim =>
  nounOf(aim?.target) === 'field' || nounOf(aim?.target) === 'dropdown';

export function keysOf(take: Take, first: number, end: number): Keystroke[] {
  return Array.from({ length: end - first }, (_, index) => take.gesture(first + index)).filter(
    (gesture) => gesture?.kind === 'key',
  );
}

/** A copy that no `Remember` could stand for carries the program's own data, so its paste stays a key press. */
export function isWriting(take: Take, gesture: Gesture): gesture is Keystroke {
  if (!edits(gesture)) return false;
  const copies = ({ action }: Entry) =>
    typeof action !== 'string' && action.kind === 'press' && /^[cx]$/.test(action.key) && action.modifiers.length === 1;
  const copy = gesture.pasted && take.earlier.findLast((entry) => entry.copied ?? copies(entry));
  return !copy || copy.copied !== undefined;
}

/** Letters in a menu choose from it, and are no part of the text that is typed into whatever that opens. */
export function staysWith({ film }: Take, first: Gesture | undefined, gesture: Gesture): boolean {
  const focus = first && film.before(first.at).focus;
  return focus?.kind !== 'popup' || film.before(gesture.at).focus?.id === focus.id;
}

/** The clicks in one field, or the tabs, that led to the typing. */
interface Lead {
  readonly length: number;
  readonly clicked?: Aim;
}

export async function leadOf(take: Take): Promise<Lead | undefined> {
  const first = take.gesture(0);
  if (first?.kind !== 'click' && first?.kind !== 'drag') return { length: take.endOfRun(0, isTab) };
  const clicked = first.button === 'left' ? await aimOf(take, first) : undefined;
  if (!takesText(clicked)) return undefined;
  return {
    clicked,
    length:
      take.endOfRun(
        0,
        (gesture) =>
          (gesture.kind === 'click' || gesture.kind === 'drag') &&
          gesture.button === 'left' &&
          contains(grow(clicked.box, 2), gesture.point),
      ) || 1,
  };
}

/** A figure beside a cell that is being edited is data, and no label. */
const isLabelledField = (aim: Aim | undefined): aim is Aim =>
  takesText(aim) && aim.target.kind === 'label' && /\p{L}/u.test(aim.target.label);

/** Names the field from before the focus hid its placeholder, unless the page has changed since. */
async function fieldAround(take: Take, box: ScreenBox, earlier: readonly Shot[], echo: Echo): Promise<Aim | undefined> {
  const point = centreOf(box);
  for (const shot of earlier.filter((other) => sameWindows(other, echo.shot))) {
    const aim = await aimAt(take, shot, point);
    if (!isLabelledField(aim)) continue;
    const label = labelOf(aim);
    const isReplaced =
      label &&
      !intersection(label, aim.box) &&
      (await take.eyes.appeared(echo.shot, shot)).some((gone) => intersection(gone.box, label));
    if (!isReplaced) return aim;
  }
  const aim = await aimAt(take, echo.shot, point);
  return isLabelledField(aim) ? aim : undefined;
}

async function fieldOfEcho(take: Take, echo: Echo, earlier: readonly Shot[]): Promise<Aim | undefined> {
  const previous = take.earlier.at(-1)?.box;
  const boxes =
    echo.kind === 'none' ? echo.boxes.filter((box) => !previous || !intersection(box, previous)) : echo.boxes;
  const fields: Aim[] = [];
  for (const box of boxes.slice(0, MOST_PLACES_TRIED)) {
    const aim = await fieldAround(take, box, earlier, echo);
    if (aim && !fields.some(({ target }) => same(target, aim.target))) fields.push(aim);
  }
  const isOneRow = boxes.length > 1 && boxes.every((box) => Math.abs(box.y - boxes[0]!.y) < box.height / 2);
  const [only, ...others] = isOneRow ? fields.slice(0, 1) : fields;
  // A spreadsheet repeats a cell's text in a bar whose "label" is a symbol.
  const isMirror = boxes.length > 1 && only?.target.kind === 'label' && !/\p{L}{3}/u.test(only.target.label);
  // A document has no label, whatever notice stands above it.
  const isProse = only?.target.kind === 'label' && only.target.label.split(' ').length > MOST_WORDS_OF_A_LABEL;
  return others.length > 0 || isMirror || isProse ? undefined : only;
}

/** What the field holds after the keys, or undefined if part of that was there before and is not the flow's own. */
async function contentOf(
  take: Take,
  aim: Aim,
  keys: readonly Keystroke[],
  typed: string,
  echo: Echo,
): Promise<string | undefined> {
  const before = await shownAt(take, aim, take.film.before(keys[0]?.at ?? 0));
  if (before.text === '' || before.masked || echo.kind === 'masked' || keys.some((key) => isChord(key, 'a')))
    return typed;
  const after = await shownAt(take, aim, echo.shot);
  if (typed === '' ? after.text === '' : !keptOldText(before.text, after.text, typed)) return typed;
  const { target } = await portraitOf(take, aim);
  const own = take.earlier.findLast(
    ({ action }) => typeof action !== 'string' && action.kind === 'fill' && same(action.target, typedInto(target)),
  )?.typed;
  if (!own) return undefined;
  const { text } = await typedBy(keys, own.text);
  if (holds(after.text, text) && holds(text, after.text)) return text;
  return after.sure && !after.truncated && !own.secret ? after.text : undefined;
}

const isEnter = (gesture: Gesture | undefined) =>
  gesture?.kind === 'key' && gesture.key === 'Enter' && gesture.modifiers.length === 0;

export const endOfWriting = (take: Take, first: number, withBreaks: boolean): number =>
  take.endOfRun(
    first,
    (gesture) =>
      (isWriting(take, gesture) || (withBreaks && isEnter(gesture))) && staysWith(take, take.gesture(0), gesture),
  );

/** Whether Enter was part of the text: one line came to stand under another, or a tall field kept it and sent nothing. */
async function tookBreaks(take: Take, aim: Aim, end: number): Promise<boolean> {
  if (aim.target.kind !== 'label') return false;
  const { text } = await shownAt(take, aim, take.film.before(take.timeOf(end)));
  return (
    text.includes('\n') || (text !== '' && holdsSeveralLines((await take.eyes.see(aim.shot)).scene, aim.place.box))
  );
}

async function wasAwaited(take: Take, index: number): Promise<boolean> {
  const tab: Entry = { action: { kind: 'press', key: 'Tab', modifiers: [] } };
  return (await waitAfter(take, tab, new Aftermath(take, tab, index))).wait !== undefined;
}

/** A click or Tab, and the typing after it, as one `Type … into the "…" field`. */
export async function compileFill(take: Take): Promise<Meaning | undefined> {
  const lead = await leadOf(take);
  if (!lead) return undefined;
  // A Tab whose answer the person waited for is a step of its own.
  if (!lead.clicked && lead.length > 0 && (await wasAwaited(take, lead.length - 1))) return undefined;
  const lineEnd = endOfWriting(take, lead.length, false);
  const line = await filling(take, lead, lineEnd);
  const aim = line?.aim ?? lead.clicked;
  if (!aim || !isEnter(take.gesture(lineEnd))) return line;
  const end = endOfWriting(take, lead.length, true);
  return (await tookBreaks(take, aim, end)) ? filling(take, { ...lead, clicked: aim }, end) : line;
}

export async function filling(take: Take, lead: Lead, used: number): Promise<(Meaning & { aim: Aim }) | undefined> {
  const { length: first, clicked } = lead;
  const keys = keysOf(take, first, used).map((key) => (key.key === 'Enter' ? { ...key, text: '\n' } : key));
  const erases = keys.some(({ key }) => key === 'Backspace' || key === 'Delete');
  const { text: typed } = await typedBy(keys);
  if (typed.trim() === '' && !(erases && (clicked || !keys.some(writes)))) return undefined;

  const echo = await findEcho(take, first, used, typed, clicked?.box);
  const isInClicked = clicked && (echo.kind === 'none' || echo.boxes.some((box) => intersection(box, clicked.box)));
  const earlier = [take.film.before(take.timeOf(0)), take.film.before(take.timeOf(first))];
  const aim = isInClicked ? clicked : clicked ? undefined : await fieldOfEcho(take, echo, earlier);
  if (!aim || (nounOf(aim.target) === 'dropdown' && echo.kind !== 'plain')) return undefined;
  const text = await contentOf(take, aim, keys, typed, echo);
  if (text === undefined) return undefined;

  // Typing what the field already held changes nothing on the screen.
  const isPlain =
    echo.kind === 'plain' ||
    text === '' ||
    (echo.kind === 'none' && betrays((await shownAt(take, aim, echo.shot)).text, text));
  const { target, flags = [], ...portrait } = await portraitOf(take, aim);
  const isPassword = await wentIntoPassword(take, first, used, [aim.box]);
  const isUnread = holdsUnreadPaste(text);
  const unknown = isUnread ? [UNREAD_PASTE] : !isPlain && echo.kind === 'none' ? [UNREAD_TEXT] : [];
  const secret =
    text !== '' && (isUnread || !isPlain || isPassword || (target.kind === 'label' && isSecretLabel(target.label)));
  const entry = {
    ...portrait,
    action: { kind: 'fill' as const, target: typedInto(target), text: '' },
    typed:
      text === ''
        ? undefined
        : { text, secret, hint: target.kind === 'label' ? undefined : await nameFor(take, aim.shot, [aim.box]) },
    exposes: secret && echo.kind !== 'masked',
    flags: [...flags, ...(isPassword ? [] : unknown)],
  };
  return { used, entries: [entry], aim };
}
