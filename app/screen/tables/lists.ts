import { grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { areLevel, holdsCentre, middleY, overlapY, unionOf } from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import { buttonAround } from '../boxes.ts';
import { formOf } from '../inputs/form.ts';
import { isWorded, phrasesOf, unitOf } from '../text/phrases.ts';
import { areAligned, rowAround } from './rows.ts';

export const FEWEST_ROWS = 3;

/** Columns of text at an even pitch, joined with those that stand level with them in one table. */
export const listsOf = oncePer((scene: Scene): readonly FrameBox[] => {
  const unit = unitOf(scene);
  const labels = new Set(formOf(scene).settled.flatMap(({ label, field }) => (field.cell ? [] : [label])));
  const texts = phrasesOf(scene)
    .filter((phrase) => isWorded(phrase) && !labels.has(phrase) && !buttonAround(scene, phrase.box))
    .filter(
      ({ box }) =>
        !formOf(scene).settled.some(
          ({ field }) => !field.cell && holdsCentre(field.box, box) && field.box.height < 4 * unit,
        ),
    )
    .map(({ box }) => box);
  const runs: FrameBox[][] = [];
  for (const box of texts) {
    const follows = (run: readonly FrameBox[]): boolean => {
      const [before, last] = [run.at(-2), run.at(-1)!];
      const pitch = middleY(box) - middleY(last);
      const even = !before || Math.abs(pitch - middleY(last) + middleY(before)) < unit * 1.2;
      return areAligned(last, box, unit * 0.3) && !areLevel(last, box) && pitch < 6 * unit && even;
    };
    const run = runs.findLast(follows);
    if (run) run.push(box);
    else runs.push([box]);
  }
  const lists: FrameBox[] = [];
  for (const run of runs.filter(({ length }) => length >= FEWEST_ROWS)) {
    const column = unionOf(run);
    const row = rowAround(scene, run[1]!);
    const at = lists.findIndex(
      (list) =>
        overlapY(list, column) > Math.min(list.height, column.height) * 0.6 &&
        list.x >= row.x &&
        rightOf(list) <= rightOf(row),
    );
    if (at < 0) lists.push(column);
    else lists[at] = unionOf([lists[at]!, column]);
  }
  return lists.map((list) => grow(list, Math.round(unit * 0.3)));
});
