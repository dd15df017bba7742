import { grow, intersection } from '../../desktop/geometry.ts';
import { capitalised } from '../../flow/words.ts';
import { boxesInRow } from '../../screen/inputs/lines.ts';
import type { Shown } from '../../screen/inputs/value.ts';
import { sameValue } from '../../values/compare.ts';
import { exactly } from '../../values/reading.ts';
import { foldLookAlikes, glyphKey, wordsOf } from '../../values/text.ts';
import { appearedSince, textWithin, whatCameUp } from '../window/appeared.ts';
import { couldBeMisread, isCompleted, lacksASpace, readsBack } from '../checks/read-back.ts';
import { failed } from '../halt.ts';
import type { Halt } from '../halt.ts';
import { hideBox } from '../secrets/redaction.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Filled } from '../store/values.ts';
import { CARET_LIMIT_MS, COMPLETION_MS, Field, MAX_TYPINGS, WRONG_AFTER_STILL_MS } from './field.ts';
import { capacityOf, typeInPieces } from './long-text.ts';
import type { Mismatch } from './long-text.ts';

/** Only this much is typed before the field has shown that it is the one receiving the keys. */
const FIRST_CHARACTERS = 3;
const LONGEST_FIXTURE = 5;

/** Puts a typed value in the trace, now that it is known to be no secret. */
export function traceTyped(call: Call, value: Filled): void {
  call.session.typed.push(value.text);
  call.noteInput(`Typed "${value.text}"`);
  for (const [name, text] of Object.entries(value.params))
    call.session.emit({ type: 'param', call: call.id, name, value: text });
}

export function treatAsSecret(call: Call, value: Filled): void {
  for (const text of new Set([value.text, ...Object.values(value.params)])) call.session.discoverSecret(text);
}

/** Waits until the field shows the text, or has rested on something else. */
async function awaitText(
  call: Call,
  field: Field,
  text: string,
  mayComplete = true,
): Promise<{ shown: Shown; snapshot: Snapshot; matches: boolean }> {
  const { win, progress } = call;
  const read = async (snapshot: Snapshot) => {
    const shown = await field.textIn(snapshot);
    return { shown, snapshot, matches: readsBack(text, { ...shown, text: shown.placeholder ?? shown.text }) };
  };
  const decided = async () => {
    // The last keys are seldom drawn yet, and the field's outline is not worth finding until they are.
    const snapshot = await win.snapshot(progress);
    const hasLanded = glyphKey(textWithin(snapshot.scene, field.boxIn(snapshot))).endsWith(
      glyphKey(text).slice(-FIRST_CHARACTERS),
    );
    if (!hasLanded && Date.now() - win.inputAt < 2 * win.pace.quietMs) return undefined;
    const now = await read(snapshot);
    // A reading that leads to a second typing is compared with that one's, so the last key must have landed.
    const restMs = win.completes ? COMPLETION_MS : lacksASpace(text, now.shown) ? 3 * win.pace.quietMs : -Infinity;
    const isRight = now.matches && win.stillMs > restMs;
    if (mayComplete && !now.matches && isCompleted(text, now.shown.text) && win.stillMs >= win.pace.quietMs) return now;
    // The caret may hide the last character until it blinks.
    const lacksOnlyLast = now.shown.text !== '' && now.shown.text === text.slice(0, -1);
    const patienceMs = (lacksOnlyLast ? CARET_LIMIT_MS : WRONG_AFTER_STILL_MS) + win.pace.allowanceMs;
    return isRight || now.shown.masked || win.stillMs > patienceMs ? now : undefined;
  };
  return (await progress.answer(`${field.name} to show the text`, decided)) ?? read(await win.snapshot(progress));
}

/** Whether the end of the text turned up outside the field, as when the program moves the focus in mid-typing. */
function strayed(field: Field, text: string, now: Snapshot): boolean {
  const tail = foldLookAlikes(text.trim()).slice(-2);
  const outside = appearedSince(field.found.snapshot, now).filter(
    (line) => !intersection(grow(field.boxIn(now), 2), line.box),
  );
  return outside.some((line) => foldLookAlikes(line.text).endsWith(tail) || line.text.includes('•'));
}

