import type { Modifier, NamedKey } from '../../app/desktop/input.ts';
import { cf, keyboard } from './frameworks.ts';
import { using } from './values.ts';

/** Each modifier's key code, its bit in an event's flags, and its bit for UCKeyTranslate. */
export const MODIFIERS: Record<Modifier, { code: number; flag: number; state: number }> = {
  Shift: { code: 0x38, flag: 1 << 17, state: 2 },
  Ctrl: { code: 0x3b, flag: 1 << 18, state: 16 },
  Alt: { code: 0x3a, flag: 1 << 19, state: 8 },
  Meta: { code: 0x37, flag: 1 << 20, state: 1 },
};

const FUNCTION_KEYS = [0x7a, 0x78, 0x63, 0x76, 0x60, 0x61, 0x62, 0x64, 0x65, 0x6d, 0x67, 0x6f];

export const KEY_CODES: Partial<Record<string, number>> = {
  ...Object.fromEntries(FUNCTION_KEYS.map((code, index) => [`F${index + 1}`, code])),
  ...Object.fromEntries(Object.entries(MODIFIERS).map(([name, { code }]) => [name, code])),
  Enter: 0x24,
  Tab: 0x30,
  Space: 0x31,
  Backspace: 0x33,
  Escape: 0x35,
  Home: 0x73,
  PageUp: 0x74,
  Delete: 0x75,
  End: 0x77,
  PageDown: 0x79,
  ArrowLeft: 0x7b,
  ArrowRight: 0x7c,
  ArrowDown: 0x7d,
  ArrowUp: 0x7e,
} satisfies Partial<Record<NamedKey, number>>;

/** The main block. The keypad comes after it. */
const CHARACTER_KEYS = 0x33;
const KEY_DOWN = 0;

export interface Stroke {
  readonly code: number;
  readonly modifiers: readonly Modifier[];
}

/** Runs the work with a function that says what a stroke types on the user's layout. */
export function withLayout<T>(work: (textOf: (stroke: Stroke) => string) => T): T | undefined {
  return using(keyboard.copyLayout(), (source) => {
    const data = keyboard.property(source, keyboard.layoutData());
    if (!data) return undefined;
    const [layout, kind] = [cf.bytes(data), keyboard.kind()];
    return work(({ code, modifiers }) => {
      const [deadKey, length, text] = [Buffer.alloc(4), Buffer.alloc(8), Buffer.alloc(8)];
      const state = modifiers.reduce((bits, name) => bits | MODIFIERS[name].state, 0);
      keyboard.translate(layout, code, KEY_DOWN, state, kind, 0, deadKey, text.length / 2, length, text);
      return text.toString('utf16le', 0, 2 * length.readUInt32LE());
    });
  });
}

/**
 * The key that gives this character on the user's layout, with the first of these sets of modifiers that has one.
 * Key codes are places: what is Command+A on a US keyboard is Command+Q on a French one.
 */
export function strokeOf(character: string, choices: readonly Modifier[][]): Stroke | undefined {
  return withLayout((textOf) =>
    choices
      .flatMap((modifiers) => Array.from({ length: CHARACTER_KEYS }, (_, code) => ({ code, modifiers })))
      .find((stroke) => textOf(stroke) === character),
  );
}
