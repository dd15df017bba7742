import { bottomOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre, inLines, middleX, middleY, shareIn, unionOf } from '../../desktop/spans.ts';
import type { TreeNode } from '../../desktop/tree.ts';
import { clip, levelAround, levelAt } from '../../sight/pixels/luma.ts';
import { marksIn } from '../../sight/shapes/marks.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Control, Scene } from '../../sight/scene.ts';
import type { TextLine, Word } from '../../sight/text/reading.ts';
import { endsInEllipsis, exactly, hasUnreadLetter } from '../../values/reading.ts';
import type { Reading } from '../../values/reading.ts';
import { drawnAs, hasInputFill } from '../boxes.ts';
import { areOnOnePanel, isPartlyCovered } from '../layers.ts';
import { isInTerminal } from '../terminal.ts';
import { isGreyedOut, isHint, isMuted, isPlaceholder, strengthOf } from '../text/appearance.ts';
import { fitAt, isSizedToFit, textInTree } from '../text/cut-off.ts';
import { isWorded, phraseOf, phrasesIn, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { isFieldNode, shownNodes } from '../tree.ts';
import type { View } from '../view.ts';
import { formOf } from './form.ts';
import { floatingLabel } from './inner-labels.ts';
import { withoutParts } from './parts.ts';

export interface Shown extends Reading {
  /** Dots or stars stand for the characters. */
  readonly masked: boolean;
  /** Faint text that was taken for a hint, and left out of `text`. */
  readonly placeholder?: string;
}

/** An element as it was seen, perhaps on an earlier frame. */
export interface KnownPlace {
  readonly box: FrameBox;
  readonly label?: FrameBox;
  readonly node?: TreeNode;
}

export const nodeNow = ({ node }: KnownPlace, view: View): TreeNode | undefined =>
  node && shownNodes(view).find((shown) => shown.node.handle === node.handle)?.node;

function cutTo(word: Word, box: FrameBox): Word[] {
  const characters = word.characters.filter((character) => holdsCentre(box, character.box));
  if (characters.length === word.characters.length) return [word];
  const [first, last] = [characters[0], characters.at(-1)];
  if (!first || !last) return [];
  const text = characters.map((character) => character.text).join('');
  return [{ text, characters, box: { ...word.box, x: first.box.x, width: rightOf(last.box) - first.box.x } }];
}

function phrasesCutTo(scene: Scene, lines: readonly TextLine[], box: FrameBox): Phrase[] {
  // In a terminal, the tails of one row touch the capitals of the next.
  // In a form, those of a label over the field may reach into it.
  const isOwn = (line: FrameBox) => (scene.terminal ? areLevel(box, line) : middleY(line) >= box.y);
  const near = lines.filter((line) => shareIn(box, line.box) > 0 && isOwn(line.box));
  return phrasesIn(near, scene).flatMap(({ words, sure }) => {
    const inside = words.flatMap((word) => cutTo(word, grow(box, 1, 2)));
    return inside.length > 0 && inside.some(({ text }) => text !== '|') ? [phraseOf(inside, sure)] : [];
  });
}

const joined = (phrases: readonly Phrase[]): string =>
  inLines(phrases)
    .map((line) => line.map(({ text }) => text).join(' '))
    .join('\n');

/** Text that touches the field's border or its focus rectangle may be lost in it, and is found with that cut away. */
async function readInside(scene: Scene, field: FrameBox): Promise<readonly TextLine[]> {
  const { luma, unit } = pageOf(scene);
  const isLetter = ({ width, height }: FrameBox): boolean => width >= 4 && height >= unit * 0.6 && width < 6 * unit;
  for (const inside of [grow(field, -2), grow(field, -2, -3)].flatMap((box) => clip(luma, box) ?? [])) {
    const lines = marksIn(luma, inside, 60).some(isLetter) ? await scene.alone?.(inside) : undefined;
    if (lines?.some(isWorded)) return lines.filter(isWorded);
  }
  return [];
}

/** A long path or name may lose its start or its middle instead of its end. */
const hasEllipsis = (text: string): boolean => endsInEllipsis(text) || /…|\.{3}/.test(text);

/** In grey levels: a fill this near to the page's is the same. */
const MAX_FLUSH_LEVELS = 5;

const isMask = (text: string): boolean => /^[•●*·]{2,}\|?$|^[•●]$/.test(text.replaceAll(' ', ''));

function valueInTree(place: KnownPlace, view: View): Shown | undefined {
  const node = nodeNow(place, view);
  return node?.value !== undefined && isFieldNode(node) && !node.password
    ? { ...exactly(node.value), masked: false }
    : undefined;
}

/** The part of a place that holds its value. */
function valueArea(scene: Scene, place: FrameBox): { field?: Control; box: FrameBox } {
  const field = drawnAs(scene, place);
  return { field, box: field?.arrows ? { ...place, width: field.arrows.x - place.x - 1 } : place };
}

/** What a field, dropdown, cell or text shows at first reading. */
export function firstReadingAt(place: KnownPlace, view: View): Shown {
  const { scene } = view;
  return (
    valueInTree(place, view) ??
    valueFrom(place, view, phrasesCutTo(scene, scene.lines, valueArea(scene, place.box).box))
  );
}

/** What it shows after closer looks at whatever was doubtful. A placeholder counts as empty. */
export async function textAt(place: KnownPlace, view: View): Promise<Shown> {
  const { scene } = view;
  const inTree = valueInTree(place, view);
  if (inTree) return inTree;
  const { field, box } = valueArea(scene, place.box);
  let phrases = phrasesCutTo(scene, scene.lines, box);
  const region = clip(scene.bitmap, field ? grow(box, -2) : grow(box, 4));
  if (region && phrases.some(({ sure }) => !sure)) {
    const closer = phrasesCutTo(scene, await scene.closer(2, region), box);
    if (closer.length > 0 && closer.every(({ sure }) => sure)) phrases = closer;
  }
  if (field && !field.cell && phrases.length === 0) phrases = phrasesCutTo(scene, await readInside(scene, box), box);
  return valueFrom(place, view, phrases);
}

/** Whether words are the label that was seen inside the field: still there, or floated up and perhaps lit by the focus. */
function isInnerLabel(scene: Scene, words: FrameBox, named: FrameBox, all: readonly Phrase[]): boolean {
  const hasRisen = middleY(words) < named.y && words.width <= named.width && words.width > 0.6 * named.width;
  if (hasRisen) return Math.abs(named.x - words.x) <= 3;
  const isSame = Math.abs(named.x - words.x) <= 1 && Math.abs(named.width - words.width) <= 1;
  const isOverValue = all.some(({ box }) => box.y > bottomOf(words));
  return (
    isSame && shareIn(named, words) > 0.8 && (isOverValue || isMuted(scene, words) || strengthOf(scene, words) < 0.95)
  );
}

/** The value among the texts in a place, without its label and its placeholder. */
function valueFrom(place: KnownPlace, view: View, phrases: readonly Phrase[]): Shown {
  const { scene } = view;
  const node = nodeNow(place, view);
  const { field, box } = valueArea(scene, place.box);
  if (isInTerminal(scene, box)) {
    const text = joined(phrases);
    return { text, sure: phrases.every(({ sure }) => sure), masked: isMask(text), truncated: false };
  }
  const isInput = field !== undefined && !field.cell;
  const named = place.label;
  const floating = isInput && phrases.length > 1 ? floatingLabel(scene, box) : undefined;
  // In a field with a label outside it, a dark first line is text.
  const label = floating && (!named || holdsCentre(box, named) || isHint(scene, floating.box)) ? floating : undefined;
  const isLabel = (words: FrameBox): boolean =>
    (isInput && named !== undefined && holdsCentre(box, named) && isInnerLabel(scene, words, named, phrases)) ||
    (label !== undefined && holdsCentre(label.box, words)) ||
    (isInput && !field.underlined && middleY(words) < field.box.y + unitOf(scene) * 0.4);
  // The corner of a spinner's button may be read as a point or a dash.
  const isScrap = (phrase: Phrase): boolean =>
    isInput && !isWorded(phrase) && phrases.some((other) => isWorded(other) && !areLevel(other.box, phrase.box));
  const written = phrases.filter((phrase) => !isLabel(phrase.box) && !isScrap(phrase));
  const { value, hasCompletion } =
    isInput && field.kind !== 'dropdown' ? withoutParts(scene, box, written) : { value: written, hasCompletion: false };
  const text = joined(value);
  const masked = (node?.password ?? false) || isMask(text);
  if (
    isInput &&
    !masked &&
    field.kind !== 'dropdown' &&
    value.length > 0 &&
    value.every((phrase) => isPlaceholder(scene, phrase.box)) &&
    !isReadOnly(scene, field)
  ) {
    return { text: '', sure: true, masked, truncated: false, placeholder: text };
  }
  const truncated = value.length > 0 && (hasCompletion || hasEllipsis(text) || isCutOff(view, value, field && box));
  const isPartRead = !masked && (truncated || hasUnreadLetter(text));
  const whole = isPartRead ? textInTree(view, { text, box: unionOf(value.map((phrase) => phrase.box)) }) : undefined;
  if (whole !== undefined) return { ...exactly(whole), masked };
  return { text, sure: value.every(({ sure }) => sure), masked, truncated };
}

/** A field scrolls its text, so one that is nearly full may hold more, sideways or down. */
function isCutOff(view: View, value: readonly Phrase[], field: FrameBox | undefined): boolean {
  const { scene } = view;
  const unit = unitOf(scene);
  const written = unionOf(value.map(({ box }) => box));
  if (isPartlyCovered(view, grow(written, unit * 0.7, -2))) return true;
  if (field) {
    const widest = Math.max(...value.map(({ box }) => box.width));
    return field.width - widest < unit * 2.2 || (inLines(value).length > 1 && field.height - written.height < unit);
  }
  const fit = fitAt(scene, written);
  return fit === 'cut' || (fit === 'full' && !isSizedToFit(scene, written));
}

/** A disabled field's value is faint too, but its fill is the page's, or not that of the fields around it. */
function isReadOnly(scene: Scene, field: Control): boolean {
  const { luma } = pageOf(scene);
  const fillOf = ({ box }: Control): number => levelAt(luma, Math.floor(middleX(box)), Math.floor(box.y + 4));
  const isFlush =
    fillOf(field) < 252 && Math.abs(fillOf(field) - levelAround(luma, grow(field.box, 2))) <= MAX_FLUSH_LEVELS;
  const standsOut = (other: Control) =>
    hasInputFill(scene, other.box) &&
    Math.abs(fillOf(other) - fillOf(field)) > MAX_FLUSH_LEVELS &&
    areOnOnePanel(scene, other.box, field.box);
  const isLabelFaint = formOf(scene).settled.some(
    (claim) => claim.field === field && isGreyedOut(scene, claim.label.box, true),
  );
  if (isFlush && !field.underlined && (isLabelFaint || formOf(scene).fields.some(standsOut))) return true;
  const peers = scene
    .controls()
    .filter((other) => other !== field && other.kind === 'box' && Math.abs(other.box.height - field.box.height) <= 2);
  return (
    fillOf(field) < 252 &&
    peers.some((other) => fillOf(other) >= 252) &&
    !peers.some((other) => Math.abs(fillOf(other) - fillOf(field)) <= 1 && other.box.x === field.box.x)
  );
}
