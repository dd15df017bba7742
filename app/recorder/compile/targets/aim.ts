import { toFrame, toFrameBox, toScreenBox } from '../../../desktop/frame.ts';
import { centreOf, contains, grow, intersection } from '../../../desktop/geometry.ts';
import type { FrameBox, ScreenBox, ScreenPoint } from '../../../desktop/geometry.ts';
import type { Noun, Target } from '../../../flow/sentence-model.ts';
import { locate } from '../../../locate/locate.ts';
import { nameAt } from '../../../locate/naming.ts';
import type { Named } from '../../../locate/naming.ts';
import type { Place } from '../../../locate/place.ts';
import { textAt } from '../../../screen/inputs/value.ts';
import type { Shown } from '../../../screen/inputs/value.ts';
import { unitOf } from '../../../screen/text/phrases.ts';
import { bare } from '../../../screen/text/wording.ts';
import { isDate } from '../../../values/date.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import type { Click, Drag } from '../../capture/gestures.ts';
import { windowAt } from '../input-filter.ts';
import type { Entry } from '../entry.ts';
import { linesOf, sameWindows, windowsOpened } from '../screenshot-reader.ts';
import type { ScreenLine, Seen } from '../screenshot-reader.ts';
import { revealsText } from './legibility.ts';
import { LAG_MS } from '../context.ts';
import type { CompileContext } from '../context.ts';

/** How far from the pointer words may name its target, and how far they may be its own. */
const ROW_REACH = [400, 40] as const;
export const OWN_REACH = [120, 10] as const;

const LINES_IN_A_LIST = 3.8;

/** A control that the person aimed at, in the screenshot that it was named from. */
export interface PointedTarget extends Named {
  readonly shot: Screenshot;
  readonly point: ScreenPoint;
  readonly box: ScreenBox;
}

export const nounOf = (target: Target | undefined): Noun | undefined =>
  target && 'noun' in target ? target.noun : undefined;

/** The last actions are compiled again as more becomes known, so what was worked out for a screenshot is kept with it. */
const aims = new WeakMap<Screenshot, Map<string, PointedTarget | undefined>>();

/** An item of a menu or list goes by the words that start its row, wherever in the row the pointer was. */
async function itemAt(seen: Seen, point: ScreenPoint, list: ScreenBox): Promise<Named | undefined> {
  const inRow = linesOf(seen).filter(
    ({ box }) => contains(list, centreOf(box)) && Math.abs(centreOf(box).y - point.y) <= box.height,
  );
  const [first] = inRow.filter(({ line }) => /\p{L}{2}/u.test(line.text)).sort((a, b) => a.box.x - b.box.x);
  // More than a name and its shortcut is a calendar or a palette.
  if (!first || inRow.length > 3) return undefined;
  const target: Target = { kind: 'label', label: bare(first.line.text) };
  const place = await locate({ target, purpose: 'act', quick: true }, seen);
  return place.status === 'found' && contains(grow(first.line.box, 4), place.point) ? { target, place } : undefined;
}

export async function aimAt(
  { shotReader }: CompileContext,
  shot: Screenshot,
  point: ScreenPoint,
): Promise<PointedTarget | undefined> {
  const known = aims.get(shot) ?? new Map<string, PointedTarget | undefined>();
  const key = `${point.x},${point.y}`;
  if (!known.has(key)) {
    const seen = await shotReader.see(shot);
    const window = windowAt(shot, point);
    const named =
      (window?.kind === 'popup' ? await itemAt(seen, point, window.box) : undefined) ??
      (await nameAt(toFrame(seen, point), seen));
    aims.set(shot, known.set(key, named && { ...named, shot, point, box: toScreenBox(seen, named.place.box) }));
  }
  return known.get(key);
}

export const labelOf = ({ place, shot }: PointedTarget) =>
  place.label && toScreenBox({ origin: shot.area }, place.label);

/** Whether words still stand where the control's label did. */
export async function labelStays(
  { shotReader }: CompileContext,
  aim: PointedTarget,
  shot: Screenshot,
): Promise<boolean> {
  const label = labelOf(aim);
  return (
    windowAt(shot, aim.point)?.id === windowAt(aim.shot, aim.point)?.id &&
    (!label || linesOf(await shotReader.see(shot)).some(({ box }) => intersection(box, label)))
  );
}

