import { toScreenBox } from '../../desktop/frame.ts';
import { centreOf, contains, grow, intersection } from '../../desktop/geometry.ts';
import type { ScreenPoint } from '../../desktop/geometry.ts';
import { least } from '../../desktop/spans.ts';
import { looseKey } from '../../values/text.ts';
import type { Shot } from '../capture/film.ts';
import { isKey } from '../capture/gestures.ts';
import type { Gesture } from '../capture/gestures.ts';
import { aimOf, nounOf, shownAt } from './aim.ts';
import type { Aim } from './aim.ts';
import { windowAt } from './audience.ts';
import type { Meaning } from './entry.ts';
import { sameWindows, windowsOpened } from './eyes.ts';
import type { ScreenLine } from './eyes.ts';
import { keysOf } from './fill.ts';
import { betrays } from './legibility.ts';
import { isOnScrollbar } from './pointing.ts';
import { portraitOf } from './portrait.ts';
import type { Take } from './take.ts';

const BROWSING_KEYS = /^(Arrow(Up|Down)|Page(Up|Down)|Home|End|F4)$/;

export const browses = (gesture: Gesture) =>
  gesture.kind === 'key' && (gesture.text !== '' || BROWSING_KEYS.test(gesture.key));

export async function selection(take: Take, aim: Aim, option: string, used: number): Promise<Meaning> {
  const { target, ...portrait } = await portraitOf(take, aim);
  // It opened a list, whatever it looks like.
  const dropdown = 'noun' in target ? { ...target, noun: 'dropdown' as const } : target;
  const list = { openedAt: take.timeOf(0), pickedAt: take.timeOf(used - 1) };
  return { used, entries: [{ ...portrait, list, action: { kind: 'select', target: dropdown, option } }] };
}

/** The texts in the list's row under the pointer, nearest first. A list that cuts a word beside it in two adds one. */
async function optionsAt(take: Take, dropdown: Aim, shot: Shot, point: ScreenPoint): Promise<string[]> {
  const popup = windowAt(shot, point);
  const isPopup = popup?.kind === 'popup' && !dropdown.shot.family.some(({ id }) => id === popup.id);
  const appeared = await take.eyes.appeared(dropdown.shot, shot);
  const seen = await take.eyes.see(shot);
  const list = isPopup ? popup.box : grow(dropdown.box, dropdown.box.height, 30 * dropdown.box.height);
  const lines = isPopup ? seen.scene.lines.map((line) => ({ line, box: toScreenBox(seen, line.box) })) : appeared;
  const offset = (line: (typeof lines)[number]) => Math.abs(centreOf(line.box).y - point.y);
  const inRow = lines.filter(
    (line) =>
      contains(list, centreOf(line.box)) && offset(line) <= 1.3 * line.box.height && /[\p{L}\d]/u.test(line.line.text),
  );
  return contains(list, point) ? inRow.sort((a, b) => offset(a) - offset(b)).map(({ line }) => line.text) : [];
}

/** What the closed dropdown shows, once that passes the test. */
export async function valueAfter(
  take: Take,
  aim: Aim,
  first: number,
  end: number,
  isIt: (text: string) => boolean,
): Promise<string | undefined> {
  for (const shot of take.aftermath(first, end)) {
    if (windowsOpened(aim.shot, shot).some(({ box }) => intersection(box, grow(aim.box, -2)))) continue;
    const { text } = await shownAt(take, aim, shot);
    if (text !== '' && isIt(text)) return text;
  }
  return undefined;
}

