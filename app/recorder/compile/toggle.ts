import { toScreenBox } from '../../desktop/frame.ts';
import { centreOf, intersection } from '../../desktop/geometry.ts';
import { isCheckable } from '../../screen/element.ts';
import { inputsOf } from '../../screen/elements.ts';
import { checkedAt } from '../../screen/inputs/toggle-state.ts';
import type { Shot } from '../capture/film.ts';
import type { Click } from '../capture/gestures.ts';
import { aimAt, labelStays, nounOf, placeIn, shotUnder } from './aim.ts';
import type { Aim } from './aim.ts';
import type { Meaning } from './entry.ts';
import { portraitOf } from './portrait.ts';
import type { Take } from './take.ts';

export async function checkedIn(take: Take, aim: Aim, shot: Shot): Promise<boolean | undefined> {
  const seen = await take.eyes.see(shot);
  return checkedAt(placeIn(aim, seen), seen);
}

export async function toggling(take: Take, aim: Aim, checked: boolean, used: number): Promise<Meaning> {
  const { target, ...portrait } = await portraitOf(take, aim);
  return { used, entries: [{ ...portrait, action: { kind: 'set-checked', target, checked } }] };
}

async function checkboxLabelled(take: Take, { target, shot, box }: Aim): Promise<Aim | undefined> {
  if (target.kind !== 'label' || target.noun) return undefined;
  const seen = await take.eyes.see(shot);
  const owner = inputsOf(seen).find(
    (input) => isCheckable(input) && input.label?.box && intersection(toScreenBox(seen, input.label.box), box),
  );
  return owner && aimAt(take, shot, centreOf(toScreenBox(seen, owner.box)));
}

/** A click on a checkbox whose state is plain, as the state that it was given. */
export async function compileToggle(take: Take, click: Click, clicked: Aim): Promise<Meaning | undefined> {
  const aim = (await checkboxLabelled(take, clicked)) ?? clicked;
  const was = nounOf(aim.target) === 'checkbox' ? await checkedIn(take, aim, await shotUnder(take, click)) : undefined;
  if (was === undefined) return undefined;
  const states: (boolean | undefined)[] = [];
  for (const shot of take.aftermath(0, 1)) {
    if (await labelStays(take, aim, shot)) states.push(await checkedIn(take, aim, shot));
    if (states.at(-1) === !was) break;
  }
  // What does not flip is a radio button that was on, or an icon that only looks like a box: a click is right for both.
  const flips = states.includes(!was) || (aim === clicked && !was && states.length > 0 && !states.includes(was));
  return flips && click.count % 2 === 1 ? toggling(take, aim, !was, 1) : undefined;
}