/** What a click did corrects how its target looked: a field of several rows is a list, and a checkbox that goes away was a button. */
export async function asClicked(context: CompileContext, aim: PointedTarget): Promise<PointedTarget> {
  const noun = nounOf(aim.target);
  const drawnOver = await asDrawnOver(context, aim);
  if (drawnOver || (noun !== 'field' && noun !== 'checkbox' && noun !== 'dropdown')) return drawnOver ?? aim;
  const seen = await context.shotReader.see(aim.shot);
  const isList = linesOf(seen).some(
    ({ box }) => contains(aim.box, centreOf(box)) && aim.box.height > LINES_IN_A_LIST * box.height,
  );
  const isButton =
    noun === 'checkbox' && !(await labelStays(context, aim, context.screencast.before(context.timeOf(1))));
  const area = isButton ? labelOf(aim) : isList ? aim.box : undefined;
  const item = area && (await itemAt(seen, aim.point, area));
  return item ? { ...aim, among: undefined, ...item, box: toScreenBox(seen, item.place.box) } : aim;
}

const tipsOpened = (before: Screenshot, after: Screenshot, point: ScreenPoint) =>
  windowsOpened(before, after).filter(({ kind, box }) => kind === 'popup' && !contains(box, point));

/** Whether the same words stand near the point in both screenshots. A tooltip beside it does not count. */
export async function sameWords(
  context: CompileContext,
  a: Screenshot,
  b: Screenshot,
  point: ScreenPoint,
  [sideways, vertically]: readonly [number, number],
): Promise<boolean> {
  const near = grow({ ...point, width: 1, height: 1 }, sideways, vertically);
  if (sameWindows(a, b) && context.shotReader.changes(a, b, near).length === 0) return true;
  const differing = [...(await context.shotReader.appeared(a, b)), ...(await context.shotReader.appeared(b, a))];
  const tips = tipsOpened(a, b, point);
  return !differing.some(({ box }) => intersection(box, near) && !tips.some((tip) => intersection(tip.box, box)));
}

/** A list that was picked from some actions ago, and that no screenshot since has shown closed. */
function listNeverSeenClosed(
  { earlier, screencast, since }: CompileContext,
  { at, point }: Click | Drag,
  pressed: Screenshot,
): Entry['list'] {
  const list = earlier.findLast((entry) => entry.list)?.list;
  if (!list) return undefined;
  const open = screencast.before(list.pickedAt);
  const popup = windowAt(open, point);
  const stays = (shot: Screenshot) => popup?.kind === 'popup' && windowAt(shot, point)?.id === popup.id;
  // Its window goes first, and its pixels stay until the program has drawn what was beneath.
  const stalledAtPick = pressed.until < since && pressed.until < list.pickedAt + LAG_MS;
  return open.at < list.pickedAt && (stalledAtPick || screencast.between(list.pickedAt, at).every(stays))
    ? list
    : undefined;
}

/** What a press landed on. A list that was picked from has closed, even where a slow program or capture still shows it. */
export async function shotUnder(context: CompileContext, gesture: Click | Drag): Promise<Screenshot> {
  const { at, point } = gesture;
  const pressed = context.screencast.before(at);
  const list = context.earlier.at(-1)?.list ?? listNeverSeenClosed(context, gesture, pressed);
  if (!list) return pressed;
  const [beneath, open] = [context.screencast.before(list.openedAt), context.screencast.before(list.pickedAt)];
  const lingers =
    windowAt(pressed, point)?.kind === 'popup' ||
    pressed === open ||
    (await sameWords(context, open, pressed, point, OWN_REACH));
  return lingers && !(sameWindows(beneath, pressed) && (await sameWords(context, beneath, pressed, point, OWN_REACH)))
    ? beneath
    : pressed;
}

/** Whether the last action's effect had not been drawn or seen at this press, and other words stood here right after it. */
export async function mayBeStale(context: CompileContext, click: Click, target: Target): Promise<boolean> {
  const [pressed, next] = [context.screencast.before(click.at), context.screencast.after(click.at)];
  const isUnanswered =
    pressed.at < context.since && click.at - context.since < LAG_MS && context.earlier.at(-1)?.responds === false;
  const isUnseen =
    target.kind !== 'pictured' && pressed.until < context.since && (await shotUnder(context, click)) === pressed;
  return (
    (isUnanswered || isUnseen) &&
    next !== undefined &&
    !(await sameWords(context, pressed, next, click.point, OWN_REACH))
  );
}

