import { bottomOf, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, boxBetween, inLines, middleX } from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import { continues, isWorded, phrasesOf, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { bare } from '../text/wording.ts';
import { columnUnder, headingFit, headingsBeside, headsRow, stretchesOf } from './columns.ts';
import { phrasesOfRow } from './rows.ts';

/** Whether a line has no figures while the row has, as headings do. */
function isSetApart(scene: Scene, line: FrameBox, row: FrameBox): boolean {
  const hasFigures = (phrases: readonly Phrase[]): boolean => phrases.some(({ text }) => /\d{2}/.test(text));
  const headings = headingsBeside(scene, line, row);
  const cells = phrasesOfRow(scene, row);
  return (
    hasFigures(cells) &&
    !hasFigures(headings) &&
    headings.length >= stretchesOf(cells.map(({ box }) => box)).length - 2 &&
    headings.length > 1
  );
}

/** The headings of the table that a row is in, from left to right. */
export function headingsOfRow(scene: Scene, row: FrameBox): Phrase[] {
  const lines = inLines(phrasesOfRow(scene, boxBetween(row.x, 0, rightOf(row), row.y))).map((line) => line[0]!.box);
  let header: FrameBox | undefined;
  for (const line of lines.toReversed()) {
    const texts = headingsBeside(scene, line, row).map(({ text }) => text);
    const count = texts.length;
    // A row of filters may lie under the headings.
    if (count > 1 && new Set(texts).size === 1) continue;
    const heads = headsRow(scene, line, row);
    const isWhole = count >= phrasesOfRow(scene, row).length * 0.5 && count > 1;
    if (heads && headingFit(scene, line, row) > 0.4) header = line;
    // The table ends above its headings, at the first line that does not fit it.
    else if (header && (isWhole || header.y - bottomOf(line) > unitOf(scene))) break;
    if (header === line && isSetApart(scene, line, row)) break;
  }
  return header ? headingsBeside(scene, header, row) : [];
}

/** The ways to write the heading over a place in a table, fullest first. */
export function headingsOver(scene: Scene, box: FrameBox, row: FrameBox): string[] {
  const column = headingsOfRow(scene, row).find((heading) => {
    const [left, right] = columnUnder(scene, heading.box, row);
    return middleX(box) >= left && middleX(box) < right;
  });
  if (!column) return [];
  const wraps = (upper: FrameBox, lower: FrameBox): boolean =>
    !areLevel(upper, lower) && continues(scene, upper, lower) && lower.y - bottomOf(upper) < unitOf(scene) * 0.7;
  const isLone = (phrase: Phrase): boolean =>
    headingsBeside(scene, phrase.box, row).length <= headingsBeside(scene, column.box, row).length + 1 &&
    !/\d{2}/.test(phrase.text);
  const parts = phrasesOf(scene).filter(
    (phrase) =>
      phrase === column ||
      ((wraps(phrase.box, column.box) || wraps(column.box, phrase.box)) &&
        isLone(phrase) &&
        phrase.sure &&
        isWorded(phrase) &&
        !areLevel(phrase.box, row)),
  );
  return [...new Set([parts, [column]].map((some) => bare(some.map(({ text }) => text).join(' '))))];
}
