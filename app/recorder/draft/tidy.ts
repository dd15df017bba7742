import { same } from '../../flow/same.ts';
import { setsAState, targetOf } from '../compile/entry.ts';
import type { Entry } from '../compile/entry.ts';

const kindOf = ({ action }: Entry) => (typeof action === 'string' ? 'manual' : action.kind);

/** Where the same control was last set, with nothing but other settings since. */
function correctedBy(entry: Entry, kept: readonly Entry[]): number | undefined {
  const target = targetOf(entry);
  if (!setsAState(entry) || entry.adds || target?.kind === 'pictured') return undefined;
  for (let index = kept.length - 1, other = kept[index]; other && setsAState(other); other = kept[--index])
    if (other.window === entry.window && kindOf(other) === kindOf(entry) && same(targetOf(other), target)) return index;
  return undefined;
}

/** Leaves out what a careful person would: focus moves before a named target, and values that were put right later. */
export function tidied(entries: readonly Entry[]): Entry[] {
  const kept: Entry[] = [];
  for (const entry of entries) {
    while (targetOf(entry) && kept.at(-1)?.incidental && kept.at(-1)?.opens === undefined) kept.pop();
    const index = correctedBy(entry, kept);
    const [corrected] = index === undefined ? [] : kept.splice(index, 1);
    // The first picture shows the control as a replay will find it.
    kept.push(corrected?.picture ? { ...entry, picture: corrected.picture } : entry);
  }
  return kept;
}

/** Whether nothing that comes later can change how the entries up to this one are tidied. */
export const endsTidying = (entry: Entry): boolean =>
  !setsAState(entry) && (!entry.incidental || entry.opens !== undefined);
