import { toScreenBox } from '../../../desktop/frame.ts';
import { centreOf, intersection } from '../../../desktop/geometry.ts';
import { isCheckable } from '../../../screen/element.ts';
import { inputsOf } from '../../../screen/elements.ts';
import { checkedAt } from '../../../screen/inputs/toggle-state.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import type { Click } from '../../capture/gestures.ts';
import { aimAt, labelStays, nounOf, placeIn, shotUnder } from '../targets/aim.ts';
import type { PointedTarget } from '../targets/aim.ts';
import type { Meaning } from '../entry.ts';
import { evidenceOf } from '../targets/evidence.ts';
import type { CompileContext } from '../context.ts';

export async function checkedIn(
  context: CompileContext,
  aim: PointedTarget,
  shot: Screenshot,
): Promise<boolean | undefined> {
  const seen = await context.shotReader.see(shot);
  return checkedAt(placeIn(aim, seen), seen);
}

export async function toggling(
  context: CompileContext,
  aim: PointedTarget,
  checked: boolean,
  used: number,
): Promise<Meaning> {
  const { target, ...evidence } = await evidenceOf(context, aim);
  return { used, entries: [{ ...evidence, action: { kind: 'set-checked', target, checked } }] };
}

async function checkboxLabelled(
  context: CompileContext,
  { target, shot, box }: PointedTarget,
): Promise<PointedTarget | undefined> {
  if (target.kind !== 'label' || target.noun) return undefined;
  const seen = await context.shotReader.see(shot);
  const owner = inputsOf(seen).find(
    (input) => isCheckable(input) && input.label?.box && intersection(toScreenBox(seen, input.label.box), box),
  );
  return owner && aimAt(context, shot, centreOf(toScreenBox(seen, owner.box)));
}

/** A click on a checkbox whose state is clear, as the state that it was given. */
export async function compileToggle(
  context: CompileContext,
  click: Click,
  clicked: PointedTarget,
): Promise<Meaning | undefined> {
  const aim = (await checkboxLabelled(context, clicked)) ?? clicked;
  const was =
    nounOf(aim.target) === 'checkbox' ? await checkedIn(context, aim, await shotUnder(context, click)) : undefined;
  if (was === undefined) return undefined;
  const states: (boolean | undefined)[] = [];
  for (const shot of context.shotsAfter(0, 1)) {
    if (await labelStays(context, aim, shot)) states.push(await checkedIn(context, aim, shot));
    if (states.at(-1) === !was) break;
  }
  // What does not flip is a radio button that was on, or an icon that only looks like a box: a click is right for both.
  const flips = states.includes(!was) || (aim === clicked && !was && states.length > 0 && !states.includes(was));
  return flips && click.count % 2 === 1 ? toggling(context, aim, !was, 1) : undefined;
}
