import { contains, grow } from '../../../desktop/geometry.ts';
import { typedInto } from '../../../locate/sentence.ts';
import { isTextInput } from '../../../screen/element.ts';
import { isKey } from '../../capture/gestures.ts';
import type { Gesture } from '../../capture/gestures.ts';
import { aimOf, shownAt } from '../targets/aim.ts';
import type { PointedTarget } from '../targets/aim.ts';
import type { Meaning } from '../entry.ts';
import { isTab } from '../keyboard/fill.ts';
import { changedControls } from '../keyboard/keyed-choice.ts';
import { evidenceOf } from '../targets/evidence.ts';
import { opensList, valueAfter } from './select.ts';
import type { CompileContext } from '../context.ts';

const NUMBER = /^-?\d[\d.,]*$/;

const isArrowKey = (gesture: Gesture) => isKey(gesture, 'ArrowUp') || isKey(gesture, 'ArrowDown');

/** Its buttons stand in it or at either end. */
const isAt = ({ box }: PointedTarget, gesture: Gesture | undefined) =>
  gesture?.kind === 'click' && gesture.button === 'left' && contains(grow(box, 2 * box.height, 2), gesture.point);

/** Presses that step a field's number up or down, as the number that they reached. */
export async function compileSpin(context: CompileContext): Promise<Meaning | undefined> {
  const first = context.gesture(0);
  const lead = first?.kind === 'click' ? 1 : context.endOfRun(0, isTab);
  const keysEnd = context.endOfRun(lead, isArrowKey);
  if (!first || (first.kind !== 'click' && keysEnd === lead)) return undefined;
  const [before, after] = [context.screencast.before(first.at), context.screencast.before(context.timeOf(keysEnd))];
  // A button with words, such as "Recalculate", is no arrow.
  const clicked = first.kind === 'click' ? (await aimOf(context, first))?.target : undefined;
  if (
    clicked?.kind === 'label' &&
    /\p{L}{2}/u.test(clicked.label) &&
    !['field', 'dropdown'].includes(clicked.noun ?? '')
  )
    return undefined;
  for (const field of await changedControls(context, isTextInput, before, after)) {
    const { text: was } = await shownAt(context, field, before);
    if ((first.kind === 'click' && !isAt(field, first)) || (was !== '' && !NUMBER.test(was))) continue;
    const isOther = (text: string) => NUMBER.test(text) && text !== was;
    if (!isOther((await shownAt(context, field, after)).text)) continue;
    const used = context.endOfRun(keysEnd, (gesture) => isArrowKey(gesture) || isAt(field, gesture));
    const now = await valueAfter(context, field, 0, used, isOther);
    const next = context.gesture(used);
    // A button beside an empty field may look a number up, and a list of numbers is picked from.
    const isStepped = field.role !== 'dropdown' || (first.kind === 'click' && !(await opensList(context, field)));
    if (
      now === undefined ||
      !isStepped ||
      (was === '' && keysEnd === lead) ||
      (next?.kind === 'key' && next.text !== '')
    )
      continue;
    const { target, ...evidence } = await evidenceOf(context, field);
    return {
      used,
      entries: [
        {
          ...evidence,
          action: { kind: 'fill', target: typedInto(target), text: '' },
          typed: { text: now, secret: false },
        },
      ],
    };
  }
  return undefined;
}
