import { setTimeout as delay } from 'node:timers/promises';
import { RepriseError } from '../../app/desktop/errors.ts';
import { distance } from '../../app/desktop/geometry.ts';
import type { Chord, InputPort, Modifier, MouseButton } from '../../app/desktop/input.ts';
import { focusMoved, KEYS_OF_BLANKS, waitForHandsOff } from '../portable/held-keys.ts';
import { promised } from '../portable/promised.ts';
import { pixelsPerPoint } from '../portable/screen.ts';
import { cg } from './frameworks.ts';
import type { MacPoint, Ref } from './frameworks.ts';
import { KEY_CODES, MODIFIERS, strokeOf } from './keys.ts';
import type { Stroke } from './keys.ts';
import { requirePermission } from './permissions.ts';
import { using } from './values.ts';
import { frontWindow } from './windows.ts';

const HID_TAP = 0;
const HID_STATE = 1;
const MOUSE_MOVED = 5;
const CLICK_COUNT_FIELD = 1;
const IN_LINES = 1;
export const LINES_A_NOTCH = 3;
const DOUBLE_CLICK_MS = 300;
const MOVE_LIMIT_MS = 250;
/** Each button's number, and its kinds of event. */
const BUTTONS = {
  left: { number: 0, down: 1, up: 2, dragged: 6 },
  right: { number: 1, down: 3, up: 4, dragged: 7 },
  middle: { number: 2, down: 25, up: 26, dragged: 27 },
};

function post(created: Ref | null, prepare?: (event: Ref) => void): void {
  if (!created) throw new RepriseError('SYSTEM', 'macOS refused to make an input event.');
  using(created, (event) => {
    prepare?.(event);
    cg.post(HID_TAP, event);
  });
}

const location = (): MacPoint => using(cg.createEvent(null), cg.locationOf) ?? { x: 0, y: 0 };
const heldModifier = () => Object.entries(MODIFIERS).find(([, { flag }]) => cg.flagsNow(HID_STATE) & flag)?.[0];

/** Local programs go by the text and the flags, and remote clients by the key codes. */
async function strike({ code, modifiers }: Stroke, into: string | undefined, text = ''): Promise<void> {
  await waitForHandsOff(heldModifier, () => frontWindow()?.id);
  if (into !== undefined && frontWindow()?.id !== into) throw focusMoved();
  const send = (key: number, down: boolean, held: readonly Modifier[], typed = '') =>
    post(cg.createKeyEvent(null, key, down), (event) => {
      cg.setFlags(
        event,
        held.reduce((flags, name) => flags | MODIFIERS[name].flag, 0),
      );
      if (typed) cg.setText(event, typed.length, Buffer.from(typed, 'utf16le'));
    });
  const inOrder = [...modifiers.entries()];
  for (const [at, name] of inOrder) send(MODIFIERS[name].code, true, modifiers.slice(0, at + 1));
  for (const down of [true, false]) send(code, down, modifiers, text);
  for (const [at, name] of inOrder.reverse()) send(MODIFIERS[name].code, false, modifiers.slice(0, at));
}

async function press({ key, modifiers }: Chord, into?: string): Promise<void> {
  const code = KEY_CODES[key];
  if (code !== undefined) return strike({ code, modifiers }, into);
  if (modifiers.length === 0) return type(key, into);
  // Under Command a layout may have other letters, as the Cyrillic ones do.
  const base: Modifier[] = modifiers.includes('Meta') ? ['Meta'] : [];
  const stroke = strokeOf(key, [base, [...base, 'Shift']]);
  if (!stroke) throw new RepriseError('UNSUPPORTED', `This keyboard has no "${key}" key.`);
  return strike({ code: stroke.code, modifiers: [...new Set([...modifiers, ...stroke.modifiers])] }, into);
}

async function type(character: string, into?: string): Promise<void> {
  const blank = KEYS_OF_BLANKS[character];
  if (blank) return press({ key: blank, modifiers: [] }, into);
  if ([...character].length !== 1) throw new RepriseError('UNSUPPORTED', `This keyboard has no "${character}" key.`);
  const stroke = strokeOf(character, [[], ['Shift'], ['Alt'], ['Alt', 'Shift']]);
  return strike(stroke ?? { code: 0, modifiers: [] }, into, character);
}

export function openInput(): InputPort {
  requirePermission('input');
  const held = new Set<MouseButton>();
  let click: { which: MouseButton; at: number; point: MacPoint; count: number } | undefined;

  /** A double click is one whose events say so. */
  function button(which: MouseButton, down: boolean): void {
    const [point, at, kinds] = [location(), performance.now(), BUTTONS[which]];
    if (down) {
      const before =
        click?.which === which && at - click.at < DOUBLE_CLICK_MS && distance(click.point, point) < 1 ? click.count : 0;
      click = { which, at, point, count: before + 1 };
    }
    held[down ? 'add' : 'delete'](which);
    post(cg.createMouseEvent(null, down ? kinds.down : kinds.up, point, kinds.number), (event) => {
      cg.setFlags(event, 0);
      cg.setField(event, CLICK_COUNT_FIELD, click?.count ?? 1);
    });
  }

  return promised<InputPort>({
    pointer() {
      const [{ x, y }, scale] = [location(), pixelsPerPoint()];
      return { x: Math.round(x * scale), y: Math.round(y * scale) };
    },
    async move({ x, y }) {
      const [scale, [dragging]] = [pixelsPerPoint(), held];
      const [to, kinds] = [{ x: x / scale, y: y / scale }, dragging && BUTTONS[dragging]];
      post(cg.createMouseEvent(null, kinds?.dragged ?? MOUSE_MOVED, to, kinds?.number ?? 0));
      // Posting does not wait, and the gate reads the pointer back next.
      const deadline = performance.now() + MOVE_LIMIT_MS;
      while (distance(location(), to) >= 1 && performance.now() < deadline) await delay(2);
    },
    button,
    wheel: (down, right) =>
      post(cg.createWheelEvent(null, IN_LINES, 2, -down * LINES_A_NOTCH, -right * LINES_A_NOTCH, 0)),
    press,
    type,
    restore: () => [...held].forEach((which) => button(which, false)),
  });
}
