import type { FramePoint, Size } from '../desktop/geometry.ts';
import { withRow } from '../flow/words.ts';
import type { Located } from '../locate/place.ts';
import type { CallId, CommitState, RunEvent, RunResult, StepResult } from '../player/events.ts';
import type { Checkpoint, CommitEntry } from '../player/options.ts';
import type { TextLine } from '../sight/text/reading.ts';
import type { Table } from '../values/table.ts';

/** Version 2 adds tables. */
export const TRACE_VERSION = 2;
/** An event belongs to one of the last few steps. Seeking further would let a damaged trace take hours. */
const MAX_OPEN_STEPS = 32;

export interface TraceHeader {
  readonly id: string;
  /** ISO 8601. */
  readonly startedAt: string;
  readonly flowName: string;
  readonly flowFile?: string;
  /** Set when a batch played it. Only that batch may go on with the row, or its journal would not know. */
  readonly batchRow?: number;
  /** The version of Reprise that ran it. */
  readonly release: string;
  /** Where the run that this one continues stood. */
  readonly earlier?: Checkpoint;
  /** The step that it was told to end after. */
  readonly to?: string;
}

export type TraceLine = Pick<TextLine, 'text' | 'box' | 'confidence' | 'sure'>;

export interface TraceFrame extends Size {
  readonly at: number;
  readonly moment: 'before' | 'action' | 'after';
  /** For `Trace.frame`. */
  readonly name: string;
  /** For `Trace.reading`. Absent when no text was read in it. */
  readonly reading?: string;
}

/** A run's event with the bulky parts replaced by their names. `journal` repeats what the commit journal was told. */
export type TraceEvent =
  | Exclude<RunEvent, { type: 'frame' | 'tree' }>
  | ({ readonly type: 'frame'; readonly call: CallId } & TraceFrame)
  | { readonly type: 'tree'; readonly call: CallId; readonly at: number; readonly name: string }
  | { readonly type: 'journal'; readonly at: number; readonly entry: CommitEntry };

/** What happened during one step, or outside any. Times are in milliseconds since the run started. */
export interface StepEvents {
  readonly frames: TraceFrame[];
  /** `frame` is the one that was searched. */
  readonly decisions: {
    readonly at: number;
    readonly sought: string;
    readonly located: Located;
    readonly frame?: TraceFrame;
  }[];
  readonly inputs: { readonly at: number; readonly description: string; readonly point?: FramePoint }[];
  readonly log: { readonly at: number; readonly message: string }[];
  /** For `Trace.tree`. */
  tree?: string;
}

export interface TraceStep extends StepEvents {
  readonly call: CallId;
  readonly path: string;
  readonly intent: string;
  /** The key of the table's row that it was played for. */
  readonly row?: string;
  readonly startedAt: number;
  commit?: CommitState;
  /** Absent while it runs, and if the run was killed in it. */
  result?: StepResult;
}

/** What the run has gathered, with what the runs that it continues had. See `Checkpoint`. */
export interface TraceMemory {
  readonly remembered: Record<string, string>;
  readonly tables: Record<string, Table>;
  readonly locals: Record<string, string>;
  readonly lists: Record<string, string[]>;
  readonly passes: Record<string, number>;
}

/** Plain data, so it can be sent to the renderer. */
export interface TraceModel {
  readonly header: TraceHeader;
  params: Record<string, string>;
  readonly memory: TraceMemory;
  /** In the order started. */
  readonly steps: TraceStep[];
  readonly outside: StepEvents;
  readonly journal: CommitEntry[];
  elapsedMs: number;
  /** Absent while it runs, and if it was killed: see `outcomeOf`. */
  result?: RunResult;
}

const nothingYet = (): StepEvents => ({ frames: [], decisions: [], inputs: [], log: [] });

export function emptyModel(header: TraceHeader): TraceModel {
  const { outputs, tables, locals, lists = {}, passes } = header.earlier ?? {};
  const memory = {
    remembered: { ...outputs },
    tables: { ...tables },
    locals: { ...locals },
    lists: Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, [...list]])),
    passes: { ...passes },
  };
  return { header, params: {}, memory, steps: [], outside: nothingYet(), journal: [], elapsedMs: 0 };
}

