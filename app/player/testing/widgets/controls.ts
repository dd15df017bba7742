import { grow } from '../../../desktop/geometry.ts';
import type { FrameBox } from '../../../desktop/geometry.ts';
import type { Chord } from '../../../desktop/input.ts';
import type { Canvas } from '../desktop/canvas.ts';
import { Widget } from '../desktop/window.ts';

const LINE_PITCH = 18;

/** A label or a message. It wraps at the end of its box. */
export class Label extends Widget {
  isError = false;

  constructor(
    box: FrameBox,
    public text = '',
  ) {
    super(box);
  }

  show(text: string, isError = false): void {
    [this.text, this.isError] = [text, isError];
    if (text) this.window.desktop.log(`shows "${text}"`);
  }

  draw(canvas: Canvas): void {
    const { font, error, text } = canvas.theme;
    const lines: string[] = [];
    for (const word of this.text.split(' ')) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && font.widthOf(longer) <= this.box.width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    for (const [index, line] of lines.entries())
      canvas.text(line, { ...this.box, y: this.box.y + index * LINE_PITCH, height: 24 }, this.isError ? error : text);
  }
}

export function drawButton(canvas: Canvas, box: FrameBox, label: string, hasFocus = false): void {
  const { theme } = canvas;
  canvas.framed(box, theme.button, hasFocus ? theme.accent : theme.border);
  canvas.text(label, { ...box, x: box.x + ((box.width - theme.font.widthOf(label)) >> 1) });
}

export class Button extends Widget {
  override readonly takesFocus = true;

  constructor(
    box: FrameBox,
    public label: string,
    private readonly onPress: () => void,
  ) {
    super(box);
  }

  draw(canvas: Canvas): void {
    drawButton(canvas, this.box, this.label, this.hasFocus);
  }

  override mouseUp(): void {
    this.window.desktop.log(`"${this.label}" is pressed`);
    this.onPress();
  }

  override key({ key }: Chord): boolean {
    const presses = key === 'Enter' || key === 'Space';
    if (presses) this.mouseUp();
    return presses;
  }
}

export class Checkbox extends Widget {
  override readonly takesFocus = true;
  checked = false;

  constructor(
    box: FrameBox,
    readonly label: string,
  ) {
    super(box);
  }

  draw(canvas: Canvas): void {
    const { theme } = canvas;
    const square = { x: this.box.x, y: this.box.y + ((this.box.height - 14) >> 1), width: 14, height: 14 };
    canvas.framed(square, theme.input, this.hasFocus ? theme.accent : theme.border);
    canvas.text(this.label, { ...this.box, x: this.box.x + 21 });
    if (!this.checked) return;
    const { x, y } = grow(square, -3);
    for (const [across, down] of [3, 4, 5, 4, 3, 2, 1, 0].entries())
      canvas.fill({ x: x + across, y: y + down, width: 1, height: 3 }, theme.text);
  }

  override mouseUp(): void {
    this.checked = !this.checked;
  }

  override key({ key }: Chord): boolean {
    if (key === 'Space') this.mouseUp();
    return key === 'Space';
  }
}
