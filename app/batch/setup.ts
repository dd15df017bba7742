import { isCommit } from '../flow/commits/commits.ts';
import { flowCalledBy, inputOf } from '../flow/traits/table.ts';
import type { Flow, Step } from '../flow/model.ts';
import { isSecretLabel } from '../flow/secrets/secret-labels.ts';
import { namesIn } from '../flow/template.ts';
import { taskOf, walkSteps } from '../flow/walk.ts';
import type { CommitEntry } from '../player/options.ts';
import { sentCommits } from '../trace/model.ts';
import type { SetupRecord } from './ledger/ledger.ts';

function entersSecret(step: Step, flow: Flow): boolean {
  if (step.kind !== 'act' || (step.action.kind !== 'fill' && step.action.kind !== 'type')) return false;
  const { action } = step;
  if (action.kind === 'fill' && action.target.kind === 'label' && isSecretLabel(action.target.label)) return true;
  const isSecret = (name: string) =>
    flow.params.find((param) => param.name === name)?.secret ?? isSecretLabel(name.replaceAll('_', ' '));
  return namesIn(action.text).some(isSecret);
}

/**
 * Unless it is marked as a commit, the first after a password signs in, and one such as Open or Next only leads on.
 * A restarted program needs those again.
 */
function repeatablePaths(flow: Flow, steps: readonly Step[], sent: readonly string[], prefix = ''): string[] {
  let afterSecret = false;
  return [...walkSteps(steps)].flatMap((step) => {
    const called = flow.flows?.[flowCalledBy(step) ?? '']?.flow;
    if (called) return repeatablePaths(called, [...called.setup, ...called.steps], sent, `${prefix}${step.path}/`);
    afterSecret ||= entersSecret(step, flow);
    if (step.kind !== 'act' || !sent.includes(prefix + step.path)) return [];
    const signsIn = afterSecret;
    afterSecret = false;
    return !step.commit && (signsIn || inputOf(step.action).leadsOn) ? [prefix + step.path] : [];
  });
}

/** The commits of `setup` that a resume must not send again, under the keys that they have in the flow as it is now. */
export function heldBack(flow: Flow, { commits }: SetupRecord): CommitEntry[] {
  const steps = [...walkSteps(flow.setup)];
  const sent = sentCommits(commits)
    .filter(({ state }) => state !== 'rejected')
    .flatMap((commit) => {
      const [path = '', ...passes] = commit.key.split('#');
      const same = steps.filter(({ intent }) => intent === commit.intent).map((step) => step.path);
      const paths = same.length === 0 || same.includes(path) ? [path] : same;
      return paths.map((moved) => ({ ...commit, key: [moved, ...passes].join('#') }));
    });
  const repeatable = repeatablePaths(
    flow,
    flow.setup,
    sent.map(({ key }) => key),
  );
  return sent.filter(({ key }) => !repeatable.includes(key));
}

const commitsIn = (flow: Flow, steps: readonly Step[], prefix = ''): CommitEntry[] =>
  [...walkSteps(steps)].flatMap((step): CommitEntry[] => {
    const called = step.disabled ? undefined : flow.flows?.[flowCalledBy(step) ?? '']?.flow;
    if (called) return commitsIn(called, [...called.setup, ...taskOf(called)], `${prefix}${step.path}/`);
    return isCommit(flow, step) ? [{ key: prefix + step.path, intent: step.intent, state: 'confirmed' }] : [];
  });

/** The commits of `setup` that a batch must send only once. */
export const unrepeatableInSetup = (flow: Flow): CommitEntry[] =>
  heldBack(flow, { commits: commitsIn(flow, flow.setup) });
