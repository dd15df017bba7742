import type { Frame } from '../desktop/frame.ts';
import type { FramePoint } from '../desktop/geometry.ts';
import type { TreeNode } from '../desktop/tree.ts';
import type { Located, Source } from '../locate/place.ts';
import type { TextLine } from '../sight/text/reading.ts';
import type { Output, Table } from '../values/table.ts';

export type RunStatus = 'passed' | 'failed' | 'blocked' | 'uncertain' | 'stopped' | 'error';
export type StepStatus = RunStatus | 'skipped' | 'pending';

/** Why a run halted, for code that must react to it. The words are in `reason`. */
export type Cause =
  | 'missing'
  | 'ambiguous'
  | 'disabled'
  | 'unclear'
  | 'dialog'
  | 'covered'
  | 'window'
  | 'locked'
  | 'frozen'
  | 'no-response'
  | 'mistyped'
  | 'check'
  | 'rejected'
  | 'unconfirmed'
  | 'unanswered'
  | 'busy'
  | 'changed'
  | 'needs-person'
  | 'needs-tree'
  | 'value'
  | 'limit'
  | 'stop'
  /** A hub no longer lets this desktop go on with its row. */
  | 'claim'
  | 'system';

export interface StepResult {
  readonly path: string;
  readonly intent: string;
  readonly status: StepStatus;
  readonly durationMs: number;
  readonly reason?: string;
  readonly cause?: Cause;
  /** What to try, in one sentence. */
  readonly advice?: string;
  readonly source?: Source;
  readonly degraded: boolean;
}

export interface RunResult {
  readonly status: RunStatus;
  readonly reason?: string;
  readonly cause?: Cause;
  readonly durationMs: number;
  /** Remembered and extracted values. A key that a workflow wrote several times holds a list. */
  readonly outputs: Readonly<Record<string, Output>>;
  /** In the order played, a step in a loop once a pass. Steps that were not reached come last, as `pending`. */
  readonly steps: readonly StepResult[];
  /** The step that a rehearsal ended before, because it might commit. Absent when the rehearsal met none. */
  readonly rehearsedUpTo?: string;
  /** The program did not confirm a commit, but `verify` found its record. */
  readonly wasSettledByLookUp?: boolean;
}

/** `unsent` follows `sending` when the gate refused at the last moment, so that nothing reached the program. */
export type CommitState = 'sending' | 'unsent' | 'confirmed' | 'rejected' | 'uncertain';

/** Numbers one playing of one step, from 1. Events outside any step have 0. */
export type CallId = number;

export type RunEventBody =
  | {
      readonly type: 'run-started';
      readonly flow: string;
      /** Only those that are never typed, or that an earlier part of the run has shown. A typed one may prove to be a secret, so it waits for its `param` event. */
      readonly params: Readonly<Record<string, string>>;
    }
  /** `row` is the key of the table's row that the step is played for. */
  | {
      readonly type: 'step-started';
      readonly call: CallId;
      readonly path: string;
      readonly intent: string;
      readonly row?: string;
    }
  /** A parameter that was typed and then seen in plain text. */
  | { readonly type: 'param'; readonly call: CallId; readonly name: string; readonly value: string }
  /** A value that later steps may use: remembered, or in a workflow set as a local or added to an output list. */
  | { readonly type: 'remembered' | 'local' | 'listed'; readonly name: string; readonly value: string }
  | { readonly type: 'table'; readonly name: string; readonly table: Table }
  /** A pass of a loop, or a visit to a phase, begins. They count from 1. */
  | { readonly type: 'pass'; readonly path: string; readonly pass: number }
  /** What was awaited or decided. */
  | { readonly type: 'log'; readonly call: CallId; readonly message: string }
  /** Secrets and redacted regions are already blacked out. The same frame object may come several times. */
  | {
      readonly type: 'frame';
      readonly call: CallId;
      readonly moment: 'before' | 'action' | 'after';
      readonly frame: Frame;
      readonly lines: readonly TextLine[];
    }
  /** The outcome of a search in this call's latest frame. */
  | { readonly type: 'decision'; readonly call: CallId; readonly sought: string; readonly located: Located }
  | { readonly type: 'input'; readonly call: CallId; readonly description: string; readonly point?: FramePoint }
  | { readonly type: 'commit'; readonly call: CallId; readonly path: string; readonly state: CommitState }
  | { readonly type: 'tree'; readonly call: CallId; readonly tree: TreeNode }
  | { readonly type: 'step-ended'; readonly call: CallId; readonly result: StepResult }
  | { readonly type: 'run-ended'; readonly result: RunResult };

/** `at` is in milliseconds since the run started. No event holds a secret. */
export type RunEvent = RunEventBody & { readonly at: number };
