import { centreOf, grow, intersection, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, least, middleX } from '../../desktop/spans.ts';
import { capitalised } from '../../flow/words.ts';
import { iconAt } from '../../screen/at-point.ts';
import { calendarsIn, monthCount } from '../../screen/calendar.ts';
import type { Calendar } from '../../screen/calendar.ts';
import { daysIn } from '../../values/date.ts';
import { carried } from '../window/appeared.ts';
import { readsBack } from '../checks/read-back.ts';
import { blocked, failed } from '../halt.ts';
import type { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { WRONG_AFTER_STILL_MS } from './field.ts';
import type { Field } from './field.ts';
import { clickAt } from './pointing.ts';

/** A lifetime, where there is no arrow for the year. */
const MAX_TURNS = 1200;
const REDRAW_MS = 2 * WRONG_AFTER_STILL_MS;

interface Open {
  readonly snapshot: Snapshot;
  readonly calendar: Calendar;
}

/** The calendar that has opened at a field. One that stood on the page before is not the field's. */
export function calendarOf(field: Field, snapshot: Snapshot): Calendar | undefined {
  const { snapshot: before } = field.found;
  const box = field.boxIn(snapshot);
  const stood = (calendar: Calendar) =>
    calendarsIn(before.scene).some((old) => holdsCentre(carried(old.box, before, snapshot), calendar.box));
  return calendarsIn(snapshot.scene).find(
    (calendar) => intersection(calendar.box, grow(box, 3 * box.height)) && !stood(calendar),
  );
}

function awaitCalendar({ win, progress }: Call, field: Field, isIt: (month: number) => boolean = () => true) {
  const shows = async (): Promise<Open | undefined> => {
    const snapshot = await win.settledSnapshot(progress);
    const calendar = calendarOf(field, snapshot);
    return calendar?.month !== undefined && isIt(calendar.month) ? { snapshot, calendar } : undefined;
  };
  return progress.until('the calendar', shows, REDRAW_MS + win.pace.allowanceMs);
}

const clickOn = (call: Call, snapshot: Snapshot, box: FrameBox) =>
  clickAt(call, snapshot, centreOf(box), 'single', { box, isField: true });

/** By a click in the field, or else on the icon at its end. */
async function open(call: Call, field: Field): Promise<Open | undefined> {
  const { win, progress } = call;
  if (!calendarOf(field, await win.settledSnapshot(progress))) await field.focus();
  const opened = await awaitCalendar(call, field);
  const snapshot = await win.snapshot(progress);
  const box = field.boxIn(snapshot);
  const icon = iconAt(snapshot, { x: rightOf(box) - Math.round(box.height / 2), y: centreOf(box).y });
  if (opened || !icon) return opened;
  await clickOn(call, snapshot, icon.box);
  return awaitCalendar(call, field);
}

/** Arrows have no words, so what each does is learnt by pressing it. */
async function turnTo(call: Call, field: Field, start: Open, wanted: number): Promise<Open> {
  const tried: { x: number; months: number }[] = [];
  let now = start;
  for (let turns = 0; now.calendar.month !== wanted; turns++) {
    const { month = 0, arrows } = now.calendar;
    const left = wanted - month;
    const known = tried.map(({ x, months }) => ({ box: least(arrows, (box) => Math.abs(middleX(box) - x)), months }));
    const untried = arrows.filter((arrow) => !known.some(({ box }) => box === arrow));
    const best = least(known, ({ months }) =>
      Math.abs(left - months) < Math.abs(left) ? Math.abs(left - months) : Infinity,
    );
    const next = untried.at(left > 0 ? -1 : 0);
    const mayBeFaster = Math.abs(left) >= 12 && Math.abs(best?.months ?? 0) < 12;
    const arrow = mayBeFaster ? (next ?? best?.box) : (best?.box ?? next);
    if (!arrow || turns === MAX_TURNS)
      throw blocked(
        'missing',
        `The calendar of ${field.name} cannot be turned to that month.`,
        'Check that the program allows this date.',
      );
    call.progress.renew();
    await clickOn(call, now.snapshot, arrow);
    const turned = await awaitCalendar(call, field, (other) => other !== month);
    const months = (turned?.calendar.month ?? month) - month;
    const earlier = tried[known.findIndex(({ box }) => box === arrow)];
    if (earlier) earlier.months = months;
    else tried.push({ x: middleX(arrow), months });
    const shown = turned ?? (await awaitCalendar(call, field));
    if (!shown) throw failed('no-response', `The calendar of ${field.name} went away while its month was turned.`);
    now = shown;
  }
  return now;
}

/** Gives what the field then shows. `refusal` is why typing did not do. */
export async function pickDate(
  call: Call,
  field: Field,
  text: string,
  refusal?: Halt,
): Promise<{ snapshot: Snapshot; shown: string }> {
  const { win, progress } = call;
  let shown = '';
  // As when it is typed, 03/04 is the day that the program writes that way.
  // A click on the day that is chosen already clears some fields, so the first is tried again.
  for (const [year = 0, month = 0, day = 0] of [...daysIn(text), ...daysIn(text).slice(0, 1)]) {
    const opened = await open(call, field);
    if (!opened) break;
    progress.log('The date is picked from the calendar');
    const { snapshot, calendar } = await turnTo(call, field, opened, monthCount(year, month));
    await clickOn(call, snapshot, calendar.dayAt(day));
    const took = async () => {
      const now = await win.settledSnapshot(progress);
      const reading = await field.textIn(now);
      shown = reading.text;
      return readsBack(text, reading) && (!calendarOf(field, now) || win.stillMs > WRONG_AFTER_STILL_MS) && now;
    };
    const now = await progress.until(`${field.name} to show the date`, took, REDRAW_MS + win.pace.allowanceMs);
    if (now && calendarOf(field, now)) await call.gate.press({ key: 'Escape', modifiers: [] });
    if (now) return { snapshot: now, shown };
  }
  const shows = shown === '' ? 'does not keep the date' : `shows "${shown}" and not the date that was picked`;
  throw (
    (shown === '' && refusal) ||
    failed('mistyped', `${capitalised(field.name)} ${shows}.`, 'Check that the program allows this date.')
  );
}
