import { toFrame } from '../../../desktop/frame.ts';
import { centreOf, contains, encloses, grow, intersection, rightOf } from '../../../desktop/geometry.ts';
import type { ScreenBox, ScreenPoint } from '../../../desktop/geometry.ts';
import { isCommitLabel } from '../../../flow/commits/button-words.ts';
import type { Target } from '../../../flow/sentence-model.ts';
import { printTarget } from '../../../flow/sentences/print.ts';
import { scrolledByBar } from '../../../screen/scrolling/scrollbar.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import type { Click, Drag } from '../../capture/gestures.ts';
import { aimAt, aimOf, asClicked, mayBeStale, nounOf } from '../targets/aim.ts';
import type { PointedTarget } from '../targets/aim.ts';
import { inCaption, windowAt } from '../input-filter.ts';
import { dropped } from '../entry.ts';
import type { Entry, Meaning } from '../entry.ts';
import { linesOf, sameWindows, windowsOpened } from '../screenshot-reader.ts';
import { hoversBefore } from './hover.ts';
import { evidenceOf } from '../targets/evidence.ts';
import type { TargetEvidence } from '../targets/evidence.ts';
import { concern } from '../flags.ts';
import type { CompileContext } from '../context.ts';

/** After this long under the pointer, a control has drawn its hover, and any further change is the click's. */
const HOVER_DRAWN_MS = 120;
/** Where a press lands in a control larger than this matters, as on a canvas or a slider. */
const LARGE = { width: 400, height: 150 };
const WINDOW_EDGE = 6;

export const SCROLLED = 'Scrolling needs no step, since a run scrolls to its targets by itself.';
const NO_EFFECT = 'A click on an empty area was left out, because nothing changed.';
const STALE = concern('point', 'The window was still changing at this click, so its target may be named wrongly.');
const GUESSED = concern(
  'point',
  'There are no words or marks here to find, so this step clicks a fixed point. It goes wrong if the layout changes.',
);

export async function isOnScrollbar(context: CompileContext, index: number): Promise<boolean> {
  const gesture = context.gesture(index);
  if ((gesture?.kind !== 'click' && gesture?.kind !== 'drag') || gesture.button !== 'left') return false;
  const [before, after] = [context.screencast.before(gesture.at), context.screencast.before(context.timeOf(index + 1))];
  if (before === after || !sameWindows(before, after)) return false;
  const [old, now] = [await context.shotReader.see(before), await context.shotReader.see(after)];
  return scrolledByBar(old.scene, now.scene, toFrame(old, gesture.point), gesture.kind === 'drag');
}

/** Whether the gesture at this index changed more than hover does. */
export function responded(context: CompileContext, index: number, own?: ScreenBox): boolean {
  const [gesture, next] = [context.gesture(index), context.gesture(index + 1)];
  const before = context.screencast.before(gesture?.at ?? 0);
  const after = context.screencast.before(context.timeOf(index + 1));
  if (!sameWindows(before, after)) return true;
  const wasHovered =
    gesture &&
    'aimedAt' in gesture &&
    (gesture.aimedAt === gesture.at || before.until - gesture.aimedAt > HOVER_DRAWN_MS);
  const settled = next && 'aimedAt' in next ? context.screencast.before(next.aimedAt) : after;
  const isHover = (change: ScreenBox, point: ScreenPoint) =>
    contains(grow(change, 8), point) && change.height < LARGE.height / 2;
  const left = context.earlier.at(-1)?.box;
  const isOwn = (change: ScreenBox) =>
    (own && encloses(grow(own, 8), change)) || (gesture && 'point' in gesture && isHover(change, gesture.point));
  // The control that was used last loses its hover and its focus ring, whatever this one does.
  const counts = (change: ScreenBox) =>
    !(left && encloses(grow(left, 8), change)) &&
    (!isOwn(change) || (wasHovered && settled.at > before.at && lasts(change)));
  const lasts = (change: ScreenBox) =>
    context.shotReader.changes(before, settled).some((other) => intersection(other, change));
  return context.shotReader
    .changes(before, after)
    .some((change) => counts(change) && !(next && 'point' in next && !isOwn(change) && isHover(change, next.point)));
}

