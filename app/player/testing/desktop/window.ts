import { boundsOf, contains } from '../../../desktop/geometry.ts';
import type { FrameBox, FramePoint, ScreenPoint } from '../../../desktop/geometry.ts';
import type { Chord } from '../../../desktop/input.ts';
import type { WindowInfo } from '../../../desktop/windows.ts';
import type { Canvas } from './canvas.ts';
import type { SimulatedDesktop } from './desktop.ts';

/** A part of a window. Boxes and points are in the window's pixels. */
export abstract class Widget {
  /** Set when it is added to one. */
  window!: SimulatedWindow;
  readonly takesFocus: boolean = false;

  constructor(public box: FrameBox) {}

  get hasFocus(): boolean {
    return this.window.focus === this && this.window.desktop.foreground === this.window;
  }

  abstract draw(canvas: Canvas): void;
  mouseDown?(point: FramePoint, clicks: number): void;
  /** The pointer moved, with the button held since it went down on this widget. */
  drag?(point: FramePoint): void;
  /** Only when the button went down on this widget too. */
  mouseUp?(point: FramePoint): void;
  hover?(point: FramePoint): void;
  wheel?(notches: number): void;
  /** True when the key was used up. */
  key?(chord: Chord): boolean;
  type?(character: string): void;
  focused?(byTab: boolean): void;
  left?(): void;
}

export class SimulatedWindow {
  readonly widgets: Widget[] = [];
  focus?: Widget;
  /** Keys that the focused widget has no use for. */
  onKey?: (chord: Chord) => void;

  constructor(
    readonly desktop: SimulatedDesktop,
    public info: WindowInfo,
  ) {}

  add<W extends Widget>(widget: W): W {
    widget.window = this;
    this.widgets.push(widget);
    return widget;
  }

  close(): void {
    this.desktop.close(this);
  }

  toWindow({ x, y }: ScreenPoint): FramePoint {
    return { x: x - this.info.box.x, y: y - this.info.box.y };
  }

  toScreen({ x, y }: FramePoint): ScreenPoint {
    return { x: x + this.info.box.x, y: y + this.info.box.y };
  }

  widgetAt(point: ScreenPoint): Widget | undefined {
    return this.widgets.findLast(({ box }) => contains(box, this.toWindow(point)));
  }

  moveFocus(widget: Widget | undefined, byTab = false): void {
    if (widget === this.focus) return;
    this.focus?.left?.();
    this.focus = widget;
    widget?.focused?.(byTab);
  }

  key(chord: Chord): void {
    if (this.focus?.key?.(chord)) return;
    if (chord.key !== 'Tab') return this.onKey?.(chord);
    const order = this.widgets.filter(({ takesFocus }) => takesFocus);
    if (chord.modifiers.includes('Shift')) order.reverse();
    this.moveFocus(order[(order.indexOf(this.focus!) + 1) % order.length], true);
  }

  draw(canvas: Canvas): void {
    const { theme } = canvas;
    const { box, kind, title, captionHeight } = this.info;
    canvas.framed(boundsOf(box), theme.window, kind === 'main' ? theme.window : theme.border);
    if (captionHeight > 0) {
      canvas.fill({ ...boundsOf(box), height: captionHeight }, theme.accent);
      canvas.text(title, { x: 10, y: 0, width: box.width, height: captionHeight }, theme.onAccent);
    }
    for (const widget of this.widgets) widget.draw(canvas.clipped(widget.box));
  }
}
