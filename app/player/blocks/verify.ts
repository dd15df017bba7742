import { verifiedCommits } from '../../flow/commits/last-commits.ts';
import type { ActStep } from '../../flow/model.ts';
import { journalCommit } from '../commit/commit.ts';
import { uncertain } from '../commit/reply.ts';
import { Halt } from '../halt.ts';
import type { Call, Run } from '../run/run.ts';

/** Plays the flow's `verify` steps. */
export type LookUp = () => Promise<void>;

export const isVerified = (run: Run, step: ActStep): boolean =>
  verifiedCommits(run.flow).includes(run.withoutPrefix(step).path);

/** Plays `verify` in the flow's own window. What it types is no part of any record. */
export async function lookingUp(run: Run, lookUp: LookUp): Promise<void> {
  const { surface, session } = run;
  session.entered.takeAll();
  [run.surface, run.isVerifying] = [run.flow.surface, true];
  await lookUp().finally(() => {
    [run.surface, run.isVerifying] = [surface, false];
    session.entered.takeAll();
  });
}

/**
 * Journals a commit as stored if its record is found. Not finding it proves nothing, so the commit is then uncertain.
 * `doubt` is why it was uncertain already.
 */
export async function settleByLookUp(
  call: Call,
  step: ActStep,
  key: string,
  lookUp: LookUp,
  doubt?: Halt,
): Promise<void> {
  const { run, session } = call;
  const entry = { key, path: step.path, intent: step.intent };
  if (run.win?.lastSnapshot) await call.show('after', run.win.lastSnapshot);
  try {
    await lookingUp(run, lookUp);
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    if (!doubt) await journalCommit(call, entry, 'uncertain');
    if (error.status === 'stopped' && !doubt) throw error;
    const notFound = `Looking the record up did not find it: ${error.message}`;
    throw doubt?.adding(notFound) ?? uncertain('unconfirmed', `Its check held. ${notFound}`);
  }
  if (!doubt) return;
  await journalCommit(call, entry, 'confirmed');
  session.lastQuestion = undefined;
  session.wasSettledByLookUp = true;
  call.degrade('The program did not confirm this, but its record was looked up and found');
}
