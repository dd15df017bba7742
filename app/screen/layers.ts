import { contains, grow } from '../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../desktop/geometry.ts';
import { oncePer } from '../desktop/once.ts';
import { holdsCentre, shareIn } from '../desktop/spans.ts';
import type { View } from './view.ts';

/** Which overlay shows a place: 0 for the topmost, and past the last for the window itself. */
export function layerOf({ overlays = [] }: View, box: FrameBox): number {
  const index = overlays.findIndex((overlay) => holdsCentre(overlay, box));
  return index < 0 ? overlays.length : index;
}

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
  const overlay = view.overlays?.find((box) => contains(box, point));
  return overlay ? layerViews(view)(overlay) : view;
}
