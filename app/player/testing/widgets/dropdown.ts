import { bottomOf, centreOf, rightOf } from '../../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../../desktop/geometry.ts';
import type { Canvas } from '../desktop/canvas.ts';
import { Widget } from '../desktop/window.ts';
import { List } from './list.ts';

const MAX_OPTIONS_IN_VIEW = 5;

class Options extends List<string> {
  onChoose?: (option: string) => void;

  override mouseUp(point: FramePoint): void {
    const option = this.rowAt(point);
    if (option !== undefined) this.onChoose?.(option);
  }

  protected drawRow(canvas: Canvas, option: string, box: FrameBox, colour: number): void {
    canvas.text(option, { ...box, x: box.x + 6 }, colour);
  }
}

/** Its list is a popup window. */
export class Dropdown extends Widget {
  override readonly takesFocus = true;
  value = '';

  constructor(
    box: FrameBox,
    private readonly options: readonly string[],
  ) {
    super(box);
  }

  draw(canvas: Canvas): void {
    const { theme } = canvas;
    canvas.framed(this.box, theme.input, this.hasFocus ? theme.accent : theme.border);
    canvas.text(this.value, { ...this.box, x: this.box.x + 6 });
    canvas.arrow({ x: rightOf(this.box) - 13, y: centreOf(this.box).y });
  }

  override mouseDown(): void {
    const { box, window } = this;
    const size = { width: box.width, height: Math.min(MAX_OPTIONS_IN_VIEW, this.options.length) * 22 + 2 };
    const corner = window.toScreen({ x: box.x, y: bottomOf(box) });
    const popup = window.desktop.open('', { ...corner, ...size }, { kind: 'popup', ownerId: window.info.id });
    const list = popup.add(new Options({ x: 0, y: 0, ...size }));
    list.rows = this.options;
    list.onChoose = (option) => {
      this.value = option;
      popup.close();
    };
    popup.onKey = ({ key }) => key === 'Escape' && popup.close();
  }
}
