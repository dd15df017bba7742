import type { FrameBox, FramePoint } from '../desktop/geometry.ts';
import type { Picture } from '../flow/model.ts';
import type { Target } from '../flow/sentence-model.ts';
import { literal, reference } from '../flow/template.ts';
import { withoutValues } from '../locate/scopes/among.ts';
import { inEndRow, nameAt } from '../locate/naming.ts';
import { locateWithPicture } from '../locate/pictures/locate-with-picture.ts';
import type { Located } from '../locate/place.ts';
import { cutPicture } from '../screen/pictures/cut.ts';
import type { View } from '../screen/view.ts';
import type { Engine } from '../sight/engine.ts';
import { sameValue } from '../values/compare.ts';
import { exactly } from '../values/reading.ts';

/** What the analyst pointed at in a picture of a window. */
export interface Pointed {
  /** As a step would write it. */
  readonly target: Target;
  /** The same, by its place, where it stands in its table's first or last row. */
  readonly inEndRow?: Target;
  readonly box: FrameBox;
  readonly picture: Picture;
  /** What a run would find by that target and picture, in the same view. */
  readonly tested: Located;
}

type Values = Readonly<Record<string, string>>;

/** Words that are a parameter's value stay that parameter, so that the step holds for the next value too. */
export function asWritten(target: Target, values: Values): Target {
  const written = (words: string) => {
    const name = Object.keys(values).find((key) => values[key] === words);
    return name === undefined ? literal(words) : reference(name);
  };
  const scoped =
    'within' in target && target.within
      ? { ...target, within: { ...target.within, containing: target.within.containing.map(written) } }
      : target;
  if (scoped.kind === 'cell') return { ...scoped, column: literal(scoped.column) };
  return scoped.kind === 'label' ? { ...scoped, label: written(scoped.label) } : scoped;
}

export async function pointAt(
  point: FramePoint,
  view: View,
  engine: Engine,
  values: Values = {},
): Promise<Pointed | undefined> {
  const named = await nameAt(point, view);
  if (!named) return undefined;
  const { target, place, among } = named;
  const { bitmap, ...cut } = cutPicture(view.scene.bitmap, { aim: place.point, box: place.box });
  const png = Buffer.from(await engine.desktop.images.encode(bitmap, { format: 'png' })).toString('base64');
  const hasTwins =
    ('within' in target && target.within !== undefined) || ('ordinal' in target && target.ordinal !== undefined);
  const isValue = (text: string) => Object.values(values).some((value) => sameValue(value, exactly(text)));
  const picture = {
    ...cut,
    png,
    ...(hasTwins && { twins: true }),
    ...(among && { among: withoutValues(among, isValue) }),
  };
  const byPlace = await inEndRow(named, view);
  return {
    target: asWritten(target, values),
    ...(byPlace && { inEndRow: asWritten(byPlace, {}) }),
    box: place.box,
    picture,
    tested: await seek(target, picture, view, engine),
  };
}

/** Seeks a target as a run would. */
export async function seek(
  target: Target,
  recorded: Picture | undefined,
  view: View,
  { desktop }: Engine,
): Promise<Located> {
  const decoded = recorded && { ...recorded, bitmap: await desktop.images.decode(Buffer.from(recorded.png, 'base64')) };
  return locateWithPicture({ target, purpose: 'act', picture: decoded }, view);
}
