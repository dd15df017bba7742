import { grow } from '../../desktop/geometry.ts';
import { shareIn } from '../../desktop/spans.ts';
import { buttonAround } from '../../screen/boxes.ts';
import { phrasesOf, phrasesWithin } from '../../screen/text/phrases.ts';
import { signsIn } from '../../screen/text/signs.ts';
import { isCaptionGlyph } from '../../screen/title-bar.ts';
import { findText } from '../text/find-text.ts';
import type { Match } from '../text/match-text.ts';
import { spotAt } from '../search.ts';
import type { Limit, Search, Spot } from '../search.ts';

const OPERATORS: Readonly<Record<string, string>> = {
  '-': '−',
  '=': '=',
  '÷': '÷',
  '/': '÷',
  '+': '+',
  '×': '×',
  '*': '×',
  '.': '.',
};

/** What a reader may make of a key, or what another keypad draws on it. */
const READ_AS: Readonly<Record<string, string>> = {
  '×': '*xX',
  '*': '×xX',
  '÷': '/',
  '/': '÷',
  '1': 'Il|',
  '0': 'Oo',
  x: '×',
  X: '×',
};

export const CAPTION_GLYPH = "It is in the title bar, where a character or two is one of the window's own buttons.";

/** Keys that draw an operator, by shape; and the keys that read like the one wanted, for when nothing reads as it. */
export function keysByShape(search: Search, key: string, limit: Limit): Spot[] {
  const { view } = search;
  const operator = OPERATORS[key];
  if (!operator) return [];
  const signs = signsIn(view.scene)
    .filter((sign) => sign.operator === operator)
    .map(({ box }) => spotAt(box, operator, { source: 'shape' }));
  const allowed = search.keep(signs, ({ box }) => (isCaptionGlyph(view, box, operator) ? CAPTION_GLYPH : limit(box)));
  const isAlone = ({ box }: Spot): boolean => {
    const key = buttonAround(view.scene, box);
    return (
      key !== undefined &&
      phrasesWithin(view.scene, key.box).every(
        (phrase) => phrase.text.length === 1 && shareIn(grow(box, 3), phrase.box) > 0.5,
      )
    );
  };
  // Any speck is a dot, and any hairline a minus.
  if (operator !== '.') return allowed.filter((spot) => isAlone(spot) || !buttonAround(view.scene, spot.box));
  return allowed.filter(
    (spot) => isAlone(spot) && phrasesWithin(view.scene, grow(spot.box, 2)).every(({ text }) => /[.,·•]/.test(text)),
  );
}

/** A reader takes `÷` or `=` for `+` or `-` more easily than the shape does. */
export function contradictsShape(search: Search, key: string, { box }: Match): boolean {
  if (key === '*') return false;
  const sign = signsIn(search.view.scene).find((other) => shareIn(grow(other.box, 2), box) > 0.6);
  return sign !== undefined && key in OPERATORS && sign.operator !== OPERATORS[key];
}

export async function keysReadAlike(search: Search, key: string): Promise<Match[]> {
  const { scene } = search.view;
  const onKeypad = phrasesOf(scene).filter(({ text }) => /^\d$/.test(text)).length >= 3;
  const found: Match[] = [];
  for (const other of READ_AS[key] ?? '') {
    if (!phrasesOf(scene).some(({ text }) => text === other)) continue;
    const matches = await findText(search, other);
    found.push(...matches.filter(({ text, box }) => text === other && (onKeypad || buttonAround(scene, box))));
  }
  if (found.length > 0) search.note(`Nothing reads "${key}", so a button that looks like it was used.`);
  return found.map((match) => ({ ...match, degraded: true }));
}
