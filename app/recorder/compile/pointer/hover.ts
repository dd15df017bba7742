import { areaOf, contains, distance, grow, intersection } from '../../../desktop/geometry.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import type { Click, Gesture } from '../../capture/gestures.ts';
import { aimAt, nounOf, OWN_REACH, sameWords } from '../targets/aim.ts';
import type { PointedTarget } from '../targets/aim.ts';
import { windowAt } from '../input-filter.ts';
import type { Entry } from '../entry.ts';
import { sameWindows } from '../screenshot-reader.ts';
import { evidenceOf } from '../targets/evidence.ts';
import type { CompileContext } from '../context.ts';

const MAX_SHOTS_SEARCHED = 10;
/** What hover brings up touches the thing that is hovered over, and is small. */
const TOUCHING = 24;
const LARGEST_SHARE = 0.25;

/** A submenu that opened under the resting pointer, with no click, needs that rest as a step. */
async function submenusBefore(context: CompileContext, click: Pick<Click, 'at' | 'point'>): Promise<Entry[]> {
  const popup = windowAt(context.screencast.before(click.at), click.point);
  if (popup?.kind !== 'popup' || context.earlier.at(-1)?.list) return [];
  const has = (shot: Screenshot) => shot.family.some(({ id, box }) => id === popup.id && contains(box, click.point));
  const shots = context.screencast.between(context.since, click.at);
  const opening = shots[shots.findLastIndex((shot) => !has(shot)) + 1];
  if (!opening?.pointer || has(context.screencast.before(opening.at))) return [];
  const closed = context.screencast.before(opening.at);
  const last = context.earlier.at(-1);
  const wasKeyed = typeof last?.action === 'object' && !('target' in last.action);
  const isInMenu = windowAt(closed, opening.pointer)?.kind === 'popup';
  if (
    (last?.box && contains(grow(last.box, 4, 6), opening.pointer)) ||
    (!isInMenu && (wasKeyed || closed.family.every(({ kind }) => kind !== 'popup')))
  )
    return [];
  const aim = await aimAt(context, closed, opening.pointer);
  if (!aim || (last?.box && intersection(last.box, aim.box))) return [];
  const { target, ...evidence } = await evidenceOf(context, aim);
  return [
    ...(await submenusBefore(context, { at: opening.at, point: opening.pointer })),
    { ...evidence, action: { kind: 'hover', target } },
  ];
}

/** Whether the pointer still stood where it had turned the wheel or worked a scrollbar. */
function isScrolling(gesture: Gesture | undefined, { at, pointer }: Screenshot): boolean {
  if (!gesture || !pointer || !('point' in gesture)) return false;
  if (gesture.kind !== 'drag') return distance(gesture.point, pointer) < TOUCHING;
  return at <= gesture.releasedAt || distance(gesture.to, pointer) < TOUCHING;
}

/** The same for a menu that a page draws in itself. */
async function menuInPage(context: CompileContext, aim: PointedTarget): Promise<Entry[]> {
  const shots = [
    context.screencast.before(context.since),
    ...context.screencast.between(context.since, aim.shot.at + 1),
  ].slice(-MAX_SHOTS_SEARCHED);
  let index = shots.length - 1;
  while (index > 0 && (await sameWords(context, shots[index - 1]!, aim.shot, aim.point, OWN_REACH))) index--;
  const [closed, opening, last] = [shots[index - 1], shots[index], context.earlier.at(-1)];
  const pointer = opening?.pointer;
  if (!closed || !pointer || !sameWindows(closed, opening)) return [];
  if (contains(grow(aim.box, 4), pointer) || (last?.box && contains(grow(last.box, 8), pointer))) return [];
  if (isScrolling(context.previous, opening)) return [];
  const menu = context.shotReader.changes(closed, opening).find((box) => intersection(box, aim.box));
  const isSmall = menu && areaOf(menu) < LARGEST_SHARE * areaOf(opening.root.box);
  const opener = isSmall && contains(grow(menu, TOUCHING), pointer) ? await aimAt(context, closed, pointer) : undefined;
  if (!opener || nounOf(opener.target) === 'field' || !(await sameWords(context, closed, opening, pointer, [4, 4])))
    return [];
  const { target, ...evidence } = await evidenceOf(context, opener);
  return [{ ...evidence, action: { kind: 'hover', target } }];
}

/** The rests of the pointer that brought the click's target up. */
export async function hoversBefore(
  context: CompileContext,
  click: Click,
  aim: PointedTarget | undefined,
): Promise<Entry[]> {
  const submenus = await submenusBefore(context, click);
  return submenus.length > 0 || !aim || context.earlier.at(-1)?.list ? submenus : menuInPage(context, aim);
}
