import { toScreenBox } from '../../../desktop/frame.ts';
import { centreOf, contains, encloses, grow, intersection } from '../../../desktop/geometry.ts';
import type { ScreenPoint } from '../../../desktop/geometry.ts';
import { least } from '../../../desktop/spans.ts';
import { gainedOption, hasTag } from '../../../locate/controls/options.ts';
import { looseKey } from '../../../values/text.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import { isKey } from '../../capture/gestures.ts';
import type { Gesture, Keystroke } from '../../capture/gestures.ts';
import { aimOf, cellAt, nounOf, shownAt } from '../targets/aim.ts';
import type { PointedTarget } from '../targets/aim.ts';
import { windowAt } from '../input-filter.ts';
import { dropped } from '../entry.ts';
import type { Meaning } from '../entry.ts';
import { sameWindows, windowsOpened } from '../screenshot-reader.ts';
import type { ScreenLine } from '../screenshot-reader.ts';
import { keysOf } from '../keyboard/fill.ts';
import { revealsText } from '../targets/legibility.ts';
import { typedBy } from '../keyboard/line-editor.ts';
import { isOnScrollbar } from './pointing.ts';
import { evidenceOf } from '../targets/evidence.ts';
import { spread } from '../context.ts';
import type { CompileContext } from '../context.ts';

const BROWSING_KEYS = /^(Arrow(Up|Down)|Page(Up|Down)|Home|End|F4)$/;

export const browses = (gesture: Gesture) =>
  gesture.kind === 'key' && (gesture.text !== '' || BROWSING_KEYS.test(gesture.key));

export async function selection(
  context: CompileContext,
  aim: PointedTarget,
  option: string,
  used: number,
  adds?: boolean,
): Promise<Meaning> {
  const { target, ...evidence } = await evidenceOf(context, aim);
  // It opened a list, whatever it looks like.
  const dropdown = 'noun' in target ? { ...target, noun: 'dropdown' as const } : target;
  const list = { openedAt: context.timeOf(0), pickedAt: context.timeOf(used - 1) };
  return { used, entries: [{ ...evidence, list, adds, action: { kind: 'select', target: dropdown, option } }] };
}

/** The texts in the list's row under the pointer, nearest first. A list that cuts a word beside it in two adds one. */
export async function optionsAt(
  context: CompileContext,
  dropdown: PointedTarget,
  shot: Screenshot,
  point: ScreenPoint,
): Promise<string[]> {
  const popup = windowAt(shot, point);
  const isPopup = popup?.kind === 'popup' && !dropdown.shot.family.some(({ id }) => id === popup.id);
  const appeared = await context.shotReader.appeared(dropdown.shot, shot);
  const seen = await context.shotReader.see(shot);
  const list = isPopup ? popup.box : grow(dropdown.box, dropdown.box.height, 30 * dropdown.box.height);
  const lines = isPopup ? seen.scene.lines.map((line) => ({ line, box: toScreenBox(seen, line.box) })) : appeared;
  const offset = (line: (typeof lines)[number]) => Math.abs(centreOf(line.box).y - point.y);
  const inRow = lines.filter(
    (line) =>
      contains(list, centreOf(line.box)) &&
      (isPopup || !encloses(dropdown.box, line.box) || contains(dropdown.box, point)) &&
      offset(line) <= 1.3 * line.box.height &&
      /[\p{L}\d]/u.test(line.line.text),
  );
  return contains(list, point) ? inRow.sort((a, b) => offset(a) - offset(b)).map(({ line }) => line.text) : [];
}

/** What the closed dropdown shows, once that passes the test. */
export async function valueAfter(
  context: CompileContext,
  aim: PointedTarget,
  first: number,
  end: number,
  isIt: (text: string) => boolean,
): Promise<string | undefined> {
  for (const shot of context.shotsAfter(first, end)) {
    if (windowsOpened(aim.shot, shot).some(({ box }) => intersection(box, grow(aim.box, -2)))) continue;
    const { text, placeholder } = await shownAt(context, aim, shot);
    if (text !== '' && isIt(text)) return text;
    // A tag is drawn as faintly as a placeholder.
    if (placeholder && placeholder !== (await shownAt(context, aim, aim.shot)).placeholder && isIt(placeholder))
      return placeholder;
  }
  return undefined;
}

