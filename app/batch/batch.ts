import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { RepriseError } from '../desktop/errors.ts';
import { counted } from '../flow/words.ts';
import type { LoadedFlow } from '../library/flow-file.ts';
import { withLock } from '../library/desktop-lock.ts';
import { namesOf } from '../library/values.ts';
import type { CommitEntry } from '../player/options.ts';
import { findColumn, matchColumns, requireColumn, secretColumns } from './columns.ts';
import type { Mapping, MappingChoices } from './columns.ts';
import { Ledger, ledgerFolder } from './ledger.ts';
import type { Attempt } from './ledger.ts';
import { fingerprinter, keysOf, recognise, refuseLost } from './recognise.ts';
import { refusePostedElsewhere } from './other-batches.ts';
import { readSheet } from './sheet/read-sheet.ts';
import type { Sheet, SheetOptions } from './sheet/read-sheet.ts';
import { verdictOf, wasHeldUp } from './verdict.ts';
import type { Verdict } from './verdict.ts';

export interface BatchSource extends Omit<SheetOptions, 'wanted'> {
  readonly data: string;
  readonly columns?: MappingChoices;
  /** The column that tells rows apart. */
  readonly key?: string;
}

/** `new` is refused for a file that has been run before. */
export type BatchMode = 'new' | 'resume' | 'again';

export interface RowResult extends Verdict {
  /** Counts data rows from 1. */
  readonly row: number;
  readonly trace?: string;
}

export const readData = ({ flow }: LoadedFlow, source: BatchSource): Promise<Sheet> =>
  readSheet(source.data, { ...source, wanted: namesOf(flow) });

/** A spreadsheet, its columns matched to a flow, and what the journal says of each row. */
export class Batch {
  readonly mapping: Mapping;
  /** Those of the last sitting stand until they are changed. */
  readonly choices: MappingChoices;
  key?: string;
  /** For each row, the id of its attempts. */
  private ids: (number | undefined)[] = [];
  private fingerprintOf: (index: number) => string = () => '';
  private keys?: readonly string[];
  private lastId = 0;
  private unwritten?: NonNullable<Ledger['batch']>;

  private constructor(
    readonly home: string,
    readonly loaded: LoadedFlow,
    readonly sheet: Sheet,
    readonly ledger: Ledger,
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
    return new Batch(home, loaded, sheet, await Ledger.read(ledgerFolder(home, loaded.file, sheet)), source);
  }

  /** Lends the work a batch that it may write to: nobody else adds to its journal meanwhile, from any desktop. */
  static hold<T>(
    home: string,
    loaded: LoadedFlow,
    sheet: Sheet,
    source: BatchSource,
    work: (batch: Batch) => Promise<T>,
  ): Promise<T> {
    return withLock(
      ledgerFolder(home, loaded.file, sheet),
      `${sheet.file} is already being run with this flow.`,
      async () => {
        const batch = await Batch.open(home, loaded, sheet, source);
        return work(batch).finally(() => batch.ledger.close());
      },
    );
  }

  get hasRunBefore(): boolean {
    return this.ledger.attempts.size > 0;
  }

  get secretColumns(): string[] {
    const known = secretColumns(this.loaded.flow, this.sheet, this.mapping);
    const discovered = [...this.ledger.secretColumns].map((column) => column.toLowerCase());
    return this.sheet.columns.filter((column) => known.includes(column) || discovered.includes(column.toLowerCase()));
  }

  /** Works out where each row stands, and refuses whatever could post one twice. It writes nothing. */
  async plan(mode: BatchMode): Promise<void> {
    const { sheet, ledger } = this;
    if (mode === 'new' && this.hasRunBefore) {
      const posted = [...ledger.attempts.values()].filter((attempt) => verdictOf(attempt).posted).length;
      throw new RepriseError(
        'INVALID_ARGS',
        `${sheet.file} has been run with this flow before, and ${counted(posted, 'row')} went through or may have. Use --resume to go on without repeating any, or --again to run every row anew.`,
      );
    }
    if (mode !== 'again' && !this.hasRunBefore) await refusePostedElsewhere(this, mode);
    const earlier = mode === 'resume' && this.hasRunBefore ? ledger.batch : undefined;
    const key = this.source.key ? requireColumn(sheet, this.source.key) : earlier?.key;
    this.key = key;
    const secret = this.secretColumns;
    const columns = earlier?.columns ?? sheet.columns.filter((column) => !secret.includes(column));
    this.fingerprintOf = fingerprinter(sheet, columns);
    this.keys = key === undefined ? undefined : keysOf(sheet, key);
    const { attempts, lost } = earlier
      ? recognise([...ledger.attempts.values()], sheet, this.fingerprintOf)
      : { attempts: [], lost: [] };
    refuseLost(sheet, lost, key === earlier?.key ? this.keys : undefined);
    this.ids = attempts.map((attempt) => attempt?.id);
    this.lastId = earlier ? [...ledger.attempts.keys()].reduce((a, b) => Math.max(a, b), 0) : 0;
    this.unwritten = earlier
      ? undefined
      : { type: 'batch', flow: this.loaded.flow.name, data: resolve(sheet.file), sheet: sheet.sheet, columns, key };
  }

