import {
  AppWindow,
  ArrowDown,
  ArrowUp,
  ArrowUpDown,
  CircleDot,
  Copy,
  Eye,
  EyeOff,
  FolderOutput,
  List,
  Repeat,
  Rows3,
  Split,
  Trash2,
  Ungroup,
} from 'lucide-react';
import { setStepOptions, unwrapBlock } from '../../app/flow/edit/steps.ts';
import type { Flow, Step } from '../../app/flow/model.ts';
import type { MenuItem } from '../ui/controls/menu.tsx';
import { askAboutSteps } from './add/block-dialogs.tsx';
import { askForEveryRow } from './add/every-row-dialog.tsx';
import { askToExtract } from './add/extract-dialog.tsx';
import { edit } from './document.ts';
import { duplicate, nudge, remove } from './edits.ts';
import { recordAt, recordHere } from './record-steps.tsx';
import { partRuns } from './run-button.tsx';
import type { LatestRun } from './run-button.tsx';

/** The ways to put a step, and those after it, under a condition or into a loop. */
export const blockItems = (flow: Flow, step: Step, latest: LatestRun): MenuItem[] => [
  { label: 'Do it only when…', icon: Split, run: () => askAboutSteps('when', flow, step) },
  { label: 'Repeat it until…', icon: Repeat, run: () => askAboutSteps('repeat', flow, step) },
  { label: 'Do this for every row…', icon: Rows3, run: () => askForEveryRow(flow, step, latest) },
  { label: 'Repeat it for each…', icon: List, run: () => askAboutSteps('each', flow, step) },
];

export function stepMenu(flowId: string, flow: Flow, step: Step, latest: LatestRun): MenuItem[][] {
  const { path, disabled } = step;
  const recording: MenuItem[] = [
    { label: 'Record more before it', icon: CircleDot, run: () => recordAt({ before: path }) },
    { label: 'Record more after it', icon: CircleDot, run: recordHere },
  ];
  const grouping: MenuItem[] = [
    ...blockItems(flow, step, latest),
    { label: 'Do it in another program…', icon: AppWindow, run: () => askAboutSteps('in', flow, step) },
    { label: 'Make these steps a flow…', icon: FolderOutput, run: () => askToExtract(step) },
    ...('steps' in step
      ? [{ label: 'Keep only its steps', icon: Ungroup, run: () => edit((text) => unwrapBlock(text, path)) }]
      : []),
    { label: 'Move it to another part…', icon: ArrowUpDown, run: () => askAboutSteps('move', flow, step) },
  ];
  return [
    [...partRuns(flowId, step, latest), ...(flow.workflow ? [] : recording)],
    ...(flow.workflow ? [] : [grouping]),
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
