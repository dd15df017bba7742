import { toScreenBox } from '../../desktop/frame.ts';
import { centreOf, grow, intersection } from '../../desktop/geometry.ts';
import { isCheckable, isTextInput } from '../../screen/element.ts';
import type { Element } from '../../screen/element.ts';
import { inputsOf } from '../../screen/elements.ts';
import { looseKey } from '../../values/text.ts';
import type { Shot } from '../capture/film.ts';
import { isKey } from '../capture/gestures.ts';
import { aimAt, nounOf, shownAt } from './aim.ts';
import type { Aim } from './aim.ts';
import type { Meaning } from './entry.ts';
import { windowsOpened } from './eyes.ts';
import { isTab, keysOf } from './fill.ts';
import { browses, selection, showsLetters } from './select.ts';
import type { Take } from './take.ts';
import { checkedIn, toggling } from './toggle.ts';

/** The labelled controls of this kind that look different in the later shot. */
export async function changedControls(
  take: Take,
  isWanted: (input: Element) => boolean,
  before: Shot,
  after: Shot,
): Promise<Aim[]> {
  const changes = take.eyes.changes(before, after);
  const seen = await take.eyes.see(before);
  const boxes = inputsOf(seen)
    .filter(isWanted)
    .map(({ box }) => toScreenBox(seen, box));
  const aims: (Aim | undefined)[] = [];
  for (const box of boxes)
    if (changes.some((change) => intersection(change, box))) aims.push(await aimAt(take, before, centreOf(box)));
  return aims.filter((aim) => aim !== undefined);
}

/** Tabs, and the keys that then toggle a checkbox or change a dropdown, as a step that names the control. */
export async function compileKeyedChoice(take: Take): Promise<Meaning | undefined> {
  const first = take.endOfRun(0, isTab);
  const end = take.endOfRun(first, browses);
  if (end === first) return undefined;
  const before = take.film.before(take.timeOf(0));
  const opened = take.film
    .between(take.timeOf(first), take.timeOf(end))
    .some((shot) => windowsOpened(before, shot).length > 0);
  const used = opened && isKey(take.gesture(end), 'Enter') ? end + 1 : end;
  const typed = looseKey(
    keysOf(take, first, end)
      .map(({ text }) => text)
      .join(''),
  );
  const isTyping = typed !== '';
  const isSpace = end === first + 1 && isKey(take.gesture(first), 'Space');
  // Later shots could show the next action's work, and pin it on these keys.
  for (const shot of take.aftermath(first, used).slice(0, isTyping ? 1 : 3)) {
    for (const aim of isSpace ? await changedControls(take, isCheckable, before, shot) : []) {
      const [was, now] = [await checkedIn(take, aim, before), await checkedIn(take, aim, shot)];
      // A focus ring can make the new state hard to judge, but only a tick changes the middle of the box.
      const isFlipped = now === undefined ? take.eyes.changes(before, shot, grow(aim.box, -3)).length > 0 : now !== was;
      if (was !== undefined && isFlipped && nounOf(aim.target) === 'checkbox') return toggling(take, aim, !was, used);
    }
    for (const aim of await changedControls(
      take,
      opened && !isTyping ? isTextInput : ({ role }) => role === 'dropdown',
      before,
      shot,
    )) {
      const previous = take.earlier.at(-1)?.box;
      const [was, now] = [await shownAt(take, aim, before), await shownAt(take, aim, shot)];
      if (looseKey(was.text) === looseKey(now.text) || now.text === '' || (previous && intersection(previous, aim.box)))
        continue;
      if (!looseKey(now.text).startsWith(typed.slice(0, 1)) || (await showsLetters(take, aim, first, end))) continue;
      return selection(take, aim, now.text, used);
    }
  }
  return undefined;
}
