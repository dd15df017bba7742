import type { ScreenPoint } from '../../app/desktop/geometry.ts';
import { pair, quad, wordsOf } from './connection.ts';
import type { Connection, Reply } from './connection.ts';

/** Opcodes of the core protocol. */
export const Core = {
  CreateWindow: 1,
  ChangeWindowAttributes: 2,
  GetWindowAttributes: 3,
  MapWindow: 8,
  ConfigureWindow: 12,
  GetGeometry: 14,
  QueryTree: 15,
  ChangeProperty: 18,
  DeleteProperty: 19,
  GetProperty: 20,
  SendEvent: 25,
  GrabPointer: 26,
  GrabKeyboard: 31,
  GrabKey: 33,
  UngrabKey: 34,
  GrabServer: 36,
  UngrabServer: 37,
  QueryPointer: 38,
  TranslateCoordinates: 40,
  SetInputFocus: 42,
  GetInputFocus: 43,
  QueryKeymap: 44,
  GetImage: 73,
  ChangeKeyboardMapping: 100,
  GetModifierMapping: 119,
} as const;

export const CoreEvent = {
  KeyPress: 2,
  KeyRelease: 3,
  ButtonPress: 4,
  ButtonRelease: 5,
  Motion: 6,
  ClientMessage: 33,
} as const;
export const SUBSTRUCTURE_NOTIFY = 1 << 19;
export const SUBSTRUCTURE_REDIRECT = 1 << 20;

const LONGEST_PROPERTY_WORDS = 16_384;

/** Undefined when the window does not have the property. */
export function askProperty(x: Connection, window: number, name: string): Reply {
  const collect = x.ask(Core.GetProperty, 0, window, x.atom(name), 0, 0, LONGEST_PROPERTY_WORDS);
  return () => {
    const reply = collect();
    if (!reply || reply.readUInt32LE(8) === 0) return undefined;
    return reply.subarray(32, 32 + (reply.readUInt32LE(16) * reply.readUInt8(1)) / 8);
  };
}

export function askWords(x: Connection, window: number, name: string): () => number[] {
  const collect = askProperty(x, window, name);
  return () => wordsOf(collect());
}

/** The window and its ancestors, ending with the root's child. */
export function ancestryOf(x: Connection, window: number): number[] {
  const line: number[] = [];
  for (let current = window; current > 1 && current !== x.root;) {
    line.push(current);
    current = x.ask(Core.QueryTree, 0, current)()?.readUInt32LE(12) ?? 0;
  }
  return line;
}

export const focusedWindow = (x: Connection): number => x.get(Core.GetInputFocus, 0).readUInt32LE(8);

export function pointerOf(x: Connection): ScreenPoint {
  const reply = x.get(Core.QueryPointer, 0, x.root);
  return { x: reply.readInt16LE(16), y: reply.readInt16LE(18) };
}

/** The root's child that a click here would reach. The server takes input shapes into account. */
export function topLevelAt(x: Connection, point: ScreenPoint): number {
  return x
    .get(Core.TranslateCoordinates, 0, x.root, x.root, pair(Math.round(point.x), Math.round(point.y)))
    .readUInt32LE(8);
}

/** To the window's own program, or with `manager` to the window manager. */
export function sendMessage(
  x: Connection,
  to: 'owner' | 'manager',
  window: number,
  type: string,
  data: readonly number[],
): void {
  const [destination, mask] = to === 'owner' ? [window, 0] : [x.root, SUBSTRUCTURE_NOTIFY | SUBSTRUCTURE_REDIRECT];
  const five = [...data, 0, 0, 0, 0, 0].slice(0, 5);
  x.tell(Core.SendEvent, 0, destination, mask, quad(CoreEvent.ClientMessage, 32), window, x.atom(type), ...five);
}
