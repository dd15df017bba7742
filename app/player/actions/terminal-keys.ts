import { grow, rightOf, sameBox } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import { terminalFieldAt } from '../../screen/terminal.ts';
import { phrasesWithin } from '../../screen/text/phrases.ts';
import { looksStill } from '../../sight/change.ts';
import type { Call } from '../call.ts';
import { blocked, failed } from '../halt.ts';
import type { Look } from '../stage.ts';

/** A cursor that blinks has shown by now, and a host has answered a key. */
const CURSOR_TIMEOUT_MS = 1500;
/** Tab also stops at buttons and menus. */
const MAX_OTHER_STOPS = 8;

type Key = 'Tab' | 'ArrowUp' | 'ArrowDown' | 'Backspace' | 'Delete';

/** The look in which the cursor shows. Where `since` is given, it is one after the screen has changed. */
async function cursorLook({ stage, progress }: Call, since?: Look): Promise<Look> {
  let now = await stage.settledLook(progress);
  const old = since?.scene.terminal?.cursor;
  const shows = async () => {
    const cursor = (now = await stage.settledLook(progress)).scene.terminal?.cursor;
    return cursor && (!since || !old || !sameBox(cursor, old) || !looksStill(since.frame, now.frame));
  };
  await progress.until('the cursor', shows, CURSOR_TIMEOUT_MS + stage.pace.allowanceMs);
  return now;
}

async function press(call: Call, key: Key, before: Look): Promise<Look> {
  await call.gate.press({ key, modifiers: [] });
  return cursorLook(call, before);
}

/** In cells, how far into the field the cursor stands and how much text follows it. Undefined when it is elsewhere. */
function cursorIn({ scene }: Look, wanted: FrameBox) {
  const { cursor, cellWidth = 1 } = scene.terminal ?? {};
  const box = terminalFieldAt(scene, wanted)?.box ?? wanted;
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
  const fieldOfCursor = ({ scene }: Look) => scene.terminal?.cursor && terminalFieldAt(scene, scene.terminal.cursor);
  const arrowFrom = (look: Look): Key | undefined => {
    const y = fieldOfCursor(look)?.box.y ?? box.y;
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
      if (!key || visited.has(`${x},${y}`) || (visited.size === 0 && x < 0)) break;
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
    // Each key is seen to work before the next, since one too many would reach the field before.
    for (let left = cursorIn(now, box)?.[side]; left !== 0;) {
      const earlier = left;
      if (earlier !== undefined) now = await press(call, key, now);
      left = cursorIn(now, box)?.[side];
      if (earlier === undefined || left === undefined || left >= earlier)
        throw failed('mistyped', `The text in ${name} could not be erased.`, 'The field may be protected.');
      call.progress.renew();
    }
  }
}

/** A hidden field shows no marks, but its cursor moves on by a cell for each key, if at all. */
export async function typeUnseen(call: Call, box: FrameBox, name: string, text: string): Promise<void> {
  const { stage, progress, gate } = call;
  await gate.type(text);
  let cells: number | undefined;
  const arrived = async () => {
    const now = await stage.settledLook(progress);
    if (!now.scene.terminal?.cursor) return false;
    cells = cursorIn(now, box)?.before;
    return cells === undefined || cells >= [...text].length;
  };
  if (!(await progress.until('the cursor to move on', arrived, CURSOR_TIMEOUT_MS + stage.pace.allowanceMs)) && cells)
    throw failed('mistyped', `Fewer characters reached ${name} than were typed.`, 'The connection may be losing keys.');
}
