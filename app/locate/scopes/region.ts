import { bottomOf, intersection, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { boxBetween } from '../../desktop/spans.ts';
import type { Region } from '../../flow/sentence-model.ts';
import { unitOf } from '../../screen/text/phrases.ts';
import { windowOf } from '../../screen/view.ts';
import type { View } from '../../screen/view.ts';
import { locate } from '../locate.ts';
import type { Refusal } from '../place.ts';
import { onlyHolder } from './scopes.ts';
import { isRefusal, Search } from '../search.ts';

/** The part of the scene that a check is limited to. Left and right of a label mean on its line. */
export async function regionBox(region: Region, view: View): Promise<FrameBox | Refusal> {
  const search = new Search(view);
  const window = windowOf(view);
  if (region.kind === 'rect') {
    const { x, y, width, height } = region;
    const box = intersection(window, { x: window.x + x, y: window.y + y, width, height });
    return box ?? search.refuse('missing', `The rectangle at ${x},${y} is outside the window.`);
  }
  if (region.kind === 'row') {
    const chosen = await onlyHolder(
      search,
      region,
      () => undefined,
      ({ box }) => [box],
    );
    return isRefusal(chosen) ? chosen : chosen.holder.box;
  }
  const label = await locate({ target: { kind: 'label', label: region.label }, purpose: 'act' }, view);
  if (label.status !== 'found') return label;
  const { box } = label;
  const margin = unitOf(view.scene) * 0.5;
  const [left, top, right, bottom] = [window.x, window.y, rightOf(window), bottomOf(window)];
  return {
    above: boxBetween(left, top, right, box.y),
    below: boxBetween(left, bottomOf(box), right, bottom),
    left: boxBetween(left, box.y - margin, box.x, bottomOf(box) + margin),
    right: boxBetween(rightOf(box), box.y - margin, right, bottomOf(box) + margin),
  }[region.side];
}
