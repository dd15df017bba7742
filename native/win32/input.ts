import { setTimeout as delay } from 'node:timers/promises';
import { RepriseError } from '../../app/desktop/errors.ts';
import type { ScreenPoint } from '../../app/desktop/geometry.ts';
import type { Chord, InputPort, MouseButton } from '../../app/desktop/input.ts';
import { focusMoved, KEYS_OF_BLANKS, waitForHandsOff } from '../portable/held-keys.ts';
import { promised } from '../portable/promised.ts';
import { VK, WIN32 } from './abi/constants.ts';
import { user32, windowsError } from './abi/functions.ts';
import { offsetOf, pack, sizeOf, unpack } from './abi/types.ts';
import { absoluteCoordinate, usePhysicalPixels, virtualDesktop } from './desktop-metrics.ts';
import { capsLockIsOn, isDown, isExtended, Layout, MODIFIER_KEYS, virtualKeyOf } from './keyboard.ts';
import { isRemoteClient, ownerOf, programOf } from './processes.ts';

/** Remote clients lose or reorder a modifier that arrives in the same instant as its key. */
const REMOTE_PACE_MS = 8;
const UNASSIGNED_KEY = 0xe8;
const WHY_REFUSED = 'The screen may be locked, or the window may run as administrator.';
const BUTTONS = {
  left: [WIN32.MOUSEEVENTF_LEFTUP, WIN32.MOUSEEVENTF_LEFTDOWN],
  middle: [WIN32.MOUSEEVENTF_MIDDLEUP, WIN32.MOUSEEVENTF_MIDDLEDOWN],
  right: [WIN32.MOUSEEVENTF_RIGHTUP, WIN32.MOUSEEVENTF_RIGHTDOWN],
} as const;
const SWAPPED = { left: 'right', middle: 'middle', right: 'left' } as const;

function event(type: number, details: Buffer): Buffer {
  const input = pack('INPUT', { type });
  details.copy(input, offsetOf('INPUT', 'mi'));
  return input;
}

const mouseEvent = (dwFlags: number, { dx = 0, dy = 0, wheel = 0 } = {}) =>
  event(WIN32.INPUT_MOUSE, pack('MOUSEINPUT', { dwFlags, dx, dy, mouseData: wheel >>> 0 }));
const keyEvent = (wVk: number, wScan: number, flags: number, down: boolean) =>
  event(WIN32.INPUT_KEYBOARD, pack('KEYBDINPUT', { wVk, wScan, dwFlags: flags | (down ? 0 : WIN32.KEYEVENTF_KEYUP) }));

function send(...events: Buffer[]): void {
  if (user32.SendInput(events.length, Buffer.concat(events), sizeOf('INPUT')) !== events.length)
    throw windowsError('send input', WHY_REFUSED);
}

/** Modifiers that go down and up with no key between them switch the layout, or open the menu bar or the Start menu. */
export function tapUnassignedKey(): void {
  const events = [true, false].map((down) => keyEvent(UNASSIGNED_KEY, 0, 0, down));
  user32.SendInput(events.length, Buffer.concat(events), sizeOf('INPUT'));
}

function pointer(): ScreenPoint {
  const point = pack('POINT');
  if (!user32.GetCursorPos(point)) throw windowsError('say where the pointer is', WHY_REFUSED);
  return unpack('POINT', point);
}

function move(to: ScreenPoint): void {
  const [x, y, desktop] = [Math.round(to.x), Math.round(to.y), virtualDesktop()];
  const position = {
    dx: absoluteCoordinate(x, desktop.x, desktop.width),
    dy: absoluteCoordinate(y, desktop.y, desktop.height),
  };
  send(mouseEvent(WIN32.MOUSEEVENTF_MOVE | WIN32.MOUSEEVENTF_ABSOLUTE | WIN32.MOUSEEVENTF_VIRTUALDESK, position));
  // Across monitors of different scales Windows can land a pixel off.
  const landed = pointer();
  if (landed.x !== x || landed.y !== y) user32.SetCursorPos(x, y);
}

const frontIsRemote = () => isRemoteClient(programOf(ownerOf(user32.GetForegroundWindow()).pid));
const heldModifier = () => Object.entries(MODIFIER_KEYS).find(([, keys]) => keys.some(isDown))?.[0];

function checkFocus(window: string | undefined): void {
  if (window !== undefined && String(user32.GetForegroundWindow()) !== window) throw focusMoved();
}

/** Windows cannot hold the focus still, so it is checked as late as can be. */
async function readyFor(window: string | undefined): Promise<void> {
  await waitForHandsOff(heldModifier, user32.GetForegroundWindow);
  checkFocus(window);
}

