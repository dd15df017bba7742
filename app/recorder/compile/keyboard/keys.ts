import { centreOf, grow, intersection, union } from '../../../desktop/geometry.ts';
import type { Keystroke } from '../../capture/gestures.ts';
import { aimAt, nounOf } from '../targets/aim.ts';
import type { PointedTarget } from '../targets/aim.ts';
import { findEcho } from './echo.ts';
import { wentIntoPassword } from '../targets/elements.ts';
import { dropped, typesInGrid } from '../entry.ts';
import type { Entry, Meaning } from '../entry.ts';
import { linesOf, sameWindows } from '../screenshot-reader.ts';
import { isTab, isWriting, keysOf, staysWith, UNREAD_PASTE, UNREAD_TEXT } from './fill.ts';
import { holds } from '../targets/legibility.ts';
import { holdsUnreadPaste, typedBy, writes } from './line-editor.ts';
import { responded } from '../pointer/pointing.ts';
import { evidenceOf } from '../targets/evidence.ts';
import { safePictureOf } from '../targets/safe-picture.ts';
import type { CompileContext } from '../context.ts';
import { nameFor } from '../targets/value-names.ts';

/** What is typed into a calculator, which shows the result and not the keys. */
const SUM = /^[\d.,()]+(?:[-+*/%][\d.,()]+)*[+*/=][-+*/%=\d.,()]*$/;
const MAX_RINGS = 6;

export function pressOf({ key, modifiers, text }: Keystroke): Entry {
  const symbol = text.trim() !== '' && !/\p{L}/u.test(text);
  return { action: symbol ? { kind: 'press', key: text, modifiers: [] } : { kind: 'press', key, modifiers } };
}

async function showsAnOperand(context: CompileContext, used: number, sum: string): Promise<boolean> {
  const before = context.screencast.before(context.timeOf(0));
  const [operand = ''] = sum.split(/[^\d.,]/);
  for (const shot of context.screencast.between(context.timeOf(0), context.timeOf(used)).slice(0, 12)) {
    if ((await context.shotReader.appeared(before, shot)).some(({ line }) => holds(line.text, operand))) return true;
  }
  return false;
}

/** Text that went to no field with a name. Arrow keys end it, since in a grid they move to another cell. */
export async function compileTyping(context: CompileContext, first: Keystroke): Promise<Meaning | undefined> {
  if (!isWriting(context, first) || !writes(first)) return undefined;
  // Files or a picture, whose paste stays a key press.
  if ((await first.pasted) === '') return undefined;
  const endOf = (belongs: (key: Keystroke) => boolean) =>
    context.endOfRun(
      0,
      (gesture) => isWriting(context, gesture) && belongs(gesture) && staysWith(context, first, gesture),
    );
  let used = endOf((key) => writes(key) || key.key === 'Backspace');
  let typed = await typedBy(keysOf(context, 0, used));
  if (typed.reachedOutside) {
    used = endOf(writes);
    typed = await typedBy(keysOf(context, 0, used));
  }
  const { text } = typed;
  if (text.trim() === '')
    return text === '' && !first.pasted ? dropped('What was typed was erased again.', used) : undefined;
  const echo = await findEcho(context, 0, used, text);
  const isPassword = await wentIntoPassword(context, 0, used, echo.boxes);
  if (!isPassword && echo.kind !== 'masked' && SUM.test(text) && (await showsAnOperand(context, used, text)))
    return { used, entries: [{ action: { kind: 'type', text } }] };
  if (!isPassword && echo.kind === 'none' && used === 1 && !first.pasted) {
    // One key is a shortcut, unless it is the start of a password that is still being typed.
    return { used, entries: context.isOver || context.gesture(1) ? [pressOf(first)] : [] };
  }
  const isUnread = holdsUnreadPaste(text);
  const secret = isUnread || isPassword || echo.kind !== 'plain';
  const box = echo.boxes.length > 0 ? grow(echo.boxes.reduce(union), 3) : undefined;
  const entry: Entry = {
    action: { kind: 'type', text: '' },
    typed: { text, secret, hint: await nameFor(context, echo.shot, echo.boxes) },
    box,
    safePicture: box && !secret ? await safePictureOf(context, echo.shot, box, { typed: text }) : undefined,
    exposes: echo.kind === 'none' || (isPassword && echo.kind === 'plain'),
    flags: isPassword ? [] : isUnread ? [UNREAD_PASTE] : echo.kind === 'none' ? [UNREAD_TEXT] : [],
  };
  return { used, entries: [entry] };
}

