import type { SimulatedDesktop } from '../desktop/desktop.ts';
import type { Person } from '../desktop/person.ts';
import type { Random } from '../desktop/random.ts';
import type { SimulatedWindow } from '../desktop/window.ts';
import type { Wording } from './wordings.ts';

export type Fault =
  // The program's answer to a commit.
  | 'slow-answer'
  | 'late-answer'
  | 'lost-answer'
  | 'lost-request'
  | 'old-message'
  | 'refusal'
  | 'refusal-with-success-word'
  | 'refusal-that-wraps'
  | 'question'
  | 'no-check'
  // Fields and choices.
  | 'harmless-reformat'
  | 'separator-ignored'
  | 'changed-when-left'
  | 'changed-at-the-press'
  | 'inline-completion'
  | 'completed-when-left'
  | 'long-text'
  | 'dropped-keys'
  | 'longer-option-first'
  | 'only-longer-option'
  | 'only-longer-button'
  | 'nothing-to-copy'
  // Lists and records.
  | 'out-of-view'
  | 'twin-out-of-view'
  | 'cut-off-cell'
  | 'refresh'
  | 'slow-loading'
  | 'added-look-alike'
  // The run itself.
  | 'dialog'
  | 'broken-step'
  | 'kill';

export interface Setting {
  readonly desktop: SimulatedDesktop;
  /** The program's main window, still empty. */
  readonly window: SimulatedWindow;
  readonly words: Wording;
  readonly random: Random;
  /** The program is being shown to the recorder, not played. */
  readonly isDemonstration: boolean;
  has(fault: Fault): boolean;
}

export type Values = Readonly<Record<string, string>>;
export type StepData = string | Readonly<Record<string, unknown>>;

/** A running program, what is asked of it, and the truth to score a run by. */
export interface Task {
  readonly steps: readonly StepData[];
  /** The steps are those of a workflow's one phase, with the window as the anchor `main`. */
  readonly isWorkflow?: boolean;
  readonly reset?: readonly StepData[];
  /** The defaults of the flow's parameters. */
  readonly defaults?: Values;
  /** The values of the run, or of each row of a batch. */
  readonly rows?: readonly Values[];
  /** The program's own record. */
  readonly stored: readonly string[];
  /** What the flow asks to be stored; in a batch, one entry a row. Undefined when no run can be right to pass. */
  readonly wanted: readonly string[] | undefined;
  readonly outputs?: Values;
  /** Asked after a halt: could a person plainly have done the task, and known that it was done? */
  wasDoable(): boolean;
  demonstrate?(person: Person): Promise<void>;
}

export const WINDOW_SIZE = { width: 420, height: 290 };
