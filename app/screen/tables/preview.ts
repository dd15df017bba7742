import { bottomOf, contains } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { boxBetween, unionOf } from '../../desktop/spans.ts';
import type { Table } from '../../values/table.ts';
import { phrasesOf } from '../text/phrases.ts';
import type { View } from '../view.ts';
import { bodyOf } from './body.ts';
import { headingsOfRow } from './headings.ts';
import { layoutAt, layoutsWith } from './layout.ts';
import type { Layout } from './layout.ts';
import { rowAround } from './rows.ts';

/** What one picture shows of a table, as a run would read it. */
export interface TablePreview extends Table {
  /** Of each column. */
  readonly boxes: readonly FrameBox[];
  /** A heading that no other table in view has. */
  readonly heading: string;
}

function previewOf(view: View, layout: Layout | undefined): TablePreview | undefined {
  const heading = layout?.columns.find(({ name }) => layoutsWith(view, name).length === 1)?.name;
  if (!layout || !heading) return undefined;
  const { header, columns } = layout;
  const { rows } = bodyOf(view.scene, layout, bottomOf(header));
  const bottom = bottomOf(rows.at(-1)?.box ?? header);
  return {
    heading,
    columns: columns.map(({ name }) => name),
    boxes: columns.map(({ left, right }) => boxBetween(left, header.y, right, bottom)),
    rows: rows.map(({ cells }) => Object.fromEntries(columns.map(({ name }, at) => [name, cells[at]?.text ?? '']))),
  };
}

export const tableWith = (view: View, heading: string): TablePreview | undefined =>
  previewOf(view, layoutsWith(view, heading)[0]);

/** The table whose row or heading lies at a point. */
export function tableAt(view: View, point: FramePoint): TablePreview | undefined {
  const { scene } = view;
  const row = rowAround(scene, { ...point, width: 1, height: 1 });
  const heading = headingsOfRow(scene, row)[0] ?? phrasesOf(scene).find(({ box }) => contains(box, point));
  const table = previewOf(view, heading && layoutAt(scene, heading.box));
  return table && table.rows.length > 0 && contains(unionOf(table.boxes), point) ? table : undefined;
}
