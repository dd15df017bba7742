import { encloses, grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { describeWindow } from '../../desktop/window-family.ts';
import { capitalised } from '../../flow/words.ts';
import { samePixels } from '../../sight/change.ts';
import { whatCameUp } from '../appeared.ts';
import type { Call } from '../call.ts';
import { failed } from '../halt.ts';
import type { Halt } from '../halt.ts';
import { CONTROL_MARGIN } from '../stage.ts';
import type { Glance, Look } from '../stage.ts';

/** How long the rest of the window is given to follow, when only the control itself has changed. */
const GRACE_MS = { recorded: 120, handWritten: 500 };

/** What an action leaves for the player to verify. */
export interface Acted {
  readonly before: Look;
  /** The control that was clicked. */
  readonly control?: FrameBox;
  /** How long a hand-written step waits for a change, when that should be less than for a click. */
  readonly graceMs?: number;
}

export const FROZEN_ADVICE = 'If this is a remote session, check that it is still connected and not minimised.';

/** Not one pixel has moved, not even a caret or a hover. */
export function frozenSince(before: Glance, now: Glance | undefined): Halt | undefined {
  if (!now || !samePixels(before.frame, now.frame)) return undefined;
  return failed('frozen', `${describeWindow(now.root)} did not change at all, so it may be frozen.`, FROZEN_ADVICE);
}

const textOf = (look: Look) => look.scene.lines.map((line) => line.text).join('\n');

/**
 * Waits for the window to answer an action, so that the next step does not act on the page that is about to go.
 * When the demonstration changed the screen, no answer fails the step.
 */
export async function awaitResponse(call: Call, { before, control, graceMs }: Acted, required: boolean): Promise<void> {
  const { stage, progress } = call;
  const began = Date.now();
  const grace = (graceMs ?? (required ? GRACE_MS.recorded : GRACE_MS.handWritten)) + 2 * stage.pace.latencyMs;
  const own = control && grow(control, CONTROL_MARGIN);
  let changed = false;
  const answered = async () => {
    const now = await stage.glanceIfOpen(progress);
    if (!now) return (changed = true);
    const changes = stage.changesBetween(before, now);
    changed ||= changes.length > 0 || now.family.length !== before.family.length;
    const elsewhere = changes.some((change) => !own || !encloses(own, change));
    // A focus ring that leaves the last field is a change too, so a step with no recording waits for other text.
    if (elsewhere && (required || textOf(await stage.read(now)) !== textOf(before))) return true;
    return Date.now() - began >= grace && (changed || !required);
  };
  await progress.answer('the window to respond', answered);
  if (changed) return;
  if (!required) return progress.log('Nothing on the screen changed');
  throw (
    frozenSince(before, stage.lastGlance)?.adding('It did change here when the flow was recorded.') ??
    failed(
      'no-response',
      'Nothing changed, though it did when the flow was recorded.',
      'The control may be disabled, or the program busy.',
    )
  );
}

/** Keys that follow have no target to wait for, so the dialog that they are meant for must be up first. */
export async function awaitDialog(call: Call, title: string): Promise<void> {
  const { stage, progress } = call;
  const dialog = title ? `the dialog "${title}"` : 'the dialog';
  if (await progress.answer(dialog, async () => stage.dialogs.isAwaitedOpen(await stage.glance(progress)))) return;
  const now = await stage.look(progress);
  throw (
    stage.dialogs.objection(now) ??
    failed('no-response', `${capitalised(dialog)} did not open.`).adding(whatCameUp(stage.beforeLastAction, now))
  );
}
