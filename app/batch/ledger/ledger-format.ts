import * as z from 'zod';
import { commitEntrySchema, outputsSchema, tableSchema } from '../../trace/schema.ts';
import { readingSchema } from '../../library/sheet/reading.ts';

export const STAMP = { format: 'reprise-batch', version: 2 };

/** The id of the commits that `setup` and `reset` send. */
export const NO_ROW = 0;

const texts = z.record(z.string(), z.string());
const ofRow = z.object({ id: z.int() });
/** The digests of the row's values. Version 1 has the values themselves, as `shown`. */
const withValues = ofRow.extend({ values: texts.optional(), shown: texts.optional() });

/** Begins a batch. The rows that the file's earlier batches posted stay known. */
const batchEntry = z.object({
  type: z.literal('batch'),
  flow: z.string(),
  data: z.string(),
  sheet: z.string().optional(),
  /** The columns that a row's fingerprint is made from. */
  columns: z.array(z.string()),
  key: z.string().optional(),
  /** The earlier postings, by their traces, that a person wanted this batch to repeat. */
  again: z.array(z.string()).optional(),
  /** The day that `${today}` is for all its rows. */
  today: z.iso.date().optional(),
});

/** Where a session took its values from. The values themselves may be secrets, so only their names are kept. */
const sittingEntry = z.object({
  type: z.literal('sitting'),
  choices: texts,
  supplied: z.array(z.string()),
  /** The names that were given one value for every row, which overrules a column. */
  fixed: z.array(z.string()).optional(),
  reading: readingSchema.optional(),
  /** Overrules the batch's. Absent in version 1, like `headers`. */
  columns: z.array(z.string()).optional(),
  /** The column of each value that rows are known by. */
  headers: texts.optional(),
  /** Overrules the batch's. */
  today: z.iso.date().optional(),
});

/** How a row's run ended. */
export const runEndSchema = z.object({
  status: z.enum(['passed', 'failed', 'blocked', 'uncertain', 'stopped', 'error']),
  reason: z.string().optional(),
  cause: z.string().optional(),
  outputs: outputsSchema,
});

const endEntry = withValues.extend({ type: z.literal('end'), ...runEndSchema.shape });

/** `setup` has ended, and a person has been told how. */
const setupEntry = z.object({
  type: z.literal('setup'),
  passed: z.boolean(),
  outputs: texts,
  tables: z.record(z.string(), tableSchema).optional(),
});

export const entrySchema = z.discriminatedUnion('type', [
  batchEntry,
  sittingEntry,
  setupEntry,
  /** An attempt starts. A row keeps its id from one attempt to the next. */
  ofRow.extend({
    type: z.literal('row'),
    row: z.int(),
    fingerprint: z.string(),
    /** Version 1 only: a hash of its key cell. */
    key: z.string().optional(),
    trace: z.string(),
    /** Present when it continues the attempt before it: the commits of that one which still stand. */
    sent: z.array(commitEntrySchema).optional(),
    /** The trace of the posting that a person wanted repeated. */
    repeats: z.string().optional(),
  }),
  /** `last` means that the flow has no commit after it. */
  withValues.extend({ type: z.literal('commit'), commit: commitEntrySchema, last: z.boolean() }),
  endEntry,
  /** With `trace`, it may be about a row of an earlier batch. With `found`, the flow's `verify` decided, and no person. */
  ofRow.extend({
    type: z.literal('decision'),
    posted: z.boolean(),
    trace: z.string().optional(),
    found: z.boolean().optional(),
  }),
  z.object({ type: z.literal('secret'), column: z.string() }),
  z.object({ type: z.literal('results'), file: z.string(), digest: z.string().optional() }),
  /** These rows were given to a hub. Each is a hash of its values, in the order of `headers`. */
  z.object({ type: z.literal('handed'), at: z.iso.datetime(), headers: texts, rows: z.array(z.string()) }),
  /** No row is left to run or to decide. */
  z.object({ type: z.literal('finished') }),
]);

export type LedgerEntry = z.infer<typeof entrySchema>;
export type EntryOf<Type> = Extract<LedgerEntry, { type: Type }>;
