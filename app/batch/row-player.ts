import { isCommit } from '../flow/commits.ts';
import type { Flow } from '../flow/model.ts';
import { walkSteps } from '../flow/walk.ts';
import { workflowSteps } from '../flow/workflow/model.ts';
import { newRunId } from '../library/history.ts';
import { playTraced } from '../library/play-traced.ts';
import type { FinishedRun, RunContext, RunOptions, TracedPlay } from '../library/play-traced.ts';
import { lastOutputs } from '../library/values.ts';
import type { Values } from '../library/values.ts';
import type { CommitEntry, PlayOptions } from '../player/options.ts';
import type { Trace } from '../trace/trace.ts';
import type { Batch } from './batch.ts';

export type RowOptions = Pick<
  RunOptions,
  'values' | 'environment' | 'signal' | 'listener' | 'attendant' | 'pixelsOnly' | 'windowId' | 'onSecret'
> &
  Pick<TracedPlay, 'onStart'>;

/** How a row goes on from where its last attempt halted. */
export interface RowContinuation extends Pick<RunOptions, 'from' | 'earlier'> {
  readonly commits: readonly CommitEntry[];
}

/** The path of the commit after which a row has nothing more to send, where the flow's text can tell. */
function lastCommitOf(flow: Flow): string | undefined {
  if (flow.workflow?.phases.some(({ kind }) => kind !== 'steps')) return undefined;
  const steps = [...walkSteps([...flow.steps, ...workflowSteps(flow)])].filter(({ disabled }) => !disabled);
  return steps.findLast((step) => isCommit(flow, step))?.path;
}

/** Plays one row, or one section between rows, in the batch's one window. */
export class RowPlayer {
  private windowId?: string;
  private answerOutstanding = false;
  private rememberedInSetup: Values = {};
  private readonly lastCommit?: string;

  constructor(
    private readonly context: RunContext,
    private readonly batch: Batch,
    /** `values` overrule the row's. */
    private readonly options: RowOptions,
    /** The row's overrule these. */
    private readonly fallbacks: Values,
  ) {
    this.windowId = options.windowId;
    this.lastCommit = lastCommitOf(context.loaded.flow);
  }

  optionsFor(row: number): RowOptions & Pick<PlayOptions, 'earlier' | 'onWindow'> {
    return {
      ...this.options,
      values: { ...this.fallbacks, ...this.batch.valuesAt(row), ...this.options.values },
      earlier: { outputs: this.rememberedInSetup, sent: [] },
      windowId: this.windowId,
      onWindow: (id) => (this.windowId = id),
    };
  }

  async section(section: 'setup' | 'reset', row: number): Promise<FinishedRun> {
    const finished = await this.play(row, 0, newRunId(new Date()), { sections: [section] });
    if (section === 'setup') this.rememberedInSetup = lastOutputs(finished.result);
    return finished;
  }

  /** Stops short of the first commit, so the row stays as it was in the journal. */
  rehearse(row: number): Promise<FinishedRun> {
    return this.play(row, 0, newRunId(new Date()), { sections: ['steps'], rehearse: true });
  }

  async row(row: number, continuation?: RowContinuation): Promise<FinishedRun> {
    const { commits, ...place } = continuation ?? {};
    const name = newRunId(new Date());
    const id = await this.batch.begin(row, name, commits);
    const finished = await this.play(row, id, name, {
      sections: ['steps'],
      awaitsLateAnswers: true,
      answerOutstanding: this.answerOutstanding,
      ...place,
    });
    this.answerOutstanding ||= finished.result.cause === 'unanswered';
    const { status, reason, cause, outputs } = finished.result;
    await this.batch.ledger.write({
      type: 'end',
      id,
      status,
      reason,
      cause,
      outputs,
      shown: finished.trace.model.params,
    });
    return finished;
  }

  private play(row: number, id: number, name: string, extra: RunOptions): Promise<FinishedRun> {
    const { ledger, mapping } = this.batch;
    const cells = Object.entries(this.batch.valuesAt(row));
    let live: Trace | undefined;
    return playTraced(this.context, {
      ...this.optionsFor(row),
      ...extra,
      id: name,
      batchRow: row,
      startedAt: new Date(),
      traceFile: ledger.traceFile(name),
      onStart: (trace) => {
        live = trace;
        this.options.onStart?.(trace);
      },
      journal: {
        // In a loop the key carries its pass, and so is never the last.
        write: (commit) =>
          ledger.write({
            type: 'commit',
            id,
            commit,
            last: commit.key === this.lastCommit,
            shown: live?.model.params ?? {},
          }),
      },
      onSecret: (secret) => {
        this.options.onSecret?.(secret);
        const columns = cells
          .filter(([, value]) => value !== '' && secret.includes(value))
          .map(([param]) => mapping[param] ?? '');
        for (const column of columns.filter((column) => !ledger.secretColumns.has(column))) {
          ledger.secretColumns.add(column);
          ledger.write({ type: 'secret', column }).catch(() => undefined);
        }
      },
    });
  }
}
