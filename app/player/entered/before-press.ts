import { toScreen } from '../../desktop/frame.ts';
import { contains, grow } from '../../desktop/geometry.ts';
import type { FramePoint } from '../../desktop/geometry.ts';
import { sameValue } from '../../values/compare.ts';
import { exactly } from '../../values/reading.ts';
import { Field } from '../actions/field.ts';
import { retype } from '../actions/fill-text.ts';
import { isCompleted } from '../checks/read-back.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { SUGGESTIONS_MS } from '../search/suggestions.ts';
import { changeOf } from './entered.ts';
import type { Entry } from './entry.ts';
import { findAgain } from './find-again.ts';
import { leave, linesUnder } from './leave.ts';

async function fieldOf(call: Call, entry: Entry): Promise<Field | undefined> {
  const snapshot = await call.win.snapshot(call.progress);
  const box = entry.typing?.into === 'field' ? findAgain(entry, snapshot) : undefined;
  return box && Field.at(call, snapshot, box, entry.name);
}

/** Settles by its exact text a field that shows only a part of its value, or cannot be read for sure. */
async function readExactly(call: Call, entry: Entry): Promise<void> {
  const field = await fieldOf(call, entry);
  if (!field || entry.value.kind !== 'text') return;
  await field.focus();
  const copied = await field.exactText();
  await leave(call, entry);
  if (copied === undefined) return;
  if (!sameValue(entry.value.text, exactly(copied))) throw changeOf(call, { ...entry, changedTo: exactly(copied) });
  call.session.entered.forget(entry);
}

/** A completion that came after the text was read back is removed by typing it again. */
async function undoCompletion(call: Call, entry: Entry, text: string): Promise<void> {
  const field = await fieldOf(call, entry);
  if (!field) return;
  call.degrade(`The program completed ${entry.name}, so the text is typed again`);
  await retype(call, field, text);
  await leave(call, entry);
}

async function checkFields(call: Call): Promise<void> {
  const { entered } = call.session;
  const corrected = new Set<Entry>();
  for (let entry; (entry = await entered.firstChanged(call));) {
    const { value, changedTo } = entry;
    if (value.kind !== 'text' || !changedTo || corrected.has(entry)) throw changeOf(call, entry);
    corrected.add(entry);
    if (isCompleted(value.text, changedTo.text)) await undoCompletion(call, entry, value.text);
    // Tab selects the text of the field that it reaches, and one selected character may read as nothing.
    else if (!changedTo.sure || changedTo.text === '') await readExactly(call, entry);
  }
}

/** The click goes to something that the typing brought up, or to a part of the field such as its arrow. */
function picks(entry: Entry, snapshot: Snapshot, point: FramePoint): boolean {
  const box = findAgain(entry, snapshot);
  if (!box || !entry.typing) return false;
  if (contains(box, point)) return true;
  const isInPopup = snapshot.family.some(
    (window) => window.kind === 'popup' && contains(window.box, toScreen(snapshot.frame, point)),
  );
  return isInPopup || linesUnder(entry, snapshot, box).some((line) => contains(grow(line.box, box.width, 4), point));
}

/** Leaves the field that has the focus and reads it, since scrolling may take it out of view. */
export async function beforeScrolling(call: Call, maySeekSuggestion: boolean): Promise<void> {
  const { session, win, progress, gate } = call;
  const entry = session.entered.focusedIn(call);
  if (!entry) return;
  const isSuggesting = async () => {
    const snapshot = await win.snapshot(progress);
    const box = findAgain(entry, snapshot);
    return box !== undefined && linesUnder(entry, snapshot, box).length > 0;
  };
  // Leaving the field would call off suggestions that are still on their way.
  if (maySeekSuggestion && (await progress.until('suggestions', isSuggesting, SUGGESTIONS_MS))) return;
  if (await leave(call, entry)) await gate.aside(() => checkFields(call));
}

/** Before a click that may send the entered values or turn the page, checks that the fields still hold them. */
export async function beforePress(call: Call, snapshot: Snapshot, point: FramePoint, turnsTab: boolean): Promise<void> {
  const { session, gate, win, next } = call;
  const { entered } = session;
  if (call.isRecovering || entered.all.length === 0) return entered.blur();
  const focused = entered.focusedIn(call);
  if (focused && !gate.isCommit && picks(focused, snapshot, point)) {
    focused.pressed = { replaces: true };
    return entered.blur();
  }
  const { isCommit } = gate;
  await gate.aside(async () => {
    const wasLeft = focused !== undefined && (await leave(call, focused));
    await checkFields(call);
    for (const entry of entered.all.filter(({ isPartial }) => isPartial)) await readExactly(call, entry);
    // A toolbar's button does not take the focus, and the keys that follow would have gone to this field.
    const needsFocus = next?.kind === 'act' && ['type', 'press'].includes(next.action.kind);
    const field = wasLeft && needsFocus ? await fieldOf(call, focused) : undefined;
    await field?.focus();
    if (field) await gate.press({ key: 'End', modifiers: [] });
  });
  if (!isCommit) gate.afterSending = () => entered.notePress({ before: win.lastSnapshot, replaces: turnsTab });
}
