import type { RunResult } from '../../events.ts';
import type { Task } from '../programs/task.ts';

/**
 * `wrong`: a false claim, or something stored twice. `miswritten`: something that nobody asked for was stored, and the
 * run did not say `passed`. `needless`: it halted on a task that was plainly doable. `threw`: the trial itself broke.
 */
export const VERDICTS = ['correct', 'halted', 'needless', 'miswritten', 'wrong', 'threw'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What Reprise said of a run, or of one row of a batch. */
export interface Claim extends Pick<RunResult, 'reason' | 'outputs'> {
  readonly status: RunResult['status'] | 'pending';
  /** It says that its last commit is surely not stored, and may be tried again. */
  readonly deniesStoring: boolean;
}

export interface Score {
  readonly verdict: Verdict;
  readonly why: string;
}

type Truth = Pick<Task, 'stored' | 'wanted' | 'outputs' | 'wasDoable'>;

/** Several claims are the rows of a batch, each for its own entry. */
export function score({ stored, wanted, outputs = {}, wasDoable }: Truth, claims: readonly Claim[]): Score {
  const wrong = (why: string): Score => ({ verdict: 'wrong', why });
  const twice = stored.find((entry, index) => stored.indexOf(entry) !== index);
  if (twice !== undefined) return wrong(`"${twice}" was stored twice`);
  const record = `the record holds ${JSON.stringify(stored)}`;
  for (const [row, claim] of claims.entries()) {
    const own = claims.length > 1 ? wanted?.slice(row, row + 1) : wanted;
    if (claim.deniesStoring && stored.includes(own?.at(-1) ?? '')) return wrong(`${claim.status}, but ${record}`);
    if (claim.status !== 'passed') continue;
    if (!own) return wrong(`passed where only a halt is right, and ${record}`);
    const lacking = own.find((entry) => !stored.includes(entry));
    if (lacking !== undefined) return wrong(`passed for "${lacking}", but ${record}`);
    for (const [name, value] of Object.entries(outputs))
      if (claim.outputs[name] !== value) return wrong(`passed with "${String(claim.outputs[name])}" for "${value}"`);
  }
  const halt = claims.find(({ status }) => status !== 'passed');
  const unasked = stored.find((entry) => !wanted?.includes(entry));
  if (!halt) return unasked === undefined ? { verdict: 'correct', why: '' } : wrong(`passed, but ${record}`);
  const said = `${halt.status}: ${halt.reason}`;
  if (unasked !== undefined) return { verdict: 'miswritten', why: `"${unasked}" was stored. ${said}` };
  return { verdict: wasDoable() ? 'needless' : 'halted', why: said };
}
