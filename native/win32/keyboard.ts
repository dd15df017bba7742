import type { Modifier, NamedKey } from '../../app/desktop/input.ts';
import { VK, WIN32 } from './abi/constants.ts';
import { imm32, user32 } from './abi/functions.ts';
import { pack, sizeOf, unpack } from './abi/types.ts';
import { deadKeySpellings } from './dead-keys.ts';
import { ownerOf } from './processes.ts';

/** ToUnicodeEx otherwise swallows the dead key that the user has just pressed. */
const LEAVE_KEYBOARD_STATE = 4;

const functionKeys = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, [VK.F1 + index]]));

export const MODIFIER_KEYS: Record<Modifier, number[]> = {
  Ctrl: [VK.LCONTROL, VK.RCONTROL, VK.CONTROL],
  Alt: [VK.LMENU, VK.RMENU, VK.MENU],
  Shift: [VK.LSHIFT, VK.RSHIFT, VK.SHIFT],
  Meta: [VK.LWIN, VK.RWIN],
};

/** The key that is pressed comes first. */
const NAMED = Object.entries<number[]>({
  ...(functionKeys as Record<Extract<NamedKey, `F${number}`>, number[]>),
  ...MODIFIER_KEYS,
  Enter: [VK.RETURN],
  Escape: [VK.ESCAPE],
  Tab: [VK.TAB],
  Backspace: [VK.BACK],
  Delete: [VK.DELETE],
  Insert: [VK.INSERT],
  Space: [VK.SPACE],
  Home: [VK.HOME],
  End: [VK.END],
  PageUp: [VK.PRIOR],
  PageDown: [VK.NEXT],
  Pause: [VK.PAUSE],
  ContextMenu: [VK.APPS],
  ArrowLeft: [VK.LEFT],
  ArrowUp: [VK.UP],
  ArrowRight: [VK.RIGHT],
  ArrowDown: [VK.DOWN],
} satisfies Record<NamedKey, number[]>);

export const virtualKeyOf = (name: string): number | undefined => NAMED.find(([known]) => known === name)?.[1][0];
export const nameOfVirtualKey = (key: number): string | undefined => NAMED.find(([, keys]) => keys.includes(key))?.[0];

/** Without the extended flag, the scan codes of these keys mean the keypad's or the left-hand ones. */
export function isExtended(key: number): boolean {
  return (
    (key >= VK.PRIOR && key <= VK.DOWN) ||
    [VK.INSERT, VK.DELETE, VK.LWIN, VK.RWIN, VK.APPS, VK.RCONTROL, VK.RMENU].some((other) => other === key)
  );
}

export const isDown = (key: number): boolean => user32.GetAsyncKeyState(key) < 0;
export const capsLockIsOn = (): boolean => (user32.GetKeyState(VK.CAPITAL) & 1) !== 0;

export interface Shifts {
  readonly shift?: boolean;
  readonly altGr?: boolean;
  readonly capsLock?: boolean;
}

/**
 * Each thread has a layout of its own. In Store apps, WinUI and WebView2 the focused control has another thread than
 * its window. A console names its client's thread, which has no layout, while its input method's window names the right one.
 */
export function focusedLayout(): number {
  const info = pack('GUITHREADINFO', { cbSize: sizeOf('GUITHREADINFO') });
  const focus = user32.GetGUIThreadInfo(0, info) && unpack<{ hwndFocus: number }>('GUITHREADINFO', info).hwndFocus;
  const window = focus || user32.GetForegroundWindow();
  const layoutOf = (owned: number) => user32.GetKeyboardLayout(ownerOf(owned).thread);
  return layoutOf(window) || layoutOf(imm32.ImmGetDefaultIMEWnd(window));
}

/** The layout of the control that keys go to. */
export class Layout {
  readonly #handle = focusedLayout();

  scanCodeOf(key: number): number {
    return user32.MapVirtualKeyExW(key, WIN32.MAPVK_VK_TO_VSC, this.#handle);
  }

  translate(key: number, { shift, altGr, capsLock }: Shifts = {}): { text: string; dead: boolean } {
    const [state, out] = [Buffer.alloc(256), Buffer.alloc(16)];
    if (shift) state[VK.SHIFT] = 0x80;
    if (altGr) state[VK.CONTROL] = state[VK.MENU] = 0x80;
    if (capsLock) state[VK.CAPITAL] = 1;
    const length = user32.ToUnicodeEx(
      key,
      this.scanCodeOf(key),
      state,
      out,
      out.length / 2,
      LEAVE_KEYBOARD_STATE,
      this.#handle,
    );
    return { text: out.toString('utf16le', 0, 2 * Math.abs(length)).replace(/\p{Cc}/gu, ''), dead: length < 0 };
  }

  /** The keys to hold, in order, for a character that is on a key. */
  strokeOf(character: string): { keys: number[]; dead: boolean } | undefined {
    const found = character.length === 1 ? user32.VkKeyScanExW(character.charCodeAt(0), this.#handle) : -1;
    const [key, shift, others] = [found & 0xff, (found & 0x100) !== 0, (found >> 8) & 0xfe];
    const altGr = others === 6;
    if (found === -1 || (others !== 0 && !altGr)) return undefined;
    const keys = [...(shift ? [VK.LSHIFT] : []), ...(altGr ? [VK.LCONTROL, VK.RMENU] : []), key];
    return { keys, dead: this.translate(key, { shift, altGr }).dead };
  }

  /** The strokes that type a character, through a dead key if need be. */
  spell(character: string): number[][] | undefined {
    const direct = this.strokeOf(character);
    if (direct) return direct.dead ? [direct.keys, [VK.SPACE]] : [direct.keys];
    for (const [accent, letter] of deadKeySpellings(character)) {
      const [first, second] = [this.strokeOf(accent), this.strokeOf(letter)];
      if (first?.dead && second) return [first.keys, second.keys];
    }
    return undefined;
  }
}
