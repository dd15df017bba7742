import { intersection, union } from '../../desktop/geometry.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { windowLayerOf } from '../../screen/layers.ts';
import type { View } from '../../screen/view.ts';
import { locate } from '../locate.ts';
import type { Located, Place, Query } from '../place.ts';
import { unlessShutOut } from '../scopes/shut-out.ts';
import { locateAsRecorded } from '../tree/tree-evidence.ts';
import { findPictured } from './find-pictured.ts';
import { confirmOrdinal } from './ordinal.ts';
import type { PicturedQuery } from './picture-search.ts';
import { rescue } from './rescue.ts';
import { breakTie } from './tie-break.ts';

function withEvidenceOf<Outcome extends Located>(outcome: Outcome, other: Located): Outcome {
  const losers = other.candidates.filter(({ lost }) => lost !== undefined);
  return { ...outcome, candidates: [...outcome.candidates, ...losers], notes: [...outcome.notes, ...other.notes] };
}

/** Words that needed a fallback stand, unless the picture shows the same words somewhere else. */
async function secondOpinion(query: PicturedQuery, label: string, byWords: Place, view: View): Promise<Located> {
  const byPicture = await rescue(query, label, view);
  if (byPicture.status !== 'found')
    return {
      ...byWords,
      notes: [...byWords.notes, 'The picture was not found, so the target was found by its words.'],
    };
  if (intersection(byPicture.box, byWords.box)) return withEvidenceOf(byWords, byPicture);
  const lost = 'The words and the picture point to different places.';
  const candidates = [...byWords.candidates, ...byPicture.candidates].map((candidate) => ({
    ...candidate,
    lost: candidate.lost ?? lost,
  }));
  return { status: 'ambiguous', reason: lost, candidates, notes: [...byWords.notes, ...byPicture.notes] };
}

async function byWordsAndPicture(query: PicturedQuery, view: View): Promise<Located> {
  const { target, purpose } = query;
  if (target.kind === 'guessed' || target.kind === 'cell') return locate(query, view);

  if (target.kind === 'pictured') {
    const inRow = target.noun === 'checkbox' && target.within ? await locate(query, view) : undefined;
    return inRow?.status === 'found' ? inRow : findPictured(query, view);
  }

  const byWords = await locate(query, view);
  if (target.kind === 'id') {
    if (byWords.status !== 'missing' || view.tree) return byWords;
    const byPicture = await findPictured(query, view);
    return byPicture.status === 'found' ? { ...byPicture, degraded: true } : withEvidenceOf(byWords, byPicture);
  }

  if (target.ordinal !== undefined)
    return byWords.status === 'found' ? confirmOrdinal(query, target, byWords, view) : byWords;
  // A value that is read differs from day to day, so no picture shows it.
  if (purpose === 'read' && !target.noun) return byWords;
  if (byWords.status === 'found')
    return byWords.degraded && !target.within ? secondOpinion(query, target.label, byWords, view) : byWords;
  if (byWords.status === 'ambiguous') return breakTie(query, target, byWords, view);

  const byPicture = await rescue(query, target.label, view);
  if (byPicture.status !== 'found')
    return withEvidenceOf(byWords, {
      ...byPicture,
      notes: byPicture.notes.filter((note) => !byWords.notes.includes(note)),
    });
  return withEvidenceOf(
    { ...byPicture, notes: [`"${target.label}" could not be read, so the picture was used.`, ...byPicture.notes] },
    byWords,
  );
}

function isBehindDialog(located: Located, view: View): located is Place {
  const open = view.overlays?.length ?? 0;
  return located.status === 'found' && open > 0 && windowLayerOf(view, located.box) === open;
}

/** The one place that a step means, by all the evidence that there is: tree, words and picture. */
export async function locateWithPicture(query: Query, view: View): Promise<Located> {
  const { picture } = query;
  if (!picture) return unlessShutOut(await locate(query, view), query, view);
  const find = (region = query.region) =>
    locateAsRecorded({ ...query, region }, view, (asked) => byWordsAndPicture({ ...asked, picture }, view));
  const located = unlessShutOut(await find(), query, view);
  if (!picture.inDialog || !isBehindDialog(located, view)) return located;
  const inFront = await find(view.overlays?.reduce(union));
  if (inFront.status === 'found' && !isBehindDialog(inFront, view)) return inFront;
  const lost = 'It lies behind the open dialog, and the recorded one was in it.';
  return {
    status: 'missing',
    reason: `${capitalised(printTarget(query.target))} is not in the open dialog, where it was recorded.`,
    candidates: located.candidates.map((candidate) => ({ ...candidate, lost: candidate.lost ?? lost })),
    notes: located.notes,
  };
}
