import { grow, intersection } from '../../desktop/geometry.ts';
import { isSecretLabel } from '../../flow/secret-labels.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { typedInto } from '../../locate/sentence.ts';
import type { Shown } from '../../locate/state.ts';
import { foldLookAlikes } from '../../values/text.ts';
import { appearedSince, whatCameUp } from '../appeared.ts';
import type { Call } from '../call.ts';
import { couldBeMisread, lacksASpace, readsBack, showsHead, showsOnlyTail } from '../checks/read-back.ts';
import { blocked, failed } from '../halt.ts';
import { hideBox } from '../redaction.ts';
import { seek } from '../seek.ts';
import type { Look } from '../stage.ts';
import type { Filled } from '../values.ts';
import { CARET_LIMIT_MS, Field, MOST_TYPINGS, WRONG_AFTER_STILL_MS } from './field.ts';
import { fillSecret } from './fill-secret.ts';
import type { ActionOf, Pictures } from './pointing.ts';

/** Only this much is typed before the field has shown that it is the one receiving the keys. */
const FIRST_CHARACTERS = 3;
const LONGEST_FIXTURE = 5;

/** A label that says the field is for a secret, so that nothing need be typed to find out. */
export const isSecretField = (target: Target): boolean => target.kind === 'label' && isSecretLabel(target.label);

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
): Promise<{ shown: Shown; look: Look; matches: boolean }> {
  const { stage, progress } = call;
  const read = async () => {
    const look = await stage.look(progress);
    const shown = await field.textIn(look);
    return { shown, look, matches: readsBack(text, { ...shown, text: shown.placeholder ?? shown.text }) };
  };
  const decided = async () => {
    const now = await read();
    // A reading that leads to a second typing is compared with that one's, so the last key must have landed.
    const isRight = now.matches && (!lacksASpace(text, now.shown) || stage.stillMs > 3 * stage.pace.quietMs);
    // The caret may hide the last character until it blinks.
    const lacksOnlyLast = now.shown.text !== '' && now.shown.text === text.slice(0, -1);
    const patienceMs = (lacksOnlyLast ? CARET_LIMIT_MS : WRONG_AFTER_STILL_MS) + stage.pace.allowanceMs;
    return isRight || now.shown.masked || stage.stillMs > patienceMs ? now : undefined;
  };
  return (await progress.answer(`${field.name} to show the text`, decided)) ?? read();
}

/** Whether the end of the text turned up outside the field, as when the program moves the focus in mid-typing. */
function strayed(field: Field, text: string, now: Look): boolean {
  const tail = foldLookAlikes(text.trim()).slice(-2);
  const outside = appearedSince(field.found.look, now).filter(
    (line) => !intersection(grow(field.boxIn(now), 2), line.box),
  );
  return outside.some((line) => foldLookAlikes(line.text).endsWith(tail) || line.text.includes('•'));
}

/**
 * Scrolls a field that overflows to its start and back, since a key may have been lost there. Gives what stands there
 * if that is not what was typed.
 */
async function wrongStart(call: Call, field: Field, text: string): Promise<string | undefined> {
  const { stage, progress, gate } = call;
  if (!field.takesHomeAndEnd || field.isTall) return undefined;
  await gate.press({ key: 'Home', modifiers: [] });
  let start: string | undefined;
  const isRight = async () => {
    const shown = await field.textIn(await stage.look(progress));
    start = showsHead(text, shown) && !lacksASpace(text, shown) ? undefined : shown.text;
    return start === undefined;
  };
  await progress.until(`the start of ${field.name}`, isRight, WRONG_AFTER_STILL_MS + stage.pace.allowanceMs);
  await gate.press({ key: 'End', modifiers: [] });
  return start;
}

async function clear(call: Call, field: Field, before: Shown): Promise<void> {
  await field.focus();
  await field.selectContent(true, before.text.includes('\n'));
  await call.gate.press({ key: 'Backspace', modifiers: [] });
  const { stage, progress } = call;
  let shown = before;
  // A placeholder that takes the place of the text is not content.
  const emptied = async () =>
    (shown = await field.textIn(await stage.settledLook(progress))).text === '' ||
    (shown.text !== before.text && !before.text.includes(shown.text) && stage.stillMs > WRONG_AFTER_STILL_MS);
  if (await progress.answer(`${field.name} to be empty`, emptied)) return;
  throw failed('mistyped', `${capitalised(field.name)} still shows "${shown.text}".`, 'The field may be read-only.');
}

