import { grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { Noun, Scope } from '../../flow/sentence-model.ts';
import { printWithin } from '../../flow/sentences/print.ts';
import { partsOf } from '../../screen/pictures/parts.ts';
import type { View } from '../../screen/view.ts';
import type { Located } from '../place.ts';
import { onlyHolder } from '../scopes/scopes.ts';
import { isRefusal, Search } from '../search.ts';
import { sectionOf } from '../scopes/sections.ts';
import { findBlank } from './find-blank.ts';
import { findDrawn } from './find-drawn.ts';
import { questFor } from './picture-search.ts';
import type { PicturedQuery } from './picture-search.ts';

/** What these show is their content, which may be anything on another day. */
const HOLD_CONTENT: readonly (Noun | undefined)[] = ['field', 'dropdown', 'checkbox'];
/** An icon may stand out of its row by this much. */
const OVERHANG = 4;

export function isKnownByItsFace({ picture, target }: PicturedQuery): boolean {
  return partsOf(picture).target !== undefined && !('noun' in target && HOLD_CONTENT.includes(target.noun));
}

function findIn(query: PicturedQuery, view: View, region: FrameBox | undefined, inRow: boolean): Located {
  const pictureSearch = questFor(query, view, region, inRow);
  return isKnownByItsFace(query) ? findDrawn(pictureSearch) : findBlank(pictureSearch);
}

/** Words alone choose the row, so the picture can never pick a near twin of it, nor one of two with the same words. */
async function findInRow(query: PicturedQuery, scope: Scope, view: View): Promise<Located> {
  const search = new Search(view, query.quick);
  const outcomes = new Map<FrameBox, Located>();
  const chosen = await onlyHolder(
    search,
    scope,
    () => undefined,
    ({ box }) => {
      const region = intersection(grow(box, 0, OVERHANG), query.region ?? grow(box, 0, OVERHANG));
      const located = findIn(query, view, region ?? { ...box, width: 0 }, true);
      outcomes.set(box, located);
      return located.status === 'missing' ? [] : [located];
    },
  );
  if (isRefusal(chosen)) return chosen;
  const { box, text, degraded, anchor } = chosen.holder;
  const located = outcomes.get(box)!;
  const notes = [`The ${scope.kind} reads "${text}".`, ...located.notes];
  if (located.status === 'found')
    return { ...located, notes, anchor: anchor.box, degraded: located.degraded || degraded };
  return { ...located, notes, reason: located.reason.replace('in the window', `in that ${scope.kind}`) };
}

async function findInSection(query: PicturedQuery, scope: Scope, view: View): Promise<Located> {
  const search = new Search(view, query.quick);
  const section = await sectionOf(search, scope.containing);
  if (isRefusal(section)) return section;
  const region = intersection(section.box, query.region ?? section.box);
  const located = findIn(query, view, region ?? { ...section.box, width: 0 }, true);
  if (located.status !== 'found')
    return { ...located, reason: located.reason.replace('in the window', printWithin(scope)) };
  return section.holds(located.box)
    ? { ...located, anchor: section.heading }
    : search.refuse('missing', `Nothing ${printWithin(scope)} looks like the picture.`);
}

/** Finds the pictured control by its picture alone, in the row or section that the target names if it names one. */
export async function findPictured(query: PicturedQuery, view: View): Promise<Located> {
  const scope = 'within' in query.target ? query.target.within : undefined;
  if (scope?.kind === 'section') return findInSection(query, scope, view);
  return scope ? findInRow(query, scope, view) : findIn(query, view, query.region, false);
}
