import { ArrowDownFromLine, ArrowDownToLine, CalendarClock, ChevronDown, Play, Sheet, StepForward } from 'lucide-react';
import type { Step } from '../../app/flow/model.ts';
import { useActivity } from '../activity/store.ts';
import { startRun } from '../run/start-run.tsx';
import { addSchedule } from '../schedules/schedule-dialog.tsx';
import type { Answer } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import type { MenuItem } from '../ui/controls/menu.tsx';
import { lastPartOf } from './edits.ts';

export type LatestRun = Answer<'runs.latest'>;

export function partRuns(flowId: string, step: Step | undefined, latest: LatestRun): MenuItem[] {
  // Going on from the newest run keeps what it remembered, and holds back what it sent.
  const continues = latest?.runId;
  return [
    {
      label: 'Run to this step',
      icon: ArrowDownToLine,
      disabled: !step,
      run: () => startRun({ flowId, to: step && lastPartOf(step.path) }),
    },
    {
      label: 'Run from this step',
      icon: ArrowDownFromLine,
      disabled: !step,
      run: () => startRun({ flowId, from: step?.path, continues }),
    },
  ];
}

interface RunButtonProps {
  readonly flowId: string;
  readonly disabled: boolean;
  readonly step?: Step;
  readonly latest: LatestRun;
}

export function RunButton({ flowId, disabled, step, latest }: RunButtonProps) {
  const off = useActivity(({ activity }) => activity !== undefined) || disabled;
  const stepping = {
    label: 'Run step by step',
    icon: StepForward,
    keys: 'F10',
    run: () => startRun({ flowId, stepping: true }),
  };
  const forRows = { label: 'Run for a spreadsheet', icon: Sheet, run: () => go({ screen: 'batch', flowId }) };
  const scheduled = { label: 'Run on a schedule…', icon: CalendarClock, run: () => addSchedule(flowId) };
  return (
    <div className="split-button">
      <Button icon={Play} look="primary" disabled={off} aria-keyshortcuts="F5" onClick={() => startRun({ flowId })}>
        Run
      </Button>
      <Menu
        trigger={<IconButton icon={ChevronDown} look="primary" label="Other ways to run" disabled={off} />}
        groups={[
          [stepping, ...partRuns(flowId, step, latest)],
          [forRows, scheduled],
        ]}
      />
    </div>
  );
}
