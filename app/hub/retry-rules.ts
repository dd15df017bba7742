import { rowOutcomeOf, wasHeldUp } from '../batch/row-outcome.ts';
import type { Evidence } from '../batch/row-outcome.ts';
import { sentCommits } from '../trace/model.ts';

/** A row that halts before it sends anything is tried this often at most. */
export const MAX_TRIES = 3;
/** Halts, and rows of any kind that did not pass, after which a desktop is rested. */
export const MAX_HALTS = 3;
export const MAX_FAILURES = 10;
export const REST_MINUTES = 5;

/** How a desktop has done since its last row that passed. */
export interface Streak {
  readonly halts: number;
  readonly failures: number;
  /** It has passed a row of this batch since it was last rested. */
  readonly isProven: boolean;
}

export interface RetryDecision {
  /** The row goes back into the queue. */
  readonly isRequeued: boolean;
  readonly rowHalts: number;
  readonly streak: Streak;
  readonly mustRest: boolean;
}

/**
 * A halt does not say whether the row or the desktop is at fault. So it counts against the desktop, and the row waits
 * at the end of the queue. If it halts again on a desktop that works, it is the row.
 */
export function rule(evidence: Evidence, rowHalts: number, streak: Streak): RetryDecision {
  const { status, posted } = rowOutcomeOf(evidence);
  const final = { isRequeued: false, rowHalts, streak, mustRest: false };
  if (status === 'pending') return { ...final, isRequeued: true };
  if (!evidence.end || evidence.end.status === 'stopped') return final;
  if (status === 'passed') return { ...final, streak: { halts: 0, failures: 0, isProven: true } };

  const isUnsent = !posted && sentCommits(evidence.commits).length === 0;
  if (isUnsent && rowHalts > 0 && streak.isProven && !wasHeldUp(evidence)) return final;
  const isRejected = !posted && !isUnsent;
  const [halts, failures] = [streak.halts + Number(!isRejected), streak.failures + 1];
  const mustRest = halts >= MAX_HALTS || failures >= MAX_FAILURES;
  return {
    isRequeued: isUnsent && rowHalts + 1 < MAX_TRIES,
    rowHalts: rowHalts + 1,
    streak: mustRest ? { halts: 0, failures: 0, isProven: false } : { halts, failures, isProven: streak.isProven },
    mustRest,
  };
}
