import { DIGEST_LENGTH, KEY } from '../batch/ledger/digests.ts';
import { editFinder } from '../batch/ledger/edited-rows.ts';
import { placeEqual } from '../batch/ledger/recognise.ts';
import { listRows } from '../batch/row-list.ts';
import { isSameFlow } from '../batch/ledger/signature.ts';
import type { About } from '../batch/team/protocol.ts';
import { RepriseError } from '../desktop/errors.ts';
import { plainName } from '../library/sheet/names.ts';
import { groupBy } from '../values/groups.ts';
import type { Sql } from './database.ts';
import type { RowPlace } from './jobs.ts';

/** Rows that are posted, may be, or are about to be. */
const TAKEN = `r.batch = any($1) and (r.posted or r.status in ('pending', 'running'))`;
const COLUMNS = `r.batch, r.row, r.status, r.digests, r.origin_batch || ' ' || r.origin_row as repeats`;

export interface EarlierBatch {
  readonly id: string;
  readonly author: string;
  readonly submittedAt: Date;
  readonly about: About;
}

export interface Taken extends RowPlace {
  readonly status: string;
  readonly digests: string;
  readonly repeats: string | null;
}

export interface NewRow {
  readonly digests: string;
  /** Of its exact text, which is the same in every region. */
  readonly fingerprint: string;
}

const idOf = ({ batch, row }: RowPlace) => `${batch} ${row}`;
const digestAt = (digests: string, place: number) => digests.slice(place * DIGEST_LENGTH, (place + 1) * DIGEST_LENGTH);

/** The values that both batches have, by name or else by header: their places then and now. */
function sharedColumns(then: About, now: About) {
  return then.columns.flatMap(({ name, header }, before) => {
    const byName = name === KEY ? -1 : now.columns.findIndex((other) => other.name === name);
    const after =
      byName >= 0 ? byName : now.columns.findIndex((other) => plainName(other.header) === plainName(header));
    return after < 0 ? [] : { name, before, after };
  });
}

/** Finds a new batch's rows among all that the team has given to the same flow. */
export class EarlierRows {
  /** For each new row. Each earlier row stands for one of them, so equal rows in one file are all posted. */
  readonly paired: (Taken | undefined)[];
  private readonly used = new Set<string>();

  private constructor(
    private readonly sql: Sql,
    private readonly about: About,
    private readonly rows: readonly NewRow[],
    readonly batches: readonly EarlierBatch[],
  ) {
    this.paired = rows.map(() => undefined);
  }

  static async find(sql: Sql, about: About, rows: readonly NewRow[]): Promise<EarlierRows> {
    const all = await sql.all<EarlierBatch>(
      'select id, author, submitted_at as "submittedAt", about from reprise.batches',
    );
    const batches = all.filter((other) => isSameFlow(other.about.signature, about.signature));
    const earlier = new EarlierRows(sql, about, rows, batches);
    await earlier.pair(batches, 'r.fingerprint', ({ fingerprint }) => fingerprint);
    for (const alike of groupBy(batches, (batch) => JSON.stringify(batch.about.columns)).values()) {
      const shared = sharedColumns(alike[0]!.about, about);
      const parts = shared.map(({ before }) => `substr(r.digests, ${before * DIGEST_LENGTH + 1}, ${DIGEST_LENGTH})`);
      const keyOf = ({ digests }: NewRow) => shared.map(({ after }) => digestAt(digests, after)).join('');
      if (shared.length > 0) await earlier.pair(alike, parts.join(' || '), keyOf);
    }
    return earlier;
  }

  /** A taken row that a file of the same name no longer has was deleted, or edited and would be posted again. */
  async refuseEdited(due: readonly number[]): Promise<void> {
    const known = new Set(this.paired.map((taken) => taken?.batch));
    const columns = this.about.columns.map((_, place) => this.rows.map(({ digests }) => digestAt(digests, place)));
    const find = editFinder(due);
    const lines: string[] = [];
    for (const { id, about } of due.length === 0 ? [] : this.batches) {
      const shared = sharedColumns(about, this.about);
      // A file that shares no row with it is a new export under the old name, unless a key says otherwise.
      const compared = known.has(id) ? shared : shared.filter(({ name }) => name === KEY);
      if (about.file !== this.about.file || compared.length === 0) continue;
      const taken = await this.sql.all<Taken>(`select ${COLUMNS} from reprise.rows r where ${TAKEN} order by row`, [
        [id],
      ]);
      for (const { row, digests } of taken.filter((each) => !this.used.has(idOf(each)))) {
        const values = compared.map(({ name, before, after }) => ({
          name,
          digest: digestAt(digests, before),
          column: columns[after] ?? [],
        }));
        const index = find(values);
        if (index === undefined || (index === 'any' && !known.has(id))) continue;
        const fate = index === 'any' ? 'or gone' : `(it looks like row ${index + 1} now)`;
        lines.push(`Row ${row} of batch ${id} has changed ${fate}.`);
      }
    }
    if (lines.length === 0) return;
    throw new RepriseError(
      'INVALID_ARGS',
      [
        `${this.about.file}: a row that the team has already is no longer as it was, so nothing was queued.`,
        ...listRows(lines),
        'Put back what it was. If these are new rows, save the file under another name.',
      ].join('\n'),
    );
  }

  /** `expression` gives an earlier row's key, and holds nothing that a user wrote. */
  private async pair(batches: readonly EarlierBatch[], expression: string, keyOf: (row: NewRow) => string) {
    const free = groupBy(
      [...this.rows.keys()].filter((index) => !this.paired[index]),
      (index) => keyOf(this.rows[index]!),
    );
    if (free.size === 0 || batches.length === 0) return;
    const found = await this.sql.all<Taken & { key: string }>(
      `select ${COLUMNS}, key from reprise.rows r join unnest($2::text[]) key on key = ${expression}
       where ${TAKEN} order by r.batch, r.row`,
      [batches.map(({ id }) => id), [...free.keys()]],
    );
    // A row that was repeated on purpose counts once.
    for (const { repeats } of found) if (repeats !== null) this.used.add(repeats);
    const unused = found.filter((taken) => !this.used.has(idOf(taken)));
    for (const [key, equal] of groupBy(unused, (taken) => taken.key)) {
      for (const [taken, index] of placeEqual(equal, free.get(key) ?? [])) {
        this.paired[index] = taken;
        this.used.add(idOf(taken));
      }
    }
  }
}
