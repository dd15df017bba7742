import { areaOf } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { lazy, oncePer } from '../desktop/once.ts';
import { holdsCentre, inLines, shareIn } from '../desktop/spans.ts';
import type { Scene } from '../sight/scene.ts';
import { buttonAround } from './boxes.ts';
import { plainElement } from './element.ts';
import type { Element, Role } from './element.ts';
import { formOf, labelsToggle } from './inputs/form.ts';
import { layerOf, layersOf } from './layers.ts';
import { MIN_ROWS } from './tables/lists.ts';
import { tablesOf } from './tables/tables.ts';
import { entriesOf } from './text/outline.ts';
import { unitOf } from './text/phrases.ts';
import type { Phrase } from './text/phrases.ts';
import type { View } from './view.ts';

/** In text heights: the least indent of a tree's child. */
const MIN_INDENT = 0.7;

/** A frame, or a popup, that holds one column of short entries. */
function roleOfFrame(scene: Scene, frame: FrameBox): 'list' | 'tree' | undefined {
  const lines = inLines(entriesOf(scene).filter(({ box }) => holdsCentre(frame, box)));
  const isEntry = ({ text, words }: Phrase) => words.length <= 6 && !/\p{Ll}[.!?:]$/u.test(text);
  const holdsControls = formOf(scene).settled.some(
    ({ field }) => field.box !== frame && shareIn(frame, field.box) > 0.9,
  );
  if (lines.length < MIN_ROWS || holdsControls || !lines.every((line) => line.length <= 2 && isEntry(line[0]!)))
    return undefined;
  if (lines.some((line) => labelsToggle(scene, line[0]!.box) || buttonAround(scene, line[0]!.box))) return undefined;
  const starts = lines.map((line) => line[0]!.box.x);
  return Math.max(...starts) - Math.min(...starts) > MIN_INDENT * unitOf(scene) ? 'tree' : 'list';
}

/** What holds other elements: dialogs, tables and their rows, lists and trees. The smallest come first. */
export const containersOf = oncePer((view: View): readonly Element[] => {
  const { scene } = view;
  const overlays = layersOf(view).map(({ box }) => box);
  const container = (role: Role, box: FrameBox): Element =>
    lazy(plainElement(role, box, layerOf(view, box)), { parent: () => parentOf(view, box) });
  const tables = tablesOf(scene);
  const frames = scene
    .controls()
    .filter(({ box, cell }) => !cell && box.height > 4 * unitOf(scene))
    .map(({ box }) => box)
    .filter(
      (box) =>
        !tables.some((table) => holdsCentre(box, table.box)) &&
        !overlays.some((overlay) => shareIn(box, overlay) > 0.8),
    );
  return [
    ...tables.flatMap(({ box, rows }) => [container('table', box), ...rows.map((row) => container('row', row))]),
    ...frames.flatMap((box) => [roleOfFrame(scene, box) ?? []].flat().map((role) => container(role, box))),
    ...overlays.map((box) => container(roleOfFrame(scene, box) ? 'list' : 'dialog', box)),
  ].sort((a, b) => areaOf(a.box) - areaOf(b.box));
});

export const parentOf = (view: View, box: FrameBox): Element | undefined =>
  containersOf(view).find(
    (other) => other.layer === layerOf(view, box) && areaOf(other.box) > areaOf(box) && holdsCentre(other.box, box),
  );
