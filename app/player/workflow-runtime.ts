import type { WorkflowAction, WorkflowCondition } from '../flow/workflow/model.ts';
import type { Call } from './call.ts';

/** A workflow's anchors, phases, actions and conditions, for one flow. The step lifecycle around them is the player's. */
export interface WorkflowRuntime {
  /** Plays every phase through `playSteps`. A halt is thrown, after the `finally` phases. */
  playPhases(): Promise<void>;
  /** Acts once, through `call.gate`. Throws a `Halt` when it cannot. */
  perform(action: WorkflowAction, call: Call): Promise<void>;
  /** Looks once, without waiting. */
  holds(condition: WorkflowCondition, call: Call): Promise<boolean>;
  /** What the last `holds` saw, as a sentence. */
  seen(): string | undefined;
  /** A step halted: adds what is known, such as the tree, to its trace. */
  noteHalt(call: Call): Promise<void>;
  close(): Promise<void>;
}
