import { grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { inLines, unionOf } from '../../desktop/spans.ts';
import { medianLevel, rangeIn } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Control, Scene } from '../../sight/scene.ts';
import type { Character } from '../../sight/text/reading.ts';
import { isHint } from '../text/appearance.ts';
import { phraseOf, phrasesWithin, unitOf, wordOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';

/** A prefix, a unit or a suggested ending has less than this share of the value's contrast. */
const FAINT_PART = 0.72;
/** Inside a word it takes more, since smoothing alone makes some letters fainter. */
const FAINT_ENDING = 0.6;
/** In grey levels. A selection has another background, and is a part of the value. */
const SAME_BACKGROUND = 24;
const CLEAR_BUTTON = /^[×xX✕⊗®\uFFFD]$/u;
const UNIT = /^[^\d\s]{1,5}$/;
const SIGN = /^[\p{Sc}%]$/u;

const charactersOf = ({ words }: Phrase): Character[] => words.flatMap(({ characters }) => characters);

function isFainter(scene: Scene, part: readonly Character[], rest: readonly Character[], share: number): boolean {
  const { luma } = pageOf(scene);
  const [a, b] = [part, rest].map((characters) => grow(unionOf(characters.map(({ box }) => box)), 0, 1));
  const [faint, dark] = [a!, b!];
  return (
    rangeIn(luma, faint) < rangeIn(luma, dark) * share &&
    Math.abs(medianLevel(luma, grow(faint, 0, 2)) - medianLevel(luma, grow(dark, 0, 2))) < SAME_BACKGROUND
  );
}

function keeping(phrase: Phrase, kept: readonly Character[]): Phrase {
  const words = phrase.words
    .map((word) => ({ word, own: word.characters.filter((character) => kept.includes(character)) }))
    .filter(({ own }) => own.length > 0)
    .map(({ word, own }) => (own.length === word.characters.length ? word : wordOf(own)));
  return phraseOf(words, phrase.sure || words.every(({ sure }) => sure));
}

/** A clear button or a unit stands alone at the field's end. */
function isEndPart(scene: Scene, field: FrameBox, { text, box }: Phrase, isAlone: boolean): boolean {
  if (rightOf(field) - rightOf(box) > 3 * unitOf(scene) || box.x < field.x + field.width / 2) return false;
  return isAlone ? UNIT.test(text) && isHint(scene, box) : CLEAR_BUTTON.test(text) || UNIT.test(text);
}

/**
 * The text of a one-line field without its clear button, unit, prefix and greyed completion. `hasCompletion` says that
 * faint text was left out which may be a part of the value after all, as the path of an address is.
 */
export function withoutParts(
  scene: Scene,
  field: FrameBox,
  shown: readonly Phrase[],
): { value: Phrase[]; hasCompletion: boolean } {
  const [line = [], ...others] = inLines(shown);
  if (others.length > 0) return { value: [...shown], hasCompletion: false };
  // A stepper's signs stand well apart from its number.
  const isStepSign = ({ text, box }: Phrase) =>
    /^[-−+| ]+$/.test(text) && box.x - rightOf(line[0]!.box) > 3 * unitOf(scene);
  const parts = line.filter((phrase) => !isStepSign(phrase));
  const value = parts.filter((phrase, at) => at < parts.length - 1 || !isEndPart(scene, field, phrase, at === 0));
  const [only, second] = value;
  if (!only || second || SIGN.test(only.text)) return { value: second ? value : [], hasCompletion: false };
  const all = charactersOf(only);
  const from = SIGN.test(all[0]!.text) && isFainter(scene, all.slice(0, 1), all.slice(1), FAINT_PART) ? 1 : 0;
  const isEnding = (at: number) =>
    at > from &&
    all.slice(at).filter(({ text }) => /[^\P{L}iljtIfr]|[02-9]/u.test(text)).length > 1 &&
    isFainter(scene, all.slice(at), all.slice(from, at), FAINT_ENDING);
  const to = all.findIndex((_, at) => isEnding(at));
  return { value: [keeping(only, all.slice(from, to < 0 ? undefined : to))], hasCompletion: to > 0 };
}

/** A currency sign in a small box of its own, at the start of a field. */
export function isPrefixBox(scene: Scene, { box }: Control): boolean {
  const [sign, other] = phrasesWithin(scene, box);
  return sign !== undefined && !other && SIGN.test(sign.text) && box.width < 4 * unitOf(scene);
}
