import { CircleDot, Hand, ListChecks, ListOrdered, PenLine, Plus, ScanEye, SearchCheck, Undo2 } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { Finding, Flow, Step } from '../../app/flow/model.ts';
import { conditionWords } from '../../app/flow/traits/conditions.ts';
import type { Phase } from '../../app/flow/workflow/model.ts';
import { Button } from '../ui/button.tsx';
import { Menu } from '../ui/menu.tsx';
import { Empty } from '../ui/notice.tsx';
import { attempt } from '../ui/toasts.tsx';
import { askForCheck, askForManualStep, askForSentence } from './add-dialogs.tsx';
import { selectStep, useOpenFlow } from './document.ts';
import { nudge, remove } from './edits.ts';
import { recordHere, recordLookUp, recordWayBack } from './live-pane.tsx';
import { showPane } from './pane.ts';
import { allSteps } from '../../app/flow/walk.ts';
import type { LatestRun } from './run-button.tsx';
import { editSentence, StepCard } from './step-card.tsx';
import './timeline.css';

interface TimelineProps {
  readonly flowId: string;
  readonly findings: ReadonlyMap<string, readonly Finding[]>;
  readonly latest: LatestRun;
}

const additions = [
  [
    { label: 'Pick it on the screen', icon: ScanEye, run: () => showPane('live') },
    { label: 'Write it as a sentence…', icon: PenLine, run: askForSentence },
    { label: 'A check…', icon: ListChecks, run: askForCheck },
    { label: 'A step for a person…', icon: Hand, run: askForManualStep },
  ],
  [
    { label: 'Record how to look the record up', icon: SearchCheck, run: recordLookUp },
    { label: 'Record the way back', icon: Undo2, run: recordWayBack },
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
    { title: 'Once, at the start', steps: setup },
    { title: setup.length > 0 ? 'The task' : undefined, steps },
    { title: 'To look the record up', about: 'Played when the program does not confirm the commit.', steps: verify },
    { title: 'To get back to the starting screen', steps: reset },
  ].filter((section) => section.steps.length > 0);
}

export function Timeline({ flowId, findings, latest }: TimelineProps) {
  const { shown: flow, selected, reading } = useOpenFlow();
  const scroller = useRef<HTMLDivElement>(null);
  const byKeyboard = useRef(false);
  const all = flow ? allSteps(flow) : [];
  const numbers = new Map(all.map(({ path }, index) => [path, index + 1]));
  const played = new Map(latest?.steps.map((step) => [step.path, step]));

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
      return ctrlKey || metaKey
        ? nudge(selected, by)
        : selectStep(all[(numbers.get(selected) ?? 0) - 1 + by]?.path ?? selected);
    });
  }

  function cards(flow: Flow, steps: readonly Step[]): ReactNode {
    return (
      <ol className="steps">
        {steps.map((step) => {
          const last = played.get(step.path);
          return (
            <li key={step.path}>
              <StepCard
                flowId={flowId}
                flow={flow}
                step={step}
                number={numbers.get(step.path) ?? 0}
                selected={step.path === selected}
                reachable={step.path === (numbers.has(selected ?? '') ? selected : all[0]?.path)}
                findings={findings.get(step.path)}
                played={last?.intent === step.intent ? last : undefined}
                latest={latest}
              />
              {'steps' in step && cards(flow, step.steps)}
              {step.kind === 'when' && step.otherwise?.[0] && (
                <>
                  <p className="muted small">Otherwise</p>
                  {cards(flow, step.otherwise)}
                </>
              )}
            </li>
          );
        })}
      </ol>
    );
  }

  if (!flow) {
    return (
      <div className="pane">
        <Empty icon={ListOrdered} title="The steps cannot be shown">
          Mend the flow's text beside this, or go back to an earlier one under Versions.
        </Empty>
      </div>
    );
  }
  const isEditable = reading?.partial !== undefined;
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
              groups={additions}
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
            {title && <h3>{title}</h3>}
            {about && <p className="muted small">{about}</p>}
            {steps.length > 0 && cards(flow, steps)}
          </div>
        ))}
      </div>
    </section>
  );
}