/** Folds one event into the model, in place. A live run and a saved one are both built by this. */
export function applyEvent(model: TraceModel, event: TraceEvent): void {
  const { at } = event;
  const concernsStep = 'call' in event && event.call !== 0 && event.type !== 'step-started';
  const step = concernsStep
    ? model.steps.slice(-MAX_OPEN_STEPS).findLast(({ call }) => call === event.call)
    : undefined;
  const happenings = step ?? model.outside;
  model.elapsedMs = Math.max(model.elapsedMs, at);
  switch (event.type) {
    case 'run-started':
      model.params = { ...event.params };
      return;
    case 'param':
      model.params[event.name] = event.value;
      return;
    case 'remembered':
      model.memory.remembered[event.name] = event.value;
      Reflect.deleteProperty(model.memory.tables, event.name);
      return;
    case 'table':
      model.memory.tables[event.name] = event.table;
      return;
    case 'local':
      model.memory.locals[event.name] = event.value;
      return;
    case 'listed':
      if (Object.hasOwn(model.memory.lists, event.name)) model.memory.lists[event.name]?.push(event.value);
      else model.memory.lists[event.name] = [event.value];
      return;
    case 'pass':
      model.memory.passes[event.path] = event.pass;
      return;
    case 'step-started': {
      const { type, ...started } = event;
      model.steps.push({ ...started, startedAt: at, ...nothingYet() });
      return;
    }
    case 'log':
      happenings.log.push({ at, message: event.message });
      return;
    case 'frame': {
      const { type, call, ...frame } = event;
      happenings.frames.push(frame);
      return;
    }
    case 'decision':
      happenings.decisions.push({ at, sought: event.sought, located: event.located, frame: happenings.frames.at(-1) });
      return;
    case 'input':
      happenings.inputs.push({ at, description: event.description, point: event.point });
      return;
    case 'tree':
      happenings.tree = event.name;
      return;
    case 'commit':
      if (step) step.commit = event.state;
      return;
    case 'journal':
      model.journal.push(event.entry);
      return;
    case 'step-ended':
      if (step) step.result = event.result;
      return;
    case 'run-ended':
      model.result = event.result;
  }
}

/** The last word on each commit that reached the program, or may have. */
export function sentCommits(journal: readonly CommitEntry[]): CommitEntry[] {
  const latest = new Map(journal.map((entry) => [entry.key, entry]));
  return [...latest.values()].filter(({ state }) => state !== 'unsent');
}

/** Commits that were sent and neither confirmed nor visibly rejected. */
export function openCommits(journal: readonly CommitEntry[]): CommitEntry[] {
  return sentCommits(journal).filter(({ state }) => state === 'sending' || state === 'uncertain');
}

/** The run's result or, if it was killed, what can be said of it. */
export function outcomeOf(model: TraceModel): RunResult {
  if (model.result) return model.result;
  const [open] = openCommits(model.journal);
  const status = open ? 'uncertain' : 'stopped';
  const cause = open ? 'unconfirmed' : 'stop';
  const reason = open
    ? `Reprise was ended after a commit was sent and before it was confirmed (${withRow(open.intent, model.steps.at(-1)?.row)}). Check whether it went through.`
    : 'Reprise was ended before the run finished.';
  const steps = model.steps.map(
    ({ path, intent, startedAt, result }): StepResult =>
      result ?? {
        path,
        intent,
        status,
        reason,
        cause,
        durationMs: Math.round(model.elapsedMs - startedAt),
        degraded: false,
      },
  );
  return { status, reason, cause, durationMs: Math.round(model.elapsedMs), outputs: {}, steps };
}

/** The latest picture of the window. */
export function lastFrame(model: TraceModel): TraceFrame | undefined {
  const ends = [model.outside, ...model.steps].flatMap(({ frames }) => frames.slice(-1));
  return ends.sort((a, b) => a.at - b.at).at(-1);
}
