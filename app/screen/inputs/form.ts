import { bottomOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { areLevel, holdsCentre, least, middleX, middleY, overlapX, overlapY, shareIn } from '../../desktop/spans.ts';
import { levelAround, medianLevel } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Control, Scene, Terminal } from '../../sight/scene.ts';
import { boxesAround, isAmongHeadings, isBackgroundOf, isButton, hasInputFill, isToggle } from '../boxes.ts';
import { areOnOnePanel } from '../layers.ts';
import { terminalFieldAt } from '../terminal.ts';
import { isHeading, isHint } from '../text/appearance.ts';
import { continues, isWorded, phrasesOf, phrasesWithin, ruledApart, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { restingLabel } from './inner-labels.ts';
import { isPrefixBox } from './parts.ts';
import { holdsOthers, standsAmongFields, takesText } from './takes-text.ts';

/** A label's claim to a field. The lower the cost, the more plainly they belong together. */
export interface Claim {
  readonly label: Phrase;
  readonly field: Control;
  readonly side: 'left' | 'above' | 'border';
  readonly cost: number;
}

export interface Form {
  readonly fields: readonly Control[];
  readonly claims: readonly Claim[];
  /** At most one to a field and one to a label. */
  readonly settled: readonly Claim[];
}

const FARTHEST_LEFT = 60;
const isAside = ({ text }: Phrase): boolean => !isWorded({ text }) || /^[iIl?]$|^\(.*\)$|^[-+\d.,:/ ]{5,}$/.test(text);
const endsInColon = ({ text }: Phrase): boolean => /:[ *]*$/.test(text);

const namesItself = (scene: Scene, { box }: Control): boolean =>
  phrasesWithin(scene, box).some((inside) => isWorded(inside) && isHint(scene, inside.box)) ||
  restingLabel(scene, box) !== undefined;

/** Text in a button or in another field labels nothing; text in a cell or a tag that touches the field may. */
function standsFree(scene: Scene, label: Phrase, field: Control): boolean {
  const own = boxesAround(scene, label.box).find(({ box }) => shareIn(grow(box, 3), field.box) < 0.9);
  if (!own || isBackgroundOf(scene, own, label.box)) return true;
  // A line may lead from a label to its field, but one like the field's own is another field.
  if (own.underlined) return !(field.underlined && (!areLevel(own.box, field.box) || isHint(scene, label.box)));
  const { luma, unit } = pageOf(scene);
  if (own.kind !== 'box') return false;
  const fieldCell = field.cell
    ? field
    : (boxesAround(scene, field.box).find((other) => other !== field && other.cell) ?? field);
  const touches = overlapX(own.box, fieldCell.box) > -unit * 0.4 && overlapY(own.box, fieldCell.box) > -unit * 0.4;
  if (!touches) return own.box.height > 5 * unit && overlapX(own.box, field.box) > -2 * unit && holdsOthers(scene, own);
  return fieldCell !== field || Math.abs(medianLevel(luma, own.box) - medianLevel(luma, field.box)) > 4;
}

export function labelsToggle(scene: Scene, box: FrameBox): boolean {
  const near = (toggle: FrameBox): boolean =>
    areLevel(toggle, box) && toggle.x < box.x && box.x - rightOf(toggle) < 1.5 * unitOf(scene);
  return scene.controls().some((control) => isToggle(control) && near(control.box));
}

function claimsFromLeft(scene: Scene, field: Control, labels: readonly Phrase[]): Claim[] {
  const unit = unitOf(scene);
  const { box } = field;
  const offLevel = (text: FrameBox): number =>
    Math.min(Math.abs(middleY(text) - middleY(box)), Math.max(0, Math.abs(middleY(text) - box.y - unit) - unit * 0.4)) /
    unit;
  const beside = labels.filter(
    ({ box: text }) =>
      rightOf(text) <= box.x + 3 &&
      overlapY(grow(box, 0, unit * 0.2), text) > text.height * 0.45 &&
      (offLevel(text) < 1.3 || box.height > 4 * unit),
  );
  const nearest = least(beside, ({ box: text }) => (box.x - rightOf(text)) / unit + offLevel(text));
  if (!nearest) return [];
  // Each line of a wrapped label, or a label and the hint under it.
  return beside
    .filter((label) => overlapX(label.box, nearest.box) > 0)
    .flatMap((label) => {
      const gap = (box.x - rightOf(label.box)) / unit;
      const between = (other: Control): boolean =>
        other !== field &&
        other.box.x >= rightOf(label.box) - 2 &&
        rightOf(other.box) <= box.x + 4 &&
        areLevel(other.box, label.box) &&
        !(
          other.box.width < 4 * unit &&
          box.x - rightOf(other.box) < 3 &&
          !(hasInputFill(scene, other.box) && takesText(scene, other))
        );
      if (gap > FARTHEST_LEFT || scene.controls().some(between) || !standsFree(scene, label, field)) return [];
      const { luma } = pageOf(scene);
      // It stands on another panel, such as a sidebar.
      if (
        gap > 2 &&
        Math.abs(
          levelAround(luma, label.box) - medianLevel(luma, { ...label.box, x: box.x - unit * 1.6, width: unit }),
        ) > 48
      )
        return [];
      if (gap > 8 && (labelsToggle(scene, label.box) || (isHeading(scene, label) && offLevel(label.box) > 0.3)))
        return [];
      const doubts =
        (labelsToggle(scene, label.box) ? 1.5 : 0) + (field.cell ? 1 : 0) + (isHeading(scene, label) ? 0.6 : 0);
      const cost = 1 + gap * 0.05 + Math.min(offLevel(label.box), 2) * 0.8 + doubts - (endsInColon(label) ? 0.5 : 0);
      return [{ label, field, side: 'left' as const, cost }];
    });
}

/** A small box under a sentence, filled by one word, is a message's button whose focus ring spoils its outline. */
const isAnswerTo = (scene: Scene, { text }: Phrase, box: FrameBox): boolean =>
  /\s\S+\s.*[.?!]$/.test(text) &&
  phrasesWithin(scene, box).some((inside) => /^\p{L}+$/u.test(inside.text) && inside.box.width > box.width / 2);

function claimsFromAbove(scene: Scene, field: Control, labels: readonly Phrase[]): Claim[] {
  const unit = unitOf(scene);
  const { box } = field;
  const offLine = (text: FrameBox): number =>
    Math.min(
      Math.abs(text.x - box.x),
      Math.abs(middleX(text) - middleX(box)) + unit * 0.5,
      Math.abs(rightOf(text) - rightOf(box)) + unit,
    ) / unit;
  const over = labels.filter(
    ({ box: text }) => bottomOf(text) <= box.y + unit * 0.3 && overlapX(text, box) > 0 && offLine(text) < 2.2,
  );
  const nearest = least(over, ({ box: text }) => box.y - bottomOf(text) + offLine(text) * unit * 0.5);
  // Beside a tall field, a grid leaves more room under the label.
  const farthest = nearest && offLine(nearest.box) < 0.3 && !isHeading(scene, nearest) ? 4 : 2.4;
  if (!nearest || box.y - bottomOf(nearest.box) > farthest * unit || field.cell) return [];
  const hasCaption = phrasesWithin(scene, box).some(({ text }) => /\p{Ll}{3}/u.test(text));
  if (isButton(scene, field) && !standsAmongFields(scene, field, hasCaption)) return [];
  if (isAnswerTo(scene, nearest, box)) return [];
  const between = (other: Control): boolean =>
    other !== field &&
    overlapX(other.box, nearest.box) > 0 &&
    other.box.y >= bottomOf(nearest.box) &&
    bottomOf(other.box) <= box.y + 3;
  if (scene.controls().some(between) || !standsFree(scene, nearest, field) || labelsToggle(scene, nearest.box))
    return [];
  const [heads] = boxesAround(scene, nearest.box);
  const isBoxed = heads && !heads.underlined && !isBackgroundOf(scene, heads, nearest.box);
  if (isBoxed && heads.box.height < 3 * unit && !holdsCentre(heads.box, box)) return [];
  const gap = Math.max(0, box.y - bottomOf(nearest.box)) / unit;
  if (isHeading(scene, nearest) && (namesItself(scene, field) || field.underlined)) return [];
  // A label over a field begins where the field does. What stands over its middle or its end is something else.
  if (nearest.box.x - box.x > 4 * unit && namesItself(scene, field)) return [];
  const hintOfAnother = scene
    .controls()
    .some(
      (other) =>
        overlapX(other.box, nearest.box) > 0 &&
        Math.abs(nearest.box.y - bottomOf(other.box)) < Math.min(gap * 0.8, 0.8) * unit,
    );
  const ruled = ruledApart(scene, nearest.box, grow(box, 0, -unit * 0.3));
  const headsColumn = phrasesWithin(scene, box).some(isWorded) && isAmongHeadings(scene, field);
  const doubts = (hintOfAnother || headsColumn ? 1.5 : 0) + (isHeading(scene, nearest) ? 0.8 : 0) + (ruled ? 0.6 : 0);
  const cost = 1 + gap * 0.5 + offLine(nearest.box) * 0.4 + doubts - (endsInColon(nearest) ? 0.3 : 0);
  const upper = over.find(
    (label) => label.box.y < nearest.box.y && continues(scene, grow(label.box, 0, unit * 0.2), nearest.box),
  );
  const claims: Claim[] = [{ label: nearest, field, side: 'above', cost }];
  // The nearest line may be only a hint under the label.
  if (upper && standsFree(scene, upper, field) && (!isHeading(scene, upper) || isHint(scene, nearest.box)))
    claims.push({ label: upper, field, side: 'above', cost: cost + 0.5 });
  return claims;
}

function claimsOnBorder(scene: Scene, field: Control, labels: readonly Phrase[]): Claim[] {
  const { box } = field;
  const straddles = ({ box: text }: Phrase): boolean =>
    text.y < box.y &&
    bottomOf(text) > box.y + 2 &&
    text.x > box.x &&
    text.x - box.x < 3 * unitOf(scene) &&
    !holdsCentre(grow(box, 0, -4), text);
  return field.underlined ? [] : labels.filter(straddles).map((label) => ({ label, field, side: 'border', cost: 0.3 }));
}

/** In a form whose fields hold their own labels, the one text over its first field is the form's heading. */
function isFormHeading(scene: Scene, claim: Claim, fields: readonly Control[], claims: readonly Claim[]): boolean {
  const { label, field, side } = claim;
  if (side !== 'above' || endsInColon(label)) return false;
  const labelledFromAbove = (other: Control): boolean =>
    claims.some((each) => each.field === other && each.side === 'above');
  const siblings = fields.filter(
    ({ box, cell }) =>
      !cell &&
      box.y > field.box.y &&
      Math.abs(box.x - field.box.x) <= 2 &&
      Math.abs(box.height - field.box.height) <= 3,
  );
  const [next] = siblings.toSorted((a, b) => a.box.y - b.box.y);
  if (!next || next.box.y - bottomOf(field.box) > 3 * unitOf(scene) || siblings.some(labelledFromAbove)) return false;
  return siblings.length > 1 || [field, next].some((one) => namesItself(scene, one)) || isHeading(scene, label);
}

function formOfTerminal({ fields }: Terminal): Form {
  const claims = fields.flatMap((field): Claim[] => {
    const { label, box } = field;
    return label ? [{ label, field, side: areLevel(label.box, box) ? 'left' : 'above', cost: 1 }] : [];
  });
  return { fields, claims, settled: claims };
}

/** Which text labels which field, over the whole scene: a label cannot take a field that is more plainly another's. */
export const formOf = oncePer((scene: Scene): Form => {
  if (scene.terminal) return formOfTerminal(scene.terminal);
  const fields = scene.controls().filter((control) => takesText(scene, control) && !isPrefixBox(scene, control));
  const labels = phrasesOf(scene).filter((phrase) => !isAside(phrase));
  const all = fields
    .flatMap((field) =>
      [claimsOnBorder, claimsFromLeft, claimsFromAbove].flatMap((claim) => claim(scene, field, labels)),
    )
    .filter(({ label, field }) => areOnOnePanel(scene, label.box, field.box))
    .sort((a, b) => a.cost - b.cost);
  const claims = all.filter((claim) => !isFormHeading(scene, claim, fields, all));
  const settled: Claim[] = [];
  // A checkbox's words label a field too only where nothing else does, as in "Other: ____".
  const isBorrowed = ({ label }: Claim): number => Number(labelsToggle(scene, label.box));
  for (const claim of claims.toSorted((a, b) => isBorrowed(a) - isBorrowed(b))) {
    if (!settled.some(({ field, label }) => field === claim.field || label === claim.label)) settled.push(claim);
  }
  return { fields, claims, settled };
});

/** The boxes of a form's one-line fields, whose content differs from run to run. A table's cells are not among them. */
export const formFieldsOf = (scene: Scene): FrameBox[] =>
  formOf(scene)
    .settled.filter(({ field }) => !field.cell && field.box.height < 4 * unitOf(scene))
    .map(({ field }) => field.box)
    // In a terminal, a message may follow a label just as a value does.
    .filter((box) => terminalFieldAt(scene, box)?.isMarked !== false);
