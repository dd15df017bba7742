import { setTimeout as sleep } from 'node:timers/promises';
import { distance } from '../../desktop/geometry.ts';
import type { ScreenPoint } from '../../desktop/geometry.ts';
import type { ButtonEvent, HookEvent, KeyEvent } from '../../desktop/hooks.ts';
import type { Key, Modifier, MouseButton } from '../../desktop/input.ts';

interface Pointed {
  readonly at: number;
  /** When the pointer came near, and could start to change how the target looks. */
  readonly aimedAt: number;
  readonly point: ScreenPoint;
  readonly button: MouseButton;
  readonly modifiers: readonly Modifier[];
}

export interface Click extends Pointed {
  readonly kind: 'click';
  readonly count: number;
}

export interface Drag extends Pointed {
  readonly kind: 'drag';
  readonly to: ScreenPoint;
  readonly releasedAt: number;
}

export interface Keystroke {
  readonly kind: 'key';
  readonly at: number;
  readonly key: Key;
  readonly modifiers: readonly Modifier[];
  readonly text: string;
  /** What the clipboard held, when this key pastes. */
  readonly pasted?: Promise<string | undefined>;
  /** What it held a moment after, when this key copies. */
  readonly copied?: Promise<string | undefined>;
}

export type Gesture =
  | Click
  | Drag
  | Keystroke
  | { readonly kind: 'wheel'; readonly at: number; readonly point: ScreenPoint }
  /** A pause, or with a reason, a time in which input went unheard. */
  | { readonly kind: 'break'; readonly at: number; readonly reason?: string };

const SHORTEST_DRAG = 8;
const DOUBLE_CLICK_MS = 450;
const DOUBLE_CLICK_REACH = 4;
/** A program has handed over what it copied by now. */
const COPY_MS = 300;
const HOVER_REACH = 60;
/** How far back the frame from before the hover is sought. */
export const LONGEST_AIM_MS = 3000;
const MODIFIERS: readonly Key[] = ['Ctrl', 'Alt', 'Shift', 'Meta'];

export function isChord({ key, modifiers }: Pick<Keystroke, 'key' | 'modifiers'>, wanted: Key): boolean {
  return key === wanted && modifiers.length === 1 && (modifiers[0] === 'Ctrl' || modifiers[0] === 'Meta');
}

export function isKey(gesture: Gesture | undefined, key: Key): boolean {
  return gesture?.kind === 'key' && gesture.key === key && gesture.modifiers.length === 0;
}

const pastes = (event: KeyEvent) =>
  isChord(event, 'v') || (event.key === 'Insert' && event.modifiers.join() === 'Shift');

/** Merges raw events into clicks, drags and keystrokes. */
export class Gestures {
  /** The compiler takes from the front. */
  readonly list: Gesture[] = [];
  private trail: { at: number; point: ScreenPoint }[] = [];
  private pressed?: Pointed;
  private lastPressAt = 0;
  private loneModifier?: KeyEvent;

  constructor(private readonly readClipboard: () => Promise<string | undefined>) {}

  get isButtonHeld(): boolean {
    return this.pressed !== undefined;
  }

  hear(event: HookEvent): void {
    if (event.kind === 'move') this.moved(event.at, event.point);
    else if (event.kind === 'button-down') this.press(event);
    else if (event.kind === 'button-up') this.release(event);
    else if (event.kind === 'key-down') this.keyDown(event);
    else if (event.kind === 'key-up') this.keyUp(event);
    else if (event.kind === 'gap') this.interrupt(event.at, event.reason);
    else if (event.kind === 'wheel' && this.list.at(-1)?.kind !== 'wheel')
      this.list.push({ kind: 'wheel', at: event.at, point: event.point });
  }

  interrupt(at: number, reason?: string): void {
    this.pressed = this.loneModifier = undefined;
    this.list.push({ kind: 'break', at, reason });
  }

  private moved(at: number, point: ScreenPoint): void {
    this.trail.push({ at, point });
    while ((this.trail[0]?.at ?? at) < at - LONGEST_AIM_MS) this.trail.shift();
  }

  private press({ at, point, button, modifiers }: ButtonEvent): void {
    const lastFar = this.trail.findLastIndex((step) => distance(step.point, point) > HOVER_REACH);
    const aimedAt = Math.max(this.trail[lastFar + 1]?.at ?? at, at - LONGEST_AIM_MS);
    this.pressed = { at, aimedAt, point, button, modifiers };
    this.loneModifier = undefined;
    this.trail = [];
  }

  private release({ at, point, button }: ButtonEvent): void {
    const { pressed } = this;
    if (pressed?.button !== button) return;
    const last = this.list.at(-1);
    const repeats =
      last?.kind === 'click' && last.button === button && pressed.at - this.lastPressAt <= DOUBLE_CLICK_MS;
    if (distance(point, pressed.point) >= SHORTEST_DRAG)
      this.list.push({ ...pressed, kind: 'drag', to: point, releasedAt: at });
    else if (repeats && distance(last.point, pressed.point) <= DOUBLE_CLICK_REACH)
      this.list.splice(-1, 1, { ...last, count: last.count + 1 });
    else this.list.push({ ...pressed, kind: 'click', count: 1 });
    this.lastPressAt = pressed.at;
    this.pressed = undefined;
  }

  private keyDown(event: KeyEvent): void {
    const { at, key, modifiers, text } = event;
    this.loneModifier = key === 'Meta' && modifiers.every((held) => held === key) ? event : undefined;
    const switchesWindows = key === 'Tab' && (modifiers.includes('Alt') || modifiers.includes('Meta'));
    if (MODIFIERS.includes(key) || switchesWindows) return;
    const printable = /^\P{Cc}+$/u.test(text) ? text : '';
    this.list.push({
      kind: 'key',
      at,
      key,
      modifiers,
      text: printable,
      pasted: pastes(event) ? this.readClipboard() : undefined,
      copied: isChord(event, 'c') ? sleep(COPY_MS).then(this.readClipboard) : undefined,
    });
  }

  private keyUp({ key }: KeyEvent): void {
    if (this.loneModifier?.key === key)
      this.list.push({ kind: 'key', at: this.loneModifier.at, key, modifiers: [], text: '' });
    this.loneModifier = undefined;
  }
}
