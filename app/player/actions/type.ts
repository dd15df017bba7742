import { grow } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import { isWorded } from '../../screen/text/phrases.ts';
import { changedRegions, isCaret } from '../../sight/pixels/change.ts';
import { glyphKey } from '../../values/text.ts';
import { carried, textWithin, whatCameUp } from '../window/appeared.ts';
import { appearsIn, couldBeMisread, partsToReadBack } from '../checks/read-back.ts';
import { blocked, failed } from '../halt.ts';
import { hideBox, redactIfCovered } from '../secrets/redaction.ts';
import type { Call } from '../run/run.ts';
import { seekFocus } from '../search/seek.ts';
import type { Capture, Snapshot } from '../window/snapshot.ts';
import { CARET_LIMIT_MS, COMPLETION_MS, Field, WRONG_AFTER_STILL_MS } from './field.ts';
import { fillText, traceTyped, treatAsSecret } from './fill-text.ts';
import { capacityOf, typeInPieces } from './long-text.ts';
import type { ActionOf } from './pointing.ts';
import { frozenSince } from './response.ts';
import type { Acted } from './response.ts';
import { pressChord } from './shortcuts.ts';
import {
  boxHolding,
  completionAt,
  findTyped,
  noteTypedText,
  shownAt,
  touchedLines,
  TYPED_FIELD,
} from './typed-text.ts';

/** Enough to find the field by, and few enough to fit in any. */
const FIRST_CHARACTERS = 6;
/** Text that need not show, such as a single key, is given this long to do so. */
const ECHO_MS = 150;

async function typeSecret(call: Call, before: Snapshot, text: string): Promise<void> {
  const { win, progress } = call;
  const caretShows = async () => changedRegions(before.frame, (await win.capture(progress)).frame).some(isCaret);
  if (!(await progress.until('a caret', caretShows, CARET_LIMIT_MS))) {
    throw blocked(
      'unclear',
      'The secret was not typed, because no field shows that it has the focus.',
      'Name the field: Type … into the "…" field.',
    );
  }
  call.noteInput('Typed a secret');
  call.session.entered.forget(call.session.entered.focusedIn(call));
  let now: Capture = before;
  try {
    await call.gate.type(text);
    const arrived = async () => win.changesBetween(before, (now = await win.settle(progress))).length > 0;
    if (!(await progress.answer('the text to appear', arrived)))
      throw failed('mistyped', 'Nothing appeared when the secret was typed.');
  } finally {
    for (const change of win.changesBetween(before, now)) hideBox(win, now, grow(change, 4));
  }
}

type Echo = 'plain' | 'masked' | 'wrong' | undefined;

/** The one field that changed, if all that it holds now was typed by this step, so that it can be typed again. */
function ownField(call: Call, before: Snapshot, now: Snapshot): Field | undefined {
  const lines = touchedLines(before, now).filter(isWorded);
  const place = boxHolding(lines, before, now);
  if (place?.into !== 'field' || !lines.every(({ box }) => holdsCentre(place.box, box))) return undefined;
  const [old, shown] = [textWithin(before.scene, carried(place.box, now, before)), textWithin(now.scene, place.box)];
  const keptOld =
    old !== '' &&
    (glyphKey(shown).includes(glyphKey(old).slice(-3)) || glyphKey(shown).startsWith(glyphKey(old).slice(0, 3)));
  return keptOld || /[•●*]/.test(shown) ? undefined : Field.at(call, now, place.box, TYPED_FIELD);
}

async function awaitEcho(call: Call, before: Snapshot, text: string, limitMs?: number): Promise<Echo> {
  const { win, progress } = call;
  const arrived = async () => {
    const now = await win.snapshot(progress);
    const touched = touchedLines(before, now).map((line) => line.text);
    if (touched.length > 0 && appearsIn(touched, text)) return 'plain';
    if (touched.some((line) => /[•●*]{3}/.test(line))) return 'masked';
    return win.stillMs > CARET_LIMIT_MS + win.pace.allowanceMs && ownField(call, before, now) && 'wrong';
  };
  if (limitMs === undefined) return progress.answer('the text to appear', arrived);
  return progress.until('the text to appear', arrived, limitMs + win.pace.allowanceMs);
}

const mistyped = (shown: string) =>
  failed(
    'mistyped',
    `The field shows "${shown}" and not what was typed.`,
    'The field may limit or change what it accepts.',
  );

