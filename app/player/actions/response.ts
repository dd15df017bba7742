import { encloses, grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { describeWindow } from '../../desktop/window-family.ts';
import { capitalised } from '../../flow/words.ts';
import { samePixels } from '../../sight/pixels/change.ts';
import { whatCameUp } from '../window/appeared.ts';
import { failed } from '../halt.ts';
import type { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Capture, Snapshot } from '../window/snapshot.ts';
import { CONTROL_MARGIN } from '../window/locked-window.ts';

/** How long the rest of the window is given to follow, when only the control itself has changed. */
const GRACE_MS = { recorded: 120, handWritten: 500 };

/** What an action leaves for the player to verify. */
export interface Acted {
  readonly before: Snapshot;
  /** The control that was clicked. */
  readonly control?: FrameBox;
  /** How long a hand-written step waits for a change, when that should be less than for a click. */
  readonly graceMs?: number;
}

export const FROZEN_ADVICE = 'If this is a remote session, check that it is still connected and not minimised.';

/** Not one pixel has moved, not even a caret or a hover. */
export function frozenSince(before: Capture, now: Capture | undefined): Halt | undefined {
  if (!now || !samePixels(before.frame, now.frame)) return undefined;
  return failed('frozen', `${describeWindow(now.root)} did not change at all, so it may be frozen.`, FROZEN_ADVICE);
}

const textOf = (snapshot: Snapshot) => snapshot.scene.lines.map((line) => line.text).join('\n');

/**
 * Waits for the window to answer an action, so that the next step does not act on the page that is about to go.
 * When the demonstration changed the screen, no answer fails the step.
 */
export async function awaitResponse(call: Call, { before, control, graceMs }: Acted, required: boolean): Promise<void> {
  const { win, progress } = call;
  const began = Date.now();
  const grace = (graceMs ?? (required ? GRACE_MS.recorded : GRACE_MS.handWritten)) + 2 * win.pace.latencyMs;
  const own = control && grow(control, CONTROL_MARGIN);
  let changed = false;
  const answered = async () => {
    const now = await win.captureIfOpen(progress);
    if (!now) return (changed = true);
    const changes = win.changesBetween(before, now);
    changed ||= changes.length > 0 || now.family.length !== before.family.length;
    const elsewhere = changes.some((change) => !own || !encloses(own, change));
    // A focus ring that leaves the last field is a change too, so a step with no recording waits for other text.
    if (elsewhere && (required || textOf(await win.read(now)) !== textOf(before))) return true;
    return Date.now() - began >= grace && (changed || !required);
  };
  await progress.answer('the window to respond', answered);
  if (changed) return;
  if (!required) return progress.log('Nothing on the screen changed');
  throw (
    frozenSince(before, win.lastCapture)?.adding('It did change here when the flow was recorded.') ??
    failed(
      'no-response',
      'Nothing changed, though it did when the flow was recorded.',
      'The control may be disabled, or the program busy.',
    )
  );
}

/** Keys that follow have no target to wait for, so the dialog that they are meant for must be up first. */
export async function awaitDialog(call: Call, title: string): Promise<void> {
  const { win, progress } = call;
  const dialog = title ? `the dialog "${title}"` : 'the dialog';
  if (await progress.answer(dialog, async () => win.dialogs.isAwaitedOpen(await win.capture(progress)))) return;
  const now = await win.snapshot(progress);
  throw (
    win.dialogs.objection(now) ??
    failed('no-response', `${capitalised(dialog)} did not open.`).adding(whatCameUp(win.beforeLastAction, now))
  );
}