function eventOfKey(key: number, down: boolean, layout: Layout, byScanCode = false): Buffer {
  const [scanCode, flags] = [layout.scanCodeOf(key), isExtended(key) ? WIN32.KEYEVENTF_EXTENDEDKEY : 0];
  return byScanCode && scanCode !== 0
    ? keyEvent(0, scanCode, flags | WIN32.KEYEVENTF_SCANCODE, down)
    : keyEvent(key, scanCode, flags, down);
}

/** Presses the keys in order and releases them, as paced scan codes. The focus can move in each pause. */
async function strikeRemotely(keys: readonly number[], layout: Layout, into?: string): Promise<void> {
  const pressed: number[] = [];
  try {
    for (const key of keys) {
      checkFocus(into);
      send(eventOfKey(key, true, layout, true));
      pressed.unshift(key);
      await delay(REMOTE_PACE_MS);
    }
  } finally {
    for (const key of pressed) {
      send(eventOfKey(key, false, layout, true));
      await delay(REMOTE_PACE_MS);
    }
  }
}

async function spellRemotely(strokes: readonly number[][], layout: Layout, into?: string): Promise<void> {
  const capsLock = capsLockIsOn() ? [VK.CAPITAL] : [];
  await strikeRemotely(capsLock, layout);
  try {
    for (const keys of strokes) await strikeRemotely(keys, layout, into);
  } finally {
    await strikeRemotely(capsLock, layout);
  }
}

async function press({ key, modifiers }: Chord, into?: string): Promise<void> {
  const named = virtualKeyOf(key);
  if (named === undefined && modifiers.length === 0) return type(key, into);
  await readyFor(into);
  const layout = new Layout();
  // A layout with no Latin letters still has their virtual keys, which is what shortcuts go by.
  const keys =
    named === undefined
      ? /^[a-z\d]$/.test(key)
        ? [key.toUpperCase().charCodeAt(0)]
        : layout.strokeOf(key)?.keys
      : [named];
  if (!keys) throw new RepriseError('UNSUPPORTED', `This keyboard layout has no "${key}" key.`);
  const chord = [...new Set([...modifiers.flatMap((name) => virtualKeyOf(name) ?? []), ...keys])];
  if (frontIsRemote()) return strikeRemotely(chord, layout, into);
  const eventsOf = (order: number[], down: boolean) => order.map((each) => eventOfKey(each, down, layout));
  send(...eventsOf(chord, true), ...eventsOf(chord.toReversed(), false));
}

async function type(character: string, into?: string): Promise<void> {
  const named = KEYS_OF_BLANKS[character];
  if (named) return press({ key: named, modifiers: [] }, into);
  if ([...character].length !== 1)
    throw new RepriseError('INVALID_ARGS', 'A key must be one character or a name such as Enter.');
  await readyFor(into);
  const layout = new Layout();
  const strokes = frontIsRemote() ? layout.spell(character) : undefined;
  if (strokes) return spellRemotely(strokes, layout, into);
  // For a remote client this is the last resort. If it drops the character, reading the field back shows that.
  const units = character.split('').map((unit) => unit.charCodeAt(0));
  send(...units.flatMap((unit) => [true, false].map((down) => keyEvent(0, unit, WIN32.KEYEVENTF_UNICODE, down))));
}

export function openInput(): InputPort {
  usePhysicalPixels();
  const held = new Set<MouseButton>();

  function button(which: MouseButton, down: boolean): void {
    // SendInput names physical buttons, which a left-handed user has swapped.
    const physical = user32.GetSystemMetrics(WIN32.SM_SWAPBUTTON) ? SWAPPED[which] : which;
    held[down ? 'add' : 'delete'](which);
    send(mouseEvent(BUTTONS[physical][down ? 1 : 0]));
  }

  return promised<InputPort>({
    pointer,
    move,
    button,
    wheel(down, right) {
      const notches = (count: number, flag: number) =>
        Array.from({ length: Math.abs(count) }, () =>
          mouseEvent(flag, { wheel: Math.sign(count) * WIN32.WHEEL_DELTA }),
        );
      for (const notch of [...notches(-down, WIN32.MOUSEEVENTF_WHEEL), ...notches(right, WIN32.MOUSEEVENTF_HWHEEL)])
        send(notch);
    },
    press,
    type,
    restore() {
      for (const which of [...held]) button(which, false);
      const stuck = Object.values(MODIFIER_KEYS).flatMap((keys) => keys.slice(0, 2).filter(isDown));
      for (const key of stuck) send(eventOfKey(key, false, new Layout()));
    },
  });
}
