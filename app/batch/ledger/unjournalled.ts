import { saysItCommits, isCommit } from '../../flow/commits/commits.ts';
import type { Flow } from '../../flow/model.ts';
import { walkSteps } from '../../flow/walk.ts';
import { workflowSteps } from '../../flow/workflow/model.ts';
import { openTrace } from '../../trace/trace.ts';
import type { Attempt, Ledger } from './ledger.ts';

/** A trace is not flushed, so only that of a run which ended can show that a step sent nothing. */
function mayHavePlayed({ end, ledger, trace }: Attempt, intents: readonly string[]): boolean {
  try {
    const { steps } = openTrace(ledger.traceFile(trace)).model;
    return !end || steps.some(({ intent, inputs }) => intents.includes(intent) && inputs.length > 0);
  } catch {
    return true;
  }
}

/**
 * A journal of version 1 holds only the commits that a sentence's words gave away. A row that it shows as having sent
 * nothing may have pressed one of the others, and so is given an open commit.
 */
export function addUnjournalled(flow: Flow, ledger: Ledger): void {
  const intents = [...walkSteps([...flow.steps, ...workflowSteps(flow)])]
    .filter(
      (step) => step.kind === 'act' && isCommit(flow, step) && !(flow.workflow ? step.commit : saysItCommits(step)),
    )
    .map(({ intent }) => intent);
  const [intent] = intents;
  if (intent === undefined) return;
  for (const attempt of ledger.everyAttempt) {
    const isSilent = !attempt.layout.headers && attempt.commits.length === 0 && attempt.end?.status !== 'passed';
    if (isSilent && mayHavePlayed(attempt, intents)) attempt.commits.push({ key: '', intent, state: 'uncertain' });
  }
}
