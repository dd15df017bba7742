import { dialogOver } from '../../../screen/layers.ts';
import { blackOut, toFrame, toFrameBox } from '../../../desktop/frame.ts';
import { centreOf, contains, grow, intersection } from '../../../desktop/geometry.ts';
import type { FrameBox } from '../../../desktop/geometry.ts';
import type { Picture } from '../../../flow/model.ts';
import type { Target } from '../../../flow/sentence-model.ts';
import { printTarget } from '../../../flow/sentences/print.ts';
import { withoutValues } from '../../../locate/scopes/among.ts';
import { locate } from '../../../locate/locate.ts';
import { locateWithPicture } from '../../../locate/pictures/locate-with-picture.ts';
import { cutPicture } from '../../../screen/pictures/cut.ts';
import type { DecodedPicture } from '../../../screen/pictures/parts.ts';
import { rowAround } from '../../../screen/tables/rows.ts';
import { looseKey } from '../../../values/text.ts';
import { nounOf } from './aim.ts';
import type { PointedTarget } from './aim.ts';
import { windowAt } from '../input-filter.ts';
import { elementOf } from './elements.ts';
import { secretsOf } from '../entry.ts';
import type { Entry } from '../entry.ts';
import { linesOf } from '../screenshot-reader.ts';
import type { Seen } from '../screenshot-reader.ts';
import { revealsText, showsTyped } from './legibility.ts';
import { concern } from '../flags.ts';
import { safePictureOf } from './safe-picture.ts';
import type { CompileContext } from '../context.ts';

export const UNPROVED = concern(
  'point',
  'Reprise could not find this target again, so a run is likely to stop here. Point at it once more.',
);

const evidenceCache = new WeakMap<PointedTarget, TargetEvidence>();

/** Where earlier secrets may be legible in this frame. */
function secretBoxes({ earlier }: CompileContext, seen: Seen, { box: own }: PointedTarget): FrameBox[] {
  const secrets = secretsOf(earlier);
  const legible = linesOf(seen).filter(({ line }) => secrets.some((secret) => revealsText(line.text, secret)));
  const exposed = earlier.flatMap(({ exposes, box }) =>
    exposes && box && !contains(box, centreOf(own)) ? [grow(box, -2)] : [],
  );
  return [...legible.map(({ box }) => grow(box, 3)), ...exposed].map((box) => toFrameBox(seen, box));
}

async function encode({ images }: CompileContext, { bitmap, ...placement }: DecodedPicture): Promise<Picture> {
  const png = await images.encode(bitmap, { format: 'png' });
  return { ...placement, png: Buffer.from(png).toString('base64') };
}

/** A row that holds what was typed earlier, such as a search's result, is named by that, so that it follows the parameter. */
async function byTypedValue(
  context: CompileContext,
  seen: Seen,
  { target, place, box }: PointedTarget,
  rowTexts: readonly string[],
): Promise<Target> {
  if (!('within' in target) || target.within?.kind !== 'row') return target;
  // What was typed into this very row was not in it when the task began.
  const values = context.earlier.flatMap(({ typed, copied = [], box: into }) =>
    typed &&
    !typed.secret &&
    typed.text.length >= 3 &&
    !(into && intersection(into, grow(box, seen.scene.bitmap.width, 0)))
      ? typed.text
      : copied,
  );
  for (const value of values.filter((text) => rowTexts.some((shown) => looseKey(shown) === looseKey(text)))) {
    const other: Target = { ...target, within: { kind: 'row', containing: [value] } };
    // An icon is sought by its picture, which is tested next.
    if (other.kind === 'pictured') return other;
    const found = await locate({ target: other, purpose: 'act', quick: true }, seen);
    if (found.status === 'found' && contains(grow(place.box, 2), found.point)) return other;
  }
  return target;
}

export interface TargetEvidence extends Pick<Entry, 'picture' | 'safePicture' | 'box' | 'rowTexts' | 'flags' | 'aim'> {
  readonly target: Target;
}

async function gatherEvidence(context: CompileContext, aim: PointedTarget): Promise<TargetEvidence> {
  const seen = await context.shotReader.see(aim.shot);
  const { place, box } = aim;
  const row =
    aim.target.kind === 'label' && !aim.target.within && nounOf(aim.target)
      ? undefined
      : rowAround(seen.scene, place.box);
  const rowTexts = seen.scene.lines.filter((line) => row && contains(row, centreOf(line.box))).map(({ text }) => text);
  const target = await byTypedValue(context, seen, aim, rowTexts);
  const point = toFrame(seen, aim.point);
  const bitmap = blackOut(seen.scene.bitmap, secretBoxes(context, seen, aim));
  const cut = cutPicture(bitmap, {
    aim: contains(place.box, point) ? point : place.point,
    box: place.box,
    window: seen.window,
  });
  const picture = {
    ...cut,
    ...(aim.among && { among: withoutValues(aim.among, (text) => showsTyped(context.earlier, text)) }),
    ...(dialogOver(seen, place.box) && { besideDialog: true }),
  };
  await context.shotReader.turn();
  const found = await locateWithPicture(
    { target, purpose: 'act', picture, scaleHint: { scale: 1 }, quick: true },
    seen,
  );
  const isSound = found.status === 'found' && contains(grow(place.box, 2), found.point);
  const safePicture = await safePictureOf(context, aim.shot, box, {
    label: target.kind === 'label' ? target.label : undefined,
  });
  const evidence = { target, box, rowTexts, safePicture };
  // The words were tested when they were chosen, so a picture that disagrees with them would only stop a good run.
  if (!isSound && target.kind !== 'pictured' && !aim.among) return evidence;
  const flags = [
    ...(isSound ? [] : [UNPROVED]),
    ...(target.kind === 'label' && target.ordinal
      ? [
          concern(
            'point',
            `Only its place among look-alikes sets ${printTarget(target)} apart, so a run stops when they change.`,
          ),
        ]
      : []),
  ];
  const window = windowAt(aim.shot, aim.point);
  const inDialog = window && window.kind !== 'popup' && window.id !== aim.shot.root.id;
  return { ...evidence, flags, picture: await encode(context, { ...picture, ...(inDialog && { inDialog }) }) };
}

/** The target's final name and its picture, tested against the frame that they came from, and what the tree calls it. */
export async function evidenceOf(context: CompileContext, aim: PointedTarget): Promise<TargetEvidence> {
  const evidence = evidenceCache.get(aim) ?? (await gatherEvidence(context, aim));
  evidenceCache.set(aim, evidence);
  const { target, picture, rowTexts = [] } = evidence;
  // Asked on each pass, since the tree may answer late.
  const known = picture && (await elementOf(context, aim, target, rowTexts));
  return { ...evidence, ...(known && { target: known.target, picture: { ...picture, element: known.element } }), aim };
}
