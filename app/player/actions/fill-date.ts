import { toScreen } from '../../desktop/frame.ts';
import { encloses, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { holdsCentre, middleY } from '../../desktop/spans.ts';
import { elementAt } from '../../screen/at-point.ts';
import { monthCount } from '../../screen/calendar.ts';
import type { Shown } from '../../screen/inputs/value.ts';
import { layerOf } from '../../screen/layers.ts';
import { phrasesWithin, unitOf } from '../../screen/text/phrases.ts';
import { windowOf } from '../../screen/view.ts';
import { daysIn, isDate, secondsOf } from '../../values/date.ts';
import { carried, textWithin } from '../window/appeared.ts';
import { readsBack } from '../checks/read-back.ts';
import type { Found } from '../search/found.ts';
import { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Filled } from '../store/values.ts';
import { calendarOf, pickDate } from './calendar.ts';
import { WRONG_AFTER_STILL_MS } from './field.ts';
import type { Field } from './field.ts';
import { fillText, traceTyped } from './fill-text.ts';

const A_WEEK = 7;
/** This far, the arrows are quicker than typing. */
const NEAR_MONTHS = 2;

/** An empty date or time, such as `mm/dd/yyyy`, `TT.MM.JJJJ` or `--:--`. */
const SEGMENTS = /^(?:(\p{L})\1+[-/.](\p{L})\2+[-/.](\p{L})\3+|--:--)/u;

/** A date or a time may be made of segments, and keys go to the one that was clicked. So the first is. */
export function atFirstSegment(found: Found, typed: string): Found {
  const { snapshot, place } = found;
  const texts = phrasesWithin(snapshot.scene, place.box).filter(({ box }) => box.y > place.box.y);
  const line = texts
    .map(({ text }) => text)
    .join('')
    .replaceAll(' ', '');
  const isSegmented =
    SEGMENTS.test(line) || [line, typed].some((text) => isDate(text) || secondsOf(text) !== undefined);
  const start = texts.find(({ box }) => box.y + box.height > middleY(place.box))?.box;
  if (!isSegmented || !start || snapshot.scene.terminal) return found;
  const x = Math.min(start.x + Math.round(unitOf(snapshot.scene) / 2), rightOf(start));
  return { snapshot, place: { ...place, point: { x, y: place.point.y } } };
}

/** A place just past the field's end where nothing is drawn, on the field's own layer. */
function blankBeside(snapshot: Snapshot, field: FrameBox, calendar: FrameBox): FramePoint | undefined {
  const spot = { x: rightOf(field) + Math.round(field.height / 3), y: field.y, width: 1, height: 1 };
  const isFree =
    layerOf(snapshot, spot) === layerOf(snapshot, field) && !holdsCentre(grow(calendar, field.height), spot);
  return isFree && encloses(windowOf(snapshot), grow(spot, field.height)) && !elementAt(snapshot, spot)
    ? { x: spot.x, y: spot.y }
    : undefined;
}

/** For a calendar whose month cannot be read. Leaving the field keeps what was typed, where Escape may undo it. False when the field then shows something else. */
async function closeCalendar(call: Call, field: Field, text: string): Promise<boolean> {
  const { win, progress, gate, session } = call;
  const open = await win.settledSnapshot(progress);
  const calendar = calendarOf(field, open);
  if (!calendar) {
    field.noteTyped();
    return true;
  }
  // One that is fading, or has the focus in it, may no longer read as a calendar.
  const isClosed = async () => {
    const now = await win.settledSnapshot(progress);
    const numbersIn = (snapshot: Snapshot) =>
      textWithin(snapshot.scene, carried(calendar.box, open, snapshot)).match(/\b\d\d?\b/g)?.length ?? 0;
    return numbersIn(now) < numbersIn(field.found.snapshot) + A_WEEK;
  };
  const blank = blankBeside(open, field.boxIn(open), calendar.box);
  const ways = [
    () => gate.press({ key: 'Tab', modifiers: [] }),
    ...(blank ? [() => gate.click(toScreen(open.frame, blank))] : []),
    () => gate.press({ key: 'Escape', modifiers: [] }),
  ];
  for (const close of ways) {
    await close();
    if (await progress.until('the calendar to close', isClosed, WRONG_AFTER_STILL_MS + win.pace.allowanceMs)) break;
  }
  session.entered.blur();
  return (await isClosed()) && readsBack(text, await field.textIn(await win.snapshot(progress)));
}

/** Gives why the field did not take it. Typing also turns some calendars, which saves clicks on the arrows. */
async function typeDate(call: Call, field: Field, value: Filled, before: Shown): Promise<Halt | undefined> {
  return fillText(call, field, value, before, true).then(
    () => undefined,
    (error: unknown) => {
      if (error instanceof Halt && error.why === 'mistyped') return error;
      throw error;
    },
  );
}

/**
 * A date is typed. Where the field does not take that, or opens a calendar, the day is picked there: such a field may
 * show typed text that its program has never taken.
 */
export async function fillDate(call: Call, field: Field, value: Filled, before: Shown): Promise<void> {
  const { win, progress } = call;
  const monthShown = async () => calendarOf(field, await win.settledSnapshot(progress))?.month;
  await field.focus();
  const opensOn = await monthShown();
  const [[year = 0, month = 0] = []] = daysIn(value.text);
  if (opensOn !== undefined) field.echoLimitMs = WRONG_AFTER_STILL_MS + win.pace.allowanceMs;
  const isNear = opensOn !== undefined && Math.abs(monthCount(year, month) - opensOn) <= NEAR_MONTHS;
  const refusal = isNear ? undefined : await typeDate(call, field, value, before);
  const isTyped = !isNear && !refusal && opensOn === undefined && (await monthShown()) === undefined;
  if (isTyped && (await closeCalendar(call, field, value.text))) return;
  const { snapshot, shown } = await pickDate(call, field, value.text, refusal);
  if (isNear || refusal) traceTyped(call, value);
  await field.noteEntered(snapshot, { text: value.text, shown, old: before.text });
  call.session.entered.blur();
}
