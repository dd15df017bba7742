import { bottomOf, boundsOf, grow, intersection, rightOf } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { clip, inkIn, levelAt } from '../sight/luma.ts';
import { oncePer } from '../sight/once.ts';
import { pageOf } from '../sight/page.ts';
import type { Scene } from '../sight/scene.ts';
import { areLevel, boxBetween, holdsCentre, inLines, least, overlapX, shareIn } from '../sight/spans.ts';
import { boxesAround, buttonAround, isToggle } from './looks.ts';
import { phraseOf, phrasesOf, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';

/** In heights of text: the least that counts as an indent, and the most that is still one step of it. */
const INDENT = { min: 0.45, max: 5 };
/** In heights of text: the rows of a tree follow each other closely. */
const MAX_ROW_GAP = 3;
/** Bold or larger type has strokes this much thicker. */
const HEADING_STROKE = 1.22;

/** An expander or an icon before a name is often read as one character. */
function withoutMarks(phrase: Phrase): Phrase[] {
  const isMark = ({ text, characters }: Phrase['words'][number]) =>
    !/[\p{L}\d]/u.test(text) || /^[vVyY]$/.test(text) || (text.length <= 2 && (characters[0]?.probability ?? 1) < 0.8);
  const first = phrase.words.findIndex((word) => !isMark(word));
  if (first < 0 || phrase.text.length < 2) return [];
  return [first === 0 ? phrase : phraseOf(phrase.words.slice(first), phrase.sure)];
}

/** The texts that may head a section or stand in one, in reading order. */
export const entriesOf = oncePer((scene: Scene): readonly Phrase[] => phrasesOf(scene).flatMap(withoutMarks));

/** The mean thickness of a text's upright strokes. */
function strokeOf(scene: Scene, text: FrameBox): number {
  const { luma } = pageOf(scene);
  const box = clip(luma, grow(text, 1, 0)) ?? text;
  const { background, contrast } = inkIn(luma, text);
  const runs: number[] = [];
  for (let y = box.y; y < bottomOf(box); y++) {
    let run = 0;
    for (let x = box.x; x <= rightOf(box); x++) {
      const cover = x < rightOf(box) ? Math.abs(levelAt(luma, x, y) - background) / Math.max(contrast, 1) : 0;
      if (cover > 0.2) run += Math.min(cover, 1);
      else if (run > 0) [runs[runs.length], run] = [run, 0];
    }
  }
  // The longer runs are the bars of letters, and letters that touch.
  const upright = runs.sort((a, b) => a - b).slice(runs.length * 0.15, runs.length * 0.65 + 1);
  return upright.reduce((sum, run) => sum + run, 0) / Math.max(upright.length, 1);
}

const strokes = oncePer((scene: Scene) => oncePer((phrase: Phrase) => strokeOf(scene, phrase.box)));

const outranks = (scene: Scene, heading: Phrase, other: Phrase): boolean =>
  strokes(scene)(heading) > HEADING_STROKE * strokes(scene)(other);

/** The frame of a group whose caption stands on its top line, or just over it. */
function frameUnder(scene: Scene, heading: FrameBox): FrameBox | undefined {
  const unit = unitOf(scene);
  return scene
    .controls()
    .map(({ box }) => box)
    .find(
      (box) =>
        box.height > 3 * unit &&
        overlapX(box, heading) >= heading.width &&
        box.y >= heading.y &&
        box.y < bottomOf(heading),
    );
}

/** The part of the window whose left edge a heading stands at: its panel, up to the next heading on its line. */
function columnOf(scene: Scene, heading: Phrase): FrameBox {
  const unit = unitOf(scene);
  const panel =
    frameUnder(scene, heading.box) ??
    boxesAround(scene, heading.box).find(({ box, cell }) => !cell && box.height > 4 * unit)?.box ??
    boundsOf(scene.bitmap);
  const isPeer = (other: Phrase) =>
    other !== heading &&
    areLevel(other.box, heading.box) &&
    holdsCentre(grow(panel, 0, unit), other.box) &&
    !outranks(scene, heading, other) &&
    !buttonAround(scene, other.box);
  const peers = entriesOf(scene).filter(isPeer);
  const next = least(peers, ({ box }) => (box.x > heading.box.x ? box.x : Infinity));
  const before = least(peers, ({ box }) => (box.x < heading.box.x ? -box.x : Infinity));
  const left = Math.max(panel.x, heading.box.x - (before ? 2 : 3 * INDENT.max) * unit);
  return boxBetween(left, bottomOf(heading.box), next ? next.box.x - unit : rightOf(panel), bottomOf(panel));
}

/** Where a line begins: at its checkbox, if it has one. */
function startOf(scene: Scene, { box }: Pick<Phrase, 'box'>): number {
  const toggle = scene
    .controls()
    .find(
      (control) =>
        isToggle(control) &&
        areLevel(control.box, box) &&
        control.box.x < box.x &&
        box.x - rightOf(control.box) < 1.5 * unitOf(scene),
    );
  return toggle?.box.x ?? box.x;
}

/**
 * What stands under a text, if it is a parent or a heading. A parent's children are the lines indented below it. A
 * heading's section runs to the next text that is no less prominent.
 */
export function areaUnder(scene: Scene, heading: Phrase): FrameBox | undefined {
  const unit = unitOf(scene);
  const column = columnOf(scene, heading);
  const isContent = ({ box }: Phrase) =>
    boxesAround(scene, box).some((around) => around.box.height < 4 * unit && around.box.width < column.width * 0.8);
  const lines = inLines(entriesOf(scene).filter(({ box }) => holdsCentre(column, box))).map((line) => line[0]!);
  const [first] = lines;
  if (!first) return undefined;
  const indentOf = (line: Phrase) => (line.box.x - heading.box.x) / unit;
  const isIndented = (line: Phrase) =>
    indentOf(line) >= INDENT.min && startOf(scene, line) - startOf(scene, heading) >= INDENT.min * unit;
  const framed = frameUnder(scene, heading.box) !== undefined;
  const isHeading = framed || outranks(scene, heading, first);
  const isParent =
    isIndented(first) && indentOf(first) <= INDENT.max && first.box.y - bottomOf(heading.box) < MAX_ROW_GAP * unit;
  if (!isHeading && !isParent) return undefined;
  const ends = (line: Phrase, index: number): boolean => {
    if (framed) return false;
    const gap = line.box.y - bottomOf((lines[index - 1] ?? heading).box);
    if (!isHeading) return !isIndented(line) || gap > MAX_ROW_GAP * unit;
    if (isIndented(line) && indentOf(line) <= INDENT.max && isParent) return false;
    if (isContent(line)) return false;
    // A bold node of a tree has plain siblings, which are known by having children of their own.
    const next = lines[index + 1];
    const isSibling =
      Math.abs(indentOf(line)) < INDENT.min &&
      next !== undefined &&
      !isContent(next) &&
      isIndented(next) &&
      indentOf(next) <= INDENT.max;
    return isSibling || !outranks(scene, heading, line) || (isParent && !isIndented(line));
  };
  const end = lines.find(ends);
  const area = boxBetween(column.x, column.y, rightOf(column), end ? end.box.y - 1 : bottomOf(column));
  return end === first ? undefined : intersection(area, boundsOf(scene.bitmap));
}

/** The entry that a match of words belongs to, if those words are all of it. */
export const entryAt = (scene: Scene, words: FrameBox): Phrase | undefined =>
  entriesOf(scene).find(({ box }) => holdsCentre(box, words) && shareIn(grow(words, 4), box) > 0.9);
