import { boundsOf, encloses, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre } from '../../desktop/spans.ts';
import { boxesAround, isButton } from '../../screen/boxes.ts';
import { contrastOf } from '../../screen/text/appearance.ts';
import { isWorded } from '../../screen/text/phrases.ts';
import { realChanges } from '../../sight/pixels/change.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { endsInEllipsis } from '../../values/reading.ts';
import { showsBusy } from '../../values/wording.ts';
import { addedSince, appearedSince } from './appeared.ts';
import { blocked, Disturbed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from './snapshot.ts';
import type { LockedWindow } from './locked-window.ts';

const MAX_BUSY_WORDS = 8;
/** A spinner's frames come quicker than this, and a program shows that it is busy within it. */
const STILL_MS = 160;
const SPINNER_FRAMES = 3;
const FAINTEST_INK = 20;

interface Busy {
  /** What last showed it, which counts for as long as it stays. */
  sign?: { readonly text: string; readonly box: FrameBox };
  /** It outlasted a step's wait, so only a commit waits for it again. */
  wasAwaited?: boolean;
}

const states = new WeakMap<LockedWindow, Busy>();
const stateOf = (win: LockedWindow): Busy => states.get(win) ?? states.set(win, {}).get(win)!;

/** A line such as "Loading...", or in any language a lone new line that trails off. */
function busyLine({ win, session }: Call, now: Snapshot): TextLine | undefined {
  const { scene } = now;
  const before = win.beforeLastAction;
  const added = before ? addedSince(before, now).filter(isWorded) : [];
  const { sign } = stateOf(win);
  const isInRow = (line: TextLine) =>
    scene.lines.filter((other) => isWorded(other) && areLevel(other.box, line.box)).length > 2;
  const trailsOff = (line: TextLine) => {
    const [control] = boxesAround(scene, line.box);
    const isInControl = control !== undefined && (control.box.height < 3 * line.box.height || isButton(scene, control));
    return (
      added.length === 1 && /^\p{L}{3}/u.test(line.text) && endsInEllipsis(line.text) && !isInControl && !isInRow(line)
    );
  };
  return scene.lines.find((line) => {
    const { text, box, words } = line;
    if (words.length > MAX_BUSY_WORDS || session.typed.some((typed) => typed.includes(text))) return false;
    if (now.family.some(({ kind }) => kind === 'popup') && now.overlays?.some((overlay) => holdsCentre(overlay, box)))
      return false;
    if (sign && intersection(sign.box, box) && text.replace(/[\d.…% ]/g, '') === sign.text.replace(/[\d.…% ]/g, ''))
      return true;
    // A status in a table, or an item of a menu, may read the same.
    if (!added.includes(line)) return showsBusy(text) && words.length <= 2 && !isInRow(line);
    return (showsBusy(text) && (added.length <= 3 || !isInRow(line))) || trailsOff(line);
  });
}

/** Something that keeps moving where the last action found nothing, or found text that is now gone. */
export async function spinner({ win, progress }: Call): Promise<FrameBox | undefined> {
  const before = win.beforeLastAction;
  let last = await win.capture(progress);
  if (!before || win.typingIn) return undefined;
  const moves: FrameBox[][] = [];
  const isBlankBefore = (box: FrameBox) => {
    const area = intersection(boundsOf(before.frame), box);
    return !area || contrastOf(before.scene, area) < FAINTEST_INK;
  };
  let movedAt = last.frame.capturedAt - win.stillElsewhereMs;
  const decided = async () => {
    const now = await win.capture(progress);
    const changes = realChanges(last.frame, now.frame).filter(
      (box) => !win.isInTouched(now, box) || isBlankBefore(box),
    );
    last = now;
    if (changes.length > 0) movedAt = Date.now();
    if (changes.length > 0) moves.push(changes);
    if (moves.length > SPINNER_FRAMES || Date.now() - movedAt >= STILL_MS) return true;
    // The step is about to need this reading.
    if (changes.length === 0) (await win.read(now)).scene.controls();
    return false;
  };
  await progress.until('the window to hold still', decided, (SPINNER_FRAMES + 1) * STILL_MS);
  const keepsMoving = (box: FrameBox) =>
    moves.filter((changes) => changes.some((other) => intersection(grow(box, 24), other))).length > SPINNER_FRAMES;
  const gone = appearedSince(await win.read(last), before);
  const isNew = (box: FrameBox) =>
    isBlankBefore(box) ||
    gone.some((line) => isWorded(line) && /\p{L}{3}/u.test(line.text) && intersection(grow(box, 8), line.box));
  const moving = moves.flat().filter(keepsMoving);
  return moving.length > 0 &&
    moving.every(isNew) &&
    !moving.some((box) => encloses(box, grow(before.window ?? box, -8)))
    ? moving[0]
    : undefined;
}

/**
 * Waits while the program shows that it is busy, since what is on the screen meanwhile is about to go. A step that
 * commits or reads a value halts if it stays so. Any other then goes on, as it may be the one that cancels.
 */
export async function awaitReady(call: Call, mustBeReady: boolean): Promise<void> {
  const { progress } = call;
  const { win } = call.run;
  if (!win) return;
  const state = stateOf(win);
  let shows: string | undefined;
  const isReady = async () => {
    if (call.run.flow.workflow && !(await win.snapshotIfInFront(progress))) return true;
    const spins = mustBeReady && (await spinner(call));
    const line = busyLine(call, await (mustBeReady || shows ? win.snapshot(progress) : win.recentSnapshot(progress)));
    state.sign = line;
    state.wasAwaited &&= line !== undefined;
    shows = line ? `shows "${call.session.privacy.quotable(line.text)}"` : spins ? 'shows an animation' : undefined;
    return shows === undefined || (!mustBeReady && state.wasAwaited);
  };
  const ready = await progress.until('the program to finish what it is doing', isReady);
  progress.renew();
  if (ready) return;
  state.wasAwaited = true;
  if (mustBeReady)
    throw blocked(
      'busy',
      `The program is still busy: it ${shows}.`,
      'Let it finish and continue, or give this step a longer timeout.',
    );
}

/** It may have become busy while the target was being found. */
export function refuseBusy(call: Call, now: Snapshot): void {
  if (busyLine(call, now)) throw new Disturbed('busy', 'The program became busy just before the step.');
}
