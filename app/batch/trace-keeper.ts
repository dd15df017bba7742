import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { rm } from '../desktop/file-changes.ts';
import { allHistories, idOfDaysAgo } from '../library/runs/history.ts';
import { readSettings } from '../library/settings.ts';
import { ifMissing } from '../trace/files.ts';
import { Ledger } from './ledger/ledger.ts';
import { ledgerFoldersOf } from './ledger/same-flow.ts';
import { rowOutcomeOf } from './row-outcome.ts';
import type { RowStatus } from './row-outcome.ts';

const MAX_KEPT = 200;

/** By the name of each row's trace. */
const statusesOf = (ledger: Ledger) =>
  new Map(
    ledger.everyAttempt.map((attempt) => [basename(ledger.traceFile(attempt.trace)), rowOutcomeOf(attempt).status]),
  );

/** Deletes the batches' traces that the settings no longer keep. The journals stay, since they prevent a second posting. */
export async function pruneBatches(home: string): Promise<void> {
  const oldestKept = idOfDaysAgo((await readSettings(home)).keepRunsDays);
  for (const history of await allHistories(home)) {
    for (const folder of await ledgerFoldersOf(history)) {
      const traces = join(folder, 'traces');
      const expired = (await readdir(traces).catch(ifMissing([]))).filter((name) => name < oldestKept);
      // A journal that cannot be read may hold an uncertain row.
      const ledger = expired.length > 0 ? await Ledger.read(folder).catch(() => undefined) : undefined;
      if (!ledger) continue;
      const statuses = statusesOf(ledger);
      for (const name of expired) if (statuses.get(name) !== 'uncertain') await rm(join(traces, name), { force: true });
    }
  }
}

/** Bounds a batch's disk: the latest 200 traces of rows that passed, the latest 200 others, and every uncertain row's. */
export class TraceKeeper {
  private readonly passed: string[] = [];
  private readonly others: string[] = [];

  static of(ledger: Ledger): Promise<TraceKeeper> {
    return TraceKeeper.in(dirname(ledger.traceFile('')), statusesOf(ledger));
  }

  /** `statuses` are by the trace's name. One that is not among them counts as passed. */
  static async in(folder: string, statuses = new Map<string, RowStatus>()): Promise<TraceKeeper> {
    const keeper = new TraceKeeper();
    for (const name of (await readdir(folder).catch(ifMissing([]))).sort())
      await keeper.add(join(folder, name), statuses.get(name) ?? 'passed');
    return keeper;
  }

  async add(file: string, status: RowStatus): Promise<void> {
    if (status === 'uncertain') return;
    const kept = status === 'passed' ? this.passed : this.others;
    kept.push(file);
    for (const old of kept.splice(0, kept.length - MAX_KEPT)) await rm(old, { force: true }).catch(() => undefined);
  }
}
