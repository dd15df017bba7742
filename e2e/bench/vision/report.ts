import type { Naming } from './right-role.ts';
import type { Sample } from './sample.ts';
import type { Answer } from './score.ts';

export interface Scored extends Answer {
  sample: Sample;
}

export interface Named extends Naming {
  sample: Sample;
}

export const GROUPINGS = {
  role: (one: Scored | Named) => ('question' in one ? one.question : one.element).role,
  toolkit: ({ sample }: Scored | Named) => sample.toolkit,
  program: ({ sample }: Scored | Named) => sample.program,
  look: ({ sample }: Scored | Named) => sample.look,
};

function summary(answers: readonly Answer[], named: readonly Naming[]) {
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
    'right role': `${named.filter(({ element, given }) => given === element.role).length}/${named.length}`,
  };
}

export function printScore(answers: readonly Scored[], named: readonly Named[], by: keyof typeof GROUPINGS) {
  const keyOf = GROUPINGS[by];
  const keys = [...new Set([...answers, ...named].map(keyOf))].sort();
  const isOf = (key: string) => (one: Scored | Named) => keyOf(one) === key;
  const rows = keys.map((key) => [key, summary(answers.filter(isOf(key)), named.filter(isOf(key)))]);
  console.table(Object.fromEntries([...rows, ['all', summary(answers, named)]]));
}
