import { bottomOf, grow, rightOf, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import {
  areLevel,
  holdsCentre,
  inReadingOrder,
  middleX,
  overlapX,
  overlapY,
  shareIn,
  unionOf,
} from '../../desktop/spans.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Page } from '../../sight/shapes/page.ts';
import { rulesOf } from '../../sight/shapes/rules.ts';
import type { Scene } from '../../sight/scene.ts';
import type { Character, TextLine, Word } from '../../sight/text/reading.ts';
import { isInTerminal } from '../terminal.ts';

/** The words of one label, button or cell. */
export interface Phrase {
  readonly text: string;
  readonly box: FrameBox;
  readonly words: readonly Word[];
  readonly sure: boolean;
}

export const phraseOf = (words: readonly Word[], sure: boolean): Phrase => ({
  text: words.map(({ text }) => text).join(' '),
  box: unionOf(words.map(({ box }) => box)),
  words,
  sure,
});

export const isWorded = ({ text }: Pick<Phrase, 'text'>): boolean => /[\p{L}\d]/u.test(text);

/** Lines that all but touch are one word read in two parts, and half an identifier must not match as a whole one. */
function rejoined(lines: readonly TextLine[], unit: number): Phrase[] {
  const phrases: Phrase[] = [];
  for (const line of lines.toSorted((a, b) => a.box.x - b.box.x)) {
    const [next, ...rest] = line.words;
    const at = phrases.findIndex(
      ({ box, text }) =>
        Math.abs(line.box.x - rightOf(box)) <= Math.max(unit, box.height) * 0.22 &&
        overlapY(box, line.box) > Math.max(box.height, line.box.height) * 0.7 &&
        isWorded({ text }),
    );
    const last = phrases[at]?.words.at(-1);
    if (!next || !last || !isWorded(line)) phrases.push(line);
    else {
      const word = {
        text: last.text + next.text,
        box: union(last.box, next.box),
        characters: [...last.characters, ...next.characters],
      };
      phrases[at] = phraseOf([...phrases[at]!.words.slice(0, -1), word, ...rest], false);
    }
  }
  return phrases;
}

export const wordOf = (characters: Character[]): Word => ({
  text: characters.map(({ text }) => text).join(''),
  box: unionOf(characters.map(({ box }) => box)),
  characters,
});

/** Characters far apart, as on neighbouring keys, are words of their own. */
function spacedOut(word: Word, unit: number): Word[] {
  const runs: Character[][] = [];
  for (const [index, character] of word.characters.entries()) {
    const before = word.characters[index - 1];
    const isFar =
      before &&
      middleX(character.box) - middleX(before.box) > unit * 1.75 &&
      word.box.width > word.characters.length * unit * 0.9;
    if (!before || isFar) runs.push([character]);
    else runs.at(-1)!.push(character);
  }
  if (runs.length < 2) return [word];
  return runs.map(wordOf);
}

/** What is left of a word without the one or two characters that these shapes were read as. */
function outside(shapes: readonly FrameBox[], word: Word): Word[] {
  const isShape = ({ box }: Pick<Character, 'box'>) => shapes.some((shape) => shareIn(shape, box) > 0.7);
  if (word.text.length <= 2 && isShape(word)) return [];
  const runs: Character[][] = [[]];
  for (const character of word.characters) {
    // The O of a word can pass for a radio button.
    if (isShape(character) && !(isWorded(character) && character.probability > 0.6)) runs.push([]);
    else runs.at(-1)!.push(character);
  }
  return runs.length === 1 || runs.length > 3 ? [word] : runs.filter(({ length }) => length > 0).map(wordOf);
}

/** Its titles may stand only two spaces apart. */
const isMenuBar = ({ box, words }: Phrase, unit: number): boolean =>
  box.x < 1.5 * unit && box.y < 4 * unit && words.every(({ text }) => /^\p{Lu}\p{Ll}{2,}\.?$/u.test(text));

/** Cells of a tight table are read as one line. The rows around it show where the next column begins. */
function beginsColumn({ lines, unit }: Page, before: FrameBox, word: FrameBox): boolean {
  if (word.x - rightOf(before) < unit * 0.55) return false;
  const others = lines.filter(({ box }) => !areLevel(box, word));
  const startsHere = ({ box }: Pick<Word, 'box'>) => Math.abs(box.x - word.x) <= 2;
  const rows = others.filter(({ box }) => Math.abs(box.y - word.y) < 6 * unit).flatMap(({ words }) => words);
  const crosses = ({ box }: Word) => box.x < word.x - 2 && rightOf(box) > word.x - 2;
  return (
    others.some(({ box }) => Math.abs(box.x - word.x) <= unit * 0.35) &&
    rows.filter(startsHere).length >= 2 &&
    !rows.some(crosses)
  );
}

/** Cuts lines where a border or a wide gap parts them, and drops the checkboxes and arrows that were read as letters. */
export function phrasesIn(lines: readonly TextLine[], scene: Scene): Phrase[] {
  const page = pageOf(scene);
  const shapes = scene.controls().flatMap(({ kind, box, arrows }) => {
    const shape =
      kind === 'checkbox' || kind === 'radio' ? box : arrows && arrows.width < box.height * 1.2 ? arrows : undefined;
    return shape ? [grow(shape, 2)] : [];
  });
  const parted = (a: FrameBox, b: FrameBox, line: FrameBox, gap: number): boolean =>
    b.x - rightOf(a) > Math.max(page.unit, line.height) * gap ||
    beginsColumn(page, a, b) ||
    shapes.some((shape) => areLevel(shape, line) && middleX(shape) > rightOf(a) && middleX(shape) < b.x) ||
    scene
      .controls()
      .some(
        ({ box, underlined }) =>
          !underlined && holdsCentre(box, a) !== holdsCentre(box, b) && overlapY(box, line) > line.height * 0.8,
      ) ||
    rulesOf(page).down.some(
      (rule) => rule.near >= rightOf(a) && rule.far <= b.x && rule.from < line.y - 2 && rule.to > bottomOf(line) + 2,
    );
  // A terminal's cells have already shown where each text ends.
  const [exact, drawn] = [true, false].map((is) => lines.filter(({ box }) => isInTerminal(scene, box) === is));
  const phrases = rejoined(drawn!, page.unit).flatMap((line) => {
    const runs: Word[][] = [];
    const words = line.words
      .flatMap((whole) => spacedOut(whole, Math.max(page.unit, line.box.height)))
      .flatMap((word) => outside(shapes, word));
    for (const word of words) {
      const last = runs.at(-1)?.at(-1);
      if (last && !parted(last.box, word.box, line.box, isMenuBar(line, page.unit) ? 0.5 : 0.95))
        runs.at(-1)!.push(word);
      else runs.push([word]);
    }
    return runs.map((words) => phraseOf(words, line.sure));
  });
  return [...exact!, ...phrases];
}

export const phrasesOf = oncePer((scene: Scene): readonly Phrase[] => inReadingOrder(phrasesIn(scene.lines, scene)));

export const phrasesWithin = (scene: Scene, box: FrameBox): Phrase[] =>
  phrasesOf(scene).filter((phrase) => holdsCentre(box, phrase.box));

export const unitOf = (scene: Scene): number => pageOf(scene).unit;

/** Whether a rule runs between two things, one above the other. */
export function ruledApart(scene: Scene, upper: FrameBox, lower: FrameBox): boolean {
  const [left, right] = [Math.max(upper.x, lower.x), Math.min(rightOf(upper), rightOf(lower))];
  return rulesOf(pageOf(scene)).across.some(
    (rule) =>
      rule.near >= bottomOf(upper) - 1 && rule.far <= lower.y + 1 && rule.from < left - 1 && rule.to > right + 1,
  );
}

/** Whether `next` may go on from `phrase`: on the line below, or after a wide space. */
export function continues(scene: Scene, phrase: FrameBox, next: FrameBox): boolean {
  const unit = Math.max(unitOf(scene), phrase.height);
  if (areLevel(phrase, next)) return next.x >= rightOf(phrase) && next.x - rightOf(phrase) < unit * 1.6;
  const drop = next.y - bottomOf(phrase);
  return drop >= -2 && drop < unit * 0.8 && overlapX(phrase, next) > 0 && !ruledApart(scene, phrase, next);
}
