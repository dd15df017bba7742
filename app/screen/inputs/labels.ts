import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre, inReadingOrder, middleX, overlapX } from '../../desktop/spans.ts';
import type { Control, Scene } from '../../sight/scene.ts';
import { phrasesOfRow, rowAround } from '../tables/rows.ts';
import { isPlaceholder } from '../text/appearance.ts';
import { continues, isWorded, phraseOf, phrasesWithin } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { formOf, labelsToggle } from './form.ts';
import type { Claim } from './form.ts';
import { floatingLabel, restingLabel } from './inner-labels.ts';

/** A label with its other lines. */
function wrapped(scene: Scene, { label, field, side }: Claim): Phrase {
  const others = formOf(scene).claims.filter(
    (claim) => claim.field === field && claim.side === side && side === 'left' && claim.label !== label,
  );
  const lines = inReadingOrder([
    label,
    ...others.map((claim) => claim.label).filter(({ box }) => !isPlaceholder(scene, box)),
  ]);
  const flows = lines.every((line, i) => i === 0 || continues(scene, lines[i - 1]!.box, line.box));
  return flows && lines.length > 1
    ? phraseOf(
        lines.flatMap(({ words }) => words),
        lines.every(({ sure }) => sure),
      )
    : label;
}

/** Never its value: a field is named by a label beside it, a floating label or a placeholder. */
export function labelOfField(scene: Scene, field: Control): Phrase | undefined {
  const { settled, claims } = formOf(scene);
  const owner = settled.find((claim) => claim.field === field);
  // The nearest line may be a hint, with the real label above it.
  const upper = claims.find(
    ({ label, side, field: other }) =>
      other === field &&
      side === owner?.side &&
      label.box.y < owner.label.box.y &&
      overlapX(label.box, owner.label.box) > 0 &&
      isPlaceholder(scene, owner.label.box),
  );
  const hint = phrasesWithin(scene, field.box).find(
    (phrase) => isWorded(phrase) && phrase.text.length > 1 && isPlaceholder(scene, phrase.box),
  );
  if (owner && owner.cost < 2.4) return upper?.label ?? wrapped(scene, owner);
  return floatingLabel(scene, field.box) ?? hint ?? restingLabel(scene, field.box) ?? owner?.label;
}

/** Whether a text is the label of the radio buttons that follow it. */
const headsRadios = (scene: Scene, text: FrameBox): boolean =>
  scene.controls().filter(({ kind, box }) => kind === 'radio' && areLevel(box, text) && box.x > text.x).length > 1;

/** In a table, the text next to a control is its row's data and no label. */
export function isInTable(scene: Scene, box: FrameBox, label: Phrase): boolean {
  const isFree = (phrase: Phrase): boolean =>
    !formOf(scene).settled.some(
      (claim) => !claim.field.cell && (claim.label === phrase || holdsCentre(claim.field.box, phrase.box)),
    ) &&
    !holdsCentre(box, phrase.box) &&
    !labelsToggle(scene, phrase.box) &&
    !headsRadios(scene, phrase.box);
  const stacked = scene
    .controls()
    .filter((other) => Math.abs(middleX(other.box) - middleX(box)) < 3 && Math.abs(other.box.width - box.width) < 3);
  // In a form, the other fields of a column have labels over them too.
  const isLabelledAlike = (other: Control): boolean =>
    formOf(scene).settled.some((claim) => claim.field === other && other.box !== box && claim.side === 'above');
  if (!areLevel(label.box, box) && stacked.some(isLabelledAlike)) return false;
  const free = phrasesOfRow(scene, rowAround(scene, box)).filter((phrase) => phrase !== label && isFree(phrase));
  return (
    stacked.length > 1 &&
    !label.text.endsWith(':') &&
    (free.length > 0 || /\d{3}/.test(label.text) || !areLevel(label.box, box)) &&
    (areLevel(label.box, box) || free.length > 0)
  );
}
