import { rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, inLines, overlapX } from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import { phrasesWithin } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';

const MIN_EMPTY_ROWS = 10;

/** With the row numbers, which may stand left of what scrolls. A lone letter heads a column. */
const textsIn = (scene: Scene, area: FrameBox): Phrase[] =>
  phrasesWithin(scene, { ...area, x: 0, width: rightOf(area) }).filter(({ text }) => /[\p{L}\d]{2}|^\d$/u.test(text));

/** A spreadsheet numbers its rows without end. Its data ends at a page that has those numbers, counting on, and nothing beside them. */
export function isPastTheData(start: Scene, now: Scene, area: FrameBox): boolean {
  const texts = textsIn(now, area);
  const numbers = texts.filter(({ text }) => /^\d+$/.test(text));
  const counting = numbers.filter(({ text, box }) =>
    numbers.some((next) => Number(next.text) === Number(text) + 1 && next.box.y > box.y && overlapX(next.box, box) > 0),
  );
  const isAlone = (row: Phrase) => !texts.some((other) => other !== row && areLevel(other.box, row.box));
  // A list of nothing but numbers is its own data.
  const hadRows = inLines(textsIn(start, area)).filter(({ length }) => length > 1).length > 1;
  return counting.length >= MIN_EMPTY_ROWS && counting.every(isAlone) && hadRows;
}
