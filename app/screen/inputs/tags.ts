import { rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { shareIn } from '../../desktop/spans.ts';
import { medianLevel } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Control, Scene } from '../../sight/scene.ts';
import { hasInputFill } from '../boxes.ts';
import { isWorded, phrasesWithin } from '../text/phrases.ts';

const tagsBy = oncePer((scene: Scene) =>
  oncePer(({ kind, box, cell }: Control): readonly FrameBox[] => {
    const { luma, unit } = pageOf(scene);
    if (cell || box.height > 6 * unit || box.width > 70 * unit) return [];
    const inner = scene
      .controls()
      .filter((other) => other.kind === 'box' && other.box.height < box.height - 3 && shareIn(box, other.box) > 0.9)
      .map((other) => other.box)
      .filter((other) => phrasesWithin(scene, other).some(isWorded))
      .sort((a, b) => a.x - b.x);
    const isTag = (tag: FrameBox, at: number): boolean =>
      tag.x - (at === 0 ? box.x : rightOf(inner[at - 1]!)) < 2 * unit &&
      rightOf(box) - rightOf(tag) > unit &&
      Math.abs(medianLevel(luma, tag) - medianLevel(luma, inner[0]!)) < 8;
    return inner.length > 0 && inner.every(isTag) && (kind === 'dropdown' || hasInputFill(scene, restOf(box, inner)))
      ? inner
      : [];
  }),
);

function restOf(box: FrameBox, tags: readonly FrameBox[]): FrameBox {
  const x = Math.max(box.x, ...tags.map(rightOf));
  return { ...box, x, width: rightOf(box) - x };
}

/** The chosen values of a field that takes several: small boxes of one fill, in a row from its start. */
export const tagsIn = (scene: Scene, field: Control): readonly FrameBox[] => tagsBy(scene)(field);

export const isTag = (scene: Scene, { box }: Control): boolean =>
  scene.controls().some((outer) => shareIn(outer.box, box) > 0.9 && tagsIn(scene, outer).includes(box));

/** The part of a field where a click removes no tag. */
export const afterTags = (scene: Scene, field: Control): Control => ({
  ...field,
  box: restOf(field.box, tagsIn(scene, field)),
});
