import { ChevronDown, Crosshair, MessageSquareX, Play, RotateCcw, Sheet, Wrench } from 'lucide-react';
import { splitFirstSentence, withoutFlags } from '../../app/flow/display.ts';
import { numberAt } from '../../app/flow/numbers.ts';
import { counted } from '../../app/flow/words.ts';
import type { Cause } from '../../app/player/events.ts';
import type { TraceStep } from '../../app/trace/model.ts';
import { suggestRepair } from '../assist/repair.tsx';
import { runAgain } from '../run/start-run.tsx';
import { go } from '../shell/navigation.ts';
import { Button } from '../ui/controls/button.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import type { MenuItem } from '../ui/controls/menu.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { statuses } from '../ui/feedback/status.tsx';
import { duration } from '../ui/words.ts';
import { continueRun, readStepNow } from './step-changes.ts';
import { halted } from './moments.ts';
import type { Run } from './run-screen.tsx';

/** What pointing at the picture will change: the step's target, its check, or how a popup is dismissed. */
export type FixKind = 'target' | 'check' | 'popup';

const fixKinds: Partial<Record<Cause, FixKind>> = {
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

const FIX_LABELS = { target: 'Fix this step', check: 'Fix the check', popup: 'When this popup appears…' };
/** The flow is not at fault: the program is, for now, or the values are. */
const PASSES_BY_ITSELF: readonly (Cause | undefined)[] = ['frozen', 'disabled'];
const NEEDS_OTHER_VALUES: readonly (Cause | undefined)[] = ['rejected', 'mistyped', 'changed'];

interface RunSummaryBarProps {
  readonly run: Run;
  /** The step that it stopped at. */
  readonly index: number;
  /** Not while the screen below asks for something itself. */
  readonly hasActions: boolean;
  readonly onFix: (how: FixKind) => void;
}

/** What can be done about a halted step, the likeliest first. */
function actionsFor({ run, onFix }: RunSummaryBarProps, step: TraceStep, flowId: string): MenuItem[] {
  const { runId, model, outcome } = run;
  const { status, cause } = outcome ?? {};
  const isBatchRow = model.header.batchRow !== undefined;
  const fixKind = cause && step.frames.length > 0 ? fixKinds[cause] : undefined;
  const fix = fixKind && {
    label: FIX_LABELS[fixKind],
    icon: fixKind === 'popup' ? MessageSquareX : Crosshair,
    run: () => onFix(fixKind),
  };
  const repair = (cause === 'missing' || cause === 'ambiguous') && {
    label: 'Suggest a repair',
    icon: Wrench,
    run: () => suggestRepair({ runId, flowId, isBatchRow }),
  };
  const goOn = {
    label: 'Continue from here',
    icon: Play,
    run: async () => continueRun(run, await readStepNow(flowId, step)),
  };
  const rows = isBatchRow && { label: 'Show the rows', icon: Sheet, run: () => go({ screen: 'batch', flowId }) };
  const again = { label: 'Correct the values…', icon: RotateCcw, run: () => runAgain(flowId, runId) };
  const hasValues = Object.keys(model.params).length > 0;
  const first =
    status === 'uncertain'
      ? rows || goOn
      : NEEDS_OTHER_VALUES.includes(cause)
        ? rows || (hasValues && again)
        : PASSES_BY_ITSELF.includes(cause) && goOn;
  return [...new Set([first, fix, goOn, repair, rows])].flatMap((action) => action || []);
}

/** How the run ended, why in one sentence, and the one thing to do next. */
export function RunSummaryBar(props: RunSummaryBarProps) {
  const { model, outcome, numbers, flowId } = props.run;
  const step = model.steps[props.index];

  function notice() {
    if (!outcome)
      return (
        <Notice tone="info" title="Running">
          Steps appear here as they are played.
        </Notice>
      );
    const { word, tone } = statuses[outcome.status];
    if (outcome.status === 'passed') {
      const played = outcome.steps.filter(
        ({ status, path }) => status === 'passed' && !numberAt(numbers, path)?.isPart,
      );
      return (
        <Notice tone="good" title={`Passed: ${counted(played.length, 'step')} in ${duration(outcome.durationMs)}`} />
      );
    }
    const stopped = step && (!step.result || halted(step.result)) ? step : undefined;
    const number = stopped && numberAt(numbers, stopped.path)?.number;
    const [cause] = splitFirstSentence(stopped?.result?.reason ?? outcome.reason ?? '');
    const [next, ...others] =
      stopped && flowId !== undefined && props.hasActions ? actionsFor(props, stopped, flowId) : [];
    const actions = next && (
      <>
        <Button icon={next.icon} look="primary" onClick={next.run}>
          {next.label}
        </Button>
        {others.length > 0 && (
          <Menu
            groups={[others]}
            trigger={
              <Button>
                Other ways <ChevronDown />
              </Button>
            }
          />
        )}
      </>
    );
    return (
      <Notice tone={tone} title={`${word}${number ? ` at step ${number}` : ''}. ${cause}`} actions={actions}>
        {withoutFlags(stopped?.result?.advice ?? '')}
      </Notice>
    );
  }

  return <div className="banners">{notice()}</div>;
}
