import type { Bitmap } from '../../../desktop/frame.ts';
import { boundsOf, contains, distance, encloses } from '../../../desktop/geometry.ts';
import type { ScreenBox, ScreenPoint } from '../../../desktop/geometry.ts';
import type { Chord } from '../../../desktop/input.ts';
import type { WindowInfo } from '../../../desktop/windows.ts';
import { samePixels } from '../../../sight/pixels/change.ts';
import { Canvas } from './canvas.ts';
import type { Theme } from './theme.ts';
import { SimulatedWindow } from './window.ts';
import type { Widget } from './window.ts';

export const SCREEN: ScreenBox = { x: 0, y: 0, width: 1280, height: 800 };
const BACKGROUND = 0x27404f;
const BLINK_MS = 530;
/** As in GTK, the caret stays lit once nobody has typed for a while. */
const BLINKS_FOR_MS = 6 * BLINK_MS;
const DOUBLE_CLICK_MS = 400;

/** Windows, their pixels, the focus and the clipboard. `connect` puts the engine's ports in front of it. */
export class SimulatedDesktop {
  /** Topmost first. */
  readonly windows: SimulatedWindow[] = [];
  pointer: ScreenPoint = { x: 1200, y: 760 };
  clipboard = '';
  /** Asked for each typed character. */
  dropsKey?: () => boolean;
  /** Hears what the programs do. */
  onLog?: (line: string, at: number) => void;
  /** The time of the action in hand, which may lie a little behind the clock. */
  now = Date.now();
  private readonly queue: { readonly at: number; readonly action: () => void }[] = [];
  private held?: Widget;
  private lastClick = { at: 0, point: this.pointer, count: 0 };
  private lastInputAt = 0;
  private opened = 0;
  private revision = 0;
  /** With the caret lit and unlit. */
  private readonly drawn = new Map<boolean, { readonly key: string; readonly bitmap: Bitmap }>();

  constructor(readonly theme: Theme) {}

  /** A dialog is modal, and a popup leaves the keyboard with its owner. */
  get foreground(): SimulatedWindow | undefined {
    return this.windows.find(({ info }) => info.kind !== 'popup');
  }

  get caretShows(): boolean {
    const restedMs = this.now - this.lastInputAt;
    return !this.theme.caretBlinks || restedMs >= BLINKS_FOR_MS || Math.floor(restedMs / BLINK_MS) % 2 === 0;
  }

  open(title: string, box: ScreenBox, more: Partial<WindowInfo> = {}): SimulatedWindow {
    const id = String(++this.opened);
    const usual = { process: 'program', pid: 7, captionHeight: 0, kind: 'main', minimized: false } as const;
    const window = new SimulatedWindow(this, { ...usual, id, title, box, ...more });
    this.windows.unshift(window);
    this.revision++;
    return window;
  }

  close(window: SimulatedWindow): void {
    if (this.windows.includes(window)) this.windows.splice(this.windows.indexOf(window), 1);
    this.revision++;
  }

  windowAt(point: ScreenPoint): SimulatedWindow | undefined {
    return this.windows.find(({ info }) => contains(info.box, point));
  }

  log(line: string): void {
    this.onLog?.(line, this.now);
  }

  /** The only way for a program to change anything later. Actions that are due together keep their order. */
  after(ms: number, action: () => void): void {
    const at = this.now + ms;
    this.queue.splice(this.queue.findLastIndex((other) => other.at <= at) + 1, 0, { at, action });
  }

  /** Runs the actions that have fallen due. They are no timers, so that they never move the clock themselves. */
  catchUp(until = Date.now()): void {
    while (this.queue[0] && this.queue[0].at <= until) {
      const { at, action } = this.queue.shift()!;
      this.now = at;
      action();
      this.revision++;
    }
    this.now = until;
  }

  /** The same bitmap is given again for as long as the pixels stay the same. */
  picture(area: ScreenBox): Bitmap {
    const key = [this.revision, area.x, area.y, area.width, area.height].join();
    const last = this.drawn.get(this.caretShows);
    if (last?.key === key) return last.bitmap;
    const canvas = Canvas.blank(area, this.theme);
    if (!this.windows.some(({ info }) => encloses(info.box, area))) canvas.fill(boundsOf(area), BACKGROUND);
    for (const window of this.windows.toReversed()) {
      const { x, y, width, height } = window.info.box;
      window.draw(canvas.inside({ x: x - area.x, y: y - area.y, width, height }));
    }
    const same = [...this.drawn.values()].find(({ bitmap }) => samePixels(bitmap, canvas.bitmap));
    const { bitmap } = same ?? canvas;
    this.drawn.set(this.caretShows, { key, bitmap });
    return bitmap;
  }

  mouseMove(point: ScreenPoint): void {
    const widget = this.held ?? this.widgetAt(point);
    if (this.held) widget?.drag?.(widget.window.toWindow(point));
    else widget?.hover?.(widget.window.toWindow(point));
  }

  mouseDown(point: ScreenPoint): void {
    const [top] = this.windows;
    if (top?.info.kind === 'popup' && this.windowAt(point) !== top) return top.close();
    const { lastClick, now } = this;
    const repeats = now - lastClick.at < DOUBLE_CLICK_MS && distance(point, lastClick.point) < 4;
    this.lastClick = { at: now, point, count: repeats ? lastClick.count + 1 : 1 };
    this.lastInputAt = now;
    const widget = (this.held = this.widgetAt(point));
    if (widget?.takesFocus) widget.window.moveFocus(widget);
    widget?.mouseDown?.(widget.window.toWindow(point), this.lastClick.count);
  }

  mouseUp(point: ScreenPoint): void {
    const widget = this.held;
    this.held = undefined;
    if (widget === this.widgetAt(point)) widget?.mouseUp?.(widget.window.toWindow(point));
  }

  wheel(point: ScreenPoint, notches: number): void {
    this.widgetAt(point)?.wheel?.(notches);
  }

  key(chord: Chord): void {
    this.lastInputAt = this.now;
    this.windows[0]?.key(chord);
  }

  type(character: string): void {
    if (this.dropsKey?.()) return this.log(`drops "${character}"`);
    this.lastInputAt = this.now;
    this.windows[0]?.focus?.type?.(character);
  }

  private widgetAt(point: ScreenPoint): Widget | undefined {
    const window = this.windowAt(point);
    return window === this.foreground || window?.info.kind === 'popup' ? window?.widgetAt(point) : undefined;
  }
}
