import { areaOf, bottomOf, grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { holdsCentre, inLines, middleY, unionOf } from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import { isWorded, phrasesWithin, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { headingsOfRow } from './headings.ts';
import { listsOf } from './lists.ts';
import { phrasesOfRow, rowAround } from './rows.ts';

export interface Table {
  readonly box: FrameBox;
  readonly headings: readonly Phrase[];
  /** Those in view, from the top down, without the headings. */
  readonly rows: readonly FrameBox[];
}

function tableIn(scene: Scene, list: FrameBox): Table | undefined {
  const rows: FrameBox[] = [];
  for (const [first] of inLines(phrasesWithin(scene, list).filter(isWorded)))
    if (first && !rows.some((row) => holdsCentre(row, first.box))) rows.push(rowAround(scene, first.box));
  // The first lines may belong to a form above it, and the last may be a total.
  const headings = rows.length > 1 ? headingsOfRow(scene, rows[Math.ceil(rows.length * 0.7) - 1]!) : [];
  const top = headings[0]?.box;
  if (!top) return undefined;
  const body = rows.filter((row) => middleY(row) > bottomOf(top));
  const texts = [...headings, ...body.flatMap((row) => phrasesOfRow(scene, row))].map(({ box }) => box);
  const { x, width } = grow(unionOf(texts), Math.round(unitOf(scene) / 2));
  return {
    box: { ...unionOf([grow(top, 2), ...body]), x, width },
    headings,
    rows: body.map((row) => ({ ...row, x, width })),
  };
}

/** Columns of text under a line of headings, with or without lines between them. */
export const tablesOf = oncePer((scene: Scene): readonly Table[] => {
  const tables: Table[] = [];
  for (const list of listsOf(scene).toSorted((a, b) => areaOf(b) - areaOf(a))) {
    const table = tables.some(({ box }) => holdsCentre(box, list)) ? undefined : tableIn(scene, list);
    if (table) tables.push(table);
  }
  return tables;
});
