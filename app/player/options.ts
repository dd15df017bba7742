import type { Chord } from '../desktop/input.ts';
import type { Flow, Step } from '../flow/model.ts';
import type { Table } from '../values/table.ts';
import type { Entered } from './entered/entered.ts';
import type { CommitState, RunEvent } from './events.ts';

export interface CommitEntry {
  /** The step's path, and for each loop around it the key of its item, or the pass of a `repeat`: `steps.2.steps.0#3`. */
  readonly key: string;
  readonly intent: string;
  readonly state: CommitState;
}

export interface CommitJournal {
  /** Resolves once the entry is on disk. A commit whose `sending` entry cannot be written is not sent. */
  write(entry: CommitEntry): Promise<void>;
  /** The last thing asked before a commit's first input. It throws if the `sending` entry no longer permits that. */
  checkPermit?(): void;
}

/** Stands between a run and the person at its desktop. */
export interface Attendant {
  /** Awaited before each step, to pause or single-step. The step's deadline starts afterwards. */
  beforeStep(step: Step, signal: AbortSignal): Promise<void>;
  /** Resolves when the person has done a manual step. Without it, such a step blocks. */
  doByHand?(instruction: string, signal: AbortSignal): Promise<void>;
  /** The person touched the mouse or keyboard. No input is sent until this resolves. */
  interrupted(signal: AbortSignal): Promise<void>;
}

/** Where a run stood when it halted, for the run that continues it. */
export interface Checkpoint {
  /** The id of the run that it began as. */
  readonly firstRun?: string;
  /** Its remembered values. */
  readonly outputs: Readonly<Record<string, string>>;
  readonly tables?: Readonly<Record<string, Table>>;
  /** The day that it took for `${today}`, as `2027-01-31`. */
  readonly today?: string;
  /** The keys of the commits that it sent. */
  readonly sent: readonly string[];
  /** By path: the pass that each loop had reached, or the visits to each phase. */
  readonly passes?: Readonly<Record<string, number>>;
  /** A workflow's local variables. */
  readonly locals?: Readonly<Record<string, string>>;
  /** A workflow's output buffer. */
  readonly lists?: Readonly<Record<string, readonly string[]>>;
}

export interface Earlier extends Checkpoint {
  /** The parameters that its trace holds, which are known to be no secrets. */
  readonly shown?: Readonly<Record<string, string>>;
  /** Names whose values in that run are not known. No default or stored value stands in for them. */
  readonly lost?: readonly string[];
  /** Names whose values were secrets, declared or not. */
  readonly secrets?: readonly string[];
  /** Those of its values that its trace hides, because they belong to redacted fields. */
  readonly redacted?: readonly string[];
}

/** A value that the run gathered, with no secret in it, and with nothing redacted. */
export interface Noted {
  readonly type: 'remembered' | 'local' | 'listed';
  readonly name: string;
  readonly value: string;
}

/** Words that stand together on a page of a PDF, in points from its top left corner. */
export interface PdfText {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly size: number;
  readonly font: string;
}

/** The formats that steps read and write. */
export interface FilesPort {
  readTable(file: string, locale?: string): Promise<Table>;
  writeTable(file: string, table: Table, locale?: string): Promise<void>;
  readPdf(file: string): Promise<PdfText[][]>;
}

export type Section = 'setup' | 'steps' | 'verify' | 'reset';

export interface SessionOptions {
  /** From `--var`, a form or a spreadsheet row. */
  readonly values?: Readonly<Record<string, string>>;
  /** Where a name that is no parameter is looked up, before the secret store. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
  /** When given, the run may look nothing up in the environment or the secret store, and its commands get only this. */
  readonly bareEnvironment?: Readonly<Record<string, string>>;
  readonly journal: CommitJournal;
  /** While this file exists, no input is sent. */
  readonly safeStopFile: string;
  readonly stopKey?: Chord;
  readonly signal?: AbortSignal;
  readonly listener?: (event: RunEvent) => void;
  /** A value went into a masked field, so it is a secret wherever it came from. Whoever stored it should purge it. */
  readonly onSecret?: (value: string) => void;
  /** A value belongs to a redacted field. No later event holds it, but an earlier one may. */
  readonly onRedacted?: (value: string) => void;
  /** What the runs just before this one hid, which the program may still be showing. It is redacted here. */
  readonly hiddenBefore?: readonly string[];
  readonly onNoted?: (noted: Noted) => void;
  readonly attendant?: Attendant;
  readonly pixelsOnly?: boolean;
  /** Whether a step may click a guessed coordinate. */
  readonly allowGuessed?: boolean;
  /** Defaults to `setup` and then `steps`. */
  readonly sections?: readonly Section[];
  /** Drives this window, whatever its title is now. */
  readonly windowId?: string;
  /** Told which window the flow's own title found, so that later runs can stay with it. */
  readonly onWindow?: (id: string) => void;
  /** Paths. Steps before `from`, and after `to`, are skipped. */
  readonly from?: string;
  readonly to?: string;
  /** Ends the run, as passed, before the first input that might be a commit. */
  readonly rehearse?: boolean;
  /** Other runs follow at once, as in a batch, so a commit waits on for a late answer that the next could take for its own. */
  readonly awaitsLateAnswers?: boolean;
  /** An earlier run's commit was never answered, so a refusal may be the late answer to that one. */
  readonly answerOutstanding?: boolean;
  readonly earlier?: Earlier;
  /** For runs that fill one form between them, as an agent's calls do. */
  readonly entered?: Entered;
  /** The flow's file, beside which baselines and subflows are found. */
  readonly file?: string;
  /** Where the files that sentences name lie, unless their paths are absolute. Defaults to the working folder. */
  readonly folder?: string;
  readonly files?: FilesPort;
  /** Finds a subflow or a file of handlers by the name that `caller` writes, in place of any search. */
  readonly pinnedFile?: (name: string, caller: string) => string;
  readonly loadSubflow?: (file: string) => Promise<Flow>;
}
