import { toFrameBox, toScreenBox } from '../../desktop/frame.ts';
import { grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import { describeWindow } from '../../desktop/window-family.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import type { Scene } from '../../sight/scene.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { describeDialog, dialogsIn } from './dialogs.ts';
import type { Snapshot } from './snapshot.ts';

const LINES_QUOTED = 3;

/** The same place on the screen, in another frame's pixels. */
export const carried = (box: FrameBox, from: Snapshot, to: Snapshot): FrameBox =>
  toFrameBox(to.frame, toScreenBox(from.frame, box));

export const textWithin = ({ lines }: Scene, box: FrameBox): string =>
  lines
    .flatMap((line) => line.words)
    .filter((word) => holdsCentre(box, word.box))
    .map((word) => word.text)
    .join(' ');

/** Lines that were nowhere in the earlier snapshot. A line that only moved, or is only read differently, is not new. */
export function appearedSince(before: Snapshot, now: Snapshot): TextLine[] {
  const earlier = new Set(before.scene.lines.map((line) => line.text));
  return now.scene.lines.filter(
    (line) => !earlier.has(line.text) && !looksStill(before.frame, now.frame, grow(line.box, 2)),
  );
}

/** The same, with further copies of lines that were there already. */
export function addedSince(before: Snapshot, now: Snapshot): TextLine[] {
  const times = ({ scene }: Snapshot, text: string) => scene.lines.filter((line) => line.text === text).length;
  return now.scene.lines.filter(
    ({ text, box }) => !looksStill(before.frame, now.frame, grow(box, 2)) && times(now, text) > times(before, text),
  );
}

/** A sentence on what came up in the window meanwhile, which is often why a step halted. */
export function whatCameUp(before: Snapshot | undefined, now: Snapshot, except?: FrameBox): string | undefined {
  const [cover] = now.covering;
  if (cover) return `The window ${describeWindow(cover)} covers part of it.`;
  if (!before) return undefined;
  const dialog = dialogsIn(now).find(({ id }) => !before.family.some((window) => window.id === id));
  if (dialog) return `A dialog opened: ${describeDialog(now, dialog)}.`;
  const lines = appearedSince(before, now).filter(
    (line) => /\p{L}{3}/u.test(line.text) && !(except && intersection(except, line.box)),
  );
  if (lines.length === 0) return undefined;
  return `This appeared: ${lines
    .slice(0, LINES_QUOTED)
    .map((line) => `"${line.text}"`)
    .join(', ')}.`;
}
