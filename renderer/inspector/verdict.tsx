import { Crosshair, MessageSquareX, Play, Sheet } from 'lucide-react';
import { counted } from '../../app/flow/words.ts';
import type { Cause } from '../../app/player/events.ts';
import { RepairButton } from '../assist/repair.tsx';
import { go } from '../shell/navigation.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { statuses } from '../ui/status.tsx';
import { duration } from '../ui/words.ts';
import { continueRun, readStepNow } from './mend.ts';
import { halted } from './moments.ts';
import type { Run } from './run-screen.tsx';

/** What pointing at the picture will change: the step's target, its check, or how a popup is dismissed. */
export type Mending = 'target' | 'check' | 'popup';

const mendings: Partial<Record<Cause, Mending>> = {
  frozen: 'target',
  missing: 'target',
  ambiguous: 'target',
  unclear: 'target',
  disabled: 'target',
  'no-response': 'target',
  check: 'check',
  unconfirmed: 'check',
  dialog: 'popup',
};

interface VerdictProps {
  readonly run: Run;
  /** The step that it stopped at. */
  readonly index: number;
  readonly onMend: (how: Mending) => void;
}

/** How the run ended, why, and what to try. */
export function Verdict({ run, index, onMend }: VerdictProps) {
  const { model, outcome, flowId } = run;
  const step = model.steps[index];
  const isBatchRow = model.header.batchRow !== undefined;

  function notice() {
    if (!outcome)
      return (
        <Notice tone="info" title="Running">
          Steps appear here as they are played.
        </Notice>
      );
    const { word, tone } = statuses[outcome.status];
    if (outcome.status === 'passed') {
      const played = outcome.steps.filter(({ status }) => status === 'passed').length;
      return <Notice tone="good" title={`Passed: ${counted(played, 'step')} in ${duration(outcome.durationMs)}`} />;
    }
    const stoppedHere = step && (!step.result || halted(step.result));
    const mending = outcome.cause && stoppedHere && step.frames.length > 0 ? mendings[outcome.cause] : undefined;
    const actions = flowId !== undefined && stoppedHere && (
      <>
        {mending && (
          <Button
            icon={mending === 'popup' ? MessageSquareX : Crosshair}
            look="primary"
            onClick={() => onMend(mending)}
          >
            {{ target: 'Fix this step', check: 'Fix the check', popup: 'When this popup appears…' }[mending]}
          </Button>
        )}
        {(outcome.cause === 'missing' || outcome.cause === 'ambiguous') && (
          <RepairButton runId={run.runId} flowId={flowId} isBatchRow={isBatchRow} />
        )}
        <Button icon={Play} onClick={async () => continueRun(run, await readStepNow(flowId, step))}>
          Continue from here
        </Button>
        {isBatchRow && (
          <Button icon={Sheet} onClick={() => go({ screen: 'batch', flowId })}>
            Show the rows
          </Button>
        )}
      </>
    );
    return (
      <Notice
        tone={tone}
        title={`${word}${stoppedHere ? ` at step ${index + 1}` : ''}. ${step?.result?.reason ?? outcome.reason ?? ''}`}
        actions={actions}
      >
        {step?.result?.advice}
      </Notice>
    );
  }

  return <div className="banners">{notice()}</div>;
}
