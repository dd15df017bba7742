import { isSecretLabel } from '../../flow/secrets/secret-labels.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { typedInto } from '../../locate/sentence.ts';
import { boxesInRow } from '../../screen/inputs/lines.ts';
import type { Shown } from '../../screen/inputs/value.ts';
import { roomInTerminal } from '../../screen/terminal.ts';
import { isDate } from '../../values/date.ts';
import { hasDigit } from '../../values/text.ts';
import { carried } from '../window/appeared.ts';
import { blocked, failed } from '../halt.ts';
import { redactIfCovered } from '../secrets/redaction.ts';
import type { Call } from '../run/run.ts';
import { seek } from '../search/seek.ts';
import type { Filled } from '../store/values.ts';
import { Field, WRONG_AFTER_STILL_MS } from './field.ts';
import { atFirstSegment, fillDate } from './fill-date.ts';
import { fillSecret } from './fill-secret.ts';
import { fillText, treatAsSecret } from './fill-text.ts';
import type { ActionOf, Pictures } from './pointing.ts';

/** A label that says the field is for a secret, so that nothing need be typed to find out. */
export const isSecretField = (target: Target): boolean => target.kind === 'label' && isSecretLabel(target.label);

async function clear(call: Call, field: Field, before: Shown): Promise<void> {
  await field.focus();
  await field.erase(before.text.includes('\n'));
  const { win, progress } = call;
  let shown = before;
  // A placeholder that takes the place of the text is not content.
  const emptied = async () =>
    (shown = await field.textIn(await win.settledSnapshot(progress))).text === '' ||
    (shown.text !== before.text && !before.text.includes(shown.text) && win.stillMs > WRONG_AFTER_STILL_MS);
  if (await progress.answer(`${field.name} to be empty`, emptied))
    return field.noteEntered(await win.snapshot(progress), { text: '', shown: shown.text, old: before.text });
  throw failed('mistyped', `${capitalised(field.name)} still shows "${shown.text}".`, 'The field may be read-only.');
}

/** Types `48-19-26` into a row of three boxes, a part into each. False when it is no such value or no such row. */
async function fillParts(call: Call, { found, name }: Field, value: Filled): Promise<boolean> {
  const boxes = boxesInRow(found.snapshot.scene, found.place.box);
  const parts = value.text.trim().split(/[-/. ]/);
  if (boxes.length < 3 || parts.length !== boxes.length || !parts.every(hasDigit)) return false;
  for (const [index, box] of boxes.entries()) {
    const snapshot = await call.win.settledSnapshot(call.progress);
    const part = Field.at(call, snapshot, carried(box, found.snapshot, snapshot), `part ${index + 1} of ${name}`);
    await fillText(call, part, { ...value, text: parts[index]! }, await part.textIn(snapshot));
  }
  return true;
}

export async function fill(call: Call, { target, text }: ActionOf<'fill'>, { picture }: Pictures): Promise<void> {
  const value = await call.run.values.fill(text);
  if (!value.secret && isSecretField(target)) treatAsSecret(call, value);
  const found = atFirstSegment(await seek(call, typedInto(target), { picture }), value.text);
  if (!value.secret) await redactIfCovered(call.run, found.snapshot, [found.place.box], value);
  const field = new Field(call, found, printTarget(target), target.kind === 'cell');
  if (value.text.includes('\t') || (/[\r\n]/.test(value.text) && !field.isTall)) {
    const reason = `The text for ${field.name} holds a tab or a line break, which would leave the field or submit the form.`;
    throw blocked('value', reason, 'Take it out of the value.');
  }
  const room = roomInTerminal(found.snapshot.scene, found.place.box);
  if ([...value.text].length > room) {
    const reason = `The text is longer than the ${room} characters of ${field.name}, and would run into the next field.`;
    throw blocked('value', reason, 'Shorten the value.');
  }
  const before = await field.textIn(found.snapshot);
  if (value.text.trim() === '') return clear(call, field, before);
  const masked = before.masked || found.place.node?.password === true;
  if (masked && !value.secret) treatAsSecret(call, value);
  const isSecret = value.secret || masked || isSecretField(target);
  if (isSecret) await fillSecret(call, field, value.text, before.text !== '');
  else if (await fillParts(call, field, value)) return;
  else if (isDate(value.text) && target.kind !== 'cell' && !field.isInTerminal)
    return fillDate(call, field, value, before);
  else await fillText(call, field, value, before);
  field.noteTyped();
}
