import { toScreen } from '../../desktop/frame.ts';
import { grow, intersection } from '../../desktop/geometry.ts';
import { holdsCentre, shareIn } from '../../desktop/spans.ts';
import { boxesAround } from '../../screen/boxes.ts';
import { formOf } from '../../screen/inputs/form.ts';
import { stemOf } from '../../screen/text/cut-off.ts';
import { isWorded, phrasesWithin, unitOf } from '../../screen/text/phrases.ts';
import { endsInEllipsis, exactly, hasUnreadLetter } from '../../values/reading.ts';
import type { Reading } from '../../values/reading.ts';
import { looseKey } from '../../values/text.ts';
import { addedSince, carried } from '../window/appeared.ts';
import type { Found } from '../search/found.ts';
import { blocked } from '../halt.ts';
import type { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { copyFocused } from './clipboard.ts';
import { Field } from './field.ts';

/** A tooltip has opened by now. */
const TOOLTIP_TIMEOUT_MS = 1500;

/** Whether a text can be all of what was read in part. A field may show its end, with its first character cut. */
function agrees(whole: string, part: string): boolean {
  if (hasUnreadLetter(part)) return whole.replace(/\s/g, '').length >= part.replace(/\s/g, '').length - 2;
  return looseKey(whole).includes(stemOf(part).slice(1));
}

async function byCopying(call: Call, found: Found, part: Reading, what: string): Promise<Reading | undefined> {
  const { snapshot, place } = found;
  const isField = formOf(snapshot.scene).fields.some(
    ({ kind, cell, box }) =>
      kind !== 'dropdown' && !cell && shareIn(box, place.box) > 0.6 && shareIn(place.box, box) > 0.6,
  );
  if (!isField) return undefined;
  const field = new Field(call, found, what, false);
  await call.gate.aside(() => field.focus());
  const copied = await copyFocused(call, field.isTall || part.text.includes('\n'));
  return copied !== undefined && agrees(copied, part.text) ? exactly(copied) : undefined;
}

async function fromTooltip(call: Call, { snapshot, place }: Found, part: Reading): Promise<Reading | undefined> {
  const { win, progress, gate } = call;
  const stem = stemOf(part.text);
  if (hasUnreadLetter(part.text) || stem.length < 2) return undefined;
  await gate.move(toScreen(snapshot.frame, place.point));
  const tooltip = async () => {
    const now = await win.settledSnapshot(progress);
    const near = grow(carried(place.box, snapshot, now), 4 * unitOf(now.scene));
    const lines = addedSince(snapshot, now).filter(({ box }) => intersection(near, box));
    const line = lines.find(({ text }) => looseKey(text).startsWith(stem) && !endsInEllipsis(text));
    if (!line?.sure || looseKey(line.text).length <= stem.length) return undefined;
    const frame = now.overlays?.find((box) => holdsCentre(box, line.box)) ?? boxesAround(now.scene, line.box)[0]?.box;
    // One that wraps, or says more than the value, cannot be told from the value.
    return frame && phrasesWithin(now.scene, frame).filter(isWorded).length === 1 ? exactly(line.text) : undefined;
  };
  const whole = await progress.until('a tooltip', tooltip, TOOLTIP_TIMEOUT_MS + win.pace.allowanceMs);
  if (!whole) return undefined;
  const { x, y } = snapshot.root.box;
  await gate.move({ x: x + 2, y: y + 2 });
  const closed = async () => (await win.capture(progress)).family.length <= snapshot.family.length;
  await progress.until('the tooltip to close', closed, TOOLTIP_TIMEOUT_MS);
  return whole;
}

export const notWhole = ({ text }: Reading, what: string): Halt =>
  hasUnreadLetter(text)
    ? blocked(
        'unclear',
        `${what} holds letters that cannot be read.`,
        'Have the program show it in a field, where it can be copied.',
      )
    : blocked(
        'unclear',
        `${what} is cut off, so its whole value cannot be read.`,
        'Make the window or the column wider.',
      );

/** All of a value that is cut off or holds letters that cannot be read. It halts when there is no way to get that. */
export async function wholeValue(call: Call, found: Found, part: Reading, what: string): Promise<Reading> {
  const whole = (await byCopying(call, found, part, what)) ?? (await fromTooltip(call, found, part));
  if (!whole) throw notWhole(part, what);
  return whole;
}
