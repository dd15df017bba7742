import { rightOf } from '../../desktop/geometry.ts';
import type { Scene } from '../../sight/scene.ts';
import { unitOf } from '../text/phrases.ts';
import type { SeenRow } from './body.ts';
import type { Layout } from './layout.ts';

/** In text heights: what a column that is sized to fit leaves free. Beside a heading there is room for a sort arrow. */
const SLACK = { cell: 1.5, heading: 2.5 };

/** Whether most columns are just as wide as what they hold. Then a text that fills its cell is whole. */
export function hasFittedColumns(scene: Scene, { columns }: Layout, rows: readonly SeenRow[]): boolean {
  const unit = unitOf(scene);
  const inner = columns.slice(0, -1);
  const isFitted = inner.map(
    ({ heading, right }, at) =>
      right - rightOf(heading) < SLACK.heading * unit ||
      rows.some(({ cells }) => cells[at]?.ink && right - rightOf(cells[at].ink) < SLACK.cell * unit),
  );
  const widths = new Set(inner.map(({ left, right }) => Math.round((right - left) / 3)));
  return widths.size > 2 && isFitted.filter(Boolean).length > inner.length * 0.7;
}
