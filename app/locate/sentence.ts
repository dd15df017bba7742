import type { SentenceAction, SentenceCondition, Target } from '../flow/sentence-model.ts';
import type { Sentence } from '../flow/sentences/parse.ts';
import type { View } from '../screen/view.ts';
import { locate } from './locate.ts';
import type { Located, Query } from './place.ts';
import { unlessShutOut } from './scopes/shut-out.ts';
import { Search } from './search.ts';

const asNoun = (target: Target, noun: 'field' | 'dropdown' | 'checkbox'): Target =>
  target.kind === 'label' ? { ...target, noun } : target;

/** A dropdown that takes typing is aimed at as a field is, and not at the arrow that opens it. */
export const typedInto = (target: Target): Target =>
  'noun' in target && target.noun === 'dropdown' ? { ...target, noun: 'field' } : target;

/** Where an action acts. Undefined for one that names no place, such as a key press. */
export function queryOfAction(action: SentenceAction): Query | undefined {
  switch (action.kind) {
    case 'click':
    case 'hover':
    case 'drag':
    case 'remember-count':
      return { target: action.target, purpose: 'act' };
    case 'fill':
      return { target: asNoun(action.target, 'field'), purpose: 'act' };
    case 'select':
      return { target: asNoun(action.target, action.suggested ? 'field' : 'dropdown'), purpose: 'act' };
    case 'set-checked':
      return { target: asNoun(action.target, 'checkbox'), purpose: 'act' };
    case 'remember':
      return { target: action.target, purpose: 'read' };
    case 'remember-table':
      return { target: { kind: 'label', label: action.column }, purpose: 'act' };
    default:
      return undefined;
  }
}

/** Where a check looks. */
function queryOfCondition(condition: SentenceCondition): Query | undefined {
  switch (condition.kind) {
    case 'relates':
    case 'page-changes':
    case 'text-goes':
    case 'busy-ends':
      return undefined;
    case 'page-shows':
    case 'page-lacks':
      return { target: { kind: 'label', label: condition.text }, purpose: 'act' };
    case 'appears':
      return { target: condition.target, purpose: 'act' };
    case 'state':
      if (condition.state === 'checked') return { target: asNoun(condition.target, 'checkbox'), purpose: 'act' };
      return { target: condition.target, purpose: condition.state === 'empty' ? 'read' : 'act' };
    case 'changes':
    case 'shows':
    case 'shows-sum':
    case 'compare':
      return { target: condition.target, purpose: 'read' };
  }
}

/** Where a sentence would act or look, with nothing filled in and nothing scrolled. A drag needs both of its ends. */
export async function locateSentence(sentence: Sentence, view: View): Promise<Located> {
  if (sentence.kind === 'assert') {
    const query = queryOfCondition(sentence.check.condition);
    return query ? locate(query, view) : new Search(view).refuse('missing', 'It watches the whole window.');
  }
  const { action } = sentence;
  const query = queryOfAction(action);
  if (!query) return new Search(view).refuse('missing', 'It goes to whatever has the focus, and names no place.');
  const place = unlessShutOut(await locate(query, view), query, view);
  if (place.status !== 'found') return place;
  if (action.kind === 'drag') {
    const end = await locate({ target: action.onto, purpose: 'act' }, view);
    return end.status === 'found' ? place : end;
  }
  if (action.kind !== 'click' || !action.at) return place;
  const { x, y, width, height } = place.box;
  const along = (size: number, percent: number): number => Math.round(((size - 1) * percent) / 100);
  return { ...place, point: { x: x + along(width, action.at.x), y: y + along(height, action.at.y) } };
}
