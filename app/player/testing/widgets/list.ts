import { contains, grow, rightOf } from '../../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../../desktop/geometry.ts';
import type { Canvas } from '../desktop/canvas.ts';
import { Widget } from '../desktop/window.ts';

const BAR_WIDTH = 12;
const ROWS_A_NOTCH = 2;

/** Rows in a frame, one of which may be selected. A scrollbar shows when they do not fit. */
export abstract class List<Row> extends Widget {
  rows: readonly Row[] = [];
  selected?: Row;
  onHover?: () => void;
  protected readonly rowHeight: number = 22;
  protected readonly headerHeight: number = 0;
  private top = 0;

  get rowsInView(): number {
    return Math.floor(this.body.height / this.rowHeight);
  }

  boxOf(row: Row): FrameBox {
    const { body, rowHeight } = this;
    return { ...body, y: body.y + (this.rows.indexOf(row) - this.first) * rowHeight, height: rowHeight };
  }

  draw(canvas: Canvas): void {
    const { theme } = canvas;
    const { body, first, rowsInView } = this;
    canvas.framed(this.box, theme.input);
    const inner = canvas.clipped(body);
    for (const row of this.rows.slice(first, first + rowsInView + 1)) {
      if (row === this.selected) inner.fill(this.boxOf(row), theme.accent);
      this.drawRow(inner, row, this.boxOf(row), row === this.selected ? theme.onAccent : theme.text);
    }
    if (!this.scrolls) return;
    const along = (rows: number) => Math.round((rows / this.rows.length) * body.height);
    const track = { ...body, x: rightOf(body), width: BAR_WIDTH };
    canvas.fill(track, theme.track);
    canvas.fill(grow({ ...track, y: body.y + along(first), height: along(rowsInView) }, -2, -1), theme.thumb);
  }

  override mouseDown(point: FramePoint, _clicks: number): void {
    if (point.x < rightOf(this.body)) return void (this.selected = this.rowAt(point) ?? this.selected);
    const clicked = ((point.y - this.body.y) / this.body.height) * this.rows.length;
    if (clicked < this.first) this.top = this.first - this.rowsInView;
    else if (clicked > this.first + this.rowsInView) this.top = this.first + this.rowsInView;
  }

  override wheel(notches: number): void {
    this.top = this.first + notches * ROWS_A_NOTCH;
  }

  override hover(): void {
    this.onHover?.();
  }

  protected abstract drawRow(canvas: Canvas, row: Row, box: FrameBox, colour: number): void;

  protected rowAt(point: FramePoint): Row | undefined {
    return contains(this.body, point) ? this.rows.find((row) => contains(this.boxOf(row), point)) : undefined;
  }

  private get scrolls(): boolean {
    return this.rows.length * this.rowHeight > this.box.height - 2 - this.headerHeight;
  }

  private get first(): number {
    return Math.max(0, Math.min(this.top, this.rows.length - this.rowsInView));
  }

  private get body(): FrameBox {
    const { x, y, width, height } = grow(this.box, -1);
    const { headerHeight } = this;
    return { x, y: y + headerHeight, width: width - (this.scrolls ? BAR_WIDTH : 0), height: height - headerHeight };
  }
}
