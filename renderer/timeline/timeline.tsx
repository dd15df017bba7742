import {
  AppWindow,
  CircleDot,
  Hand,
  Hourglass,
  ListChecks,
  ListOrdered,
  ListPlus,
  LogIn,
  PanelTop,
  PenLine,
  Play,
  Plus,
  ScanEye,
  SearchCheck,
  Undo2,
  Workflow,
} from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { Finding, Flow, Step } from '../../app/flow/model.ts';
import { numberSteps } from '../../app/flow/numbers.ts';
import { windowsOfSteps } from '../../app/flow/step-windows.ts';
import { conditionWords } from '../../app/flow/traits/conditions.ts';
import { allSteps } from '../../app/flow/walk.ts';
import type { Phase } from '../../app/flow/workflow/model.ts';
import { Button } from '../ui/controls/button.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import type { MenuItem } from '../ui/controls/menu.tsx';
import { Empty } from '../ui/feedback/notice.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { askForCall } from './add/call-dialog.tsx';
import { SECTION_TITLES } from './add/places.tsx';
import { askForCheck, askForManualStep, askForSentence, askForWait } from './add/simple-dialogs.tsx';
import { askForStep } from './add/step-dialog.tsx';
import { askForSurface } from './details/surface-fields.tsx';
import { selectStep, useOpenFlow } from './document.ts';
import { nudge, remove } from './edits.ts';
import { showPane } from './pane.ts';
import { recordAt, recordHere, runThenRecord } from './record-steps.tsx';
import type { LatestRun } from './run-button.tsx';
import { editSentence, StepCard } from './step-card.tsx';
import './timeline.css';

interface TimelineProps {
  readonly flowId: string;
  readonly findings: ReadonlyMap<string, readonly Finding[]>;
  readonly latest: LatestRun;
}

const additions = (flowId: string, { surface }: Flow): MenuItem[][] => [
  [
    { label: 'Pick it on the screen', icon: ScanEye, run: () => showPane('live') },
    { label: 'Choose it from a list…', icon: ListPlus, run: () => askForStep() },
    { label: 'Write it as a sentence…', icon: PenLine, run: askForSentence },
  ],
  [
    { label: 'A wait…', icon: Hourglass, run: askForWait },
    { label: 'A check…', icon: ListChecks, run: askForCheck },
    { label: 'A step for a person…', icon: Hand, run: askForManualStep },
    { label: 'Run another flow…', icon: Workflow, run: askForCall },
    {
      label: 'Open the program first…',
      icon: AppWindow,
      run: () => askForSurface({ title: '', command: '', reuse: true, ...surface }),
    },
  ],
  [
    { label: 'Run to the selected step, then record', icon: Play, run: () => runThenRecord(flowId) },
    { label: 'Record what is done once, at the start', icon: LogIn, run: () => recordAt({ endOf: 'setup' }) },
    { label: 'Record how to look the record up', icon: SearchCheck, run: () => recordAt({ endOf: 'verify' }) },
    { label: 'Record the way back', icon: Undo2, run: () => recordAt({ endOf: 'reset' }) },
  ],
];

function aboutPhase(phase: Phase): string | undefined {
  if (phase.kind === 'branch') return `Goes to "${phase.goTo}" when ${conditionWords(phase.condition)}.`;
  if (phase.kind === 'subflow') return `Runs the flow in ${phase.file}.`;
  return phase.finally ? 'Always runs, even after a failure.' : undefined;
}

function sectionsOf({
  setup,
  steps,
  verify = [],
  reset,
  workflow,
}: Flow): { title?: string; about?: string; steps: readonly Step[] }[] {
  if (workflow)
    return workflow.phases.map((phase) => ({
      title: phase.name,
      about: aboutPhase(phase),
      steps: phase.kind === 'steps' ? phase.steps : [],
    }));
  return [
    { title: SECTION_TITLES.setup, about: 'A batch plays these before its first row only.', steps: setup },
    { title: setup.length > 0 ? SECTION_TITLES.steps : undefined, steps },
    { title: SECTION_TITLES.verify, about: 'Played when the program does not confirm the commit.', steps: verify },
    { title: SECTION_TITLES.reset, about: 'A batch plays these after a row that stopped.', steps: reset },
  ].filter((section) => section.steps.length > 0);
}

