import { grow } from '../../desktop/geometry.ts';
import { changedRegions, isCaret } from '../../sight/change.ts';
import { glyphKey } from '../../values/text.ts';
import { whatCameUp } from '../appeared.ts';
import type { Call } from '../call.ts';
import { appearsIn, couldBeMisread, partsToReadBack } from '../checks/read-back.ts';
import { blocked, failed } from '../halt.ts';
import { hideBox } from '../redaction.ts';
import { seekFocus } from '../seek.ts';
import type { Glance, Look } from '../stage.ts';
import { copyFocused } from './clipboard.ts';
import { CARET_LIMIT_MS, COMPLETION_MS, WRONG_AFTER_STILL_MS } from './field.ts';
import { traceTyped, treatAsSecret } from './fill.ts';
import { capacityOf, typeInPieces } from './long-text.ts';
import type { ActionOf } from './pointing.ts';
import { frozenSince } from './response.ts';
import type { Acted } from './response.ts';
import { pressChord } from './shortcuts.ts';
import { completionAt, findTyped, noteTypedText, shownAt, touchedLines } from './typed-text.ts';

/** Enough to find the field by, and few enough to fit in any. */
const FIRST_CHARACTERS = 6;
/** Text that need not show, such as a single key, is given this long to do so. */
const ECHO_MS = 150;

async function typeSecret(call: Call, before: Look, text: string): Promise<void> {
  const { stage, progress } = call;
  const caretShows = async () => changedRegions(before.frame, (await stage.glance(progress)).frame).some(isCaret);
  if (!(await progress.until('a caret', caretShows, CARET_LIMIT_MS))) {
    throw blocked(
      'unclear',
      'The secret was not typed, because no field shows that it has the focus.',
      'Name the field: Type … into the "…" field.',
    );
  }
  call.noteInput('Typed a secret');
  call.session.entered.forget(call.session.entered.focusedIn(call));
  let now: Glance = before;
  try {
    await call.gate.type(text);
    const arrived = async () => stage.changesBetween(before, (now = await stage.settle(progress))).length > 0;
    if (!(await progress.answer('the text to appear', arrived)))
      throw failed('mistyped', 'Nothing appeared when the secret was typed.');
  } finally {
    for (const change of stage.changesBetween(before, now)) hideBox(stage, now, grow(change, 4));
  }
}

type Echo = 'plain' | 'masked' | undefined;

async function awaitEcho(call: Call, before: Look, text: string, limitMs?: number): Promise<Echo> {
  const { stage, progress } = call;
  const arrived = async () => {
    const touched = touchedLines(before, await stage.look(progress)).map((line) => line.text);
    if (touched.length > 0 && appearsIn(touched, text)) return 'plain';
    return touched.some((line) => /[•●*]{3}/.test(line)) && 'masked';
  };
  if (limitMs === undefined) return progress.answer('the text to appear', arrived);
  return progress.until('the text to appear', arrived, limitMs + stage.pace.allowanceMs);
}

const mistyped = (shown: string) =>
  failed(
    'mistyped',
    `The field shows "${shown}" and not what was typed.`,
    'The field may limit or change what it accepts.',
  );

/** In a field of one line, a long text is read in pieces as it scrolls by. */
async function send(call: Call, before: Look, text: string): Promise<void> {
  const { stage, progress, gate } = call;
  const characters = [...text];
  if (characters.length <= 2 * FIRST_CHARACTERS) return gate.type(text);
  const first = characters.slice(0, FIRST_CHARACTERS).join('');
  await gate.type(first);
  const isShown = (await awaitEcho(call, before, first, WRONG_AFTER_STILL_MS)) === 'plain';
  const look = await stage.look(progress);
  const place = isShown ? findTyped(before, look, first) : undefined;
  if (!place || place.into === 'text') return gate.type(characters.slice(FIRST_CHARACTERS).join(''));
  const capacity = capacityOf(look.scene, place.box);
  const mismatch = await typeInPieces(call, {
    text,
    from: FIRST_CHARACTERS,
    capacity,
    read: (now) => shownAt(place, now),
  });
  if (!mismatch) return;
  const copied = place.into === 'field' ? await copyFocused(call) : undefined;
  if (place.into === 'field') await gate.press({ key: 'End', modifiers: [] });
  const holds =
    copied === undefined ? couldBeMisread(mismatch.typed, mismatch.shown) : glyphKey(copied).includes(glyphKey(text));
  if (!holds) throw mistyped(copied ?? mismatch.shown.text);
}

/** Deletes what the program added after the text, as a person would. */
async function removeCompletion(call: Call, before: Look, text: string): Promise<Look> {
  const { stage, progress, gate } = call;
  if (stage.completes) await stage.awaitStill(progress, COMPLETION_MS);
  let now = await stage.settledLook(progress);
  const place = findTyped(before, now, text);
  if (!place || !(await completionAt(place, before, now, text))) return now;
  stage.completes = true;
  progress.log('The program completed the text, so the completion is deleted');
  await gate.press({ key: 'Delete', modifiers: [] });
  const isGone = async () =>
    (await completionAt(place, before, (now = await stage.settledLook(progress)), text)) !== 'plain';
  if (await progress.until('the completion to go', isGone, WRONG_AFTER_STILL_MS + stage.pace.allowanceMs)) return now;
  throw mistyped((await shownAt(place, now)).text);
}

/** Types text that holds no Tab or Enter. `sought` is the part of it that must then show. */
async function typePiece(call: Call, text: string, sought: string | undefined): Promise<Echo> {
  const { stage, progress } = call;
  const before = await stage.settledLook(progress);
  await send(call, before, text);
  const echo = await awaitEcho(call, before, sought ?? text, sought === undefined ? ECHO_MS : undefined);
  if (echo === 'plain') await noteTypedText(call, before, await removeCompletion(call, before, text), text);
  else call.session.entered.forget(call.session.entered.focusedIn(call));
  if (echo || sought === undefined) return echo;
  const now = await stage.look(progress);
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
