import { grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { areLevel, holdsCentre, middleY, overlapY, unionOf } from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import { buttonAround } from '../boxes.ts';
import { formOf } from '../inputs/form.ts';
import { isWorded, phrasesOf, unitOf } from '../text/phrases.ts';
import { areAligned, rowAround } from './rows.ts';

export const MIN_ROWS = 3;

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
  const spans = (row: FrameBox, box: FrameBox) => box.x >= row.x && rightOf(box) <= rightOf(row);
  const lists: { box: FrameBox; readonly row: FrameBox }[] = [];
  for (const run of runs.filter(({ length }) => length >= MIN_ROWS)) {
    const column = unionOf(run);
    const row = rowAround(scene, run[1]!);
    // Both ways, since the row of a label beside a framed table runs across that table.
    const list = lists.find(
      ({ box, row: own }) =>
        overlapY(box, column) > Math.min(box.height, column.height) * 0.6 && spans(row, box) && spans(own, column),
    );
    if (list) list.box = unionOf([list.box, column]);
    else lists.push({ box: column, row });
  }
  return lists.map(({ box }) => grow(box, Math.round(unit * 0.3)));
});
