import { lastCommitsIn } from '../flow/commits/last-commits.ts';
import type { Flow } from '../flow/model.ts';
import { taskOf } from '../flow/walk.ts';
import { newRunId } from '../library/runs/history.ts';
import { playTraced } from '../library/runs/play-traced.ts';
import type { FinishedRun, RunContext, RunOptions, TracedPlay } from '../library/runs/play-traced.ts';
import { lastOutputs } from '../library/runs/values.ts';
import type { Values } from '../library/runs/values.ts';
import type { CommitEntry, Earlier } from '../player/options.ts';
import type { PlayOptions } from '../player/play.ts';
import { isRows } from '../values/table.ts';
import { heldBack } from './setup.ts';
import type { RowResult } from './row-outcome.ts';
import type { Claim, WorkQueue } from './work-queue.ts';

export type RowOptions = Pick<
  RunOptions,
  'values' | 'environment' | 'signal' | 'listener' | 'attendant' | 'pixelsOnly' | 'windowId' | 'onSecret' | 'folder'
> &
  Pick<TracedPlay, 'onStart'>;

/** How a row goes on from where its last attempt halted. */
export interface RowContinuation extends Pick<RunOptions, 'from' | 'earlier'> {
  readonly commits: readonly CommitEntry[];
}

/** The paths of the commits after which a row has nothing more to send, where the flow's text can tell. */
export function lastCommitsOf(flow: Flow): string[] {
  return flow.workflow?.phases.some(({ kind }) => kind !== 'steps') ? [] : lastCommitsIn(flow, taskOf(flow));
}

const tablesIn = ({ outputs }: FinishedRun['result']) =>
  Object.fromEntries(
    Object.entries(outputs).flatMap(([name, rows]) =>
      isRows(rows) ? [[name, { columns: Object.keys(rows[0] ?? {}), rows }]] : [],
    ),
  );

/** Plays one row, or one section between rows, in the batch's one window. */
export class RowPlayer {
  private windowId?: string;
  private answerOutstanding = false;
  private fromSetup: Pick<Earlier, 'outputs' | 'tables'>;
  private readonly lastCommits: readonly string[];

  constructor(
    private readonly context: RunContext,
    private readonly queue: WorkQueue,
    /** `values` overrule the row's. */
    private readonly options: RowOptions,
    /** The row's overrule these. */
    private readonly fallbacks: Values,
  ) {
    this.windowId = options.windowId;
    this.fromSetup = { outputs: queue.setup.end?.outputs ?? {}, tables: queue.setup.end?.tables };
    this.lastCommits = lastCommitsOf(context.loaded.flow);
  }

  optionsFor({ values }: Claim): RowOptions & Pick<PlayOptions, 'earlier' | 'onWindow'> {
    return {
      ...this.options,
      values: { ...this.fallbacks, ...values, ...this.options.values },
      earlier: { ...this.fromSetup, today: this.queue.today, sent: [] },
      windowId: this.windowId,
      onWindow: (id) => (this.windowId = id),
    };
  }

  async section(section: 'setup' | 'reset', claim: Claim, rehearse?: boolean): Promise<FinishedRun> {
    const { queue } = this;
    if (section === 'reset') return this.play(claim, { sections: [section], rehearse });
    const sent = heldBack(this.context.loaded.flow, queue.setup).map(({ key }) => key);
    const earlier = { ...this.fromSetup, today: queue.today, sent };
    const finished = await this.play(claim, { sections: [section], rehearse, earlier });
    const { status } = finished.result;
    const outputs = { ...this.fromSetup.outputs, ...lastOutputs(finished.result) };
    const tables = { ...this.fromSetup.tables, ...tablesIn(finished.result) };
    this.fromSetup = { outputs, tables };
    if (!rehearse && status !== 'stopped' && queue.setup.commits.length > 0)
      await queue.endSetup({ type: 'setup', passed: status === 'passed', outputs, tables });
    return finished;
  }

  lookUp(claim: Claim): Promise<FinishedRun> {
    return this.play(claim, { sections: ['verify'] });
  }

  /** Stops short of the first commit, so the row stays as it was in the journal. */
  rehearse(claim: Claim): Promise<FinishedRun> {
    return this.play(claim, { sections: ['steps'], rehearse: true });
  }

  async row(claim: Claim, continuation?: RowContinuation): Promise<FinishedRun & { readonly row: RowResult }> {
    const { commits, ...place } = continuation ?? {};
    const id = newRunId(new Date());
    await claim.begin(id, commits);
    const finished = await this.play(claim, {
      id,
      sections: ['steps'],
      awaitsLateAnswers: true,
      answerOutstanding: this.answerOutstanding,
      signal: claim.signal ?? this.options.signal,
      journal: {
        // In a loop the key carries its pass, and so is never the last.
        write: (commit) => claim.journal(commit, this.lastCommits.includes(commit.key)),
        checkPermit: () => claim.checkPermit?.(),
      },
      ...place,
    });
    this.answerOutstanding ||= finished.result.cause === 'unanswered' || finished.result.wasSettledByLookUp === true;
    const { status, reason, cause, outputs } = finished.result;
    return { ...finished, row: await claim.complete({ status, reason, cause, outputs }) };
  }

  private play(claim: Claim, { id = newRunId(new Date()), ...extra }: Partial<TracedPlay>): Promise<FinishedRun> {
    return playTraced(this.context, {
      ...this.optionsFor(claim),
      journal: { write: (commit) => this.queue.journal(commit) },
      ...extra,
      id,
      batchRow: claim.row,
      startedAt: new Date(),
      traceFile: this.queue.traceFile(id),
      onSecret: (secret) => {
        this.options.onSecret?.(secret);
        claim.onSecret?.(secret);
      },
    });
  }
}
