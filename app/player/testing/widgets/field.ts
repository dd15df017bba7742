import { grow } from '../../../desktop/geometry.ts';
import type { FramePoint } from '../../../desktop/geometry.ts';
import type { Chord } from '../../../desktop/input.ts';
import type { Canvas } from '../desktop/canvas.ts';
import { Widget } from '../desktop/window.ts';

const PADDING = 6;

/** One line of text, with a caret, a selection, the clipboard keys and sideways scrolling. */
export class Field extends Widget {
  override readonly takesFocus = true;
  readOnly = false;
  /** What it makes of its text when it loses the focus. */
  onLeave?: (text: string) => string;
  /** The rest of the first of these that starts with the typed text is added, and selected. */
  completions: readonly string[] = [];
  /** Characters that it does not take. */
  refuses?: RegExp;
  onEdit?: () => void;
  private content = '';
  private caret = 0;
  /** The other end of the selection. */
  private anchor = 0;
  private scrolled = 0;

  get text(): string {
    return this.content;
  }

  set text(text: string) {
    this.content = text;
    this.select(0, 0);
  }

  draw(canvas: Canvas): void {
    const { theme } = canvas;
    const { box, hasFocus } = this;
    canvas.framed(box, theme.input, hasFocus ? theme.accent : theme.border);
    const inner = canvas.clipped(grow(box, -3));
    const line = { ...box, x: this.xOf(0) };
    const between = (from: number, to: number) => ({
      ...grow(box, -3),
      x: this.xOf(from),
      width: Math.max(1, this.xOf(to) - this.xOf(from)),
    });
    inner.text(this.content, line);
    const [from, to] = this.selection;
    if (hasFocus && from < to) {
      inner.fill(between(from, to), theme.accent);
      inner.clipped(between(from, to)).text(this.content, line, theme.onAccent);
    } else if (hasFocus && this.window.desktop.caretShows) inner.fill(grow(between(to, to), 0, -1), theme.text);
  }

  override mouseDown(point: FramePoint, clicks: number): void {
    if (clicks > 1) this.select(0, this.content.length);
    else this.select(this.indexAt(point), this.indexAt(point));
  }

  override drag(point: FramePoint): void {
    this.select(this.anchor, this.indexAt(point));
  }

  override focused(byTab: boolean): void {
    if (byTab) this.select(0, this.content.length);
  }

  override left(): void {
    this.text = this.onLeave?.(this.content) ?? this.content;
  }

  override type(character: string): void {
    if (this.refuses?.test(character)) return;
    this.replaceSelection(character);
    const typed = this.content;
    const whole = this.caret === typed.length && this.completions.find((other) => other.startsWith(typed));
    if (!whole) return;
    this.content = whole;
    this.select(whole.length, typed.length);
  }

  override key({ key, modifiers }: Chord): boolean {
    const { desktop } = this.window;
    const [from, to] = this.selection;
    const { length } = this.content;
    const extending = modifiers.includes('Shift');
    const moveTo = (index: number) => this.select(extending ? this.anchor : index, index);
    const erase = (index: number) => {
      if (from === to) this.anchor = index;
      this.replaceSelection('');
    };
    const [previous, next] = [Math.max(0, this.caret - 1), Math.min(length, this.caret + 1)];
    const keys: Record<string, () => unknown> = {
      Home: () => moveTo(0),
      End: () => moveTo(length),
      ArrowLeft: () => moveTo(from < to && !extending ? from : previous),
      ArrowRight: () => moveTo(from < to && !extending ? to : next),
      Backspace: () => erase(previous),
      Delete: () => erase(next),
      Space: () => this.type(' '),
    };
    const shortcuts: Record<string, () => unknown> = {
      a: () => this.select(0, length),
      c: () => from < to && (desktop.clipboard = this.content.slice(from, to)),
      v: () => this.replaceSelection(desktop.clipboard),
    };
    const isShortcut = modifiers.includes('Ctrl') || modifiers.includes('Meta');
    const action = (isShortcut ? shortcuts[key] : undefined) ?? keys[key];
    action?.();
    return action !== undefined;
  }

  private get selection(): [from: number, to: number] {
    return [Math.min(this.anchor, this.caret), Math.max(this.anchor, this.caret)];
  }

  private replaceSelection(text: string): void {
    if (this.readOnly) return;
    const [from, to] = this.selection;
    this.content = this.content.slice(0, from) + text + this.content.slice(to);
    this.select(from + text.length, from + text.length);
    this.onEdit?.();
  }

  private select(anchor: number, caret: number): void {
    [this.anchor, this.caret] = [anchor, caret];
    const room = this.box.width - 2 * PADDING;
    const reach = this.widthTo(caret);
    const spare = Math.max(0, this.widthTo(this.content.length) - room);
    this.scrolled = Math.min(reach, spare, Math.max(this.scrolled, reach - room));
  }

  private widthTo(index: number): number {
    return this.window.desktop.theme.font.widthOf(this.content.slice(0, index));
  }

  private xOf(index: number): number {
    return this.box.x + PADDING - this.scrolled + this.widthTo(index);
  }

  private indexAt({ x }: FramePoint): number {
    const index = [...this.content].findIndex((_, at) => (this.xOf(at) + this.xOf(at + 1)) / 2 > x);
    return index < 0 ? this.content.length : index;
  }
}