async function chosenByPointer(
  take: Take,
  aim: Aim,
  index: number,
  at: number,
  point: ScreenPoint,
): Promise<Meaning | undefined> {
  const isDropdown = nounOf(aim.target) === 'dropdown';
  const options = await optionsAt(take, aim, take.film.before(at), point);
  const old = looseKey((await shownAt(take, aim, aim.shot)).text);
  if (options.length === 0 && !isDropdown) return undefined;
  const optionLike = (text: string) => options.find((option) => betrays(text, option) || betrays(option, text));
  const shown = await valueAfter(take, aim, index, index + 1, (text) =>
    options.length === 0
      ? looseKey(text) !== old
      : optionLike(text) !== undefined && (optionLike(text) === options[0] || looseKey(text) !== old),
  );
  // A menu that only looks like a dropdown does not show what was chosen.
  if (shown === undefined) return undefined;
  // Before the pointer lit it up, unless the list has scrolled since.
  const [gesture, pressed] = [take.gesture(index), take.film.before(at)];
  const early = index === 1 && gesture?.kind === 'click' ? take.film.before(gesture.aimedAt) : undefined;
  const unlit = early && sameWindows(early, pressed) ? await optionsAt(take, aim, early, point) : [];
  const isAlike = (text: string) =>
    (betrays(text, shown) || betrays(shown, text)) && text.replace(/\D/g, '') === shown.replace(/\D/g, '');
  const readings = [unlit.slice(0, 1).find(isAlike), optionLike(shown), shown].filter((text) => text !== undefined);
  return selection(take, aim, fullest(readings), index + 1);
}

/** A highlight or a border may cut off a letter, its tail or its accent, and never adds one. The first wins a tie. */
function fullest(readings: readonly string[]): string {
  const inkOf = (text: string) => text.normalize('NFD').replace(/[^\p{L}\p{M}\d]/gu, '').length;
  return least(readings, (text) => -inkOf(text)) ?? '';
}

async function staysInList(take: Take, index: number): Promise<boolean> {
  const gesture = take.gesture(index);
  return gesture !== undefined && (gesture.kind === 'wheel' || browses(gesture) || isOnScrollbar(take, index));
}

async function opensList(take: Take, aim: Aim): Promise<boolean> {
  const shot = take.film.before(take.timeOf(1));
  const near = grow(aim.box, 0, 3 * aim.box.height);
  // A slow program may only now be drawing what was typed into the field before.
  const own = [aim.box, ...take.earlier.slice(-1).flatMap(({ typed, box }) => (typed && box ? [box] : []))];
  const isOption = ({ box }: ScreenLine) => intersection(box, near) && !own.some((field) => intersection(box, field));
  return windowsOpened(aim.shot, shot).length > 0 || (await take.eyes.appeared(aim.shot, shot)).some(isOption);
}

/** A click that opens a list, and whatever picks from it, as one `Select`. */
export async function compileSelect(take: Take): Promise<Meaning | undefined> {
  const first = take.gesture(0);
  if ((first?.kind !== 'click' && first?.kind !== 'drag') || first.button !== 'left') return undefined;
  const aim = await aimOf(take, first);
  if (!aim || (nounOf(aim.target) !== 'dropdown' && nounOf(aim.target) !== 'field')) return undefined;
  if (first.kind === 'drag')
    return contains(aim.box, first.to) ? undefined : chosenByPointer(take, aim, 0, first.releasedAt, first.to);
  let end = 1;
  while (await staysInList(take, end)) end++;
  const keys = keysOf(take, 1, end);
  const isTyping = keys.some(({ text }) => text !== '');
  if (isTyping && (nounOf(aim.target) === 'field' || !(await opensList(take, aim)))) return undefined;
  const last = take.gesture(end);
  const picked =
    last?.kind === 'click' && last.button === 'left'
      ? await chosenByPointer(take, aim, end, last.at, last.point)
      : undefined;
  if (picked || (nounOf(aim.target) === 'field' && !(await opensList(take, aim)))) return picked;
  if (isKey(last, 'Escape') && (await opensList(take, aim))) return { used: end + 1, entries: [] };
  const used = isKey(last, 'Enter') ? end + 1 : end;
  if (keys.length === 0) return undefined;
  const old = looseKey((await shownAt(take, aim, aim.shot)).text);
  const shown = await valueAfter(take, aim, 1, used, (text) => looseKey(text) !== old);
  return shown === undefined ? undefined : selection(take, aim, shown, used);
}
