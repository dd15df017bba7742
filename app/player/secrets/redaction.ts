import { toFrameBox, toScreenBox } from '../../desktop/frame.ts';
import type { Frame } from '../../desktop/frame.ts';
import { boundsOf, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { Redaction } from '../../flow/model.ts';
import { locateAll } from '../../locate/locate.ts';
import { greyOf, partOf } from '../../sight/pixels/grey.ts';
import { isFeatureless } from '../../sight/pictures/plane.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import type { FlowContext } from '../run/flow-context.ts';
import type { Capture, Snapshot } from '../window/snapshot.ts';
import type { LockedWindow } from '../window/locked-window.ts';
import type { Filled } from '../store/values.ts';

const MARGIN = 2;
const BULLETS = /^[•●*∙·]{2,}$/;

/** In the window's own pixels, so that they follow it when it moves. */
const secretBoxes = new WeakMap<LockedWindow, FrameBox[]>();
const lastRedacted = new WeakMap<Redaction, FrameBox[]>();
const finished = new WeakMap<Snapshot, { frame: Frame; lines: TextLine[] }>();

const inWindow = (capture: Capture, box: FrameBox) =>
  toFrameBox({ origin: capture.root.box }, toScreenBox(capture.frame, box));
const inFrame = (capture: Capture, box: FrameBox) =>
  toFrameBox(capture.frame, toScreenBox({ origin: capture.root.box }, box));

/** A secret is typed here, so the box is black in every later picture that has anything in it. */
export function hideBox(win: LockedWindow, capture: Capture, box: FrameBox): void {
  secretBoxes.set(win, [...(secretBoxes.get(win) ?? []), inWindow(capture, grow(box, 1))]);
}

async function boxesOf(redaction: Redaction, snapshot: Snapshot): Promise<FrameBox[] | undefined> {
  if (redaction.kind === 'rect') return [inFrame(snapshot, redaction.box)];
  const places = await locateAll({ target: { ...redaction, noun: 'field' }, purpose: 'read' }, snapshot);
  // A label that is hidden for a moment, as by a tooltip, must not uncover its value.
  if (places.length > 0)
    lastRedacted.set(
      redaction,
      places.map((place) => inWindow(snapshot, grow(place.box, MARGIN))),
    );
  const known = lastRedacted.get(redaction)?.map((box) => inFrame(snapshot, box));
  return known ?? (redaction.kind === 'id' && !snapshot.tree ? undefined : []);
}

/** Hides a value that goes into one of these boxes, or was read from one, if a `redact` rule covers that box. */
export async function redactIfCovered(
  run: FlowContext,
  snapshot: Snapshot,
  boxes: readonly FrameBox[],
  { text, params = {} }: Pick<Filled, 'text'> & Partial<Filled>,
): Promise<void> {
  const areas = await Promise.all(run.flow.redact.map(async (rule) => (await boxesOf(rule, snapshot)) ?? []));
  // The black reaches a little beyond its field, and so into the next.
  if (!areas.flat().some((area) => boxes.some((box) => intersection(grow(area, -MARGIN - 1), box)))) return;
  for (const value of [text, ...Object.values(params)]) run.session.privacy.redact(value);
}

/** The look as it may be stored. Undefined when it cannot be made safe. */
export async function redacted(
  run: FlowContext,
  win: LockedWindow,
  snapshot: Snapshot,
): Promise<{ frame: Frame; lines: TextLine[] } | undefined> {
  const known = finished.get(snapshot);
  if (known) return known;
  const { privacy } = run.session;
  const { lines } = snapshot.scene;
  const linesIn = (box: FrameBox) => lines.filter((line) => intersection(line.box, box));
  const asked: FrameBox[] = [];
  for (const redaction of run.flow.redact) {
    const boxes = await boxesOf(redaction, snapshot);
    if (!boxes) return undefined;
    asked.push(...boxes);
  }
  for (const line of asked.flatMap(linesIn)) privacy.redactReading(line.text);
  const typed = (secretBoxes.get(win) ?? [])
    .map((box) => inFrame(snapshot, box))
    .filter((box) => {
      // Mask marks are often not read as text.
      const inView = intersection(boundsOf(snapshot.frame), grow(box, MARGIN));
      return inView && (linesIn(box).length > 0 || !isFeatureless(partOf(greyOf(snapshot.scene.bitmap), inView)));
    });
  const masked = lines.filter((line) => BULLETS.test(line.text)).map((line) => grow(line.box, 4));
  const safe = privacy.cover(snapshot.frame, lines, [...asked, ...typed, ...masked]);
  finished.set(snapshot, safe);
  return safe;
}
