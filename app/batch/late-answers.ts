import { checksOf, isCommit } from '../flow/commits/commits.ts';
import { lastCommitsIn } from '../flow/commits/last-commits.ts';
import type { Check, Flow, Step } from '../flow/model.ts';
import { splitTemplate } from '../flow/template.ts';
import { flowCalledBy } from '../flow/traits/table.ts';
import { listsIn, taskOf } from '../flow/walk.ts';
import type { Values } from '../library/runs/values.ts';
import { openCommits } from '../trace/model.ts';
import { glyphKey } from '../values/text.ts';
import type { Attempt } from './ledger/ledger.ts';

/** A row that began longer ago than this is no longer being answered. */
export const MAX_ANSWER_AGE_MS = 10 * 60_000;

/** The program answered, or was given all the time there is. */
const WAIT_WAS_OVER = ['unconfirmed', 'unanswered', 'changed', 'dialog'];

/** It was stopped, killed or locked out while its commit awaited an answer. */
export const wasCutOffWaiting = ({ commits, end, posted }: Pick<Attempt, 'commits' | 'end' | 'posted'>): boolean =>
  posted === undefined && openCommits(commits).length > 0 && !WAIT_WAS_OVER.includes(end?.cause ?? '');

const checksOfCommits = (flow: Flow, steps: readonly Step[]): Check[][] =>
  steps.flatMap((step, index) => {
    if ('steps' in step) return listsIn(step).flatMap((list) => checksOfCommits(flow, list));
    // Another flow's checks name its own values.
    if (flowCalledBy(step) && lastCommitsIn(flow, [step]).length > 0) return [[]];
    return isCommit(flow, step) ? [checksOf(steps, index)] : [];
  });

/** Whether every commit's check names a value in which the two rows differ, so that neither's answer fits the other. */
export function answersDiffer(flow: Flow, one: Values, other: Values): boolean {
  const differs = (name: string) => {
    const [a, b] = [glyphKey(one[name] ?? ''), glyphKey(other[name] ?? '')];
    return !a.includes(b) && !b.includes(a);
  };
  const tellsApart = ({ condition }: Check) =>
    condition.kind === 'page-shows' &&
    splitTemplate(condition.text).some((part) => part.kind === 'name' && differs(part.name));
  return checksOfCommits(flow, taskOf(flow)).every((checks) => checks.some(tellsApart));
}