/** In a field of one line, a long text is read in pieces as it scrolls by. False when it did not arrive as typed. */
async function send(call: Call, before: Snapshot, text: string): Promise<boolean> {
  const { win, progress, gate } = call;
  const characters = [...text];
  const from = characters.length > 2 * FIRST_CHARACTERS ? FIRST_CHARACTERS : characters.length;
  const first = characters.slice(0, from).join('');
  await gate.type(first);
  if (from === characters.length) return true;
  await awaitEcho(call, before, first, WRONG_AFTER_STILL_MS);
  const snapshot = await win.snapshot(progress);
  const place = findTyped(before, snapshot, first) ?? boxHolding(touchedLines(before, snapshot), before, snapshot);
  const capacity = place && place.into !== 'text' ? capacityOf(snapshot.scene, place.box) : Infinity;
  const mismatch = await typeInPieces(call, { text, from, capacity, read: (now) => shownAt(place!, now) });
  if (!mismatch || !place) return true;
  const exact = place.into === 'field' ? await Field.at(call, snapshot, place.box, TYPED_FIELD).exactText() : undefined;
  if (exact === undefined ? couldBeMisread(mismatch.typed, mismatch.shown) : glyphKey(exact).includes(glyphKey(text)))
    return true;
  if (!ownField(call, before, snapshot)) throw mistyped(exact ?? mismatch.shown.text);
  return false;
}

/** Deletes what the program added after the text, as a person would. */
async function removeCompletion(call: Call, before: Snapshot, text: string): Promise<Snapshot> {
  const { win, progress, gate } = call;
  if (win.completes) await win.awaitStill(progress, COMPLETION_MS);
  let now = await win.settledSnapshot(progress);
  const place = findTyped(before, now, text);
  if (!place || !(await completionAt(place, before, now, text))) return now;
  win.completes = true;
  progress.log('The program completed the text, so the completion is deleted');
  await gate.press({ key: 'Delete', modifiers: [] });
  const isGone = async () =>
    (await completionAt(place, before, (now = await win.settledSnapshot(progress)), text)) !== 'plain';
  if (await progress.until('the completion to go', isGone, WRONG_AFTER_STILL_MS + win.pace.allowanceMs)) return now;
  throw mistyped((await shownAt(place, now)).text);
}

/** Types text that holds no Tab or Enter. `sought` is the part of it that must then show. */
async function typePiece(call: Call, text: string, sought: string | undefined): Promise<Echo> {
  const { win, progress } = call;
  const before = await win.settledSnapshot(progress);
  const isIntact = await send(call, before, text);
  const echo = isIntact
    ? await awaitEcho(call, before, sought ?? text, sought === undefined ? ECHO_MS : undefined)
    : 'wrong';
  const typedIn = win.lastSnapshot ?? before;
  if (call.run.flow.redact.length > 0)
    await redactIfCovered(
      call.run,
      typedIn,
      touchedLines(before, typedIn).map(({ box }) => box),
      { text },
    );
  const field = echo === 'wrong' ? ownField(call, before, await win.snapshot(progress)) : undefined;
  if (field) {
    win.pace.slowDown();
    call.degrade('The field does not show what was typed, so the text is typed again, more slowly');
    const shown = await field.textIn(field.found.snapshot);
    await fillText(call, field, { text, secret: false, params: {} }, shown);
    return 'plain';
  }
  if (echo === 'plain') await noteTypedText(call, before, await removeCompletion(call, before, text), text);
  else call.session.entered.forget(call.session.entered.focusedIn(call));
  if (echo !== 'wrong' && (echo || sought === undefined)) return echo;
  const now = await win.snapshot(progress);
  const missing = failed(
    'mistyped',
    'What was typed did not appear on the screen.',
    'Click the field first, or name it: Type … into the "…" field.',
  );
  throw frozenSince(before, now) ?? missing.adding(whatCameUp(before, now));
}

/** Types at the focus. Text too short to read back leaves the window's response to be awaited instead. */
export async function type(call: Call, { text }: ActionOf<'type'>): Promise<Acted | undefined> {
  const value = await call.run.values.fill(text);
  const controls = (typed: string) => typed.replace(/[^\t\n\r]/g, '').length;
  if (controls(value.text) > controls(text)) {
    throw blocked(
      'value',
      'A value to be typed holds a tab or a line break, which would leave the field or submit the form.',
      'Take it out of the value.',
    );
  }
  const before = await seekFocus(call);
  if (value.secret) return void (await typeSecret(call, before, value.text));
  // What Enter sends at the end need not show, as at a prompt that hides it.
  const endsInEnter = /[\r\n]$/.test(value.text);
  const echoes: Echo[] = [];
  for (const piece of value.text.replace(/\r\n?/g, '\n').split(/([\t\n])/)) {
    if (piece === '\t' || piece === '\n')
      await pressChord(call, { key: piece === '\t' ? 'Tab' : 'Enter', modifiers: [] });
    else if (piece.trim() === '') await call.gate.type(piece);
    else {
      const [sought] = endsInEnter ? [] : partsToReadBack(piece);
      const echo = await typePiece(call, piece, sought);
      if (echo === 'masked') treatAsSecret(call, value);
      if (sought !== undefined) echoes.push(echo);
    }
  }
  if (echoes.length === 0) return { before };
  if (!echoes.includes('masked')) traceTyped(call, value);
  return undefined;
}
