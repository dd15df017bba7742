import {
  ArrowDown,
  ArrowUp,
  CircleDot,
  Copy,
  Crosshair,
  EllipsisVertical,
  Eye,
  EyeOff,
  FolderOutput,
  Hand,
  ListChecks,
  Repeat,
  Rows3,
  Send,
  Split,
  Trash2,
  Ungroup,
} from 'lucide-react';
import { useState } from 'react';
import type { DragEvent } from 'react';
import { isCommit } from '../../app/flow/commits.ts';
import { setStepOptions, unwrapBlock } from '../../app/flow/edit/steps.ts';
import type { Finding, Flow, Step } from '../../app/flow/model.ts';
import { conditionWords } from '../../app/flow/traits/conditions.ts';
import { StepPicture } from '../overlay/step-picture.tsx';
import { IconButton } from '../ui/button.tsx';
import { Menu } from '../ui/menu.tsx';
import type { MenuItem } from '../ui/menu.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { Badge, StatusIcon } from '../ui/status.tsx';
import { attempt } from '../ui/toasts.tsx';
import { duration } from '../ui/words.ts';
import { askForBlock } from './add-dialogs.tsx';
import { CommitQuestion } from './commit-question.tsx';
import { edit, selectStep } from './document.ts';
import { duplicate, moveBeside, nudge, remove } from './edits.ts';
import { askForEveryRow } from './every-row-dialog.tsx';
import { askToExtract } from './extract-dialog.tsx';
import { FlagButtons } from './flag-buttons.tsx';
import { recordHere } from './live-pane.tsx';
import { showPane, usePane } from './pane.ts';
import { pictureOf } from './paths.ts';
import { partRuns } from './run-button.tsx';
import type { LatestRun } from './run-button.tsx';

const DRAGGED = 'application/x-reprise-step';

interface StepCardProps {
  readonly flowId: string;
  readonly flow: Flow;
  readonly step: Step;
  readonly number: number;
  readonly selected: boolean;
  /** Tab stops at one card; the arrow keys reach the others. */
  readonly reachable: boolean;
  readonly findings?: readonly Finding[];
  readonly played?: NonNullable<LatestRun>['steps'][number];
  readonly latest: LatestRun;
}

export function editSentence(): void {
  showPane('step');
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.step-editor .input')?.focus());
}

function menuFor({ flowId, flow, step, latest }: StepCardProps): MenuItem[][] {
  const { path, disabled } = step;
  const ofSentences: MenuItem[] = [
    { label: 'Record more after it', icon: CircleDot, run: recordHere },
    { label: 'Do it only when…', icon: Split, run: () => askForBlock('when', step) },
    { label: 'Repeat it until…', icon: Repeat, run: () => askForBlock('repeat', step) },
    { label: 'Do this for every row…', icon: Rows3, run: () => askForEveryRow(flow, step, latest) },
    { label: 'Make these steps a flow…', icon: FolderOutput, run: () => askToExtract(step) },
    ...('steps' in step
      ? [{ label: 'Keep only its steps', icon: Ungroup, run: () => edit((text) => unwrapBlock(text, path)) }]
      : []),
  ];
  return [
    partRuns(flowId, step, latest),
    ...(flow.workflow ? [] : [ofSentences]),
    [
      { label: 'Move up', icon: ArrowUp, keys: 'Ctrl+↑', run: () => nudge(path, -1) },
      { label: 'Move down', icon: ArrowDown, keys: 'Ctrl+↓', run: () => nudge(path, 1) },
      { label: 'Duplicate', icon: Copy, run: () => duplicate(path) },
      {
        label: disabled ? 'Turn on' : 'Turn off',
        icon: disabled ? Eye : EyeOff,
        run: () => edit((text) => setStepOptions(text, path, { disabled: !disabled })),
      },
      { label: 'Delete', icon: Trash2, keys: 'Delete', run: () => remove(path) },
    ],
  ];
}

export function StepCard(props: StepCardProps) {
  const { flow, step, number, selected, reachable, findings, played, latest } = props;
  const [dropSide, setDropSide] = useState<'before' | 'after'>();
  const picture = pictureOf(step, flow);
  const finding = findings?.find(({ severity }) => severity === 'error') ?? findings?.[0];
  const status = played && (played.result?.status ?? latest?.status);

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

  function choose() {
    selectStep(step.path);
    if (!['yaml', 'live'].includes(usePane.getState().pane)) showPane('step');
  }

  return (
    <div
      className={`card step ${step.disabled ? 'step-off' : ''}`}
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
        aria-current={selected ? 'step' : undefined}
        tabIndex={reachable ? 0 : -1}
        onClick={choose}
        onFocus={() => selectStep(step.path)}
      >
        <span className="step-number">{number}</span>
        <span className="grow step-words">
          <Sentence
            text={step.kind === 'assert' && !/^wait\s/i.test(step.intent) ? `Check that ${step.intent}` : step.intent}
          />
          <span className="step-marks">
            {step.disabled && <Badge icon={EyeOff}>Off</Badge>}
            {step.kind === 'manual' && (
              <Badge tone="info" icon={Hand}>
                Waits for a person
              </Badge>
            )}
            {step.kind === 'act' && 'target' in step.action && step.action.target.kind === 'guessed' && (
              <Badge tone="warn" icon={Crosshair}>
                Guessed from vision
              </Badge>
            )}
            {step.kind === 'repeat' && <Badge icon={Repeat}>At most {step.max} times</Badge>}
            {isCommit(flow, step) && (
              <Badge tone="warn" icon={Send}>
                Commit
              </Badge>
            )}
            {step.kind === 'act' && step.expect && (
              <Badge icon={ListChecks}>Then {conditionWords(step.expect.condition)}</Badge>
            )}
          </span>
          {finding && (
            <span className={`small toned ${finding.severity === 'error' ? 'tone-bad' : 'tone-warn'}`}>
              {finding.message}
            </span>
          )}
        </span>
        {picture && <StepPicture picture={picture} width={132} height={38} />}
        {latest && (
          <span className="step-result muted figure">
            {status && <StatusIcon status={status} />}
            {played?.result && status !== 'skipped' && duration(played.result.durationMs)}
          </span>
        )}
      </button>
      <FlagButtons step={step} />
      <CommitQuestion flow={flow} step={step} />
      {selected && (
        <Menu
          trigger={<IconButton icon={EllipsisVertical} label={`More for step ${number}`} />}
          groups={menuFor(props)}
        />
      )}
    </div>
  );
}
