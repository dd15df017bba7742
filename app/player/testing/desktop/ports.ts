import { disk } from '../../../../native/portable/disk.ts';
import { openImages } from '../../../../native/portable/images.ts';
import type { Desktop } from '../../../desktop/desktop.ts';
import { RepriseError } from '../../../desktop/errors.ts';
import { intersection } from '../../../desktop/geometry.ts';
import type { HookEvent } from '../../../desktop/hooks.ts';
import type { Chord } from '../../../desktop/input.ts';
import type { Clock } from './clock.ts';
import { SCREEN } from './desktop.ts';
import type { SimulatedDesktop } from './desktop.ts';

/** In simulated milliseconds. */
export interface Timing {
  readonly captureMs: number;
  /** For a picture that was not read before. */
  readonly readMs: number;
  readonly inputMs: number;
  /** From an input until the program gets it. */
  readonly lagMs: number;
}

export const QUICK: Timing = { captureMs: 6, readMs: 20, inputMs: 2, lagMs: 3 };

const unsupported = () => Promise.reject(new RepriseError('UNSUPPORTED', 'The simulated desktop cannot do that.'));

/** The engine's ports on a simulated desktop. `beforeCall` may throw, to cut the engine off as a kill would. */
export function connect(
  desktop: SimulatedDesktop,
  clock: Clock,
  timing: Timing = QUICK,
  beforeCall?: () => Promise<void>,
): Desktop {
  const listeners = new Set<(event: HookEvent) => void>();
  const images = openImages();

  async function call<T>(ms: number, answer: () => T): Promise<T> {
    await beforeCall?.();
    if (ms > 0) await clock.sleep(ms);
    desktop.catchUp();
    return answer();
  }

  function send(deliver: () => void, ...events: HookEvent[]): void {
    desktop.after(timing.lagMs, deliver);
    for (const event of events) for (const listener of listeners) listener(event);
  }

  const heard = () => ({ at: Date.now(), modifiers: [], point: desktop.pointer });

  const sendKey = (chord: Chord, text: string, into: string | undefined) =>
    call(timing.inputMs, () => {
      if (into !== undefined && into !== desktop.foreground?.info.id)
        throw new RepriseError('FOCUS_MOVED', 'The window lost the focus.');
      const event = { at: Date.now(), ...chord };
      const deliver = () => (text ? desktop.type(text) : desktop.key(chord));
      send(deliver, { ...event, kind: 'key-down', text }, { ...event, kind: 'key-up', text: '' });
    });

  return {
    screen: {
      displays: async () => [{ box: SCREEN, scale: 1 }],
      async capture(wanted) {
        const area = intersection(SCREEN, wanted) ?? SCREEN;
        const origin = { x: area.x, y: area.y };
        const frame = await call(0, () => ({ ...desktop.picture(area), origin, capturedAt: Date.now() }));
        // The picture is already old when it arrives.
        await clock.sleep(timing.captureMs);
        return frame;
      },
    },
    input: {
      pointer: () => call(0, () => desktop.pointer),
      move: (to) =>
        call(timing.inputMs, () => {
          desktop.pointer = to;
          send(() => desktop.mouseMove(to), { ...heard(), kind: 'move' });
        }),
      button: (button, down) =>
        call(timing.inputMs, () => {
          const { pointer } = desktop;
          const deliver = () => button === 'left' && (down ? desktop.mouseDown(pointer) : desktop.mouseUp(pointer));
          send(deliver, { ...heard(), kind: down ? 'button-down' : 'button-up', button });
        }),
      wheel: (down, right) =>
        call(timing.inputMs, () => {
          const { pointer } = desktop;
          send(() => desktop.wheel(pointer, down), { ...heard(), kind: 'wheel', down, right });
        }),
      press: (chord, into) => sendKey(chord, '', into),
      type: (character, into) => sendKey({ key: character.toLowerCase(), modifiers: [] }, character, into),
      restore: () => call(0, () => undefined),
    },
    disk,
    hooks: {
      async listen(listener) {
        listeners.add(listener);
        return async () => void listeners.delete(listener);
      },
    },
    windows: {
      list: () => call(0, () => desktop.windows.map(({ info }) => info)),
      foreground: () => call(0, () => desktop.foreground?.info),
      at: (point) => call(0, () => desktop.windowAt(point)?.info),
      activate: async () => {},
      obstacle: async () => undefined,
      place: unsupported,
      setState: unsupported,
      close: unsupported,
    },
    clipboard: {
      read: () => call(timing.inputMs, () => desktop.clipboard),
      write: (text) => call(timing.inputMs, () => void (desktop.clipboard = text)),
    },
    images: {
      decode: (file) => clock.hold(images.decode(file)),
      encode: (bitmap, options) => clock.hold(images.encode(bitmap, options)),
    },
    tree: { rootOf: async () => undefined, read: async () => undefined, perform: async () => false },
    secrets: { available: async () => false, get: async () => undefined, set: unsupported, delete: unsupported },
    programs: { launch: unsupported },
    browser: new Proxy({} as Desktop['browser'], { get: () => unsupported }),
  };
}
