import type { Chord } from '../../desktop/input.ts';
import { looseKey } from '../../values/text.ts';
import { addedSince } from '../window/appeared.ts';
import { failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { copyWith } from './clipboard.ts';
import { noteTypedText } from './typed-text.ts';

/** A paste shows within this time, if there is anything to paste. */
const PASTE_MS = 200;

const withCommand = ({ modifiers }: Chord) => modifiers.includes('Ctrl') || modifiers.includes('Meta');
const copies = (chord: Chord) =>
  withCommand(chord) && ['c', 'x', 'Insert'].includes(chord.key) && !chord.modifiers.includes('Alt');
const pastes = (chord: Chord) =>
  (withCommand(chord) && chord.key === 'v') || (chord.key === 'Insert' && chord.modifiers.join() === 'Shift');

/** These only move the caret or select, or copy. */
const leavesText = (chord: Chord) =>
  /^(Home|End|ArrowLeft|ArrowRight|Shift|Ctrl|Alt)$/.test(chord.key) ||
  (withCommand(chord) && ['a', 'c'].includes(chord.key));
const editsText = (chord: Chord) =>
  /^(Backspace|Delete|Space|Escape|ArrowUp|ArrowDown|Insert)$/.test(chord.key) ||
  (withCommand(chord)
    ? ['x', 'v', 'z', 'y'].includes(chord.key)
    : [...chord.key].length === 1 && !chord.modifiers.includes('Alt'));

/** Copies onto an emptied clipboard, so that a copy of nothing does not leave the last value to be pasted. */
export async function noteCopy(call: Call, snapshot: Snapshot, copy: () => Promise<void>): Promise<void> {
  const text = await copyWith(call, copy);
  call.session.lastCopy = { text, snapshot };
  if (text === undefined) call.progress.log('No text was copied');
}

async function paste(call: Call, chord: Chord): Promise<void> {
  const { win, progress, gate, session } = call;
  const before = await win.snapshot(progress);
  await gate.press(chord);
  const { lastCopy } = session;
  if (!lastCopy) return;
  const arrived = async () => win.changesBetween(before, await win.capture(progress)).length > 0;
  if (!(await progress.until('the pasted text', arrived, PASTE_MS + win.pace.allowanceMs))) return;
  const now = await win.settledSnapshot(progress);
  if (lastCopy.text !== undefined) return noteTypedText(call, before, now, lastCopy.text.trim());
  // A remote session may keep a clipboard of its own, which cannot be emptied from here.
  const source = looseKey(lastCopy.snapshot.scene.lines.map(({ text }) => text).join(''));
  const pasted = addedSince(before, now).filter(
    ({ text }) =>
      /[\p{L}\d]{2}/u.test(text) &&
      !before.scene.lines.some(
        (line) =>
          line.text !== text &&
          looseKey(text).includes(looseKey(line.text)) &&
          line.box.y === now.scene.lines.find((other) => other.text === text)?.box.y,
      ),
  );
  if (pasted.length > 0 && !pasted.some(({ text }) => source.includes(looseKey(text))))
    throw failed(
      'value',
      'The copy before this step copied nothing, and an earlier value was pasted instead.',
      'Use Remember and Type, which also carry an empty value.',
    );
}

/** Presses a key of the flow's own, in either spelling, and follows what it does to the entered values and the clipboard. */
export async function pressChord(call: Call, chord: Chord): Promise<void> {
  const { gate, win, session } = call;
  const { entered } = session;
  const before = win.lastSnapshot;
  if (editsText(chord)) entered.forget(entered.focusedIn(call));
  if (copies(chord) && before) await noteCopy(call, before, () => gate.press(chord));
  else await (pastes(chord) ? paste(call, chord) : gate.press(chord));
  if (chord.key === 'Tab' && !withCommand(chord)) entered.blur();
  else if (!leavesText(chord) && !pastes(chord) && !call.isRecovering)
    entered.notePress({ before, replaces: withCommand(chord) && /^(Tab|Page)/.test(chord.key) });
}
