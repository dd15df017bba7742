import { bottomOf, grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { inLines, least, overlapX, unionOf } from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import { digitsOf, oneLine } from '../../values/text.ts';
import { phrasesOf, unitOf } from '../text/phrases.ts';

/** What a program says of its table's size. Rows count from 1. */
export interface RowCount {
  readonly total: number;
  /** The rows of this page, or those in view. */
  readonly from?: number;
  readonly to?: number;
  readonly text: string;
}

const NUMBER = String.raw`(\d{1,3}(?:[.,' ]\d{3})+|\d+)`;
const RANGE = new RegExp(
  String.raw`${NUMBER} ?(?:-|to|bis|à) ?${NUMBER} ?(?:of|von|sur|de|/) ?${NUMBER}(?![\d+])`,
  'i',
);
const ROWS = 'rows|records|entries|items|results|zeilen|einträge|datensätze|lignes|résultats';
const SIZE = new RegExp(
  String.raw`(?<!(?:show|first|last|top) |[\d.,])${NUMBER} (?:${ROWS})\b(?! (?:per|pro|par|selected|/))`,
  'i',
);
/** In text heights. */
const REACH = 9;

export function countIn(text: string): RowCount | undefined {
  const line = oneLine(text);
  const match = RANGE.exec(line) ?? SIZE.exec(line);
  if (!match) return undefined;
  const [total = 0, to, from] = match
    .slice(1)
    .map((figure) => Number(digitsOf(figure)))
    .reverse();
  return from !== undefined && to !== undefined && (from > to || to > total)
    ? undefined
    : { total, from, to, text: match[0] };
}

/** The count that stands nearest above or below a table. */
export function countAround(scene: Scene, table: FrameBox): RowCount | undefined {
  const reach = REACH * unitOf(scene);
  const distance = (box: FrameBox) => Math.max(box.y - bottomOf(table), table.y - bottomOf(box));
  const near = phrasesOf(scene).filter(
    ({ box }) =>
      distance(box) > -box.height &&
      (distance(box) < reach || box.y > table.y) &&
      overlapX(grow(table, reach), box) > 0,
  );
  const counts = inLines(near).flatMap((line) => {
    const box = unionOf(line.map((phrase) => phrase.box));
    const count = line.flatMap(({ text }) => countIn(text) ?? [])[0];
    return count && (count.from !== undefined || distance(box) < reach) ? [{ count, box }] : [];
  });
  return least(counts, ({ count, box }) => distance(box) + (count.from === undefined ? reach : 0))?.count;
}
