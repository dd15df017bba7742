import type { Values } from '../library/runs/values.ts';
import type { CommitEntry } from '../player/options.ts';
import type { EntryOf } from './ledger/ledger-format.ts';
import type { Attempt, SetupRecord } from './ledger/ledger.ts';
import type { RowResult } from './row-outcome.ts';

export type RowEnd = NonNullable<Attempt['end']>;

/** A row that this desktop alone may play, until it releases it. */
export interface Claim {
  /** Counts data rows from 1. */
  readonly row: number;
  readonly values: Values;
  /** How many rows this queue handed out before it. */
  readonly done: number;
  /** Stands in for the session's own signal. It also aborts when the claim is lost. */
  readonly signal?: AbortSignal;
  /** `sent` are the commits that it takes over from the attempt that it continues. */
  begin(trace: string, sent?: readonly CommitEntry[]): Promise<void>;
  /** A commit is sent only once its `sending` has resolved. `isLast` means that the flow has no commit after it. */
  journal(commit: CommitEntry, isLast: boolean): Promise<void>;
  /** Throws if that was too long ago. */
  checkPermit?(): void;
  /** A value of the row went into a masked field. */
  onSecret?(secret: string): void;
  complete(end: RowEnd): Promise<RowResult>;
  /** Always called last, whether or not the row was begun. */
  release?(): Promise<void>;
}

/** Where a session gets its rows and records what became of them: this machine's journal, or a hub. */
export interface WorkQueue {
  /** The day that `${today}` is. */
  readonly today: string;
  /** How many rows it will hand out, if that is known. */
  readonly total?: number;
  readonly setup: SetupRecord;
  /** The attempt that last used the screen. */
  readonly latest?: Pick<Attempt, 'trace' | 'commits' | 'end' | 'posted'>;
  /** Undefined when this session is to play no more. */
  claim(): Promise<Claim | undefined>;
  traceFile(name: string): string;
  /** For a commit of the steps between rows. */
  journal(commit: CommitEntry): Promise<void>;
  endSetup(end: EntryOf<'setup'>): Promise<void>;
}
