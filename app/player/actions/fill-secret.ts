import { capitalised } from '../../flow/words.ts';
import { failed } from '../halt.ts';
import { hideBox } from '../secrets/redaction.ts';
import type { Call } from '../run/run.ts';
import { MAX_TYPINGS, WRONG_AFTER_STILL_MS } from './field.ts';
import type { Field } from './field.ts';
import { typeUnseen } from './terminal-keys.ts';

/** Waits for the keys to land. Gives the number of marks when the field has come to rest on too few. */
async function tooFewMarks(call: Call, field: Field, wanted: number): Promise<number | undefined> {
  const { win, progress } = call;
  let marks: number | undefined;
  await progress.answer(`${field.name} to show the whole secret`, async () => {
    const snapshot = await win.settledSnapshot(progress);
    const shown = await field.textIn(snapshot);
    marks = shown.masked || !shown.sure ? field.marksIn(snapshot) : undefined;
    if (marks !== undefined && marks < wanted) return win.stillMs > WRONG_AFTER_STILL_MS + win.pace.allowanceMs;
    if (!shown.masked) call.session.privacy.conceal(shown.text);
    return true;
  });
  return marks !== undefined && marks < wanted ? marks : undefined;
}

/** The same number of marks as before would look like no answer, so the old ones go first. */
async function erase(call: Call, field: Field, mustShow: boolean): Promise<void> {
  const { win, progress, gate } = call;
  const before = await win.capture(progress);
  await gate.press({ key: 'Backspace', modifiers: [] });
  const changed = async () => !field.sameInside(before, await win.capture(progress));
  if (mustShow && !(await progress.answer(`${field.name} to be empty`, changed))) throw await field.unanswered();
  await win.settle(progress);
}

/** A secret cannot be read back, but a lost key leaves it a mark short, and a wrong password can lock an account. */
export async function fillSecret(call: Call, field: Field, text: string, hadText: boolean): Promise<void> {
  const { snapshot, place } = field.found;
  hideBox(call.win, snapshot, place.box);
  if (field.isInTerminal) {
    await field.focus();
    hideBox(call.win, snapshot, field.boxIn(snapshot));
    await field.erase();
    call.noteInput('Typed a secret');
    return typeUnseen(call, field.boxIn(snapshot), field.name, text);
  }
  let earlier: number | undefined;
  for (let typing = 1; ; typing++) {
    await field.focus();
    // On a retry the erasing proves the focus. A trial character could land after the secret, if the line has stalled.
    if (typing === 1) await field.confirmFocus();
    await field.selectContent(true);
    if (hadText || typing > 1) await erase(call, field, typing > 1);
    call.noteInput('Typed a secret');
    if (!(await field.typeAndSee(text))) throw await field.unanswered();
    const marks = await tooFewMarks(call, field, [...text.normalize('NFC')].length);
    if (marks === undefined) return;
    if (typing === MAX_TYPINGS) {
      if (marks === earlier)
        return call.degrade("The field shows the same few dots each time, so it hides the secret's length");
      throw failed(
        'mistyped',
        `${capitalised(field.name)} shows fewer characters than were typed.`,
        'If this is a remote session, its connection is losing keys.',
      );
    }
    earlier = marks;
    call.win.pace.slowDown();
    call.degrade('The field shows too few characters, so the secret is typed again, more slowly');
  }
}
