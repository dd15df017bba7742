import { bottomOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, inLines, least, overlapX, overlapY, shareIn } from '../../desktop/spans.ts';
import type { Control, Scene } from '../../sight/scene.ts';
import { boxesAround, isAmongHeadings, isButton, hasInputFill } from '../boxes.ts';
import type { Element } from '../element.ts';
import { layerOf } from '../layers.ts';
import { areAligned } from '../tables/rows.ts';
import { contrastOf, isHeading, isHint } from '../text/appearance.ts';
import { isWorded, phrasesWithin, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import type { View } from '../view.ts';
import { formOf } from './form.ts';
import type { Claim } from './form.ts';
import { fieldElement, toggleElement } from './inputs.ts';
import { floatingLabel, restingLabel } from './inner-labels.ts';
import { linesFrom } from './lines.ts';
import { besideCaption, labelOfToggle, togglesIn } from './toggles.ts';

/** How much dearer than the field's own label a second label's claim may be. */
const SHARED_FIELD_MARGIN = 0.7;
/** In grey levels. */
const MIN_LINE_CONTRAST = 60;

/** Some words, and the phrase that they are all or a part of. */
export interface Words {
  readonly box: FrameBox;
  readonly text: string;
  readonly phrase: Phrase;
}

export interface Pairing {
  readonly input: Element;
  /** 0 for the input's own label, 1 for a placeholder or a second label, 2 for what the input now shows. */
  readonly rank: number;
}

/** A filled field has a line along its bottom, which a row or a card of the same fill has not. */
function hasBottomLine(scene: Scene, box: FrameBox): boolean {
  const edge = (y: number) => contrastOf(scene, { ...box, x: box.x + box.width / 2, y: y - 2, width: 4, height: 4 });
  return edge(bottomOf(box) - 1) > MIN_LINE_CONTRAST && edge(bottomOf(box) - 1) > 2 * edge(box.y + 1);
}

function rankInside(scene: Scene, words: Words, field: Control): number | undefined {
  const { fields, settled } = formOf(scene);
  if (field.cell || words.phrase.box.x - field.box.x > 4.5 * unitOf(scene)) return undefined;
  if (!fields.includes(field) || isButton(scene, field) || isAmongHeadings(scene, field)) return undefined;
  if (inLines(phrasesWithin(scene, field.box).filter(isWorded)).length > 2) return undefined;
  const owner = settled.find((claim) => claim.field === field);
  const floats = floatingLabel(scene, field.box)?.box === words.phrase.box;
  const rests = restingLabel(scene, field.box)?.box === words.phrase.box;
  if (isHint(scene, words.box) || floats || (rests && !owner)) return owner && owner.cost < 2 && !floats ? 1 : 0;
  if (field.kind === 'dropdown') return 2;
  // Dark words in a box are its value, or a heading over a rule, unless nothing else could name it.
  const wide = field.box.width > scene.bitmap.width * 0.9 && !hasInputFill(scene, field.box);
  const roomy =
    rightOf(field.box) - rightOf(words.phrase.box) > 3 * unitOf(scene) &&
    (field.underlined || hasInputFill(scene, field.box) || hasBottomLine(scene, field.box));
  return owner || wide || !roomy || isHeading(scene, words.phrase) ? undefined : 2;
}

/** The field that some words name, or why they name none. */
export function fieldNamedBy(view: View, words: Words): Pairing | string {
  const { scene } = view;
  const { claims, settled } = formOf(scene);
  const pairing = (field: Control, rank: number): Pairing => ({ input: fieldElement(view, field), rank });
  const isMine = ({ label, field, side }: Claim): boolean =>
    (side !== 'left' || shareIn(field.box, words.box) < 0.15) &&
    (holdsCentre(grow(words.phrase.box, 2), label.box) || shareIn(label.box, words.box) > 0.6) &&
    layerOf(view, field.box) === layerOf(view, words.box);
  const around = boxesAround(scene, words.box);
  const rank = around[0] && rankInside(scene, words, around[0]);
  const inside = around[0] && rank !== undefined ? pairing(around[0], rank) : undefined;
  if (inside?.rank === 0) return inside;
  const own = settled.find(isMine);
  // Words in a box of their own may be a column's heading.
  const boxed = around.some(
    ({ box, underlined }) => !underlined && box.height < 3 * unitOf(scene) && !holdsCentre(box, own?.field.box ?? box),
  );
  if (own) return pairing(own.field, boxed && !words.text.endsWith(':') ? 1 : 0);
  const ownerOf = (claim: Claim): Claim | undefined => settled.find(({ field }) => field === claim.field);
  const shared = claims.find(
    (claim) => isMine(claim) && claim.cost <= (ownerOf(claim)?.cost ?? Infinity) + SHARED_FIELD_MARGIN,
  );
  if (shared) {
    const owner = ownerOf(shared);
    const stacked = owner?.side === shared.side && overlapX(owner.label.box, shared.label.box) > 0;
    return pairing(shared.field, stacked && !isHeading(scene, words.phrase) ? 0 : 1);
  }
  if (inside) return inside;
  const taken = claims.filter(isMine).map(ownerOf)[0];
  return taken
    ? `The box next to it belongs to "${taken.label.text}".`
    : 'No input box is drawn beside it, below it or around it.';
}

/** The checkbox, radio button or switch that some words name. */
export function toggleNamedBy(view: View, words: Words): Pairing | undefined {
  const { scene } = view;
  const { box } = words.phrase;
  const toggles = togglesIn(scene);
  const mine = toggles.filter((toggle) => {
    const label = overlapY(grow(toggle, 0, 2 * toggle.height), box) > 0 ? labelOfToggle(scene, toggle) : undefined;
    return label !== undefined && (shareIn(grow(box, 2), label.box) > 0.8 || shareIn(label.box, words.box) > 0.8);
  });
  const toggle = least(mine, ({ x }) => Math.abs(x - box.x)) ?? besideCaption(scene, words.phrase, toggles);
  const control = scene.controls().find((other) => other.box === toggle);
  return control && { input: toggleElement(view, control), rank: mine.length > 0 ? 0 : 1 };
}

/** The field in this box, then the fields stacked under it that have no label, as the lines of an address are. */
export function linesOfField(view: View, box: FrameBox, label: FrameBox): Element[] {
  const first = formOf(view.scene).fields.find((field) => field.box === box);
  return first ? linesFrom(view, first, label).map((line) => fieldElement(view, line)) : [];
}

/** Whether a text is alone in a field that has no others like it above or below, such as the search box over a table. */
export function isInLoneField(scene: Scene, text: FrameBox, row: FrameBox): boolean {
  const [around] = boxesAround(scene, text);
  if (
    !around ||
    around.cell ||
    !formOf(scene).fields.includes(around) ||
    around.box.width > Math.max(row.width, scene.bitmap.width / 2) * 0.9
  )
    return false;
  if (phrasesWithin(scene, around.box).filter(isWorded).length > 1) return false;
  const isTwin = (other: FrameBox): boolean =>
    other !== around.box &&
    areAligned(other, around.box) &&
    Math.abs(other.width - around.box.width) < 3 &&
    overlapY(other, around.box) > -2 * other.height;
  return !scene.controls().some((other) => isTwin(other.box));
}
