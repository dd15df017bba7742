import * as z from 'zod';
import { MAX_COLUMNS, MAX_ROWS } from '../../library/sheet/grid.ts';
import { commitEntrySchema } from '../../trace/schema.ts';
import { DIGEST_LENGTH } from '../ledger/digests.ts';
import { runEndSchema } from '../ledger/ledger-format.ts';
import { signatureSchema } from '../ledger/signature.ts';
import type { RowStatus, RowOutcome } from '../row-outcome.ts';

export const API = '/v1';
/** The largest bodies that a hub takes. */
export const MAX_MEGABYTES = { submit: 128, report: 8, trace: 32, other: 0.25 } as const;
export const MAX_PINNED_FILES = 200;
export const ROWS_PER_PAGE = 5000;

export const ROLES = ['author', 'desktop'] as const;
export type Role = (typeof ROLES)[number];

export const nameSchema = z.string().regex(/^[^\p{Cc}\p{Cs}]{1,100}$/u, 'A name has 1 to 100 characters, on one line.');

const texts = z.record(z.string(), z.string());
const batch = z
  .string()
  .regex(/^[0-9a-f]{12}$/, 'A batch is named by 12 digits and letters, as "hub status" lists them.');
const row = z.int().min(1).max(MAX_ROWS);
const claim = z.uuid();

const pinnedFileSchema = z.object({
  text: z.string(),
  /** By the name that this file writes: the place in the list of the file that it calls. */
  calls: z.record(z.string(), z.int().min(0)),
  /** The PNG of each screenshot check, in base64. */
  baselines: texts,
});
export type PinnedFile = z.infer<typeof pinnedFileSchema>;

/** All that a desktop needs of a batch, beside a row. */
export const specSchema = z.object({
  /** The flow, and then those that it calls. */
  files: z.array(pinnedFileSchema).min(1).max(MAX_PINNED_FILES),
  /** The names of a row's cells. */
  names: z.array(z.string()).min(1).max(MAX_COLUMNS),
  /** These overrule a row's values, and the row's overrule `fallbacks`. */
  values: texts,
  fallbacks: texts,
  today: z.iso.date(),
  pixelsOnly: z.boolean().optional(),
  /** How a workbook's numbers and dates were written, where only the author's own settings decided it. */
  region: z.object({ decimal: z.string(), monthFirst: z.boolean() }).optional(),
});
export type Spec = z.infer<typeof specSchema>;

const aboutSchema = z.object({
  /** The spreadsheet's name, without its folder. */
  file: z.string().max(1000),
  signature: signatureSchema,
  /** For each cell of a row, the value's name and its column's header. */
  columns: z
    .array(z.object({ name: z.string(), header: z.string() }))
    .min(1)
    .max(MAX_COLUMNS),
});
export type About = z.infer<typeof aboutSchema>;

const submittedRowSchema = z.object({
  cells: z.array(z.string()),
  /** A digest for each cell, joined. They are made on the author's machine, whose region says what `1.234` means. */
  digests: z.string().regex(/^[0-9a-f]*$/),
  /** Its result, if a batch on the author's own machine has posted it. */
  posted: runEndSchema.optional(),
});

const submissionSchema = z
  .object({
    about: aboutSchema,
    spec: specSchema,
    rows: z.array(submittedRowSchema).max(MAX_ROWS),
    /** `check` queues nothing, and nor does `new` if a row was posted before. */
    mode: z.enum(['check', 'new', 'resume', 'again']),
  })
  .refine(
    ({ about: { columns }, rows }) =>
      rows.every(
        ({ cells, digests }) => cells.length === columns.length && digests.length === cells.length * DIGEST_LENGTH,
      ),
    'Every row must have a cell and a digest for each column.',
  );
export type Submission = z.infer<typeof submissionSchema>;

/** Several desktops may share a token. */
const desktop = z.string().regex(/^[0-9a-f]{16}$/);
const ofClaim = z.object({ desktop, claim });
const presence = z.object({
  desktop,
  name: nameSchema,
  /** The last row whose report was acknowledged, and by which database. One that no longer knows it has lost data. */
  receipt: z.object({ hub: z.uuid(), claim }).optional(),
});
export type Presence = z.infer<typeof presence>;

const evidenceSchema = z.object({
  commits: z.array(commitEntrySchema),
  sentLast: z.boolean(),
  end: runEndSchema.optional(),
});

