import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { RepriseError } from '../desktop/errors.ts';
import type { Flow } from '../flow/model.ts';
import { counted } from '../flow/words.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { namesOf } from '../flow/names.ts';
import type { CommitEntry } from '../player/options.ts';
import { isoDay } from '../values/date.ts';
import { readsAlike, regionOf, userRegion } from '../values/region.ts';
import { findColumn, matchColumns, requireColumn, secretColumns } from './columns.ts';
import type { Mapping, MappingChoices } from './columns.ts';
import { digestsOf, fingerprintOf, KEY } from './ledger/digests.ts';
import type { Digests } from './ledger/digests.ts';
import { requireKeys } from './ledger/keys.ts';
import { NO_ROW } from './ledger/ledger-format.ts';
import { Ledger, ledgerFolder } from './ledger/ledger.ts';
import type { Attempt, SetupRecord } from './ledger/ledger.ts';
import { planBatch, whenPosted } from './plan.ts';
import type { BatchMode, Plan } from './plan.ts';
import { withoutEscapes } from './results/results-table.ts';
import { otherLedgers, saveSignature, withFlowLock } from './ledger/same-flow.ts';
import { readSheet } from '../library/sheet/read-sheet.ts';
import type { Sheet, SheetOptions } from '../library/sheet/read-sheet.ts';
import { readingSchema } from '../library/sheet/reading.ts';
import { addUnjournalled } from './ledger/unjournalled.ts';
import { rowOutcomeOf, wasHeldUp } from './row-outcome.ts';
import type { RowResult } from './row-outcome.ts';

export interface BatchSource extends Omit<SheetOptions, 'wanted'> {
  readonly data: string;
  readonly columns?: MappingChoices;
  /** The column that tells rows apart. */
  readonly key?: string;
  /** The day that `${today}` is, as `2027-01-31`, whenever the batch began. */
  readonly today?: string;
}

/** A workbook's numbers and dates are written as the flow will read them. The user's own settings stand where they agree. */
function localeFor({ locale }: Flow): string | undefined {
  return locale !== undefined && !readsAlike(regionOf(locale), userRegion()) ? locale : undefined;
}

export const readData = async ({ flow }: LoadedFlow, source: BatchSource): Promise<Sheet> =>
  withoutEscapes(
    await readSheet(source.data, { ...source, locale: source.locale ?? localeFor(flow), wanted: namesOf(flow) }),
  );

/** A spreadsheet, its columns matched to a flow, and what the flow's journals say of each row. */
export class Batch {
  readonly mapping: Mapping;
  /** Those of the last session stand until they are changed. */
  readonly choices: MappingChoices;
  key?: string;
  private readonly openedOn = isoDay();
  private planned: Plan = { paired: [], continues: false };

  private constructor(
    readonly home: string,
    readonly loaded: LoadedFlow,
    readonly sheet: Sheet,
    readonly ledger: Ledger,
    readonly others: readonly Ledger[],
    private readonly source: BatchSource,
  ) {
    const names = namesOf(loaded.flow);
    const standing = Object.entries(ledger.lastSitting?.choices ?? {}).filter(
      ([name, column]) => names.includes(name) && (column === '' || findColumn(sheet, column) !== undefined),
    );
    this.choices = { ...Object.fromEntries(standing), ...source.columns };
    this.mapping = matchColumns(loaded.flow, sheet, this.choices);
  }

  static async open(home: string, loaded: LoadedFlow, sheet: Sheet, source: BatchSource): Promise<Batch> {
    const ledger = await Ledger.read(ledgerFolder(home, loaded.file, sheet));
    const others = await otherLedgers(home, loaded, ledger);
    for (const each of [ledger, ...others]) addUnjournalled(loaded.flow, each);
    return new Batch(home, loaded, sheet, ledger, others, source);
  }