/** A pause would begin a segment anew. The last one stays lit and hard to read, so the field is left. */
async function typeOverSegments({ gate }: Call, text: string): Promise<undefined> {
  await gate.type(text);
  await gate.press({ key: 'Tab', modifiers: [] });
  return undefined;
}

async function typeOnce(call: Call, field: Field, text: string, old: Shown): Promise<Mismatch | undefined> {
  if (field.isSegmented) return typeOverSegments(call, text);
  await field.selectContent(old.text !== '' || !old.sure, old.text.includes('\n'));
  const lead = text.length - text.trimStart().length + FIRST_CHARACTERS;
  const first = [...text].slice(0, lead).join('');
  // A field that holds those very characters will look no different.
  if (readsBack(first, old) && !field.isInTerminal) await call.gate.type(first);
  else if (!(await field.typeAndSee(first))) throw await field.unanswered();
  const { snapshot, place } = field.found;
  const capacity = boxesInRow(snapshot.scene, place.box).reduce((sum, box) => sum + capacityOf(snapshot.scene, box), 0);
  // Old text that was not replaced stands before the new, and is the first to scroll away.
  let keptOld: Mismatch | undefined;
  const read = async (now: Snapshot) => {
    const shown = await field.textIn(now);
    const at = glyphKey(shown.text).indexOf(glyphKey(first));
    const head = glyphKey(shown.text).slice(0, Math.max(0, at));
    if (
      head.length > LONGEST_FIXTURE &&
      glyphKey(old.text).endsWith(head.slice(2)) &&
      !glyphKey(text).includes(head.slice(2))
    )
      keptOld = { typed: text, shown };
    return shown;
  };
  return (await typeInPieces(call, { text, from: lead, capacity, read })) ?? keptOld;
}

const DELETE = { key: 'Delete', modifiers: [] } as const;

/** Reads the text back, after deleting what the program added to it, as a person would. */
async function readBack(call: Call, field: Field, text: string): ReturnType<typeof awaitText> {
  const first = await awaitText(call, field, text);
  // A long completion scrolls the typed text out of view.
  const mayHide = first.shown.truncated && field.takesHomeAndEnd && !strayed(field, text, first.snapshot);
  if (first.matches || first.shown.masked || !(isCompleted(text, first.shown.text) || mayHide)) return first;
  await call.gate.press(DELETE);
  const second = await awaitText(call, field, text, false);
  if (second.matches) {
    call.win.completes = true;
    call.progress.log('The program completed the text, so the completion was deleted');
  }
  return second;
}

/** Types a text again whose completion came late or was not seen, and deletes whatever follows it. */
export async function retype(call: Call, field: Field, text: string): Promise<void> {
  const { win, progress, gate } = call;
  await field.focus(true);
  await typeOnce(call, field, text, await field.textIn(field.found.snapshot));
  await win.awaitStill(progress, WRONG_AFTER_STILL_MS);
  await gate.press(DELETE);
  win.completes = true;
  await awaitText(call, field, text, false);
}

/** Puts the same text in place of all that the field holds, seen or not. */
export async function replaceText(call: Call, field: Field, text: string): Promise<void> {
  await field.focus(true);
  await field.erase();
  const snapshot = await call.win.settledSnapshot(call.progress);
  if (text === '') return;
  const emptied = Field.at(call, snapshot, field.boxIn(snapshot), field.name);
  await fillText(call, emptied, { text, secret: false, params: {} }, await emptied.textIn(snapshot));
}

/** Keys that follow are meant for the field that was typed in. */
async function returnToSegments({ next, gate, session }: Call): Promise<void> {
  if (next?.kind === 'act' && !('target' in next.action)) await gate.press({ key: 'Tab', modifiers: ['Shift'] });
  session.entered.blur();
}

