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
import type { Batch } from './batch.ts';
import { NO_ROW } from './ledger-format.ts';
import { heldBack } from './setup.ts';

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
  private rememberedInSetup: Values;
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
    this.rememberedInSetup = batch.setup.end?.outputs ?? {};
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

  async section(section: 'setup' | 'reset', row: number, rehearse?: boolean): Promise<FinishedRun> {
    const { batch } = this;
    const name = newRunId(new Date());
    if (section === 'reset') return this.play(row, NO_ROW, name, { sections: [section], rehearse });
    const sent = heldBack(this.context.loaded.flow, batch.setup).map(({ key }) => key);
    const earlier = { outputs: this.rememberedInSetup, sent };
    const finished = await this.play(row, NO_ROW, name, { sections: [section], rehearse, earlier });
    const { status } = finished.result;
    const outputs = (this.rememberedInSetup = { ...this.rememberedInSetup, ...lastOutputs(finished.result) });
    if (!rehearse && status !== 'stopped' && batch.setup.commits.length > 0)
      await batch.ledger.write({ type: 'setup', passed: status === 'passed', outputs });
    return finished;
  }

  /** Stops short of the first commit, so the row stays as it was in the journal. */
  rehearse(row: number): Promise<FinishedRun> {
    return this.play(row, NO_ROW, newRunId(new Date()), { sections: ['steps'], rehearse: true });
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
    const values = this.batch.digestsAt(row);
    await this.batch.ledger.write({ type: 'end', id, status, reason, cause, outputs, values });
    return finished;
  }

  private play(row: number, id: number, name: string, extra: RunOptions): Promise<FinishedRun> {
    const { ledger, mapping } = this.batch;
    const cells = Object.entries(this.batch.valuesAt(row));
    return playTraced(this.context, {
      ...this.optionsFor(row),
      ...extra,
      id: name,
      batchRow: row,
      startedAt: new Date(),
      traceFile: ledger.traceFile(name),
      journal: {
        // In a loop the key carries its pass, and so is never the last.
        write: (commit) =>
          ledger.write({
            type: 'commit',
            id,
            commit,
            last: commit.key === this.lastCommit,
            values: id !== NO_ROW && commit.state === 'sending' ? this.batch.digestsAt(row) : undefined,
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
