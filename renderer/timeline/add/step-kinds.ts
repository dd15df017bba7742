import type { NewStep } from '../../../app/flow/edit/steps.ts';
import type { Noun, SentenceAction, Target } from '../../../app/flow/sentence-model.ts';
import { printAction } from '../../../app/flow/sentences/print.ts';
import { nameFromLabel } from '../../../app/flow/template.ts';

export interface Blank {
  readonly label: string;
  readonly hint?: string;
  readonly isOptional?: boolean;
}

export interface StepKind {
  readonly label: string;
  readonly blanks: readonly Blank[];
  /** Is given what was typed into each blank. */
  readonly make: (...typed: string[]) => NewStep;
}

const WORDS: Blank = { label: 'The words on it' };
const LABEL: Blank = { label: 'Its label' };
const ROW: Blank = { label: 'In the row that contains', hint: 'Only if it is in a table.', isOptional: true };
const NAME: Blank = { label: 'Call it', hint: 'Later steps and the results know it by this name.' };
const FILE: Blank = { label: 'The file', hint: 'A name with no folder means a file in your Documents.' };

const target = (label = '', noun?: Noun, row?: string): Target => ({
  kind: 'label',
  label,
  noun,
  within: row ? { kind: 'row', containing: [row] } : undefined,
});

const kind = (label: string, blanks: readonly Blank[], action: (...typed: string[]) => SentenceAction): StepKind => ({
  label,
  blanks,
  make: (...typed) => printAction(action(...typed)),
});

const clicking = (label: string, how: 'single' | 'double' | 'right') =>
  kind(label, [WORDS, ROW], (words, row) => ({ kind: 'click', how, target: target(words, undefined, row) }));
const ticking = (label: string, checked: boolean) =>
  kind(label, [LABEL, ROW], (words, row) => ({ kind: 'set-checked', checked, target: target(words, 'checkbox', row) }));

/** Every step that is made by filling in blanks, by the group that it is offered in. */
export const STEP_KINDS = {
  Mouse: [
    clicking('Click something', 'single'),
    clicking('Double-click something', 'double'),
    clicking('Right-click something', 'right'),
    ticking('Tick a checkbox', true),
    ticking('Untick a checkbox', false),
    kind('Point at something', [WORDS], (words) => ({ kind: 'hover', target: target(words) })),
    kind('Drag something', [WORDS, { label: 'Onto' }], (words, onto) => ({
      kind: 'drag',
      target: target(words),
      onto: target(onto),
    })),
  ],
  Keyboard: [
    kind(
      'Type into a field',
      [LABEL, { label: 'The text', hint: 'Leave it empty to clear the field.', isOptional: true }],
      (label, text = '') => ({
        kind: 'fill',
        target: target(label, 'field'),
        text,
      }),
    ),
    kind('Choose from a dropdown', [LABEL, { label: 'The option' }], (label, option = '') => ({
      kind: 'select',
      target: target(label, 'dropdown'),
      option,
    })),
    kind('Type where the cursor is', [{ label: 'The text' }], (text = '') => ({ kind: 'type', text })),
    {
      label: 'Press a key',
      blanks: [{ label: 'The key', hint: 'Such as Enter, Tab, F8 or Ctrl+S.' }],
      make: (key) => `Press ${key}`,
    },
  ],
  Values: [
    kind('Remember what the window shows', [LABEL, NAME], (label, name = '') => ({
      kind: 'remember',
      target: target(label),
      name: nameFromLabel(name),
    })),
    kind('Remember how often something appears', [WORDS, NAME], (words, name = '') => ({
      kind: 'remember-count',
      target: target(words),
      name: nameFromLabel(name),
    })),
    kind(
      'Remember a whole table',
      [{ label: 'One of its columns' }, NAME, { label: 'The button that turns its page', isOptional: true }],
      (column = '', name = '', pager) => ({
        kind: 'remember-table',
        column,
        name: nameFromLabel(name),
        pager: pager ? target(pager) : undefined,
      }),
    ),
    kind('Remember a text of your own', [{ label: 'The text' }, NAME], (value = '', name = '') => ({
      kind: 'remember-value',
      value,
      name: nameFromLabel(name),
    })),
    kind('Remember a value from a PDF', [LABEL, FILE, NAME], (label = '', file = '', name = '') => ({
      kind: 'remember-pdf',
      label,
      file,
      name: nameFromLabel(name),
    })),
    {
      label: 'Check that the window looks as it did',
      blanks: [
        { label: 'A name for the picture', hint: 'The first run takes the picture, and later runs compare with it.' },
      ],
      make: (name = '') => ({ assert_screenshot: nameFromLabel(name) }),
    },
  ],
  Files: [
    kind(
      'Wait for a download',
      [NAME, { label: 'In the folder', hint: 'Only if it is not Downloads.', isOptional: true }],
      (name = '', folder) => ({
        kind: 'download',
        name: nameFromLabel(name),
        folder: folder || undefined,
      }),
    ),
    kind(
      'Save a table as a spreadsheet',
      [{ label: 'The table', hint: 'Insert one that was remembered.' }, FILE],
      (table = '', file = '') => ({ kind: 'save', table, file }),
    ),
    kind('Move a file', [FILE, { label: 'To the folder' }], (file = '', to = '') => ({ kind: 'move-file', file, to })),
    kind('Rename a file', [FILE, { label: 'Its new name' }], (file = '', to = '') => ({
      kind: 'rename-file',
      file,
      to,
    })),
  ],
} satisfies Record<string, StepKind[]>;
