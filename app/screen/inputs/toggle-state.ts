import { grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, overlapX } from '../../desktop/spans.ts';
import { medianLevel } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Scene } from '../../sight/scene.ts';
import { markOfToggle, toggleIn } from '../../sight/shapes/toggles.ts';
import { isToggle } from '../boxes.ts';
import { isInTerminal } from '../terminal.ts';
import type { View } from '../view.ts';
import { labelOfToggle, togglesIn } from './toggles.ts';
import { nodeNow } from './value.ts';
import type { KnownPlace } from './value.ts';

/** `filled` is a box of one colour with no mark: checked in some themes, and partly checked in others. */
export type ToggleState = 'checked' | 'unchecked' | 'mixed' | 'filled';

/** A fill means "partly" beside boxes that show a tick, and "checked" beside others that are filled alike. */
function meaningOfFill(scene: Scene, box: FrameBox): ToggleState {
  const page = pageOf(scene);
  const peers = scene
    .controls()
    .filter((other) => isToggle(other) && !holdsCentre(box, other.box) && Math.abs(other.box.width - box.width) <= 2)
    // The cross of a title bar has no words beside it.
    .filter((other) => overlapX(other.box, box) > 0 || labelOfToggle(scene, other.box))
    .map((other) => ({ ...other, mark: markOfToggle(page, other.box) }));
  const isAlike = (other: FrameBox) => Math.abs(medianLevel(page.luma, other) - medianLevel(page.luma, box)) < 8;
  if (peers.some(({ kind, mark }) => kind === 'checkbox' && mark === 'on')) return 'mixed';
  return peers.some((other) => other.mark === 'filled' && isAlike(other.box)) ? 'checked' : 'filled';
}

/** The state of a checkbox, radio button or switch. Undefined where the pixels do not make it plain. */
export function toggleStateAt(place: KnownPlace, view: View): ToggleState | undefined {
  const { scene } = view;
  const node = nodeNow(place, view);
  if (node?.mixed) return 'mixed';
  if (node?.checked !== undefined) return node.checked ? 'checked' : 'unchecked';
  if (isInTerminal(scene, place.box))
    return scene.terminal?.checked.some((box) => holdsCentre(place.box, box)) ? 'checked' : 'unchecked';
  const page = pageOf(scene);
  const toggles = togglesIn(scene);
  const within = toggles.filter((box) => holdsCentre(grow(place.box, 2), box));
  const ownsWords = (box: FrameBox): boolean => {
    const words = labelOfToggle(scene, box);
    return words !== undefined && holdsCentre(place.label ?? place.box, words.box);
  };
  const toggle = within.length === 1 ? within[0] : (toggleIn(page, grow(place.box, 4))?.box ?? toggles.find(ownsWords));
  const mark = toggle && markOfToggle(page, toggle);
  if (!toggle || !mark) return undefined;
  if (mark === 'filled')
    return scene.controls().some(({ kind, box }) => kind === 'radio' && box === toggle)
      ? 'checked'
      : meaningOfFill(scene, toggle);
  return ({ on: 'checked', off: 'unchecked', partial: 'mixed' } as const)[mark];
}

/** Whether it is on. Undefined when it is partly checked, or unclear. */
export function checkedAt(place: KnownPlace, view: View): boolean | undefined {
  const state = toggleStateAt(place, view);
  return state === undefined || state === 'mixed' ? undefined : state !== 'unchecked';
}
