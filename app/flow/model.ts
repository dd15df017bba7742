import type { FrameBox, FramePoint, Size } from '../desktop/geometry.ts';
import type { SentenceAction, SentenceCondition, Template } from './sentence-model.ts';
import type { Workflow, WorkflowAction, WorkflowCondition } from './workflow/model.ts';

export const FLOW_VERSION = 1;

export type Action = SentenceAction | { readonly kind: 'workflow'; readonly action: WorkflowAction };
export type Condition = SentenceCondition | { readonly kind: 'workflow'; readonly condition: WorkflowCondition };

export interface Check {
  readonly condition: Condition;
  /** From `within 20s`. */
  readonly timeoutMs?: number;
}

/** Lines and columns count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Finding extends Position {
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

interface StepBase {
  /** Where it stands in the file, such as `steps.2.steps.0`. Unique in its flow. */
  readonly path: string;
  /** The sentence as written, or a workflow step's `intent`. */
  readonly intent: string;
  readonly position?: Position;
  readonly disabled?: boolean;
}

export interface Retry {
  /** Extra attempts. */
  readonly count: number;
  readonly delayMs: number;
}

export interface ActStep extends StepBase {
  readonly kind: 'act';
  readonly action: Action;
  readonly expect?: Check;
  /** As written. When absent, the sentence decides. */
  readonly commit?: boolean;
  /** The flow's `verify` steps look the record up, even when the commit's check has held. */
  readonly verify?: boolean;
  /** A key of the flow's pictures. */
  readonly picture?: string;
  /** The picture of where a drag ends. */
  readonly ontoPicture?: string;
  /** The demonstration changed the screen here, so a replay must too. */
  readonly responds?: boolean;
  /** The demonstration opened a dialog here (its title), so that dialog is expected. */
  readonly opens?: string;
  readonly timeoutMs?: number;
  readonly precondition?: Condition;
  readonly retry?: Retry;
  readonly fallback?: Action;
  readonly onFailure?: 'abort' | 'continue';
  readonly onSuccess?: 'continue' | 'return_phase';
}

/** `assert:` and `Wait until`. */
export interface AssertStep extends StepBase {
  readonly kind: 'assert';
  readonly check: Check;
}

export interface ScreenshotStep extends StepBase {
  readonly kind: 'screenshot';
  readonly name: string;
  /** Labels whose fields are left out of the comparison. */
  readonly mask: readonly string[];
  /** The share of pixels that may differ. */
  readonly threshold: number;
}

/** Waits for the person, who does what `intent` says. */
export interface ManualStep extends StepBase {
  readonly kind: 'manual';
}

/** Plain words that the grammar does not know. It cannot run until it is authored. */
export interface FreeformStep extends StepBase {
  readonly kind: 'freeform';
}

export type EachValue = string | Readonly<Record<string, string>>;

export type EachSource =
  | { readonly values: readonly EachValue[] }
  /** A remembered table or a spreadsheet's file, and the column that tells its rows apart. */
  | { readonly rows: Template; readonly key: string }
  /** A folder, or a pattern in one such as `inbox/*.pdf`. */
  | { readonly files: Template };

export type BlockStep = StepBase & { readonly steps: readonly Step[] } & (
    | { readonly kind: 'when'; readonly condition: Condition; readonly otherwise?: readonly Step[] }
    | { readonly kind: 'repeat'; readonly until: Condition; readonly max: number }
    | ({ readonly kind: 'foreach' } & EachSource)
    | { readonly kind: 'in'; readonly surface: string }
  );

export type Step = ActStep | AssertStep | ScreenshotStep | ManualStep | FreeformStep | BlockStep;

export interface Handler {
  readonly name: string;
  readonly trigger: Condition;
  readonly actions: readonly Action[];
  readonly resume: 'retry_step' | 'skip_step' | 'fail' | 'retry_phase';
}

export interface Param {
  readonly name: string;
  readonly description?: string;
  readonly default?: string;
  readonly secret?: boolean;
}

/** A window to drive, and how to get it. */
export interface Surface {
  /** Part of the title. */
  readonly title: Template;
  /** A command line that opens the window. It is split into words and never given to a shell. */
  readonly command?: Template;
  /** The command is run only if no such window is open. */
  readonly reuse?: boolean;
  readonly size?: Size;
  readonly position?: { readonly x: number; readonly y: number };
}

/** What the accessibility tree called a control when it was recorded. */
export interface RecordedElement {
  readonly role: string;
  readonly name: string;
  /** The name is drawn nowhere, as an icon's is not, so without a tree only the picture can find the control. */
  readonly wordless?: boolean;
}

/** How a target that is named by its place stood among its look-alikes. In the texts, `${*}` is any text. */
export interface Among {
  /** Counts from 1. */
  readonly place: number;
  readonly count: number;
  /** The other texts of its row. */
  readonly beside: readonly string[];
  /** Texts between it and the look-alike before it. */
  readonly above: readonly string[];
}

/** The surroundings of a target, cut from the frame that the person aimed at. */
export interface Picture {
  /** Base64. */
  readonly png: string;
  /** Where the person aimed, in this picture's pixels. */
  readonly aim: FramePoint;
  /** The control that they aimed at, in this picture's pixels. */
  readonly box: FrameBox;
  /** Where the picture was cut from the window. Only a hint of where to look first. */
  readonly origin: FramePoint;
  readonly window: Size;
  /** The control had look-alikes in that frame, so a lone match proves nothing. */
  readonly twins?: boolean;
  /** The control was in a dialog, so its words behind an open one are something else. */
  readonly inDialog?: boolean;
  /** A dialog was drawn in the window, and the target outside it still took the click. */
  readonly besideDialog?: boolean;
  readonly element?: RecordedElement;
  readonly among?: Among;
}

export type Redaction =
  | { readonly kind: 'label'; readonly label: string }
  | { readonly kind: 'id'; readonly id: string }
  | { readonly kind: 'rect'; readonly box: FrameBox };

export const DEFAULT_TIMEOUT_MS = 10_000;

export interface Defaults {
  readonly timeoutMs?: number;
  readonly retry?: Retry;
  /** How often handlers may fire in one phase, or in one run of a sentence flow. */
  readonly recoveryLimit?: number;
}

export const MAX_CALL_DEPTH = 16;

export interface CalledFlow {
  readonly flow: Flow;
  readonly text: string;
  /** Absent where its caller's file carries it. */
  readonly file?: string;
}

export interface Flow {
  readonly name: string;
  readonly description?: string;
  /** How its dates and numbers are read and written. When absent, as the user's region does. */
  readonly locale?: string;
  readonly params: readonly Param[];
  readonly defaults: Defaults;
  /** Absent when every step is inside an `in:` block, and in a workflow. */
  readonly surface?: Surface;
  /** `apps`, by name. */
  readonly surfaces: Readonly<Record<string, Surface>>;
  readonly setup: readonly Step[];
  /** Empty in a workflow, whose steps are in its phases. */
  readonly steps: readonly Step[];
  /** Steps that look the record up, and pass only if it is stored. */
  readonly verify?: readonly Step[];
  readonly reset: readonly Step[];
  /** Active in every step. */
  readonly handlers: readonly Handler[];
  readonly redact: readonly Redaction[];
  readonly exports: Readonly<Record<string, Template>>;
  readonly skipUnlessEnv: readonly string[];
  readonly pictures: Readonly<Record<string, Picture>>;
  /** By the name that `Run the flow` gives. The library adds those that stand in files of their own. */
  readonly flows?: Readonly<Record<string, CalledFlow>>;
  readonly workflow?: Workflow;
}
