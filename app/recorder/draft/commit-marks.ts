import { saysItCommits, standingsAmong } from '../../flow/commits/commits.ts';
import type { Step } from '../../flow/model.ts';
import type { Entry } from '../compile/entry.ts';

export const COMMIT_QUESTION =
  'Reprise could not see whether this step stores anything, so it is marked as a commit. Unmark it if it changes nothing.';

export interface Written {
  readonly entry: Entry;
  readonly step: Step;
}

/** A mark that only repeats the button's words adds nothing to them: such an OK may have sent nothing. */
function asEvidence({ entry, step }: Written): Step {
  if (step.kind !== 'act' || !step.commit || entry.succeeded) return step;
  const unmarked = { ...step, commit: undefined };
  return entry.effect === 'unsure' || saysItCommits(unmarked) ? unmarked : step;
}

/** Marks the presses whose meaning depends on what came after them, and gives the paths of those to ask about. */
export function withCommitMarks(written: readonly Written[]): { steps: Step[]; unsure: string[] } {
  const standings = standingsAmong(written.map(asEvidence), false);
  const isUnsure = ({ entry: { effect }, step }: Written) =>
    step.kind === 'act' && (effect === 'unsure' || (effect === 'quiet' && standings.get(step.path) === 'cautious'));
  return {
    steps: written.map((each) =>
      each.step.kind === 'act' && each.entry.effect === 'quiet' ? { ...each.step, commit: isUnsure(each) } : each.step,
    ),
    unsure: written.filter(isUnsure).map(({ step }) => step.path),
  };
}
