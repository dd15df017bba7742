import { AppWindow, Crosshair, EllipsisVertical, EyeOff, Hand, Send } from 'lucide-react';
import { Fragment, useState } from 'react';
import type { DragEvent, MouseEvent } from 'react';
import { isCommit } from '../../app/flow/commits/commits.ts';
import { examplesOf } from '../../app/flow/display.ts';
import type { Finding, Flow, Step } from '../../app/flow/model.ts';
import { conditionInWords, saysNothing, sentenceInWords } from '../../app/flow/traits/conditions.ts';
import { pictureOf } from '../../app/flow/walk.ts';
import { StepPicture } from '../overlay/step-picture.tsx';
import { IconButton } from '../ui/controls/button.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { Badge, StatusIcon } from '../ui/feedback/status.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { duration } from '../ui/words.ts';
import { CommitQuestion } from './commit-question.tsx';
import { selectStep } from './document.ts';
import { moveBeside } from './edits.ts';
import { FlagButtons } from './flag-buttons.tsx';
import { showPane, usePane } from './pane.ts';
import type { LatestRun } from './run-button.tsx';
import { stepMenu } from './step-menu.ts';

const DRAGGED = 'application/x-reprise-step';

interface StepCardProps {
  readonly flowId: string;
  readonly flow: Flow;
  readonly step: Step;
  /** The keys that only move on from it, which share its line. */
  readonly keys: readonly Step[];
  readonly number?: number;
  /** The path of the selected step, which may be on another line. */
  readonly selected?: string;
  /** Tab stops at one line; the arrow keys reach the others. */
  readonly isFallbackStop: boolean;
  readonly findings: ReadonlyMap<string, readonly Finding[]>;
  readonly latest: LatestRun;
}

export function editSentence(): void {
  showPane('step');
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.step-editor .input')?.focus());
}

function wordsOf(step: Step, flow: Flow): string {
  if (step.kind === 'in') return flow.surfaces[step.surface]?.title ?? step.intent;
  if (step.kind === 'repeat') return `Repeat until ${conditionInWords(step.until)}, at most ${step.max} times`;
  if (step.kind === 'when') return `Only when ${conditionInWords(step.condition)}`;
  return sentenceInWords(step.intent);
}

function Marks({ flow, step }: Pick<StepCardProps, 'flow' | 'step'>) {
  return (
    <>
      {step.disabled && <Badge icon={EyeOff}>Off</Badge>}
      {step.kind === 'manual' && (
        <Badge tone="info" icon={Hand}>
          Waits for a person
        </Badge>
      )}
      {step.kind === 'act' && 'target' in step.action && step.action.target.kind === 'guessed' && (
        <Badge tone="warn" icon={Crosshair}>
          Clicks a fixed point
        </Badge>
      )}
      {isCommit(flow, step) && (
        <Badge tone="warn" icon={Send}>
          Commit
        </Badge>
      )}
    </>
  );
}

/** How the line fared in the last run: as the last of its steps that was played did. */
function Result({ steps, latest }: { readonly steps: readonly Step[]; readonly latest: NonNullable<LatestRun> }) {
  const played = steps.flatMap(
    ({ path, intent }) => latest.steps.findLast((other) => other.path === path && other.intent === intent) ?? [],
  );
  const status = played.length > 0 && (played.at(-1)?.result?.status ?? latest.status);
  const time = duration(played.reduce((sum, { result }) => sum + (result?.durationMs ?? 0), 0));
  return (
    <span className="step-result muted figure">
      {status && status !== 'skipped' && time}
      {status && <StatusIcon status={status} />}
    </span>
  );
}

export function StepCard({
  flowId,
  flow,
  step,
  keys,
  number,
  selected,
  isFallbackStop,
  findings,
  latest,
}: StepCardProps) {
  const [dropSide, setDropSide] = useState<'before' | 'after'>();
  const steps = [step, ...keys];
  const chosen = steps.find(({ path }) => path === selected);
  const picture = pictureOf(step, flow);
  const found = steps.flatMap(({ path }) => findings.get(path) ?? []);
  const finding = found.find(({ severity }) => severity === 'error') ?? found[0];
  const check = step.kind === 'act' && step.expect && !saysNothing(step.expect.condition) && step.expect.condition;
  const looks = [
    step.disabled && 'step-off',
    isCommit(flow, step) && 'step-commit',
    step.kind === 'in' && 'step-window',
  ];

  function dragOver(event: DragEvent) {
    if (!event.dataTransfer.types.includes(DRAGGED)) return;
    event.preventDefault();
    const { top, height } = event.currentTarget.getBoundingClientRect();
    setDropSide(event.clientY < top + height / 2 ? 'before' : 'after');
  }

  function drop(event: DragEvent) {
    if (dropSide) attempt(() => moveBeside(event.dataTransfer.getData(DRAGGED), step.path, dropSide));
    setDropSide(undefined);
  }

  function choose({ target }: MouseEvent) {
    selectStep((target instanceof HTMLElement && target.dataset.path) || step.path);
    if (!['yaml', 'live'].includes(usePane.getState().pane)) showPane('step');
  }

  return (
    <div
      className={['step', ...looks].filter(Boolean).join(' ')}
      data-drop={dropSide}
      draggable
      onDragStart={(event) => event.dataTransfer.setData(DRAGGED, step.path)}
      onDragOver={dragOver}
      onDragLeave={() => setDropSide(undefined)}
      onDrop={drop}
    >
      <button
        type="button"
        className="step-open"
        aria-current={chosen ? 'step' : undefined}
        tabIndex={chosen || isFallbackStop ? 0 : -1}
        onClick={choose}
        onFocus={() => !chosen && selectStep(step.path)}
      >
        <span className="step-number">{step.kind === 'in' ? <AppWindow /> : number}</span>
        <span className="grow step-words">
          <Sentence text={wordsOf(step, flow)} values={examplesOf(flow.params)} />
          {keys.length > 0 && <span className="muted">, then</span>}
          {keys.map(({ path, intent }) => (
            <Fragment key={path}>
              {' '}
              <kbd data-path={path} data-selected={path === selected}>
                {intent.replace(/^\S+ /, '')}
              </kbd>
            </Fragment>
          ))}
          {check && (
            <span className="step-note muted">
              <Sentence text={`Then ${conditionInWords(check)}`} values={examplesOf(flow.params)} />
            </span>
          )}
          {finding && (
            <span className={`step-note toned ${finding.severity === 'error' ? 'tone-bad' : 'tone-warn'}`}>
              {finding.message}
            </span>
          )}
        </span>
        <Marks flow={flow} step={step} />
        {picture && <StepPicture picture={picture} width={104} height={26} />}
        {latest && <Result steps={steps} latest={latest} />}
      </button>
      {steps.map((each) => (
        <FlagButtons key={each.path} step={each} />
      ))}
      <CommitQuestion flow={flow} step={step} />
      {chosen && (
        <Menu
          trigger={
            <IconButton icon={EllipsisVertical} label={number ? `More for step ${number}` : 'More for these steps'} />
          }
          side="right"
          groups={stepMenu(flowId, flow, chosen, latest)}
        />
      )}
    </div>
  );
}