function guessed({ root }: Screenshot, point: ScreenPoint): TargetEvidence {
  return { target: { kind: 'guessed', x: point.x - root.box.x, y: point.y - root.box.y }, flags: [GUESSED] };
}

const percentOf = ({ box, point }: PointedTarget) => ({
  x: Math.round((100 * (point.x - box.x)) / box.width),
  y: Math.round((100 * (point.y - box.y)) / box.height),
});

/** Where the press landed, if that matters: on a canvas, or on an arrow or icon at a field's end. */
function pointWithin(aim: PointedTarget): { x: number; y: number } | undefined {
  const { target, box, point } = aim;
  const isCanvas = target.kind === 'pictured' && (box.width >= LARGE.width || box.height >= LARGE.height);
  const isAtEnd = nounOf(target) === 'field' && rightOf(box) - point.x < Math.min(1.3 * box.height, box.width / 4);
  return (isCanvas || isAtEnd) && contains(box, point) ? percentOf(aim) : undefined;
}

/** A press on the empty part of a row goes by the words in the row that it lit up. */
async function rowLitBy(context: CompileContext, { at, point }: Click): Promise<PointedTarget | undefined> {
  const before = context.screencast.before(at);
  const row = context.shotReader
    .changes(before, context.screencast.before(context.timeOf(1)))
    .find((box) => contains(box, point) && box.height < LARGE.height);
  const lines = row ? linesOf(await context.shotReader.see(before)) : [];
  const words = lines.find(
    ({ box }) => row && contains(row, centreOf(box)) && Math.abs(centreOf(box).y - point.y) <= 1.2 * box.height,
  );
  return words && aimAt(context, before, centreOf(words.box));
}

function byHand({ button, modifiers }: Click | Drag, verb: string, target: Target): Entry {
  const holding = modifiers.length > 0 ? ` while holding ${modifiers.join('+')}` : '';
  const action = `${verb} ${printTarget(target)}${button === 'left' ? '' : ` with the ${button} button`}${holding}`;
  return { action, flags: [concern('record-again', 'Reprise cannot do this by itself, so a run waits here for you.')] };
}

/** Closing a dialog by its title bar means what Escape does. Anything else there only moves or raises it. */
function inTitleBar(context: CompileContext, gesture: Click | Drag): Meaning | undefined {
  const window = windowAt(context.screencast.before(gesture.at), gesture.point);
  const resizes =
    window &&
    gesture.kind === 'drag' &&
    window.kind !== 'popup' &&
    !contains(grow(window.box, -WINDOW_EDGE), gesture.point);
  if (!window || !(resizes || inCaption(window, gesture.point))) return undefined;
  const closes = !context.screencast.before(context.timeOf(1)).family.some(({ id }) => id === window.id);
  return closes
    ? { used: 1, entries: [{ action: { kind: 'press', key: 'Escape', modifiers: [] } }] }
    : dropped('A window was only moved, resized or raised.');
}

/** Presses that only move the view: a replay searches for its next target instead. */
export async function compileViewChange(context: CompileContext, gesture: Click | Drag): Promise<Meaning | undefined> {
  return inTitleBar(context, gesture) ?? ((await isOnScrollbar(context, 0)) ? dropped(SCROLLED) : undefined);
}

/** Whether the page is again as it was before the last step opened its list, apart from that step's value. */
async function onlyClosedList(context: CompileContext): Promise<boolean> {
  const { list, box } = context.earlier.at(-1) ?? {};
  if (!list || !box) return false;
  const appeared = await context.shotReader.appeared(
    context.screencast.before(list.openedAt),
    context.screencast.before(context.timeOf(1)),
  );
  return appeared.every((line) => intersection(line.box, grow(box, 0, box.height)));
}

