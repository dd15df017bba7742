import type { SentenceCondition, Target } from '../../flow/sentence-model.ts';
import { mayBeCutFrom } from '../../locate/scopes/anchors.ts';
import { locateAll } from '../../locate/locate.ts';
import type { Place } from '../../locate/place.ts';
import { Judge, wordingOf } from '../checks/judge.ts';
import type { Verdict } from '../checks/verdict.ts';
import { blocked } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { gather, isOutsideLists, openAreas } from './whole-view.ts';
import type { Gathered } from './whole-view.ts';

/** The conditions that count something, if only up to one. */
export type Counting = Extract<SentenceCondition, { kind: 'page-shows' | 'page-lacks' | 'appears' | 'state' }>;

/** How many a condition wants: a number, or `some` for one or more. Undefined when it counts nothing. */
export function countWanted(condition: SentenceCondition): number | 'some' | undefined {
  switch (condition.kind) {
    case 'page-shows':
    case 'page-lacks':
      // A row or a rectangle is all in view.
      if (condition.region && (condition.region.kind !== 'beside' || /left|right/.test(condition.region.side)))
        return undefined;
      return condition.kind === 'page-lacks' ? 0 : (condition.times ?? 'some');
    case 'appears':
      return condition.times;
    case 'state':
      return condition.state !== 'visible' ? undefined : condition.holds ? 'some' : 0;
    default:
      return undefined;
  }
}

export const isCounting = (condition: SentenceCondition): condition is Counting => countWanted(condition) !== undefined;

/** The data that a target is found by. */
export function textsIn(target: Target): string[] {
  const own = target.kind === 'label' && !target.noun ? [target.label] : [];
  return [...own, ...(('within' in target && target.within?.containing) || [])];
}

/** A cut-off text may be the one that is counted, so it proves neither that it is there nor that it is not. */
export async function refuseCutOff(call: Call, seen: Snapshot, texts: readonly string[]): Promise<void> {
  if (texts.every((text) => mayBeCutFrom(seen, text).length === 0)) return;
  const snapshot = await call.win.withTree(seen, call.progress);
  for (const text of texts) {
    const [cut] = mayBeCutFrom(snapshot, text);
    if (cut) throw blocked('unclear', `"${cut.text}" is cut off, and may be "${text}".`, 'Make its column wider.');
  }
}

/** Texts that hold the label among other words count only in a list where none is the label alone. */
export function countOf({ above, inView, below }: Gathered<{ readonly partial?: boolean }>): number {
  const all = [...above, ...inView, ...below];
  return all.filter(({ partial }) => !partial).length || all.length;
}

type Found = Pick<Place, 'box' | 'partial'>;

async function sightingsIn(
  call: Call,
  condition: Counting,
  snapshot: Snapshot,
  direction: 1 | -1,
): Promise<readonly Found[]> {
  if (condition.kind === 'appears') {
    const target = await call.run.values.target(condition.target);
    return locateAll({ target, purpose: 'act', quick: true }, await call.win.withTree(snapshot, call.progress));
  }
  const { located, evidence } = await new Judge(call, snapshot, false).verdict(condition);
  if (!located || located.status === 'found') return evidence;
  // Twins come as a refusal, with no evidence.
  if (condition.kind === 'state') return located.status === 'ambiguous' ? located.candidates.slice(0, 1) : [];
  // All that follows a heading which has scrolled away is still below it.
  const region = 'region' in condition ? condition.region : undefined;
  const isPast = region?.kind === 'beside' && region.side === (direction > 0 ? 'below' : 'above');
  return isPast && 'text' in condition
    ? sightingsIn(call, { ...condition, region: undefined }, snapshot, direction)
    : [];
}

/** Whether it stood once, outside any list, as a dialog's text or "Loading" does. That goes, and is not scrolled away. */
export async function wasOutsideLists(call: Call, condition: Counting, earlier: Snapshot): Promise<boolean> {
  const { evidence } = await new Judge(call, earlier, false).verdict(condition);
  const [only, ...others] = evidence.map(({ box }) => box);
  return only !== undefined && others.length === 0 && isOutsideLists(earlier, only);
}

const times = (count: number) => (count === 1 ? 'once' : `${count} times`);

/** The verdict on all that the window's lists hold, given the one on what is in view. */
export async function wholeVerdict(
  call: Call,
  condition: Counting,
  snapshot: Snapshot,
  inView: Verdict,
): Promise<Verdict> {
  const wanted = countWanted(condition) ?? 0;
  const most = wanted === 'some' ? 0 : wanted;
  const isSettled = inView.evidence.length > most || inView.located?.status === 'ambiguous';
  if (isSettled || (inView.located?.status === 'missing' && condition.kind !== 'state')) return inView;

  const texts =
    'text' in condition
      ? [(await wordingOf(call, condition.text)).parts.join('…')]
      : textsIn(await call.run.values.target(condition.target));
  await refuseCutOff(call, snapshot, texts);
  const first: readonly Found[] =
    condition.kind === 'appears' && inView.evidence.length > 0
      ? await sightingsIn(call, condition, snapshot, 1)
      : inView.evidence;
  const all = await gather(call, snapshot, {
    areas: openAreas(snapshot),
    inView: first,
    find: async (page, direction) => {
      const found = await sightingsIn(call, condition, page, direction);
      if (found.length === 0 || most > 0) await refuseCutOff(call, page, texts);
      return found;
    },
    isEnough: (found) => [...first, ...found].filter(({ partial }) => !partial).length > most,
  });
  const count = countOf(all);
  if (count === inView.evidence.length) return inView;
  const what = `"${texts.join('" in the row with "') || 'It'}"`;
  const seen =
    most === 0
      ? `${what} is further ${all.above.length > 0 ? 'up' : 'down'}, out of view.`
      : `${what} appears ${count > most ? 'at least ' : ''}${times(count)} in the whole list, not ${times(most)}.`;
  return { holds: wanted === 'some' || count === wanted, seen, evidence: inView.evidence };
}