async function chosenByPointer(
  context: CompileContext,
  aim: PointedTarget,
  index: number,
  at: number,
  point: ScreenPoint,
  mayBeUnread = true,
): Promise<Meaning | undefined> {
  const isDropdown = nounOf(aim.target) === 'dropdown';
  const options = await optionsAt(context, aim, context.screencast.before(at), point);
  const old = looseKey((await shownAt(context, aim, aim.shot)).text);
  // A list box looks like a dropdown too, but opens nothing.
  if (options.length === 0 && !(isDropdown && mayBeUnread && (await opensList(context, aim)))) return undefined;
  const optionLike = (text: string) => options.find((option) => revealsText(text, option) || revealsText(option, text));
  const shown = await valueAfter(context, aim, index, index + 1, (text) =>
    options.length === 0
      ? looseKey(text) !== old
      : optionLike(text) !== undefined && (optionLike(text) === options[0] || looseKey(text) !== old),
  );
  // A menu that only looks like a dropdown does not show what was chosen.
  if (shown === undefined) return undefined;
  // Before the pointer lit it up, unless the list has scrolled since.
  const [gesture, pressed] = [context.gesture(index), context.screencast.before(at)];
  const early = index === 1 && gesture?.kind === 'click' ? context.screencast.before(gesture.aimedAt) : undefined;
  const unlit = early && sameWindows(early, pressed) ? await optionsAt(context, aim, early, point) : [];
  const isAlike = (text: string) =>
    (revealsText(text, shown) || revealsText(shown, text)) && text.replace(/\D/g, '') === shown.replace(/\D/g, '');
  const [picked = shown] = options;
  const { text, placeholder = text } = await shownAt(context, aim, pressed);
  const adds = hasTag(picked, shown) || (placeholder !== '' && gainedOption(picked, shown, placeholder));
  const readings = adds ? [picked] : [unlit.slice(0, 1).find(isAlike), optionLike(shown), shown];
  return selection(context, aim, fullest(readings.filter((each) => each !== undefined)), index + 1, adds || undefined);
}

/** A list that takes several picks stays open for the next. */
async function withFurtherPicks(context: CompileContext, aim: PointedTarget, picks: Meaning): Promise<Meaning> {
  const index = context.endOfRun(picks.used, ({ kind }) => kind === 'wheel');
  const next = context.gesture(index);
  if (next?.kind !== 'click' || next.button !== 'left' || contains(aim.box, next.point)) return picks;
  const more = await chosenByPointer(context, aim, index, next.at, next.point, false);
  return more?.entries[0]?.adds
    ? withFurtherPicks(context, aim, { used: more.used, entries: [...picks.entries, ...more.entries] })
    : picks;
}

/** A click on a cell and one on a word that came up, after which the cell shows that word. */
async function chosenInCell(context: CompileContext, clicked: PointedTarget): Promise<Meaning | undefined> {
  const index = context.endOfRun(
    1,
    (gesture) =>
      gesture.kind === 'wheel' || (gesture.kind === 'click' && contains(grow(clicked.box, 2), gesture.point)),
  );
  const pick = context.gesture(index);
  const isInRow = 'within' in clicked.target && clicked.target.within?.kind === 'row';
  if (!isInRow || pick?.kind !== 'click' || pick.button !== 'left') return undefined;
  const cell = await cellAt(context, clicked.shot, clicked.point);
  return cell && chosenByPointer(context, cell, index, pick.at, pick.point, false);
}

/** A highlight or a border may cut off a letter, its tail or its accent, and never adds one. The first wins a tie. */
function fullest(readings: readonly string[]): string {
  const inkOf = (text: string) => text.normalize('NFD').replace(/[^\p{L}\p{M}\d]/gu, '').length;
  return least(readings, (text) => -inkOf(text)) ?? '';
}

