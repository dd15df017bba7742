import { contains, grow } from '../../desktop/geometry.ts';
import { typedInto } from '../../locate/sentence.ts';
import { isTextInput } from '../../screen/element.ts';
import { isKey } from '../capture/gestures.ts';
import type { Gesture } from '../capture/gestures.ts';
import { aimOf, shownAt } from './aim.ts';
import type { Aim } from './aim.ts';
import type { Meaning } from './entry.ts';
import { isTab } from './fill.ts';
import { changedControls } from './keyed-choice.ts';
import { portraitOf } from './portrait.ts';
import { opensList, valueAfter } from './select.ts';
import type { Take } from './take.ts';

const NUMBER = /^-?\d[\d.,]*$/;

const isArrowKey = (gesture: Gesture) => isKey(gesture, 'ArrowUp') || isKey(gesture, 'ArrowDown');

/** Its buttons stand in it or at either end. */
const isAt = ({ box }: Aim, gesture: Gesture | undefined) =>
  gesture?.kind === 'click' && gesture.button === 'left' && contains(grow(box, 2 * box.height, 2), gesture.point);

/** Presses that step a field's number up or down, as the number that they reached. */
export async function compileSpin(take: Take): Promise<Meaning | undefined> {
  const first = take.gesture(0);
  const lead = first?.kind === 'click' ? 1 : take.endOfRun(0, isTab);
  const keysEnd = take.endOfRun(lead, isArrowKey);
  if (!first || (first.kind !== 'click' && keysEnd === lead)) return undefined;
  const [before, after] = [take.film.before(first.at), take.film.before(take.timeOf(keysEnd))];
  // A button with words, such as "Recalculate", is no arrow.
  const clicked = first.kind === 'click' ? (await aimOf(take, first))?.target : undefined;
  if (
    clicked?.kind === 'label' &&
    /\p{L}{2}/u.test(clicked.label) &&
    !['field', 'dropdown'].includes(clicked.noun ?? '')
  )
    return undefined;
  for (const field of await changedControls(take, isTextInput, before, after)) {
    const { text: was } = await shownAt(take, field, before);
    if ((first.kind === 'click' && !isAt(field, first)) || (was !== '' && !NUMBER.test(was))) continue;
    const isOther = (text: string) => NUMBER.test(text) && text !== was;
    if (!isOther((await shownAt(take, field, after)).text)) continue;
    const used = take.endOfRun(keysEnd, (gesture) => isArrowKey(gesture) || isAt(field, gesture));
    const now = await valueAfter(take, field, 0, used, isOther);
    const next = take.gesture(used);
    // A button beside an empty field may look a number up, and a list of numbers is picked from.
    const isStepped = field.role !== 'dropdown' || (first.kind === 'click' && !(await opensList(take, field)));
    if (
      now === undefined ||
      !isStepped ||
      (was === '' && keysEnd === lead) ||
      (next?.kind === 'key' && next.text !== '')
    )
      continue;
    const { target, ...portrait } = await portraitOf(take, field);
    return {
      used,
      entries: [
        {
          ...portrait,
          action: { kind: 'fill', target: typedInto(target), text: '' },
          typed: { text: now, secret: false },
        },
      ],
    };
  }
  return undefined;
}