const lettersOf = (text: string) => wordsOf(text).join('').length;

export async function fillText(
  call: Call,
  field: Field,
  value: Filled,
  before: Shown,
  hasFocus = false,
): Promise<void> {
  const { text } = value;
  const { win } = call;
  if (!hasFocus) await field.focus();
  let earlier: { shown: Shown; piece?: string } | undefined;
  for (let typing = 1; ; typing++) {
    const mismatch = await typeOnce(call, field, text, earlier ? { ...earlier.shown, sure: false } : before);
    const { shown, snapshot, matches: endMatches } = await readBack(call, field, text);
    const accept = async () => {
      traceTyped(call, value);
      await field.noteEntered(snapshot, { text, shown: shown.placeholder ?? shown.text, old: before.text });
      if (field.isSegmented) await returnToSegments(call);
    };
    const piece = endMatches && sameValue(text, shown) ? undefined : mismatch;
    if (endMatches && !piece && !lacksASpace(text, shown)) return accept();
    if (shown.masked) {
      treatAsSecret(call, value);
      hideBox(win, snapshot, field.boxIn(snapshot));
      return call.noteInput('Typed into a masked field, so the text is kept secret');
    }
    // A key is seldom lost in the same place twice.
    const repeated = earlier?.shown.text === shown.text && earlier.piece === piece?.shown.text;
    const onlySpaces = endMatches && (!piece || readsBack(piece.typed, piece.shown));
    // A unit or a currency drawn in the box survives a second typing, where old content would not.
    const besideFixture = { ...shown, text: shown.text.replace(before.text, '') };
    const isFixture =
      before.text.length <= LONGEST_FIXTURE && !/\d/.test(before.text) && readsBack(text, besideFixture);
    if (repeated && (onlySpaces || (isFixture && !piece))) return accept();
    field.refuseDialog(snapshot);
    // Where Enter sends the text, as in a chat, to type it again would send it twice.
    const mayBeSent =
      !endMatches &&
      text.includes('\n') &&
      !shown.text.includes('\n') &&
      !glyphKey(text).startsWith(glyphKey(shown.text).slice(0, 4) || ' ');
    if (!endMatches && strayed(field, text, snapshot) && !repeated) throw mistyped(field, snapshot, shown.text);
    if (mayBeSent) throw mistyped(field, snapshot, shown.text);
    if (repeated || typing === MAX_TYPINGS) {
      const exact = await field.exactText();
      if (exact !== undefined && sameValue(text, exactly(exact))) return accept();
      const misread =
        (endMatches || couldBeMisread(text, shown)) && (!piece || couldBeMisread(piece.typed, piece.shown));
      if (exact === undefined && repeated && misread) {
        call.degrade(`The text was typed twice. The field is hard to read, and looks like "${shown.text}" both times`);
        return accept();
      }
      // A poor connection can lose the same letter twice. A lost separator, or a lost end, is the field's doing.
      const lacksLetter = exact !== undefined && lettersOf(exact) < lettersOf(text) && !text.startsWith(exact);
      if (!lacksLetter || typing === MAX_TYPINGS)
        throw mistyped(field, snapshot, exact ?? piece?.shown.text ?? shown.text);
    }
    earlier = { shown, piece: piece?.shown.text };
    win.pace.slowDown();
    call.degrade(`The field shows "${piece?.shown.text ?? shown.text}", so the text is typed again, more slowly`);
    await field.focus();
  }
}

function mistyped(field: Field, snapshot: Snapshot, shown: string): Halt {
  // What cannot be read may be a mask, so the text is named only beside a reading.
  const differs = shown === '' ? 'does not show what was typed' : `shows "${shown}" and not what was typed`;
  const halt = failed(
    'mistyped',
    `${capitalised(field.name)} ${differs}.`,
    'The field may limit or change what it accepts.',
  );
  return halt.adding(whatCameUp(field.found.snapshot, snapshot, field.boxIn(snapshot)));
}