export async function compileClick(
  context: CompileContext,
  click: Click,
  named: PointedTarget | undefined,
): Promise<Meaning> {
  const aim = named ? await asClicked(context, named) : await rowLitBy(context, click);
  const before = context.screencast.before(click.at);
  const responds = responded(context, 0, aim?.box);
  const next = context.gesture(1);
  const leadsToKeys = next?.kind === 'key';
  if (!aim && !responds && !leadsToKeys) return dropped(NO_EFFECT);
  if (!aim && (await onlyClosedList(context)))
    return dropped('A click that only closed a list was left out. A run closes it by itself.');
  const { target, ...evidence } = aim ? await evidenceOf(context, aim) : guessed(before, click.point);
  if (click.button === 'middle' || click.modifiers.length > 0)
    return { used: 1, entries: [byHand(click, 'Click', target)] };
  const after = context.screencast.before(context.timeOf(1));
  const onlyFocuses =
    (!aim || nounOf(target) === 'field') &&
    sameWindows(before, after) &&
    (await context.shotReader.appeared(before, after)).length === 0;
  const isRepeated = click.count > 2 || (click.count === 2 && ['button', 'key'].includes(nounOf(target) ?? ''));
  const how =
    click.button === 'right'
      ? 'right'
      : click.count > 1 && (!isRepeated || nounOf(target) === 'field')
        ? 'double'
        : 'single';
  const entry: Entry = {
    ...evidence,
    action: { kind: 'click', target, how, at: aim && pointWithin(aim) },
    responds: responds && !onlyFocuses,
    incidental: onlyFocuses && how !== 'right',
    flags: [...(evidence.flags ?? []), ...((await mayBeStale(context, click, target)) ? [STALE] : [])],
  };
  // A keypad's key pressed twice is two presses. A button that commits is pressed once, however impatient the person.
  const drawn = aim?.target;
  const hasNoWords = drawn?.kind === 'pictured' || (drawn?.kind === 'label' && !/\p{L}{2}/u.test(drawn.label));
  const isKey = hasNoWords && !(target.kind === 'label' && isCommitLabel(target.label));
  const times = how === 'single' && isRepeated && isKey ? click.count : 1;
  return {
    used: 1,
    entries: [...(await hoversBefore(context, click, aim)), ...Array.from({ length: times }, () => entry)],
  };
}

export async function compileDrag(context: CompileContext, drag: Drag): Promise<Meaning> {
  const [before, released] = [context.screencast.before(drag.at), context.screencast.before(drag.releasedAt)];
  const from = await aimOf(context, drag);
  const asClick: Click = { ...drag, kind: 'click', count: 1 };
  if (from && contains(grow(from.box, 4), drag.to) && !(from.target.kind === 'pictured' && pointWithin(from)))
    return compileClick(context, asClick, from);
  const menu = windowsOpened(before, released).find(
    ({ box, kind }) => kind === 'popup' && contains(grow(box, -4), drag.to) && box.height > 40,
  );
  const onto = await aimAt(context, menu ? released : before, drag.to);
  if (!from && !responded(context, 0)) return dropped('A drag on an empty area was left out, because nothing changed.');
  const start = from ? await evidenceOf(context, from) : guessed(before, drag.point);
  const end =
    onto && (!from || !intersection(from.box, onto.box)) ? await evidenceOf(context, onto) : guessed(before, drag.to);
  if (menu && onto) {
    const clicks = [start, end].map(({ target, ...evidence }, index): Entry => {
      return {
        ...evidence,
        action: { kind: 'click', target, how: index === 0 && drag.button === 'right' ? 'right' : 'single' },
        responds: true,
      };
    });
    return { used: 1, entries: clicks };
  }
  if (drag.button !== 'left' || drag.modifiers.length > 0)
    return { used: 1, entries: [byHand(drag, `Drag ${printTarget(start.target)} onto`, end.target)] };
  const { target, ...evidence } = start;
  const flags = [...new Set([...(start.flags ?? []), ...(end.flags ?? [])])];
  return {
    used: 1,
    entries: [
      {
        ...evidence,
        action: { kind: 'drag', target, onto: end.target },
        ontoPicture: end.picture,
        responds: responded(context, 0),
        flags,
      },
    ],
  };
}
