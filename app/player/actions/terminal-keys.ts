import { encloses, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import { terminalFieldAt } from '../../screen/terminal.ts';
import { phrasesWithin } from '../../screen/text/phrases.ts';
import { changedRegions, looksStill } from '../../sight/pixels/change.ts';
import { blocked, failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';

/** A cursor that blinks has shown by now. */
const CURSOR_TIMEOUT_MS = 1500;
/** Tab also stops at buttons and menus. */
const MAX_OTHER_STOPS = 8;

type Key = 'Tab' | 'ArrowUp' | 'ArrowDown' | 'Backspace' | 'Delete';

/** A look in which the cursor shows, if it does at all. */
async function cursorLook({ win, progress }: Call): Promise<Snapshot> {
  const shows = async () => {
    const now = await win.settledSnapshot(progress);
    return now.scene.terminal?.cursor && now;
  };
  const timeoutMs = CURSOR_TIMEOUT_MS + win.pace.allowanceMs;
  return (await progress.until('the cursor', shows, timeoutMs)) ?? win.settledSnapshot(progress);
}

/** A host may be slow, and a second key must not be sent while the first can still move the cursor. */
async function press(call: Call, key: Key, before: Snapshot): Promise<Snapshot> {
  const { win, progress, gate } = call;
  const cursor = before.scene.terminal?.cursor;
  await gate.press({ key, modifiers: [] });
  const answered = async () => {
    const now = await win.settledSnapshot(progress);
    const shown = now.scene.terminal?.cursor;
    const isBlink = (change: FrameBox) => cursor !== undefined && !shown && encloses(grow(cursor, 1), change);
    return changedRegions(before.frame, now.frame).some((change) => !isBlink(change));
  };
  await progress.answer(`the terminal to answer ${key}`, answered);
  return cursorLook(call);
}

/** In cells, how far into the field the cursor stands and how much text follows it. Undefined when it is elsewhere. */
function cursorIn({ scene }: Snapshot, wanted: FrameBox) {
  const { cursor: shown, cellWidth = 1 } = scene.terminal ?? {};
  const field = terminalFieldAt(scene, wanted);
  // On the first cell of a filled field, a block cursor only makes the field begin a cell later.
  const isHidden = !shown && field?.isMarked && Math.abs(field.box.x - wanted.x - cellWidth) <= 1;
  const cursor = isHidden ? { ...wanted, width: cellWidth } : shown;
  const box = field && !isHidden ? field.box : wanted;
  const end = Math.max(box.x, ...phrasesWithin(scene, box).map((phrase) => rightOf(phrase.box)));
  // In a full field the cursor stands just past the end.
  const reach = { ...box, width: box.width + (rightOf(box) - end < cellWidth ? cellWidth : 0) };
  if (!cursor || !holdsCentre(grow(reach, 1, 0), cursor)) return undefined;
  return {
    box,
    before: Math.round((cursor.x - box.x) / cellWidth),
    after: Math.max(0, Math.ceil((end - cursor.x - 1) / cellWidth)),
  };
}

/**
 * A click moves the cursor in some terminals and does nothing in others, so keys bring it to a field: Tab, or else the
 * arrows. Gives the field's box, which the cursor may have shown to begin earlier.
 */
export async function moveCursorTo(call: Call, box: FrameBox, name: string): Promise<FrameBox> {
  const fieldOfCursor = ({ scene }: Snapshot) =>
    scene.terminal?.cursor && terminalFieldAt(scene, scene.terminal.cursor);
  const arrowFrom = (snapshot: Snapshot): Key | undefined => {
    const y = fieldOfCursor(snapshot)?.box.y ?? box.y;
    return y === box.y ? undefined : y < box.y ? 'ArrowDown' : 'ArrowUp';
  };
  let now = await cursorLook(call);
  const most = (now.scene.terminal?.fields.length ?? 0) + MAX_OTHER_STOPS;
  for (const keyFrom of [(): Key => 'Tab', arrowFrom]) {
    const visited = new Set<string>();
    for (let presses = 0; presses <= most && now.scene.terminal; presses++) {
      const arrived = cursorIn(now, box);
      if (arrived) return arrived.box;
      const { x, y } = fieldOfCursor(now)?.box ?? now.scene.terminal.cursor ?? { x: -1, y: presses };
      const key = keyFrom(now);
      if (!key || visited.has(`${x},${y}`)) break;
      visited.add(`${x},${y}`);
      const before = now;
      now = await call.gate.aside(() => press(call, key, before));
      call.progress.renew();
    }
  }
  throw blocked(
    'unclear',
    `The terminal's cursor could not be brought to ${name}.`,
    'The field may be protected. If other keys lead to it, press those and use a Type step that names no field.',
  );
}

/** A terminal has no selection, and Ctrl+A means something else there. */
export async function eraseField(call: Call, box: FrameBox, name: string): Promise<void> {
  let now = await cursorLook(call);
  for (const [key, side] of [
    ['Backspace', 'before'],
    ['Delete', 'after'],
  ] as const) {
    const left = () => cursorIn(now, box)?.[side];
    const count = left();
    if (count === 0) continue;
    // The first key is seen to work before more are sent, and one Backspace too many would reach the field before.
    const first = now;
    if (count !== undefined) now = await press(call, key, now);
    const works = count !== undefined && left() !== undefined && !looksStill(first.frame, now.frame);
    for (let sent = 1; works && sent < count; sent++) await call.gate.press({ key, modifiers: [] });
    const isErased = async () => (now = await call.win.settledSnapshot(call.progress)) && left() === 0;
    if (!works || !(await call.progress.answer(`${name} to be empty`, isErased)))
      throw failed('mistyped', `The text in ${name} could not be erased.`, 'The field may be protected.');
  }
}

/** A hidden field shows no marks, but its cursor moves on by a cell for each key, if at all. */
export async function typeUnseen(call: Call, box: FrameBox, name: string, text: string): Promise<void> {
  const { win, progress, gate } = call;
  await gate.type(text);
  let cells: number | undefined;
  const arrived = async () => {
    const now = await win.settledSnapshot(progress);
    if (!now.scene.terminal?.cursor) return false;
    cells = cursorIn(now, box)?.before;
    return cells === undefined || cells >= [...text].length;
  };
  if (!(await progress.until('the cursor to move on', arrived, CURSOR_TIMEOUT_MS + win.pace.allowanceMs)) && cells)
    throw failed('mistyped', `Fewer characters reached ${name} than were typed.`, 'The connection may be losing keys.');
}
