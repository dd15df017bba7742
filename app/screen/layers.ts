import { contains, grow, intersection } from '../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../desktop/geometry.ts';
import { oncePer } from '../desktop/once.ts';
import { holdsCentre, shareIn } from '../desktop/spans.ts';
import { pageOf } from '../sight/shapes/page.ts';
import { panelsOf } from '../sight/shapes/panels.ts';
import type { Panel } from '../sight/shapes/panels.ts';
import type { Scene } from '../sight/scene.ts';
import type { View } from './view.ts';

const drawnPanels = (scene: Scene): readonly Panel[] => (scene.terminal ? [] : panelsOf(pageOf(scene)));

/** What lies over the window, topmost first: its popups and dialogs, then those that it draws inside itself. */
export const layersOf = oncePer(({ scene, overlays = [] }: View): readonly Panel[] => [
  ...overlays.map((box) => ({ box })),
  ...drawnPanels(scene).filter(({ box }) => !overlays.some((overlay) => shareIn(grow(overlay, 4), box) > 0.7)),
]);

const indexAmong = (boxes: readonly FrameBox[], box: FrameBox): number => {
  const index = boxes.findIndex((other) => holdsCentre(other, box));
  return index < 0 ? boxes.length : index;
};

/** Which layer shows a place: 0 for the topmost, and past the last for the window itself. */
export const layerOf = (view: View, box: FrameBox): number =>
  indexAmong(
    layersOf(view).map((layer) => layer.box),
    box,
  );

/** The same among real windows alone. A tree lists a drawn dialog as a part of its window. */
export const windowLayerOf = ({ overlays = [] }: View, box: FrameBox): number => indexAmong(overlays, box);

export const isInPopup = (view: View, box: FrameBox): boolean => layerOf(view, box) < layersOf(view).length;

export function areOnOnePanel(scene: Scene, a: FrameBox, b: FrameBox): boolean {
  const boxes = drawnPanels(scene).map(({ box }) => box);
  return indexAmong(boxes, a) === indexAmong(boxes, b);
}

/** The drawn dialog that keeps input from a place. */
export const dialogOver = (view: View, box: FrameBox): FrameBox | undefined =>
  layersOf(view)
    .slice(0, layerOf(view, box))
    .find(({ shutsOut, box: dialog }) => shutsOut && holdsCentre(shutsOut, box) && !holdsCentre(dialog, box))?.box;

/** Whether something in front hides a part of a place. */
export const isPartlyCovered = (view: View, box: FrameBox): boolean =>
  layersOf(view)
    .slice(0, layerOf(view, box))
    .some((layer) => intersection(layer.box, box));

const layerViews = oncePer((view: View) =>
  oncePer((overlay: FrameBox): View => {
    const { scene } = view;
    const controls = scene.controls().filter(({ box }) => shareIn(grow(overlay, 2), box) > 0.9);
    const lines = scene.lines.filter(({ box }) => holdsCentre(overlay, box));
    return { ...view, scene: { ...scene, lines, controls: () => controls } };
  }),
);

/** Only the layer that shows at a point: what stands beside a dialog is no label, row or heading of anything in it. */
export function layerAt(view: View, point: FramePoint): View {
  const layer = layersOf(view).find(({ box }) => contains(box, point));
  return layer ? layerViews(view)(layer.box) : view;
}
