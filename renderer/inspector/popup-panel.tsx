import { useState } from 'react';
import { setHandler } from '../../app/flow/edit/sections.ts';
import { printAction, printCondition } from '../../app/flow/sentences/print.ts';
import { literal, nameFromLabel } from '../../app/flow/template.ts';
import type { TraceLine } from '../../app/trace/model.ts';
import { middleOf } from '../overlay/marks.tsx';
import { ask } from '../shell/ipc.ts';
import { SelectField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { ChangePanel } from './change-panel.tsx';
import type { ChangeProps } from './change-panel.tsx';
import { readStepNow } from './step-changes.ts';
import type { StepNow } from './step-changes.ts';

/** Makes "when this popup appears, do this" from the frame in which the popup stopped the run. */
export function PopupPanel(props: ChangeProps) {
  const { run, step, pointing } = props;
  const { value: now, error } = useLoaded(step.path, () => readStepNow(run.flowId, step));
  const first = run.model.steps.flatMap(({ frames }) => frames).find(({ reading }) => reading)?.reading;
  const { value: atStart = [] } = useLoaded(first ?? '', async () =>
    first ? ask('runs.reading', { runId: run.runId, name: first }) : [],
  );
  const [chosen, setChosen] = useState<string>();
  const pointed = pointing.value;

  // The popup's own words were not there when the run began, and stand near its button.
  const unlikeliness = ({ text, box }: TraceLine) => {
    const [a, b] = [middleOf(box), middleOf(pointed?.box ?? box)];
    return (
      Math.hypot(a.x - b.x, a.y - b.y) +
      (atStart.some((line) => line.text === text) ? 10_000 : 0) +
      (text.includes(' ') ? 0 : 1000)
    );
  };
  const words = [
    ...new Set(pointing.lines.toSorted((a, b) => unlikeliness(a) - unlikeliness(b)).map(({ text }) => text)),
  ];
  const trigger = chosen ?? words[0];
  const action =
    pointed?.tested.status === 'found' && pointed.target.kind === 'label'
      ? printAction({ kind: 'click', how: 'single', target: pointed.target })
      : undefined;

  function change({ stored, flow }: StepNow): string {
    if (flow.workflow) throw new Error('A workflow lists its popups under "recovery_handlers", in its text.');
    const name = nameFromLabel(
      trigger ?? '',
      flow.handlers.map((handler) => handler.name),
    );
    return setHandler(stored.text, name, {
      trigger: printCondition({ kind: 'page-shows', text: literal(trigger ?? '') }),
      actions: [action ?? ''],
      resume: 'retry_step',
    });
  }

  return (
    <ChangePanel
      {...props}
      title="When this popup appears"
      instruction="Click the button that you would press in the popup."
      now={now}
      error={error}
      change={action && trigger ? change : undefined}
    >
      {action && trigger && (
        <>
          <SelectField
            label="Whenever the window shows"
            options={words.map((text) => [text, text] as const)}
            value={trigger}
            onChange={setChosen}
          />
          <p>
            <Sentence text={action} />, and try the step again.
          </p>
          <Notice tone="warn">
            Reprise will do this without asking, so be sure that it is always the right answer.
          </Notice>
        </>
      )}
      {pointing.asked && !action && <Notice tone="warn">Click a button that has words on it.</Notice>}
    </ChangePanel>
  );
}
