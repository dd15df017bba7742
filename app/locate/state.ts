import { grow, rightOf } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { clip, medianLevel } from '../sight/luma.ts';
import { marksIn } from '../sight/marks.ts';
import { pageOf } from '../sight/page.ts';
import type { Control, Scene } from '../sight/scene.ts';
import { areLevel, holdsCentre, inLines, middleY, overlapX, shareIn, unionOf } from '../sight/spans.ts';
import type { TextLine, Word } from '../sight/text/reading.ts';
import { markOfToggle, toggleIn } from '../sight/toggles.ts';
import { endsInEllipsis, exactly, hasUnreadLetter } from '../values/reading.ts';
import type { Reading } from '../values/reading.ts';
import { labelOfToggle, togglesIn } from './checkboxes.ts';
import { fitAt, isSizedToFit, textInTree } from './cut-off.ts';
import { floatingLabel } from './fields.ts';
import { isHint, isPlaceholder, isToggle } from './looks.ts';
import { isWorded, phraseOf, phrasesIn, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';
import type { Place, View } from './place.ts';
import { isFieldNode, shownNodes } from './tree-spots.ts';

export interface Shown extends Reading {
  /** Dots or stars stand for the characters. */
  readonly masked: boolean;
  /** Faint text that was taken for a hint, and left out of `text`. */
  readonly placeholder?: string;
}

type Located = Pick<Place, 'box' | 'label' | 'node'>;

/** The place may come from an earlier frame, so its element is looked up again. */
const nodeNow = ({ node }: Located, view: View): Place['node'] =>
  node && shownNodes(view).find((shown) => shown.node.handle === node.handle)?.node;

const drawnAs = (scene: Scene, box: FrameBox): Control | undefined =>
  scene
    .controls()
    .find((control) => !isToggle(control) && shareIn(box, control.box) > 0.6 && shareIn(control.box, box) > 0.6);

function cutTo(word: Word, box: FrameBox): Word[] {
  const characters = word.characters.filter((character) => holdsCentre(box, character.box));
  if (characters.length === word.characters.length) return [word];
  const [first, last] = [characters[0], characters.at(-1)];
  if (!first || !last) return [];
  const text = characters.map((character) => character.text).join('');
  return [{ text, characters, box: { ...word.box, x: first.box.x, width: rightOf(last.box) - first.box.x } }];
}

function phrasesCutTo(scene: Scene, lines: readonly TextLine[], box: FrameBox): Phrase[] {
  const near = lines.filter((line) => shareIn(box, line.box) > 0);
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

/** What a field, dropdown, cell or text shows now. A placeholder counts as empty. */
export async function textAt(place: Located, view: View): Promise<Shown> {
  const { scene } = view;
  const node = nodeNow(place, view);
  if (node?.value !== undefined && isFieldNode(node) && !node.password)
    return { text: node.value, sure: true, masked: false, truncated: false };

  const field = drawnAs(scene, place.box);
  const box = field?.arrows ? { ...place.box, width: field.arrows.x - place.box.x - 1 } : place.box;
  let phrases = phrasesCutTo(scene, scene.lines, box);
  const region = clip(scene.bitmap, field ? grow(box, -2) : grow(box, 4));
  if (region && phrases.some(({ sure }) => !sure)) {
    const closer = phrasesCutTo(scene, await scene.closer(2, region), box);
    if (closer.length > 0 && closer.every(({ sure }) => sure)) phrases = closer;
  }
  const isInput = field !== undefined && !field.cell;
  if (isInput && phrases.length === 0) phrases = phrasesCutTo(scene, await readInside(scene, box), box);
  const named = place.label;
  const floating = isInput && phrases.length > 1 ? floatingLabel(scene, box) : undefined;
  // In a field with a label outside it, a dark first line is text.
  const label = floating && (!named || holdsCentre(box, named) || isHint(scene, floating.box)) ? floating : undefined;
  const isLabel = (words: FrameBox): boolean =>
    (isInput &&
      named !== undefined &&
      Math.abs(named.x - words.x) <= 1 &&
      Math.abs(named.width - words.width) <= 1 &&
      shareIn(named, words) > 0.8 &&
      isHint(scene, words)) ||
    (label !== undefined && holdsCentre(label.box, words)) ||
    (isInput && !field.underlined && middleY(words) < field.box.y + unitOf(scene) * 0.4);
  // The corner of a spinner's button may be read as a point or a dash.
  const isScrap = (phrase: Phrase): boolean =>
    isInput && !isWorded(phrase) && phrases.some((other) => isWorded(other) && !areLevel(other.box, phrase.box));
  const value = phrases.filter((phrase) => !isLabel(phrase.box) && !isScrap(phrase));
  const text = joined(value);
  const masked = (node?.password ?? false) || /^[•●*·]{2,}\|?$|^[•●]$/.test(text.replaceAll(' ', ''));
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
  const truncated = value.length > 0 && (hasEllipsis(text) || isCutOff(scene, value, field && box));
  const isPartRead = !masked && (truncated || hasUnreadLetter(text));
  const whole = isPartRead ? textInTree(view, { text, box: unionOf(value.map((phrase) => phrase.box)) }) : undefined;
  if (whole !== undefined) return { ...exactly(whole), masked };
  return { text, sure: value.every(({ sure }) => sure), masked, truncated };
}

/** A field scrolls its text, so one that is nearly full may hold more, sideways or down. */
function isCutOff(scene: Scene, value: readonly Phrase[], field: FrameBox | undefined): boolean {
  const unit = unitOf(scene);
  const written = unionOf(value.map(({ box }) => box));
  if (field) {
    const widest = Math.max(...value.map(({ box }) => box.width));
    return field.width - widest < unit * 2.2 || (inLines(value).length > 1 && field.height - written.height < unit);
  }
  const fit = fitAt(scene, written);
  return fit === 'cut' || (fit === 'full' && !isSizedToFit(scene, written));
}

/** A disabled field's value is faint too, but its fill is not that of the fields around it. */
function isReadOnly(scene: Scene, field: Control): boolean {
  const { luma } = pageOf(scene);
  const fillOf = ({ box }: Control): number =>
    luma.data[Math.floor(box.y + 4) * luma.width + Math.floor(box.x + box.width / 2)] ?? 0;
  const peers = scene
    .controls()
    .filter((other) => other !== field && other.kind === 'box' && Math.abs(other.box.height - field.box.height) <= 2);
  return (
    fillOf(field) < 252 &&
    peers.some((other) => fillOf(other) >= 252) &&
    !peers.some((other) => Math.abs(fillOf(other) - fillOf(field)) <= 1 && other.box.x === field.box.x)
  );
}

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
export function toggleStateAt(place: Located, view: View): ToggleState | undefined {
  const { scene } = view;
  const node = nodeNow(place, view);
  if (node?.mixed) return 'mixed';
  if (node?.checked !== undefined) return node.checked ? 'checked' : 'unchecked';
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

/** Whether it is on. Undefined when it is partly checked, or not plain. */
export function checkedAt(place: Located, view: View): boolean | undefined {
  const state = toggleStateAt(place, view);
  return state === undefined || state === 'mixed' ? undefined : state !== 'unchecked';
}
