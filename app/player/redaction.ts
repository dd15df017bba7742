import { toFrameBox, toScreenBox } from '../desktop/frame.ts';
import type { Frame } from '../desktop/frame.ts';
import { boundsOf, grow, intersection } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import type { Redaction } from '../flow/model.ts';
import { locateAll } from '../locate/locate.ts';
import { greyOf, partOf } from '../sight/grey.ts';
import { isFeatureless } from '../sight/pictures/plane.ts';
import type { TextLine } from '../sight/text/reading.ts';
import type { Run } from './run.ts';
import type { Glance, Look, Stage } from './stage.ts';
import type { Filled } from './store/values.ts';

const MARGIN = 2;
const BULLETS = /^[•●*∙·]{2,}$/;

/** In the window's own pixels, so that they follow it when it moves. */
const secretBoxes = new WeakMap<Stage, FrameBox[]>();
const lastRedacted = new WeakMap<Redaction, FrameBox[]>();
const finished = new WeakMap<Look, { frame: Frame; lines: TextLine[] }>();

const inWindow = (glance: Glance, box: FrameBox) =>
  toFrameBox({ origin: glance.root.box }, toScreenBox(glance.frame, box));
const inFrame = (glance: Glance, box: FrameBox) =>
  toFrameBox(glance.frame, toScreenBox({ origin: glance.root.box }, box));

/** A secret is typed here, so the box is black in every later picture that has anything in it. */
export function hideBox(stage: Stage, glance: Glance, box: FrameBox): void {
  secretBoxes.set(stage, [...(secretBoxes.get(stage) ?? []), inWindow(glance, grow(box, 1))]);
}

async function boxesOf(redaction: Redaction, look: Look): Promise<FrameBox[] | undefined> {
  if (redaction.kind === 'rect') return [inFrame(look, redaction.box)];
  const places = await locateAll({ target: { ...redaction, noun: 'field' }, purpose: 'read' }, look);
  // A label that is hidden for a moment, as by a tooltip, must not uncover its value.
  if (places.length > 0)
    lastRedacted.set(
      redaction,
      places.map((place) => inWindow(look, grow(place.box, MARGIN))),
    );
  const known = lastRedacted.get(redaction)?.map((box) => inFrame(look, box));
  return known ?? (redaction.kind === 'id' && !look.tree ? undefined : []);
}

/** Hides a value that goes into one of these boxes, or was read from one, if a `redact` rule covers that box. */
export async function redactIfCovered(
  run: Run,
  look: Look,
  boxes: readonly FrameBox[],
  { text, params = {} }: Pick<Filled, 'text'> & Partial<Filled>,
): Promise<void> {
  const areas = await Promise.all(run.flow.redact.map(async (rule) => (await boxesOf(rule, look)) ?? []));
  // The black reaches a little beyond its field, and so into the next.
  if (!areas.flat().some((area) => boxes.some((box) => intersection(grow(area, -MARGIN - 1), box)))) return;
  for (const value of [text, ...Object.values(params)]) run.session.privacy.redact(value);
}

/** The look as it may be stored. Undefined when it cannot be made safe. */
export async function redacted(
  run: Run,
  stage: Stage,
  look: Look,
): Promise<{ frame: Frame; lines: TextLine[] } | undefined> {
  const known = finished.get(look);
  if (known) return known;
  const { privacy } = run.session;
  const { lines } = look.scene;
  const linesIn = (box: FrameBox) => lines.filter((line) => intersection(line.box, box));
  const asked: FrameBox[] = [];
  for (const redaction of run.flow.redact) {
    const boxes = await boxesOf(redaction, look);
    if (!boxes) return undefined;
    asked.push(...boxes);
  }
  for (const line of asked.flatMap(linesIn)) privacy.redactReading(line.text);
  const typed = (secretBoxes.get(stage) ?? [])
    .map((box) => inFrame(look, box))
    .filter((box) => {
      // Mask marks are often not read as text.
      const inView = intersection(boundsOf(look.frame), grow(box, MARGIN));
      return inView && (linesIn(box).length > 0 || !isFeatureless(partOf(greyOf(look.scene.bitmap), inView)));
    });
  const masked = lines.filter((line) => BULLETS.test(line.text)).map((line) => grow(line.box, 4));
  const safe = privacy.cover(look.frame, lines, [...asked, ...typed, ...masked]);
  finished.set(look, safe);
  return safe;
}
