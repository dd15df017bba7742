import { areaOf, bottomOf, boundsOf, contains, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { boxBetween, inLines, least, middleX, middleY, shareIn } from '../../desktop/spans.ts';
import { formOf } from '../inputs/form.ts';
import { layersOf } from '../layers.ts';
import { MIN_ROWS, listsOf } from '../tables/lists.ts';
import { phrasesWithin, unitOf } from '../text/phrases.ts';
import { shownNodes } from '../tree.ts';
import type { View } from '../view.ts';

export interface ScrollArea {
  readonly box: FrameBox;
  readonly wheelAt: FramePoint;
  /** It is the whole window or dialog, and not a list in it. */
  readonly isPage?: boolean;
}

/** The point farthest from whatever the wheel would change or scroll instead, now or after scrolling brings it under. */
function quietPoint(
  area: FrameBox,
  unit: number,
  changeable: readonly FrameBox[],
  avoided: readonly FrameBox[],
): FramePoint | undefined {
  const inner = grow(area, -Math.min(unit * 0.4, area.width / 4), -Math.min(unit * 0.6, area.height / 4));
  const points: FramePoint[] = [];
  for (let y = inner.y; y <= bottomOf(inner); y += Math.max(unit, inner.height / 24)) {
    for (let x = inner.x; x <= rightOf(inner); x += Math.max(unit * 0.5, inner.width / 60))
      points.push({ x: Math.round(x), y: Math.round(y) });
  }
  const inside = changeable.filter((box) => shareIn(area, box) > 0);
  return least(points, (point) => {
    if (inside.some((box) => contains(grow(box, 2), point))) return Infinity;
    const inColumn = inside.some((box) => point.x >= box.x - 2 && point.x <= rightOf(box) + 2);
    const offCentre = Math.abs(point.x - middleX(area)) / area.width + Math.abs(point.y - middleY(area)) / area.height;
    return (avoided.some((box) => contains(box, point)) ? 4 : 0) + (inColumn ? 2 : 0) + offCentre;
  });
}

/** Where the wheel may bring more into view: grids and lists, largest first, and then the page. */
export function scrollAreas(view: View): ScrollArea[] {
  const { scene, overlays = [], captionHeight = 0 } = view;
  // A terminal may send the wheel to its host as keys.
  if (scene.terminal) return [];
  const unit = unitOf(scene);
  const window = view.window ?? boundsOf(scene.bitmap);
  const dialog = overlays[0] ?? layersOf(view).find(({ shutsOut }) => shutsOut)?.box;
  const page = dialog ?? boxBetween(window.x, window.y + captionHeight, rightOf(window), bottomOf(window));
  const nodes = (...roles: string[]): FrameBox[] =>
    shownNodes(view).flatMap(({ node, box }) => (roles.includes(node.role) ? [box] : []));
  const fields = formOf(scene).fields.filter(
    ({ cell, kind, box }) => kind !== 'box' || (!cell && box.height < 4 * unit),
  );
  // A number field shows its arrows only under the pointer, and the wheel turns a row of tabs.
  const changeable = [...fields.map(({ box }) => box), ...nodes('combo box', 'spinner', 'slider', 'tab item')];
  const framed = formOf(scene)
    .fields.map(({ box }) => box)
    .filter((box) => inLines(phrasesWithin(scene, box)).length >= MIN_ROWS);
  const inner: FrameBox[] = [];
  for (const box of [...nodes('list', 'table', 'tree'), ...framed, ...listsOf(scene)]) {
    const known = inner.some((other) => shareIn(other, box) > 0.7);
    if (!known && box.height > 2.5 * unit && shareIn(page, box) > 0.8) inner.push(box);
  }
  inner.sort((a, b) => areaOf(b) - areaOf(a));
  const tall = formOf(scene)
    .fields.map(({ box }) => box)
    .filter(({ height }) => height >= 4 * unit);
  const bars = [
    { ...page, height: 4 * unit },
    { ...page, y: bottomOf(page) - 3 * unit },
  ];
  const avoided = [...inner.map((box) => grow(box, 2 * unit, unit)), ...tall, ...bars];
  return [...inner, page].flatMap((box) => {
    const wheelAt = quietPoint(box, unit, changeable, box === page ? avoided : [{ ...box, height: 2 * unit }]);
    return wheelAt ? [{ box, wheelAt, isPage: box === page }] : [];
  });
}
