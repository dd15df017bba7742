import { toScreenBox } from '../../desktop/frame.ts';
import { centreOf, contains, distance, grow } from '../../desktop/geometry.ts';
import type { ScreenBox } from '../../desktop/geometry.ts';
import { typedInto } from '../../locate/sentence.ts';
import { calendarsIn } from '../../screen/calendar.ts';
import { isTextInput } from '../../screen/element.ts';
import { isDate } from '../../values/date.ts';
import type { Shot } from '../capture/film.ts';
import { aimOf, shownAt } from './aim.ts';
import type { Meaning } from './entry.ts';
import { isTab, takesText } from './fill.ts';
import { changedControls } from './keyed-choice.ts';
import { portraitOf } from './portrait.ts';
import { valueAfter } from './select.ts';
import type { Take } from './take.ts';

async function calendarsAt({ eyes }: Take, shot: Shot): Promise<ScreenBox[]> {
  const seen = await eyes.see(shot);
  return calendarsIn(seen.scene).map(({ box }) => toScreenBox(seen, box));
}

/** Opening a calendar, turning it and picking a day, as the date that its field then shows. */
export async function compileCalendar(take: Take): Promise<Meaning | undefined> {
  const first = take.gesture(0);
  const lead = first?.kind === 'click' ? 1 : take.endOfRun(0, isTab);
  if (!first || lead === 0 || take.gesture(lead)?.kind !== 'click') return undefined;
  const before = take.film.before(first.at);
  const [calendar] = await calendarsAt(take, take.film.before(take.timeOf(lead)));
  if (!calendar || (await calendarsAt(take, before)).some((old) => contains(old, centreOf(calendar)))) return undefined;
  // With its heading, and the buttons under it.
  const area = grow(calendar, 20, Math.round(calendar.height / 3));
  const clicked = first.kind === 'click' ? await aimOf(take, first) : undefined;
  for (let end = lead + 1; ; end++) {
    const gesture = take.gesture(end - 1);
    if ((gesture?.kind !== 'click' && gesture?.kind !== 'wheel') || !contains(area, gesture.point)) return undefined;
    const after = take.film.before(take.timeOf(end));
    const next = take.gesture(end);
    const goesOn = next && 'point' in next && contains(area, next.point);
    if (goesOn && (await calendarsAt(take, after)).length > 0) continue;
    const changed = takesText(clicked) ? [clicked] : await changedControls(take, isTextInput, before, after);
    const gap = ({ box }: { box: ScreenBox }) => distance(centreOf(box), centreOf(calendar));
    for (const field of changed.toSorted((a, b) => gap(a) - gap(b))) {
      const { text: old } = await shownAt(take, field, before);
      // While a list of months or years is open, the field still shows its old date.
      const text = await valueAfter(take, field, end - 1, end, (shown) => isDate(shown) && (shown !== old || !goesOn));
      if (text === undefined) continue;
      const { target, ...portrait } = await portraitOf(take, field);
      const list = { openedAt: first.at, pickedAt: gesture.at };
      const action = { kind: 'fill', target: typedInto(target), text: '' } as const;
      return { used: end, entries: [{ ...portrait, list, action, typed: { text, secret: false } }] };
    }
  }
}
