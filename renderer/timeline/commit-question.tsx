import { standingsOf } from '../../app/flow/commits.ts';
import { setStepOptions } from '../../app/flow/edit/steps.ts';
import type { Flow, Step } from '../../app/flow/model.ts';
import { useRecorded } from '../recorder/record.ts';
import { Button } from '../ui/button.tsx';
import { attempt } from '../ui/toasts.tsx';
import { edit, useOpenFlow } from './document.ts';

/** Asks about a step that is a commit only because the recorder was unsure, or because nothing says otherwise. */
export function CommitQuestion({ flow, step }: { readonly flow: Flow; readonly step: Step }) {
  const recorded = useRecorded();
  const isAsRecorded = useOpenFlow(({ text }) => text === recorded.text);
  const flag = isAsRecorded && recorded.flags?.find(({ path, asksCommit }) => asksCommit && path === step.path);
  if (!flag && standingsOf(flow).get(step.path) !== 'cautious') return null;

  function answer(commit: boolean) {
    edit((text) => setStepOptions(text, step.path, { commit }));
    // A mark moves no step, so the recorder's other flags still hold.
    if (isAsRecorded)
      useRecorded.setState({
        text: useOpenFlow.getState().text,
        flags: recorded.flags?.filter((other) => other !== flag),
      });
  }

  return (
    <div className="row wrap step-question" role="group" aria-label="Is this step a commit?">
      <span className="grow small">Does this step save, send or change anything?</span>
      <Button onClick={() => attempt(() => answer(true))}>Yes</Button>
      <Button onClick={() => attempt(() => answer(false))}>No</Button>
    </div>
  );
}
