import { mayOnlyHelp } from '../../flow/commits/commits.ts';
import { inputOf } from '../../flow/traits/table.ts';
import type { ActStep } from '../../flow/model.ts';
import type { Run } from '../run/run.ts';

/**
 * `sure`: it is known to commit, and ends its record.
 * `possible`: its answer is judged like a sure one's, but the form may live on after it.
 * `journalled`: it reads like Search or Next, so it is never sent twice but is otherwise played like any step.
 */
export type Handling = 'sure' | 'possible' | 'journalled';

/** Undefined for a step that is no commit. */
export function handlingOf(run: Run, step: ActStep): Handling | undefined {
  switch (run.standingAt(step.path)) {
    case 'marked':
      return 'sure';
    case 'worded':
      // Each step of a workflow must expect something, even an Enter that only moves on.
      return step.action.kind === 'workflow' && mayOnlyHelp(step) ? 'possible' : 'sure';
    case 'cautious': {
      const { leadsOn, dismisses } = inputOf(step.action);
      return leadsOn || dismisses ? 'journalled' : 'possible';
    }
    case 'doubtful':
      return run.session.options.rehearse ? 'journalled' : undefined;
    default:
      return undefined;
  }
}
