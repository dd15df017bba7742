import type { FrameBox } from '../../../desktop/geometry.ts';
import type { Canvas } from '../desktop/canvas.ts';
import { List } from './list.ts';

const INDENT = 20;

/** Every node is open. A row is its path from the root, and follows its parent. */
export class Tree extends List<readonly string[]> {
  protected drawRow(canvas: Canvas, path: readonly string[], box: FrameBox, colour: number): void {
    const x = box.x + 4 + path.length * INDENT;
    const next = this.rows[this.rows.indexOf(path) + 1];
    if (next && next.length > path.length) canvas.arrow({ x: x - 12, y: box.y + box.height / 2 });
    canvas.text(path.at(-1) ?? '', { ...box, x }, colour);
  }
}
