import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ScreenPoint } from '../../app/desktop/geometry.ts';
import type { ButtonEvent, HookEvent, SystemHooks } from '../../app/desktop/hooks.ts';
import type { Modifier } from '../../app/desktop/input.ts';
import { promised } from '../portable/promised.ts';
import { SwallowedKeys } from '../portable/swallowed-keys.ts';
import { VK, WIN32 } from './abi/constants.ts';
import { callback, kernel32, user32, windowsError } from './abi/functions.ts';
import { pack, unpack } from './abi/types.ts';
import { usePhysicalPixels } from './desktop-metrics.ts';
import { tapUnassignedKey } from './input.ts';
import { KeyTranslator } from './key-translator.ts';

/** Windows holds up all input until a hook has answered, so the thread waits in Windows and gives Node a turn this often. */
const TURN_MS = 25;
/**
 * The newest hook hears a key first. A full-screen remote client installs one that passes nothing on, and Windows
 * silently removes one that answered late, so ours are renewed this often.
 */
const RENEW_MS = 250;

const BUTTONS: Partial<Record<number, Pick<ButtonEvent, 'kind' | 'button'>>> = {
  [WIN32.WM_LBUTTONDOWN]: { kind: 'button-down', button: 'left' },
  [WIN32.WM_LBUTTONUP]: { kind: 'button-up', button: 'left' },
  [WIN32.WM_MBUTTONDOWN]: { kind: 'button-down', button: 'middle' },
  [WIN32.WM_MBUTTONUP]: { kind: 'button-up', button: 'middle' },
  [WIN32.WM_RBUTTONDOWN]: { kind: 'button-down', button: 'right' },
  [WIN32.WM_RBUTTONUP]: { kind: 'button-up', button: 'right' },
};

const timeOf = (stamp: number) => Date.now() - Math.max(0, (kernel32.GetTickCount() - stamp) | 0);

function mouseEvent(message: number, address: number, modifiers: Modifier[]): HookEvent | undefined {
  const {
    pt: point,
    mouseData,
    time,
  } = unpack<{ pt: ScreenPoint; mouseData: number; time: number }>('MSLLHOOKSTRUCT', address);
  const heard = { at: timeOf(time), modifiers, point };
  const [button, notches] = [BUTTONS[message], (mouseData >> 16) / WIN32.WHEEL_DELTA];
  if (button) return { ...heard, ...button };
  if (message === WIN32.WM_MOUSEWHEEL) return { ...heard, kind: 'wheel', down: -notches, right: 0 };
  if (message === WIN32.WM_MOUSEHWHEEL) return { ...heard, kind: 'wheel', down: 0, right: notches };
  return message === WIN32.WM_MOUSEMOVE ? { ...heard, kind: 'move' } : undefined;
}

function keyEvent(message: number, address: number, keys: KeyTranslator): HookEvent | undefined {
  const { vkCode, scanCode, time } = unpack<Record<'vkCode' | 'scanCode' | 'time', number>>('KBDLLHOOKSTRUCT', address);
  const heard = keys.translate(message === WIN32.WM_KEYDOWN || message === WIN32.WM_SYSKEYDOWN, vkCode, scanCode);
  return heard && { ...heard, at: timeOf(time) };
}

const unhook = (hooks: readonly number[]) => hooks.forEach((hook) => user32.UnhookWindowsHookEx(hook));

export function openHooks(): SystemHooks {
  usePhysicalPixels();
  let keys = new KeyTranslator();
  const queue: HookEvent[] = [];
  // A trial key binds every function now, since a slow hook holds up the user's first key.
  keys.translate(true, VK.SPACE, 0);
  timeOf(0);

  const swallowed = new SwallowedKeys();
  let hasSwallowed = false;
  let isRenewing = false;
  function procedureOf(read: (message: number, address: number) => HookEvent | undefined): bigint {
    let isPassingOn = false;
    return callback('HOOKPROC', (code: number, message: number, address: number) => {
      // While the old hook is still there, the new one passes each event on to it.
      const event = code >= 0 && !(isRenewing && isPassingOn) && read(message, address);
      if (event) queue.push(event);
      if (event && swallowed.takes(event)) {
        hasSwallowed ||= event.kind === 'key-down';
        return 1;
      }
      isPassingOn = true;
      const answer = user32.CallNextHookEx(0, code, message, address);
      isPassingOn = false;
      return answer;
    });
  }
  const procedures = [
    [WIN32.WH_KEYBOARD_LL, procedureOf((message, address) => keyEvent(message, address, keys))],
    [WIN32.WH_MOUSE_LL, procedureOf((message, address) => mouseEvent(message, address, keys.modifiers()))],
  ] as const;

  /** Both hooks, or none. */
  function install(): number[] | undefined {
    const module = kernel32.GetModuleHandleW(null);
    const hooks = procedures.map(([kind, procedure]) => user32.SetWindowsHookExW(kind, procedure, module, 0));
    if (hooks.every(Boolean)) return hooks;
    unhook(hooks.filter(Boolean));
    return undefined;
  }

  return promised<SystemHooks>({
    swallow: (chords) => swallowed.replace(chords),
    listen(listener) {
      keys = new KeyTranslator();
      let hooks = install();
      if (!hooks) throw windowsError('let Reprise hear the mouse and keyboard');

      async function pump(): Promise<void> {
        for (let renewedAt = performance.now(); hooks; await nextTurn()) {
          user32.MsgWaitForMultipleObjects(0, null, 0, TURN_MS, WIN32.QS_SENDMESSAGE);
          const renewed = performance.now() - renewedAt > RENEW_MS ? install() : undefined;
          isRenewing = renewed !== undefined;
          // Hooks are called from within this, so the old ones still hear what was on its way to them.
          while (user32.PeekMessageW(pack('MSG'), 0, 0, 0, WIN32.PM_REMOVE));
          if (renewed) {
            unhook(hooks);
            [hooks, renewedAt] = [renewed, performance.now()];
          }
          if (hasSwallowed) tapUnassignedKey();
          hasSwallowed = false;
          queue.splice(0).forEach((event) => listener(event));
        }
      }

      const pumping = pump();
      return () => {
        unhook(hooks ?? []);
        hooks = undefined;
        return pumping;
      };
    },
  });
}
