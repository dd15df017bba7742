import { grow } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import { locate } from '../../locate/locate.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import { addedSince, carried } from '../window/appeared.ts';
import { dialogsIn } from '../window/dialogs.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';

const ACKNOWLEDGES = /^(?:ok|okay|close|dismiss|schließen|fermer)$/i;

/**
 * How the next step takes up what a commit brought up. `continues`: its target is part of that, as Yes is of a question.
 * `may answer`: it only acknowledges, or names no target, so it can answer a question but not make an error right.
 * `unseen`: its target is not in view, and so may be further into a dialog.
 */
export async function nextStepIn(
  call: Call,
  before: Snapshot,
  now: Snapshot,
): Promise<'continues' | 'may answer' | 'unseen' | undefined> {
  const { next } = call;
  if (!next || next.kind === 'assert' || next.kind === 'screenshot') return undefined;
  if (next.kind !== 'act' || !('target' in next.action)) return 'may answer';
  const target = await call.run.values.target(next.action.target).catch(() => undefined);
  if (target?.kind !== 'label') return dialogsIn(now).length > dialogsIn(before).length ? 'may answer' : undefined;
  const place = await locate({ target, purpose: 'act', quick: true }, now);
  if (place.status !== 'found') return 'unseen';
  if (looksStill(before.frame, now.frame, grow(place.label ?? place.box, 2))) return undefined;
  const words = place.label ?? place.box;
  const wasThere = before.scene.lines.some(
    (line) => holdsCentre(carried(grow(words, 3), now, before), line.box) && line.text.includes(target.label),
  );
  if (wasThere || addedSince(before, now).length === 0) return undefined;
  return ACKNOWLEDGES.test(target.label) ? 'may answer' : 'continues';
}
