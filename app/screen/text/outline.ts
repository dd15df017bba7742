import { bottomOf, boundsOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { areLevel, boxBetween, holdsCentre, inLines, least, overlapX, shareIn, unionOf } from '../../desktop/spans.ts';
import { clip, inkIn, levelAt } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Scene } from '../../sight/scene.ts';
import type { Word } from '../../sight/text/reading.ts';
import { boxesAround, buttonAround, isToggle } from '../boxes.ts';
import { isWorded, phraseOf, phrasesOf, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';

/** In heights of text: the least that counts as an indent, and the most that is still one step of it. */
const INDENT = { min: 0.45, max: 5 };
/** In heights of text: the rows of a tree follow each other closely. */
const MAX_ROW_GAP = 3;
/** Bold or larger type has strokes this much thicker. */
const HEADING_STROKE = 1.22;
/** A heading's band differs from the page by more grey levels than the stripes of a table do. */
const BAND_LEVELS = 40;

/** An expander, a bullet or an icon before a name is often read as a character or two. */
function withoutMarks(phrase: Phrase): Phrase[] {
  const isMark = ({ text, characters }: Word) =>
    !isWorded({ text }) || /^[vV]$/.test(text) || (text.length <= 2 && (characters[0]?.probability ?? 1) < 0.8);
  const start = phrase.words.findIndex((word) => !isMark(word));
  const [first, ...rest] = start < 0 ? [] : phrase.words.slice(start);
  if (!first || phrase.text.length < 2) return [];
  const marks = /^[.•·>»]+(?=\p{L})/u.exec(first.text)?.[0].length ?? 0;
  if (start === 0 && marks === 0) return [phrase];
  const characters = first.characters.slice(marks);
  const word = { text: first.text.slice(marks), characters, box: unionOf(characters.map(({ box }) => box)) };
  return [phraseOf([word, ...rest], phrase.sure)];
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

const stylesOf = oncePer((scene: Scene) =>
  oncePer(({ box, text }: Phrase) => ({
    stroke: strokeOf(scene, box),
    background: inkIn(pageOf(scene).luma, box).background,
    inCapitals: /^[\p{Lu} &/-]{4,}$/u.test(text),
  })),
);

/** Whether a text is bolder or larger than another, or is one of several set off by a band or by capitals. */
function outranks(scene: Scene, heading: Phrase, other: Phrase): boolean {
  const styleOf = stylesOf(scene);
  const own = styleOf(heading);
  if (own.stroke > HEADING_STROKE * styleOf(other).stroke) return true;
  const isOnBand = (entry: Phrase) => Math.abs(styleOf(entry).background - own.background) < BAND_LEVELS;
  const isAlike = (entry: Phrase) => isOnBand(entry) && (styleOf(entry).inCapitals || !own.inCapitals);
  if (isAlike(other)) return false;
  // One row on a band is only selected, and most rows on it are the page itself.
  const flush = entriesOf(scene).filter(({ box }) => Math.abs(box.x - heading.box.x) < INDENT.min * unitOf(scene));
  const peers = flush.filter(isAlike).length;
  return peers >= 2 && peers < flush.length / 2;
}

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

/** The lines that are indented below a parent. Text far to their right belongs to them only on their own lines. */
function childrenOf(scene: Scene, parent: Phrase, column: FrameBox, lines: readonly Phrase[]): FrameBox | undefined {
  const unit = unitOf(scene);
  let [last, right] = [parent, rightOf(column)];
  let first: Phrase | undefined;
  for (const line of lines) {
    if (line.box.x - last.box.x > INDENT.max * unit) {
      right = Math.min(right, line.box.x - unit);
      continue;
    }
    const isChild = first
      ? line.box.x > (parent.box.x + first.box.x) / 2 && line.box.x > first.box.x - 2 * unit
      : Math.min(line.box.x - parent.box.x, startOf(scene, line) - startOf(scene, parent)) >= INDENT.min * unit;
    if (!isChild || line.box.y - bottomOf(last.box) > MAX_ROW_GAP * unit)
      return first && boxBetween(column.x, column.y, right, Math.min(line.box.y - 1, bottomOf(last.box) + unit));
    [first, last] = [first ?? line, line];
  }
  return first && boxBetween(column.x, column.y, right, Math.min(bottomOf(column), bottomOf(last.box) + unit));
}

/** The lines after a heading, up to the next that is no less prominent. */
function sectionAfter(scene: Scene, heading: Phrase, column: FrameBox, lines: readonly Phrase[]): FrameBox | undefined {
  const unit = unitOf(scene);
  const isInControl = ({ box }: Phrase) =>
    boxesAround(scene, box).some((around) => around.box.height < 4 * unit && around.box.width < column.width * 0.8);
  const indentOf = ({ box }: Phrase) => (box.x - heading.box.x) / unit;
  // A bold node of a tree has plain siblings, which are known by having children of their own.
  const isSibling = (line: Phrase, next: Phrase | undefined) =>
    Math.abs(indentOf(line)) < INDENT.min &&
    next !== undefined &&
    !isInControl(next) &&
    indentOf(next) >= INDENT.min &&
    indentOf(next) <= INDENT.max &&
    startOf(scene, next) === next.box.x;
  const end = lines.find(
    (line, index) => !isInControl(line) && (!outranks(scene, heading, line) || isSibling(line, lines[index + 1])),
  );
  if (end === lines[0] || !outranks(scene, heading, lines.find((line) => !isInControl(line)) ?? heading))
    return undefined;
  return boxBetween(column.x, column.y, rightOf(column), end ? end.box.y - 1 : bottomOf(column));
}

/** What stands under a text, if it is a group's caption, a parent or a heading. */
export function areaUnder(scene: Scene, heading: Phrase): FrameBox | undefined {
  const column = columnOf(scene, heading);
  if (frameUnder(scene, heading.box)) return column;
  const reach = heading.box.x - 2 * unitOf(scene);
  const entries = entriesOf(scene).filter(({ box }) => holdsCentre(column, box) && rightOf(box) > reach);
  const lines = inLines(entries).map((line) => line.reduce((a, b) => (b.box.x < a.box.x ? b : a)));
  const children = childrenOf(scene, heading, column, lines);
  const section = sectionAfter(scene, heading, column, lines);
  // Under a heading the text may be indented too, with wider gaps than a tree has.
  const isFlush = ({ box }: Phrase) =>
    section && holdsCentre(section, box) && box.x - heading.box.x < INDENT.min * unitOf(scene);
  return children && (!section || lines.some(isFlush)) ? children : section;
}

/** The entry that a match of words belongs to, if those words are all of it. */
export const entryAt = (scene: Scene, words: FrameBox): Phrase | undefined =>
  entriesOf(scene).find(({ box }) => holdsCentre(box, words) && shareIn(grow(words, 4), box) > 0.9);
