import { bottomOf, encloses, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { Chord } from '../../desktop/input.ts';
import { holdsCentre, overlapX } from '../../desktop/spans.ts';
import { backgroundOf } from '../../screen/text/appearance.ts';
import { phrasesWithin } from '../../screen/text/phrases.ts';
import type { Phrase } from '../../screen/text/phrases.ts';
import { changedRegions, isCaret, samePixels } from '../../sight/pixels/change.ts';
import { glyphKey } from '../../values/text.ts';
import { CARET_LIMIT_MS, Field } from '../actions/field.ts';
import { replaceText } from '../actions/fill-text.ts';
import { addedSince } from '../window/appeared.ts';
import { Disturbed } from '../halt.ts';
import { areasOf } from '../lists/whole-view.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Entry, StrayRow } from './entry.ts';
import { findAgain } from './find-again.ts';

const TAB: Chord = { key: 'Tab', modifiers: [] };
const BACK_TAB: Chord = { key: 'Tab', modifiers: ['Shift'] };
/** A program that shows nothing of the focus moving has had this long to reformat the field. */
const BLUR_MS = 150;
/** A row's hover or focus changes its background less. */
const SELECTED_LEVELS = 30;

export const linesUnder = ({ typing }: Entry, snapshot: Snapshot, box: FrameBox) =>
  typing
    ? addedSince(typing.before, snapshot).filter(
        (line) => line.box.y >= bottomOf(box) - 2 && overlapX(line.box, box) > 0,
      )
    : [];

/** A list under the field that repeats what was typed. Tab would pick from it. */
function suggests(entry: Entry, snapshot: Snapshot, box: FrameBox): boolean {
  const typed = entry.value.kind === 'text' ? glyphKey(entry.value.text) : '';
  return typed !== '' && linesUnder(entry, snapshot, box).some((line) => glyphKey(line.text).includes(typed));
}

/** A focus ring, a caret or a selection has changed outside the field. New text, such as a counter's, shows nothing. */
function focusMoved(before: Snapshot, now: Snapshot, box: FrameBox): boolean {
  const texts = [...addedSince(before, now), ...addedSince(now, before)];
  return changedRegions(before.frame, now.frame).some(
    (change) =>
      !encloses(grow(box, -1), change) &&
      !(isCaret(change) && holdsCentre(box, change)) &&
      !texts.some((line) => intersection(grow(line.box, 2), change)),
  );
}

const listsIn = (snapshot: Snapshot) => areasOf(snapshot).flatMap(({ box, isPage }) => (isPage ? [] : [box]));

/** A row whose background has changed. */
function rowLitUp(before: Snapshot, now: Snapshot): StrayRow | undefined {
  const fillIn = ({ scene }: Snapshot, { box }: Phrase) => backgroundOf(scene, box);
  const isLit = (text: Phrase) => Math.abs(fillIn(now, text) - fillIn(before, text)) > SELECTED_LEVELS;
  return listsIn(before).flatMap((list) => {
    const text = phrasesWithin(before.scene, list).find(isLit)?.text;
    return text === undefined ? [] : [{ text, list }];
  })[0];
}

/** Some lists select a row when Tab reaches them, so it goes backwards if they all come after the field. */
function awayFromLists(snapshot: Snapshot, box: FrameBox): readonly [leave: Chord, back: Chord] {
  const lists = listsIn(snapshot);
  return lists.length > 0 && lists.every((list) => bottomOf(list) > bottomOf(box)) ? [BACK_TAB, TAB] : [TAB, BACK_TAB];
}

/** Programs reformat and complete a field as it is left. So it is left by Tab, while there is still time to stop. */
export async function leave(call: Call, entry: Entry): Promise<boolean> {
  const { win, progress, gate } = call;
  const before = await win.snapshot(progress);
  const box = findAgain(entry, before);
  if (!box || entry.typing?.into !== 'field' || before.focus.id !== entry.snapshot.focus.id) return false;
  if (before.family.some(({ kind }) => kind === 'popup') || suggests(entry, before, box)) return false;
  progress.log(`Leaving ${entry.name}, to see what the program makes of it`);
  const [away, back] = awayFromLists(before, box);
  await gate.aside(() => gate.press(away));
  const moved = async () =>
    changedRegions(before.frame, (await win.capture(progress)).frame).some(
      (change) => !isCaret(change) || !holdsCentre(box, change),
    );
  await progress.until('the focus to move', moved, BLUR_MS + win.pace.allowanceMs);
  const now = await win.settledSnapshot(progress);
  entry.hasFocus = false;
  const opened = now.family.find(({ id }) => !before.family.some((window) => window.id === id));
  const { value } = entry;
  if (!opened) call.session.entered.strayRow ??= rowLitUp(before, now);
  if (!opened && !focusMoved(before, now, box) && value.kind === 'text') {
    // An editor of one line looks like a field, and takes Tab as text.
    if (await call.session.entered.review(call, now)) return true;
    // On a line that has stalled nothing shows, not even a caret, and keys sent now would land anywhere.
    const isAlive = async () => !samePixels(before.frame, (await win.capture(progress)).frame);
    if (!(await progress.until('the window to answer', isAlive, CARET_LIMIT_MS))) return true;
    if (focusMoved(before, await win.settledSnapshot(progress), box)) return true;
    progress.log('The focus was not seen to move, so the text is typed again in case the field took the Tab');
    await gate.aside(() => replaceText(call, Field.at(call, now, box, entry.name), value.text));
  }
  if (!opened) return true;
  await call.session.entered.review(call, now);
  // The next control opened its list as it took the focus.
  if (opened.kind === 'popup') await gate.aside(() => gate.press(back));
  throw new Disturbed('changed', `Something opened when ${entry.name} was left.`);
}
