import { lastCommitsIn, verifiedCommits } from '../flow/last-commits.ts';
import type { Flow } from '../flow/model.ts';
import { taskOf } from '../flow/walk.ts';
import { newRunId } from '../library/history.ts';
import { playTraced } from '../library/play-traced.ts';
import type { FinishedRun, RunContext, RunOptions, TracedPlay } from '../library/play-traced.ts';
import { lastOutputs } from '../library/values.ts';
import type { Values } from '../library/values.ts';
import type { CommitEntry, Earlier, PlayOptions } from '../player/options.ts';
import { openCommits } from '../trace/model.ts';
import { isRows } from '../values/table.ts';
import type { Batch } from './batch.ts';
import { NO_ROW } from './ledger-format.ts';
import { heldBack } from './setup.ts';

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
function lastCommitsOf(flow: Flow): string[] {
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
    private readonly batch: Batch,
    /** `values` overrule the row's. */
    private readonly options: RowOptions,
    /** The row's overrule these. */
    private readonly fallbacks: Values,
  ) {
    this.windowId = options.windowId;
    this.fromSetup = { outputs: batch.setup.end?.outputs ?? {}, tables: batch.setup.end?.tables };
    this.lastCommits = lastCommitsOf(context.loaded.flow);
  }

  optionsFor(row: number): RowOptions & Pick<PlayOptions, 'earlier' | 'onWindow'> {
    return {
      ...this.options,
      values: { ...this.fallbacks, ...this.batch.valuesAt(row), ...this.options.values },
      earlier: { ...this.fromSetup, today: this.batch.today, sent: [] },
      windowId: this.windowId,
      onWindow: (id) => (this.windowId = id),
    };
  }

  async section(section: 'setup' | 'reset', row: number, rehearse?: boolean): Promise<FinishedRun> {
    const { batch } = this;
    const name = newRunId(new Date());
    if (section === 'reset') return this.play(row, NO_ROW, name, { sections: [section], rehearse });
    const sent = heldBack(this.context.loaded.flow, batch.setup).map(({ key }) => key);
    const earlier = { ...this.fromSetup, today: batch.today, sent };
    const finished = await this.play(row, NO_ROW, name, { sections: [section], rehearse, earlier });
    const { status } = finished.result;
    const outputs = { ...this.fromSetup.outputs, ...lastOutputs(finished.result) };
    const tables = { ...this.fromSetup.tables, ...tablesIn(finished.result) };
    this.fromSetup = { outputs, tables };
    if (!rehearse && status !== 'stopped' && batch.setup.commits.length > 0)
      await batch.ledger.write({ type: 'setup', passed: status === 'passed', outputs, tables });
    return finished;
  }

  /** Whether the row was cut off at a last commit whose record `verify` can look up. */
  canLookUp(row: number): boolean {
    const attempt = this.batch.attemptAt(row);
    const open = openCommits(attempt?.commits ?? []);
    const verified = verifiedCommits(this.context.loaded.flow).filter((path) => this.lastCommits.includes(path));
    return attempt?.posted === undefined && open.length > 0 && open.every(({ key }) => verified.includes(key));
  }

  /** Settles an uncertain row as stored, if its record is found. */
  async lookUp(row: number): Promise<FinishedRun> {
    const finished = await this.play(row, NO_ROW, newRunId(new Date()), { sections: ['verify'] });
    if (finished.result.status === 'passed') await this.batch.decide(row, true, true);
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
    this.answerOutstanding ||= finished.result.cause === 'unanswered' || finished.result.wasSettledByLookUp === true;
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
            last: this.lastCommits.includes(commit.key),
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
