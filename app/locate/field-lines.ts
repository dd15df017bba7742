import { bottomOf, grow } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { inkIn, medianLevel } from '../sight/luma.ts';
import { pageOf } from '../sight/page.ts';
import type { Control } from '../sight/scene.ts';
import { areLevel, holdsCentre, overlapX } from '../sight/spans.ts';
import { formOf } from './field-labels.ts';
import { fieldsLabelled, pointIn } from './fields.ts';
import { findLabel } from './find-text.ts';
import { labelsOf } from './labels.ts';
import { layerOf } from './looks.ts';
import { unitOf } from './phrases.ts';
import type { View } from './place.ts';
import { Search } from './search.ts';
import type { Limit, Spot } from './search.ts';

const LINE = /^(.+) line (\d+)$/i;
/** Anything drawn with more contrast than this may be a label that was not read, or an icon. */
const MAX_BLANK_CONTRAST = 30;

/** A field with this label, then the fields stacked under it that have none, as the lines of an address are. */
function linesFrom(view: View, first: Control, label: FrameBox): Control[] {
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

/** The fields that a label such as "Address line 3" means, where only the first line has a label: "Address". */
export async function fieldLines({ view, quick }: Search, name: string, limit: Limit): Promise<Spot[]> {
  const [, label, number] = LINE.exec(name) ?? [];
  if (label === undefined) return [];
  const search = new Search(view, quick);
  return fieldsLabelled(search, await findLabel(search, label, 'field'), limit, 'field').flatMap((spot) => {
    const first = formOf(view.scene).fields.find(({ box }) => box === spot.box);
    const lines = first && spot.label && !spot.partial ? linesFrom(view, first, spot.label) : [];
    const line = lines.length > 1 ? lines[Number(number) - 1] : undefined;
    return line ? [{ ...spot, box: line.box, point: pointIn(line), text: name }] : [];
  });
}

/** Such labels for the field in this box. None unless it is a further line of a labelled one. */
export function lineLabels(view: View, box: FrameBox): string[] {
  return formOf(view.scene).settled.flatMap(({ field, label }) => {
    const index = linesFrom(view, field, label.box).findIndex((line) => holdsCentre(grow(line.box, 2), box));
    return index > 0 ? labelsOf(label).map((text) => `${text} line ${index + 1}`) : [];
  });
}