  attemptAt(row: number): Attempt | undefined {
    return this.ledger.attempts.get(this.ids[row - 1] ?? 0);
  }

  /** Without their traces, which only the disk can tell of. */
  results(): RowResult[] {
    return this.sheet.rows.map((_, index) => ({ row: index + 1, ...verdictOf(this.attemptAt(index + 1)) }));
  }

  /** With its trace, if that is still kept. */
  resultAt(row: number): RowResult {
    const attempt = this.attemptAt(row);
    const trace = attempt && this.ledger.traceFile(attempt.trace);
    return { row, ...verdictOf(attempt), trace: trace && existsSync(trace) ? trace : undefined };
  }

  /** Whether a plain resume runs it. */
  isDue({ row, status, posted }: RowResult): boolean {
    return status === 'pending' || (!posted && wasHeldUp(this.attemptAt(row)));
  }

  valuesAt(row: number): Record<string, string> {
    const cells = this.sheet.rows[row - 1]?.cells;
    if (!cells)
      throw new RepriseError(
        'INVALID_ARGS',
        `There is no row ${row}: ${this.sheet.file} has ${counted(this.sheet.rows.length, 'data row')}.`,
      );
    return Object.fromEntries(
      Object.entries(this.mapping).map(([name, column]) => [name, cells[this.sheet.columns.indexOf(column)] ?? '']),
    );
  }

  /** The names whose values come from a column, as the last sitting had it. */
  get columnNames(): string[] {
    return Object.keys(this.mapping).filter((name) => !this.ledger.lastSitting?.fixed?.includes(name));
  }

  /** A flag that is forgotten on resume must not post the rest of the rows with a default. */
  refuseForgotten(given: readonly string[]): void {
    const before = this.unwritten ? [] : (this.ledger.lastSitting?.supplied ?? []);
    const forgotten = this.loaded.flow.params.find(
      ({ name, secret }) =>
        !secret && before.includes(name) && !given.includes(name) && !Object.hasOwn(this.mapping, name),
    );
    if (forgotten)
      throw new RepriseError(
        'INVALID_ARGS',
        `The earlier rows were given a value for "${forgotten.name}", and now there is none. Give it again, with --var or a column.`,
      );
  }

  /** Journals the plan, so that a resume from now on belongs to it. */
  async adoptPlan(given: readonly string[], fixed: readonly string[]): Promise<void> {
    if (this.unwritten) await this.ledger.write(this.unwritten);
    this.unwritten = undefined;
    await this.ledger.write({
      type: 'sitting',
      choices: this.choices,
      supplied: [...given, ...Object.keys(this.mapping)],
      fixed: [...fixed],
      reading: { headerRow: this.source.headerRow, locale: this.source.locale },
    });
  }

  /** Journals the start of an attempt, and gives its id. One that continues the last takes over its `sent` commits. */
  async begin(row: number, trace: string, sent?: readonly CommitEntry[]): Promise<number> {
    const id = this.ids[row - 1] ?? ++this.lastId;
    await this.ledger.write({
      type: 'row',
      id,
      row,
      fingerprint: this.fingerprintOf(row - 1),
      key: this.keys?.[row - 1],
      trace,
      sent: sent && [...sent],
    });
    return (this.ids[row - 1] = id);
  }

  /** A person's word on an uncertain row. One that did not go through is run again. */
  async decide(row: number, posted: boolean): Promise<void> {
    const attempt = this.attemptAt(row);
    const { status } = verdictOf(attempt);
    if (!attempt || status !== 'uncertain')
      throw new RepriseError('INVALID_ARGS', `Row ${row} is ${status}, not uncertain, so there is nothing to decide.`);
    await this.ledger.write({ type: 'decision', id: attempt.id, posted });
  }
}
