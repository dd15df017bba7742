import { areaOf, bottomOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { areLevel, holdsCentre, least, median, middleY, overlapX, unionOf } from '../../desktop/spans.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import { rulesOf } from '../../sight/shapes/rules.ts';
import type { Scene } from '../../sight/scene.ts';
import type { Word } from '../../sight/text/reading.ts';
import { endsInEllipsis } from '../../values/reading.ts';
import { looseKey } from '../../values/text.ts';
import { buttonAround } from '../boxes.ts';
import { areAligned } from '../tables/rows.ts';
import { shownNodes } from '../tree.ts';
import type { View } from '../view.ts';
import { isWorded, phraseOf, phrasesOf, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';

/** In text heights: the most that lies between a clipped text and its column's divider, or the next column's text. */
const PADDING = { toDivider: 0.45, toText: 0.85 };
/** In text heights: how far up and down other rows are asked where the columns are. */
const NEARBY = 12;
const MIN_STEM = 3;

/** `cut` is seen to be cut off. `full` leaves no room for another character, so it may have been cut between two. */
export type Fit = 'cut' | 'full' | 'whole';

const wordsOf = oncePer((scene: Scene): readonly Word[] => phrasesOf(scene).flatMap(({ words }) => words));

function otherLines(scene: Scene, box: FrameBox): Phrase[] {
  const reach = NEARBY * unitOf(scene);
  return phrasesOf(scene).filter(
    (other) => isWorded(other) && !areLevel(other.box, box) && Math.abs(other.box.y - box.y) < reach,
  );
}

const startsColumn = (lines: readonly Phrase[], { box }: Word): boolean =>
  lines.some((other) => Math.abs(other.box.x - box.x) <= 2);

/** Whether the word ends where its column does. Text that is set to the right always does, and is left out. */
function endsAtEdge(scene: Scene, phrase: Phrase, word: Word): boolean {
  const page = pageOf(scene);
  const end = rightOf(word.box);
  const lines = otherLines(scene, word.box);
  const isShorter = ({ box }: Phrase) =>
    rightOf(box) < end - 3 && phrase.words.some((own) => own.box.x <= word.box.x && Math.abs(own.box.x - box.x) <= 2);
  if (
    !lines.some(isShorter) ||
    lines.some(({ words }) => words.some(({ box }) => box.x < end && rightOf(box) > end + page.unit))
  )
    return false;
  const next = least(wordsOf(scene), ({ box }) => (areLevel(box, word.box) && box.x >= end ? box.x : Infinity));
  if (next && next.box.x - end <= PADDING.toText * page.unit && startsColumn(lines, next)) return true;
  return (
    word === phrase.words.at(-1) &&
    rulesOf(page).down.some(
      ({ near, from, to }) =>
        near >= end - 1 &&
        near - end <= PADDING.toDivider * page.unit &&
        to - from > page.unit &&
        from < word.box.y &&
        to > word.box.y - NEARBY * page.unit,
    )
  );
}

/** Half a character is read with doubt, or is narrower or wider than the same character elsewhere. */
function endsInBrokenGlyph(scene: Scene, { characters }: Word): boolean {
  const last = characters.at(-1);
  if (!last || last.indistinct) return false;
  if (last.text === '|' || last.probability < (pageOf(scene).noisy ? 0.5 : 0.9)) return true;
  const widths = wordsOf(scene)
    .flatMap((word) => word.characters.slice(0, -1))
    .filter(({ text, box }) => text === last.text && box.height === last.box.height)
    .map(({ box }) => box.width);
  return widths.length > 1 && Math.abs(last.box.width - (median(widths) ?? 0)) >= Math.max(2, last.box.height / 5);
}

/** A whole text keeps clear of the line that ends its cell, and of the window's edge. */
function touchesBorder(scene: Scene, { box }: Word): boolean {
  const end = rightOf(box);
  return (
    end >= scene.bitmap.width - 2 ||
    rulesOf(pageOf(scene)).down.some(
      ({ near, from, to }) => Math.abs(near - end) <= 1 && from < box.y - 2 && to > bottomOf(box) + 2,
    )
  );
}

/** How the text that ends in this word of a phrase fits its place. */
export function fitOf(scene: Scene, phrase: Phrase, word: Word): Fit {
  const after = phrase.words[phrase.words.indexOf(word) + 1];
  if (endsInEllipsis(word.text) || (after && !isWorded(after) && fitOf(scene, phrase, after) === 'cut')) return 'cut';
  const atEdge = endsAtEdge(scene, phrase, word);
  const touches = touchesBorder(scene, word);
  if (!atEdge) return touches && endsInBrokenGlyph(scene, word) ? 'cut' : 'whole';
  // One broken character shows where the column cuts all its texts.
  const alongside = wordsOf(scene).filter(
    ({ box }) =>
      Math.abs(rightOf(box) - rightOf(word.box)) <= 2 && Math.abs(box.y - word.box.y) < NEARBY * unitOf(scene),
  );
  return touches || [word, ...alongside].some((other) => endsInBrokenGlyph(scene, other)) ? 'cut' : 'full';
}

/** How the text that ends at the right of a box fits its place. */
export function fitAt(scene: Scene, box: FrameBox): Fit {
  const isInside = (word: Word) => word.characters.some((character) => holdsCentre(grow(box, 1, 2), character.box));
  const fits = phrasesOf(scene).flatMap((phrase) => {
    const last = phrase.words.findLast(isInside);
    return last ? [fitOf(scene, phrase, last)] : [];
  });
  return fits.includes('cut') ? 'cut' : fits.includes('full') ? 'full' : 'whole';
}

/** What can be relied on in a text that is cut off or holds unread letters: its start, but for the last character. */
export const stemOf = (text: string): string => looseKey(text.split(/\uFFFD|…|\. ?\./)[0] ?? '').slice(0, -1);

/** All of a text that the pixels show only in part, where the tree has it. */
export function textInTree(view: View, { text, box }: Pick<Phrase, 'text' | 'box'>): string | undefined {
  const isUnread = text.includes('\uFFFD');
  const fitting = shownNodes(view).flatMap(({ node, box: own }) => {
    const whole = node.password ? '' : (node.value ?? node.name);
    const isOwn = holdsCentre(own, box) && own.height < 4 * box.height;
    // Unread letters leave little to compare, so then the element must hold no other text.
    const agrees = isUnread
      ? phrasesOf(view.scene).every((other) => !holdsCentre(own, other.box) || holdsCentre(grow(box, 2), other.box)) &&
        Math.abs(whole.length - text.length) <= 2
      : looseKey(whole).startsWith(stemOf(text));
    return whole && isOwn && agrees && !endsInEllipsis(whole) ? [{ whole, own }] : [];
  });
  return least(fitting, ({ own }) => areaOf(own))?.whole;
}

/** An ellipsis on a button, in a menu or after "Loading" hides nothing. One in a row of a table does. */
function isInTable(scene: Scene, { box }: Phrase): boolean {
  const unit = unitOf(scene);
  const isNeighbour = (other: Phrase) =>
    areAligned(other.box, box) &&
    overlapX(other.box, box) > 0 &&
    Math.abs(middleY(other.box) - middleY(box)) < 4 * unit;
  return !buttonAround(scene, box) && otherLines(scene, box).some(isNeighbour);
}

export const isCutOffData = (scene: Scene, phrase: Phrase, part: FrameBox): boolean =>
  fitAt(scene, part) === 'cut' && isInTable(scene, phrase);

/** The cut-off texts in lists that begin as `wanted` does, and so may be it. */
export function cutOffLike(scene: Scene, wanted: string): Phrase[] {
  const key = looseKey(wanted);
  return phrasesOf(scene).flatMap((phrase) => {
    const { words } = phrase;
    const runs = words.flatMap((_, from) => words.slice(from).map((__, more) => words.slice(from, from + more + 1)));
    const run = runs.find((some) => {
      const stem = stemOf(some.map(({ text }) => text).join(' '));
      return stem.length >= MIN_STEM - 1 && key.startsWith(stem) && fitOf(scene, phrase, some.at(-1)!) === 'cut';
    });
    return run && isInTable(scene, phrase) ? [phraseOf(run, phrase.sure)] : [];
  });
}

/** Whether the table's other columns are as narrow as their texts too, as where each is sized to fit. */
export function isSizedToFit(scene: Scene, box: FrameBox): boolean {
  const level = phrasesOf(scene).filter((other) => areLevel(other.box, box));
  const lines = otherLines(scene, box);
  const starts = level
    .flatMap(({ words }) => words.filter((word) => startsColumn(lines, word)))
    .map((word) => word.box.x);
  const slacks = starts.slice(1).flatMap((next, at) => {
    const from = starts[at]!;
    if (from < rightOf(box) && next > box.x + 2) return [];
    const column = wordsOf(scene).filter(
      (word) =>
        word.box.x >= from - 2 && word.box.x < next - 2 && Math.abs(word.box.y - box.y) < NEARBY * unitOf(scene),
    );
    return column.length > 0 ? [next - rightOf(unionOf(column.map((word) => word.box)))] : [];
  });
  return slacks.length > 0 && slacks.every((slack) => slack < 2 * unitOf(scene));
}
