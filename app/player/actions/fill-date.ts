import { toScreen } from '../../desktop/frame.ts';
import { encloses, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { holdsCentre, middleY } from '../../desktop/spans.ts';
import { elementAt } from '../../screen/at-point.ts';
import type { Shown } from '../../screen/inputs/value.ts';
import { layerOf } from '../../screen/layers.ts';
import { phrasesWithin, unitOf } from '../../screen/text/phrases.ts';
import { windowOf } from '../../screen/view.ts';
import { isDate, secondsOf } from '../../values/date.ts';
import { carried, textWithin } from '../appeared.ts';
import type { Call } from '../call.ts';
import { readsBack } from '../checks/read-back.ts';
import { Halt } from '../halt.ts';
import type { Found } from '../seek.ts';
import type { Look } from '../stage.ts';
import type { Filled } from '../values.ts';
import { calendarOf, pickDate } from './calendar.ts';
import { WRONG_AFTER_STILL_MS } from './field.ts';
import type { Field } from './field.ts';
import { fillText, traceTyped } from './fill-text.ts';

const A_WEEK = 7;

/** An empty date or time, such as `mm/dd/yyyy`, `TT.MM.JJJJ` or `--:--`. */
const SEGMENTS = /^(?:(\p{L})\1+[-/.](\p{L})\2+[-/.](\p{L})\3+|--:--)/u;

/** A date or a time may be made of segments, and keys go to the one that was clicked. So the first is. */
export function atFirstSegment(found: Found, typed: string): Found {
  const { look, place } = found;
  const texts = phrasesWithin(look.scene, place.box).filter(({ box }) => box.y > place.box.y);
  const line = texts
    .map(({ text }) => text)
    .join('')
    .replaceAll(' ', '');
  const isSegmented =
    SEGMENTS.test(line) || [line, typed].some((text) => isDate(text) || secondsOf(text) !== undefined);
  const start = texts.find(({ box }) => box.y + box.height > middleY(place.box))?.box;
  if (!isSegmented || !start || look.scene.terminal) return found;
  const x = Math.min(start.x + Math.round(unitOf(look.scene) / 2), rightOf(start));
  return { look, place: { ...place, point: { x, y: place.point.y } } };
}

/** A place just past the field's end where nothing is drawn, on the field's own layer. */
function blankBeside(look: Look, field: FrameBox, calendar: FrameBox): FramePoint | undefined {
  const spot = { x: rightOf(field) + Math.round(field.height / 3), y: field.y, width: 1, height: 1 };
  const isFree = layerOf(look, spot) === layerOf(look, field) && !holdsCentre(grow(calendar, field.height), spot);
  return isFree && encloses(windowOf(look), grow(spot, field.height)) && !elementAt(look, spot) ? { x: spot.x, y: spot.y } : undefined;
}

/** Leaving the field keeps what was typed, where Escape may undo it. False when the field then shows something else. */
async function closeCalendar(call: Call, field: Field, text: string): Promise<boolean> {
  const { stage, progress, gate, session } = call;
  const open = await stage.settledLook(progress);
  const calendar = calendarOf(field, open);
  if (!calendar) {
    field.noteTyped();
    return true;
  }
  // One that is fading, or has the focus in it, may no longer read as a calendar.
  const isClosed = async () => {
    const now = await stage.settledLook(progress);
    const numbersIn = (look: Look) => textWithin(look.scene, carried(calendar.box, open, look)).match(/\b\d\d?\b/g)?.length ?? 0;
    return numbersIn(now) < numbersIn(field.found.look) + A_WEEK;
  };
  const blank = blankBeside(open, field.boxIn(open), calendar.box);
  const ways = [
    () => gate.press({ key: 'Tab', modifiers: [] }),
    ...(blank ? [() => gate.click(toScreen(open.frame, blank))] : []),
    () => gate.press({ key: 'Escape', modifiers: [] }),
  ];
  for (const close of ways) {
    await close();
    if (await progress.until('the calendar to close', isClosed, WRONG_AFTER_STILL_MS + stage.pace.allowanceMs)) break;
  }
  session.entered.blur();
  return (await isClosed()) && readsBack(text, await field.textIn(await stage.look(progress)));
}

/** A date is typed, which is quickest. Where the field does not take that, it is picked from the field's calendar. */
export async function fillDate(call: Call, field: Field, value: Filled, before: Shown): Promise<void> {
  const { stage, progress } = call;
  let refusal: Halt | undefined;
  try {
    await fillText(call, field, value, before, async () => {
      const isOpen = calendarOf(field, await stage.settledLook(progress)) !== undefined;
      if (isOpen) field.echoLimitMs = WRONG_AFTER_STILL_MS + stage.pace.allowanceMs;
    });
    if (await closeCalendar(call, field, value.text)) return;
  } catch (error) {
    if (!(error instanceof Halt) || error.why !== 'mistyped') throw error;
    refusal = error;
  }
  const { look, shown } = await pickDate(call, field, value.text, refusal);
  traceTyped(call, value);
  await field.noteEntered(look, { text: value.text, shown, old: before.text });
  call.session.entered.blur();
}
