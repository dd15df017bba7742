import { setImmediate as nextTurn } from 'node:timers/promises';
import { RepriseError } from '../../app/desktop/errors.ts';
import type { ButtonEvent, HookEvent, SystemHooks } from '../../app/desktop/hooks.ts';
import type { Modifier } from '../../app/desktop/input.ts';
import { promised } from '../portable/promised.ts';
import { pixelsPerPoint } from '../portable/screen.ts';
import { SwallowedKeys } from '../portable/swallowed-keys.ts';
import { ax, cf, cg, tapCallback } from './frameworks.ts';
import type { Ref } from './frameworks.ts';
import { LINES_A_NOTCH } from './input.ts';
import { KEY_CODES, MODIFIERS, withLayout } from './keys.ts';
import { requirePermission } from './permissions.ts';
import { using } from './values.ts';

/** The thread waits for events in the run loop, and gives Node a turn this often. */
const TURN_SECONDS = 0.025;
const SCALE_TRUSTED_MS = 1_000;
const LONGEST_TEXT = 32;

const Tap = { Session: 1, AtHead: 0, Filters: 0, ListensOnly: 1 };
const Type = { KeyDown: 10, KeyUp: 11, FlagsChanged: 12, Wheel: 22, TimedOut: 0xfffffffe, SwitchedOff: 0xffffffff };
const Field = { ButtonNumber: 3, KeyCode: 9, LinesUp: 11, LinesLeft: 12 };
const MIDDLE_BUTTON = 2;
/** Moved, and dragged with each button. */
const MOVES = [5, 6, 7, 27];
const BUTTONS: Partial<Record<number, Pick<ButtonEvent, 'kind' | 'button'>>> = {
  1: { kind: 'button-down', button: 'left' },
  2: { kind: 'button-up', button: 'left' },
  3: { kind: 'button-down', button: 'right' },
  4: { kind: 'button-up', button: 'right' },
  25: { kind: 'button-down', button: 'middle' },
  26: { kind: 'button-up', button: 'middle' },
};
const HEARD = [Type.KeyDown, Type.KeyUp, Type.FlagsChanged, Type.Wheel, ...MOVES, ...Object.keys(BUTTONS).map(Number)];

const NAMES = new Map<number | undefined, string>([
  ...Object.entries(KEY_CODES).map(([name, code]) => [code, name] as const),
  // The keypad's Enter, and the right-hand modifiers.
  [0x4c, 'Enter'],
  [0x36, 'Meta'],
  [0x3c, 'Shift'],
  [0x3d, 'Alt'],
  [0x3e, 'Ctrl'],
]);

/** Named keys give control characters, or ones from the private range. */
function textOf(event: Ref): string {
  const [length, text] = [Buffer.alloc(8), Buffer.alloc(2 * LONGEST_TEXT)];
  cg.readText(event, LONGEST_TEXT, length, text);
  return text.toString('utf16le', 0, 2 * length.readUInt32LE()).replace(/[\p{Cc}\p{Co}]/gu, '');
}

function keyEvent(type: number, event: Ref, held: Modifier[], pressed: Map<number, string>): HookEvent | undefined {
  const code = cg.field(event, Field.KeyCode);
  const name = NAMES.get(code);
  const isDown = type === Type.FlagsChanged ? held.some((modifier) => modifier === name) : type === Type.KeyDown;
  const isChord = held.includes('Ctrl') || held.includes('Meta');
  const text = type === Type.KeyDown && !isChord ? textOf(event) : '';
  const ofChord = () => withLayout((types) => types({ code, modifiers: held.includes('Meta') ? ['Meta'] : [] }));
  const key = isDown ? (name ?? (isChord ? ofChord() : [...text].at(-1))?.toLowerCase()) : pressed.get(code);
  if (isDown && key) pressed.set(code, key);
  else pressed.delete(code);
  // Option types characters, as AltGr does elsewhere.
  const modifiers = text ? held.filter((modifier) => modifier !== 'Alt') : held;
  return key ? { kind: isDown ? 'key-down' : 'key-up', key, text, modifiers, at: Date.now() } : undefined;
}

/** A tap reports points, and everything else works in pixels. */
function mouseEvent(type: number, event: Ref, modifiers: Modifier[], scale: number): HookEvent | undefined {
  const { x, y } = cg.locationOf(event);
  const heard = { at: Date.now(), modifiers, point: { x: Math.round(x * scale), y: Math.round(y * scale) } };
  const button = BUTTONS[type];
  const notches = (field: number) => -cg.field(event, field) / LINES_A_NOTCH || 0;
  if (type === Type.Wheel)
    return { ...heard, kind: 'wheel', down: notches(Field.LinesUp), right: notches(Field.LinesLeft) };
  if (!button) return { ...heard, kind: 'move' };
  const isOther = button.button === 'middle' && cg.field(event, Field.ButtonNumber) !== MIDDLE_BUTTON;
  return isOther ? undefined : { ...heard, ...button };
}

/** libuiohook waits for the main dispatch queue at each key, which Node never serves. This tap is run by the thread itself. */
export function openHooks(): SystemHooks {
  requirePermission('hooks');
  const [queue, pressed, swallowed] = [[] as HookEvent[], new Map<number, string>(), new SwallowedKeys()];
  let tap: Ref | null = null;
  let scale = 1;

  const callback = tapCallback((type, event) => {
    if (type === Type.TimedOut || type === Type.SwitchedOff) {
      cg.enableTap(tap, true);
      queue.push({ kind: 'gap', at: Date.now(), reason: 'macOS switched the hooks off for a moment.' });
      return event;
    }
    const flags = cg.flagsOf(event);
    const held = (Object.keys(MODIFIERS) as Modifier[]).filter((name) => flags & MODIFIERS[name].flag);
    const isKey = type >= Type.KeyDown && type <= Type.FlagsChanged;
    const heard = isKey ? keyEvent(type, event, held, pressed) : mouseEvent(type, event, held, scale);
    if (heard) queue.push(heard);
    return swallowed.takes(heard) ? null : event;
  });

  return promised<SystemHooks>({
    swallow: (chords) => swallowed.replace(chords),
    listen(listener) {
      const mask = HEARD.reduce((bits, type) => bits + 2 ** type, 0);
      // Dropping a key takes the Accessibility permission, which recording alone does not need.
      tap = cg.createTap(Tap.Session, Tap.AtHead, ax.isTrusted() ? Tap.Filters : Tap.ListensOnly, mask, callback, null);
      if (!tap) throw new RepriseError('SYSTEM', 'macOS refused to let Reprise hear the mouse and keyboard.');
      using(cf.createSource(null, tap, 0), (source) => cf.addSource(cf.runLoop(), source, cf.defaultMode()));

      async function pump(): Promise<void> {
        for (let measuredAt = -Infinity; tap; await nextTurn()) {
          if (performance.now() - measuredAt > SCALE_TRUSTED_MS)
            [scale, measuredAt] = [pixelsPerPoint(), performance.now()];
          cf.runFor(cf.defaultMode(), TURN_SECONDS, true);
          queue.splice(0).forEach((event) => listener(event));
        }
      }

      const pumping = pump();
      return () => {
        using(tap, cf.invalidatePort);
        tap = null;
        return pumping;
      };
    },
  });
}