/** A list that takes typed letters jumps to whole options, while a field shows each letter as it comes. */
export async function showsLetters(
  context: CompileContext,
  aim: PointedTarget,
  first: number,
  end: number,
): Promise<boolean> {
  const typed = looseKey(
    keysOf(context, first, end)
      .map(({ text }) => text)
      .join(''),
  );
  for (const shot of spread(context.screencast.between(context.timeOf(first), context.timeOf(end - 1)), 3)) {
    const shown = looseKey((await shownAt(context, aim, shot)).text);
    if (shown !== '' && shown !== typed && typed.startsWith(shown)) return true;
  }
  return false;
}

async function showsTyped(
  context: CompileContext,
  aim: PointedTarget,
  keys: readonly Keystroke[],
  end: number,
): Promise<boolean> {
  const { text } = await shownAt(context, aim, context.screencast.before(context.timeOf(end)));
  return looseKey(text) === looseKey((await typedBy(keys)).text) || showsLetters(context, aim, 1, end);
}

async function staysInList(context: CompileContext, index: number): Promise<boolean> {
  const gesture = context.gesture(index);
  return gesture !== undefined && (gesture.kind === 'wheel' || browses(gesture) || isOnScrollbar(context, index));
}

export async function opensList(context: CompileContext, aim: PointedTarget): Promise<boolean> {
  const shot = context.screencast.before(context.timeOf(1));
  const near = grow(aim.box, 0, 3 * aim.box.height);
  // A slow program may only now be drawing what was typed into the field before.
  const own = [aim.box, ...context.earlier.slice(-1).flatMap(({ typed, box }) => (typed && box ? [box] : []))];
  const isOption = ({ box }: ScreenLine) => intersection(box, near) && !own.some((field) => intersection(box, field));
  return windowsOpened(aim.shot, shot).length > 0 || (await context.shotReader.appeared(aim.shot, shot)).some(isOption);
}

/** A click that opens a list, and whatever picks from it, as one `Select`. */
export async function compileSelect(context: CompileContext): Promise<Meaning | undefined> {
  const first = context.gesture(0);
  if ((first?.kind !== 'click' && first?.kind !== 'drag') || first.button !== 'left') return undefined;
  const aim = await aimOf(context, first);
  if (!aim) return undefined;
  if (nounOf(aim.target) !== 'dropdown' && nounOf(aim.target) !== 'field') return chosenInCell(context, aim);
  if (first.kind === 'drag')
    return contains(aim.box, first.to) ? undefined : chosenByPointer(context, aim, 0, first.releasedAt, first.to);
  let end = 1;
  while (await staysInList(context, end)) end++;
  const keys = keysOf(context, 1, end);
  const isTyping = keys.some(({ text }) => text !== '');
  // A list takes letters to jump by, where a field would show them.
  const isMenu = async () =>
    windowsOpened(aim.shot, context.screencast.before(context.timeOf(end))).length > 0 &&
    !(await showsTyped(context, aim, keys, end));
  if (isTyping && !((nounOf(aim.target) === 'dropdown' && (await opensList(context, aim))) || (await isMenu())))
    return undefined;
  const last = context.gesture(end);
  const picked =
    last?.kind === 'click' && last.button === 'left'
      ? await chosenByPointer(context, aim, end, last.at, last.point)
      : undefined;
  if (picked) return withFurtherPicks(context, aim, picked);
  if (nounOf(aim.target) === 'field' && !(await opensList(context, aim))) return undefined;
  if (isKey(last, 'Escape') && (await opensList(context, aim)))
    return dropped('A list was opened and closed, with nothing picked.', end + 1);
  const used = isKey(last, 'Enter') ? end + 1 : end;
  if (keys.length === 0) return undefined;
  const old = looseKey((await shownAt(context, aim, aim.shot)).text);
  const shown = await valueAfter(context, aim, 1, used, (text) => looseKey(text) !== old);
  return shown === undefined ? undefined : selection(context, aim, shown, used);
}