/** What a press was aimed at, named from before hover or the press changed it. */
export async function aimOf(context: CompileContext, gesture: Click | Drag): Promise<PointedTarget | undefined> {
  const { at, aimedAt, point } = gesture;
  const [unhovered, pressed] = [context.screencast.before(aimedAt), await shotUnder(context, gesture)];
  const tips = tipsOpened(unhovered, pressed, point);
  // The frame from before the hover serves only while it is the same page, with the same words in the target's row.
  const serves =
    unhovered.at < pressed.at &&
    sameWindows(unhovered, { family: pressed.family.filter((window) => !tips.includes(window)) }) &&
    (await sameWords(context, unhovered, pressed, point, ROW_REACH));
  const early = serves ? await aimAt(context, unhovered, point) : undefined;
  if (early && early.target.kind !== 'pictured') return early;
  // A window that opened between two looks of the screen sampler is known only from the second.
  const next = context.screencast.after(at);
  const isNew = next?.family.some(
    ({ id, box }) => contains(box, point) && !pressed.family.some((known) => known.id === id),
  );
  const isSwift = next && pressed.until < at && next.at - at < 5;
  const late = await aimAt(context, next && isNew && isSwift ? next : pressed, point);
  if (late?.target.kind === 'pictured' && early) return early;
  return late ?? early ?? (next && isNew ? aimAt(context, next, point) : undefined);
}

/** The aim's place in another frame of the same window. */
export function placeIn({ place, shot }: PointedTarget, seen: Seen): Place {
  const moved = (box: FrameBox) => toFrameBox(seen, toScreenBox({ origin: shot.area }, box));
  return { ...place, box: moved(place.box), label: place.label && moved(place.label) };
}

export async function shownAt(context: CompileContext, aim: PointedTarget, shot: Screenshot): Promise<Shown> {
  const seen = await context.shotReader.see(shot);
  return textAt(placeIn(aim, seen), seen);
}

/** The cell at a point, named by its column and by a row that holds nothing that was typed into it. */
export async function cellAt(
  { shotReader, earlier }: CompileContext,
  shot: Screenshot,
  point: ScreenPoint,
): Promise<PointedTarget | undefined> {
  const seen = await shotReader.see(shot);
  const top = point.y - 2 * unitOf(seen.scene);
  const typedHere = earlier.filter(({ typed, box }) => typed && box && box.y > top && box.y < point.y);
  const isSteady = (text: string) => !isDate(text) && !typedHere.some(({ typed }) => revealsText(text, typed!.text));
  const isCell = (target: Target) => target.kind === 'cell' && target.within.containing.every(isSteady);
  const named = await nameAt(toFrame(seen, point), seen, isCell);
  return named && isCell(named.target) ? { ...named, shot, point, box: toScreenBox(seen, named.place.box) } : undefined;
}

/** Words that the last action drew over the page, as a menu's are, belong to none of the rows beneath them. */
async function asDrawnOver(context: CompileContext, aim: PointedTarget): Promise<PointedTarget | undefined> {
  const { target, point, shot } = aim;
  if (!context.previous || (target.kind === 'label' && !target.within && target.noun !== 'field')) return undefined;
  const appeared = await context.shotReader.appeared(context.screencast.before(context.since), shot);
  const isInRow = ({ box }: ScreenLine) => Math.abs(centreOf(box).y - point.y) <= box.height;
  const [words, other] = appeared.filter(isInRow);
  const isStacked = ({ box }: ScreenLine) => words && Math.abs(box.x - words.box.x) <= 3;
  if (
    !words ||
    other ||
    !contains(grow(words.box, 4, words.box.height), point) ||
    appeared.filter(isStacked).length < 2
  )
    return undefined;
  // The labels of a new form are stacked too, but a field keeps its label when it is clicked.
  if (nounOf(target) === 'field' && (await labelStays(context, aim, context.screencast.before(context.timeOf(1)))))
    return undefined;
  const seen = await context.shotReader.see(shot);
  const item = await itemAt(seen, point, grow(words.box, 2));
  return item && { ...aim, among: undefined, ...item, box: toScreenBox(seen, item.place.box) };
}
