import type { Flow, Step } from '../../flow/model.ts';
import { allSteps } from '../../flow/walk.ts';

const isLoop = ({ kind }: Step) => kind === 'repeat' || kind === 'foreach';

export const isWithin = (path: string, outer: string): boolean => path === outer || path.startsWith(`${outer}.`);

/** The loops that hold this step or are this step, outermost first. */
export const loopsAround = (flow: Flow, path: string): Step[] =>
  allSteps(flow).filter((step) => isLoop(step) && isWithin(path, step.path));

/** What is played after this step of a sentence flow. After the last step in a loop, that is the loop again. */
export function stepAfter(flow: Flow, path: string): string | undefined {
  const sectionOf = (other: string) => /^(reset|verify)/.exec(other)?.[0];
  const steps = allSteps(flow).filter((step) => sectionOf(step.path) === sectionOf(path));
  // The `else` of a `when` does not follow its steps.
  const isOtherBranch = (other: string) =>
    [...other.matchAll(/\.else\./g)].some(({ index }) => isWithin(path, `${other.slice(0, index)}.steps`));
  const next = steps
    .slice(steps.findIndex((step) => step.path === path))
    .find((step) => !isWithin(step.path, path) && !isOtherBranch(step.path));
  const loop = loopsAround(flow, path).findLast((step) => step.path !== path);
  return loop && !(next && isWithin(next.path, loop.path)) ? loop.path : next?.path;
}

/** The steps that a run may play between these two. Without `to`, a loop around `from` comes round again. */
export function stepsBetween(flow: Flow, from: string | undefined, to: string | undefined): Step[] {
  const steps = allSteps(flow);
  const first = from !== undefined && to === undefined ? (loopsAround(flow, from)[0]?.path ?? from) : from;
  const start = steps.findIndex(({ path }) => path === first);
  const end = steps.findLastIndex(({ path }) => to === undefined || isWithin(path, to));
  return steps.slice(Math.max(start, 0), end + 1);
}

/**
 * Where the step at this path stands after an edit. If steps were added or removed and its sentence is gone as well,
 * every new sentence counts: holding back one commit too many is better than sending one twice.
 */
export function pathsNow(path: string, before: readonly Step[], now: readonly Step[]): string[] {
  const step = before.find((old) => old.path === path);
  if (!step) return [path];
  const twinsBefore = before.filter(({ intent }) => intent === step.intent);
  const twinsNow = now.filter(({ intent }) => intent === step.intent);
  if (twinsNow.length === twinsBefore.length) return [twinsNow[twinsBefore.indexOf(step)]?.path ?? path];
  const reworded = now.filter(({ intent }) => before.every((old) => old.intent !== intent));
  if (before.length === now.length && reworded.some((candidate) => candidate.path === path)) return [path];
  return [...twinsNow, ...reworded].map((candidate) => candidate.path);
}
