import { standingsOf } from '../../app/flow/commits/commits.ts';
import { setStepOptions } from '../../app/flow/edit/steps.ts';
import type { Flow, Step } from '../../app/flow/model.ts';
import { Button } from '../ui/controls/button.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { fixing, useFlags } from './flag-fixes.ts';

/** Asks about a step that is a commit only because the recorder was unsure, or because nothing says otherwise. */
export function CommitQuestion({ flow, step }: { readonly flow: Flow; readonly step: Step }) {
  const flag = useFlags(step).flags.find(({ fix }) => fix.kind === 'ask-commit');
  if (!flag && standingsOf(flow).get(step.path) !== 'cautious') return null;
  const answer = (commit: boolean) =>
    fixing(
      (other) => other === flag,
      (text) => setStepOptions(text, step.path, { commit }),
    );

  return (
    <div className="row wrap step-question" role="group" aria-label="Is this step a commit?">
      <span className="grow small">Does this step save, send or change anything?</span>
      <Button onClick={() => attempt(() => answer(true))}>Yes</Button>
      <Button onClick={() => attempt(() => answer(false))}>No</Button>
    </div>
  );
}
