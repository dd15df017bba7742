import { toScreenBox } from '../../../desktop/frame.ts';
import { centreOf, grow, intersection } from '../../../desktop/geometry.ts';
import { isCheckable, isTextInput } from '../../../screen/element.ts';
import type { Element } from '../../../screen/element.ts';
import { inputsOf } from '../../../screen/elements.ts';
import { looseKey } from '../../../values/text.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import { isKey } from '../../capture/gestures.ts';
import { aimAt, nounOf, shownAt } from '../targets/aim.ts';
import type { PointedTarget } from '../targets/aim.ts';
import type { Meaning } from '../entry.ts';
import { windowsOpened } from '../screenshot-reader.ts';
import { isTab, keysOf } from './fill.ts';
import { browses, selection, showsLetters } from '../pointer/select.ts';
import type { CompileContext } from '../context.ts';
import { checkedIn, toggling } from '../pointer/toggle.ts';

/** The labelled controls of this kind that look different in the later screenshot. */
export async function changedControls(
  context: CompileContext,
  isWanted: (input: Element) => boolean,
  before: Screenshot,
  after: Screenshot,
): Promise<PointedTarget[]> {
  const changes = context.shotReader.changes(before, after);
  const seen = await context.shotReader.see(before);
  const boxes = inputsOf(seen)
    .filter(isWanted)
    .map(({ box }) => toScreenBox(seen, box));
  const aims: (PointedTarget | undefined)[] = [];
  for (const box of boxes)
    if (changes.some((change) => intersection(change, box))) aims.push(await aimAt(context, before, centreOf(box)));
  return aims.filter((aim) => aim !== undefined);
}

/** Tabs, and the keys that then toggle a checkbox or change a dropdown, as a step that names the control. */
export async function compileKeyedChoice(context: CompileContext): Promise<Meaning | undefined> {
  const first = context.endOfRun(0, isTab);
  const end = context.endOfRun(first, browses);
  if (end === first) return undefined;
  const before = context.screencast.before(context.timeOf(0));
  const opened = context.screencast
    .between(context.timeOf(first), context.timeOf(end))
    .some((shot) => windowsOpened(before, shot).length > 0);
  const used = opened && isKey(context.gesture(end), 'Enter') ? end + 1 : end;
  const typed = looseKey(
    keysOf(context, first, end)
      .map(({ text }) => text)
      .join(''),
  );
  const isTyping = typed !== '';
  const isSpace = end === first + 1 && isKey(context.gesture(first), 'Space');
  // Later screenshots could show the next action's work, and pin it on these keys.
  for (const shot of context.shotsAfter(first, used).slice(0, isTyping ? 1 : 3)) {
    for (const aim of isSpace ? await changedControls(context, isCheckable, before, shot) : []) {
      const [was, now] = [await checkedIn(context, aim, before), await checkedIn(context, aim, shot)];
      // A focus ring can make the new state hard to judge, but only a tick changes the middle of the box.
      const isFlipped =
        now === undefined ? context.shotReader.changes(before, shot, grow(aim.box, -3)).length > 0 : now !== was;
      if (was !== undefined && isFlipped && nounOf(aim.target) === 'checkbox')
        return toggling(context, aim, !was, used);
    }
    for (const aim of await changedControls(
      context,
      opened && !isTyping ? isTextInput : ({ role }) => role === 'dropdown',
      before,
      shot,
    )) {
      const previous = context.earlier.at(-1)?.box;
      const [was, now] = [await shownAt(context, aim, before), await shownAt(context, aim, shot)];
      if (looseKey(was.text) === looseKey(now.text) || now.text === '' || (previous && intersection(previous, aim.box)))
        continue;
      if (!looseKey(now.text).startsWith(typed.slice(0, 1)) || (await showsLetters(context, aim, first, end))) continue;
      return selection(context, aim, now.text, used);
    }
  }
  return undefined;
}
