import { bottomOf, contains, grow, rightOf } from '../../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../../desktop/geometry.ts';
import type { Canvas } from '../desktop/canvas.ts';
import { drawButton } from './controls.ts';
import { List } from './list.ts';

export const GRID_ROW = 26;
export const CELL_PADDING = 6;

export interface Column<Row> {
  readonly title: string;
  readonly width: number;
  text(row: Row): string;
  /** Makes each cell a button. */
  press?(row: Row): void;
}

export class Grid<Row> extends List<Row> {
  /** How text that is too long for its cell ends. */
  cutsWith: 'ellipsis' | 'edge' = 'ellipsis';
  clickedAt = -Infinity;
  protected override readonly rowHeight = GRID_ROW;
  protected override readonly headerHeight = GRID_ROW;

  constructor(
    box: FrameBox,
    private readonly columns: readonly Column<Row>[],
  ) {
    super(box);
  }

  override draw(canvas: Canvas): void {
    super.draw(canvas);
    const header = { ...grow(this.box, -1), height: GRID_ROW };
    canvas.fill(header, canvas.theme.button);
    for (const [{ title }, cell] of this.cellsOf(header)) this.drawCell(canvas, title, cell, canvas.theme.text);
  }

  override mouseDown(point: FramePoint, clicks: number): void {
    this.clickedAt = this.window.desktop.now;
    const row = this.rowAt(point);
    const [column] = (row && this.cellsOf(this.boxOf(row)).find(([, cell]) => contains(cell, point))) || [];
    if (row && column?.press) column.press(row);
    else super.mouseDown(point, clicks);
  }

  protected drawRow(canvas: Canvas, row: Row, box: FrameBox, colour: number): void {
    for (const [column, cell] of this.cellsOf(box)) {
      this.drawCell(canvas, column.press ? '' : column.text(row), cell, colour);
      if (column.press) drawButton(canvas, grow(cell, -5, -3), column.text(row));
    }
  }

  private cellsOf(row: FrameBox): [Column<Row>, FrameBox][] {
    let right = row.x;
    return this.columns.map((column) => {
      right += column.width;
      return [column, { ...row, x: right - column.width, width: column.width }];
    });
  }

  private drawCell(canvas: Canvas, text: string, cell: FrameBox, colour: number): void {
    const { font, rule, ruled } = canvas.theme;
    const room = grow(cell, -CELL_PADDING, 0);
    let shown = text;
    for (let kept = text.length; this.cutsWith === 'ellipsis' && font.widthOf(shown) > room.width; kept--)
      shown = `${text.slice(0, kept)}…`;
    canvas.clipped({ ...cell, width: cell.width - 1 }).text(shown, room, colour);
    if (!ruled) return;
    canvas.fill({ ...cell, x: rightOf(cell) - 1, width: 1 }, rule);
    canvas.fill({ ...cell, y: bottomOf(cell) - 1, height: 1 }, rule);
  }
}
