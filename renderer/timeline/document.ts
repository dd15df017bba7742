import { create } from 'zustand';
import type { Flow } from '../../app/flow/model.ts';
import { readFlow } from '../../app/flow/read.ts';
import type { FlowReading } from '../../app/flow/read.ts';
import type { StoredFlow } from '../../app/library/library.ts';
import { ask, onPush } from '../shell/ipc.ts';
import { messageOf } from '../ui/feedback/toasts.tsx';

interface Revision {
  readonly text: string;
  /** The path of the selected step. */
  readonly selected?: string;
}

/** The open flow. Its text is the truth: the cards and the YAML pane both edit that, and every edit is saved at once. */
export interface OpenFlow extends Revision {
  readonly flowId?: string;
  /** What the file held when it was last read or written. Absent until it has been read. */
  readonly stored?: StoredFlow;
  readonly reading?: FlowReading;
  /** The last text that could be shown as cards. */
  readonly shown?: Flow;
  readonly past: readonly Revision[];
  readonly future: readonly Revision[];
  /** Counts the times that the text was replaced whole, so that fields drop what was half typed. */
  readonly epoch: number;
  /** Another program changed the file, and there were no edits here to lose. */
  readonly reloaded?: boolean;
  /** What another program wrote while there were edits here. Nothing is saved until the analyst chooses. */
  readonly conflict?: StoredFlow;
  readonly failure?: string;
}

const MAX_UNDOS = 200;
const CLOSED: OpenFlow = { text: '', past: [], future: [], epoch: 0 };

export const useOpenFlow = create<OpenFlow>(() => CLOSED);
const { getState, setState } = useOpenFlow;

let lastTyping: string | undefined;
let turn: Promise<unknown> = Promise.resolve();

/** Reads and writes take turns, so that the echo of a save is never taken for an outside change. */
function inTurn(work: () => Promise<void>): Promise<void> {
  const done = turn.then(work).catch((error: unknown) => setState({ failure: messageOf(error) }));
  turn = done;
  return done;
}

function show(text: string, rest: Partial<OpenFlow>): void {
  const reading = readFlow(text);
  setState({ text, reading, shown: reading.partial ?? getState().shown, ...rest });
}

async function write(): Promise<void> {
  const { flowId, text, stored, conflict } = getState();
  if (flowId === undefined || !stored || text === stored.text) return;
  const outcome = conflict
    ? undefined
    : await ask('library.save', { flowId, text, revision: stored.revision, reason: 'edited' });
  if (outcome?.status === 'saved') return setState({ stored: outcome.flow, failure: undefined });
  await ask('library.keep', { flowId, text });
  if (outcome) setState({ conflict: outcome.flow });
}

function replaceWith(stored: StoredFlow, rest?: Partial<OpenFlow>): void {
  const { text, selected, past, epoch } = getState();
  lastTyping = undefined;
  show(stored.text, {
    stored,
    past: [...past, { text, selected }],
    future: [],
    epoch: epoch + 1,
    conflict: undefined,
    failure: undefined,
    ...rest,
  });
}

async function reread(expected: boolean): Promise<void> {
  const { flowId } = getState();
  if (flowId === undefined) return;
  const now = await ask('library.read', flowId);
  const { stored, text } = getState();
  if (now.revision === stored?.revision) return;
  if (text === stored?.text) replaceWith(now, { reloaded: !expected });
  else setState({ conflict: now });
}

let ownChanges = 0;
onPush('flow.changed', (id) => id === getState().flowId && ownChanges === 0 && void inTurn(() => reread(false)));

export const saveNow = () => inTurn(write);

/** For work that changes the file through the main process, such as recording more or restoring a version. */
export async function changingFile<T>(work: () => Promise<T>): Promise<T> {
  await saveNow();
  ownChanges++;
  try {
    return await work();
  } finally {
    await inTurn(() => reread(true));
    ownChanges--;
  }
}

export function openFlow(flowId: string, selected?: string): Promise<void> {
  return inTurn(async () => {
    await write();
    lastTyping = undefined;
    setState({ ...CLOSED, flowId }, true);
    const stored = await ask('library.read', flowId);
    show(stored.text, { stored, selected });
  });
}

export function closeFlow(): void {
  void inTurn(async () => {
    await write();
    setState(CLOSED, true);
  });
}

interface EditOptions {
  /** Edits that follow one another under the same name are undone as one. */
  readonly typing?: string;
  readonly select?: string;
}

/** Throws the change's own error, such as an `EditError`. */
export function edit(change: (text: string) => string, { typing, select }: EditOptions = {}): void {
  const { text, selected, past } = getState();
  const changed = change(text);
  if (changed === text) return;
  const joins = typing !== undefined && typing === lastTyping;
  lastTyping = typing;
  show(changed, {
    past: joins ? past : [...past, { text, selected }].slice(-MAX_UNDOS),
    future: [],
    selected: select ?? selected,
    reloaded: false,
  });
  void saveNow();
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  const state = getState();
  const target = state[from].at(-1);
  if (!target) return;
  lastTyping = undefined;
  const here = { text: state.text, selected: state.selected };
  show(target.text, {
    selected: target.selected,
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], here],
    epoch: state.epoch + 1,
    reloaded: false,
  });
  void saveNow();
}

export const undo = () => travel('past', 'future');
export const redo = () => travel('future', 'past');
export const selectStep = (selected: string | undefined) => setState({ selected });

/** Whichever text loses stays among the versions. */
export function settleConflict(keep: 'mine' | 'theirs'): Promise<void> {
  return inTurn(async () => {
    const { conflict, flowId, text } = getState();
    if (!conflict || flowId === undefined) return;
    if (keep === 'mine') {
      setState({ stored: conflict, conflict: undefined });
      return write();
    }
    await ask('library.keep', { flowId, text });
    replaceWith(conflict);
  });
}

/** A value has become a secret: undo, the versions and the runs must not bring it back. */
export async function forgetValue(value: string): Promise<void> {
  const { flowId } = getState();
  await saveNow();
  setState({ past: [], future: [] });
  if (flowId !== undefined) await ask('library.forget', { flowId, value });
}
