import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { holdsCentre, inLines, median, overlapX } from '../../desktop/spans.ts';
import { saysStored, showsBusy } from '../../values/wording.ts';
import type { Element, Role } from '../element.ts';
import { isInPopup } from '../layers.ts';
import { windowOf } from '../view.ts';
import type { View } from '../view.ts';
import { backgroundOf, isHeading, isLink } from './appearance.ts';
import { phrasesOf, phrasesWithin, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';
import { tabsOf } from './tabs.ts';

/** A selected entry's background differs from its neighbours' by more grey levels than a table's stripes do. */
const SELECTION_LEVELS = 24;

export function isSelected(
  { scene }: View,
  words: FrameBox,
  role: Role,
  parent: Element | undefined,
): boolean | undefined {
  if (role === 'tab') return tabsOf(scene).find(({ phrase }) => holdsCentre(phrase.box, words))?.selected;
  const list = parent?.role === 'row' ? parent.parent : parent;
  if (!list || !['list-item', 'tree-node', 'cell'].includes(role)) return undefined;
  const usual = median(phrasesWithin(scene, list.box).map(({ box }) => backgroundOf(scene, box))) ?? 0;
  return Math.abs(backgroundOf(scene, words) - usual) > SELECTION_LEVELS;
}

/** Short titles along the top of the window, from its left edge on. */
const menuBarOf = oncePer((view: View): readonly Phrase[] => {
  const { scene } = view;
  const unit = unitOf(scene);
  const window = windowOf(view);
  const isBar = (line: readonly Phrase[]) =>
    line.length > 1 &&
    line[0]!.box.x - window.x < 2 * unit &&
    line.every(
      ({ text, box }, at) =>
        /^\p{Lu}\p{L}+$/u.test(text) && (at === 0 || overlapX(box, line[at - 1]!.box) > -2.5 * unit),
    );
  const top = phrasesOf(scene).filter(({ box }) => box.y - window.y < (view.captionHeight ?? 2.5 * unit) + 2 * unit);
  return inLines(top).find(isBar) ?? [];
});

/** What some words are, from the box and the container that they stand in. */
export function roleOfText(
  view: View,
  { text, box }: Pick<Phrase, 'text' | 'box'>,
  button: FrameBox | undefined,
  parent: Element | undefined,
): Role {
  const { scene } = view;
  const isAmong = (phrases: readonly Phrase[]) => phrases.some((phrase) => holdsCentre(phrase.box, box));
  if (isAmong(tabsOf(scene).map(({ phrase }) => phrase))) return 'tab';
  if (parent?.role === 'table') return 'header';
  if (button) return 'button';
  if (isAmong(menuBarOf(view))) return 'menu-item';
  if (parent?.role === 'list') return isInPopup(view, box) && !parent.parent ? 'menu-item' : 'list-item';
  if (parent?.role === 'tree') return 'tree-node';
  if (parent?.role !== 'row' && (saysStored(text) || showsBusy(text))) return 'message';
  if (isLink(scene, box) && !isHeading(scene, { text, box })) return 'link';
  return parent?.role === 'row' ? 'cell' : 'text';
}
