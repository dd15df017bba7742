import { grow, union } from '../../desktop/geometry.ts';
import type { View } from '../../screen/view.ts';
import type { Located, Place } from '../place.ts';
import { findPictured, isKnownByItsFace } from './find-pictured.ts';
import type { PicturedQuery } from './picture-search.ts';
import { linesIn, mayRead } from './words-there.ts';

/** Where a field's label may stand, in heights of the field. */
const LABEL_REACH = { sideways: 12, above: 1 };

function objectionTo({ box }: Place, query: PicturedQuery, label: string, { scene }: View): string | undefined {
  const hasOwnFace = isKnownByItsFace(query);
  const beside = union(grow(box, LABEL_REACH.sideways * box.height, 0), {
    ...box,
    y: box.y - LABEL_REACH.above * box.height,
  });
  const lines = linesIn(scene, hasOwnFace ? box : beside);
  if (lines.some((line) => mayRead(line, label))) return undefined;
  const [other] = lines;
  if (other) return `It looks like the picture, but it reads "${other.text}".`;
  // The picture may show the value that a parameter had in the demonstration.
  return /\d/.test(label)
    ? 'It looks like the picture, but its number cannot be read, and a wrong number would look alike.'
    : undefined;
}

/**
 * Finds by its picture a control whose words could not be read, or that only an accessibility tree names.
 * Words that can be read there, and differ, overrule the picture.
 */
export async function rescue(query: PicturedQuery, label: string, view: View): Promise<Located> {
  const located = await findPictured(query, view);
  if (located.status !== 'found') return located;
  const lost = objectionTo(located, query, label, view);
  if (lost === undefined) return { ...located, degraded: true };
  const candidates = located.candidates.map((candidate) => ({ ...candidate, lost: candidate.lost ?? lost }));
  return { status: 'missing', reason: lost, candidates, notes: [...located.notes, lost] };
}
