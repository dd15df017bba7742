import { areaOf, centreOf, contains, intersection, rightOf, union } from '../../../app/desktop/geometry.ts';
import type { FrameBox } from '../../../app/desktop/geometry.ts';
import type { Element } from './sample.ts';

/** Something drawn over the rest of the window. */
export interface Layer {
  box: FrameBox;
  members: Element[];
  modal: boolean;
}

/** Marks what the layers cover, and leaves out what they hide. */
export function underLayers(all: readonly Element[], layers: readonly Layer[]) {
  const [elements, blocked]: Element[][] = [[], []];
  for (const element of all) {
    const over = layers.some(({ members }) => members.includes(element)) ? [] : layers;
    const hiddenShare = (box?: FrameBox) =>
      Math.max(
        0,
        ...over
          .map((layer) => box && intersection(layer.box, box))
          .map((part) => (part ? areaOf(part) / areaOf(box) : 0)),
      );
    const isBlocked = over.some(({ modal }) => modal);
    const isCovered = isBlocked || hiddenShare(element.box) > 0 || hiddenShare(element.labelBox) > 0;
    const marked = isCovered ? { ...element, covered: true } : element;
    if (isBlocked) blocked.push(marked);
    if (hiddenShare(element.box) < 0.7) elements.push(marked);
  }
  return { elements, blocked };
}

/** Gives each cell its column's header as its label, and adds a row for each line of a table's cells. */
export function withRows(elements: readonly Element[]): Element[] {
  const rows: Element[] = [];
  for (const table of elements.filter(({ role }) => role === 'table')) {
    const parts = (wanted: string) =>
      elements.filter(({ role, box }) => role === wanted && contains(table.box, centreOf(box)));
    const headers = parts('header');
    const own: Element[] = [];
    for (const cell of parts('cell')) {
      const { x, y } = centreOf(cell.box);
      cell.label = headers.find(({ box }) => box.x <= x && x < rightOf(box))?.label ?? '';
      const row = own.find(({ box }) => contains(box, { x: box.x, y }));
      if (row) row.box = union(row.box, cell.box);
      else own.push({ role: 'row', box: cell.box, label: '' });
    }
    rows.push(...own);
  }
  return [...elements, ...rows];
}