  /** Runs the work with a batch that it may write to: nobody else adds to the flow's journals meanwhile, from any desktop. */
  static hold<T>(
    home: string,
    loaded: LoadedFlow,
    sheet: Sheet,
    source: BatchSource,
    work: (batch: Batch) => Promise<T>,
  ): Promise<T> {
    return withFlowLock(home, loaded, async () => {
      const batch = await Batch.open(home, loaded, sheet, source);
      return work(batch).finally(() => Promise.all([batch.ledger, ...batch.others].map((ledger) => ledger.close())));
    });
  }

  /** Whether it goes on with a batch that this very file began. */
  get hasBegun(): boolean {
    return this.planned.continues;
  }

  /** The journal that says how the rows so far were run. */
  private get past(): Ledger | undefined {
    return this.planned.continues ? this.ledger : this.planned.predecessor;
  }

  /** A resume keeps the day that the batch began on. Rows that are added to a finished batch have their own. */
  get today(): string {
    const { past } = this;
    return this.source.today ?? (past?.isFinished ? undefined : past?.today) ?? this.openedOn;
  }

  get setup(): SetupRecord {
    return this.past?.setup ?? { commits: [] };
  }

  /** The attempt that last used the screen. */
  get latest(): Attempt | undefined {
    return this.ledger.latest ?? this.planned.predecessor?.latest;
  }

  get secretColumns(): string[] {
    const known = secretColumns(this.loaded.flow, this.sheet, this.mapping);
    const discovered = [this.ledger, ...this.others].flatMap(({ secretColumns }) => [...secretColumns]);
    const isDiscovered = (column: string) => discovered.some((other) => other.toLowerCase() === column.toLowerCase());
    return this.sheet.columns.filter((column) => known.includes(column) || isDiscovered(column));
  }

  /** The column of each value that a row is known by. */
  get headers(): Mapping {
    const secret = this.secretColumns;
    const used = Object.entries({ ...this.mapping, ...(this.key !== undefined && { [KEY]: this.key }) });
    return Object.fromEntries(used.filter(([, column]) => !secret.includes(column)));
  }

  /** It writes nothing. `isPartial` means that only named rows are to be run. */
  plan(mode: BatchMode, isPartial = false): void {
    const { sheet, ledger, mapping, others, source } = this;
    const lastKey = mode === 'again' || !ledger.batch?.key ? undefined : findColumn(sheet, ledger.batch.key);
    const key = (this.key = source.key ? requireColumn(sheet, source.key) : lastKey);
    if (key !== undefined) requireKeys(sheet, key);
    this.planned = planBatch(mode, { sheet, mapping, key, ledger, others, isPartial });
  }

  attemptAt(row: number): Attempt | undefined {
    return this.planned.paired[row - 1];
  }

  /** Whether another batch than this one posted the row. */
  isFromElsewhere(row: number): boolean {
    const attempt = this.attemptAt(row);
    return attempt !== undefined && !(this.hasBegun && this.ledger.attempts.get(attempt.id) === attempt);
  }

  /** Without their traces, which only the disk can tell of. */
  results(): RowResult[] {
    return this.sheet.rows.map((_, index) => this.verdictAt(index + 1));
  }

  /** With its trace, if that is still kept. */
  resultAt(row: number): RowResult {
    const attempt = this.attemptAt(row);
    const trace = attempt?.ledger.traceFile(attempt.trace);
    return { ...this.verdictAt(row), trace: trace && existsSync(trace) ? trace : undefined };
  }

  /** Whether a plain resume runs it. */
  isDue({ row, status, posted }: RowResult): boolean {
    return status === 'pending' || (!posted && wasHeldUp(this.attemptAt(row)));
  }

  valuesAt(row: number, mapping = this.mapping): Record<string, string> {
    const cells = this.cellsAt(row);
    return Object.fromEntries(
      Object.entries(mapping).map(([name, column]) => [name, cells[this.sheet.columns.indexOf(column)] ?? '']),
    );
  }

  digestsAt(row: number): Digests {
    return digestsOf(this.valuesAt(row, this.headers));
  }

  /** The names whose values come from a column, as the last session had it. */
  get columnNames(): string[] {
    return Object.keys(this.mapping).filter((name) => !this.ledger.lastSitting?.fixed?.includes(name));
  }

