import { Play, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TraceStep } from '../../app/trace/model.ts';
import { middleOf } from '../overlay/marks.tsx';
import { go } from '../shell/navigation.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { SelectField } from '../ui/controls/fields.tsx';
import { Busy, Notice } from '../ui/feedback/notice.tsx';
import { tell } from '../ui/feedback/toasts.tsx';
import { continueRun, saveFix } from './step-changes.ts';
import type { StepNow } from './step-changes.ts';
import type { Run } from './run-screen.tsx';
import type { Pointing } from './use-pointing.ts';

export interface ChangeProps {
  readonly run: Run;
  readonly step: TraceStep;
  readonly pointing: Pointing;
  readonly onClose: () => void;
}

interface ChangePanelProps extends ChangeProps {
  readonly title: string;
  readonly instruction: string;
  readonly now?: StepNow;
  readonly error?: string;
  /** Gives the flow's new text. Absent until there is a change that can be saved. */
  readonly change?: (now: StepNow) => string;
  readonly children: ReactNode;
}

/** Point, see the change, save it as a version, go on. */
export function ChangePanel({
  run,
  pointing,
  onClose,
  title,
  instruction,
  now,
  error,
  change,
  children,
}: ChangePanelProps) {
  const { lines, line, loading, pick } = pointing;
  const failure = error ?? pointing.error;

  async function save(andContinue: boolean) {
    if (!now || !change) return;
    await saveFix(now, change(now));
    const { flowId, step } = now;
    tell('Saved as a new version.');
    if (!andContinue) return go({ screen: 'flow', flowId, select: step.path });
    onClose();
    await continueRun(run, now);
  }

  function pickLine(index: string) {
    const chosen = lines[Number(index)];
    if (chosen) pick(middleOf(chosen.box));
  }

  return (
    <section className="pane change-panel" aria-label={title}>
      <div className="toolbar">
        <h2 className="grow">{title}</h2>
        <IconButton icon={X} label="Leave it as it is" onClick={onClose} />
      </div>
      <div className="scroll stack side-panel">
        {!pointing.asked && <p>{instruction}</p>}
        {failure && <Notice tone="bad">{failure}</Notice>}
        {loading ? <Busy>Testing it on this picture…</Busy> : children}
        <SelectField
          label={pointing.asked ? 'Pick another by its words' : 'Or pick it by its words'}
          value={String(line ? lines.indexOf(line) : -1)}
          options={[['-1', 'Choose…'], ...lines.map(({ text }, index) => [String(index), text] as const)]}
          onChange={pickLine}
        />
      </div>
      <div className="row change-foot">
        <Button disabled={!now || !change} onClick={() => save(false)}>
          Save
        </Button>
        <Button icon={Play} look="primary" className="grow" disabled={!now || !change} onClick={() => save(true)}>
          Save and continue
        </Button>
      </div>
    </section>
  );
}
