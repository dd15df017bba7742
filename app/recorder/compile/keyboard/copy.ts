import { toFrame } from '../../../desktop/frame.ts';
import { centreOf, distance, grow, intersection } from '../../../desktop/geometry.ts';
import { isSecretLabel } from '../../../flow/secrets/secret-labels.ts';
import type { Target } from '../../../flow/sentence-model.ts';
import { inEndRow, nameAt } from '../../../locate/naming.ts';
import { sameValue } from '../../../values/compare.ts';
import { exactly } from '../../../values/reading.ts';
import { isChord } from '../../capture/gestures.ts';
import type { Gesture } from '../../capture/gestures.ts';
import { cellAt } from '../targets/aim.ts';
import { secretsOf } from '../entry.ts';
import type { Entry, Meaning } from '../entry.ts';
import { linesOf } from '../screenshot-reader.ts';
import type { ScreenLine, Seen } from '../screenshot-reader.ts';
import { labelsOf, valueIn } from '../targets/labelled-values.ts';
import { revealsText } from '../targets/legibility.ts';
import type { CompileContext } from '../context.ts';

const MAX_PLACES_TRIED = 3;

const selects = (gesture: Gesture): boolean =>
  gesture.kind === 'key' &&
  (isChord(gesture, 'a') ||
    /^(?:Home|End)$/.test(gesture.key) ||
    (/^Arrow(?:Left|Right)$/.test(gesture.key) && gesture.modifiers.includes('Shift')));

/** Ways to name the value in a line. None of them holds the value, which is another next time. */
async function* targetsFor(context: CompileContext, seen: Seen, line: ScreenLine): AsyncGenerator<Target> {
  const point = centreOf(line.box);
  const cell = await cellAt(context, seen.shot, point);
  if (cell) yield cell.target;
  const named = await nameAt(toFrame(seen, point), seen);
  if (named?.target.kind === 'label' && named.target.noun === 'field') yield named.target;
  const byPlace = named && (await inEndRow(named, seen));
  if (byPlace?.kind === 'cell') yield byPlace;
  for (const label of labelsOf(line, seen)) yield { kind: 'label', label };
}

/** Selecting a whole value and copying it, as `Remember`. */
export async function compileCopy(context: CompileContext): Promise<Meaning | undefined> {
  const first = context.gesture(0);
  const pointed = first?.kind === 'click' || first?.kind === 'drag' ? first : undefined;
  const isInLine = (gesture: Gesture) =>
    pointed !== undefined &&
    (gesture.kind === 'click' || gesture.kind === 'drag') &&
    Math.abs(gesture.point.y - pointed.point.y) < 8;
  const index = context.endOfRun(0, (gesture) => isInLine(gesture) || selects(gesture));
  const copy = context.gesture(index);
  const text = copy?.kind === 'key' ? (await copy.copied)?.trim() : undefined;
  if (!first || !copy || !text || secretsOf(context.earlier).some((secret) => revealsText(text, secret)))
    return undefined;

  const seen = await context.shotReader.see(context.screencast.before(first.at));
  // With keys alone, the selection shows which of several like texts it is.
  const selected = context.shotReader.changes(
    context.screencast.before(context.since),
    context.screencast.before(copy.at),
  );
  const gap = ({ box }: ScreenLine) =>
    pointed ? distance(centreOf(box), pointed.point) : Number(!selected.some((change) => intersection(change, box)));
  const lines = linesOf(seen).filter(
    ({ line, box }) =>
      revealsText(line.text, text) &&
      (!pointed ||
        intersection(grow(box, seen.shot.area.width, box.height), { ...pointed.point, width: 1, height: 1 })),
  );
  for (const line of lines.sort((a, b) => gap(a) - gap(b)).slice(0, MAX_PLACES_TRIED)) {
    for await (const target of targetsFor(context, seen, line)) {
      const value = await valueIn(seen, target);
      if (!value || !intersection(value.box, line.box) || !sameValue(text, exactly(value.text))) continue;
      if (target.kind === 'label' && isSecretLabel(target.label)) return undefined;
      // The click also chose the row, which the next step may act on.
      const click: Entry[] =
        pointed && target.kind === 'cell' ? [{ action: { kind: 'click', target, how: 'single' }, box: value.box }] : [];
      return {
        used: index + 1,
        entries: [...click, { action: { kind: 'remember', target, name: '' }, copied: text, box: value.box }],
      };
    }
  }
  return undefined;
}
