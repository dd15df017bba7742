import type { Sample } from './sample.ts';
import type { Answer } from './score.ts';

export interface Scored extends Answer {
  sample: Sample;
}

export const GROUPINGS = {
  role: ({ question }: Scored) => question.role,
  toolkit: ({ sample }: Scored) => sample.toolkit,
  program: ({ sample }: Scored) => sample.program,
  look: ({ sample }: Scored) => sample.look,
};

function summary(answers: readonly Answer[]) {
  const count = (kind: string, verdict: string) =>
    answers.filter((answer) => answer.question.kind === kind && answer.verdict === verdict).length;
  const [found, refused, wrong] = ['hit', 'missed', 'wrong'].map((verdict) => count('drawn', verdict));
  const judged = answers.filter(({ misjudged }) => misjudged !== undefined);
  const undrawn = ['hit', 'missed', 'wrong'].map((verdict) => count('icon', verdict));
  return {
    found,
    refused,
    wrong,
    '%': found && Number(((100 * found) / (found + refused + wrong)).toFixed(1)),
    twins: count('drawn', 'refused'),
    'decoys refused': count('decoy', 'refused'),
    'decoys wrong': count('decoy', 'wrong'),
    'undrawn f/r/w': undrawn.join('/'),
    'read right': `${judged.filter(({ misjudged }) => !misjudged).length}/${judged.length}`,
  };
}

export function printScore(answers: readonly Scored[], by: keyof typeof GROUPINGS) {
  const keyOf = GROUPINGS[by];
  const keys = [...new Set(answers.map(keyOf))].sort();
  const rows = keys.map((key) => [key, summary(answers.filter((answer) => keyOf(answer) === key))]);
  console.table(Object.fromEntries([...rows, ['all', summary(answers)]]));
}
