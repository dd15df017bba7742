import type { RunResult, RunStatus } from '../player/events.ts';
import { openCommits, sentCommits } from '../trace/model.ts';
import type { Attempt } from './ledger/ledger.ts';

export type RowStatus = RunStatus | 'pending';

export interface RowOutcome {
  readonly status: RowStatus;
  readonly reason?: string;
  readonly outputs: RunResult['outputs'];
  /** It changed the business system, or may have. It is never run again without a person's word. */
  readonly posted: boolean;
}

export interface RowResult extends RowOutcome {
  /** Counts data rows from 1. */
  readonly row: number;
  readonly trace?: string;
}

/** What is known of an attempt at a row, on this machine or on a hub. */
export type Evidence = Pick<Attempt, 'commits' | 'sentLast' | 'end' | 'posted' | 'found'>;

export const PENDING: RowOutcome = { status: 'pending', outputs: {}, posted: false };

const CHECK_IT = 'Check in the program whether it went through.';

export const NOT_THE_ROWS_FAULT = ['window', 'covered', 'frozen', 'system'];

/** The desktop or the program held it up before it sent anything, so a resume tries it again. */
export function wasHeldUp(attempt: Evidence | undefined): boolean {
  return NOT_THE_ROWS_FAULT.includes(attempt?.end?.cause ?? '') && sentCommits(attempt?.commits ?? []).length === 0;
}

/** What the journal says of a row, however its run ended. */
export function rowOutcomeOf(attempt: Evidence | undefined): RowOutcome {
  if (!attempt || attempt.posted === false) return PENDING;
  const { end, commits } = attempt;
  const outputs = end?.outputs ?? {};
  if (attempt.posted)
    return {
      status: 'passed',
      reason: attempt.found ? 'Its record was looked up, and found.' : 'A person confirmed that it went through.',
      outputs,
      posted: true,
    };

  const sent = sentCommits(commits);
  const [open] = openCommits(commits);
  const confirmed = sent.findLast(({ state }) => state === 'confirmed');
  const wasCutShort = !end || end.status === 'stopped' || end.cause === 'locked';
  if (open || end?.status === 'uncertain') {
    const reason =
      end?.status === 'uncertain'
        ? end.reason
        : `The run ended after a commit was sent and before it was confirmed (${open?.intent}). ${CHECK_IT}`;
    return { status: 'uncertain', reason, outputs, posted: true };
  }
  if (!wasCutShort)
    return {
      status: end.status,
      reason: end.reason,
      outputs,
      posted: end.status === 'passed' || confirmed !== undefined,
    };
  if (attempt.sentLast) {
    return {
      status: 'passed',
      reason: 'Its last commit was confirmed, but the run was ended before the steps after that were done.',
      outputs,
      posted: true,
    };
  }
  if (confirmed) {
    return {
      status: 'uncertain',
      reason: `The run was ended after one commit (${confirmed.intent}) and before the later ones. ${CHECK_IT}`,
      outputs,
      posted: true,
    };
  }
  const [rejected] = sent;
  return rejected
    ? { status: 'failed', reason: `The program rejected it (${rejected.intent}).`, outputs, posted: false }
    : PENDING;
}
