import { capitalised } from '../../flow/words.ts';
import type { Call } from '../call.ts';
import { failed } from '../halt.ts';
import { hideBox } from '../redaction.ts';
import { MOST_TYPINGS, WRONG_AFTER_STILL_MS } from './field.ts';
import type { Field } from './field.ts';
import { typeUnseen } from './terminal-keys.ts';

/** Waits for the keys to land. Gives the number of marks when the field has come to rest on too few. */
async function tooFewMarks(call: Call, field: Field, wanted: number): Promise<number | undefined> {
  const { stage, progress } = call;
  let marks: number | undefined;
  await progress.answer(`${field.name} to show the whole secret`, async () => {
    const look = await stage.settledLook(progress);
    const shown = await field.textIn(look);
    marks = shown.masked || !shown.sure ? field.marksIn(look) : undefined;
    if (marks !== undefined && marks < wanted) return stage.stillMs > WRONG_AFTER_STILL_MS + stage.pace.allowanceMs;
    if (!shown.masked) call.session.privacy.conceal(shown.text);
    return true;
  });
  return marks !== undefined && marks < wanted ? marks : undefined;
}

/** The same number of marks as before would look like no answer, so the old ones go first. */
async function erase(call: Call, field: Field, mustShow: boolean): Promise<void> {
  const { stage, progress, gate } = call;
  const before = await stage.glance(progress);
  await gate.press({ key: 'Backspace', modifiers: [] });
  const changed = async () => !field.sameInside(before, await stage.glance(progress));
  if (mustShow && !(await progress.answer(`${field.name} to be empty`, changed))) throw await field.unanswered();
  await stage.settle(progress);
}

/** A secret cannot be read back, but a lost key leaves it a mark short, and a wrong password can lock an account. */
export async function fillSecret(call: Call, field: Field, text: string, hadText: boolean): Promise<void> {
  const { look, place } = field.found;
  hideBox(call.stage, look, place.box);
  if (field.isInTerminal) {
    await field.focus();
    hideBox(call.stage, look, field.boxIn(look));
    await field.erase();
    call.noteInput('Typed a secret');
    return typeUnseen(call, field.boxIn(look), field.name, text);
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
    if (typing === MOST_TYPINGS) {
      if (marks === earlier)
        return call.degrade("The field shows the same few dots each time, so it hides the secret's length");
      throw failed(
        'mistyped',
        `${capitalised(field.name)} shows fewer characters than were typed.`,
        'If this is a remote session, its connection is losing keys.',
      );
    }
    earlier = marks;
    call.stage.pace.slowDown();
    call.degrade('The field shows too few characters, so the secret is typed again, more slowly');
  }
}
