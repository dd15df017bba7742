import { choosesOne } from '../../flow/workflow/selector.ts';
import { Halt } from '../halt.ts';
import { refuseCutOff } from '../lists/whole-verdict.ts';
import { gather, isOutsideLists, openAreas } from '../lists/whole-view.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Context, Sought } from './context.ts';
import type { Element } from './finder.ts';

const placed = (elements: readonly Element[]) =>
  elements.flatMap((element) => (element.seen ? [{ element, box: element.seen.place.box }] : []));

/**
 * What a selector finds in the pixels of whole lists, from top to bottom. A tree lists what is scrolled away by itself,
 * so there the elements that are `known` are all.
 */
export async function withOutOfView(
  context: Context,
  call: Call,
  sought: Sought,
  known: readonly Element[],
  need: 'first' | 'all',
): Promise<readonly Element[]> {
  if (known.some(({ seen }) => !seen)) return known;
  const scope = await context.anchors.scopeOf(sought.scope, call);
  if (scope instanceof Halt) return known;
  const selector = await context.tokens.selector(sought.selector);
  const { elements, drawn } = await context.finder.find(call, scope, selector, need);
  if (!drawn || (elements.length > 0 && (need === 'first' || choosesOne(selector)))) return elements;
  const earlier = need === 'first' ? call.win.beforeLastAction : undefined;
  const [gone, ...others] = earlier ? placed(await drawn.find(earlier)) : [];
  if (earlier && gone && others.length === 0 && isOutsideLists(earlier, gone.box)) return elements;

  const names = selector.flatMap(({ predicates }) =>
    predicates.flatMap(({ attribute, operator, values }) => (attribute === 'name' && operator === '=' ? values : [])),
  );
  const find = async (page: Snapshot) => {
    await refuseCutOff(call, page, names);
    return placed(await drawn.find(page));
  };
  const inView = await find(drawn.snapshot);
  const isEnough = (found: typeof inView) => need === 'first' && found.length > 0;
  const all = await gather(call, drawn.snapshot, { areas: openAreas(drawn.snapshot), inView, find, isEnough });
  return [...all.above, ...all.inView, ...all.below].map(({ element }) => element);
}
