import { stat } from 'node:fs/promises';
import { messageOf } from '../desktop/errors.ts';
import { withoutFlags } from '../flow/display.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { namesOf } from '../flow/names.ts';
import { Batch, readData } from './batch.ts';
import type { BatchSource } from './batch.ts';
import type { Mapping } from './columns.ts';
import { chooseResultsFile, writeResults } from './results/results-file.ts';
import { sheetNames } from '../library/sheet/read-sheet.ts';
import type { Sheet } from '../library/sheet/read-sheet.ts';
import { readingSchema } from '../library/sheet/reading.ts';
import type { RowResult, RowStatus } from './row-outcome.ts';

const PAGE_ROWS = 100;
const HIDDEN = '••••';

export interface BatchTable {
  readonly sheet?: string;
  readonly columns: readonly string[];
  readonly mapping: Mapping;
  readonly key?: string;
  readonly notes: readonly string[];
  readonly readAs: Sheet['readAs'];
  readonly leftOut: { readonly count: number; readonly hidden: number; readonly first: Sheet['leftOut'] };
  readonly total: number;
  readonly counts: Partial<Record<RowStatus, number>>;
  /** How many rows a resume would run, and the first of them. */
  readonly due: number;
  readonly next?: number;
  /** Rows that halted without posting anything. */
  readonly retriable: number;
  readonly hasBegun: boolean;
  /** Rows that another batch of the flow has posted, or may have. */
  readonly postedElsewhere: number;
  readonly resultsFile?: string;
  readonly page: number;
  readonly pages: number;
  readonly rows: readonly (RowResult & { readonly cells: readonly string[] })[];
}

export interface BatchView {
  readonly sheets: readonly string[];
  /** Absent when the file cannot be read. */
  readonly table?: BatchTable;
  /** Why it cannot be read, or cannot be resumed. */
  readonly problem?: string;
}

function tableOf(batch: Batch, status: string | undefined, wantedPage: number): BatchTable {
  const { sheet, mapping, ledger, hasBegun } = batch;
  const results = batch.results();
  const counts: BatchTable['counts'] = {};
  for (const result of results) counts[result.status] = (counts[result.status] ?? 0) + 1;
  const matching = results.filter((result) => status === undefined || result.status === status);
  const pages = Math.max(1, Math.ceil(matching.length / PAGE_ROWS));
  const page = Math.min(wantedPage, pages - 1);
  const isSecret = sheet.columns.map((column) => batch.secretColumns.includes(column));
  const masked = (cells: readonly string[]) => cells.map((cell, column) => (isSecret[column] && cell ? HIDDEN : cell));
  const due = results.filter((result) => batch.isDue(result));
  return {
    sheet: sheet.sheet,
    columns: sheet.columns,
    notes: sheet.notes,
    readAs: sheet.readAs,
    leftOut: {
      count: sheet.leftOut.length,
      hidden: sheet.leftOut.filter(({ why }) => why === 'hidden').length,
      first: sheet.leftOut.slice(0, PAGE_ROWS).map(({ line, why, cells }) => ({ line, why, cells: masked(cells) })),
    },
    mapping,
    key: batch.key,
    total: results.length,
    counts,
    due: due.length,
    next: due[0]?.row,
    retriable: results.filter((result) => !result.posted && result.status !== 'pending').length,
    hasBegun,
    postedElsewhere: results.filter(({ row, posted }) => posted && batch.isFromElsewhere(row)).length,
    resultsFile: hasBegun ? ledger.currentResults : undefined,
    page,
    pages,
    rows: matching.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS).map(({ row }) => ({
      ...batch.resultAt(row),
      cells: masked(sheet.rows[row - 1]?.cells ?? []),
    })),
  };
}

/** A batch as a screen shows it, a page at a time. The file is read again only when it has changed. */
export class BatchPreview {
  /** While a batch runs, it is shown as the runner has it. */
  running?: Batch;
  private cached?: { readonly stamp: string; readonly sheet: Sheet };

  constructor(private readonly home: string) {}

  async view(loaded: LoadedFlow, source: BatchSource, status: string | undefined, page: number): Promise<BatchView> {
    let batch =
      this.running?.loaded.file === loaded.file && this.running.sheet.file === source.data ? this.running : undefined;
    let problem: string | undefined;
    try {
      if (!batch) (batch = await this.open(loaded, source)).plan('auto');
    } catch (error) {
      problem = withoutFlags(messageOf(error));
    }
    return {
      problem,
      sheets: batch?.sheet.sheets ?? (await sheetNames(source.data)),
      table: batch && tableOf(batch, status, page),
    };
  }

  async planned(loaded: LoadedFlow, source: BatchSource): Promise<Batch> {
    const batch = await this.open(loaded, source);
    batch.plan('auto');
    return batch;
  }

  /** Journals a person's word on an uncertain row, and brings the results file up to date. Gives a warning if that fails. */
  async decide(loaded: LoadedFlow, source: BatchSource, row: number, posted: boolean): Promise<string | undefined> {
    return Batch.hold(this.home, loaded, await this.sheet(loaded, source), source, async (batch) => {
      batch.plan('auto');
      const before = batch.results();
      await batch.decide(row, posted);
      if (!batch.hasBegun) return undefined;
      await batch.finishIfDone();
      return (await writeResults(batch, batch.results(), before, await chooseResultsFile(batch))).warning;
    });
  }

  private async open(loaded: LoadedFlow, source: BatchSource): Promise<Batch> {
    return Batch.open(this.home, loaded, await this.sheet(loaded, source), source);
  }

  private async sheet(loaded: LoadedFlow, source: BatchSource): Promise<Sheet> {
    const stats = await stat(source.data).catch(() => undefined);
    const stamp = JSON.stringify([
      source.data,
      source.sheet,
      readingSchema.parse(source),
      namesOf(loaded.flow),
      stats?.size,
      stats?.mtimeMs,
    ]);
    if (this.cached?.stamp !== stamp) this.cached = { stamp, sheet: await readData(loaded, source) };
    return this.cached.sheet;
  }
}
