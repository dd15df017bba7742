import { bottomOf, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, middleX, overlapX } from '../../desktop/spans.ts';
import { inkIn, medianLevel } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Control, Scene } from '../../sight/scene.ts';
import type { Label } from '../element.ts';
import { layerOf } from '../layers.ts';
import { names, spelt } from '../text/names.ts';
import { unitOf } from '../text/phrases.ts';
import type { View } from '../view.ts';
import { formOf } from './form.ts';

/** Anything drawn with more contrast than this may be a label that was not read, or an icon. */
const MAX_BLANK_CONTRAST = 30;

/** A field with this label, then the fields stacked under it that have none, as the lines of an address are. */
export function linesFrom(view: View, first: Control, label: FrameBox): Control[] {
  const { scene } = view;
  const { fields, settled } = formOf(scene);
  const { luma } = pageOf(scene);
  const inLayer = (box: FrameBox) => layerOf(view, box) === layerOf(view, first.box);
  const isLabelled = (field: Control) => {
    const beside = { ...label, y: field.box.y, height: field.box.height };
    return (
      settled.some((claim) => claim.field === field && inLayer(claim.label.box)) ||
      (areLevel(label, first.box) && inkIn(luma, beside, medianLevel(luma, beside)).contrast > MAX_BLANK_CONTRAST)
    );
  };
  // A row of a table is named by what it holds, never by its number.
  const isInTable = (field: Control) =>
    field.cell ||
    fields.some(
      ({ box }) =>
        box !== field.box && inLayer(box) && areLevel(box, field.box) && overlapX(box, field.box) > -2 * unitOf(scene),
    );
  const follows = (above: FrameBox, { box }: Control) =>
    [box.x - above.x, box.width - above.width, box.height - above.height].every((off) => Math.abs(off) <= 4) &&
    box.y > bottomOf(above) - 4 &&
    box.y < bottomOf(above) + above.height * 0.7;
  const lines = [first];
  for (let above = first.box; ;) {
    const next = fields.find((field) => follows(above, field));
    if (!next || isLabelled(next) || isInTable(next)) return lines;
    lines.push(next);
    above = next.box;
  }
}

/** "Address line 2" for a further line of a labelled field. */
export function lineLabel(view: View, line: Control): Label | undefined {
  for (const { field, label } of formOf(view.scene).settled) {
    const index =
      overlapX(field.box, line.box) > 0 && names(label) ? linesFrom(view, field, label.box).indexOf(line) : -1;
    if (index > 0) return { text: `${spelt(label)} line ${index + 1}` };
  }
  return undefined;
}

/** A field and the small unlabelled ones that follow it in its row, as the parts of a sort code do. */
export function boxesInRow(scene: Scene, first: FrameBox): FrameBox[] {
  const { fields, settled } = formOf(scene);
  const unit = unitOf(scene);
  const follows = (last: FrameBox, field: Control) =>
    !field.cell &&
    Math.abs(field.box.y - last.y) <= 2 &&
    Math.abs(field.box.height - last.height) <= 2 &&
    field.box.x > middleX(last) &&
    field.box.x - rightOf(last) < 3 * unit &&
    !settled.some((claim) => claim.field === field && claim.label.box.x > middleX(last));
  const boxes = [first];
  for (let next; boxes.at(-1)!.width < 10 * unit && (next = fields.find((field) => follows(boxes.at(-1)!, field)));)
    boxes.push(next.box);
  return boxes;
}
