import { RepriseError } from '../../app/desktop/errors.ts';
import type { Chord, InputPort } from '../../app/desktop/input.ts';
import { focusMoved, waitForHandsOff } from '../portable/held-keys.ts';
import { promised } from '../portable/promised.ts';
import { Connection, pair, quad } from './connection.ts';
import type { Request } from './connection.ts';
import { CORE_KEYBOARD, Keymap, Mask, useXkb, Xkb } from './keymap.ts';
import { CAPS_LOCK, isKeypad, keysymOf, LEVEL_THREE, textOfKeysym } from './keysyms.ts';
import { sendOnExit } from './release-on-exit.ts';
import { ancestryOf, Core, CoreEvent, focusedWindow, pointerOf } from './requests.ts';
import { SpareKeys } from './spare-keys.ts';

const FAKE_INPUT = 2;
const BUTTONS = { left: 1, middle: 2, right: 3 };
const Wheel = { Up: 4, Down: 5, Left: 6, Right: 7 };
/** The main block ends here. A remote desktop may not know the keys beyond it, so they are the last choice. */
const LAST_MAIN_KEYCODE = 66;

/** The keycodes to hold, in order, to produce the keysym on this layout. */
function strokeFor(keysym: number, keymap: Keymap, state: number, usable: readonly number[]): number[] | undefined {
  const text = textOfKeysym(keysym);
  const isWanted = (found: number) =>
    found === keysym || (text !== '' && !isKeypad(found) && textOfKeysym(found) === text);
  const shift = usable.filter((code) => keymap.maskOf(code) === Mask.Shift).slice(0, 1);
  const altGr = usable.filter((code) => keymap.keysymAt(code, state) === LEVEL_THREE);
  const levelThree = altGr.reduce((mask, code) => mask | keymap.maskOf(code), 0);
  const levels: [held: number[], mask: number][] = [
    [[], 0],
    [shift, Mask.Shift],
    [altGr.slice(-1), levelThree],
    [[...shift, ...altGr.slice(-1)], Mask.Shift | levelThree],
  ];
  for (const keycodes of [usable.filter((code) => code <= LAST_MAIN_KEYCODE), usable]) {
    for (const [held, mask] of levels) {
      const keycode = keycodes.find((code) => isWanted(keymap.keysymAt(code, state | mask)));
      if (keycode !== undefined) return [...held, keycode];
    }
  }
  return undefined;
}

export function openInput(): InputPort {
  const x = new Connection();
  const xtest = x.needExtension('XTEST', 'move the pointer and press keys');
  const xkb = useXkb(x);
  const spares = new SpareKeys(x);

  const faking = (type: number, detail: number, position = 0): Request => [
    xtest,
    FAKE_INPUT,
    quad(type, detail),
    0,
    x.root,
    0,
    0,
    position,
    0,
    0,
  ];
  const fake = (type: number, detail: number, position = 0) => x.tell(...faking(type, detail, position));
  let needsExitRelease = Boolean(process.versions.electron);
  const readState = () => x.get(xkb, Xkb.GetState, CORE_KEYBOARD);

  function tap(keycodes: readonly number[]): void {
    for (const keycode of keycodes) fake(CoreEvent.KeyPress, keycode);
    for (const keycode of keycodes.toReversed()) fake(CoreEvent.KeyRelease, keycode);
  }

  function heldModifier(): string | undefined {
    const held = readState().readUInt8(9);
    return held === 0 ? undefined : (Object.entries(Mask).find(([, mask]) => held & mask)?.[0] ?? 'AltGr');
  }

  /** With the server grabbed, no other program can move the focus between the check and the keys. */
  function whileFocused(window: string | undefined, sendKeys: () => void): void {
    x.tell(Core.GrabServer, 0);
    try {
      const frameOf = (inner: number) => ancestryOf(x, inner).at(-1);
      // With no window manager the focus follows the pointer, and names no window.
      const focused = window === undefined ? undefined : frameOf(focusedWindow(x));
      if (focused !== undefined && focused !== frameOf(Number(window))) throw focusMoved();
      sendKeys();
    } finally {
      x.tell(Core.UngrabServer, 0);
      x.sync();
    }
  }

  // Each chord goes to the server in one write, so a worker that is killed leaves no key down and Caps Lock as it was.
  async function press({ key, modifiers }: Chord, into?: string): Promise<void> {
    const keysym = keysymOf(key);
    if (keysym === 0) throw new RepriseError('INVALID_ARGS', 'A key must be one character or a name such as Enter.');
    await waitForHandsOff(heldModifier, () => focusedWindow(x));
    const keymap = new Keymap(x, xkb);
    const now = readState();
    const state = (now.readUInt8(8) & ~Mask.Lock) | (now.readUInt8(12) << 13);
    const usable = keymap.keycodes.filter((code) => !spares.has(code));
    const find = (wanted: number) => strokeFor(wanted, keymap, state, usable);

    const keycodes: number[] = [];
    for (const wanted of [...modifiers.map(keysymOf), keysym])
      keycodes.push(...(find(wanted) ?? [await spares.borrow(wanted, keymap)]));

    // The real key is used where there is one, since a remote desktop follows keys and not this server's state.
    const capsKey = usable.find((code) => keymap.keysymAt(code, state) === CAPS_LOCK);
    const setCapsLock = (on: boolean) =>
      capsKey
        ? tap([capsKey])
        : x.tell(xkb, Xkb.LatchLockState, pair(CORE_KEYBOARD, quad(Mask.Lock, on ? Mask.Lock : 0)), 0, 0);
    const capsMatters = (now.readUInt8(11) & Mask.Lock) !== 0 && textOfKeysym(keysym).trim() !== '';
    whileFocused(into, () => {
      if (capsMatters) setCapsLock(false);
      tap([...new Set(keycodes)]);
      if (capsMatters) setCapsLock(true);
    });
  }

  function turn(notches: number, backwards: number, forwards: number): void {
    for (let turned = 0; turned < Math.abs(notches); turned++) {
      for (const type of [CoreEvent.ButtonPress, CoreEvent.ButtonRelease])
        fake(type, notches < 0 ? backwards : forwards);
    }
  }

  return promised<InputPort>({
    pointer: () => pointerOf(x),
    move(to) {
      fake(CoreEvent.Motion, 0, pair(Math.round(to.x), Math.round(to.y)));
      x.sync();
    },
    button(button, down) {
      if (needsExitRelease) sendOnExit(Object.values(BUTTONS).map((each) => faking(CoreEvent.ButtonRelease, each)));
      needsExitRelease = false;
      fake(down ? CoreEvent.ButtonPress : CoreEvent.ButtonRelease, BUTTONS[button]);
      x.sync();
    },
    wheel(down, right) {
      turn(down, Wheel.Up, Wheel.Down);
      turn(right, Wheel.Left, Wheel.Right);
      x.sync();
    },
    press,
    type: (character, into) => press({ key: character, modifiers: [] }, into),
    async restore() {
      // The server ignores the release of what a person, and not XTEST, holds down.
      const keys = x.get(Core.QueryKeymap, 0);
      for (let keycode = 8; keycode < 256; keycode++) {
        if (keys.readUInt8(8 + (keycode >> 3)) & (1 << (keycode & 7))) fake(CoreEvent.KeyRelease, keycode);
      }
      const buttons = x.get(Core.QueryPointer, 0, x.root).readUInt16LE(24);
      for (const button of Object.values(BUTTONS))
        if (buttons & (0x80 << button)) fake(CoreEvent.ButtonRelease, button);
      x.sync();
      await spares.giveBack();
    },
  });
}
