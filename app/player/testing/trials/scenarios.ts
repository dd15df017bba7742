import {
  enterAtTheFocus,
  enterByName,
  enterByWorkflow,
  enterChoices,
  enterOverPages,
  enterRemembered,
  enterRows,
} from '../programs/entry-tasks.ts';
import { removeFolder } from '../programs/folder-tree.ts';
import { actOnRow, checkAbsence, countRows, rememberCell } from '../programs/invoice-list.ts';
import { approveNext, copyAndPaste } from '../programs/record-viewer.ts';
import type { Fault, Setting, Task } from '../programs/task.ts';

/** How the flow is made and run: written and played, recorded and played, as a batch, or halted and continued. */
export type Method = 'written' | 'recorded' | 'batch' | 'continued';

export interface Scenario {
  /** The task and its faults, as `enter/no-check+refusal`. */
  readonly name: string;
  readonly start: (setting: Setting) => Task;
  readonly method: Method;
  readonly faults: readonly Fault[];
}

type Faults = Fault | readonly Fault[];
const NONE: Faults = [];

function scenarios(task: string, start: Scenario['start'], method: Method, all: readonly Faults[]): Scenario[] {
  return all
    .map((faults) => [faults].flat())
    .map((faults) => ({ name: `${task}/${faults.join('+') || 'none'}`, start, method, faults }));
}

const OF_FIELDS: Faults[] = [
  NONE,
  'harmless-reformat',
  'separator-ignored',
  'changed-when-left',
  'changed-at-the-press',
  'inline-completion',
  'completed-when-left',
  'dropped-keys',
  'long-text',
  ['long-text', 'dropped-keys'],
  'dialog',
];

const OF_ANSWERS: Faults[] = [
  'slow-answer',
  'late-answer',
  'lost-answer',
  'old-message',
  ['old-message', 'lost-request'],
  'refusal',
  'refusal-with-success-word',
  'refusal-that-wraps',
  'question',
  'no-check',
  ['no-check', 'refusal'],
  ['no-check', 'question'],
  ['no-check', 'slow-answer', 'refusal'],
];

export const SCENARIOS: readonly Scenario[] = [
  ...scenarios('enter', enterByName, 'written', [...OF_FIELDS, ...OF_ANSWERS, 'only-longer-button']),
  ...scenarios('type', enterAtTheFocus, 'written', OF_FIELDS),
  ...scenarios('pages', enterOverPages, 'written', [NONE, 'changed-when-left', 'changed-at-the-press']),
  ...scenarios('workflow', enterByWorkflow, 'written', [NONE, 'changed-when-left', 'refusal-with-success-word']),
  ...scenarios('choose', enterChoices, 'written', [NONE, 'longer-option-first', 'only-longer-option']),
  ...scenarios('row', actOnRow, 'written', [
    NONE,
    'out-of-view',
    'twin-out-of-view',
    'cut-off-cell',
    'refresh',
    ['refresh', 'no-check'],
    'refusal-that-wraps',
    'dialog',
  ]),
  ...scenarios('remember', rememberCell, 'written', [NONE, 'out-of-view', 'cut-off-cell']),
  ...scenarios('count', countRows, 'written', [NONE, 'out-of-view']),
  ...scenarios('absence', checkAbsence, 'written', [NONE, 'out-of-view']),
  ...scenarios('copy', copyAndPaste, 'written', [NONE, 'nothing-to-copy']),
  ...scenarios('next', approveNext, 'written', [NONE, 'slow-loading', 'lost-request', ['no-check', 'refusal']]),
  ...scenarios('recorded-next', approveNext, 'recorded', [NONE, 'slow-loading', 'refusal-with-success-word']),
  ...scenarios('recorded-tree', removeFolder, 'recorded', [NONE, 'added-look-alike']),
  ...scenarios('batch', enterRows, 'batch', ['late-answer', 'refusal', 'kill', ['kill', 'slow-answer']]),
  ...scenarios('continue', enterRemembered, 'continued', ['broken-step', 'dialog', 'kill']),
];

/** Seeds take the scenarios in turn. */
export const scenarioOf = (seed: number): Scenario => SCENARIOS[seed % SCENARIOS.length]!;