/** The one button that the tabs gave a focus ring. */
async function tabbedTo(context: CompileContext, tabs: number): Promise<PointedTarget | undefined> {
  const [before, after] = [
    context.screencast.before(context.timeOf(0)),
    context.screencast.before(context.timeOf(tabs)),
  ];
  // Until the last Tab has been drawn, the ring is on an earlier control.
  const lastMove = context.shotReader.changes(context.screencast.before(context.timeOf(tabs - 1)), after);
  if (!sameWindows(before, after) || (tabs > 1 && context.timeOf(tabs) - context.timeOf(tabs - 1) < 60))
    return undefined;
  const left = context.earlier.at(-1)?.box;
  const rings = context.shotReader
    .changes(before, after)
    .filter((box) => lastMove.some((move) => intersection(move, box)));
  // One ring is lost and one is gained, and only the step before says which is which.
  if (!left || rings.length > MAX_RINGS) return undefined;
  const buttons: PointedTarget[] = [];
  for (const { box } of linesOf(await context.shotReader.see(before))) {
    const aim = rings.some((ring) => intersection(ring, box)) ? await aimAt(context, before, centreOf(box)) : undefined;
    if (aim && nounOf(aim.target) === 'button' && !intersection(aim.box, left)) buttons.push(aim);
  }
  return buttons.length === 1 ? buttons[0] : undefined;
}

/** Whether the tabs brought up words. A list that closes only now uncovers old ones, and leaves its choice. */
async function broughtWords(
  { earlier, shotReader, screencast }: CompileContext,
  from: number,
  to: number,
): Promise<boolean> {
  const after = screencast.before(to);
  const appeared = await shotReader.appeared(screencast.before(from), after);
  const { list, box: dropdown } = earlier.at(-1) ?? {};
  if (!list || appeared.length === 0) return appeared.length > 0;
  const sinceOpened = await shotReader.appeared(screencast.before(list.openedAt), after);
  return appeared.some(
    ({ box }) => !(dropdown && intersection(box, dropdown)) && sinceOpened.some((line) => intersection(line.box, box)),
  );
}

/** Tabs that end in Enter or Space on a button become that button, which a changed tab order cannot lead astray. */
export async function compileTabs(context: CompileContext, first: Keystroke): Promise<Meaning | undefined> {
  const tabs = context.endOfRun(0, isTab);
  if (tabs === 0) return undefined;
  const next = context.gesture(tabs);
  const activates = next?.kind === 'key' && ['Enter', 'Space'].includes(next.key) && next.modifiers.length === 0;
  const button = activates ? await tabbedTo(context, tabs) : undefined;
  if (button) {
    const { target, ...evidence } = await evidenceOf(context, button);
    return {
      used: tabs + 1,
      entries: [
        {
          ...evidence,
          action: { kind: 'click', target, how: 'single' },
          responds: responded(context, tabs, button.box),
        },
      ],
    };
  }
  const previous = context.earlier.at(-1)?.action;
  const endsCell = typeof previous === 'object' && typesInGrid(previous);
  const incidental = !endsCell && !(await broughtWords(context, first.at, context.timeOf(tabs)));
  return { used: tabs, entries: keysOf(context, 0, tabs).map((key) => ({ ...pressOf(key), incidental })) };
}
