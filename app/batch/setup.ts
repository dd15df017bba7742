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

/** The first commit after a password, unless it is marked as one, signs in. A restarted program needs that again. */
function signIns(flow: Flow, sent: readonly string[]): string[] {
  let afterSecret = false;
  return [...walkSteps(flow.setup)].flatMap((step) => {
    afterSecret ||= entersSecret(step, flow);
    if (!afterSecret || step.kind !== 'act' || !sent.includes(step.path)) return [];
    afterSecret = false;
    return step.commit ? [] : [step.path];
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
  const repeatable = signIns(
    flow,
    sent.map(({ key }) => key),
  );
  return sent.filter(({ key }) => !repeatable.includes(key));
}
