import type { FrameBox } from '../../desktop/geometry.ts';
import { fitAt } from '../../screen/text/cut-off.ts';
import { bare } from '../../screen/text/wording.ts';
import type { View } from '../../screen/view.ts';
import { isWhole } from '../../values/reading.ts';
import type { Reading } from '../../values/reading.ts';
import { caselessInOneScript } from '../../values/scripts.ts';
import { glyphKey, oneLine, withoutAccents } from '../../values/text.ts';
import { locate } from '../locate.ts';
import type { Located } from '../place.ts';

/** The option of an open list that is this text and no more: Guinea is not Equatorial Guinea, nor Guinea (Bissau). */
export async function findOption(option: string, list: FrameBox, view: View): Promise<Located> {
  const located = await locate({ target: { kind: 'label', label: option }, purpose: 'act', region: list }, view);
  if (located.status === 'missing') return located;
  const { candidates, notes } = located;
  // A tick or an icon beside the option may be read as a character.
  const isLonger = (text: string) =>
    text
      .split(' ')
      .filter((word) => /[\p{L}\d]/u.test(word))
      .join('').length >
    bare(option).replace(/\s/g, '').length + 1;
  const refuse = (text: string): Located => ({
    status: 'missing',
    reason: `The nearest is "${text}".`,
    candidates,
    notes,
  });
  const [nearest] = candidates;
  if (!nearest) return located;
  if (located.status !== 'found')
    return candidates.some(({ text }) => sameOption(option, text)) ? located : refuse(nearest.text);
  if (located.node) return located;
  const isCut = bare(option) === oneLine(option) && fitAt(view.scene, located.box) === 'cut';
  return located.partial || isLonger(nearest.text) || isCut ? refuse(nearest.text) : located;
}

export const sameOption = (option: string, text: string): boolean =>
  caselessInOneScript(oneLine(text)) === caselessInOneScript(oneLine(option));

const keyOf = (text: string): string => glyphKey(withoutAccents(bare(text)));

/** Whether a dropdown shows the option that was just clicked. It showed `before` until then. */
export function showsOption(option: string, shown: Reading, before?: Reading): boolean {
  const [wanted, seen] = [keyOf(option), keyOf(shown.text)];
  if (seen === wanted) return true;
  // A narrow dropdown cuts its option short, perhaps within a letter.
  if (!isWhole(shown) && seen.length >= 4 && wanted.startsWith(seen.slice(0, -1))) return true;
  if (shown.text === before?.text) return false;
  // Some show only the option's code, and a first letter that touches the border may be lost in it.
  return (seen.length >= 2 && wanted.startsWith(seen)) || (seen.length >= 4 && wanted.slice(1) === seen);
}

/** The button that removes a tag, as it is read. */
const REMOVE_MARK = /\s*(?:[×✕⊗®]|(?<= )[xX](?= |$))\s*/gu;

/** The values that a field shows as tags, each before the cross that removes it. */
export const tagsOf = (shown: string): string[] => shown.split(REMOVE_MARK).slice(0, -1);

export const hasTag = (option: string, shown: string): boolean => tagsOf(shown).some((tag) => sameOption(option, tag));

/** Whether such a field shows what it did before, and the option besides. */
export function gainedOption(option: string, shown: string, before: string): boolean {
  const [added = '', now = '', old = ''] = [option, shown, before].map((text) =>
    keyOf(text.replace(REMOVE_MARK, '')).replace(/[,;]/g, ''),
  );
  const parts = now.split(added);
  return parts.slice(1).some((_, at) => parts.slice(0, at + 1).join(added) + parts.slice(at + 1).join(added) === old);
}