  /** The results file that the rows so far were written to. */
  get lastResults(): string | undefined {
    return (this.hasBegun ? this.ledger.currentResults : undefined) ?? this.planned.predecessor?.currentResults;
  }

  /** How the rows so far were run, if any were. */
  get lastSitting(): Ledger['lastSitting'] {
    return this.past?.lastSitting;
  }

  /** Journals the plan, so that a resume from now on belongs to it. */
  async adoptPlan(given: readonly string[], fixed: readonly string[]): Promise<void> {
    const { ledger, sheet, key, setup, today, secretColumns: secret } = this;
    const columns = sheet.columns.filter((column) => !secret.includes(column));
    await saveSignature(this.home, this.loaded);
    if (!this.hasBegun) {
      const { again } = this.planned;
      const [flow, data] = [this.loaded.flow.name, resolve(sheet.file)];
      await ledger.write({ type: 'batch', flow, data, sheet: sheet.sheet, columns, key, again, today });
      for (const commit of setup.commits) await ledger.write({ type: 'commit', id: NO_ROW, commit, last: false });
      if (setup.end) await ledger.write(setup.end);
      this.planned = { ...this.planned, continues: true };
    }
    await ledger.write({
      type: 'sitting',
      choices: this.choices,
      supplied: [...given, ...Object.keys(this.mapping)],
      fixed: [...fixed],
      reading: readingSchema.parse(this.source),
      columns,
      headers: this.headers,
      today,
    });
  }

  /**
   * Journals the start of an attempt, and gives its id. One that continues the last takes over its `sent` commits.
   * Any other at a posted row repeats it on purpose.
   */
  async begin(row: number, trace: string, sent?: readonly CommitEntry[]): Promise<number> {
    const { ledger, sheet } = this;
    const last = this.attemptAt(row);
    const repeats = !sent && rowOutcomeOf(last).posted ? last?.trace : undefined;
    const id = last && !repeats && !this.isFromElsewhere(row) ? last.id : ledger.lastId + 1;
    const places = ledger.layout.columns.map((column) => sheet.columns.indexOf(requireColumn(sheet, column)));
    const fingerprint = fingerprintOf(this.cellsAt(row), places);
    await ledger.write({ type: 'row', id, row, fingerprint, trace, sent: sent && [...sent], repeats });
    this.planned.paired[row - 1] = ledger.attempts.get(id);
    return id;
  }

  /** A person's word on an uncertain row. One that did not go through is run again. */
  async decide(row: number, posted: boolean, found?: boolean): Promise<void> {
    const attempt = this.attemptAt(row);
    const { status } = rowOutcomeOf(attempt);
    if (!attempt || status !== 'uncertain')
      throw new RepriseError('INVALID_ARGS', `Row ${row} is ${status}, not uncertain, so there is nothing to decide.`);
    await attempt.ledger.write({ type: 'decision', id: attempt.id, trace: attempt.trace, posted, found });
  }

  /** Notes that nothing is left to do, so that the file's name is free for new rows. */
  async finishIfDone(): Promise<void> {
    const isOpen = (result: RowResult) => this.isDue(result) || result.status === 'uncertain';
    if (this.hasBegun && !this.ledger.isFinished && !this.results().some(isOpen))
      await this.ledger.write({ type: 'finished' }).catch(() => undefined);
  }

  private verdictAt(row: number): RowResult {
    const attempt = this.attemptAt(row);
    const verdict = rowOutcomeOf(attempt);
    if (!attempt || !verdict.posted || !this.isFromElsewhere(row)) return { row, ...verdict };
    const origin = `${verdict.status === 'uncertain' ? 'Sent' : 'Already posted'} ${whenPosted(attempt, basename)}.`;
    return { row, ...verdict, reason: [origin, verdict.reason].filter(Boolean).join(' ') };
  }

  private cellsAt(row: number): readonly string[] {
    const cells = this.sheet.rows[row - 1]?.cells;
    if (cells) return cells;
    throw new RepriseError(
      'INVALID_ARGS',
      `There is no row ${row}: ${this.sheet.file} has ${counted(this.sheet.rows.length, 'data row')}.`,
    );
  }
}