export function Timeline({ flowId, findings, latest }: TimelineProps) {
  const { shown: flow, selected, reading } = useOpenFlow();
  const scroller = useRef<HTMLDivElement>(null);
  const byKeyboard = useRef(false);
  const all = flow ? allSteps(flow) : [];
  const at = all.findIndex(({ path }) => path === selected);

  useEffect(() => {
    const card = scroller.current?.querySelector<HTMLElement>('[aria-current=step]');
    card?.scrollIntoView({ block: 'nearest' });
    if (byKeyboard.current) card?.focus();
    byKeyboard.current = false;
  }, [selected, all.length]);

  function press(event: KeyboardEvent) {
    const { key, ctrlKey, metaKey, target } = event;
    if (!(target instanceof HTMLElement) || !target.matches('.step-open') || selected === undefined) return;
    const by = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : undefined;
    if (by === undefined && key !== 'Delete' && key !== 'Enter') return;
    event.preventDefault();
    byKeyboard.current = key !== 'Enter';
    attempt(() => {
      if (by === undefined) return key === 'Enter' ? editSentence() : remove(selected);
      return ctrlKey || metaKey ? nudge(selected, by) : selectStep(all[at + by]?.path ?? selected);
    });
  }

  if (!flow) {
    return (
      <div className="pane">
        <Empty icon={ListOrdered} title="The steps cannot be shown">
          Fix the marked line in the YAML tab, or restore an earlier version under Versions.
        </Empty>
      </div>
    );
  }
  const isEditable = reading?.partial !== undefined;
  const [numbers, windows] = [numberSteps(flow), windowsOfSteps(flow)];

  /** `above` holds the window that the last heading named. */
  const cards = (steps: readonly Step[], above: { title?: string }): ReactNode => (
    <ol className="steps">
      {steps.map((step, index) => {
        if (numbers[step.path]?.isPart) return null;
        const end = steps.findIndex(({ path }, other) => other > index && !numbers[path]?.isPart);
        const window = step.kind === 'in' ? undefined : windows.get(step.path);
        const isNewWindow = window !== undefined && window.title !== above.title;
        above.title = step.kind === 'in' ? flow.surfaces[step.surface]?.title : (window?.title ?? above.title);
        return (
          <li key={step.path}>
            {isNewWindow && (
              <div className="step-window step-heading">
                <span className="step-number">{window.isDialog ? <PanelTop /> : <AppWindow />}</span>
                <Sentence text={window.title} />
                {window.isDialog && <span className="muted">dialog</span>}
              </div>
            )}
            <StepCard
              {...{ flowId, flow, step, selected, findings, latest }}
              keys={steps.slice(index + 1, end < 0 ? undefined : end)}
              number={numbers[step.path]?.number}
              isFallbackStop={at < 0 && step === all[0]}
            />
            {'steps' in step && cards(step.steps, above)}
            {step.kind === 'when' && step.otherwise?.[0] && (
              <>
                <p className="step-otherwise">Otherwise</p>
                {cards(step.otherwise, above)}
              </>
            )}
          </li>
        );
      })}
    </ol>
  );

  return (
    <section className="pane" aria-label="Timeline">
      <div className="toolbar">
        <h2 className="grow timeline-title">{flow.workflow ? 'Phases' : 'Steps'}</h2>
        {!flow.workflow && (
          <>
            <Button icon={CircleDot} look="quiet" disabled={!isEditable} onClick={recordHere}>
              Record more
            </Button>
            <Menu
              groups={additions(flowId, flow)}
              trigger={
                <Button icon={Plus} disabled={!isEditable}>
                  Add a step
                </Button>
              }
            />
          </>
        )}
      </div>
      {all.length === 0 && !flow.workflow && (
        <Empty icon={ListOrdered} title="No steps yet">
          Press Record more and do the task, or add a step.
        </Empty>
      )}
      <div ref={scroller} className="scroll stack timeline" inert={!isEditable} onKeyDown={press}>
        {sectionsOf(flow).map(({ title, about, steps }, index) => (
          <div key={index} className="stack tight">
            {title && (
              <div className="row wrap section-head">
                <h3>{title}</h3>
                <p className="muted small">{about}</p>
              </div>
            )}
            {steps.length > 0 && <div className="card section-steps">{cards(steps, {})}</div>}
          </div>
        ))}
      </div>
    </section>
  );
}