/** Each is a POST of JSON to `/v1/NAME`. */
export const CALLS = {
  whoami: { roles: ROLES, input: z.object({}) },

  submit: { roles: ['author'], input: submissionSchema },
  overview: { roles: ['author'], input: z.object({}) },
  rows: { roles: ['author'], input: z.object({ batch, after: z.int().min(0).max(MAX_ROWS) }) },
  control: { roles: ['author'], input: z.object({ batch, action: z.enum(['pause', 'resume', 'cancel']) }) },
  decide: {
    roles: ['author'],
    input: z.object({ batch, row, posted: z.boolean(), claim: claim.optional(), desktopIsOff: z.boolean().optional() }),
  },
  wake: { roles: ['author'], input: z.object({ desktop: nameSchema }) },
  log: { roles: ['author'], input: z.object({}) },

  poll: { roles: ['desktop'], input: presence.extend({ waiting: z.string().max(2000).optional() }) },
  spec: { roles: ['desktop'], input: z.object({ batch }) },
  /** The desktop makes up the claim's id, so that asking twice gives one row. */
  claim: { roles: ['desktop'], input: presence.extend({ batch, claim }) },
  renew: { roles: ['desktop'], input: ofClaim },
  mark: { roles: ['desktop'], input: ofClaim.extend({ key: z.string(), intent: z.string() }) },
  report: { roles: ['desktop'], input: ofClaim.extend({ evidence: evidenceSchema }) },
} as const satisfies Record<keyof Answers, { roles: readonly Role[]; input: z.ZodType }>;

export type CallName = keyof typeof CALLS;
export type Input<Name extends CallName> = z.infer<(typeof CALLS)[Name]['input']>;

export type TeamStatus = RowStatus | 'running';

export interface TeamRow extends Pick<RowOutcome, 'reason' | 'outputs'> {
  readonly row: number;
  readonly status: TeamStatus;
  readonly cells: readonly string[];
  /** The one that last played it. */
  readonly desktop?: string;
}

export interface TeamBatch {
  readonly batch: string;
  readonly flow: string;
  readonly file: string;
  readonly headers: readonly string[];
  readonly author: string;
  readonly submittedAt: string;
  /** It is `finished` once no row is left to play. Uncertain ones may be left to decide. */
  readonly state: 'running' | 'paused' | 'cancelled' | 'finished';
  /** Why the hub itself paused it. */
  readonly reason?: string;
  /** `earlier` are rows that another batch had already. */
  readonly counts: Partial<Record<TeamStatus | 'earlier', number>>;
  readonly msLeft?: number;
}

export interface TeamDesktop {
  readonly desktop: string;
  readonly name: string;
  readonly state: 'working' | 'idle' | 'waiting' | 'resting' | 'offline';
  readonly reason?: string;
  readonly seenAt: string;
}

export interface UncertainRow extends Pick<TeamBatch, 'batch' | 'flow' | 'file' | 'headers'> {
  readonly row: number;
  readonly cells: readonly string[];
  readonly claim: string;
  readonly at: string;
  readonly reason: string;
  readonly desktop: string;
  /** Until its desktop has reported, that one may still press. */
  readonly isReported: boolean;
  readonly hasTrace: boolean;
}

export interface Answers {
  whoami: { readonly name: string; readonly role: Role };
  /** `earlier` counts the rows that were posted or queued before, and `examples` tells of the first few. */
  submit: { readonly batch?: string; readonly earlier: number; readonly examples: readonly string[] };
  overview: {
    readonly batches: readonly TeamBatch[];
    readonly desktops: readonly TeamDesktop[];
    readonly uncertain: readonly UncertainRow[];
  };
  rows: { readonly batch: TeamBatch; readonly rows: readonly TeamRow[] };
  control: TeamBatch;
  decide: { readonly status: TeamStatus };
  wake: object;
  log: readonly {
    readonly at: string;
    readonly token: string;
    readonly action: string;
    readonly batch?: string;
    readonly row?: number;
  }[];
  /** The batches that have rows to hand out, the oldest first. */
  poll: { readonly batches: readonly string[]; readonly resting?: string };
  spec: Spec;
  claim: {
    readonly granted?: {
      readonly hub: string;
      readonly row: number;
      readonly cells: readonly string[];
      readonly renewMs: number;
    };
  };
  renew: { readonly isHeld: boolean };
  /** How long the press is permitted, counted from when it was asked for. Absent if it is refused. */
  mark: { readonly permitMs?: number };
  report: { readonly wantsTrace: boolean };
}
