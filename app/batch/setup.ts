import { inputOf } from '../flow/input.ts';
import type { Flow, Step } from '../flow/model.ts';
import { isSecretLabel } from '../flow/secret-labels.ts';
import { splitTemplate } from '../flow/template.ts';
import { walkSteps } from '../flow/walk.ts';
import type { CommitEntry } from '../player/options.ts';
import { sentCommits } from '../trace/model.ts';
import type { SetupRecord } from './ledger.ts';

function entersSecret(step: Step, flow: Flow): boolean {
  if (step.kind !== 'act' || (step.action.kind !== 'fill' && step.action.kind !== 'type')) return false;
  const { action } = step;
  if (action.kind === 'fill' && action.target.kind === 'label' && isSecretLabel(action.target.label)) return true;
  const isSecret = (name: string) =>
    flow.params.find((param) => param.name === name)?.secret ?? isSecretLabel(name.replaceAll('_', ' '));
  return splitTemplate(action.text).some((part) => part.kind === 'name' && isSecret(part.name));
}

/**
 * Unless it is marked as a commit, the first after a password signs in, and one such as Open or Next only leads on.
 * A restarted program needs those again.
 */
function repeatablePaths(flow: Flow, sent: readonly string[]): string[] {
  let afterSecret = false;
  return [...walkSteps(flow.setup)].flatMap((step) => {
    afterSecret ||= entersSecret(step, flow);
    if (step.kind !== 'act' || !sent.includes(step.path)) return [];
    const signsIn = afterSecret;
    afterSecret = false;
    return !step.commit && (signsIn || inputOf(step.action).leadsOn) ? [step.path] : [];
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
    sent.map(({ key }) => key),
  );
  return sent.filter(({ key }) => !repeatable.includes(key));
}