async function typeOnce(call: Call, field: Field, text: string, old: Shown): Promise<void> {
  await field.selectContent(old.text !== '' || !old.sure, old.text.includes('\n'));
  const characters = [...text];
  const lead = text.length - text.trimStart().length + FIRST_CHARACTERS;
  const first = characters.slice(0, lead).join('');
  // A field that holds those very characters will look no different.
  if (readsBack(first, old)) await call.gate.type(first);
  else if (!(await field.typeAndSee(first))) throw await field.unanswered();
  await call.gate.type(characters.slice(lead).join(''));
}

async function fillPlain(call: Call, field: Field, value: Filled, before: Shown): Promise<void> {
  const { text } = value;
  const { stage } = call;
  await field.focus();
  let earlier: (Shown & { start?: string }) | undefined;
  for (let typing = 1; ; typing++) {
    await typeOnce(call, field, text, earlier ?? before);
    const { shown, look, matches } = await awaitText(call, field, text);
    const start = matches && showsOnlyTail(text, shown) ? await wrongStart(call, field, text) : undefined;
    // No key is lost in the same place twice.
    const repeated = earlier?.text === shown.text && earlier.start === start;
    if (matches && (repeated || (start === undefined && !lacksASpace(text, shown)))) return traceTyped(call, value);
    if (shown.masked) {
      treatAsSecret(call, value);
      hideBox(stage, look, field.boxIn(look));
      return call.noteInput('Typed into a masked field, so the text is kept secret');
    }
    // A unit or a currency drawn in the box survives a second typing, where old content would not.
    const besideFixture = { ...shown, text: shown.text.replace(before.text, '') };
    if (repeated && before.text.length <= LONGEST_FIXTURE && !/\d/.test(before.text) && readsBack(text, besideFixture))
      return traceTyped(call, value);
    if (repeated && couldBeMisread(text, shown)) {
      call.degrade(`Typed twice, the field reads as "${shown.text}" both times, and that reading is unsure`);
      return traceTyped(call, value);
    }
    field.refuseDialog(look);
    // Where Enter sends the text, as in a chat, to type it again would send it twice.
    const mayBeSent = !matches && text.includes('\n') && !showsHead(text, shown) && !shown.text.includes('\n');
    if (repeated || mayBeSent || typing === MOST_TYPINGS || (!matches && strayed(field, text, look))) {
      // What cannot be read may be a mask, so the text is named only beside a reading.
      const differs =
        shown.text === '' ? 'does not show what was typed' : `shows "${shown.text}" and not what was typed`;
      const halt = failed(
        'mistyped',
        `${capitalised(field.name)} ${differs}.`,
        'The field may limit or change what it accepts.',
      );
      throw halt.adding(whatCameUp(field.found.look, look, field.boxIn(look)));
    }
    earlier = { ...shown, start, sure: false };
    stage.pace.slowDown();
    call.degrade(`The field shows "${shown.text}", so the text is typed again, more slowly`);
    await field.focus();
  }
}

export async function fill(call: Call, { target, text }: ActionOf<'fill'>, { picture }: Pictures): Promise<void> {
  const value = await call.run.values.fill(text);
  if (!value.secret && isSecretField(target)) treatAsSecret(call, value);
  const found = await seek(call, typedInto(target), { picture });
  const field = new Field(call, found, printTarget(target), target.kind === 'cell');
  if (value.text.includes('\t') || (/[\r\n]/.test(value.text) && !field.isTall)) {
    const reason = `The text for ${field.name} holds a tab or a line break, which would leave the field or submit the form.`;
    throw blocked('value', reason, 'Take it out of the value.');
  }
  const before = await field.textIn(found.look);
  if (value.text.trim() === '') return clear(call, field, before);
  const masked = before.masked || found.place.node?.password === true;
  if (masked && !value.secret) treatAsSecret(call, value);
  const isSecret = value.secret || masked || isSecretField(target);
  await (isSecret ? fillSecret(call, field, value.text, before.text !== '') : fillPlain(call, field, value, before));
  field.noteTyped();
}
