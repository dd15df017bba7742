import { toScreenBox } from '../../../desktop/frame.ts';
import { centreOf, contains, distance, grow } from '../../../desktop/geometry.ts';
import type { ScreenBox } from '../../../desktop/geometry.ts';
import { typedInto } from '../../../locate/sentence.ts';
import { calendarsIn } from '../../../screen/calendar.ts';
import { isTextInput } from '../../../screen/element.ts';
import { isDate } from '../../../values/date.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import { aimOf, shownAt } from '../targets/aim.ts';
import type { Meaning } from '../entry.ts';
import { isTab, takesText } from '../keyboard/fill.ts';
import { changedControls } from '../keyboard/keyed-choice.ts';
import { evidenceOf } from '../targets/evidence.ts';
import { valueAfter } from './select.ts';
import type { CompileContext } from '../context.ts';

async function calendarsAt({ shotReader }: CompileContext, shot: Screenshot): Promise<ScreenBox[]> {
  const seen = await shotReader.see(shot);
  return calendarsIn(seen.scene).map(({ box }) => toScreenBox(seen, box));
}

/** Opening a calendar, turning it and picking a day, as the date that its field then shows. */
export async function compileCalendar(context: CompileContext): Promise<Meaning | undefined> {
  const first = context.gesture(0);
  const lead = first?.kind === 'click' ? 1 : context.endOfRun(0, isTab);
  if (!first || lead === 0 || context.gesture(lead)?.kind !== 'click') return undefined;
  const before = context.screencast.before(first.at);
  const [calendar] = await calendarsAt(context, context.screencast.before(context.timeOf(lead)));
  if (!calendar || (await calendarsAt(context, before)).some((old) => contains(old, centreOf(calendar))))
    return undefined;
  // With its heading, and the buttons under it.
  const area = grow(calendar, 20, Math.round(calendar.height / 3));
  const clicked = first.kind === 'click' ? await aimOf(context, first) : undefined;
  for (let end = lead + 1; ; end++) {
    const gesture = context.gesture(end - 1);
    if ((gesture?.kind !== 'click' && gesture?.kind !== 'wheel') || !contains(area, gesture.point)) return undefined;
    const after = context.screencast.before(context.timeOf(end));
    const next = context.gesture(end);
    const goesOn = next && 'point' in next && contains(area, next.point);
    if (goesOn && (await calendarsAt(context, after)).length > 0) continue;
    const changed = takesText(clicked) ? [clicked] : await changedControls(context, isTextInput, before, after);
    const gap = ({ box }: { box: ScreenBox }) => distance(centreOf(box), centreOf(calendar));
    for (const field of changed.toSorted((a, b) => gap(a) - gap(b))) {
      const { text: old } = await shownAt(context, field, before);
      // While a list of months or years is open, the field still shows its old date.
      const text = await valueAfter(
        context,
        field,
        end - 1,
        end,
        (shown) => isDate(shown) && (shown !== old || !goesOn),
      );
      if (text === undefined) continue;
      const { target, ...evidence } = await evidenceOf(context, field);
      const list = { openedAt: first.at, pickedAt: gesture.at };
      const action = { kind: 'fill', target: typedInto(target), text: '' } as const;
      return { used: end, entries: [{ ...evidence, list, action, typed: { text, secret: false } }] };
    }
  }
}
