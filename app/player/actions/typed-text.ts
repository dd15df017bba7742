import { encloses, grow, intersection, rightOf, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre } from '../../desktop/spans.ts';
import { boxesAround } from '../../screen/boxes.ts';
import { holdsSeveralLines } from '../../screen/inputs/inner-labels.ts';
import { textAt } from '../../screen/inputs/value.ts';
import type { Shown } from '../../screen/inputs/value.ts';
import { backgroundOf, isHint } from '../../screen/text/appearance.ts';
import { changedRegions } from '../../sight/pixels/change.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { sameValue } from '../../values/compare.ts';
import { exactly } from '../../values/reading.ts';
import { glyphKey } from '../../values/text.ts';
import { carried, textWithin } from '../window/appeared.ts';
import { appearsIn } from '../checks/read-back.ts';
import type { Typing } from '../entered/entry.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';

/** A selection's fill differs from its field's by more than this. */
const SELECTION_LEVELS = 20;

/** Where text that was typed at the focus went. */
export interface TypedPlace {
  readonly box: FrameBox;
  readonly into: Typing['into'];
}

export function touchedLines(before: Snapshot, now: Snapshot): TextLine[] {
  const changes = changedRegions(before.frame, now.frame);
  return now.scene.lines.filter((line) => changes.some((change) => intersection(grow(change, 4), line.box)));
}

export const TYPED_FIELD = 'the field that was typed in';

/** The first box of one line that holds one of these lines, and was there before. */
export function boxHolding(lines: readonly TextLine[], before: Snapshot, now: Snapshot): TypedPlace | undefined {
  for (const line of lines) {
    const [control] = boxesAround(now.scene, line.box);
    const [earlier] = boxesAround(before.scene, carried(line.box, now, before));
    if (!control || !earlier) continue;
    if (holdsSeveralLines(now.scene, control.box)) return undefined;
    if (now.scene.terminal) return { box: control.box, into: 'other field' };
    // A selected completion can split the field into several boxes.
    const whole = carried(earlier.box, before, now);
    const isPart = Math.abs(whole.height - control.box.height) <= 4 && encloses(grow(whole, 2), control.box);
    return { box: isPart ? whole : control.box, into: (isPart ? earlier : control).cell ? 'other field' : 'field' };
  }
  return undefined;
}

/** A title or a suggestion may repeat the text, so a line in a box is preferred. */
export function findTyped(before: Snapshot, now: Snapshot, text: string): TypedPlace | undefined {
  const lines = touchedLines(before, now).filter((line) => appearsIn([line.text], text));
  const boxed = boxHolding(lines, before, now);
  if (boxed) return boxed;
  const [line] = lines;
  if (!line) return undefined;
  // A selected completion is read as a line of its own.
  const goesOn = (box: FrameBox, next: TextLine) =>
    areLevel(box, next.box) && next.box.x > box.x && next.box.x - rightOf(box) < box.height
      ? union(box, next.box)
      : box;
  return { box: grow(now.scene.lines.reduce(goesOn, line.box), line.box.height / 2, 2), into: 'text' };
}

export async function shownAt({ box, into }: TypedPlace, snapshot: Snapshot): Promise<Shown> {
  return into === 'text' ? { ...exactly(textWithin(snapshot.scene, box)), masked: false } : textAt({ box }, snapshot);
}

/** What follows the typed text and was put there by the program: new text, or text that is selected. */
export async function completionAt(
  place: TypedPlace,
  before: Snapshot,
  now: Snapshot,
  text: string,
): Promise<'faint' | 'plain' | undefined> {
  const shown = await shownAt(place, now);
  const [key, seen] = [glyphKey(text), glyphKey(shown.text)];
  const rest = seen.includes(key) ? seen.slice(seen.lastIndexOf(key) + key.length) : '';
  if (!/[\p{L}\d]/u.test(rest) || sameValue(text, shown)) return undefined;
  const characters = now.scene.lines
    .flatMap(({ words }) => words.flatMap((word) => word.characters))
    .filter(({ box }) => holdsCentre(place.box, box))
    .sort((a, b) => a.box.x - b.box.x);
  const [typed, added] = [characters.slice(0, -rest.length), characters.slice(-rest.length)].map((part) =>
    part.map(({ box }) => box),
  );
  if (!typed?.length || !added?.length) return undefined;
  const [head, tail] = [typed.reduce(union), added.reduce(union)];
  // A unit or a counter stands apart from the text.
  if (added[0]!.x - rightOf(head) > 1.5 * head.height) return undefined;
  const isSelected = Math.abs(backgroundOf(now.scene, head, 1) - backgroundOf(now.scene, tail, 1)) > SELECTION_LEVELS;
  const old = glyphKey(textWithin(before.scene, carried(place.box, now, before)));
  if (old.endsWith(rest) && !(isSelected && /\p{L}/u.test(text))) return undefined;
  return !isSelected && isHint(now.scene, tail) ? 'faint' : 'plain';
}

/** Follows text that went to the focus, if it can be seen where. */
export async function noteTypedText(call: Call, before: Snapshot, now: Snapshot, text: string): Promise<void> {
  const place = text === '' ? undefined : findTyped(before, now, text);
  if (!place) return;
  const shown = await shownAt(place, now);
  const old = textWithin(before.scene, carried(place.box, now, before));
  // It was added to what stood there.
  const whole =
    old !== '' && glyphKey(shown.text).includes(glyphKey(old)) && !sameValue(text, shown) ? shown.text : text;
  await call.session.entered.note(call, {
    name: TYPED_FIELD,
    value: { kind: 'text', text: whole, shown: shown.text, old },
    snapshot: now,
    place: { box: place.box },
    typing: { before, into: place.into },
  });
}
