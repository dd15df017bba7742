import { isCommit } from './commits.ts';
import type { Flow, Step } from '../model.ts';
import { flowCalledBy } from '../traits/table.ts';
import { allSteps, listsIn, taskOf, walkSteps } from '../walk.ts';

/** The paths of the commits after which these steps send nothing more. A called flow's stand under its step's path. */
export function lastCommitsIn(flow: Flow, steps: readonly Step[]): string[] {
  for (const step of steps.toReversed()) {
    const called = flow.flows?.[flowCalledBy(step) ?? '']?.flow;
    const paths = called
      ? lastCommitsIn(called, taskOf(called)).map((path) => `${step.path}/${path}`)
      : isCommit(flow, step)
        ? [step.path]
        : listsIn(step).flatMap((list) => lastCommitsIn(flow, list));
    if (paths.length > 0 && !step.disabled) return paths;
  }
  return [];
}

/** Without a check, the steps of `verify` find nothing. */
export const canVerify = ({ verify = [] }: Flow): boolean =>
  [...walkSteps(verify)].some(
    (step) => !step.disabled && (step.kind === 'assert' || (step.kind === 'act' && step.expect)),
  );

/** The commits whose record `verify` looks up: those that ask for it, or else the last. */
export function verifiedCommits(flow: Flow): string[] {
  if (!canVerify(flow)) return [];
  const asking = allSteps(flow).filter((step) => step.kind === 'act' && step.verify);
  return asking.length > 0 ? asking.map(({ path }) => path) : lastCommitsIn(flow, flow.steps);
}
