import type { ScreenPoint } from './geometry.ts';
import type { Chord, Key, Modifier, MouseButton } from './input.ts';

interface Heard {
  /** When it happened, not when it was delivered: milliseconds since the epoch. */
  readonly at: number;
  readonly modifiers: readonly Modifier[];
}

export interface KeyEvent extends Heard {
  readonly kind: 'key-down' | 'key-up';
  readonly key: Key;
  /** What the press typed through the layout, dead keys and AltGr. Empty for a dead key, a chord or a release. */
  readonly text: string;
}

export interface ButtonEvent extends Heard {
  readonly kind: 'button-down' | 'button-up';
  readonly button: MouseButton;
  readonly point: ScreenPoint;
}

export interface MoveEvent extends Heard {
  readonly kind: 'move';
  readonly point: ScreenPoint;
}

export interface WheelEvent extends Heard {
  readonly kind: 'wheel';
  readonly point: ScreenPoint;
  readonly down: number;
  readonly right: number;
}

/** The hooks' process died. It is restarted, but what happened meanwhile went unheard. */
export interface GapEvent {
  readonly kind: 'gap';
  readonly at: number;
  readonly reason: string;
}

export type HookEvent = KeyEvent | ButtonEvent | MoveEvent | WheelEvent | GapEvent;

export interface HooksPort {
  /**
   * Resolves, once events are being heard, to a function that ends this listener. Injected input is heard too.
   * Until then the `swallowed` chord is heard and reaches no program.
   */
  listen(listener: (event: HookEvent) => void, swallowed?: Chord): Promise<() => Promise<void>>;
}

/** One system's hooks. The workers share them among the listeners. */
export interface SystemHooks {
  listen(listener: (event: HookEvent) => void): Promise<() => Promise<void>>;
  /** Replaces the chords that reach no program. Absent where the system cannot hold a key back. */
  swallow?(chords: readonly Chord[]): Promise<void>;
}
