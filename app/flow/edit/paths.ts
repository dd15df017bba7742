import type { Flow } from '../model.ts';
import { allSteps } from '../walk.ts';
import type { Place } from './step-nodes.ts';

export const listOf = (path: string): string => path.slice(0, path.lastIndexOf('.'));
export const indexOf = (path: string): number => Number(path.slice(path.lastIndexOf('.') + 1));
export const sibling = (path: string, by: number): string => `${listOf(path)}.${indexOf(path) + by}`;

/** The path that a step gets when it is put at this place. */
export function pathAt(flow: Flow, place: Place): string {
  if ('before' in place) return place.before;
  if ('after' in place) return sibling(place.after, 1);
  return `${place.endOf}.${allSteps(flow).filter(({ path }) => listOf(path) === place.endOf).length}`;
}
